"""What the Story page offers. A page can hold a hundred plans, so each offer is checked here, and quickly."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from voidsail.commands.story.scene import Draw
from voidsail.errors import Refusal
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING, Plan
from voidsail.model.story.scenes import Scene
from voidsail.play.story import plans
from voidsail.text.ids import write_id
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.story.stories import StoryStatus, next_story
from voidsail.world.world import Thing, World


def for_factions(world: World) -> Iterator[Offer]:
    for faction in world.state.factions.values():
        this, name = {"faction": write_id(faction.id)}, faction.name
        scale = ("standing", faction.id)
        for standing in range(WORST_STANDING, BEST_STANDING + 1):
            given = this | {"standing": standing}
            yield Offer(scale, "Set", "faction set", given, about=name, quiet=True, checked=True)
        text, slot = "Reveal" if faction.hidden else "Hide", ("faction", faction.id)
        yield Offer(slot, text, "faction set", this | {"public": faction.hidden}, about=name, checked=True)
        yield Offer(slot, "Remove", "faction remove", this, (), name, "grave", opens_form=True, checked=True)


def for_plans(world: World) -> Iterator[Offer]:
    for plan in world.state.plans.values():
        offer = Offer(("plan", plan.id), "", "", {"plan": write_id(plan.id)}, about=plan.name, checked=True)
        owner = world.creatures.get(plan.of or 0)
        if plans.is_under_way(plan) and plan.steps_left:
            by = Blank("duration", f"Delay: {plan.name}", "7d", value="7d")
            yield replace(offer, text="Delay", command="plan delay", blanks=[by])
            yield replace(offer, text="Next step now", command="plan hurry")
        if not (plans.is_under_way(plan) or (owner and owner.vitals.dead)):
            text = {"foiled": "Take it up again", "done": "Run it again"}.get(plan.state, "Start")
            yield replace(offer, text=text, command="plan start")
        if plan.state in ("running", "waiting"):
            yield replace(offer, text="Foil", command="plan foil", style="grave")
        else:
            yield replace(offer, text="Remove", command="plan remove", style="grave", opens_form=True)


def for_facts(world: World) -> Iterator[Offer]:
    name = Blank("name", "A fact's name", "A new fact")
    value = Blank("value", "Its value", value="1", least=0, most=9)
    yield Offer("new-fact", "Set", "fact set", {}, [name, value], opens_form=True, checked=True)
    for fact, number in world.state.facts.items():
        given, value = {"name": fact}, Blank("value", f"The value of {fact}", "0", value=str(number))
        yield Offer(("fact", fact), "Set", "fact set", given, [value], fact, quiet=True, checked=True)


def for_people(strangers: Iterable[Thing]) -> Iterator[Offer]:
    """`strangers` are the people on the page whom the players have not met."""
    for person in strangers:
        given = {"name": write_id(person.id)}
        yield Offer(("person", person.id), "They meet", "meet", given, about=person.name, checked=True)


def _why_none_can_open(world: World, scene: Scene) -> str | None:
    """A scene that is asked for by its id opens whatever its conditions, so one scene answers for all."""
    try:
        Draw(scene.id).check(world)
    except Refusal as refusal:
        return refusal.message
    return None


def for_scenes(world: World, own: Sequence[Scene]) -> Iterator[Offer]:
    refused = _why_none_can_open(world, own[0]) if own else None
    for scene in own:
        offer = Offer(("scene", scene.id), "Play it now", "scene draw", {"id": scene.id}, checked=True)
        offer = replace(offer, about=scene.title or scene.id)
        yield replace(offer, refused=refused)
        yield replace(offer, text="Remove", command="scene remove", style="grave", opens_form=True)


def scene_writing(replaced: str | None) -> Offer:
    """The editor's form for a new scene, or for the one with the id `replaced`."""
    given = {"id": replaced} if replaced else {}
    return Offer("writing", "Save the scene", "scene write", given, opens_form=True, checked=True)


def step_writing(plan: Plan, number: int) -> Offer:
    """The editor's form for a plan's step. A number past the last is for a new step."""
    words, given = "plan step", dict[str, object](plan=write_id(plan.id))
    if number <= len(plan.steps):
        words, given = "plan rewrite", given | {"number": number, "clear_effects": True}
    return Offer("writing", "Save the step", words, given, opens_form=True, checked=True)


def for_next_story(world: World) -> Iterator[Offer]:
    if story := next_story(world):
        yield Offer("next story", "Start this story", "story start", {"file": story.shipped}, detail=story)


def for_stories(stories: Iterable[StoryStatus]) -> Iterator[Offer]:
    for story in (story for story in stories if not story.started):
        given = {"file": story.shipped}
        yield Offer(("story", story.name), "Start", "story start", given, about=story.name, stays=True)
