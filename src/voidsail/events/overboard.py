"""Going over the side, and coming back."""

from voidsail.events.base import Telling, Told
from voidsail.text.durations import say_duration

_WAYS_BACK = {
    "line": "is hauled aboard.",
    "ship": "is picked up.",
    "itself": "is back aboard.",
    "overruled": "is rescued, by the game master's word.",
}


class Tethered(Told, tag="tethered"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} goes over the side, and the tether holds. Climbing back costs {self.feet} ft."


class CaughtRail(Told, tag="caught-rail"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} goes over the side and catches the rail. Climbing back costs {self.feet} ft."


class WentOverboard(Told, tag="overboard"):
    def words(self, t: Telling) -> str:
        return f"{t.who} misses the rail and is overboard."


class Climbed(Told, tag="climbed"):
    def words(self, t: Telling) -> str:
        return f"{t.who} gets back over the rail."


class Adrift(Told, tag="adrift"):
    at_sea: bool = False

    def words(self, t: Telling) -> str:
        return f"{t.who} is adrift" + (" in the Astral Sea." if self.at_sea else ", outside the air.")


class StillAdrift(Told, tag="still-adrift"):
    def words(self, t: Telling) -> str:
        return f"{t.who} is adrift already; the clocks run on."


class CaughtLine(Told, tag="caught-line"):
    seconds: int

    def words(self, t: Telling) -> str:
        return f"{t.who} catches the line, and will be aboard in {say_duration(self.seconds)}."


class MissedLine(Told, tag="missed-line"):
    seconds: int

    def words(self, t: Telling) -> str:
        return f"{t.who} misses the line."


class TurningBack(Told, tag="turning-back"):
    seconds: int

    def words(self, t: Telling) -> str:
        return f"{t.who} turns back; the pick-up is in {say_duration(self.seconds)}."


class PushedOff(Told, tag="pushed-off"):
    feet: int
    way: str

    def words(self, t: Telling) -> str:
        return (
            f"{t.who} moves {self.way} the ship at {self.feet} ft a round."
            if self.feet
            else f"{t.who} stops drifting."
        )


class BackInAir(Told, tag="back-in-air"):
    def words(self, t: Telling) -> str:
        return f"{t.who} is in the ship's air again."


class ShipGone(Told, tag="ship-gone"):
    def words(self, t: Telling) -> str:
        return f"{t.who} reaches the place where the ship was; it has sailed on."


class PickedUp(Told, tag="picked-up"):
    by: str

    def words(self, t: Telling) -> str:
        return f"{t.who} {_WAYS_BACK[self.by]}"


class StartedFalling(Told, tag="falling"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} is falling, from {self.feet:,} ft."


class Fell(Told, tag="fell"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} falls {self.feet:,} ft."


class StillHanging(Told, tag="still-hanging"):
    names: str

    def words(self, t: Telling) -> str:
        return f"{t.who} cannot take off or land, with {self.names} hanging over the side."


class Tumbled(Told, tag="tumbled"):
    tally = "who keep their feet"

    passed: bool

    def words(self, t: Telling) -> str:
        return f"{t.who} " + ("holds on as the deck tips." if self.passed else "tumbles as the deck tips.")


class Compartment(Told, tag="compartment"):
    passed: bool

    def words(self, t: Telling) -> str:
        return f"{t.who} " + ("gets out of" if self.passed else "is caught in") + " the holed compartment."


class Adapted(Told, tag="adapted"):
    def words(self, t: Telling) -> str:
        return f"{t.who} is used to high gravity now."


class ClimbedBack(Told, tag="climbed-back"):
    def words(self, t: Telling) -> str:
        return f"{t.who} climbs back aboard."
