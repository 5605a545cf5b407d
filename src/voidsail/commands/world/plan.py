"""Writing plans and their steps, and steering them."""

from typing import Annotated, Any

from msgspec.structs import replace

from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.story.effects import Effects, written_step_effects
from voidsail.errors import Refusal
from voidsail.events.story.world import PlanChanged, StoryEdited
from voidsail.model.base import replace_by_name
from voidsail.model.story.memory import Plan, Step
from voidsail.play.story import cast, plan_steps, plans
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.text.names import find, fold
from voidsail.text.numbers import plural
from voidsail.world.world import World

PlanName = Annotated[str, Arg("The plan.", positional=True, kind="plan")]
StepNumber = Annotated[int, Arg("The step, counted from 1.", positional=True)]
Owner = Annotated[
    str | None, Arg("The person or faction whose plan it is, or none.", kind="someone", also=("none",))
]
_AFTER = Arg("How long after the step before, or after the start.", kind="duration")
PlayNow = Annotated[bool, Arg("It happens at once. It must be the plan's next step.")]
_NEWS = Arg("What players hear of it, at their next market.", kind="long")


def plan_named(world: World, name: str, *, whole: bool = False) -> Plan:
    if not world.state.plans:
        raise Refusal(message("there is no plan yet; `plan add` makes one"))
    return find(name, world.state.plans.values(), "plan", whole=whole)


def _owner(world: World, name: str | None) -> int | None:
    return None if name is None or fold(name) in ("", "none") else cast.named(world, "someone", name, {}).id


def _refuse_if_dead(world: World, owner: int | None) -> None:
    if (person := world.creatures.get(owner or 0)) and person.vitals.dead:
        raise Refusal(message("{} is dead; give the plan to another with `plan set --of`", person.name))


def _under_way(world: World, name: str) -> Plan:
    plan = plan_named(world, name)
    if not plans.is_under_way(plan):
        state = "has not started" if plans.is_unstarted(plan) else f"is {plan.state}"
        raise Refusal(message("the plan {} {}; `plan start` sets it going", plan.name, state))
    if not plan.steps_left:
        raise Refusal(message("the plan {} has no step yet; `plan step` writes one", plan.name))
    return plan


def _checked(step: Step) -> Step:
    if not step.text:
        raise Refusal("say what happens in this step")
    if not step.after:
        raise Refusal(message("a step takes some time; give --after a time such as 10d"))
    return step


def _step_index(plan: Plan, number: int) -> int:
    """The index of a step that has yet to happen."""
    if not 1 <= number <= len(plan.steps):
        raise Refusal(
            f"there is no step {number}; the plan {plan.name} has {plural(len(plan.steps), 'step')}"
        )
    if number <= len(plan.taken):
        raise Refusal(message("step {} of {} has happened; `undo` takes it back", number, plan.name))
    return number - 1


def _play_now(world: World, plan: Plan, number: int) -> None:
    if number != len(plan.taken) + 1:
        raise Refusal(f"step {len(plan.taken) + 1} of {plan.name} must happen first")
    plan_steps.take(world, _under_way(world, write_id(plan.id)))


class AddPlan(Command, frozen=True):
    """Add a plan: what will happen unless the party stops it. Write its steps with `plan step`."""

    words = "plan add"
    example = 'plan add "Empty the granaries" --of "Dame Orrel"'
    waits_for_rolls = False

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    of: Owner = None
    wait: Annotated[bool, Arg("It waits until you, a scene or another plan starts it.")] = False

    def run(self, world: World) -> None:
        _refuse_if_dead(world, owner := _owner(world, self.of))
        plan = plans.add(world, self.name, owner)
        if self.wait:
            world.note(plan, PlanChanged("waits to be started"), plans.RULE)
        else:
            plans.start(world, plan)


class SetPlan(Command, frozen=True):
    """Rename a plan, or give it to someone else."""

    words = "plan set"
    example = 'plan set granaries --of "The Brine Court"'
    edits = "plan"

    plan: PlanName
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    of: Owner = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        plan = plan_named(world, names[0])
        return {"name": plan.name, "of": owner.name if (owner := cast.with_id(world, plan.of)) else ""}

    def run(self, world: World) -> None:
        old = plan = plan_named(world, self.plan)
        self.require_change(self.given("name", "of"))
        if self.name is not None:
            plan = replace(plan, name=plans.free_name(world, self.name, plan.id))
            world.note(old, StoryEdited(f"now called {plan.name}"))
        if self.of is not None:
            _refuse_if_dead(world, owner := _owner(world, self.of))
            plan, whose = replace(plan, of=owner), cast.with_id(world, owner)
            world.note(plan, StoryEdited(f"now the plan of {whose.name if whose else 'nobody'}"))
        world.put_plan(plan)
        plans.settle(world)


