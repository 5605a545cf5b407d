"""What has happened."""

from itertools import islice
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.clock.world import Thing
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.event import Event
from voidsail.model.names import Label, find_all, group_name
from voidsail.store import history
from voidsail.views.events import event_json, players_log
from voidsail.views.log import folded, line, log_page
from voidsail.views.page import Page, Span, Text

_SCREENFUL = 60


class Log(Query, frozen=True):
    """Show what has happened, with each roll and its rule. Routine events are counted, not listed."""

    words = "log"
    example = "log --last 20 --about Ilsa"

    last: Annotated[int | None, Arg("Only the latest events.", range=(0, 10**9))] = None
    about: Annotated[
        str | None, Arg("Only those about this creature, group, ship or place.", kind="creature")
    ] = None
    all: Annotated[bool, Arg("Print every event, however routine.")] = False
    players: Annotated[bool, Arg("Only what the players may know.")] = False

    def answer(self, context: Context) -> Answer:
        with context.file.transaction() as db:
            latest = list(islice(history.log(db), None if self.about or self.players else self.last))
        if self.about:
            ids = self._ids(context, self.about, [event for _, event in latest])
            latest = [entry for entry in latest if not ids.isdisjoint(entry[1].about)]
        if self.players:
            latest = list(players_log(context.world, latest))
        entries = latest[: self.last][::-1]

        def page() -> Page:
            events = [event for _, event in entries]
            lines = list(map(line, events) if self.all else folded(events))
            if self.all or self.last is not None or len(lines) <= _SCREENFUL:
                return log_page(lines) or [Text("Nothing has happened yet.")]
            earlier = f"{len(lines) - _SCREENFUL:,} earlier lines are left out; --all or --last N shows more."
            return [Text(Span(earlier, "dim")), *log_page(lines[-_SCREENFUL:])]

        return Answer({"events": [event_json(event, revision) for revision, event in entries]}, page)

    def _ids(self, context: Context, name: str, events: list[Event]) -> set[int]:
        world = context.world
        present: list[Thing] = [
            *world.ships.values(),
            *world.creatures.values(),
            *world.atlas.bodies.values(),
        ]
        try:
            return {
                thing.id
                for thing in find_all(
                    [name], [Label(t.name, t.id) for t in present], "creature, ship or place"
                )
            }
        except Refusal:
            # It may have been renamed or removed since, or be a group named without its star.
            past = {Label(e.subject, e.about[0]) for e in events if e.subject and e.about}
            found = {
                one.id
                for one in past
                if name.casefold() in (one.name.casefold(), group_name(one.name).casefold())
            }
            if not found:
                raise
            return found
