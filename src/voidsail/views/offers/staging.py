"""A fight at a tap: staging an enemy of a difficulty, and fighting one that waits offstage."""

from collections.abc import Iterator
from itertools import islice
from typing import get_args

from voidsail.battle.gathering import cannot_fight
from voidsail.events.story.encounters import say_battle
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.combat import Difficulty
from voidsail.play.crew import monsters
from voidsail.scenes import staging
from voidsail.scenes.enemies import choosing, estimate
from voidsail.text.ids import write_id
from voidsail.text.names import short_list
from voidsail.views.offers.shapes import Offer
from voidsail.world import party
from voidsail.world.world import World

_GROUPS = 3


def _theme_met(world: World, ship: Ship) -> str | None:
    """The theme of the encounter that the ship has stopped for, if that has something to fight."""
    met, rule = world.state.encounter, world.rules.combat.stage
    if met is None or met.ship != ship.id or not (ship.held or world.state.scene):
        return None
    return met.theme if (met.hull or met.theme in rule.monsters) and met.theme not in rule.wrecks else None


def _theme_staged(world: World, ship: Ship) -> str | None:
    """The theme of the enemy that was just staged for the ship, if another difficulty can replace it."""
    staged, rule = world.state.staged, world.rules.combat.stage
    if not (staged and staged.met.ship == ship.id and staging.just_staged(world)):
        return None
    with_ships = (own.name for own in world.rules.travel.encounter.themes if own.ship)
    theme = staged.met.theme
    return theme if theme in (*with_ships, *rule.monsters) and theme not in rule.wrecks else None


def _waiting(world: World, ship: Ship) -> list[list[Ship | Creature]]:
    """What was staged for the ship and is still offstage, the latest first: a fleet or a kind to a group."""
    groups: dict[int | str, list[Ship | Creature]] = {}
    staged = (other for other in world.ships.values() if other.offstage and other.near == ship.id)
    for other in staged:
        if not (other.derelict or other.wrecked):
            groups.setdefault(party.fleet_of(other), []).append(other)
    for monster in monsters.roaming(world):
        if monster.offstage and monster.near == ship.id and monster.vitals.hp:
            groups.setdefault(monster.kind or monster.id, []).append(monster)
    # Counting a crew is slow, and every encounter leaves a ship offstage, so only the latest are counted.
    able = (
        [foe for foe in group if not (isinstance(foe, Ship) and cannot_fight(world, foe))]
        for group in sorted(groups.values(), key=lambda group: -group[-1].id)
    )
    return list(islice(filter(None, able), _GROUPS))


def fights(world: World, ship: Ship | None, *, always: bool) -> Iterator[Offer]:
    """Unless `always`, these are offered only for an encounter. With none, an armed ship is staged."""
    if ship is None or ship.offstage or ship.wrecked or ship.fighting or world.state.melee:
        return
    stated: dict[str, object] = {"ship": write_id(ship.id)}
    is_open = always or ship.held or world.state.scene
    if is_open and (theme := _theme_staged(world, ship)):
        stated |= {"instead": True}
    elif (theme := _theme_met(world, ship)) is None and always:
        theme = next((own.name for own in world.rules.travel.encounter.themes if own.ship == "armed"), None)
        stated |= {"theme": theme or ""}
    for difficulty in get_args(Difficulty) if theme else ():
        arguments = stated | {"difficulty": difficulty}
        yield Offer(
            "staging", difficulty.capitalize(), "encounter stage", arguments, checked=True, detail=theme
        )
    for group in _waiting(world, ship) if is_open else ():
        ours = [write_id(own.id) for own in (ship, *choosing.escorts(world, ship))]
        sides = {
            "ships": ours,
            "side": [f"Enemy={','.join(write_id(foe.id) for foe in group)}"],
            "auto": ["Enemy"],
        }
        rating = estimate.rating(choosing.matchup(world, ship, group).log_odds(), world.rules.combat)
        text = f"Fight {short_list((foe.name for foe in group), 2)}: {say_battle(rating)}"
        yield Offer("staged", text, "battle start", sides)
