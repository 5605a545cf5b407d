"""Something that happened, as data. Its words are chosen when it is read."""

from msgspec import field

from voidsail.dice.requests import Fact
from voidsail.dice.table import Rolled
from voidsail.events.base import Happening
from voidsail.model.base import Frozen


class Event(Frozen, frozen=True):
    """`about` holds the ids of all that it concerns, its subject first.

    It is for the game master alone unless `party` is set. `attention` holds `Heed` flags.
    `by` names the character whose player gave the order.
    Players are not told its `withheld` facts. `veils` holds each fact that names what they did not know of,
    with that thing's id and how often it had been revealed: its next reveal tells them the name.
    """

    seconds: int
    kind: str
    rule: str = ""
    subject: str = ""
    about: tuple[int, ...] = ()
    facts: dict[str, Fact] = {}  # noqa: RUF012
    rolls: tuple[Rolled, ...] = ()
    attention: int = field(default=0, name="heed")
    party: bool = False
    by: str | None = None
    withheld: tuple[str, ...] = ()
    veils: dict[str, tuple[int, int]] = {}  # noqa: RUF012

    def is_a(self, *kinds: type[Happening]) -> bool:
        return any(self.kind == kind.name() for kind in kinds)
