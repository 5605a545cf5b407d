"""The party's own ships, as players see them. Where one is and is bound may still be secret."""

from typing import Any

from voidsail.model.ship import Ship
from voidsail.text.durations import say_duration
from voidsail.views.status.ships import coming, course_known, ship_json
from voidsail.world import places
from voidsail.world.world import World

Json = dict[str, Any]

_SHIP = (
    *("name", "hull", "hp", "max_hp", "ac", "threshold", "holes", "wrecked"),
    *("crew", "complement", "weapons", "rations", "ration_feeds", "meals_left", "held"),
)
_AIR = ("quality", "changes_in", "cold", "renewing", "used")
_HELM = ("running", "pilot", "speed", "takes_pilot", "bill", "time_on", "watch", "crystal")
_UNCHARTED = "an uncharted place"
_BEYOND = {"sea": "in the Astral Sea", "flow": "in the Flow"}


def _whereabouts(world: World, ship: Ship) -> str:
    if ship.fall:
        return f"falling, {ship.fall.height - ship.fall.fallen:,} ft up"
    if ship.place is not None:
        return f"at {world.atlas.bodies[ship.place].name if world.knows(ship.place) else _UNCHARTED}"
    if ship.beyond:
        return _BEYOND[places.realm(world, True)]
    return "under way" if ship.course and not ship.held else "in open space"


def ship_for_players(world: World, ship: Ship) -> Json:
    whole = ship_json(world, ship)
    named, timed = course_known(world, ship)
    return {key: whole[key] for key in _SHIP} | {
        "air": {key: whole["air"][key] for key in _AIR},
        "helm": {key: whole["helm"][key] for key in _HELM},
        "whereabouts": _whereabouts(world, ship),
        "bound_for": whole["bound_for"] if named else _UNCHARTED if ship.course else None,
        "arrives_in": whole["arrives_in"] if timed else None,
    }


def foreseen(world: World, ships: list[Ship]) -> list[Json]:
    """What is coming, as far as they can tell."""
    found: list[Json] = []
    for ship in ships:
        for item in coming(world, ship):
            if not item["secret"]:
                found.append({key: item[key] for key in ("seconds", "kind", "subject", "text", "urgent")})
    for event in world.state.scheduled.values():
        if not event.secret:
            left = event.due_at - world.now
            text = f"{event.text} in {say_duration(left)}"
            found.append(
                {"seconds": left, "kind": "scheduled", "subject": None, "text": text, "urgent": False}
            )
    return sorted(found, key=lambda item: item["seconds"])
