"""The scenes that a campaign can play: the product's, a file for each theme, and the house's own."""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import json
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, unknown
from voidsail.model.base import Realm
from voidsail.model.scenes import Beast, Chase, Fighting, Later, Next, Scene, Stage, packed
from voidsail.model.values.book import Rulebook, Rules
from voidsail.rulesets import files
from voidsail.rulesets.scenes.reading import read_scenes, theme_named
from voidsail.text.names import slug

_FOLDER = files.DATA / "scenes"
_read: dict[str, dict[str, Scene]] = {}


@cache
def _files() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def _shipped(name: str, rules: Rules) -> dict[str, Scene]:
    # House rules only add goods, hulls and monsters, so a file reads the same under any.
    if name not in _read:
        _read[name] = read_scenes(files.shared_file(f"scenes/{name}")["scenes"], rules, tuple, str)
    return _read[name]


@lru_cache(maxsize=2)
def _house(text: str) -> dict[str, Scene]:
    return json.decode(text or "{}", type=dict[str, Scene])


def house_scenes(book: Rulebook) -> dict[str, Scene]:
    return _house(book.scenes)


def every(book: Rulebook, theme: str | None = None) -> dict[str, Scene]:
    """With a `theme`, no other theme's file is read. A house scene takes the place of one with its id."""
    names = [name for name in _files() if theme is None or name == slug(theme)]
    return {key: one for name in names for key, one in _shipped(name, book.rules).items()} | house_scenes(
        book
    )


def lookup(book: Rulebook, name: str, theme: str | None = None) -> Scene | None:
    """It is looked for under `theme` first."""
    return every(book, theme or "").get(name) or every(book).get(name)


def of_theme(book: Rulebook, theme: str, realm: Realm) -> list[Scene]:
    own = (one for one in every(book, theme).values() if slug(one.theme or "") == slug(theme))
    return [one for one in own if realm in (one.where or (realm,))]


def sequels(scene: Scene) -> list[str]:
    found: list[str] = []
    for effect in scene.effects:
        found += [effect.escape, effect.caught] if isinstance(effect, Chase) else []
        found += [effect.scene] if isinstance(effect, Next | Later) and effect.scene else []
    return found


def _check_foes(scene: Scene) -> None:
    """One that can be drawn starts with nothing staged."""
    for number, choice in enumerate(scene.choices if scene.theme else (), 1):
        for end, outcome in (("success", choice.success), ("failure", choice.failure)):
            kinds = {type(effect) for effect in outcome.effects}
            if kinds & {Fighting, Chase} and not kinds & {Stage, Beast}:
                where = f"scene {scene.id}: choice {number}: {end}"
                raise Refusal(f"{where}: a battle or a chase needs a stage or a monster")


def with_house(book: Rulebook, tables: object, dropped: Iterable[str] = ()) -> Rulebook:
    """With these scenes of the house's, and without the `dropped` ones. An empty name drops them all."""
    kept, shipped = dict(house_scenes(book)), every(replace(book, scenes=""))
    for name in dropped:
        if name and slug(name) not in kept:
            raise unknown("house scene", name, kept)
        kept = {key: one for key, one in kept.items() if name and key != slug(name)}
    others = shipped | kept
    kept |= read_scenes(tables, book.rules, others.keys, lambda name: theme_named(name, book.rules))
    limits.within(len(kept), 0, limits.SCENES, "the number of house scenes")
    for scene in kept.values():
        _check_foes(scene)
        if lost := [name for name in sequels(scene) if name not in kept and name not in shipped]:
            raise Refusal(f"scene {scene.id} leads to {lost[0]}; drop that one too")
    return replace(book, scenes=packed(kept) if kept else "")
