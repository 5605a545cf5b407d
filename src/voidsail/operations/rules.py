"""Changing a campaign's rules, and adding scenes to them."""

from typing import Annotated

from voidsail.campaign.query import Prepared, RuleFlags
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.setup.rules import SetRules
from voidsail.errors import Refusal
from voidsail.model.files.file import File
from voidsail.model.state import State
from voidsail.model.values.rulebook import Rulebook
from voidsail.rulesets import mixing
from voidsail.text.message import message
from voidsail.text.names import clean_name, key_as_words, slug


class ChangeRules(RuleFlags, Prepared, frozen=True):
    """Change the campaign's rules from now on. Each ship's air stays as far used up as it was."""

    words = "rules set"
    example = "rules set air.cold.dc=12 --use exposure=vacuum"

    settings: Annotated[
        tuple[str, ...], Arg("KEY=VALUE, with a key from `rules show`.", positional=True)
    ] = ()
    reset: Annotated[
        tuple[str, ...], Arg("A house rule to drop, by its key or the start of it; or scenes.ID.")
    ] = ()

    def prepare(self, state: State) -> Command:
        if not (self.settings or self.rules or self.use or self.house or self.reset):
            raise Refusal(message("nothing to change; give KEY=VALUE, --rules, --use, --house or --reset"))
        old = state.rulebook
        new = self.mixed_rulebook(state, self.settings, self.reset)
        changes = [f"the {new.preset} rule set"] if self.rules else []
        changes += [f"{topic}={name}" for topic, name in new.variants.items() if old.variants[topic] != name]
        changes += [f"{key}={value}" for key, value in new.house.items() if old.house.get(key) != value]
        for key in old.dormant | old.house:
            if key not in new.house | new.dormant:
                changes.append(f"{key} is a house rule no longer")
            elif key in new.dormant and new.dormant[key] != old.dormant.get(key):
                changes.append(f"{key} is dormant, as there is no such rule now")
        changes += _scene_changes(old, new) if old.scenes != new.scenes else []
        shown = ", ".join(changes[:12]) + (f", and {len(changes) - 12} more" if len(changes) > 12 else "")
        return SetRules(new, shown or "nothing differs")


class AddGood(Prepared, frozen=True):
    """Add a good for the markets to trade in. It is a house rule, which `rules set --reset` drops."""

    words = "good add"
    example = 'good add "Star silk" --gp 750'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    gp: Annotated[int, Arg("The usual price of a ton, in gold.", range=(1, 1_000_000))]

    def prepare(self, state: State) -> Command:
        key = slug(clean_name(self.name))
        if not key:
            raise Refusal("a good's name needs a letter or a digit")
        if key in state.rulebook.rules.goods:
            raise Refusal(message("{} is a good already; `rules show` has its price", key_as_words(key)))
        book = mixing.rulebook(house={f"goods.{key}.gp": self.gp}, base=state.rulebook)
        return SetRules(book, f"{key_as_words(key)} is traded, at {self.gp:,} gp a ton")


class LoadScenes(Prepared, frozen=True):
    """Add scenes of your own from a file. A scene replaces any other with the same id."""

    words = "scene load"
    example = "scene load examples/scenes.toml"

    file: Annotated[File, Arg("Scenes in TOML, with any house rules that they need.", positional=True)]

    def prepare(self, state: State) -> Command:
        _, scenes = mixing.read_house(self.file)
        if not scenes:
            raise Refusal(
                f"{self.file.name} has no scene; each goes under a heading such as [scenes.glass-hail]"
            )
        return ChangeRules(house=self.file).prepare(state)


def _scene_changes(old: Rulebook, new: Rulebook) -> list[str]:
    from voidsail.rulesets.scenes.library import all_scenes, house_scenes
    from voidsail.scenes.house import sequels

    before, after = house_scenes(old), house_scenes(new)
    # Reading every scene's effects is slow, and only a scene with no theme needs it.
    leading = all_scenes(new).values() if not all(scene.theme for scene in after.values()) else ()
    reached = {name for scene in leading for name in sequels(scene, new.rules)}
    ways = {True: "follows another", False: "no theme, and nothing leads to it"}
    changed = [
        f"the scene {name} ({scene.theme or ways[name in reached]})"
        for name, scene in after.items()
        if before.get(name) != scene
    ]
    return changed + [f"the scene {name} is dropped" for name in before if name not in after]
