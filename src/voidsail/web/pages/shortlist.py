"""A list that grows with the campaign. A page draws its first few, with a link to more."""

from collections.abc import Sequence
from typing import Generic, TypeVar
from urllib.parse import urlencode

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.model.ship import Ship
from voidsail.play.story.threads import open_threads
from voidsail.text.numbers import parse_whole
from voidsail.views.players.shapes import PlayersView, PublicThread
from voidsail.views.status.notes import notes_status
from voidsail.views.status.shapes import NoteStatus
from voidsail.views.story.told import PersonKnown
from voidsail.web.pages import Given
from voidsail.world.world import World

T = TypeVar("T")

_THREADS = 12
_OFFSTAGE = 6
_PEOPLE = 20


class Shortlist(Struct, Generic[T], frozen=True):
    """`left` counts those that are not `shown`, and `longer` is the address that shows more.

    `asked` is the number that this page's address gave, if any.
    """

    name: str
    shown: Sequence[T]
    left: int
    longer: str
    asked: str | None


def shortlist(given: Given, name: str, items: Sequence[T], usual: int) -> Shortlist[T]:
    """The first of the items: as many as the address gives for `name`, or else the `usual` number."""
    asked = given.get(name)
    count = parse_whole(asked) if asked else usual
    limits.within(count, 1, limits.NUMBER, f"the number of {name}")
    longer = urlencode({**given, name: count * 5})
    return Shortlist(name, items[:count], max(0, len(items) - count), f"?{longer}", asked)


def offstage_listed(given: Given, world: World) -> Shortlist[Ship]:
    """The offstage ships, the latest first."""
    away = [ship for ship in reversed(world.ships.values()) if ship.offstage]
    return shortlist(given, "ships", away, _OFFSTAGE)


def threads_listed(given: Given, world: World) -> Shortlist[NoteStatus]:
    """The open threads: those that are due soonest, and then the latest."""
    threads = open_threads(world.state)
    threads.sort(key=lambda note: (1, -note.id) if note.due_at is None else (0, note.due_at))
    listed = shortlist(given, "threads", threads, _THREADS)
    return Shortlist(listed.name, notes_status(world, listed.shown), listed.left, listed.longer, listed.asked)


def lists_for_phone(
    given: Given, view: PlayersView
) -> tuple[Shortlist[PublicThread], Shortlist[PersonKnown]]:
    """The players' threads, in the same order, and the people whom they have met.

    A phone follows a link by loading the page afresh, so each link leads back to its list.
    """

    def listed(name: str, items: Sequence[T], usual: int) -> Shortlist[T]:
        first = shortlist(given, name, items, usual)
        return replace(first, longer=f"{first.longer}#{name}")

    due = [thread for thread in view.threads if thread.due_in is not None]
    latest = [thread for thread in reversed(view.threads) if thread.due_in is None]
    return listed("threads", due + latest, _THREADS), listed("people", view.people, _PEOPLE)
