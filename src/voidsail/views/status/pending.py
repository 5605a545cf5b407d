"""The rolls that wait for the table."""

from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import Throw
from voidsail.dice.table import Question
from voidsail.model.state import State
from voidsail.views.documents import Document

# What each rule's roll is for, unless the question gives a purpose of its own.
_PURPOSES = {
    "overboard.rail": "to catch the rail",
    "overboard.line": "to catch the line",
    "overboard.turn_back": "to turn the ship back quickly",
    "vitals.dying": "to keep death off",
    "air.cold": "to bear the cold",
    "air.stale": "to bear the stale air",
    "air.holed": "to get out of the holed compartment",
    "gravity.strain": "to bear the high gravity",
    "gravity.tumble": "to keep their feet as the deck tips",
    "gravity.ship_fall": "to slow the ship's fall",
    "travel.heat": "to bear the heat",
    "travel.fishing": "to land a fish",
    "exposure.choke": "to stay conscious in the vacuum",
    "exposure.suit": "to patch the suit",
    "helm.push": "to stay at the helm",
    "helm.concentration": "to keep hold of the helm",
    "helm.duel": "to win the helm",
    "combat.shock": "to bear the shock to the helm",
    "combat.shot": "to stomach the filth",
    "combat.sweeper": "to keep clear of the chains",
    "combat.critical": "to dodge the splinters",
    "combat.maul": "to escape the worst of the breath",
    "combat.grapple": "to win the tussle at the grapnels",
    "combat.initiative": "to move the ship first",
    "market.haggle": "to get a better price",
}
_EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}


class Roll(Document, kw_only=True):
    """A roll that waits for the table. `edge` is 1 for advantage, -1 for disadvantage, and otherwise 0."""

    who: str
    label: str
    rule: str
    dice: str
    bonus: int
    dc: int | None
    text: str
    id: str
    edge: int
    several: bool  # more than one die is rolled, so the answer is their total
    purpose: str


def roll_of(state: State, question: Question) -> Roll:
    who, test = state.creatures[question.who].name, question.test
    asked = test or question.throw
    assert asked
    if isinstance(asked, Throw):
        text, dice = f"{who} rolls {asked.dice} for {asked.label}", asked.dice
    else:
        against = "" if asked.dc is None else f" against DC {asked.dc}"
        text = f"{who} rolls d20{asked.bonus:+}{_EDGES[asked.edge]}: {asked.label}{against}"
        dice = "d20" + {1: " adv", 0: "", -1: " dis"}[asked.edge]
    purpose = question.purpose or _PURPOSES.get(asked.rule, "")
    if purpose:
        text += f", {purpose}" if purpose.startswith("to ") else f" ({purpose})"
    return Roll(
        who=who,
        label=asked.label,
        rule=asked.rule,
        dice=dice,
        bonus=test.bonus if test else 0,
        dc=test.dc if test else None,
        text=text,
        id=question.id,
        purpose=purpose,
        edge=test.edge if test else 0,
        several=not test and sum(term.count for term in parse_dice(dice).terms) > 1,
    )


def waiting_rolls(state: State) -> list[Roll]:
    return [roll_of(state, question) for question in state.pending.waiting] if state.pending else []
