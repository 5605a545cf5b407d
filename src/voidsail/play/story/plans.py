"""Starting, delaying and foiling plans. A step is timed from `since_at`; `plan_steps.py` plays it."""

from collections.abc import Iterator

from msgspec.structs import replace

from voidsail import limits
from voidsail.events.story.world import FOILED, PlanChanged
from voidsail.model.story.memory import Plan, Roles, Step
from voidsail.play.story import cast
from voidsail.text.durations import say_duration
from voidsail.text.names import unused_name
from voidsail.world.world import World

RULE = "faction.plans"


def _change(world: World, plan: Plan, words: str) -> None:
    world.put_plan(plan)
    world.note(plan, PlanChanged(words, plan.due_at), RULE)


def free_name(world: World, name: str, own: int = 0) -> str:
    """A name for a plan, which no plan but the one with the id `own` has."""
    return unused_name(name, (other for other in world.state.plans.values() if other.id != own), "plan")


def add(world: World, name: str, of: int | None = None, roles: Roles | None = None) -> Plan:
    """Add a plan that has no steps, and waits to be started."""
    limits.within(len(world.state.plans) + 1, 0, limits.PLANS, "the number of plans")
    world.put_plan(plan := Plan(world.new_id(), free_name(world, name), of, cast=roles or {}))
    return plan


def is_unstarted(plan: Plan) -> bool:
    return plan.state == "waiting" and plan.held_at is None


def is_under_way(plan: Plan) -> bool:
    """Whether the plan is running, or waits only because its owner is a prisoner."""
    return plan.state == "running" or plan.held_at is not None


def start(world: World, plan: Plan) -> None:
    """Start a plan. A foiled plan goes on from where it stopped, and a finished one from its first step."""
    taken = plan.taken if plan.steps_left else ()
    _change(world, replace(plan, state="running", since_at=world.now, taken=taken), "starts")
    _follow_owner(world, world.state.plans[plan.id])


def delay(world: World, plan: Plan, seconds: int) -> None:
    _change(world, replace(plan, since_at=plan.since_at + seconds), f"is delayed by {say_duration(seconds)}")


def foil(world: World, plan: Plan, why: str = "") -> None:
    _change(world, replace(plan, state="foiled", held_at=None), f"{FOILED}, as {why}" if why else FOILED)


def set_steps(world: World, plan: Plan, steps: tuple[Step, ...], words: str) -> None:
    """Give a plan these steps. A finished plan that gains one runs again, and no step falls in the past."""
    limits.within(len(steps), 0, limits.PLAN_STEPS, "the number of a plan's steps")
    plan = replace(plan, steps=steps)
    if plan.state == "done" and plan.steps_left:
        plan = replace(plan, state="running")
    elif is_under_way(plan) and plan.taken and not plan.steps_left:
        plan = replace(plan, state="done", held_at=None)
    now = world.now if plan.held_at is None else plan.held_at
    if is_under_way(plan) and plan.steps_left and plan.since_at + plan.steps_left[0].after <= now:
        plan = replace(plan, since_at=now)
    _change(world, plan, words)


def _follow_owner(world: World, plan: Plan) -> None:
    """Foil a plan whose owner is dead. Stop its time while they are a prisoner, since `held_at`."""
    owner = world.creatures.get(plan.of or 0)
    imprisoned = owner is not None and owner.role == "prisoner"
    if owner and owner.vitals.dead:
        if plan.state in ("running", "waiting"):
            foil(world, plan, f"{owner.name} is dead")
    elif owner and imprisoned and plan.state == "running":
        held = replace(plan, state="waiting", held_at=world.now)
        _change(world, held, f"waits while {owner.name} is a prisoner")
    elif plan.held_at is not None and not imprisoned:
        since_at = plan.since_at + world.now - plan.held_at
        if plan.steps_left:
            # The owner may have been caught in the very second of a step. That second has been played.
            since_at = max(since_at, world.now + 1 - plan.steps_left[0].after)
        _change(world, replace(plan, state="running", held_at=None, since_at=since_at), "goes on")


def settle(world: World) -> None:
    """Hold the plans of prisoners, let those of the freed go on, and foil those of the dead."""
    for plan in world.state.plans.values():
        if plan.of in world.creatures or plan.held_at is not None:
            _follow_owner(world, plan)


def dates(plan: Plan) -> Iterator[tuple[int, Step]]:
    """Each step that is still to come, with when it will happen if nothing stops it."""
    time = plan.since_at
    for step in plan.steps_left if plan.state == "running" else ():
        time += step.after
        yield time, step


def say_step(world: World, plan: Plan, step: Step) -> str:
    return f"{plan.name}: {cast.fill(world, step.text, plan.cast)}"
