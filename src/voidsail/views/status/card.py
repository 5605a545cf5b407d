"""The shape of a scene's card."""

from collections.abc import Sequence

from voidsail.text.message import joined
from voidsail.views.documents import Document


class OutcomeStatus(Document, kw_only=True):
    say: str
    stakes: list[str]

    def apart_from(self, shared: Sequence[str]) -> str:
        """The stakes in one line, less those that the card gives once for all its outcomes."""
        return joined("; ", (line for line in self.stakes if line not in shared)) or "nothing more"


class ChoiceStatus(Document, kw_only=True):
    """A scene's choice. With no `check`, its `chance` is 1 and it has no `failure`. `by` would roll."""

    label: str
    chance: float
    check: str | None
    by: str | None
    success: OutcomeStatus
    failure: OutcomeStatus | None
    backers: list[str]
    offered: dict[str, str]  # the ability that a backer offers, by their name


class ClosedChoice(Document, kw_only=True):
    """A choice whose `when` fails. It has no number, and players are not shown it."""

    label: str
    why: str


class SceneStatus(Document, kw_only=True):
    id: str
    theme: str | None
    title: str
    ship: str
    read: str
    secret: str
    shown: bool
    choices: list[ChoiceStatus]
    closed: list[ClosedChoice]

    @property
    def shared_stakes(self) -> list[str]:
        """The stakes that every outcome has, such as a story's next chapter."""
        ends = [end.stakes for choice in self.choices for end in (choice.success, choice.failure) if end]
        first = ends[0] if len(ends) > 1 else []
        return [line for line in first if all(stakes.count(line) == 1 for stakes in ends)]
