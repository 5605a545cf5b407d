"""What the crew does between ports."""

from typing import Literal

from voidsail.model.base import Frozen

DutyName = Literal["navigate", "lookout", "mend", "drill", "hearten", "project"]


class Duty(Frozen, frozen=True):
    """Of those with one duty, the lowest `rank` took it first, and rolls."""

    name: DutyName
    rank: int = 0


class Project(Frozen, frozen=True):
    """It has `ends_at` while it is being worked on, and otherwise so many seconds `left`."""

    work: str
    left: int = 0
    ends_at: int | None = None


class Duties(Frozen, frozen=True):
    """`passed` the last check, since when the ship has been under way for `sailed` seconds."""

    rolled_at: int | None = None
    sailed: int = 0
    passed: tuple[DutyName, ...] = ()
    swift: bool = False  # its course was aimed with a navigator's help
