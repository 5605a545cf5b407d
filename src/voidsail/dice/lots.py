"""Choosing who or what with a die, so that the choice is in the log and can be rolled at the table."""

from collections.abc import Sequence

from voidsail import limits
from voidsail.dice.requests import Roller, Throw


def pick(roll: Roller, choices: Sequence[int], rule: str, label: str = "who") -> int:
    """One of the choices. If there is only one, no die is rolled."""
    if len(choices) == 1:
        return choices[0]
    return choices[roll.total(Throw(rule, label, f"1d{min(len(choices), limits.SIDES)}")) - 1]


def pick_several(roll: Roller, choices: Sequence[int], count: int, rule: str) -> list[int]:
    """Up to `count` different choices, in order of id."""
    left = list(choices)
    for _ in range(min(count, len(left))):
        left.remove(pick(roll, left, rule))
    return sorted(set(choices) - set(left))
