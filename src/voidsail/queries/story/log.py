"""What has happened."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby, islice, takewhile
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.model.chart.atlas import Atlas
from voidsail.model.state import State
from voidsail.store import history, log
from voidsail.store.log import Entry
from voidsail.store.state import read_state
from voidsail.text.message import message
from voidsail.text.names import find_all, group_name
from voidsail.views.log.events import event_json, players_log
from voidsail.views.log.lines import folded_lines, grouping_key, line, log_page
from voidsail.views.page import Page, Span, Text
from voidsail.world.world import Thing

_SCREENFUL = 60
# A line may stand for years of routine events, but reading must stop somewhere.
_MOST_EVENTS = 3_000


NightFlag = Annotated[int | None, Arg("Only this game night, by its number.")]


def revisions_of(state: State, night: int | None) -> range | None:
    """The revisions made in this game night, open-ended for the latest. With no night, None: no limit."""
    if night is None:
        return None
    if not 1 <= night <= len(state.nights):
        raise Refusal(
            message("there is no night {}; `night list` shows the {} there are", night, len(state.nights))
        )
    starts = [*(begun.revision for begun in state.nights), 2**62]
    return range(starts[night - 1], starts[night])


def _screenful(latest: Iterator[Entry]) -> tuple[list[Entry], bool]:
    """Enough of the latest events to fill a screen, in whole seconds, and whether there are earlier ones."""
    entries: list[Entry] = []
    lines = 0
    for _, same_second in groupby(latest, key=lambda entry: entry[1].seconds):
        if lines > _SCREENFUL or len(entries) > _MOST_EVENTS:
            return entries, True
        batch = list(same_second)
        entries += batch
        lines += len({grouping_key(event) for _, event in batch if not event.attention & Attention.ROUTINE})
    return entries, False


class Log(Query, frozen=True):
    """Show what has happened, with each roll and its rule. Routine events are counted, not listed."""

    words = "log"
    example = "log --last 20 --about Ilsa"

    last: Annotated[int | None, Arg("Only the latest events.", range=(0, 10**9))] = None
    about: Annotated[
        str | None,
        Arg("Only those about this creature, group, ship or place, by name or id.", kind="creature"),
    ] = None
    since: Annotated[int | None, Arg("Only those after this revision.", range=(0, 2**62))] = None
    all: Annotated[bool, Arg("Print every event, however routine.")] = False
    players: Annotated[bool, Arg("Only what the players may know.")] = False
    night: NightFlag = None

    def answer(self, context: Context) -> Answer:
        brief = not self.all and self.last is None and self.since is None and not self.night
        state = context.state
        with context.file.transaction() as db:
            about = self._ids_named(context, db, self.about) if self.about else None
            latest = log.latest(
                db, party=self.players, about=about, revisions=revisions_of(state, self.night)
            )
            revision, _, _ = read_state(db)
            rewound = self.since is not None and history.moved_since(db, self.since)
            if (since := self.since) is not None:
                latest = takewhile(lambda entry: entry[0] > since, latest)  # an entry is (revision, event)
            latest = islice(players_log(state, latest) if self.players else latest, self.last)
            entries, more = (
                _screenful(latest) if brief and context.options.page_only else (list(latest), False)
            )
        entries.reverse()
        calendar = state.calendar

        def page() -> Page:
            events = [event for _, event in entries]
            lines = (
                [line(event, calendar) for event in events] if self.all else [*folded_lines(events, calendar)]
            )
            if not brief or (len(lines) <= _SCREENFUL and not more):
                return log_page(lines, calendar) or [
                    Text(f"Nothing has happened {'yet' if self.since is None else 'since then'}.")
                ]
            earlier = message("Earlier lines are left out; --all or --last N shows more.")
            return [Text(Span(earlier, "dim")), *log_page(lines[-_SCREENFUL:], calendar)]

        shown = [] if context.options.page_only else entries
        events = [event_json(event, number, calendar) for number, event in shown]
        return Answer({"events": events, "revision": revision, "rewound": rewound}, page)

    def _ids_named(self, context: Context, db: sqlite3.Connection, name: str) -> set[int]:
        state = context.state
        atlas = Atlas(state.systems, state.ports, state.towns)
        present: list[Thing] = [*state.ships.values(), *state.creatures.values(), *atlas.bodies.values()]
        try:
            return {thing.id for thing in find_all([name], present, "creature, ship or place")}
        except Refusal:
            # The thing may have been renamed or removed since, or be a group that is named without its star.
            past, wanted = log.subjects(db), name.casefold()
            if found := {key for old, key in past if wanted in (old.casefold(), group_name(old).casefold())}:
                return found
            if name.isdecimal() and len(name) < 10:
                return {int(name)}
            raise
