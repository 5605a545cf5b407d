"""The shape of `exposure.*`."""

from typing import Literal

from voidsail.model.traits import Size
from voidsail.model.values.kinds import Amount, Count, Delay, DiceText, Factor, Period, Rule


class Cold(Rule, frozen=True):
    damage: DiceText
    every: Period


class Envelope(Rule, frozen=True):
    lasts: Delay
    large_lasts: Delay
    cube: dict[Size, Factor]


class Held(Rule, frozen=True):
    constitution: Literal["modifier", "score"]
    least_rounds: Amount
    round: Period


class Ebullism(Rule, frozen=True):
    dc: Amount
    damage: DiceText
    knockout_margin: Count


class Choke(Rule, frozen=True):
    rounds_after: Count


class Sickened(Rule, frozen=True):
    check_penalty: Amount


class Silence(Rule, frozen=True):
    touch_carries: bool


class Construct(Rule, frozen=True):
    unaffected: bool


class Suit(Rule, frozen=True):
    save_dc: Amount
    mechanics_dc: Amount
    feet: Amount


class ExposureRules(Rule, frozen=True):
    suit: Suit
    cold: Cold | None = None
    envelope: Envelope | None = None
    held: Held | None = None
    ebullism: Ebullism | None = None
    choke: Choke | None = None
    sickened: Sickened | None = None
    silence: Silence | None = None
    construct: Construct | None = None
