"""The editor's pages, for a scene, a plan's step and a ruling, and the card beside each."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from voidsail.commands import finding
from voidsail.commands.request import build
from voidsail.commands.story.effects import typed_effect
from voidsail.commands.story.writing import WriteScene
from voidsail.commands.world.plan import RewriteStep, plan_named
from voidsail.model.story.memory import Step
from voidsail.model.story.scenes import ASHORE
from voidsail.play.effects.base import Occasion
from voidsail.play.story import plans
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.values import POSTS
from voidsail.rulesets.tables import listed
from voidsail.scenes import playing
from voidsail.text.ids import write_id
from voidsail.views.offers import bridge, story
from voidsail.views.story import cards, drafts
from voidsail.web import orders
from voidsail.web.html.effects import Pickings, effect_forms
from voidsail.web.html.render import render
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit, master_visit
from voidsail.world.world import World


def scene(visit: Visit, given: Given) -> str:
    """A new scene; or the scene `id`, to change it; or with `copy`, a new scene that starts as that one."""
    world, pickings = visit.world, Pickings(visit.world)
    source = library.lookup(world.state.rulebook, given["id"]) if given.get("id") else None
    replaced = None if "copy" in given else given.get("id") or None
    return screen(
        visit,
        "editor/scene",
        [story.scene_writing(replaced)],
        here="story",
        heading="Change a scene" if replaced else "Copy a scene" if source else "Write a scene",
        boxes=drafts.scene_boxes(world, source),
        effects=pickings.effects(),
        conditions=pickings.conditions(),
        players=pickings.names("role"),
        themes=[*ASHORE, *(theme.name for theme in world.rules.travel.encounter.themes)],
        posts=POSTS,
    )


def step(visit: Visit, given: Given) -> str:
    """The step `number` of a `plan`, or a new last step."""
    world = visit.world
    plan = next((plan for plan in world.state.plans.values() if write_id(plan.id) == given.get("plan")), None)
    if plan is None:
        return screen(visit, "editor/step", here="story")
    numbered = {str(number): step for number, step in enumerate(plan.steps, 1)}
    old = numbered.get(given.get("number", ""))
    number = int(given["number"]) if old else len(plan.steps) + 1
    return screen(
        visit,
        "editor/step",
        [story.step_writing(plan, number)],
        here="story",
        heading=f"{plan.name}: step {number}",
        number=number,
        boxes=drafts.step_boxes(world, old),
        effects=Pickings(world).effects(in_step=True),
        is_next=number == len(plan.taken) + 1 and (plans.is_under_way(plan) or plan.state == "done"),
    )


def ruling(visit: Visit, given: Given) -> str:
    """The form that settles the open scene in the game master's own way."""
    effects = effect_forms(visit.world)
    return screen(visit, "editor/ruling", [bridge.scene_ruling()], here="bridge", effects=effects)


def _scene_card(world: World, values: orders.Values) -> dict[str, Any]:
    writing = build(WriteScene, values)
    return {"card": cards.scene_card(world, finding.ship(world, None), writing.id or "new", writing.table())}


def _step_card(world: World, values: orders.Values) -> dict[str, Any]:
    plan = plan_named(world, str(values.get("plan", "")))
    writing = build(RewriteStep, {"number": len(plan.steps) + 1} | values)
    number = min(max(writing.number, 1), len(plan.steps) + 1)
    effects = tuple(map(typed_effect, writing.effects))
    written = Step(writing.after or 1, writing.text or cards.UNWRITTEN, writing.news or "", effects)
    return {"plan": cards.step_card(world, plan, number, written), "number": number}


def _ruling_card(world: World, values: orders.Values) -> dict[str, Any]:
    """What the effects would do, for the player's idea with this `id`, or else in the open scene."""
    idea = next((idea for idea in world.state.proposals if str(idea.id) == values.get("id")), None)
    if idea is None and (current := world.state.scene):
        occasion = playing.occasion_of(current)
    else:
        player = world.creatures.get(idea.by) if idea else None
        ship = (player and world.ship_of(player)) or finding.ship(world, None)
        occasion = Occasion(ship.id, "", roller=player.id if player else None)
    tables = [typed_effect(str(text)) for text in listed(values.get("effect", []))]
    return {"stakes": playing.stakes(world, occasion, tables)}


_CARDS = {"scene": _scene_card, "step": _step_card, "ruling": _ruling_card}


def _draw_card(visit: Visit, kind: str, values: orders.Values) -> str:
    return render(f"editor/{kind}-card.html", seat=visit.seat, **_CARDS[kind](visit.world, values))


async def card(request: Request) -> Response:
    """The card for a form as it is filled in so far. Nothing is changed."""
    visit, kind = master_visit(request), request.query_params.get("of", "")
    values = await orders.read_values(request)
    if values.pop("of", None) != kind or kind not in _CARDS:
        raise HTTPException(404, "there is no such card")
    return HTMLResponse(await run_in_threadpool(_draw_card, visit, kind, values))
