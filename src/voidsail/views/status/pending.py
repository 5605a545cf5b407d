"""A roll that waits for the table."""

from typing import Any

from voidsail.model.state import State


def pending_json(state: State) -> dict[str, Any] | None:
    pending = state.pending
    if pending is None:
        return None
    who, test = state.creatures[pending.who].name, pending.test
    if test is None:
        assert pending.throw
        own = pending.throw
        text = f"{who} rolls {own.dice} for {own.label}"
        return {
            "who": who,
            "label": own.label,
            "rule": own.rule,
            "dice": own.dice,
            "bonus": 0,
            "dc": None,
            "text": text,
        }
    edge = {1: " with advantage", -1: " with disadvantage"}.get(test.edge, "")
    against = "" if test.dc is None else f" against DC {test.dc}"
    text = f"{who} rolls d20{test.bonus:+}{edge}: {test.label}{against}"
    dice = "d20" + {1: " adv", -1: " dis"}.get(test.edge, "")
    return {
        "who": who,
        "label": test.label,
        "rule": test.rule,
        "dice": dice,
        "bonus": test.bonus,
        "dc": test.dc,
        "text": text,
    }
