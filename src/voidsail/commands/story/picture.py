"""Keeping pictures, and showing them to the players."""

import hmac
from base64 import b32encode
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.events.story.pictures import PictureAdded, PictureEdited, PictureShown
from voidsail.model.story.pictures import Picture
from voidsail.play import pictures
from voidsail.rulesets.scenes import library
from voidsail.text.ids import read_ids
from voidsail.text.message import message
from voidsail.text.names import clean_name, find, fold
from voidsail.world.world import Thing, World

NOTHING = "none"

PictureId = Annotated[str, Arg("The picture's id, from `picture list`, or its title.", positional=True)]
Of = Annotated[
    str | None,
    Arg("The ship, person, place, faction or scene that it shows; none for a handout.", kind="thing"),
]
Title = Annotated[str | None, Arg("A title, which players see once it is shown.", kind="name")]


def number_of(world: World, text: str) -> int:
    """The key in the state of the picture with this id or whole title."""
    held = world.state.pictures
    found = [number for number, picture in held.items() if picture.id == text.lower()] or [
        number for number, picture in held.items() if fold(pictures.title_of(world, picture)) == fold(text)
    ]
    if len(found) > 1:
        raise Refusal(message("several pictures are called {}; give an id from `picture list`", quoted(text)))
    if not found:
        raise Refusal(message("there is no picture {}; `picture list` shows them", quoted(text)))
    return found[0]


def _put(world: World, number: int, picture: Picture) -> None:
    world.update(pictures=world.state.pictures | {number: picture})


def _take_down(world: World, picture: Picture, what_happened: str) -> None:
    """Take a picture off the players' screens if it is on them, and log why."""
    if world.state.spotlight and world.state.spotlight.picture == picture.id:
        world.update(spotlight=None)
    world.note(None, PictureEdited(pictures.title_of(world, picture), what_happened))


def _put_on(world: World, picture: Picture, name: str) -> Picture:
    """The picture, as that of the thing or scene with this name. A thing's name wins over a scene's."""
    state = world.state
    things: list[Thing] = [*world.ships.values(), *world.creatures.values(), *state.factions.values()]
    # A moon may have a person's name, and a primary its system's. The name then means the earlier here.
    for later in (world.atlas.bodies.values(), state.systems.values()):
        taken = set() if read_ids(name) else {fold(thing.name) for thing in things}
        things += [thing for thing in later if fold(thing.name) not in taken]
    if not read_ids(name) and all(fold(thing.name) != fold(name) for thing in things):
        if fold(name) == NOTHING:
            return replace(picture, of=None, scene="")
        wanted, scenes = name.removeprefix(pictures.SCENE), library.all_scenes(state.rulebook)
        titled = (
            key for key, scene in scenes.items() if fold(wanted) in (fold(key), fold(scene.title or key))
        )
        if scene := wanted if wanted in scenes else next(titled, None):
            return replace(picture, of=None, scene=scene)
        if "/" in name:
            return replace(picture, of=finding.body_named(world, name).id, scene="")
    return replace(picture, of=find(name, things, "ship, person, place, faction or scene").id, scene="")


def _new_id(world: World, picture: Picture) -> str:
    """Eight characters that depend on the picture alone, and so tell nothing of any other."""
    taken = {held.id for held in world.state.pictures.values()}
    texts = (f"picture {picture.image} {picture.title} {attempt}".encode() for attempt in count())
    digests = (hmac.digest(world.state.secret.encode(), text, "sha256") for text in texts)
    return next(id for digest in digests if (id := b32encode(digest[:5]).decode().lower()) not in taken)


class KeepPicture(Command, frozen=True):
    """List a picture whose bytes have been stored."""

    words = "picture keep"
    internal = True
    waits_for_rolls = False

    picture: Picture
    of: str | None = None

    def run(self, world: World) -> None:
        held = world.state.pictures
        limits.within(len(held) + 1, 0, limits.PICTURES, "the number of pictures")
        picture = _put_on(world, self.picture, self.of) if self.of else self.picture
        picture = replace(picture, id=_new_id(world, picture))
        _put(world, max(held, default=0) + 1, picture)
        world.note(None, PictureAdded(picture.id, pictures.title_of(world, picture)))


class SetPicture(Command, frozen=True):
    """Change a picture's title, or what it is of."""

    words = "picture set"
    example = 'picture set "The chart" --of Anvil'
    waits_for_rolls = False

    picture: PictureId
    title: Title = None
    of: Of = None

    def run(self, world: World) -> None:
        number = number_of(world, self.picture)
        self.require_change(self.title is not None or self.of)
        picture = world.state.pictures[number]
        picture = _put_on(world, picture, self.of) if self.of else picture
        if self.title is not None:
            picture = replace(picture, title=self.title and clean_name(self.title))
        _put(world, number, picture)
        world.note(None, PictureEdited(pictures.title_of(world, picture), "changed"))


class ShowPicture(Command, frozen=True):
    """Show the players a picture, on every phone and the onlookers' screen. It stays in their Story."""

    words = "picture show"
    example = 'picture show "The chart"'
    waits_for_rolls = False

    id: PictureId

    def run(self, world: World) -> None:
        number, held = number_of(world, self.id), world.state.pictures
        picture = replace(held[number], shown=max(other.shown for other in held.values()) + 1)
        _put(world, number, picture)
        world.update(spotlight=pictures.spotlight_on(world, picture.id))
        world.note(None, PictureShown(pictures.title_of(world, picture), picture.page))


class PutPictureAway(Command, frozen=True):
    """Take the picture that was just shown off the screens. It stays in the players' Story."""

    words = "picture away"
    example = "picture away"
    waits_for_rolls = False

    def run(self, world: World) -> None:
        if (id := pictures.in_spotlight(world)) is None:
            raise Refusal("no picture is on the players' screens")
        _take_down(world, world.state.pictures[number_of(world, id)], "put away")


class HidePicture(Command, frozen=True):
    """Make a picture secret again, and take it out of the players' Story."""

    words = "picture hide"
    example = 'picture hide "The chart"'
    waits_for_rolls = False

    id: PictureId

    def run(self, world: World) -> None:
        number = number_of(world, self.id)
        picture = world.state.pictures[number]
        if not picture.shown:
            raise Refusal(f"{pictures.title_of(world, picture)} is secret already")
        _put(world, number, replace(picture, shown=0))
        _take_down(world, picture, "secret again")


class RemovePicture(Command, frozen=True):
    """Remove a picture. Its bytes stay in the campaign's file, so that undo can bring it back."""

    words = "picture remove"
    example = 'picture remove "The chart"'
    waits_for_rolls = False

    id: PictureId

    def run(self, world: World) -> None:
        number, held = number_of(world, self.id), world.state.pictures
        world.update(pictures={key: picture for key, picture in held.items() if key != number})
        _take_down(world, held[number], "removed")
