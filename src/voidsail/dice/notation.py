"""Dice as players write them: `2D6 + 3`, `4d6kh3`, `d%`, `d20 adv`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from voidsail import limits
from voidsail.errors import Refusal, quoted

_TERM = r"([+-]*)(?:([0-9]*)d([0-9]+|%)(?:k([hl]?)([0-9]*))?|([0-9]+))"
_EDGE = r"(?:with)?(disadvantage|advantage|disadv|adv|dis)(?=[+-]|$)"


class Term(Struct, frozen=True):
    """Dice of one size. `keep` counts the highest kept or, if negative, the lowest; 0 keeps all."""

    count: int
    sides: int
    keep: int = 0
    sign: int = 1

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return self.sign * sum(faces)


class Dice(Struct, frozen=True):
    terms: tuple[Term, ...]
    bonus: int = 0

    @property
    def mean(self) -> float:
        """Dice that are kept from several count as if only they were rolled."""
        return self.bonus + sum(t.sign * (abs(t.keep) or t.count) * (t.sides + 1) / 2 for t in self.terms)


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read a dice expression, or refuse it."""
    if len(text) > limits.NAME:
        raise Refusal(f"that dice expression is too long; the limit is {limits.NAME} characters")
    puzzled = Refusal(f"cannot read the dice {quoted(text)}; write them like 2d6+3, 4d6kh3 or d20 adv")
    if re.search(r"[0-9]\s+[0-9]", text):
        raise puzzled
    rest = "".join(text.lower().split()).replace("−", "-").replace("–", "-")
    if edge := re.search(_EDGE, rest):
        rest = rest[: edge.start()] + rest[edge.end() :]
    terms: list[Term] = []
    bonus = at = 0
    while at < len(rest) or not at:
        match = re.compile(_TERM).match(rest, at)
        if not match or (at and not match[1]):
            raise puzzled
        sign = -1 if match[1].count("-") % 2 else 1
        if match[6]:
            bonus += sign * int(match[6])
        else:
            terms.append(_term(match, sign))
        at = match.end()
    if edge:
        if not terms or terms[0].count != 1:
            raise Refusal("advantage and disadvantage apply to one die, as in d20 adv")
        terms[0] = Term(2, terms[0].sides, 1 if edge[1].startswith("adv") else -1, terms[0].sign)
    limits.within(sum(term.count for term in terms), 0, limits.DICE, "the number of dice")
    limits.within(bonus, -limits.NUMBER, limits.NUMBER, "a bonus")
    return Dice(tuple(terms), bonus)


def _term(match: re.Match[str], sign: int) -> Term:
    count = int(match[2] or 1)
    sides = 100 if match[3] == "%" else int(match[3])
    limits.within(count, 1, limits.DICE, "the number of dice")
    limits.within(sides, 1, limits.SIDES, "the sides of a die")
    if match[4] is None:
        return Term(count, sides, 0, sign)
    keep = int(match[5] or 1)
    limits.within(keep, 1, count, "the number of dice kept")
    return Term(count, sides, -keep if match[4] == "l" else keep, sign)


def times(text: str, count: int) -> str:
    """The expression for rolling `text` `count` times over: 1d6 twelve times is 12d6."""
    dice = parse_dice(text)
    if any(term.keep for term in dice.terms):
        raise Refusal(f"{quoted(text)} cannot be multiplied; use plain dice such as 1d6")
    parts = [f"{term.sign * term.count * count:+}d{term.sides}" for term in dice.terms if count]
    if dice.bonus * count:
        parts.append(f"{dice.bonus * count:+}")
    return "".join(parts).removeprefix("+") or "0"
