"""The best day to leave."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.play.voyage import voyages
from voidsail.play.voyage.plotting import Itinerary
from voidsail.text.dates import Calendar
from voidsail.text.durations import DAY, say_duration
from voidsail.text.message import message
from voidsail.views.chart.almanac import departures
from voidsail.views.page import Page, Span, Table, Text, Words
from voidsail.world import places

_SAMPLES = 6


class Depart(Query, frozen=True):
    """Find the day on which a voyage is shortest. It changes nothing."""

    words = "depart"
    example = "depart Monarch --to Anvil --within 60d"

    ship: finding.ShipName = None
    to: Annotated[str | None, Arg("The body, SYSTEM/BODY, or edge. Required.", kind="place")] = None
    within: Annotated[int, Arg("How long it can wait; 60 days if left out.", kind="duration")] = 60 * DAY
    push: Annotated[bool, Arg("Its pilots stay at the helm past their watch.")] = False
    crossing: Annotated[int | None, Arg("How long a crossing between systems takes.", kind="duration")] = None

    def answer(self, context: Context) -> Answer:
        world = context.world
        ship = finding.onstage(world, self.ship)
        if self.to is None:
            raise Refusal(message("say where to[[, as in: voidsail {}]]", self.example))
        if ship.course:
            raise Refusal(
                message("{} is already under way; `route` tells how long a new course would take", ship.name)
            )
        goal = finding.goal(world, self.to, None if ship.beyond else ship.system)
        place = places.goal_name(world, goal)
        if goal.kind == "ship" and world.ships[goal.id].course:
            raise Refusal(
                message("{} is under way; name the place that it is bound for, or use `route`", place)
            )
        orders = Itinerary((goal,), self.push, crossing=self.crossing)
        days = departures(world, ship, orders, self.within, context.options.progress)
        wait, seconds = min(days, key=lambda day: day[1])  # each day is (the wait, the voyage's length)
        hindrance = voyages.why_cannot_sail(world, ship)
        warnings = [message("{} cannot sail as things stand: {}.", ship.name, hindrance)] if hindrance else []

        def page() -> Page:
            when = f"on {world.calendar.say(world.now + wait)}, in {say_duration(wait)}" if wait else "now"
            saved = f", saving {say_duration(days[0][1] - seconds)}" if wait else ""
            verdict = f"Leave for {place} {when}. It then takes {say_duration(seconds)}{saved}."
            shown = sorted({*days[:: max(1, len(days) // _SAMPLES)], days[-1], (wait, seconds)})
            rows = [
                _row(world.calendar, world.now + later, length, best=later == wait) for later, length in shown
            ]
            table = Table(("Leaving", "Takes", "Arriving"), rows)
            return [Text(Span(verdict, "strong")), table, *(Text(Span(text, "warn")) for text in warnings)]

        data = {
            "ship": ship.name,
            "to": place,
            "leaves_in": wait,
            "seconds": seconds,
            "departures": [{"leaves_in": later, "seconds": length} for later, length in days],
            "warnings": warnings,
        }
        return Answer(data, page)


def _row(calendar: Calendar, leaves: int, length: int, best: bool) -> list[Words]:
    cells = calendar.say(leaves), say_duration(length), calendar.say((leaves + length) // 60 * 60)
    return [Span(cell, "good" if best else "plain") for cell in cells]
