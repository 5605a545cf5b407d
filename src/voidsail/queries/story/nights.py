"""Game nights, their recaps, and the open threads."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.model.event import Event
from voidsail.play.story import threads
from voidsail.queries.story.log import NightFlag, revisions_of
from voidsail.store import log
from voidsail.store.file import CampaignFile
from voidsail.text.message import message
from voidsail.views.documents import as_json
from voidsail.views.log.events import players_log
from voidsail.views.page import Heading, Page, Table, Text
from voidsail.views.status.notes import notes_page, notes_status
from voidsail.world.world import World


def recap_of(
    file: CampaignFile, world: World, number: int | None, *, players: bool
) -> tuple[int | None, list[str]]:
    """A night's number and its recap.

    With no `number`, it is the latest night that has any news, or the whole story if no night is marked.
    """
    from voidsail.views.calendar import recap

    nights = world.state.nights

    def events_of(night: int | None) -> list[Event]:
        with file.transaction() as db:
            found = log.latest(
                db, party=players, revisions=revisions_of(world.state, night), kinds=recap.KINDS
            )
            return [event for _, event in (players_log(world.state, found) if players else found)][::-1]

    night = len(nights) or None if number is None else number
    events, latest = events_of(night), night in (None, len(nights))
    if number is None and night and night > 1 and not events:
        events = events_of(night := night - 1)
    start = nights[night - 1].seconds if night else 0
    end = nights[night].seconds if night and night < len(nights) else world.now
    dates = " to ".join(dict.fromkeys(map(world.calendar.say_day, (start, end))))
    name = f"Night {night}" if night else "The story so far"
    name += f": {nights[night - 1].title}" if night and nights[night - 1].title and not players else ""
    title = f"{name} ({dates})" + ("" if players else " [secret]")
    return night, recap.recap(world, title, events, players=players, latest=latest)


def recap_page(lines: list[str]) -> Page:
    return [Heading(lines[0]), *map(Text, lines[1:])]


class Recap(Query, frozen=True):
    """Tell a game night in at most 12 lines, which fit a chat message of 2,000 characters."""

    words = "recap"
    example = "recap --players"

    night: NightFlag = None
    players: Annotated[bool, Arg("Only what the players have seen, to send to them.")] = False

    def answer(self, context: Context) -> Answer:
        night, lines = recap_of(context.file, context.world, self.night, players=self.players)
        return Answer({"night": night, "lines": lines}, lambda: recap_page(lines))


class ListNights(Query, frozen=True):
    """List the game nights."""

    words = "night list"
    example = "night list"

    def answer(self, context: Context) -> Answer:
        say, numbered = context.state.calendar.say, list(enumerate(context.state.nights, 1))
        nights = [
            {"number": number, "title": night.title, "seconds": night.seconds, "revision": night.revision}
            for number, night in numbered
        ]

        def page() -> Page:
            rows = [[str(number), say(night.seconds), night.title] for number, night in numbered]
            nothing = Text(message("There is none yet; `night start` marks one."))
            return [Table(("Night", "From", "Title"), rows) if rows else nothing]

        return Answer({"nights": nights}, page)


class ListThreads(Query, frozen=True):
    """List the open threads, those that are due first."""

    words = "thread list"
    example = "thread list"

    def answer(self, context: Context) -> Answer:
        found = notes_status(context.world, threads.open_threads(context.state))
        nothing: Page = [Text(message("No thread is open; `note --open` starts one."))]
        return Answer({"threads": as_json(found)}, lambda: notes_page("Open threads", found) or nothing)
