"""Local life: the arrival cards of places, and the residents who give jobs."""

from typing import Literal

from voidsail.model.base import Frozen

CardLine = Literal["sight", "person", "trouble", "rumour"]


class ArrivalCard(Frozen, frozen=True):
    """Only the `sight` is for players, once it has been `shown`.

    `name`, `told` and `secret` are the parts of the `person`: players are `told` of them when they meet. A
    rewritten person is all secret. `kept` lists the lines that have become a resident or a thread.
    """

    sight: str = ""
    person: str = ""
    trouble: str = ""
    rumour: str = ""
    name: str = ""
    told: str = ""
    secret: str = ""
    shown: bool = False
    kept: tuple[CardLine, ...] = ()
    rolls: int = 0  # how often a line has been rolled again


class LocalLife(Frozen, frozen=True):
    """`cards` are by place, and `reached` lists the places whose card has opened. That of `open` is open now.

    `dealt` counts the uses of each line of the tables, by its checksum.
    """

    cards: dict[int, ArrivalCard] = {}  # noqa: RUF012
    reached: tuple[int, ...] = ()
    open: int | None = None
    patrons: tuple[int, ...] = ()
    dealt: dict[int, int] = {}  # noqa: RUF012
