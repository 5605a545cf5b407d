"""Adding, changing and removing factions."""

from typing import Annotated, Any

from msgspec.structs import asdict

from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.story.world import StoryEdited
from voidsail.model.base import replace_by_name
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING, Faction
from voidsail.play.story import factions
from voidsail.text.changes import say_changes
from voidsail.text.message import message
from voidsail.text.names import find, fold
from voidsail.world.world import Thing, World

FactionName = Annotated[str, Arg("The faction.", positional=True, kind="faction")]
FactionFlag = Annotated[
    str | None, Arg("The faction that it belongs to, or none.", kind="faction", also=(factions.NONE,))
]
_STANDING = Arg("The party's standing with it, from -3 to 3.", range=(WORST_STANDING, BEST_STANDING))
_DESCRIPTION = Arg("What players are told of it.", kind="long")
_SECRET = Arg("What only the game master knows of it.", kind="long")


def faction_named(world: World, name: str, *, whole: bool = False) -> Faction:
    if not world.state.factions:
        raise Refusal(message("there is no faction yet; `faction add` makes one"))
    return find(name, world.state.factions.values(), "faction", whole=whole)


def set_faction(world: World, thing: Thing, name: str | None) -> None:
    """Do what --faction asks for a person, ship or place, if it was given."""
    if name is None:
        return
    faction = None if fold(name) in ("", factions.NONE) else faction_named(world, name)
    # A newcomer with no faction needs no word of that.
    if faction or thing.id in world.state.members:
        factions.join(world, thing, faction)


class AddFaction(Command, frozen=True):
    """Add a faction. It is hidden from the players, and changes no price, unless it is --public."""

    words = "faction add"
    example = 'faction add "The Brine Court" --standing -1 --description "Salters and picklers."'
    waits_for_rolls = False

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    standing: Annotated[int, _STANDING] = 0
    description: Annotated[str, _DESCRIPTION] = ""
    secret: Annotated[str, _SECRET] = ""
    public: Annotated[bool, Arg("Players know of it.")] = False

    def run(self, world: World) -> None:
        faction = factions.add(world, self.name, self.description, self.secret, self.standing)
        if self.public:
            factions.reveal(world, faction)


class SetFaction(Command, frozen=True):
    """Change a faction, or reveal it to the players."""

    words = "faction set"
    example = 'faction set "The Brine Court" --standing 2 --public'
    edits = "faction"

    faction: FactionName
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    standing: Annotated[int | None, _STANDING] = None
    description: Annotated[str | None, _DESCRIPTION] = None
    secret: Annotated[str | None, _SECRET] = None
    public: Annotated[bool | None, Arg("Players know of it.")] = None
    hidden: Annotated[bool | None, Arg("The opposite of --public.", form="never")] = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        return asdict(faction_named(world, names[0]))

    def run(self, world: World) -> None:
        old = faction_named(world, self.faction)
        if self.public is not None and self.public == self.hidden:
            raise Refusal(message("a faction is --public or --hidden; give one of them"))
        public = self.public if self.hidden is None else not self.hidden
        edits = self.given("description", "secret")
        if self.name is not None:
            edits["name"] = factions.free_name(world, self.name, old.id)
        if public is False:
            edits["hidden"] = True
        self.require_change(edits or self.standing is not None or public)
        factions.put(world, faction := replace_by_name(old, edits))
        if edits or (self.standing in (None, old.standing) and not (public and old.hidden)):
            world.note(old, StoryEdited(say_changes(edits) or "no change"))
        if self.standing is not None:
            factions.change_standing(world, faction, self.standing - faction.standing)
        if public:
            factions.reveal(world, world.state.factions[old.id])


class RemoveFaction(Command, frozen=True):
    """Remove a faction. Its people, ships, places and plans stay, and belong to nobody."""

    words = "faction remove"
    example = 'faction remove "The Brine Court"'

    faction: FactionName

    def run(self, world: World) -> None:
        faction = faction_named(world, self.faction, whole=True)
        factions.remove(world, faction)
        world.note(faction, StoryEdited("removed"))
