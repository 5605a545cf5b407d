"""Damage and healing as they are typed: a number, or dice to roll."""

from typing import Annotated

from voidsail.commands.request import Arg
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import Roller, Throw
from voidsail.errors import Refusal, quoted
from voidsail.model.attacks import parse_damage
from voidsail.model.traits import DAMAGE_TYPES
from voidsail.text.message import message
from voidsail.text.names import choose


def read_amount(text: str) -> str:
    dice = parse_dice(text)
    if not dice.terms and dice.bonus < 0:
        raise Refusal(f"{quoted(text)} is negative; give a number from 0 up, or dice")
    return text


def read_damage(text: str) -> str:
    read_amount(parse_damage(text)[0])
    return text


def typed_damage(amount: str | int, kind: str | None) -> tuple[str, str | None]:
    """The dice and the damage type, which may be written with the dice or given as --type."""
    dice, written_kind = parse_damage(str(amount))
    if written_kind and kind not in (None, written_kind):
        raise Refusal(message("the damage is {}, but --type says {}; give one of them", written_kind, kind))
    return dice, written_kind or kind


DAMAGE = Arg(
    "A number, or dice such as 2d6 or 1d8+3 fire.", positional=True, read=read_damage, units=DAMAGE_TYPES
)
Damage = Annotated[str | int, DAMAGE]

Amount = Annotated[str | int, Arg("A number, or dice such as 2d6.", positional=True, read=read_amount)]

OptionalAmount = Annotated[
    str | int | None, Arg("A number or dice; all if left out.", positional=True, read=read_amount)
]
DamageType = Annotated[
    str | None,
    Arg(
        "The damage type.", choices=DAMAGE_TYPES, read=lambda text: choose(text, DAMAGE_TYPES, "damage type")
    ),
]


def roll_amount(amount: str | int, label: str, rule: str, roll: Roller) -> int:
    return max(0, roll.total(Throw(rule, label, str(amount))))
