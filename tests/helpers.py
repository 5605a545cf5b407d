"""What several test modules share."""

import math
import sys
from functools import wraps
from pathlib import Path

import pytest

from voidsail import Campaign
from voidsail.store.file import CampaignFile
from voidsail.store.state import decode_state, read_state

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
PRESETS = ("bubble", "spheres", "astral", "vacuum")
HOUR, DAY = 3_600, 86_400
GP = 100  # in copper


def cruise(million_miles):
    """Seconds of plain cruising, at 100 million miles a day."""
    return million_miles * DAY // 100


# Under the astral rules, a tradesman takes off or lands by flying a mile at 50 ft a round, in whole rounds.
TAKEOFF = 6 * math.ceil(5_280 / 50)
# The worlds of `pair` are 150 million miles apart.
NEAR_TO_FAR = TAKEOFF + cruise(150) + TAKEOFF


def built_once(build):
    """For a fixture that only builds a campaign, with `new` or `shell`. Each test gets a copy of its file."""
    kept = []

    @wraps(build)
    def fixture(**given):
        if not kept:
            build(**given)
            (path,) = Path().glob("*.voidsail")
            kept.extend((path, path.read_bytes()))
            path.unlink()
        path, data = kept
        with path.open("xb") as copy:
            copy.write(data)
        return given.get("shell") or Campaign(path.absolute())

    return fixture


def symlink(path, target):
    if sys.platform == "win32":
        pytest.skip("the rest needs a symbolic link, which Windows lets only an administrator make")
    path.symlink_to(target)


def state_of(game):
    with CampaignFile(game.path).transaction() as db:
        return decode_state(read_state(db)[2])


def who(game, name):
    return game.status(name)["creatures"][0]


def ship(game, name="Monarch"):
    return game.status(name)["ships"][0]


def times(answer, kind):
    return [event["seconds"] for event in answer["events"] if event["kind"] == kind]


def rolls(answer):
    return [roll for event in answer["events"] for roll in event.get("rolls", ())]


def chart(game, text):
    """Add a system from TOML text."""
    path = game.path.with_suffix(".toml")
    path.write_text(text, encoding="utf-8")
    game.system.add(path)
    path.unlink()


def pair(name="Pair", near="Near", far="Far", extra=""):
    """Two still worlds in line, at 100 and 250 million miles."""
    return f"""name = "{name}"
{extra}
[[body]]
name = "{near}"
orbit = "100M"
size = "C"
[[body]]
name = "{far}"
orbit = "250M"
size = "D"
"""


def freeze(game):
    """Put the party's ship in a system where space is below zero."""
    chart(game, pair(extra="temperature_f = -10"))
    game.ship.set(at="Near")


def crewed(game, pilots=1, at=None, **options):
    """A tradesman called Monarch with wizards for pilots, who are crew enough, and no encounters."""
    game.rules.set("travel.encounter.percent=0")
    game.ship.add("Monarch", hull="tradesman", at=at, **{"min_crew": 1} | options)
    for name in ("Ada", "Bo", "Cy")[:pilots]:
        game.crew.add(name, classes="wizard 10", station="pilot", hp=30)
    return game


def alone(game, hull="tradesman", **traits):
    """A ship in open space with one sailor, Sam."""
    game.ship.add("Monarch", hull=hull)
    game.crew.add("Sam", **traits)
    return game
