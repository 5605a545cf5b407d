"""Starting a story. A mistake anywhere refuses the command, so a story is loaded whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands.base import Command
from voidsail.commands.stories import places
from voidsail.commands.stories.parts import Parts
from voidsail.errors import Refusal
from voidsail.events.story.stories import StoryStarted
from voidsail.model.story.memory import Plan, Step, Story
from voidsail.play.effects import reading
from voidsail.play.story import cast, plans
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.reading import read_roles
from voidsail.rulesets.scenes.values import duration, scene_id
from voidsail.rulesets.tables import Keys, a_name, listed, prefix_refusals, switch, text, whole, words
from voidsail.scenes import house, table
from voidsail.scenes.binding import Binder
from voidsail.text.message import message
from voidsail.text.names import fold
from voidsail.text.numbers import plural
from voidsail.world.world import TrialPassed, World

_PLURALS = {
    "faction": "factions",
    "person": "people",
    "monster": "monsters",
    "ship": "ships",
    "plan": "plans",
}
_SECTIONS = ("name", "about", "pitch", "tiers", "places", *_PLURALS, "scenes")
_SYNONYMS = {word: section for section, word in _PLURALS.items()} | {"scene": "scenes", "place": "places"}
_HIGHEST_TIER = 4
_MOST = {"faction": limits.FACTIONS, "ship": limits.SHIPS, "plan": limits.PLANS}


@contextmanager
def _at(section: str, number: int, written: object) -> Iterator[None]:
    """Refusals inside this block give the table's place in the file, as in `person 2 (Dame Orrel)`."""
    name = written.get("name") if isinstance(written, dict) else None
    called = f" ({name[: limits.NAME]})" if isinstance(name, str) else ""
    with prefix_refusals(f"{section} {number}{called}"):
        yield


def _tables(keys: Keys, section: str) -> list[tuple[int, Any]]:
    found, most = listed(keys.values.get(section, [])), _MOST.get(section, limits.STORY_PEOPLE)
    limits.within(len(found), 0, most, f"the number of {_PLURALS[section]}")
    return list(enumerate(found, 1))


def _wanted_places(keys: Keys) -> dict[str, places.Wanted]:
    with prefix_refusals("places"):
        return read_roles(keys.values.get("places", {}), 'port = "market"', places.read_wanted)


def _tiers(written: object) -> tuple[int, ...]:
    return tuple(sorted(set(map(whole(1, _HIGHEST_TIER), listed(written)))))


def _scene_ids(world: World, written: object) -> tuple[str, ...]:
    """The ids of the story's scenes, none of which may take the place of the game master's own."""
    names = tuple(map(scene_id, written)) if isinstance(written, dict) else ()
    if clash := next(filter(library.house_scenes(world.state.rulebook).__contains__, names), None):
        raise Refusal(
            message(
                "the campaign has a scene {} already; rename this one"
                "[[, or drop that with `rules set --reset scenes.{}`]]",
                clash,
                clash,
            )
        )
    return names


def _made_parts(world: World, keys: Keys, story: Story) -> dict[int, tuple[str, dict[str, Any]]]:
    """Make the factions, people, monsters and ships. By id, give each one's section and table, to export."""
    parts, made = Parts(world, story.places), dict[int, tuple[str, dict[str, Any]]]()
    makers = {"faction": parts.faction, "person": parts.person, "monster": parts.monster, "ship": parts.ship}
    for section, make in makers.items():
        for number, written in _tables(keys, section):
            with _at(section, number, written):
                key, kept = make(written)
                if key in made:
                    raise Refusal("it is given twice")
                made[key] = section, kept
    return dict(sorted(made.items()))


def _plan_keys(written: object) -> Keys:
    return Keys(written, ("name", "of", "start", "step"), steps="step")


def _empty_plans(world: World, keys: Keys, story: Story) -> tuple[int, ...]:
    """The story's plans, with no steps yet, so that any scene or step can name any of them."""
    made = []
    for number, written in _tables(keys, "plan"):
        with _at("plan", number, written):
            made.append(plans.add(world, _plan_keys(written).need("name", a_name), roles=story.places).id)
    return tuple(made)


