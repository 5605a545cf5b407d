"""The month, the game nights and their recaps."""

from voidsail import limits
from voidsail.exchange.calendars.lines import fits_in_lines
from voidsail.text.durations import DAY, HOUR
from voidsail.text.numbers import parse_whole
from voidsail.views.calendar.month import month_status
from voidsail.views.offers.records import for_calendar
from voidsail.views.offers.screen import thread_closings
from voidsail.web.pages import Given, screen
from voidsail.web.pages.bridge import recaps
from voidsail.web.pages.shortlist import shortlist, threads_listed
from voidsail.web.visit import Visit

_NIGHTS = 12


def show(visit: Visit, given: Given) -> str:
    world, nights = visit.world, visit.now.state.nights
    # A month is named by one of its days, so that the page stays on it while the clock runs.
    day = parse_whole(given["day"]) if given.get("day") else None
    limits.within(day or 0, -limits.NUMBER, limits.NUMBER, "the day")
    night = next((number for number in range(1, len(nights) + 1) if str(number) == given.get("night")), None)
    month = month_status(world, world.calendar, 0, None if day is None else day * DAY)
    threads = threads_listed(given, world)
    return screen(
        visit,
        "story/calendar",
        for_calendar(world, month),
        thread_closings(threads.shown),
        month=month,
        can_change=fits_in_lines(world.calendar),
        nights=shortlist(given, "nights", list(enumerate(nights, 1))[::-1], _NIGHTS),
        shown_day=day,
        soon=world.calendar.say((world.now // HOUR + 1) * HOUR),
        recap=recaps(visit, night),
        threads=threads,
    )
