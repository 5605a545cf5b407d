"""Something that happened, as data. Its words are chosen when it is read."""

from functools import cache
from typing import NewType, TypeVar, cast

from msgspec import ValidationError, convert, field
from msgspec.structs import asdict

from voidsail.dice.requests import Fact
from voidsail.dice.table import Rolled
from voidsail.events.base import EventKind
from voidsail.model.base import Frozen

# Not a plain `str`, so that mypy refuses `event.facts["winner"]`. Use `event.read(BattleOver)` instead.
FactName = NewType("FactName", str)
Kind = TypeVar("Kind", bound=EventKind)


def facts_of(happening: EventKind) -> dict[FactName, Fact]:
    return cast("dict[FactName, Fact]", asdict(happening))


@cache
def _names(*kinds: type[EventKind]) -> set[str]:
    return {kind.name() for kind in kinds}


class Event(Frozen, frozen=True):
    """`about` holds the ids of all that the event concerns, its subject first.

    Only the game master sees the event unless `party` is set, and players never see its `withheld` facts.
    `attention` holds `Attention` flags. `by` names the character whose player gave the order. `veils` holds
    each fact that names something unknown to the players, with that thing's id and how often it had been
    revealed. Players see the name once the thing is next revealed.
    """

    seconds: int
    kind: str
    rule: str = ""
    subject: str = ""
    about: tuple[int, ...] = ()
    facts: dict[FactName, Fact] = {}  # noqa: RUF012
    rolls: tuple[Rolled, ...] = ()
    attention: int = field(default=0, name="heed")
    party: bool = False
    by: str | None = None
    withheld: tuple[FactName, ...] = ()
    veils: dict[FactName, tuple[int, int]] = {}  # noqa: RUF012

    def is_a(self, *kinds: type[EventKind]) -> bool:
        return self.kind in _names(*kinds)

    def read(self, kind: type[Kind]) -> Kind | None:
        """The event's facts as that kind of happening, or None if it is of another kind."""
        try:
            return convert(self.facts, kind) if self.kind == kind.name() else None
        except ValidationError:  # Someone has edited an export.
            return None
