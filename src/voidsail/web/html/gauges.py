"""A ship's four dials, for the game master or the players."""

from msgspec import Struct

from voidsail.text.durations import DAY, MONTH, say_duration
from voidsail.text.names import short_list
from voidsail.text.numbers import plural
from voidsail.views.page import Tone
from voidsail.views.players.shapes import OurAir, OurHelm, OurShip
from voidsail.views.status.shapes import AirStatus, HelmStatus, ShipStatus

_AIR: dict[str, Tone] = {"fresh": "good", "stale": "warn", "foul": "warn"}


class Gauge(Struct, frozen=True):
    """One dial. `share` is how full it is, or None if nothing is being counted."""

    name: str
    share: float | None
    reading: str
    detail: str
    tone: Tone


def _tone(share: float) -> Tone:
    return "good" if share > 0.3 else "warn" if share > 0.1 else "bad"


def _air(air: AirStatus | OurAir) -> Gauge:
    tone = _AIR.get(air.quality, "bad")
    left = (1 if tone == "good" else 0.25) if air.used is None else 1 - air.used  # nominal, if not counted
    share = 0 if tone == "bad" else left
    lasts = air.changes_in or 0
    lasts -= lasts % DAY if lasts > 10 * DAY else 0  # the hours would not fit under the dial
    detail = f"for {say_duration(lasts)}" if lasts else "renewed" if air.renewing else ""
    detail = ", ".join(filter(None, (detail, "extreme cold" if air.cold else "")))
    reading = "No air" if air.quality == "none" else air.quality.title()
    return Gauge("Air", share, reading, detail, "bad" if air.cold else tone)


def _food(ship: ShipStatus | OurShip) -> Gauge:
    if ship.rations is None:
        return Gauge("Food", None, "Not counted", "", "dim")
    days, rations = ship.meals_left, plural(ship.rations, "ration")
    rations += f", ×{ship.ration_feeds} with a cook" if ship.ration_feeds > 1 else ""
    sharing = f"sharing with {short_list(ship.shares_food_with)}" if ship.shares_food_with else ""
    if days is None:
        return Gauge("Food", 1, rations, sharing or "nobody eats", "good")
    share = min(1, days * DAY / MONTH)
    ends_before_port = days < (ship.arrives_in or 0) // DAY
    tone: Tone = "bad" if not days else "warn" if ends_before_port or days < 4 else "good"
    return Gauge("Food", share, plural(days, "day"), ", ".join(filter(None, (rations, sharing))), tone)


def _helm(helm: HelmStatus | OurHelm) -> Gauge:
    if not helm.running:
        return Gauge("Helm", 0, "Stopped", "", "bad")
    if not helm.takes_pilot:
        return Gauge("Helm", 1, "Running", f"Speed {helm.speed}", "good")
    if helm.pilot is None:
        return Gauge("Helm", 0, "Resting" if helm.bill and helm.watch else "No pilot", "", "warn")
    if not helm.watch:
        return Gauge("Helm", 1, f"Speed {helm.speed}", helm.pilot, "good")
    left = helm.watch - (helm.time_on or 0)
    reading = say_duration(abs(left)) + ("" if left >= 0 else " over")
    return Gauge("Helm", max(0, left) / helm.watch, reading, helm.pilot, "good" if left > 0 else "bad")


def _hull(ship: ShipStatus | OurShip) -> Gauge:
    share = ship.hp / ship.max_hp
    detail = plural(ship.holes, "hole") if ship.holes else f"AC {ship.ac}, threshold {ship.threshold}"
    if ship.wrecked:
        return Gauge("Hull", 0, "Wrecked", "", "bad")
    return Gauge("Hull", share, f"{ship.hp} / {ship.max_hp}", detail, _tone(share))


def gauges(ship: ShipStatus | OurShip) -> list[Gauge]:
    return [_air(ship.air), _food(ship), _helm(ship.helm), _hull(ship)]
