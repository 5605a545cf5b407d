"""Forms for factions, plans, scenes, the calendar and what is scheduled."""

from msgspec.structs import asdict, replace

from voidsail.commands.world.faction import faction_named
from voidsail.commands.world.plan import plan_named
from voidsail.events.story.world import say_standing
from voidsail.exchange.calendars.lines import fits_in_lines, write_holidays, write_leap, write_months
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING
from voidsail.play.story import cast
from voidsail.rulesets.scenes import library
from voidsail.text.dates import say_with_weekday
from voidsail.text.durations import DAY
from voidsail.text.ids import write_id
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, confirm, lines, named, pick, tick
from voidsail.world.world import World

_STANDINGS = {str(value): say_standing(value) for value in range(BEST_STANDING, WORST_STANDING - 1, -1)}
_FACTION = (
    named("Name", "The Brine Court"),
    pick("standing", "The party's standing", _STANDINGS, value=0),
    lines("description", "What players are told"),
    lines("secret", "Its secret"),
    tick("public", "Players know of it"),
)


def faction(world: World, given: Given) -> Form:
    return Form("Add a faction", "Add the faction", _FACTION)


def edit_faction(world: World, given: Given) -> Form:
    found = faction_named(world, given.get("faction", ""))
    present = asdict(found) | {"public": not found.hidden}
    return Form(
        f"Edit {found.name}", "Save", _FACTION, fixed={"faction": write_id(found.id)}, present=present
    )


def remove_faction(world: World, given: Given) -> Form:
    found = faction_named(world, given.get("faction", ""))
    about = "Its people, ships, places and plans stay, and belong to nobody."
    return confirm(f"Remove {found.name}?", "Remove", about, faction=write_id(found.id))


def _plan_boxes(world: World, owner: int | None = None) -> list[Box]:
    choices = {"none": "Nobody's"} | lists.people_and_factions(world)
    if whose := cast.with_id(world, owner):
        choices[write_id(whose.id)] = whose.name
    own = write_id(whose.id) if whose else "none"
    return [named("Name", "Empty the granaries"), pick("of", "Whose it is", choices, value=own)]


def plan(world: World, given: Given) -> Form:
    boxes = [*_plan_boxes(world), tick("wait", "It waits to be started")]
    return Form("Write a plan", "Add the plan", boxes, about="Name it now, and then add its steps.")


def edit_plan(world: World, given: Given) -> Form:
    found = plan_named(world, given.get("plan", ""))
    boxes, fixed = _plan_boxes(world, found.of), {"plan": write_id(found.id)}
    return Form(f"Edit {found.name}", "Save", boxes, fixed=fixed, present={"name": found.name})


def remove_plan(world: World, given: Given) -> Form:
    found = plan_named(world, given.get("plan", ""))
    about = "What its steps have done stays done."
    return confirm(f"Remove {found.name}?", "Remove", about, plan=write_id(found.id))


def drop_step(world: World, given: Given) -> Form:
    found, number = plan_named(world, given.get("plan", "")), given.get("number", "")
    question, about = f"Drop step {number} of {found.name}?", "Any later steps come sooner."
    return confirm(question, "Drop it", about, plan=write_id(found.id), number=number)


def remove_scene(world: World, given: Given) -> Form:
    name = given.get("id", "")
    scene = library.lookup(world.state.rulebook, name)
    about = "If it took the place of a shipped scene, that one returns."
    return confirm(f"Remove {(scene and scene.title) or name}?", "Remove", about, id=name)


def schedule(world: World, given: Given) -> Form:
    return Form(
        "What will happen, and when?",
        "Schedule it",
        [
            lines("text", "What happens", "The tribute falls due", required=True),
            Box("in", "How long from now", "3d"),
            Box("at", "Or on this date", world.calendar.say(world.now + DAY)),
            Box("every", "And again every", "Never"),
            tick("public", "Players see it coming"),
        ],
        about="The clock stops when it comes. A time is written as 8h, 3d or 2w.",
    )


def note(world: World, given: Given) -> Form:
    subjects = lists.people(world) | lists.ships(world) | lists.places(world)
    boxes = [
        lines("text", "The note", required=True),
        pick("about", "Keep it with", subjects, "The log alone"),
        Box("due", "It falls due on", "No date"),
        tick("open", "It is a loose end, listed until I close it"),
        tick("public", "Players see it too"),
    ]
    return Form("Open a thread" if "open" in given else "Make a note", "Write it down", boxes)


def calendar(world: World, given: Given) -> Form:
    """With `change`, the form starts from the calendar in use."""
    now = world.calendar
    boxes = [
        named("Its name", "Harbour Reckoning"),
        Box("today", "Today's date", "1 Thaw 412"),
        replace(
            lines("months", "Its months, one to a line, each with its days", "Thaw 30\nHighsun 31"),
            required=True,
            help="Write “Thaw 28/29” for a month that is longer in a leap year, and “Midwinter 1 festival” "
            "for days outside the week.",
        ),
        lines("weekdays", "Its weekdays, with commas between", "Sailday, Netday, Restday"),
    ]
    more = [
        Box("era", "Written after the year", "HR"),
        Box("leap", "Years from one leap year to the next", "No leap years", help="A number, or gregorian."),
        lines("holidays", "Holidays, one to a line", "Lamp Night: 12 Thaw"),
        pick("system", "It is kept", lists.things(world.state.systems.values()), "Everywhere"),
    ]
    about = "No time passes: only the way that dates are written changes."
    if "change" not in given or not fits_in_lines(now):
        return Form("Make a calendar", "Use this calendar", boxes, more, about)
    values = {
        "name": now.name,
        "today": say_with_weekday(now, world.now),
        "months": write_months(now),
        "weekdays": ", ".join(now.weekdays),
        "era": now.era,
        "leap": write_leap(now),
        "holidays": write_holidays(now),
    }
    filled = [replace(box, value=values[box.name]) for box in (*boxes, *more) if box.name in values]
    return Form(f"Change {now.name}", "Save", filled, about=about)


def night(world: World, given: Given) -> Form:
    return Form(
        f"Start night {len(world.state.nights) + 1}",
        "Start the night",
        [Box("title", "A title, if you like", "Players are not told it")],
        about="The night's recap begins here, and you can come back to this moment.",
    )


FORMS: dict[str, Maker] = {
    "faction add": faction,
    "faction set": edit_faction,
    "faction remove": remove_faction,
    "plan add": plan,
    "plan set": edit_plan,
    "plan remove": remove_plan,
    "plan drop": drop_step,
    "scene remove": remove_scene,
    "schedule": schedule,
    "note": note,
    "night start": night,
    "calendar make": calendar,
}
