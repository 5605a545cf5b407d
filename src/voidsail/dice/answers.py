"""Checking and totalling one answer to a waiting roll, apart from the command that asked for it."""

from msgspec.structs import replace

from voidsail.dice.generator import Generator
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import D20
from voidsail.dice.table import DiceSource, Question, Rolled, TableRoller
from voidsail.errors import Refusal

_DAMAGE = ("damage", "critical damage")


class Impossible(Refusal):
    """A total that the dice cannot give. Only the game master may insist on it."""


def _played(question: Question, generator: Generator) -> tuple[int | None, list[Rolled]]:
    """Make the roll from the question's answer, or else from `generator`. Return its total and its dice."""
    source = DiceSource(generator, answered=[question])
    roller = TableRoller(source, asks=question.who, stream=f"player:{question.who}")
    if question.throw:
        return roller.total(question.throw), source.rolled
    assert question.test
    (roller.score if question.test.dc is None else roller.test)(question.test)
    return source.rolled[-1].total, source.rolled


def total_of(question: Question) -> int | None:
    """What a question's answer comes to, unless it is only pass or fail. Refuses faces that no die has."""
    return _played(question, Generator("0" * 32))[0] if question.answer else None


def rolled_for(question: Question, generator: Generator) -> Question:
    """The question, answered by the campaign's dice. Each player has their own, so order cannot matter."""
    faces = (face for roll in _played(question, generator)[1] for face in roll.faces)
    return replace(question, answer=",".join(map(str, faces)), rolled=True)


def refuse_impossible(question: Question, slack: int) -> None:
    """Refuse a total that is more than `slack` beyond what the dice and bonus can give."""
    if (total := total_of(question)) is None:
        return
    if throw := question.throw:
        dice, (low, high) = throw.dice, parse_dice(throw.dice).bounds
        if total < 0 and throw.label in _DAMAGE and question.answer.strip().startswith("="):
            raise Impossible(f"damage cannot be {total}")
    else:
        bonus = question.test.bonus if question.test else 0
        dice, low, high = f"d20{bonus:+}", bonus + 1, bonus + D20
    if not low - slack <= total <= high + slack:
        raise Impossible(f"{dice} comes to between {low} and {high}, so {total} cannot be its total")
