"""The state of a campaign for the game master, in JSON."""

from typing import Any

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.text.dates import say_date
from voidsail.text.durations import say_duration
from voidsail.views.status.creatures import creature_json
from voidsail.views.status.pending import pending_json
from voidsail.views.status.ships import coming, ship_json
from voidsail.world.world import World


def status_json(world: World, revision: int, ships: list[Ship], crew: list[Creature]) -> dict[str, Any]:
    state = world.state
    ahead = [item for ship in ships if not ship.offstage for item in coming(world, ship)]
    for event in state.scheduled.values():
        left = event.due_at - world.now
        text = f"{event.text} in {say_duration(left)}" + (
            f", and every {say_duration(event.every)}" if event.every else ""
        )
        kind = "secret" if event.secret else "scheduled"
        ahead.append(
            {
                "seconds": left,
                "kind": kind,
                "rule": None,
                "subject": None,
                "text": text,
                "urgent": False,
                "secret": event.secret,
            }
        )
    return {
        "seconds": world.now,
        "date": say_date(world.now),
        "revision": revision,
        "rules": state.rulebook.preset,
        "variants": state.rulebook.variants,
        "house_rules": len(state.rulebook.house),
        "real_dice": state.real_dice,
        "pending": pending_json(state),
        "in_battle": any(ship.fighting for ship in world.ships.values()),
        "systems": [system.name for system in state.systems.values()],
        "ships": [ship_json(world, ship) for ship in ships],
        "creatures": [creature_json(world, creature) for creature in crew],
        "coming": sorted(ahead, key=lambda item: item["seconds"]),
    }
