"""The ships and monsters of a scene, and the flight from them."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail.battle.combatants import combatant
from voidsail.dice.requests import D20Test
from voidsail.dice.table import asked_for
from voidsail.events.scenes import ChaseEnded, ChaseRolled, ChaseRound
from voidsail.model.creature import Creature
from voidsail.model.scenes import Chase, Delay, Effect, Next
from voidsail.model.ship import Ship
from voidsail.model.state import Encounter
from voidsail.play.crew import monsters
from voidsail.play.ship import fleet, helms
from voidsail.play.story import drawing, encounters
from voidsail.scenes import staging
from voidsail.world.world import World

_CHASE = "travel.chase"


def stage(world: World, ship: Ship, wanted: str, theme: str | None) -> int:
    """The ship that its theme speaks of is as that theme says, such as a wreck. Any other is a stranger."""
    own = next((one for one in world.rules.travel.encounter.themes if one.name == theme), None)
    last, themed = world.state.encounter, own is not None and own.ship == wanted
    rolled = last.hull if themed and last and (last.ship, last.theme) == (ship.id, theme) else None
    name = wanted if wanted in world.rules.hulls else rolled
    roll = world.roller(ship, stream=encounters.STREAM)
    if name not in world.rules.hulls:
        name = encounters.fitting_hull(world, ship, wanted, roll)
        # That die is secret, and must not be shown with the next event.
        world.dice.rolled.clear()
    met = Encounter(ship.id, theme if themed and theme else "a stranger", name)
    world.update(encounter=None)
    return fleet.reveal(world, staging.stage(world, met, ship, None, None, storied=False), ship).id


def summon(world: World, ship: Ship, kind: str) -> int:
    return monsters.reveal(world, monsters.of_kind(world, kind, ship), ship).id


def able(world: World, cast: Iterable[int]) -> list[Ship | Creature]:
    """Those of them that could still fight."""
    found = (one for key in cast if (one := combatant(world, key)) and world.knows(key))
    return [one.thing for one in found if one.out() is None and not world.of_party(one.thing)]


def _speed(world: World, key: int) -> int:
    own = combatant(world, key)
    return own.company().speed if own else 0


def chase(world: World, ship: Ship, effect: Chase, cast: tuple[int, ...]) -> tuple[Effect, ...]:
    """One round of it, or its end, giving what follows."""
    rule = world.rules.travel.chase
    if not (pursuers := able(world, cast)):
        return (Next(effect.escape),)
    pursuer = max(pursuers, key=lambda one: _speed(world, one.id))
    if abs(effect.lead) >= rule.lead or effect.rounds >= rule.rounds:
        escaped = effect.lead > -rule.lead
        world.roller(ship, pursuer.id).note(ChaseEnded(pursuer.name, escaped), _CHASE)
        drawing.leave_behind(world, cast if escaped else ())
        return (Next(effect.escape if escaped else effect.caught),)

    def run(runner: Ship | Creature, key: int) -> int:
        return world.roller(runner).score(D20Test(_CHASE, "chase roll", _speed(world, key), None))

    with asked_for(f"to outrun {pursuer.name}"):
        ours = run(helms.pilot_of(world, ship) or ship, ship.id)
    told = list(world.dice.rolled)
    world.dice.rolled.clear()
    theirs = run(pursuer, pursuer.id)
    # Its roll would give its Speed away.
    world.note(pursuer, ChaseRolled(), _CHASE)
    world.dice.rolled += told
    lead = effect.lead + (ours > theirs) - (ours < theirs)
    world.roller(ship, pursuer.id).note(ChaseRound(pursuer.name, lead), _CHASE)
    return Delay(rule.every), replace(effect, lead=lead, rounds=effect.rounds + 1)
