"""Something that happened, as data. Its words are chosen when it is read."""

from msgspec import field

from voidsail.dice.requests import Fact
from voidsail.dice.table import Rolled
from voidsail.model.base import Frozen


class Event(Frozen, frozen=True):
    """`about` holds the ids of all that it concerns, its subject first.

    It is for the game master alone unless `party` is set. `attention` holds `Heed` flags.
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
    withheld: tuple[str, ...] = ()
    veils: dict[str, tuple[int, int]] = {}  # noqa: RUF012
