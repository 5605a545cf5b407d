"""A choice, and its effects one by one. Each calls the mechanic that play already has."""

from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import harm
from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention, Throw
from voidsail.events.chart import BodyRevealed
from voidsail.events.scenes import SceneChosen, SceneIdle, SceneSaid
from voidsail.events.ship import Repaired
from voidsail.events.voyage import HoveTo
from voidsail.model.base import Frozen
from voidsail.model.battle import Battle, Fighter
from voidsail.model.scenes import (
    Aboard,
    Beast,
    Cargo,
    Chart,
    Chase,
    Choice,
    Coin,
    Critical,
    Delay,
    Effect,
    Fighting,
    FreshAir,
    HullDamage,
    Later,
    Mend,
    Next,
    Ordeal,
    Rations,
    Scene,
    Spirits,
    Stage,
)
from voidsail.model.ship import Ship
from voidsail.model.state import OpenScene, Scheduled
from voidsail.play import charts
from voidsail.play.crew import calls
from voidsail.play.ship import helms
from voidsail.play.story import drawing, schedule
from voidsail.play.story.drawing import RULE
from voidsail.play.story.encounters import pick
from voidsail.rules.ship import hull
from voidsail.scenes import checks, foes, stores
from voidsail.world.world import World


class Sequel(Frozen, frozen=True):
    """The `effects` that are still to happen, and what they need to know of those before.

    `reason` is for the ledger. A delay that has begun lasts `until` a time. A check is the `first` of its
    scene until one has been made.
    """

    ship: int
    effects: tuple[Effect, ...]
    reason: str = "on the voyage"
    theme: str | None = None
    cast: tuple[int, ...] = ()
    roller: int | None = None
    first: bool = False
    dealt: int = 0
    until: int | None = None
    battle: bool = False


def close(world: World, current: OpenScene, scene: Scene, label: str) -> Sequel:
    """The log keeps what was chosen. Players are told only if they were shown the scene."""
    ship, attention = world.ships[current.ship], Attention.PLAIN if current.shown else Attention.SECRET
    world.update(scene=None)
    world.note(ship, SceneChosen(scene.title, label), RULE, attention)
    sequel = Sequel(ship.id, (), theme=current.theme, cast=current.cast, first=True)
    return replace(sequel, reason=scene.title or label) if current.shown else sequel


def choose(world: World, current: OpenScene, scene: Scene, choice: Choice) -> Sequel:
    ship, sequel, passed = world.ships[current.ship], close(world, current, scene, choice.label), None
    if check := checks.check_of(world, ship, choice):
        roller, call = check
        call = replace(call, why=choice.label if current.shown else "")
        passed = roller is not None and calls.make(world, [roller], call, RULE)[roller.id]
        sequel = replace(sequel, roller=roller.id if roller else None, first=False)
    outcome = choice.failure if passed is False else choice.success
    if outcome.say:
        world.note(
            ship, SceneSaid(outcome.say, passed), RULE, Attention.PLAIN if current.shown else Attention.SECRET
        )
    return replace(sequel, effects=outcome.effects)


