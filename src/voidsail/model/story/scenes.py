"""An encounter that can be played: its words, its choices, and what each brings."""

from typing import Any

from msgspec import json

from voidsail.model.base import Frozen, Realm
from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.story.memory import Roles

# The themes that are drawn where the ship lies, and never as an encounter.
ASHORE = PORT, SURFACE, DOWNTIME = "port", "surface", "downtime"
# Who can make a check, besides a station or a duty: the party's best, and whoever made the choice's check.
BEST, ROLLER = "best", "roller"


class Outcome(Frozen, frozen=True):
    """What a choice brings. `effects` are kept as written, and are read when they are shown or played."""

    say: str = ""
    effects: tuple[Any, ...] = ()


class Choice(Frozen, frozen=True):
    """A choice in a scene. `by` is who makes its `check`; with no check, it always succeeds.

    The conditions in `when` are kept as written, as effects are.
    """

    label: str
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    check: CalledCheck | None = None
    by: str = BEST
    when: tuple[Any, ...] = ()


class Scene(Frozen, frozen=True):
    """A scene with no `theme` is never drawn at random. With no `where`, it can happen anywhere."""

    id: str
    read: str
    choices: tuple[Choice, ...]
    title: str = ""
    theme: str | None = None
    where: tuple[Realm, ...] = ()
    secret: str = ""
    when: tuple[Any, ...] = ()
    once: bool = False
    scale: bool = False
    cast: Roles = {}  # noqa: RUF012

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for choice in self.choices for outcome in (choice.success, choice.failure)]


class Stay(Frozen, frozen=True):
    """What the party has had of the scenes ashore.

    `market` is the last that it lay at. Its next downtime counts from `idle_since`, which is None once it has
    left. `explored` lists the places where it has had a surface scene.
    """

    market: int | None = None
    had_port_scene: bool = False
    idle_since: int | None = None
    explored: tuple[int, ...] = ()


def encode_scenes(scenes: Scene | dict[str, Scene]) -> str:
    """Scenes as one JSON string, so that commands which need no scene do not have to decode them."""
    return json.encode(scenes).decode()


def decode_scene(text: str) -> Scene:
    return json.decode(text, type=Scene)
