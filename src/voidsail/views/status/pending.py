"""The rolls that wait for the table."""

from voidsail.dice.notation import parse_dice
from voidsail.dice.table import Question
from voidsail.model.state import State
from voidsail.views.status.shapes import Roll

EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}


def roll_of(state: State, question: Question) -> Roll:
    who, test, throw = state.creatures[question.who].name, question.test, question.throw
    if test:
        against = "" if test.dc is None else f" against DC {test.dc}"
        text = f"{who} rolls d20{test.bonus:+}{EDGES[test.edge]}: {test.label}{against}"
        dice = "d20" + {1: " adv", 0: "", -1: " dis"}[test.edge]
    else:
        assert throw
        text, dice = f"{who} rolls {throw.dice} for {throw.label}", throw.dice
    asked = test or throw
    assert asked
    return Roll(
        who=who,
        label=asked.label,
        rule=asked.rule,
        dice=dice,
        bonus=test.bonus if test else 0,
        dc=test.dc if test else None,
        text=text,
        id=question.id,
        edge=test.edge if test else 0,
        several=not test and sum(term.count for term in parse_dice(dice).terms) > 1,
    )


def waiting_rolls(state: State) -> list[Roll]:
    return [roll_of(state, question) for question in state.pending.waiting] if state.pending else []
