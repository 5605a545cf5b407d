"""Opening a scene, and closing it."""

from collections.abc import Iterable

from msgspec.structs import replace

from voidsail.events.story.scenes import (
    SCENE_RULE,
    SceneIdle,
    SceneOpened,
    ScenePassed,
    SceneSkipped,
    say_scene,
)
from voidsail.events.voyage import HoveTo
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import Scene, decode_scene, encode_scenes
from voidsail.play.ship import envelopes, helms
from voidsail.play.story import casting, telling
from voidsail.play.story.deck import ashore
from voidsail.rulesets.scenes import library
from voidsail.text.message import message
from voidsail.world.world import World

RULE = SCENE_RULE


def open_scene(
    world: World, ship: Ship, scene: Scene, theme: str | None = None, cast: tuple[int, ...] = ()
) -> None:
    """Open a scene in the place of any that is open. A cruising ship heaves to.

    `theme` and `cast` come from the encounter or scene that led here: its theme, and what it has staged.
    """
    skip(world)
    drawn = [name for name in world.state.drawn if name != scene.id]
    text = encode_scenes(named := casting.with_names(world, scene))
    whole = text if any(choice.when for choice in scene.choices) else ""  # kept to reopen choices
    world.update(
        scene=OpenScene(ship.id, text, scene.theme or theme, cast=cast, whole=whole),
        drawn=(*drawn, scene.id) if scene.theme else tuple(drawn),
    )
    review_choices(world)
    telling.note_opened(world, scene)
    ashore.note_opened(world, ship, scene.theme)
    world.note(ship, SceneOpened(scene.id, scene.theme or theme, named.title), RULE)
    if helms.cruising(world, leader := world.convoy(world.ships[ship.id])[0]):
        world.amend(leader, held=True)
        world.note(ship, HoveTo(), "travel.hold")


def closed_choices(world: World, current: OpenScene) -> dict[int, tuple[str, str]]:
    """The label of each choice whose `when` fails, and why, by its place among all the scene's choices."""
    if not current.whole:
        return {}
    scene, ship = decode_scene(current.whole), world.ships[current.ship]
    return {
        place: (choice.label, why)
        for place, choice in enumerate(scene.choices)
        if (why := casting.why_closed(world, ship, scene, choice))
    }


def review_choices(world: World) -> None:
    """Open and close choices as their conditions stand, and renumber each player's vote (`backers`)."""
    current = world.state.scene
    if current is None or (closed := tuple(closed_choices(world, current))) == current.closed:
        return
    scene = decode_scene(current.whole)
    open_before, open_after = (
        [place for place in range(len(scene.choices)) if place not in shut]
        for shut in (current.closed, closed)
    )
    backed = {key: open_before[number - 1] for key, number in current.backers.items()}
    backers = {key: open_after.index(place) + 1 for key, place in backed.items() if place in open_after}
    offered = {key: ability for key, ability in current.offered.items() if key in backers}
    text = encode_scenes(replace(scene, choices=tuple(scene.choices[place] for place in open_after)))
    world.update(scene=replace(current, text=text, closed=closed, backers=backers, offered=offered))


def why_cannot_open(world: World, ship: Ship, name: str) -> str:
    """Why the scene that another leads to, or that was scheduled, does not open. Blank if it does."""
    if (scene := library.lookup(world.state.rulebook, name)) is None:
        return f"there is no scene {name} now"
    why = casting.why_not(world, ship, scene)
    return why and message("the scene {} does not follow: {}", say_scene(name, scene.title), why)


def open_named(
    world: World, ship: Ship, name: str, theme: str | None = None, cast: tuple[int, ...] = ()
) -> None:
    if why := why_cannot_open(world, ship, name):
        world.note(ship, SceneIdle(str(why)), RULE)
    elif scene := library.lookup(world.state.rulebook, name):
        open_scene(world, ship, scene, theme, cast)


def skip(world: World) -> None:
    if current := world.state.scene:
        scene = decode_scene(current.text)
        world.note(world.ships.get(current.ship), SceneSkipped(scene.id, scene.title), RULE)
        if current.shown:
            world.note(None, ScenePassed(), RULE)
        world.update(scene=None)


def leave_behind(world: World, extras: Iterable[int]) -> None:
    """Send a scene's ships and monsters offstage, unless the party has made them its own."""
    world.keep_offstage_frozen()
    gone = set(extras)
    for key in sorted(gone):
        ship = world.ships.get(key)
        if ship and not (world.of_party(ship) or ship.leader or ship.course or ship.fighting):
            envelopes.part(world, ship)
            world.amend(ship, offstage=True)
            for creature in world.crew(ship):
                world.timers.pop(creature.id, None)
            world.unsettled.update(world.muster(ship).crew)
        elif (monster := world.creatures.get(key)) and monster.where == "space":
            world.amend(monster, offstage=True)
    world.update(extras=tuple(key for key in world.state.extras if key not in gone))


def sail_on(world: World, ship: Ship) -> None:
    """A ship sails on: skip its open scene, and leave scenes' ships and monsters that it is not bound for."""
    convoy = [member.id for member in world.convoy(ship)]
    if world.state.scene and world.state.scene.ship in convoy:
        skip(world)
    if world.of_party(ship):
        bound_for = {leg.goal.id for leg in ship.course.legs} if ship.course else ()
        leave_behind(world, (key for key in world.state.extras if key not in bound_for))


def offered_abilities(world: World, current: OpenScene, number: int) -> list[tuple[Creature, str]]:
    """Each backer of the choice with this number who offers an ability with it, and that ability's name."""
    return [
        (world.creatures[key], ability)
        for key, ability in current.offered.items()
        if current.backers[key] == number and key in world.creatures
    ]
