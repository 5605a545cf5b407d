"""Going over the side, and coming back."""

from voidsail.events.base import EventContext, PublicEvent
from voidsail.text.durations import say_duration

_WAYS_BACK = {
    "line": "is hauled aboard.",
    "ship": "is picked up.",
    "itself": "is back aboard.",
    "overruled": "is rescued, by the game master's word.",
}


class Tethered(PublicEvent, tag="tethered"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} goes over the side, and the tether holds. Climbing back costs {self.feet} ft."


class CaughtRail(PublicEvent, tag="caught-rail"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} goes over the side and catches the rail. Climbing back costs {self.feet} ft."


class WentOverboard(PublicEvent, tag="overboard"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} misses the rail and is overboard."


class Climbed(PublicEvent, tag="climbed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} gets back over the rail."


class Adrift(PublicEvent, tag="adrift"):
    at_sea: bool = False

    def words(self, context: EventContext) -> str:
        return f"{context.who} is adrift" + (" in the Astral Sea." if self.at_sea else ", outside the air.")


class StillAdrift(PublicEvent, tag="still-adrift"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is adrift already; their air and other timers keep running."


class CaughtLine(PublicEvent, tag="caught-line"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} catches the line, and will be aboard in {say_duration(self.seconds)}."


class MissedLine(PublicEvent, tag="missed-line"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} misses the line."


class TurningBack(PublicEvent, tag="turning-back"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} turns back; the pick-up is in {say_duration(self.seconds)}."


class PushedOff(PublicEvent, tag="pushed-off"):
    feet: int
    way: str

    def words(self, context: EventContext) -> str:
        if not self.feet:
            return f"{context.who} stops drifting."
        return f"{context.who} moves {self.way} the ship at {self.feet} ft a round."


class BackInAir(PublicEvent, tag="back-in-air"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is in the ship's air again."


class ShipGone(PublicEvent, tag="ship-gone"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} reaches the place where the ship was; it has sailed on."


class PickedUp(PublicEvent, tag="picked-up"):
    by: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} {_WAYS_BACK[self.by]}"


class StartedFalling(PublicEvent, tag="falling"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is falling, from {self.feet:,} ft."


class Fell(PublicEvent, tag="fell"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} falls {self.feet:,} ft."


class StillHanging(PublicEvent, tag="still-hanging"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} cannot take off or land, with {self.names} hanging over the side."


class Tumbled(PublicEvent, tag="tumbled"):
    plural_name = "who keep their feet"

    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + (
            "holds on as the deck tips." if self.passed else "tumbles as the deck tips."
        )


class Compartment(PublicEvent, tag="compartment"):
    passed: bool

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} " + ("gets out of" if self.passed else "is caught in") + " the holed compartment."
        )


class Adapted(PublicEvent, tag="adapted"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is used to high gravity now."


class ClimbedBack(PublicEvent, tag="climbed-back"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} climbs back aboard."
