"""An offer: something that can be done now, with its request and its label."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace


class Blank(Struct, frozen=True):
    """A field that the user fills in: one of its `choices`, a number from `least` to `most`, or else words.

    `most` may be generous, since it is lowered to what the command accepts. With `sift`, each choice is tried
    too, and those that the command refuses are dropped.
    """

    name: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] | None = None  # the label of each value
    least: float | None = None  # also the step from one number to the next, unless it is 0
    most: float | None = None
    value: str = ""  # what the field holds at first
    required: bool = True
    sift: bool = False
    dice: bool = False  # the number may be given as dice

    @property
    def example(self) -> str:
        """A value to try the command with."""
        if self.choices:
            return self.value or next(iter(self.choices))
        return self.value or (self.hint if self.least is None else f"{self.least:g}")


class Offer(Struct, frozen=True):
    """A button or small form. `slot` is its place on the page, such as `"clock"` or `("job", id)`."""

    slot: str | tuple[str, object]
    text: str
    command: str
    arguments: Mapping[str, Any] = {}
    blanks: Sequence[Blank] = ()
    about: str = ""  # what the offer acts on, which completes `text`: "Buy" and "iron"
    style: str = ""  # `primary` for the next thing to do, or `grave` for one that destroys something
    quiet: bool = False  # the page shows what came of it, so no report is needed
    opens_form: bool = False  # its blanks are filled in on the command's own form
    checked: bool = False  # the view has checked the command already, or it cannot be refused
    stays: bool = False  # if it is refused, it is drawn greyed instead of left out
    refused: str | None = None  # why it is greyed, and cannot be taken
    detail: Any = None  # the document that it is drawn with, such as a battle's action


def one_in_gold(offers: list[Offer], ranking: Sequence[str | None]) -> tuple[list[Offer], str | None]:
    """The offers with at most one still `primary` (drawn in gold), and the link that is gold instead, if any.

    `ranking` names slots, the most urgent first. A name that starts with `to ` is a link that the page draws,
    and so always wins. With no ranking, the offers stay as they are.
    """
    if not ranking:
        return offers, None
    firsts = {
        offer.slot if isinstance(offer.slot, str) else offer.slot[0]: offer
        for offer in reversed(offers)
        if offer.style == "primary" and not offer.refused
    }
    best = next((name for name in ranking if name and (name in firsts or name.startswith("to "))), "")
    winner = firsts.get(best)
    plain = [
        replace(offer, style="") if offer.style == "primary" and offer is not winner else offer
        for offer in offers
    ]
    return plain, None if winner else best
