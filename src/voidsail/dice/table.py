"""Dice in play: faces given beforehand, then the people at the table, then the generator."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.generator import OPEN, UNSEEN, Generator
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import D20, Attention, D20Test, Grade, Throw
from voidsail.errors import Refusal, quoted
from voidsail.events.base import EventKind
from voidsail.text.message import message


class Rolled(Struct, frozen=True, omit_defaults=True):
    """Dice of one size as they fell. `faces` is empty if no die was needed or only a result was told."""

    sides: int
    faces: tuple[int, ...]
    bonus: int = 0
    dc: int | None = None
    total: int | None = None
    label: str = ""
    edge: int = 0
    betrays: tuple[str, ...] = ()


class Question(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A roll for the creature `who`, with its `answer` once it has one. Its `id` is never used again."""

    who: int
    test: D20Test | None = None
    throw: Throw | None = None
    id: str = ""
    answer: str = ""
    purpose: str = ""
    rolled: bool = False  # its player left it to the campaign's dice


class MustAsk(Exception):
    """Raised for rolls that need answers from the table."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions


@contextmanager
def roll_purpose(purpose: str, who: int | None = None) -> Iterator[None]:
    """Give a purpose to rolls inside this block that wait with none: all, or only those of `who`."""
    try:
        yield
    except MustAsk as asked:
        told = list(asked.questions)
        for index, question in enumerate(told):
            if not question.purpose and who in (None, question.who):
                told[index] = replace(question, purpose=purpose)
        raise MustAsk(*told) from None


def parse_faces(text: str) -> tuple[int, ...]:
    """`12,3` or `12 3`."""
    parts = text.replace(",", " ").split()
    if not parts or not all(re.fullmatch(r"[0-9]{1,6}", part) for part in parts):
        raise Refusal(f"cannot read the faces {quoted(text)}; give one number for each die, as in 12,3")
    return tuple(map(int, parts))


def _require_face(face: int, sides: int, label: str) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"a d{sides} cannot show {face} (the {label}); give a face from 1 to {sides}")
    return face


class DiceSource:
    """Every source of faces for one command. An answer goes only to the roll that it was given for."""

    def __init__(
        self, generator: Generator, faces: Iterable[int] = (), answered: Iterable[Question] = ()
    ) -> None:
        self.generator = generator
        self.faces = deque(faces)
        self.answered = list(answered)
        self.asking = False
        self.rolled: list[Rolled] = []

    def refuse_leftovers(self) -> None:
        if self.faces:
            left = ",".join(map(str, list(self.faces)[:10]))
            raise Refusal(
                message("--dice has more faces than this rolls ({} left over); give one for each die", left)
            )

    def face(self, sides: int, label: str, stream: str) -> int:
        if self.faces and stream in (OPEN, UNSEEN):
            return _require_face(self.faces.popleft(), sides, label)
        return self.generator.face(sides, stream)


Listener = Callable[[EventKind, str, Attention, tuple[Rolled, ...]], None]


class TableRoller:
    """The `Roller` of one creature or ship. `asks` is the id of a player character, who may be asked."""

    def __init__(
        self,
        source: DiceSource,
        listener: Listener | None = None,
        asks: int | None = None,
        stream: str = OPEN,
    ) -> None:
        self.dice = source
        self.listener = listener
        self.asks = asks
        self.stream = stream

    def test(self, test: D20Test) -> Grade:
        if test.certain:
            self._record_d20(test, (), None)
            return Grade.PASS
        answer = self._answer(test)
        if answer in ("pass", "fail"):
            self._record_d20(test, (), None)
            return Grade.PASS if answer == "pass" else Grade.FAIL
        return test.grade(*self._d20(test, answer))

    def score(self, test: D20Test) -> int:
        return self._d20(test, self._answer(test))[0]

    def total(self, throw: Throw) -> int:
        dice = parse_dice(throw.dice)
        answer = self._answer(throw) if throw.own and dice.terms else ""
        if (told := _told_total(answer)) is not None:
            self.dice.rolled.append(Rolled(dice.terms[0].sides, (), total=told, label=throw.label))
            return told
        given = deque(_told_faces(answer, {sum(term.count for term in dice.terms)}) if answer else ())
        total = dice.bonus
        for index, term in enumerate(dice.terms):
            faces = tuple([self._face(given, term.sides, throw.label) for _ in range(term.count)])
            part, bonus = term.total(faces), 0 if index else dice.bonus
            self.dice.rolled.append(Rolled(term.sides, faces, bonus, None, part + bonus, throw.label))
            total += part
        if dice.divide > 1 and len(dice.terms) == 1:
            self.dice.rolled[-1] = replace(self.dice.rolled[-1], total=total // dice.divide)
        return total // dice.divide

    def note(self, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN) -> None:
        rolled = tuple(self.dice.rolled)
        self.dice.rolled.clear()
        if self.listener:
            self.listener(what, rule, attention, rolled)

    def _answer(self, request: D20Test | Throw) -> str:
        """What the player told for this roll, or "" to have it rolled. Raises `MustAsk` to ask them."""
        if self.asks is None or self.dice.faces:
            return ""
        for index, question in enumerate(self.dice.answered):
            asked = question.test or question.throw
            if question.who == self.asks and asked and _identity(asked) == _identity(request):
                return self.dice.answered.pop(index).answer.strip().lower()
        if self.dice.asking:
            test, throw = (request, None) if isinstance(request, D20Test) else (None, request)
            raise MustAsk(Question(self.asks, test, throw))
        return ""

    def _face(self, given: deque[int], sides: int, label: str) -> int:
        if given:
            return _require_face(given.popleft(), sides, label)
        return self.dice.face(sides, label, self.stream)

    def _d20(self, test: D20Test, answer: str) -> tuple[int, int | None]:
        """The total and the face that counts, which is None if a told total fits no face."""
        if (told := _told_total(answer)) is not None:
            face = told - test.bonus
            if test.bare and not 1 <= face <= D20:
                raise Refusal(f"no face of d20{test.bonus:+} makes {told}; give the face of the {test.label}")
            self._record_d20(test, (), told)
            return told, face if 1 <= face <= D20 else None
        count = 2 if test.edge else 1
        # A player who rolls with advantage often tells only the die that counts.
        given = deque(_told_faces(answer, {1, count}))
        faces = tuple(self._face(given, D20, test.label) for _ in range(len(given) or count))
        face = test.kept(faces)
        self._record_d20(test, faces, face + test.bonus)
        return face + test.bonus, face

    def _record_d20(self, test: D20Test, faces: tuple[int, ...], total: int | None) -> None:
        self.dice.rolled.append(
            Rolled(D20, faces, test.bonus, test.dc, total, test.label, test.edge, test.betrays)
        )


class FavouredRoller(TableRoller):
    """The roller of a creature that has advantage on its next d20. `spend` says whether it still has."""

    def __init__(self, plain: TableRoller, spend: Callable[[], bool]) -> None:
        super().__init__(plain.dice, plain.listener, plain.asks, plain.stream)
        self.spend = spend

    def test(self, test: D20Test) -> Grade:
        return super().test(favoured(test) if not test.certain and self.spend() else test)

    def score(self, test: D20Test) -> int:
        return super().score(favoured(test) if self.spend() else test)


def favoured(test: D20Test) -> D20Test:
    """The roll with advantage added, which cancels disadvantage."""
    return replace(test, edge=min(1, test.edge + 1))


def _identity(request: D20Test | Throw) -> tuple[str, str, int]:
    """What matches an answer to its roll. A roll whose advantage changed while it waited is asked again."""
    return request.rule, request.label, request.edge if isinstance(request, D20Test) else 0


def _told_total(answer: str) -> int | None:
    match = answer and re.fullmatch(r"=\s*(-?[0-9]{1,4})", answer)
    return int(match[1]) if match else None


def _told_faces(answer: str, counts: set[int]) -> tuple[int, ...]:
    """The faces in an answer, which must be one of `counts` in number. An empty answer has none."""
    if not answer:
        return ()
    if not re.fullmatch(r"[0-9, ]+", answer):
        raise Refusal(
            f"cannot use the answer {quoted(answer)}; give the face, a total such as =23, "
            "pass or fail if there is a DC, or nothing to have it rolled"
        )
    faces = parse_faces(answer)
    if len(faces) not in counts:
        raise Refusal(f"this roll takes {max(counts)} face(s), not {len(faces)}; or give a total such as =23")
    return faces


@lru_cache(maxsize=4096)
def keyed_total(secret: str, key: str, dice: str) -> int:
    """Dice that always fall the same for one key, and use up no roll of the campaign's."""
    return TableRoller(DiceSource(Generator(secret)), stream=key).total(Throw("", "", dice))
