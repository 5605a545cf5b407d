"""The date, and the time where the party is."""

from voidsail.text.dates import Calendar, date_of, month_name, say_time, weekday_of
from voidsail.text.durations import HOUR, MINUTE
from voidsail.views.status.shapes import DateStatus
from voidsail.world.world import World


def date_status(calendar: Calendar, seconds: int) -> DateStatus | None:
    """None for a calendar that only counts days."""
    if not calendar.months:
        return None
    date = date_of(calendar, seconds)
    weekday = weekday_of(calendar, date)
    return DateStatus(
        name=calendar.name,
        year=None if calendar.numbered else date.year,
        month=month_name(calendar, date),
        day=date.day,
        weekday=None if weekday is None else calendar.weekdays[weekday],
    )


def today(world: World) -> DateStatus | None:
    return date_status(world.calendar, world.now)


def local_time(world: World, *, players: bool = False) -> str | None:
    """The date and time where the party is. Every world's first day began when the clock did."""
    if (ship := world.party_ship) is None:
        return None
    calendar = None if ship.beyond else world.state.calendars.get(ship.system or 0)
    body = world.atlas.bodies.get(ship.place or 0)
    if players and not world.knows(ship.system or 0):
        calendar = None
    hidden = body is None or (players and (not world.knows(body.id) or "day_hours" in body.hidden_facts))
    date = [calendar.say_day(world.now)] if calendar else []
    if hidden or not (body and body.day_hours):
        return ", ".join([*date, say_time(world.now)]) if date else None
    hours, rest = divmod(world.now % round(body.day_hours * HOUR), HOUR)
    return ", ".join([*date, f"{hours:02}:{rest // MINUTE:02} of a {body.day_hours:g}-hour day"])
