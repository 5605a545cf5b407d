"""What the officers do in a battle."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural


class HolesPatched(PublicEvent, tag="holes-patched"):
    count: int
    holes: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} patches " + plural(self.count, "hole") + f" ({self.holes} left)."


class Battened(PublicEvent, tag="battened"):
    plural_name = "battening down"

    def words(self, context: EventContext) -> str:
        return f"{context.who} battens down."


class Trimmed(PublicEvent, tag="trimmed"):
    plural_name = "trims"

    speed: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is trimmed: {self.speed:+} Speed in its next turn."


class AimTaken(PublicEvent, tag="aim-taken"):
    plural_name = "aims taken"

    bonus: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} takes aim: {self.bonus:+} on its attacks in its next turn."


class Dousing(PublicEvent, tag="dousing"):
    rounds: int

    def words(self, context: EventContext) -> str:
        left = f": {plural(self.rounds, 'round')} to go" if self.rounds else ""
        return f"{context.who} fights its fires{left}."


class Rallied(PublicEvent, tag="rallied"):
    count: int

    def words(self, context: EventContext) -> str:
        return f"The first mate of {context.who} rallies {self.count} of the fallen."


class HandLent(PublicEvent, tag="hand-lent"):
    plural_name = "hands lent"

    station: str

    def words(self, context: EventContext) -> str:
        return f"The first mate of {context.who} lends the " + key_as_words(self.station) + " a hand."


class Spied(EventKind, tag="spied"):
    plural_name = "looks by spyglass"

    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} studies {self.other} by spyglass."


class Sighted(PublicEvent, tag="sighted"):
    plural_name = "looks by spyglass"

    other: str
    fact: str
    sight: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} sees the {self.fact} of {self.other}: {self.sight}."


class AimTrained(PublicEvent, tag="aim-trained"):
    plural_name = "aims trained"

    face: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} trains its aim: its next hit is critical from {self.face} up."


class Hailed(PublicEvent, tag="hailed"):
    other: str
    message: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} hails {self.other}" + (f": {self.message}" if self.message else ".")


class HailCheck(PublicEvent, tag="hail-check"):
    total: int | None
    passed: bool | None

    def words(self, context: EventContext) -> str:
        if self.passed is None:
            return f"{context.who} rolls {self.total} on the hail."
        return f"The hail of {context.who} " + ("succeeds." if self.passed else "fails.")


class Cooked(PublicEvent, tag="cooked"):
    plural_name = "meals cooked"

    def words(self, context: EventContext) -> str:
        return f"The cook of {context.who} makes a meal."


class MealServed(PublicEvent, tag="meal-served"):
    plural_name = "meals served"

    station: str
    dice: str | None

    def words(self, context: EventContext) -> str:
        bonus = f": +{self.dice} on a roll" if self.dice else ""
        return f"The cook of {context.who} serves the {key_as_words(self.station)}{bonus}."
