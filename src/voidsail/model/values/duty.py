"""The shape of `duty.*`."""

from typing import Annotated

from msgspec import Meta

from voidsail import limits
from voidsail.model.traits import CHECKS
from voidsail.model.values.kinds import Amount, Bonus, Period, Rule

Percent = Annotated[int, Meta(ge=0, le=100)]
Check = Annotated[str, Meta(pattern=f"^({'|'.join(CHECKS)})$", extra={"written": "word"})]


class Checks(Rule, frozen=True):
    every: Annotated[int, Meta(ge=3_600, le=limits.DAYS * 86_400, extra={"written": "duration"})]
    apart: Period


class DutyRule(Rule, frozen=True, kw_only=True):
    check: Check
    dc: Amount
    proficient: bool = False


class Navigate(DutyRule, frozen=True):
    faster_percent: Percent


class Mend(DutyRule, frozen=True):
    percent: Percent
    most_percent: Percent
    gp: Amount


class Drill(DutyRule, frozen=True):
    bonus: Bonus


class Hearten(DutyRule, frozen=True):
    morale: Bonus
    most: Bonus


class DutyRules(Rule, frozen=True):
    checks: Checks
    navigate: Navigate
    lookout: DutyRule
    mend: Mend
    drill: Drill
    hearten: Hearten
