"""Drawing a scene, showing it, and settling it."""

from typing import Annotated, Literal

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.abilities.finding import ability_named
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.story.effects import Effects, read_typed_effects
from voidsail.commands.voyage.advance import refuse_in_battle
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.abilities import AbilityOffered, AbilityUsed
from voidsail.events.story.scenes import SceneBacked, SceneShown, SceneUnfit
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import ASHORE, Choice, Scene, decode_scene
from voidsail.play.story import casting, scenes, schedule, telling
from voidsail.play.story.deck import ashore, drawing
from voidsail.play.story.scenes import RULE
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.reading import theme_named
from voidsail.text.message import message
from voidsail.text.names import choose, slug
from voidsail.world.world import World

_OFFER_RULE = "ability.scene"
Number = Annotated[int, Arg("The choice, counted from 1.", positional=True)]


def require_open_scene(world: World) -> tuple[OpenScene, Scene]:
    if (current := world.state.scene) is None:
        raise Refusal(message("no scene is open; `scene draw` opens one"))
    return current, decode_scene(current.text)


def choice_by_number(scene: Scene, number: int) -> Choice:
    if not scene.choices:
        raise Refusal(message("this scene has no open choice[[; `scene rule` or `scene skip` ends it]]"))
    if not 1 <= number <= len(scene.choices):
        raise Refusal(f"there is no choice {number}; give 1 to {len(scene.choices)}")
    return scene.choices[number - 1]


class Draw(Command, frozen=True):
    """Open a scene in secret, replacing any that is open.

    With no id or theme, a scene that is due comes first. Otherwise the theme is that of the open scene, or
    the port, surface or downtime where the ship lies, or else a random one. No scene comes again while an
    unseen one fits. One that you name opens even if it does not fit.
    """

    words = "scene draw"
    example = "scene draw --theme storm"

    id: Annotated[str | None, Arg("A scene from `scene list`.", positional=True, kind="scene")] = None
    theme: Annotated[
        str | None,
        Arg("One of the encounters' themes, or port, surface or downtime.", kind="theme", also=ASHORE),
    ] = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, book = finding.onstage(world, self.ship), world.state.rulebook
        refuse_in_battle(world)
        if not (self.id or self.theme) and schedule.open_due_scene(world):
            return
        theme = self.theme and theme_named(self.theme, world.rules)
        if self.id:
            scene = library.lookup(book, self.id)
            scene = scene or library.lookup(book, choose(self.id, library.all_scenes(book), "scene"))
        else:
            theme, current = theme or self._default_theme(world, ship), world.state.scene
            replaced = decode_scene(current.text).id if current else ""
            scene = telling.takes_the_turn(world, ship, theme, stated=bool(self.theme), but=replaced)
            scene = scene or drawing.draw(world, ship, theme, stated=bool(self.theme))
            theme = scene.theme if scene else theme
        if scene is None:
            raise Refusal(
                message("no scene of the theme {} can happen here; `scene list` shows them all", theme)
            )
        if theme and slug(scene.theme or "") != slug(theme):
            raise Refusal(message("{} is not of the theme {}; leave out --theme", scene.id, theme))
        if scene.id in (waiting := list(world.state.waiting_scenes)):
            waiting.remove(scene.id)
            world.update(waiting_scenes=tuple(waiting))
        if why := casting.why_not(world, ship, scene):
            world.note(ship, SceneUnfit(scene.id, str(why), scene.title), RULE)
        # A scene with no theme is a sequel, so it keeps the ships and monsters of the scene before.
        scenes.open_scene(world, ship, scene, cast=() if scene.theme else world.state.extras)

    def _default_theme(self, world: World, ship: Ship) -> str:
        if world.state.scene and world.state.scene.theme:
            return world.state.scene.theme
        local = next(iter(ashore.on_offer(world, ship)), None) or ashore.local_theme(world, ship)
        return local or pick_secretly(world, world.rules.travel.encounter.themes).name