def _damage(world: World, ship: Ship, effect: HullDamage) -> int:
    roll = world.roller(ship)
    if effect.dice:
        amount = max(0, roll.total(Throw(RULE, "damage", effect.dice)))
    else:
        amount = min(ship.hp - 1, max(1, ship.hull.hp * effect.percent // 100))
    if not amount:
        roll.note(SceneIdle(f"{ship.name} takes no damage"), RULE)
        return 0
    if battle := world.state.battle if ship.fighting else None:
        dealt = harm.damage(fight := Fight(world, battle), ship.id, amount, None, RULE, threshold=False)
        fight.save()
        return dealt
    world.put(after := hull.damage(ship, amount, None, RULE, world.rules, roll, threshold=False))
    return ship.hp - after.hp


def _critical(world: World, ship: Ship, dealt: int) -> None:
    """Outside a battle it has a decided one to itself, for one round."""
    alone = Battle(1, (Fighter(ship.id, ship.name, (0, 0), 0),), world.now, over=True)
    fight = Fight(world, world.state.battle if ship.fighting and world.state.battle else alone)
    harm.critical(fight, ship.id, dealt)
    if ship.fighting:
        fight.save()
        return
    if fight.fighters[ship.id].fires:
        harm.burn(fight, ship.id)
    fight.stand_up(ship.id)
    helms.replan(world, ship)


def _chart(world: World, ship: Ship) -> None:
    system = None if ship.beyond else world.state.systems.get(ship.system or 0)
    known = system.places() if system and world.knows(system.id) else ()
    if not (
        hidden := [body for body, planet in known if body.hidden and (body is planet or not planet.hidden)]
    ):
        world.note(ship, SceneIdle("no place here is hidden"), RULE)
        return
    body = pick(world, hidden)
    charts.save_body(world, replace(body, hidden=False))
    world.roller(None, body.id, body.id).note(BodyRevealed(place=body.name, facts="", veiled=False), RULE)


def _lie_to(world: World, ship: Ship, seconds: int) -> int | None:
    if any(one.fighting for one in world.ships.values()):
        world.note(ship, SceneIdle("in a battle the clock goes by rounds"), RULE)
        return None
    if (leader := world.convoy(ship)[0]).course and not leader.held:
        world.amend(leader, held=True)
        world.note(ship, HoveTo(), "travel.hold")
    return world.now + seconds


def step(world: World, sequel: Sequel, resume: object) -> Sequel:
    """Play its next effect, or the delay that has begun. If a roll must wait in that, `resume` carries on."""
    if sequel.until is not None:
        clock.run(world, sequel.until, through=True, resume=resume)
        return replace(sequel, until=None)
    ship, effect, rest = (
        world.ships[sequel.ship],
        sequel.effects[0],
        replace(sequel, effects=sequel.effects[1:]),
    )
    match effect:
        case HullDamage() | Mend() | Critical() if ship.wrecked:
            world.note(ship, SceneIdle(f"{ship.name} is a wreck"), RULE)
        case Delay(seconds):
            # Whoever is in peril must be seen to before any more time passes.
            perils = world.stopped or clock.stopping(world, world.events, through=True)
            return rest if perils else replace(rest, until=_lie_to(world, ship, seconds))
        case HullDamage():
            return replace(rest, dealt=_damage(world, ship, effect))
        case Mend(percent):
            world.put(ship := hull.mended(ship, ship.hull.hp * percent // 100, world.rules))
            world.note(ship, Repaired(ship.hp, helm=False), RULE)
        case Critical():
            _critical(world, ship, sequel.dealt)
        case Ordeal(who, call):
            call = checks.keen(world, ship, call) if sequel.first else call
            if them := checks.named(world, ship, who, call, sequel.roller):
                calls.make(world, them, call, RULE)
            return replace(rest, first=False)
        case Rations(seconds):
            stores.rations(world, ship, seconds)
        case FreshAir(seconds):
            stores.fresh_air(world, ship, seconds)
        case Coin():
            stores.coin(world, ship, effect, sequel.reason)
        case Cargo():
            stores.cargo(world, ship, effect)
        case Spirits(change):
            stores.spirits(world, ship, change, sequel.reason)
        case Aboard():
            stores.aboard(world, ship, effect)
        case Chart():
            _chart(world, ship)
        case Later(text, seconds, scene):
            schedule.add(
                world, Scheduled(world.new_id(), text, world.now + seconds, secret=True, scene=scene)
            )
        case Stage() | Beast():
            key = (
                foes.stage(world, ship, effect.ship, sequel.theme)
                if isinstance(effect, Stage)
                else foes.summon(world, ship, effect.kind)
            )
            world.update(extras=(*world.state.extras, key))
            return replace(rest, cast=(*sequel.cast, key))
        case Fighting():
            return replace(rest, battle=True)
        case Chase():
            return replace(rest, effects=(*foes.chase(world, ship, effect, sequel.cast), *rest.effects))
        case Next(name):
            drawing.open_named(world, ship, name, sequel.theme, sequel.cast)
    return rest
