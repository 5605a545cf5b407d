"""The steps of plans, on the clock."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.scenes import SceneIdle
from voidsail.events.story.world import StepTaken
from voidsail.model.story.memory import Plan, Step
from voidsail.play.story import cast, news, plans
from voidsail.world.world import World

_STOPS_IN_SECRET = Attention.NOTABLE | Attention.SECRET


def due(world: World) -> int | None:
    return min(world.steps_due.values(), default=None)


def tick(world: World) -> None:
    if world.now in world.steps_due.values():
        for key in sorted([key for key, at in world.steps_due.items() if at == world.now]):
            # An earlier plan's step may have just delayed or foiled this one.
            if world.steps_due.get(key) == world.now:
                take(world, world.state.plans[key])


def take(world: World, plan: Plan) -> None:
    """Play a plan's next step now."""
    step, *later = plan.steps_left
    taken = (*plan.taken, world.now)
    held_at = world.now if later and plan.held_at is not None else None  # its owner is a prisoner
    state = plan.state if later else "done"
    world.put_plan(replace(plan, taken=taken, since_at=world.now, held_at=held_at, state=state))
    happened = StepTaken(cast.fill(world, step.text, plan.cast), len(taken), len(plan.steps))
    world.note(plan, happened, plans.RULE, _STOPS_IN_SECRET)
    if step.news:
        news.spread(world, cast.fill(world, step.news, plan.cast))
    if step.effects:
        _do_effects(world, plan, step)


def _do_effects(world: World, plan: Plan, step: Step) -> None:
    """Do a step's effects. One that cannot be done is only logged, since the clock can refuse nothing."""
    # Most runs of the clock need none of the effects' classes.
    from voidsail.play.effects import reading
    from voidsail.play.effects.base import NoEffect, Occasion

    effects, lapsed = reading.read_stored(step.effects, world.rules, reading.step_kinds())
    occasion = Occasion(world.state.party or 0, "", roles=plan.cast)
    for effect in effects:
        try:
            effect.do(world, occasion)
        except (NoEffect, Refusal) as nothing:
            lapsed.append(str(nothing))
    for why in lapsed:
        world.note(plan, SceneIdle(why), plans.RULE)
