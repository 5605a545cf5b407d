"""Forms for passing the time, and for what is met on the way."""

from typing import get_args

from voidsail.commands import finding
from voidsail.model.traits import CrewQuality
from voidsail.model.values.combat import Difficulty
from voidsail.text.durations import DAY
from voidsail.text.ids import write_id
from voidsail.views.offers.staging import themes_to_stage
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, pick, tick
from voidsail.world.world import World


def wait(world: World, given: Given) -> Form:
    return Form(
        "How long do they wait?",
        "Let the time pass",
        [
            Box("duration", "For", "8 hours, 3 days, 2 weeks"),
            Box("to", "Or until", world.state.calendar.say(world.state.seconds + DAY)),
            tick("through", "Stop only if a character is in peril"),
        ],
        about="The clock stops early if something happens. With both boxes blank, it runs until then.",
    )


def encounter(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    themes = lists.words(theme.name for theme in world.rules.travel.encounter.themes)
    return Form(
        f"What does {ship.name} meet?",
        "Have the encounter",
        [pick("theme", "It meets", themes, "Whatever the dice bring")],
        about="Players see nothing of it until you show them.",
        fixed={"ship": write_id(ship.id)},
    )


def stage(world: World, given: Given) -> Form:
    ship, rules = finding.ship(world, given.get("ship")), world.rules
    foes = themes_to_stage(rules)
    return Form(
        "Prepare an enemy",
        "Prepare it",
        [
            pick("theme", "Who they are", lists.words(foes), "The last encounter, or else any ship"),
            pick("difficulty", "How hard a fight", lists.words(get_args(Difficulty)), value="fair"),
        ],
        [
            Box("name", "Its name", "One is made up"),
            pick("hull", "Hull", lists.words(rules.hulls), "One that suits"),
            pick("quality", "Its crew", lists.words(get_args(CrewQuality)), "One that suits"),
        ],
        about="It waits offstage until you start the fight. Only you see the odds.",
        fixed={"ship": write_id(ship.id)},
    )


FORMS: dict[str, Maker] = {"advance": wait, "encounter": encounter, "encounter stage": stage}