class Reveal(Command, frozen=True):
    """Show the open scene's words and choices to the players."""

    words = "scene reveal"
    example = "scene reveal"
    waits_for_rolls = False

    def run(self, world: World) -> None:
        current, scene = require_open_scene(world)
        if not current.shown:
            world.update(scene=replace(current, shown=True))
            choices = " / ".join(choice.label for choice in scene.choices)
            world.note(None, SceneShown(scene.read, choices), RULE)


class Back(Command, frozen=True):
    """Say which choice a player backs. The game master still chooses."""

    words = "scene back"
    example = "scene back 2 --by Pip"
    waits_for_rolls = False

    choice: Number
    by: Annotated[str, Arg("Their character.", kind="creature")]
    ability: Annotated[str | None, Arg("One of their abilities, to offer with it.", kind="name")] = None

    def run(self, world: World) -> None:
        (current, scene), backer = require_open_scene(world), finding.creature(world, self.by)
        if not current.shown:
            raise Refusal(message("the players have not been shown this scene; `scene reveal` does that"))
        world.note(backer, SceneBacked(choice_by_number(scene, self.choice).label), RULE, Attention.ROUTINE)
        backers = dict(sorted((current.backers | {backer.id: self.choice}).items()))
        offered = {key: name for key, name in current.offered.items() if key != backer.id}
        if self.ability:
            offered[backer.id] = self._offer(world, backer, self.ability)
        world.update(scene=replace(current, backers=backers, offered=dict(sorted(offered.items()))))

    def _offer(self, world: World, backer: Creature, name: str) -> str:
        ability = ability_named(world, backer, name)
        if not backer.vitals.conscious:
            raise Refusal(f"{backer.name} is {backer.vitals.state}, and cannot use {ability.name}")
        world.note(backer, AbilityOffered(ability.name), _OFFER_RULE)
        return ability.name


class Choose(Command, frozen=True):
    """Take one of the open scene's choices: its check is rolled, and its effects happen."""

    words = "scene choose"
    example = "scene choose 2"

    choice: Number
    grant: Annotated[
        Literal["advantage", "success"] | None,
        Arg("What a player's ability gives its check: advantage, or a sure success."),
    ] = None

    def check(self, world: World) -> None:
        choice = choice_by_number(require_open_scene(world)[1], self.choice)
        refuse_in_battle(world)
        if self.grant and choice.check is None:
            raise Refusal(message("that choice has no check, and always succeeds; leave out --grant"))

    def _granted(self, world: World, current: OpenScene, choice: Choice) -> Choice:
        """The choice with advantage, or with no check, as --grant says. Logs the abilities offered."""
        if not (self.grant and choice.check):
            return choice
        for creature, ability in scenes.offered_abilities(world, current, self.choice):
            world.note(creature, AbilityUsed(ability, ""), _OFFER_RULE)
        helped = replace(choice.check, edge=min(1, choice.check.edge + 1))
        return replace(choice, check=helped if self.grant == "advantage" else None)

    def run(self, world: World) -> None:
        # Effects bring in all of a battle's rules, which drawing and showing have no need of.
        from voidsail.commands.story.play_out import play_out
        from voidsail.scenes import playing

        self.check(world)
        current, scene = require_open_scene(world)
        choice = self._granted(world, current, choice_by_number(scene, self.choice))
        play_out(world, *playing.choose(world, current, scene, choice))


class RuleOn(Command, frozen=True):
    """Settle the open scene in a way of your own."""

    words = "scene rule"
    example = 'scene rule "They bribe it with the soup" --effect rations=-2d'

    text: Annotated[str, Arg("What the party does instead.", positional=True)]
    effects: Effects = ()

    def run(self, world: World) -> None:
        from voidsail.commands.story.play_out import play_out
        from voidsail.scenes import playing

        if not self.text:
            raise Refusal(message("say what the party does, or `scene skip` it"))
        refuse_in_battle(world)
        effects = read_typed_effects(world, self.effects)
        play_out(world, playing.close(world, *require_open_scene(world), self.text), effects)


class Skip(Command, frozen=True):
    """Close the open scene, with nothing chosen. Sailing on does the same."""

    words = "scene skip"
    example = "scene skip"

    def run(self, world: World) -> None:
        require_open_scene(world)
        scenes.skip(world)
        schedule.open_due_scene(world)