class _PlanReader:
    def __init__(self, world: World) -> None:
        self.world, self.scenes = world, cache(lambda: library.all_scenes(world.state.rulebook))
        self.binder = Binder(world, lambda: house.people_to_be_made(self.scenes().values()))

    def _effects(self, plan: Plan, written: object) -> tuple[Any, ...]:
        """A step's effects, checked, as the tables to store: each name becomes an id where it can."""
        rules = self.world.rules
        table.read(tables := listed(written), rules, self.scenes, in_step=True)
        return reading.with_names_swapped(
            tables, rules, table.kinds(), lambda kind, name: self.binder.name(kind, name, plan.cast)
        )

    def _step(self, plan: Plan, written: object) -> Step:
        keys = Keys(written, ("after", "text", "news", "effects"), effect="effects")
        effects = keys.get("effects", lambda tables: self._effects(plan, tables), ())
        cast.refuse_misspelt_roles(keys.values, plan.cast)
        return Step(
            keys.need("after", duration), keys.need("text", words), keys.get("news", text, ""), effects
        )

    def whole(self, plan: Plan, keys: Keys) -> Plan:
        """The plan with its owner and its steps."""
        owner = keys.get("of", lambda name: Binder(self.world, tuple).thing("someone", words(name), {}), None)
        tables, steps = listed(keys.values.get("step", [])), []
        limits.within(len(tables), 0, limits.PLAN_STEPS, "the number of a plan's steps")
        for number, written in enumerate(tables, 1):
            with prefix_refusals(f"step {number}"):
                steps.append(self._step(plan, written))
        return replace(plan, of=owner.id if owner else None, steps=tuple(steps))


def _write_plans(world: World, keys: Keys, story: Story) -> tuple[int, ...]:
    """Give the plans their steps, and return those that wait to be started."""
    reader, waiting = _PlanReader(world), []
    for key, (number, written) in zip(story.plans, _tables(keys, "plan"), strict=True):
        with _at("plan", number, written):
            world.put_plan(reader.whole(world.state.plans[key], own := _plan_keys(written)))
            if not own.get("start", switch, True):
                waiting.append(key)
    return tuple(waiting)


def _put(world: World, story: Story) -> None:
    world.update(stories=world.state.stories | {story.id: story})


def _begin(world: World, keys: Keys) -> Story:
    name, started = keys.need("name", a_name), world.state.stories.values()
    if any(fold(story.name) == fold(name) for story in started):
        raise Refusal(f"the story {name} has been started already")
    limits.within(len(started) + 1, 0, limits.STORIES, "the number of stories")
    wanted, scenes = _wanted_places(keys), keys.values.get("scenes", {})
    story = Story(
        world.new_id(),
        name,
        keys.get("about", text, ""),
        wanted={role: place.kind for role, place in wanted.items()},
        described={role: place.table for role, place in wanted.items() if place.table},
        pitch=keys.get("pitch", text, ""),
        tiers=keys.get("tiers", _tiers, ()),
        places=places.cast_places(world, name, wanted),
        scenes=_scene_ids(world, scenes),
    )
    # An earlier scene may have had one of these ids, and its being settled must not count for this one.
    world.update(settled={key: time for key, time in world.state.settled.items() if key not in story.scenes})
    story = replace(story, written=_made_parts(world, keys, story))
    _put(world, story := replace(story, plans=_empty_plans(world, keys, story)))
    if world.on_trial:
        # Only shipped stories are offered. Their scenes and steps are slow to read, and are sound.
        raise TrialPassed
    world.update(rulebook=house.with_house(world.state.rulebook, scenes, state=world.freeze()))
    _put(world, story := replace(story, waiting=_write_plans(world, keys, story)))
    return story


def _say_contents(story: Story) -> str:
    sections = [*(section for section, _ in story.written.values()), *["plan"] * len(story.plans)]
    counts = [
        plural(sections.count(section), section, word)
        for section, word in _PLURALS.items()
        if section in sections
    ]
    return ", ".join([*counts, plural(len(story.scenes), "scene")])


class BeginStory(Command, frozen=True):
    """Start a story. The caller has read its `file` into `tables`, since a command may not read files."""

    words = "story begin"
    internal = True
    waits_for_rolls = False

    file: str
    tables: dict[str, Any]

    def run(self, world: World) -> None:
        if not world.state.stories:
            world.update(story_told_at=world.now)
        with prefix_refusals(self.file):
            story = _begin(world, Keys(self.tables, _SECTIONS, "part of a story", **_SYNONYMS))
        roles = " ".join(f"Its {role} is {place.name}." for role, place in story.places.items())
        world.note(None, StoryStarted(story.name, _say_contents(story), roles), places.RULE)
        for key in story.plans:
            if key not in story.waiting:
                plans.start(world, world.state.plans[key])
