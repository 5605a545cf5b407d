"""What a wonder does for the ship that carries it."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail.model.base import Frozen
from voidsail.model.values.kinds import Amount, Bonus, DiceText

Small = Annotated[int, Meta(ge=0, le=20)]


class Magic(Frozen, frozen=True):
    """Each field's default does nothing. `views/ledger/wonders.py` has the words for each."""

    air_times: Annotated[int, Meta(ge=1, le=100)] = 1
    feeds: Amount = 0
    hold_tons: Amount = 0
    duties: dict[Literal["navigate", "lookout", "mend", "drill", "hearten"], Bonus] = {}  # noqa: RUF012
    mends_free: bool = False
    keeps_watch: bool = False
    holds_crew: bool = False
    fireproof: bool = False
    speed: Small = 0
    chase: Bonus = 0
    initiative: Bonus = 0
    attack: Bonus = 0
    hexes: Small = 0
    damage: DiceText | None = None
    revives_percent: Annotated[int, Meta(ge=0, le=100)] = 0
