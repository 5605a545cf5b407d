"""What the officers do in a battle."""

from voidsail.events.base import Happening, Telling, Told
from voidsail.text.names import spaced
from voidsail.text.numbers import plural


class HolesPatched(Told, tag="holes-patched"):
    count: int
    holes: int

    def words(self, t: Telling) -> str:
        return f"{t.who} patches " + plural(self.count, "hole") + f" ({self.holes} left)."


class Battened(Told, tag="battened"):
    tally = "battening down"

    def words(self, t: Telling) -> str:
        return f"{t.who} battens down."


class Dousing(Told, tag="dousing"):
    rounds: int

    def words(self, t: Telling) -> str:
        return f"{t.who} fights its fires" + (
            f": {plural(self.rounds, 'round')} to go." if self.rounds else "."
        )


class Rallied(Told, tag="rallied"):
    count: int

    def words(self, t: Telling) -> str:
        return f"The first mate of {t.who} rallies {self.count} of the fallen."


class HandLent(Told, tag="hand-lent"):
    tally = "hands lent"

    station: str

    def words(self, t: Telling) -> str:
        return f"The first mate of {t.who} lends the " + spaced(self.station) + " a hand."


class Spied(Happening, tag="spied"):
    tally = "looks by spyglass"

    other: str

    def words(self, t: Telling) -> str:
        return f"{t.who} studies {self.other} by spyglass."


class Sighted(Told, tag="sighted"):
    tally = "looks by spyglass"

    other: str
    fact: str
    sight: str

    def words(self, t: Telling) -> str:
        return f"{t.who} sees the {self.fact} of {self.other}: {self.sight}."


class AimTrained(Told, tag="aim-trained"):
    tally = "aims trained"

    face: int

    def words(self, t: Telling) -> str:
        return f"{t.who} trains its aim: its next hit is critical from {self.face} up."


class Hailed(Told, tag="hailed"):
    other: str
    message: str

    def words(self, t: Telling) -> str:
        return f"{t.who} hails {self.other}" + (f": {self.message}" if self.message else ".")


class HailCheck(Told, tag="hail-check"):
    total: int | None
    passed: bool | None

    def words(self, t: Telling) -> str:
        if self.passed is None:
            return f"{t.who} makes {self.total} on the hail."
        return f"The hail of {t.who} " + ("succeeds." if self.passed else "fails.")


class Cooked(Told, tag="cooked"):
    tally = "meals cooked"

    def words(self, t: Telling) -> str:
        return f"The cook of {t.who} makes a meal."


class MealServed(Told, tag="meal-served"):
    tally = "meals served"

    station: str
    dice: str | None

    def words(self, t: Telling) -> str:
        return (
            f"The cook of {t.who} serves the "
            + spaced(self.station)
            + (f": +{self.dice} on a roll." if self.dice else ".")
        )
