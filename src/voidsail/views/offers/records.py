"""What the pages of the chart, a check, the calendar, the log, the table and the rules offer."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from voidsail.model.ship import Ship
from voidsail.model.traits import ABILITIES
from voidsail.model.values.rulebook import Rulebook
from voidsail.rulesets import files
from voidsail.text.durations import DAY
from voidsail.text.ids import write_id
from voidsail.views.calendar.month import MonthStatus
from voidsail.views.chart.gazetteer import Entry
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.world.world import World

_ORDERS = {
    "off": "Players only answer their own rolls.",
    "propose": "Each order comes to you, to accept or reject with one tap.",
    "on": "Players take their own actions, duties and rescues. "
    "Courses, purchases and ideas still come to you.",
}
GENERATE = Offer("chart", "Generate a system", "system add", {"generate": True}, style="primary")


def for_place(place: Entry, ship: Ship | None, *, portal: bool) -> Iterator[Offer]:
    address = write_id(place.id)
    if ship and portal:
        yield Offer("portal", "Go through it", "sail", {"ship": write_id(ship.id), "portal": address})
    text, words = ("Reveal", "body reveal") if place.hidden else ("Hide", "body hide")
    yield Offer("place", text, words, {"body": address})


def for_check(groups: list[str]) -> Offer:
    who = Blank("who", "Who", choices={group: group for group in groups})
    save = Blank("save", "Roll", choices=ABILITIES)
    dc = Blank("dc", "DC", least=1, most=30)
    return Offer("check", "Call it", "check", {}, [who, save, dc], checked=True)


def cancellations(world: World, start: int, end: int) -> Iterator[Offer]:
    """An offer to cancel each event that next falls due between two times. Its slot is as a list shows it."""
    for event in world.state.scheduled.values():
        if start <= event.due_at <= end:
            slot = ("cancel", (event.due_at - world.now, event.text))
            given = {"text": write_id(event.id), "cancel": True}
            yield Offer(slot, "Cancel", "schedule", given, about=event.text, checked=True)


def for_calendar(world: World, month: MonthStatus) -> Iterator[Offer]:
    calendar = world.calendar
    yield from cancellations(world, month.days[0].at, month.days[-1].at + DAY)
    for due in {due.at: due for day in month.days for due in day.due if due.at > world.now}.values():
        yield Offer(("due", due.at), "Go to then", "advance", {"to": calendar.say(due.at)}, about=due.text)
    yield Offer("calendars", "Gregorian", "calendar set", {"file": "gregorian"})
    yield Offer("calendars", "Numbered months", "calendar set", {"file": "standard"})
    yield Offer("calendars", "Only count days", "calendar clear")
    if calendar.months:
        today = Blank("today", "Today's date", calendar.say_day(world.now))
        yield Offer("today", "Make it today's date", "calendar set", {}, [today])


def for_history(history: Mapping[str, Any], checkpoints: Iterable[str]) -> Iterator[Offer]:
    for revision in (step["revision"] for step in history["commands"]):
        about = f"just after revision {revision}"
        yield Offer(("step", revision), "Go here", "undo", {"to": revision}, about=about)
    for revision in (step["revision"] for step in history["futures"]):
        about = f"the future that ends at revision {revision}"
        yield Offer(("future", revision), "Go there", "undo", {"to": revision}, about=about)
    for name in checkpoints:
        yield Offer(("checkpoint", name), "Go here", "undo", {"to": name}, about=name)


def for_table(world: World) -> Iterator[Offer]:
    setting = Blank("setting", "Orders from the phones", choices=_ORDERS, value=world.state.orders)
    yield Offer("orders", "Set", "orders set", {}, [setting])


def for_rules(book: Rulebook) -> Iterator[Offer]:
    """A change of rules is checked only when it is given, since mixing them is slow."""
    preset = Blank("rules", "Rule set", choices={name: name for name in files.presets()}, value=book.preset)
    yield Offer("rules", "Change", "rules set", {}, [preset], checked=True)
    for key in (*book.house, *book.dormant):
        yield Offer(("reset", key), "Reset", "rules set", {"reset": key}, about=key, checked=True)
