"""The table of travel times."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.finding import SystemName
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.chart.system import Body
from voidsail.model.values.rulebook import Rules
from voidsail.queries.chart.system import Players, When
from voidsail.rules.voyage.known import charted
from voidsail.rules.voyage.orbits import cruise_range
from voidsail.text.durations import DAY, say_duration
from voidsail.text.message import message
from voidsail.text.names import find
from voidsail.views.chart import almanac
from voidsail.views.page import Heading, Page, Table, Text, Words, marked

MOST_ROWS = 120
# The most columns in a table, and the characters that they share, to fit a terminal 80 wide.
_COLUMNS, _ROOM = 7, 60


class SystemTimes(When, Query, frozen=True):
    """Travel times between all the bodies of a system, allowing for their motion."""

    words = "system times"
    example = "system times --from Verdance"

    system: SystemName = None
    start: Annotated[str | None, Arg("Only from this body.", name="from", kind="body")] = None
    ship: Annotated[
        str | None, Arg("Whole voyages of this ship, with take-off, rests and landing.", kind="ship")
    ] = None
    players: Players = False

    def answer(self, context: Context) -> Answer:
        world = context.world
        system, seconds = finding.system(world, self.system), self.seconds(world)
        if self.players and self.ship:
            raise Refusal(
                message("a ship's times would give hidden facts away; leave out --ship or --players")
            )
        if self.players and system.id not in (known := charted(world.state)):
            raise Refusal(
                message("the players do not know of {}; reveal it, or leave out --players", system.name)
            )
        system = known[system.id] if self.players else system
        bodies = sorted(
            (body for body, orbiter in system.places() if body is orbiter), key=lambda body: body.orbit
        )
        starts = bodies
        if self.start is not None:
            start = find(self.start, (body for body, _ in system.places()), "body")
            starts = [orbiter for body, orbiter in system.places() if body is start]
        if len(starts) > MOST_ROWS:
            raise Refusal(
                message(
                    "the whole table is limited to {} bodies; ask for one row with --from BODY", MOST_ROWS
                )
            )
        if self.ship is None:
            how: str = message("Cruising without rest; --ship adds take-off, landing and its pilots' rests.")
            times = [almanac.cruising_times(start, bodies, world.rules, seconds) for start in starts]
        else:
            ship, then = finding.ship(world, self.ship), almanac.world_after(world, seconds)
            how = f"Whole voyages of {ship.name}."
            times = [almanac.voyage_times(then, ship, start, bodies) for start in starts]

        def page() -> Page:
            if not bodies:
                return [Text(f"{system.name} has no bodies to sail between.")]
            if self.start is not None:
                title = Heading(f"From {starts[0].name}, leaving {world.calendar.say(seconds)}")
                return [title, _one_row(starts[0], bodies, times[0], world.rules), Text(how)]
            title = Heading(
                f"Days from each row to each column in {system.name}, leaving {world.calendar.say(seconds)}"
            )
            return [title, *_grid(bodies, times), Text(how)]

        rows = {
            start.name: {end.name: time for end, time in zip(bodies, row, strict=True)}
            for start, row in zip(starts, times, strict=True)
        }
        return Answer({"system": system.name, "seconds": seconds, "times": rows}, page)


def _one_row(start: Body, bodies: list[Body], times: list[int], rules: Rules) -> Table:
    rows: list[list[Words]] = []
    for time, end in sorted(zip(times, bodies, strict=True), key=lambda pair: pair[0]):
        if end is not start:
            nearest, farthest = cruise_range(start.orbit, end.orbit, rules.travel)
            rows.append([marked(end.hidden, end.name), *map(say_duration, (time, nearest, farthest))])
    return Table(("To", "Takes", "Cruise at nearest", "At farthest"), rows)


def _grid(bodies: list[Body], times: list[list[int]]) -> Page:
    """The days from each body to each other, as several tables if one would be too wide."""
    page: Page = []
    for first in range(0, len(bodies), _COLUMNS):
        columns = range(first, min(first + _COLUMNS, len(bodies)))
        rows: list[list[Words]] = []
        for row, body in enumerate(bodies):
            days = ("-" if column == row else f"{times[row][column] / DAY:.1f}" for column in columns)
            rows.append([marked(body.hidden, body.name), *days])
        width = _ROOM // len(columns) - 2
        names = ["", *(bodies[column].name.removeprefix("The ")[:width] for column in columns)]
        page += [Table(names, rows, range(1, len(names))), Text("")]
    return page
