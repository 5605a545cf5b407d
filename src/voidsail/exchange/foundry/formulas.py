"""Foundry's formulas."""

import ast
import math
import operator
import re
from collections.abc import Mapping

from simpleeval import InvalidExpression, SimpleEval

from voidsail import limits

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    # As in JavaScript, a remainder has the sign of the number that is divided.
    ast.Mod: math.fmod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {
    "max": lambda *numbers: max(numbers),
    "min": lambda *numbers: min(numbers),
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "trunc": math.trunc,
    "sign": lambda number: (number > 0) - (number < 0),
    "pow": math.pow,
    "sqrt": math.sqrt,
    # Foundry adds this one to `Math`. Before its version 12 the name was `clamped`.
    **dict.fromkeys(("clamped", "clamp"), lambda number, low, high: min(high, max(number, low))),
}
_LONGEST = 300
NAME = r"@([\w.]+(?:-[a-z][\w.]*)*)"


def substitute(formula: str, known: Mapping[str, float]) -> str:
    """The formula with a number for each known `@name`, and without its labels in square brackets."""
    text = re.sub(NAME, lambda name: f"({known[name[1]]:g})" if name[1] in known else "?", formula)
    return re.sub(r"\[[^\[\]]*\]|\s|Math\.", "", text)


def simplified(formula: str, known: Mapping[str, float]) -> str:
    """A formula with dice, with each bracket that has none worked out, as in `(floor(@prof / 2))d6`.

    Rerolls of low faces are dropped, since no dice here can state them.
    """

    def worked_out(bracket: re.Match[str]) -> str:
        value = evaluate(bracket[0], {})
        return bracket[0] if value is None else f"{value:.10g}"

    text, before = re.sub(r"(?<=[0-9])(rr?[<=]*|min)[0-9]+", "", substitute(formula, known)), ""
    while text != before:
        text, before = re.sub(rf"({'|'.join(_FUNCTIONS)})?\([^()d]*\)", worked_out, text), text
    return text


def evaluate(formula: str, known: Mapping[str, float]) -> float | None:
    """The formula's value, or None if it has dice or a name that is not known."""
    if len(formula) > _LONGEST or not re.fullmatch(
        r"(?:[0-9.](?![a-z])|[a-z+*/%(),-])+", text := substitute(formula, known)
    ):
        return None
    try:
        value = float(SimpleEval(_OPERATORS, _FUNCTIONS, {}).eval(text))
    except (InvalidExpression, SyntaxError, ArithmeticError, TypeError, ValueError, KeyError, RecursionError):
        return None
    return value if abs(value) <= limits.NUMBER else None
