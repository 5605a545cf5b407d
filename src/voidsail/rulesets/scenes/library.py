"""The scenes that a campaign can play: the product's, a file for each theme, and the house's own."""

from functools import cache, lru_cache

from msgspec import json

from voidsail.model.base import Realm
from voidsail.model.story.scenes import Scene
from voidsail.model.values.rulebook import Rulebook
from voidsail.rulesets import files
from voidsail.rulesets.scenes.reading import read_scenes
from voidsail.text.names import slug


@cache
def _folders() -> dict[str, str]:
    """The folder of each theme's file."""
    folders = files.names_in("scenes")
    return dict(sorted((name, folder) for folder in folders for name in files.names_in(f"scenes/{folder}")))


@cache
def _shipped(name: str) -> dict[str, Scene]:
    return read_scenes(files.shared_file(f"scenes/{_folders()[name]}/{name}")["scenes"], str)


@lru_cache(maxsize=2)
def _house(text: str) -> dict[str, Scene]:
    return json.decode(text or "{}", type=dict[str, Scene])


def house_scenes(book: Rulebook) -> dict[str, Scene]:
    return _house(book.scenes)


def all_scenes(book: Rulebook, theme: str | None = None) -> dict[str, Scene]:
    """The scenes by id; with a `theme`, only its file is read. A house scene replaces one with its id."""
    names = [name for name in _folders() if theme is None or name == slug(theme)]
    return {key: scene for name in names for key, scene in _shipped(name).items()} | house_scenes(book)


@lru_cache(maxsize=256)
def _shipped_scene(name: str) -> Scene | None:
    tables = (
        files.one_table(f"scenes/{folder}/{theme}", "scenes", name) for theme, folder in _folders().items()
    )
    return next((read_scenes({name: table}, str)[name] for table in tables if table), None)


def title_of(book: Rulebook, name: str) -> str:
    return scene.title if (scene := lookup(book, name)) else ""


def lookup(book: Rulebook, name: str) -> Scene | None:
    """The scene with this id. No other shipped scene is parsed, as that would slow a short command."""
    return house_scenes(book).get(name) or _shipped_scene(name)


def of_theme(book: Rulebook, theme: str, realm: Realm) -> list[Scene]:
    own = (scene for scene in all_scenes(book, theme).values() if slug(scene.theme or "") == slug(theme))
    return [scene for scene in own if realm in (scene.where or (realm,))]
