"""The card of a scene, a step or a ruling that is still being written, and so may lack anything."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.ship import Ship
from voidsail.model.state import OpenScene
from voidsail.model.story.memory import Plan, Step
from voidsail.model.story.scenes import Scene, encode_scenes
from voidsail.play.effects import conditions
from voidsail.play.story import casting, plans, tiers
from voidsail.rulesets.scenes.reading import read_scenes, theme_named
from voidsail.views.status.card import SceneStatus
from voidsail.views.status.scene import scene_status
from voidsail.views.story.plans import PlanStatus, plan_status
from voidsail.world.world import World

UNWRITTEN = "…"


class Requirement(Struct, frozen=True):
    """A condition in words, and whether it holds now; or, if `holds` is None, what it still lacks."""

    words: str
    holds: bool | None


class SceneCard(Struct, frozen=True):
    """`scene` has every choice, open or closed, and `choices_when` has the conditions of each."""

    scene: SceneStatus
    when: list[Requirement]
    choices_when: list[list[Requirement]]
    why_not: str


def _requirements(world: World, ship: Ship, tables: Iterable[object], scene: Scene) -> Iterator[Requirement]:
    roles, scale = scene.cast, tiers.of_scene(world, scene)
    for table in tables:
        try:
            condition = conditions.read(table, world.rules).scaled(scale)
            yield Requirement(condition.words(world, ship, roles), condition.holds(world, ship, roles))
        except Refusal as refusal:
            yield Requirement(str(refusal), None)


def scene_card(world: World, ship: Ship, name: str, table: dict[str, Any]) -> SceneCard:
    """The card of the scene in `table`. A missing title, text or label is `…`, so that it can be read."""
    choices = [choice | {"label": choice.get("label") or UNWRITTEN} for choice in table.get("choice", ())]
    choices += [{"label": UNWRITTEN}] * (2 - len(choices))
    whole = {"title": UNWRITTEN, "read": UNWRITTEN} | table | {"choice": choices}
    (written,) = read_scenes({name: whole}, lambda theme: theme_named(theme, world.rules)).values()
    scene = casting.with_names(world, written)
    return SceneCard(
        scene_status(world, OpenScene(ship.id, encode_scenes(scene), scene.theme)),
        list(_requirements(world, ship, scene.when, scene)),
        [list(_requirements(world, ship, choice.when, scene)) for choice in scene.choices],
        casting.why_not(world, ship, replace(scene, when=())),
    )


def step_card(world: World, plan: Plan, number: int, step: Step) -> PlanStatus:
    """The plan with this step, which may be a new last one. It changes `world`, so give one to throw away."""
    plans.set_steps(world, plan, (*plan.steps[: number - 1], step, *plan.steps[number:]), "")
    return plan_status(world, world.state.plans[plan.id])
