"""Adding a table's own scenes, its house scenes, to a rulebook, and dropping them."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, unknown_name
from voidsail.model.state import State
from voidsail.model.story.memory import Story
from voidsail.model.story.scenes import Scene, encode_scenes
from voidsail.model.values.rulebook import Rulebook, Rules
from voidsail.play.effects import conditions
from voidsail.play.effects.base import Effect
from voidsail.play.story import cast, casting, people
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.reading import read_scenes, theme_named
from voidsail.rulesets.tables import prefix_refusals
from voidsail.scenes import table
from voidsail.scenes.binding import Binder
from voidsail.scenes.effects import Battle, Chase, Monster, Stage
from voidsail.scenes.writing import with_names_swapped
from voidsail.text.names import slug
from voidsail.world.world import World


def sequels(scene: Scene, rules: Rules) -> list[str]:
    """The ids of the scenes that this one can lead to."""
    effects, _ = table.read_stored(
        (written for outcome in scene.outcomes for written in outcome.effects), rules
    )
    return [name for effect in effects for name in effect.sequels]


def people_to_be_made(scenes: Iterable[Scene]) -> list[str]:
    named = ((scene, text) for scene in scenes for text in casting.newcomers(scene))
    return [name for scene, text in named if (name := people.name_to_make(text, scene.cast))]


def _lacks_a_foe(effects: list[Effect]) -> bool:
    needed = any(
        isinstance(effect, Chase) or (isinstance(effect, Battle) and not effect.target) for effect in effects
    )
    return needed and not any(isinstance(effect, Stage | Monster) for effect in effects)


def _check_conditions(where: str, tables: Iterable[object], rules: Rules) -> None:
    for number, written in enumerate(tables, 1):
        with prefix_refusals(f"{where}: when: number {number}"):
            conditions.read(written, rules)


def _check_conditions_and_effects(scene: Scene, rules: Rules, scenes: dict[str, Scene]) -> None:
    _check_conditions(f"scene {scene.id}", scene.when, rules)
    for number, choice in enumerate(scene.choices, 1):
        _check_conditions(f"scene {scene.id}: choice {number}", choice.when, rules)
        for end, outcome in (("success", choice.success), ("failure", choice.failure)):
            with prefix_refusals(f"scene {scene.id}: choice {number}: {end}"):
                with prefix_refusals("effects"):
                    effects = table.read(outcome.effects, rules, scenes.keys)
                # A scene that can be drawn starts with nothing staged.
                if scene.theme and _lacks_a_foe(effects):
                    raise Refusal("a battle or a chase needs a stage or a monster")


def _without_a_campaign(scene: Scene, rules: Rules) -> Scene:
    """The scene with its names left as they are. What it stages must be a kind, or a role."""

    def check(kind: str, name: str) -> str:
        if kind in ("ship", "monster") and not cast.role_called(name, scene.cast):
            raise unknown_name(kind, name, rules.hulls if kind == "ship" else rules.monsters)
        return name

    return with_names_swapped(scene, rules, check)


def _in_story(scene: Scene, story: Story, binder: Binder) -> Scene:
    """A story's scene with ids for its names. Unlike in other scenes, each target must be known now."""
    bound = binder.scene(scene, story.places)

    def check(kind: str, name: str) -> str:
        if kind == "target":
            binder.thing(kind, name, bound.cast)
        return name

    return with_names_swapped(bound, binder.world.rules, check)


def with_house(
    book: Rulebook, tables: object, dropped: Iterable[str] = (), state: State | None = None
) -> Rulebook:
    """The rulebook with these house scenes, and without the `dropped` ones. An empty name drops all.

    What the new scenes name is looked up in the `state`. With none, it is looked up when they are played.
    """
    kept = dict(library.house_scenes(book))
    for name in dropped:
        if name and slug(name) not in kept:
            raise unknown_name("house scene", name, kept)
        kept = {key: scene for key, scene in kept.items() if name and key != slug(name)}
    added = read_scenes(tables, lambda name: theme_named(name, book.rules))
    kept |= added
    limits.within(len(kept), 0, limits.SCENES, "the number of house scenes")
    scenes = library.all_scenes(replace(book, scenes="")) | kept
    world = World(replace(state, rulebook=book)) if state else None
    binder = Binder(world, lambda: people_to_be_made(scenes.values())) if world else None
    stories = {name: story for story in (state.stories.values() if state else ()) for name in story.scenes}
    for scene in added.values():
        _check_conditions_and_effects(scene, book.rules, scenes)
        with prefix_refusals(f"scene {scene.id}"):
            if binder is None:
                kept[scene.id] = _without_a_campaign(scene, book.rules)
            elif story := stories.get(scene.id):
                kept[scene.id] = _in_story(scene, story, binder)
            else:
                kept[scene.id] = binder.scene(scene, {})
    for scene in kept.values() if dropped else ():
        if lost := [name for name in sequels(scene, book.rules) if name not in scenes]:
            raise Refusal(f"scene {scene.id} leads to {lost[0]}; drop that one too")
    return replace(book, scenes=encode_scenes(kept) if kept else "")
