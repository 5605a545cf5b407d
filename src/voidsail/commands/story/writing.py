"""Writing a scene of one's own with no file, and removing one."""

from itertools import count
from typing import Annotated, Any

from voidsail import limits
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.story.effects import typed_table
from voidsail.commands.story.scene import Draw
from voidsail.errors import Refusal, quoted
from voidsail.events.story.world import SceneWritten
from voidsail.model.story.scenes import ASHORE
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.values import scene_id
from voidsail.scenes.house import with_house
from voidsail.scenes.writing import stated
from voidsail.text.names import slug
from voidsail.world.world import World

# Room for a number after a title that is made into an id.
_STEM = limits.NAME - 10


class WriteScene(Command, frozen=True):
    """Write a scene of your own, whole. With an id, it replaces the scene that has it.

    A condition or a choice is written as in a scene's file, without the outer braces.
    """

    words = "scene write"
    example = (
        'scene write --title "Glass hail" --theme storm --read "It rings on the deck." '
        '--choice \'label="Run", success.effects=[{hull="5%"}]\' --choice label=Wait'
    )

    id: Annotated[
        str | None, Arg("Its id. A new one is made from its title.", positional=True, kind="scene")
    ] = None
    title: Annotated[str, Arg("Its title.", kind="name")] = ""
    read: Annotated[str, Arg("The words to read aloud.", kind="long")] = ""
    secret: Annotated[str, Arg("What only the game master knows.", kind="long")] = ""
    theme: Annotated[
        str, Arg("The theme that draws it. With none, it only follows another.", kind="theme", also=ASHORE)
    ] = ""
    where: Annotated[tuple[str, ...], Arg("Where it can happen: system, sea or flow. Else anywhere.")] = ()
    once: Annotated[bool, Arg("Once it is settled, it is never drawn again.")] = False
    scale: Annotated[bool, Arg("It follows the party's tier.")] = False
    cast: Annotated[tuple[str, ...], Arg("ROLE=NAME. Then {ROLE} in its words is that name.")] = ()
    when: Annotated[tuple[str, ...], Arg("""A condition, as in 'fact="famine", at_least=1'.""")] = ()
    choices: Annotated[tuple[str, ...], Arg("One of its two to four choices.", name="choice")] = ()
    play: Annotated[bool, Arg("Open it at once, as `scene draw` does.")] = False

    def _roles(self) -> dict[str, str]:
        roles: dict[str, str] = {}
        for text in self.cast:
            role, _, name = (part.strip() for part in text.partition("="))
            if not (role and name):
                unfinished = quoted(role or name) if role or name else "each line"
                raise Refusal(f"cast: {unfinished} needs both a role and who plays it")
            if role in roles:
                raise Refusal(f"cast: {quoted(role)} is given twice")
            roles[role] = name
        return roles

    def table(self) -> dict[str, Any]:
        """The scene as a file would write it."""
        return stated(
            title=self.title,
            read=self.read,
            secret=self.secret,
            theme=self.theme,
            where=self.where,
            once=self.once,
            scale=self.scale,
            cast=self._roles(),
            when=[typed_table(text, "a condition", "alive=Vex") for text in self.when],
            choice=[typed_table(text, "a choice", "label=Wait") for text in self.choices],
        )

    def _unused_id(self, world: World) -> str:
        if not self.title:
            raise Refusal("a new scene needs a title")
        # A removed scene that happened once must not keep a new one from happening.
        taken = {*library.all_scenes(world.state.rulebook), *world.state.settled}
        stem = slug(slug(self.title)[:_STEM]) or "scene"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def run(self, world: World) -> None:
        name = scene_id(self.id) if self.id else self._unused_id(world)
        book = with_house(world.state.rulebook, {name: self.table()}, state=world.freeze())
        world.update(rulebook=book)
        world.note(None, SceneWritten(name, title=library.title_of(book, name)))
        if self.play:
            Draw(name).run(world)


class RemoveScene(Command, frozen=True):
    """Remove a scene of your own. If it replaced a shipped scene, that one comes back."""

    words = "scene remove"
    example = "scene remove glass-hail"

    id: Annotated[str, Arg("The scene.", positional=True, kind="scene")]

    def run(self, world: World) -> None:
        name = scene_id(self.id)
        title = library.title_of(world.state.rulebook, name)
        world.update(rulebook=with_house(world.state.rulebook, {}, [name], world.freeze()))
        world.note(None, SceneWritten(name, removed=True, title=title))
