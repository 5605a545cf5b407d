"""Whether a scene can happen now, and who plays its roles."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Role
from voidsail.model.story.scenes import Choice, Outcome, Scene
from voidsail.play.effects import conditions
from voidsail.play.story import cast, people
from voidsail.text.ids import write_id
from voidsail.text.names import slug
from voidsail.world.world import Thing, World


def newcomers(scene: Scene) -> Iterator[str]:
    """Each person whom an outcome of the scene brings aboard by name, as it is written there."""
    tables = (table for outcome in scene.outcomes for table in outcome.effects if isinstance(table, dict))
    for value in (value for table in tables for key, value in table.items() if slug(key) == "aboard"):
        written = value if isinstance(value, dict) else {"name": value}
        keys = {slug(key): given for key, given in written.items()}
        if str(keys.get("count", 1)) == "1":
            yield str(keys.get("name", ""))


def _same_role(scene: Scene, text: str, name: str) -> bool:
    """Whether a role, an id or a name in the scene means the missing person or ship that had this `name`."""
    keys = (key for key, role in scene.cast.items() if role.name == name)
    return text == name or any(
        cast.role_called(text, scene.cast) == key or text == write_id(scene.cast[key].id) for key in keys
    )


def _asked_of(world: World, scene: Scene, thing: Thing | None, name: str) -> set[type[conditions.Condition]]:
    """Which of two conditions the scene's `when` has for this person or ship: not `Alive`, and `Aboard`."""
    asked: set[type[conditions.Condition]] = set()
    for table in scene.when:
        with suppress(Refusal):
            match conditions.read(table, world.rules):
                case conditions.Alive(negated=True) | conditions.Aboard(negated=False) as condition:
                    meant = cast.exactly(world, "being", condition.name, scene.cast)
                    if meant == thing and (thing or _same_role(scene, condition.name, name)):
                        asked.add(type(condition))
    return asked


def _why_absent(world: World, scene: Scene, thing: Thing | None, name: str) -> str:
    """Why a person or ship cannot be in the scene. Blank if it can, or the scene wants it lost or taken."""
    lost = taken = ""
    if isinstance(thing, Creature):
        lost = "is dead" if thing.vitals.dead else ""
        taken = "is a prisoner" if thing.role == "prisoner" else ""
    elif isinstance(thing, Ship):
        lost = "is a wreck" if thing.wrecked else ""
        is_ours = world.of_party(thing) or world.of_party(world.ships.get(thing.captor or 0))
        taken = "is the party's" if is_ours else ""
    elif thing is None:
        lost = "is not in the campaign"
    wanted = conditions.Alive if lost else conditions.Aboard
    if not (lost or taken) or wanted in _asked_of(world, scene, thing, name):
        return ""
    return f"{thing.name if thing else name} {lost or taken}"


def why_closed(world: World, ship: Ship, scene: Scene, choice: Choice) -> str:
    """Why a choice is not offered, for the game master. Blank if it is."""
    return conditions.first_unmet(world, ship, choice.when, scene)


def _objections(world: World, ship: Ship, scene: Scene) -> Iterator[str]:
    if scene.once and scene.id in world.state.settled:
        yield "it has happened already"
    yield conditions.first_unmet(world, ship, scene.when, scene)
    for key, role in scene.cast.items():
        if not role.setting:  # a scene can do without its places and factions
            yield _why_absent(world, scene, cast.exactly(world, "role", key, scene.cast), role.name)
    for name in newcomers(scene):
        if people.exists_or_did(world, name, scene.cast):
            person = people.called(world, name, scene.cast)
            yield _why_absent(world, scene, person, cast.name_of(world, name, scene.cast))
    if all(why_closed(world, ship, scene, choice) for choice in scene.choices):
        yield "all its choices are closed"


def why_not(world: World, ship: Ship, scene: Scene) -> str:
    """Why the scene cannot be drawn now, for the game master. Blank if it can, wherever it is set."""
    return next(filter(None, _objections(world, ship, scene)), "")


def with_names(world: World, scene: Scene) -> Scene:
    """The scene with each of its roles settled, and their names in its words."""
    if not scene.cast:
        return scene
    found = {key: cast.exactly(world, "role", key, scene.cast) for key in scene.cast}
    roles = scene.cast | {key: Role(thing.id, thing.name) for key, thing in found.items() if thing}

    def filled(text: str) -> str:
        return cast.fill(world, text, roles)

    def said(outcome: Outcome) -> Outcome:
        return replace(outcome, say=filled(outcome.say))

    choices = tuple(
        replace(
            choice, label=filled(choice.label), success=said(choice.success), failure=said(choice.failure)
        )
        for choice in scene.choices
    )
    title, read, secret = map(filled, (scene.title, scene.read, scene.secret))
    return replace(scene, title=title, read=read, secret=secret, choices=choices, cast=roles)
