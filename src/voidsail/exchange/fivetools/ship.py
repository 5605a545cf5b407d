"""One of 5etools' vehicles."""

import re

from voidsail import limits
from voidsail.errors import Refusal, quoted
from voidsail.exchange import figures
from voidsail.exchange.contents import WEAPONS, Notices
from voidsail.exchange.fivetools.monster import feet
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import ShipSheet
from voidsail.model.ship import Mounted
from voidsail.model.traits import ABILITIES

# Each key is either read below, or cannot change a figure that is kept.
_KEYS = """
    name vehicleType hull capCrew capPassenger dimensions speed movement weapon _copy _mod _versions source
    page size terrain capCrewNote capCargo cost pace immune conditionImmune control action entries srd srd52
    basicRules otherSources hasToken hasFluff hasFluffImages tokenUrl tokenHref tokenCredit trait other
    actionThresholds fluff reprintedAs
"""
_UNDERSTOOD = {*ABILITIES, *_KEYS.split()}


def _flying(vehicle: Node, notices: Notices) -> int:
    """The flying speed. A bare speed counts as that. A `SHIP` lists speeds under the parts that move it."""
    speed = vehicle["speed"]
    if speed.numeric or speed["fly"]:
        return feet(speed["fly"] or speed)
    ways = [
        way for part in vehicle["movement"].each() for way in part["speed"].each() + part["locomotion"].each()
    ]
    flown = [feet(way["entries.0"]) for way in ways if way["mode"].word in ("air", "fly", "flying", "space")]
    if (ways or speed) and not any(flown):
        notices.ignored.append("speeds that are not for flying")
    return max(flown, default=0)


def read_ship(name: str, vehicle: Node, notices: Notices) -> ShipSheet:
    if vehicle["vehicleType"].word not in ("spelljammer", "ship", "elemental-airship"):
        raise Refusal(f"it is not a ship, but a vehicle of the type {quoted(vehicle['vehicleType'].text)}")
    figures.report_unknown_keys(vehicle, _UNDERSTOOD, notices)
    hull = {
        "hp": vehicle["hull.hp"].number(),
        "ac": vehicle["hull.ac"].number(),
        "threshold": vehicle["hull.dt"].number(),
        "max_crew": vehicle["capCrew"].number() + vehicle["capPassenger"].number(),
        "keel": feet(vehicle["dimensions.0"]),
        "beam": feet(vehicle["dimensions.1"]),
        "fly": _flying(vehicle, notices),
        "cargo": vehicle["capCargo"].number() if vehicle["capCargo"].numeric else 0,
    }
    limits.within(len(vehicle["weapon"].each()), 0, WEAPONS, "the number of weapons")
    arms = [weapon for stated in vehicle["weapon"].each() for weapon in _weapons(stated, notices)]
    notices.ignored.append("cost and features")
    return figures.ship_sheet(name, hull, arms, notices)


def _weapons(stated: Node, notices: Notices) -> list[Mounted]:
    lines = [line.text for part in (*stated["action"].each(), stated) for line in part["entries"].each()]
    attacks = [line for line in lines if "{@damage" in line]
    text = next((line for line in attacks if "{@hit" in line), "".join(attacks[:1]))
    damage = re.search(r"\{@damage ([^{}|]+)[^{}]{0,99}\}\)? *(\w*)", text)
    if re.search(r"damage (?:and|plus) [0-9]+ \(\{@damage", text):
        notices.ignored.append(figures.SECOND_DAMAGE)
    reach = re.search(r"range ([0-9,.]{1,7})(?:/([0-9,.]{1,7}))?", text)
    near, far = (Node(part).numbers_in_text() for part in reach.groups()) if reach else ([], [])
    weapon = {
        **{key: stated[key].number() for key in ("ac", "hp", "crew")},
        "attack": int(hit[1]) if (hit := re.search(r"\{@hit ([+-]?[0-9]{1,3})", text)) else 0,
        "damage": damage and damage[1],
        "damage_type": damage and damage[2].lower(),
        "range_ft": sum(near),
        "long_range_ft": sum(far),
    }
    return figures.weapons(stated["name"].text, stated["count"].number(1), weapon, notices)
