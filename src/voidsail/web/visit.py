"""One request that has been let in."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from voidsail.campaign.answer import Answer
from voidsail.catalogue.running import do
from voidsail.errors import Refusal
from voidsail.model.event import Event
from voidsail.store.file import CampaignFile
from voidsail.store.log import latest
from voidsail.web.access.seats import Seat
from voidsail.web.table import Snapshot, Table
from voidsail.world.world import World


def _with_musters_cached(world: World) -> World:
    """Count the party's crews now, so that each request's copy of the world need not count them again."""
    for ship in filter(world.of_party, world.ships.values()):
        world.muster(ship)
    return world


class Visit:
    """One request's seat and table. `found` is the campaign on arrival, or None before there is one."""

    def __init__(self, table: Table, seat: Seat, found: Snapshot | None) -> None:
        self.table = table
        self.seat = seat
        self.found = found
        self._world: World | None = None

    @property
    def now(self) -> Snapshot:
        if self.found is None:
            raise Refusal("there is no campaign yet; the game master starts one on the first page")
        return self.found

    @property
    def world(self) -> World:
        # Python 3.11's `cached_property` takes a lock, which would deadlock with that of `cached`.
        if self._world is None:
            self._world = self.now.cached("world", lambda: _with_musters_cached(World(self.now.state))).copy()
        return self._world

    @property
    def file(self) -> CampaignFile:
        return self.table.context().file

    @contextmanager
    def log(
        self, *, party: bool = False, about: Collection[int] | None = None
    ) -> Iterator[Iterator[tuple[int, Event]]]:
        """Events with their revisions, newest first: only the `party`'s, or those `about` these ids."""
        with self.file.transaction() as db:
            yield latest(db, party=party, about=about)

    def ask(self, words: str, /, **values: Any) -> Answer:
        """Run a query of the catalogue, for one of the game master's pages."""
        return do(self.table.context(now=self.now), words, **values)


def visit_of(request: Request) -> Visit:
    visit: Visit = request.state.visit
    return visit


def master_visit(request: Request) -> Visit:
    """The visit, if it is the game master's."""
    visit = visit_of(request)
    if visit.seat.role != "master":
        raise HTTPException(403, "that is for the game master alone")
    return visit
