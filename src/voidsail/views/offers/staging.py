"""A fight at a tap: staging an enemy of a difficulty, and fighting one that waits offstage."""

from collections.abc import Iterator
from itertools import islice
from typing import get_args

from voidsail.battle.gathering import cannot_fight
from voidsail.events.story.encounters import say_battle
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.combat import Difficulty
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import monsters
from voidsail.scenes import staging
from voidsail.scenes.enemies import choosing, estimate
from voidsail.text.ids import write_id
from voidsail.text.names import short_list
from voidsail.views.offers.shapes import Offer
from voidsail.world import party
from voidsail.world.world import World

_GROUPS = 3


def themes_to_stage(rules: Rules) -> list[str]:
    """The themes of encounter that have a ship or a monster."""
    themes, with_monsters = rules.travel.encounter.themes, rules.combat.stage.monsters
    return [theme.name for theme in themes if theme.ship or theme.name in with_monsters]


def _enemy_to_stage(world: World, ship: Ship, *, always: bool) -> tuple[str | None, dict[str, object]]:
    """The theme that a tap would stage, if any, and the arguments that ask for it."""
    staged, met, rule = world.state.staged, world.state.encounter, world.rules.combat.stage
    # A wreck or a ship with no crew puts up no fight, so it has no difficulty to choose.
    enemies = set(themes_to_stage(world.rules)) - {*rule.wrecks, *rule.deserted}
    if staged and staged.met.ship == ship.id and staged.met.theme in enemies and staging.just_staged(world):
        return staged.met.theme, {"instead": True}
    if met and met.ship == ship.id and met.theme in enemies and (ship.held or world.state.scene):
        return met.theme, {}
    for theme in world.rules.travel.encounter.themes if always else ():
        if theme.ship == "armed" and theme.name in enemies:
            return theme.name, {"theme": theme.name}
    return None, {}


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
    """Offers to stage an enemy at each difficulty, and to fight one that waits offstage.

    They come only while an encounter or a scene holds the ship, unless `always`. Then, with no encounter to
    go by, the enemy is an armed ship.
    """
    if ship is None or ship.offstage or ship.wrecked or ship.fighting or world.state.melee:
        return
    if not (always or ship.held or world.state.scene):
        return
    theme, stated = _enemy_to_stage(world, ship, always=always)
    for difficulty in get_args(Difficulty) if theme else ():
        given = {"ship": write_id(ship.id), **stated, "difficulty": difficulty}
        yield Offer("staging", difficulty.capitalize(), "encounter stage", given, checked=True, detail=theme)
    for group in _waiting(world, ship):
        ours = [write_id(own.id) for own in (ship, *choosing.escorts(world, ship))]
        theirs = ",".join(write_id(foe.id) for foe in group)
        sides = {"ships": ours, "side": [f"Enemy={theirs}"], "auto": ["Enemy"]}
        rating = estimate.rating(choosing.matchup(world, ship, group).log_odds(), world.rules.combat)
        text = f"Fight {short_list((foe.name for foe in group), 2)}: {say_battle(rating)}"
        yield Offer("staged", text, "battle start", sides)
