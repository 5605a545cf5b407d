"""Dice as players and books write them: `2D6 + 3`, `4d6dl1`, `d20 adv`, `1d10x10`, `(2d6+2)/2`, `7 (2d6)`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal, quoted

_ATOM = r"([0-9]*)d([0-9]+|%)(?:(k[hl]?|d[hl]?)([0-9]*))?|([0-9]+)"
_EDGE = r"(?:with)?(disadvantage|advantage|disadv|adv|dis)(?=[+-]|$)"

_MARKS = str.maketrans("−–×÷", "--x/")


class Term(Struct, frozen=True):
    """Dice of one size. `keep` counts the highest kept or, if negative, the lowest; 0 keeps all.

    Their sum is multiplied by `sign`.
    """

    count: int
    sides: int
    keep: int = 0
    sign: int = 1

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return self.sign * sum(faces)


class Dice(Struct, frozen=True):
    """The terms and the bonus are added up, and then divided, rounding down."""

    terms: tuple[Term, ...]
    bonus: int = 0
    divide: int = 1

    @property
    def mean(self) -> float:
        """The average total. Dice kept from several count as if only they were rolled, with no rounding."""
        rolled = sum(term.sign * (abs(term.keep) or term.count) * (term.sides + 1) / 2 for term in self.terms)
        return (self.bonus + rolled) / self.divide

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the dice can come to."""
        ends = [sorted(term.total([face] * term.count) for face in (1, term.sides)) for term in self.terms]
        low, high = ((self.bonus + sum(end[side] for end in ends)) // self.divide for side in (0, 1))
        return low, high


class _Reader:
    """A parser of sums of products, with brackets. It raises ValueError at what it cannot read."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, marks: str) -> str:
        """Step past the next character and return it, if it is one of `marks`. Otherwise return nothing."""
        mark = self.text[self.at : self.at + 1]
        if not mark or mark not in marks:
            return ""
        self.at += 1
        return mark

    def sum(self) -> Dice:
        found = self.product()
        while self.text.startswith(("+", "-"), self.at):
            first, second = sorted((found, self.product()), key=lambda dice: dice.divide == 1)
            if first.divide > 1 and second.terms:  # only a plain number can be added to divided dice
                raise ValueError
            bonus = first.bonus + second.bonus * first.divide
            found = Dice(first.terms + second.terms, bonus, first.divide)
        return found

    def product(self) -> Dice:
        sign = 1
        while mark := self.take("+-"):
            sign *= -1 if mark == "-" else 1
        found = self.atom()
        while mark := self.take("*x/"):
            by = self.atom()
            found, by = (by, found) if by.terms and mark != "/" else (found, by)
            if by.terms or (mark == "/" and by.bonus < 1):
                raise ValueError
            found = (
                _scaled(found, by.bonus) if mark != "/" else replace(found, divide=found.divide * by.bonus)
            )
            found = found if found.terms else Dice((), found.bonus // found.divide)
        return _scaled(found, sign)

    def atom(self) -> Dice:
        if self.take("("):
            inside = self.sum()
            if not self.take(")"):
                raise ValueError
            return inside
        if not (match := re.compile(_ATOM).match(self.text, self.at)):
            raise ValueError
        self.at = match.end()
        return Dice((), int(number)) if (number := match[5]) else Dice((_term(match),))


def _scaled(dice: Dice, by: int) -> Dice:
    if by == 1:
        return dice
    if dice.divide > 1:
        raise ValueError
    return Dice(tuple(replace(term, sign=term.sign * by) for term in dice.terms), dice.bonus * by)


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    if len(text) > limits.NAME:
        raise Refusal(f"that dice expression is too long; the limit is {limits.NAME} characters")
    puzzled = Refusal(
        f"cannot read the dice {quoted(text)}; write them like 2d6+3, 4d6kh3, 1d10x10 or d20 adv"
    )
    if re.search(r"[0-9]\s+[0-9]", text):
        raise puzzled
    rest = "".join(text.lower().split()).translate(_MARKS)
    rest = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", rest)
    rest = re.sub(r",?(drop|keep)(?:the)?(l|h)(?:owest|ighest)", lambda said: said[1][0] + said[2], rest)
    # A book gives the average, and then the dice.
    rest = re.sub(r"^[0-9]+(?=\(.*d.*\)$)", "", rest)
    if edge := re.search(_EDGE, rest):
        rest = rest[: edge.start()] + rest[edge.end() :]
    reader = _Reader(rest)
    try:
        dice = reader.sum()
    except ValueError:
        raise puzzled from None
    if reader.at < len(rest):
        raise puzzled
    terms = list(dice.terms)
    if edge:
        if not terms or terms[0].count != 1:
            raise Refusal("advantage and disadvantage apply to one die, as in d20 adv")
        terms[0] = Term(2, terms[0].sides, 1 if edge[1].startswith("adv") else -1, terms[0].sign)
    limits.within(sum(term.count for term in terms), 0, limits.DICE, "the number of dice")
    limits.within(dice.bonus, -limits.NUMBER, limits.NUMBER, "a bonus")
    for factor in (dice.divide, *(term.sign for term in terms)):
        limits.within(factor, -limits.NUMBER, limits.NUMBER, "a multiplier")
    return replace(dice, terms=tuple(terms))


def _term(match: re.Match[str]) -> Term:
    """The dice that `_ATOM` matched. `mode` is `k` to keep or `d` to drop, and perhaps `h` or `l`."""
    how_many, die, mode, some, _ = match.groups()
    count, sides = int(how_many or 1), 100 if die == "%" else int(die)
    limits.within(count, 1, limits.DICE, "the number of dice")
    limits.within(sides, 1, limits.SIDES, "the sides of a die")
    if mode is None:
        return Term(count, sides)
    keep = int(some or 1) if mode.startswith("k") else count - int(some or 1)
    limits.within(keep, 1, count, "the number of dice kept")
    return Term(count, sides, -keep if mode in ("kl", "dh") else keep)


def repeat_dice(text: str, count: int) -> str:
    """The expression for rolling `text` `count` times over: 1d6 twelve times is 12d6."""
    dice = parse_dice(text)
    if dice.divide > 1 or any(term.keep or abs(term.sign) != 1 for term in dice.terms):
        raise Refusal(f"{quoted(text)} cannot be multiplied; use plain dice such as 1d6")
    parts = [f"{term.sign * term.count * count:+}d{term.sides}" for term in dice.terms if count]
    if dice.bonus * count:
        parts.append(f"{dice.bonus * count:+}")
    return "".join(parts).removeprefix("+") or "0"
