"""A year as the players hear it: the words of scenes and places, what came of them, and monthly recaps."""

from itertools import groupby

from voidsail.text.durations import DAY, MONTH
from voidsail.views.calendar.recap import recap
from voidsail.views.log.events import players_log
from voidsail.views.log.lines import folded_lines

HEARD = {
    "scene-shown", "scene-chosen", "scene-said", "sight-shown", "errand-taken", "news", "person-met",
    "arrived", "battle-over", "melee-over", "died", "passenger-left", "job-offered", "chase-ended",
}  # fmt: skip


def _is_heard(event):
    """A patron's job is heard with its load, which a notice board's does not name."""
    return event.kind in HEARD or (event.kind == "job-taken" and not event.facts["load"][0].isdigit())


def journal(table):
    log = (event for _, event in players_log(table.state, enumerate(table.events)))
    for month, group in groupby(log, key=lambda event: event.seconds // MONTH):
        events, today = list(group), None
        for line in folded_lines((event for event in events if _is_heard(event)), table.state.calendar):
            if today != (today := line.seconds // DAY + 1):
                yield f"[Day {today}]"
            yield line.text
        title = f"RECAP of month {month + 1}"
        yield " ".join(recap(table.world, title, events, players=True, latest=False)) + "\n"
