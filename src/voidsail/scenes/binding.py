"""Putting ids in place of the names in a new scene, so that a later renaming changes nothing."""

from collections.abc import Callable, Collection
from functools import cache

from msgspec.structs import replace

from voidsail.errors import Refusal, likely_misspelling, unknown_name
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Role, Roles
from voidsail.model.story.scenes import Scene
from voidsail.play.story import cast, people, stock
from voidsail.rulesets.tables import prefix_refusals
from voidsail.scenes.writing import as_table, with_names_swapped
from voidsail.text.ids import read_ids, write_id
from voidsail.text.names import fold
from voidsail.world.world import Thing, World

_PEOPLE = "person", "someone", "being", "role"


def role_of(thing: Thing) -> Role:
    return Role(thing.id, thing.name, setting=not isinstance(thing, Creature | Ship))


class Binder:
    """Finds what scenes and plans name. `to_be_made` gives the people whom scenes bring aboard by name.

    A name must be given whole, since part of one would mean something else in another campaign.
    """

    def __init__(self, world: World, to_be_made: Callable[[], Collection[str]]) -> None:
        self.world = world
        self.to_be_made = cache(lambda: {fold(name): name for name in to_be_made()})
        self._exactly = cache(lambda kind, text: cast.exactly(world, kind, text, {}))

    def thing(self, kind: str, text: str, roles: Roles) -> Thing | None:
        """The thing that is named, or None if a scene has yet to make it. Refuses any other name."""
        role = cast.role_called(text, roles)
        if found := cast.exactly(self.world, kind, text, roles) if role else self._exactly(kind, text):
            return found
        name = roles[role].name if role else text
        if stock.lists(kind, name) or (kind in _PEOPLE and fold(name) in self.to_be_made()):
            return None
        if role or read_ids(text):
            return cast.named(self.world, kind, text, roles)
        bare = text.removeprefix("{").removesuffix("}")
        if bare != text or likely_misspelling(fold(bare), map(fold, roles)):
            raise unknown_name("role", bare, roles)
        names = [thing.name for thing in cast.things(self.world, kind).values()]
        playing = [key for key in roles if cast.exactly(self.world, kind, key, roles)]
        rules = self.world.rules
        kinds = rules.hulls if kind == "ship" else rules.monsters if kind == "monster" else ()
        raise unknown_name(cast.KINDS[kind], text, [*playing, *names, *kinds])

    def name(self, kind: str, text: str, roles: Roles) -> str:
        """A name as it is stored: a `{role}`, an id, or the name of someone who has yet to be made."""
        role = cast.role_called(text, roles)
        if kind == "newcomer" and not role:  # a person whom the scene makes, if nobody has that name
            thing: Thing | None = people.called(self.world, text, roles)
        elif kind == "target" and not role and not text.startswith("{"):
            # A target may be a ship that comes into the campaign later.
            thing = self._exactly(kind, text)
        else:
            thing = self.thing("person" if kind == "newcomer" else kind, text, roles)
        return f"{{{role}}}" if role else write_id(thing.id) if thing else text

    def scene(self, scene: Scene, places: Roles) -> Scene:
        """The scene with its names bound. Its story's `places` are roles in it too."""
        roles = dict(places)
        for key, role in scene.cast.items():
            with prefix_refusals(f"cast: {key}"):
                thing = self.thing("role", role.name, places)
                if (place := cast.role_called(key, places)) and (
                    thing is None or thing.id != places[place].id
                ):
                    raise Refusal(f"{place} is one of the story's places; give this role another name")
                roles[place or key] = role_of(thing) if thing else role
        bound = with_names_swapped(scene, self.world.rules, lambda kind, text: self.name(kind, text, roles))
        if roles:
            cast.refuse_misspelt_roles(as_table(bound), roles)
        return replace(bound, cast=roles)
