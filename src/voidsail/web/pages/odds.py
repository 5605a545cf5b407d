"""Odds, as charts. Exact odds follow the campaign as it changes; a battle's are sampled on request."""

from hashlib import blake2b

from msgspec import Struct, json

from voidsail.campaign.answer import page_of
from voidsail.errors import Refusal
from voidsail.model.state import State
from voidsail.text.ids import read_ids, write_id
from voidsail.text.message import message
from voidsail.views.page import Page, Span, Text
from voidsail.web.forms.lists import things
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit

_MINUTES = ("10 minutes", "1 minute", "3 minutes", "30 minutes", "1 hour", "3 hours")
# The parts of the state that have no bearing on how a voyage goes.
_OF_THE_TABLE = {"last_id", "counters", "real_dice", "orders", "proposals", "proposed", "notes", "nights"}


class _Question(Struct, frozen=True):
    """One tab of the page. `spans` are the times that it offers, the usual one first.

    A `sampled` question takes seconds, so it is answered only when its button is pressed.
    """

    title: str
    spans: tuple[str, ...] = ()
    offers_line: bool = False
    needs_bubble: bool = False
    sampled: bool = False


_QUESTIONS = {
    "odds exposure": _Question("Adrift", _MINUTES),
    "odds rescue": _Question("Over the rail", offers_line=True),
    "odds stalled": _Question("A stopped helm", ("2 days", "12 hours", "1 day", "4 days"), needs_bubble=True),
    "compare": _Question("The four rule sets", _MINUTES),
    "odds battle": _Question("A battle", sampled=True),
}


def _fighters(state: State) -> dict[str, str]:
    """The names of all that could fight a battle, by what a form sends for each."""
    rules = state.rulebook.rules
    monsters = [creature for creature in state.creatures.values() if creature.where == "space"]
    kinds = {f"new:{kind}": kind for kind in (*rules.hulls, *rules.monsters)}
    return things([*state.ships.values(), *monsters]) | kinds


def basis(visit: Visit, *, voyage: bool) -> str:
    """A short text that changes whenever anything that sampled odds rest on does."""

    def digest() -> str:
        state = visit.now.state
        rests_on: list[object] = [state.rulebook, state.ships, state.creatures]
        if voyage:
            rests_on = [getattr(state, name) for name in State.__struct_fields__ if name not in _OF_THE_TABLE]
        return blake2b(json.encode(rests_on), digest_size=8).hexdigest()

    return visit.now.cached(("basis", voyage), digest)


def show(visit: Visit, given: Given) -> str:
    state = visit.now.state
    bubble = state.rulebook.rules.air.bubble
    offered = {words: tab.title for words, tab in _QUESTIONS.items() if bubble or not tab.needs_bubble}
    words = given["of"] if given.get("of") in offered else "odds exposure"
    # The creature whose id the address gives is offered even if it is offstage.
    named = filter(None, (state.creatures.get(run.start) for run in read_ids(given.get("name", ""))[:1]))
    alive = [creature for creature in (*visit.world.creatures_onstage(), *named) if not creature.vitals.dead]
    names = things(sorted(alive, key=lambda creature: (not creature.pc, creature.drift is None)))
    question = _QUESTIONS[words]
    spans = question.spans
    asked = {
        "name": given["name"] if given.get("name") in names else next(iter(names), None),
        "for": (given["for"] if given.get("for") in spans else spans[0]) if spans else None,
        "line": given.get("line") if question.offers_line else None,
    }
    asked = {name: value for name, value in asked.items() if value}
    try:
        blocks: Page = [] if question.sampled else page_of(visit.ask(words, **asked))
    except Refusal as refusal:
        blocks = [Text(Span(message("{}.", refusal), "warn"))]
    return screen(
        visit,
        "voyage/odds",
        fighters=_fighters(state),
        chosen=[*map(write_id, state.ships), "new:galleon", "new:squid"],
        offered=offered,
        words=words,
        names=names,
        spans=spans,
        sampled=question.sampled,
        asked=asked,
        basis=basis(visit, voyage=False) if question.sampled else "",
        blocks=blocks,
    )