class RemovePlan(Command, frozen=True):
    """Remove a plan. What its steps have done stays done."""

    words = "plan remove"
    example = 'plan remove "Empty the granaries"'

    plan: PlanName

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan, whole=True)
        world.update(plans={key: other for key, other in world.state.plans.items() if key != plan.id})
        world.note(plan, StoryEdited("removed"))


class StartPlan(Command, frozen=True):
    """Start a plan that waits. A foiled plan goes on from where it stopped, and a finished one runs again."""

    words = "plan start"
    example = "plan start granaries"

    plan: PlanName

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan)
        if plans.is_under_way(plan):
            held = "" if plan.held_at is None else ", and waits only while its owner is a prisoner"
            raise Refusal(f"the plan {plan.name} has started already{held}")
        _refuse_if_dead(world, plan.of)
        plans.start(world, plan)


class DelayPlan(Command, frozen=True):
    """Put off a plan's next step, and so all that follow."""

    words = "plan delay"
    example = "plan delay granaries 7d"

    plan: PlanName
    duration: Annotated[int, Arg("By how long.", positional=True, kind="duration")]

    def run(self, world: World) -> None:
        if not self.duration:
            raise Refusal("that is no time at all; give a time such as 7d")
        plans.delay(world, _under_way(world, self.plan), self.duration)


class HurryPlan(Command, frozen=True):
    """Make a plan's next step happen now. The step after it is counted from now."""

    words = "plan hurry"
    example = "plan hurry granaries"

    plan: PlanName

    def check(self, world: World) -> None:
        _under_way(world, self.plan)

    def run(self, world: World) -> None:
        plan_steps.take(world, _under_way(world, self.plan))


class FoilPlan(Command, frozen=True):
    """Foil a plan. None of its remaining steps happens."""

    words = "plan foil"
    example = "plan foil granaries"

    plan: PlanName

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan)
        if plan.state in ("done", "foiled"):
            raise Refusal(f"the plan {plan.name} is {plan.state} already")
        plans.foil(world, plan)


class AddStep(Command, frozen=True, kw_only=True):
    """Add a step to the end of a plan. It stops the clock when it happens, and its words are secret."""

    words = "plan step"
    example = 'plan step granaries "Her agents buy up the grain." --after 10d --news "Bread is dear."'

    plan: PlanName
    text: Annotated[str, Arg("What happens, for the game master alone.", positional=True, kind="long")]
    after: Annotated[int, _AFTER]
    news: Annotated[str, _NEWS] = ""
    effects: Effects = ()
    play: PlayNow = False

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan)
        effects = written_step_effects(world, self.effects, plan.cast)
        steps = (*plan.steps, _checked(Step(self.after, self.text, self.news, effects)))
        plans.set_steps(world, plan, steps, f"gains step {len(steps)}")
        if self.play:
            _play_now(world, plan, len(steps))


class RewriteStep(Command, frozen=True):
    """Change a step that has yet to happen. Any --effect replaces all its effects."""

    words = "plan rewrite"
    example = "plan rewrite granaries 2 --after 30d"

    plan: PlanName
    number: StepNumber
    text: Annotated[str | None, Arg("What happens, for the game master alone.", kind="long")] = None
    after: Annotated[int | None, _AFTER] = None
    news: Annotated[str | None, _NEWS] = None
    effects: Effects = ()
    clear_effects: Annotated[bool, Arg("Take away the effects that it has.")] = False
    play: PlayNow = False

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan)
        old = plan.steps[index := _step_index(plan, self.number)]
        edits = self.given("text", "after", "news")
        self.require_change(edits or self.effects or self.clear_effects)
        if self.effects or self.clear_effects:
            edits["effects"] = written_step_effects(world, self.effects, plan.cast)
        step = replace_by_name(old, edits)
        steps = (*plan.steps[:index], _checked(step), *plan.steps[index + 1 :])
        plans.set_steps(world, plan, steps, f"has a new step {self.number}")
        if self.play:
            _play_now(world, plan, self.number)


class DropStep(Command, frozen=True):
    """Take a step that has yet to happen out of a plan."""

    words = "plan drop"
    example = "plan drop granaries 2"

    plan: PlanName
    number: StepNumber

    def run(self, world: World) -> None:
        plan = plan_named(world, self.plan)
        index = _step_index(plan, self.number)
        steps = (*plan.steps[:index], *plan.steps[index + 1 :])
        plans.set_steps(world, plan, steps, f"loses step {self.number}")
