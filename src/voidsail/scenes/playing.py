"""Settling a scene: its choice, its effects one by one, and the card that tells of them beforehand."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from voidsail import clock
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.scenes import SceneChosen, SceneIdle, SceneSaid
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import Choice, Outcome, Scene, decode_scene
from voidsail.play.crew import called_checks
from voidsail.play.effects.base import Effect, NoEffect, Occasion, Targeted
from voidsail.play.ledger import markets
from voidsail.play.story import checks, tiers
from voidsail.play.story.scenes import RULE
from voidsail.scenes import table
from voidsail.world.world import World


def _whereabouts(world: World, ship: Ship) -> str:
    if ship.place is None:
        return "on the voyage"
    return "in port" if markets.market_of(world, ship) else "ashore"


def occasion_of(current: OpenScene, reason: str = "") -> Occasion:
    roles = decode_scene(current.text).cast
    return Occasion(current.ship, reason, current.theme, current.cast, first=True, roles=roles)


def close(world: World, current: OpenScene, scene: Scene, label: str) -> Occasion:
    """Close the open scene and log the choice. Players are told only if they were shown the scene."""
    ship = world.ships[current.ship]
    world.update(scene=None, settled=world.state.settled | {scene.id: world.now})
    world.note(ship, SceneChosen(scene.title, label), RULE, _attention(current))
    reason = (scene.title or label) if current.shown else _whereabouts(world, ship)
    return occasion_of(current, reason)


def _attention(current: OpenScene) -> Attention:
    return Attention.PLAIN if current.shown else Attention.SECRET


def choose(world: World, current: OpenScene, scene: Scene, choice: Choice) -> tuple[Occasion, list[Effect]]:
    """Close the scene and roll the choice's check. Returns the occasion, and the outcome's effects."""
    ship, occasion, passed = world.ships[current.ship], close(world, current, scene, choice.label), None
    occasion.reveals, occasion.scale = True, tiers.of_scene(world, scene)
    if check := checks.check_of(world, ship, scene, choice):
        roller, call = check
        call = replace(call, why=choice.label if current.shown else "")
        passed = roller is not None and called_checks.roll_and_apply(world, [roller], call, RULE)[roller.id]
        occasion = replace(occasion, roller=roller.id if roller else None, first=False)
    outcome = choice.failure if passed is False else choice.success
    if outcome.say:
        world.note(ship, SceneSaid(outcome.say, passed), RULE, _attention(current))
    effects, lapsed = table.read_stored(outcome.effects, world.rules)
    for why in lapsed:
        world.note(ship, SceneIdle(why), RULE)
    return occasion, effects


def play(
    world: World,
    occasion: Occasion,
    effects: Iterable[Effect],
    resume: Callable[[Occasion, Sequence[Effect]], object],
) -> None:
    """Do the effects in order. If a roll must wait, `resume` makes the command that carries on."""
    left = list(effects)
    while left:
        clock.settle(world)
        world.bookmark(resume(replace(occasion), left))
        try:
            left[:1] = left[0].do(world, occasion) or ()
        except NoEffect as nothing:
            world.note(world.ships[occasion.ship], SceneIdle(str(nothing)), RULE)
            del left[0]


def _rehearse(world: World, occasion: Occasion, effect: Effect) -> None:
    for following in effect.rehearse(world, occasion) or ():
        _rehearse(world, occasion, following)
    clock.settle(world)


def card(world: World, current: OpenScene, outcome: Outcome, roller: Creature | None) -> list[str]:
    """The stakes of one of the open scene's outcomes. `roller` makes the choice's check."""
    roller_id = roller.id if roller else None
    occasion = replace(occasion_of(current), first=roller is None, reveals=True, roller=roller_id)
    occasion.scale = tiers.of_scene(world, decode_scene(current.text))
    return stakes(world, occasion, outcome.effects)


def stakes(world: World, occasion: Occasion, tables: Iterable[object]) -> list[str]:
    """What each of these written effects would do, after those before it; then why any cannot be read."""
    effects, lapsed = table.read_stored(tables, world.rules)
    world, lines = world.copy() if len(effects) > 1 else world, []
    for number, effect in enumerate(effects, 1):
        try:
            line = effect.words(world, occasion)
            if isinstance(effect, Targeted) and effect.target:
                line = f"{effect.find_target(world, occasion).name}: " + line
            if number < len(effects):
                _rehearse(world, occasion, effect)
        except (NoEffect, Refusal) as nothing:
            line = str(nothing)
        lines.append(line)
    return lines + lapsed
