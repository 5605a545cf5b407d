"""What happens to ships."""

from voidsail.events.base import Happening, Telling, Told
from voidsail.text.durations import say_duration
from voidsail.text.names import spaced

STOPPAGES = {
    "stopped": "by order",
    "unfed": "its forge has no iron",
    "broken": "it is broken",
    "spent": "its crystal is spent",
    "empty": "its seat is empty",
    "drained": "it was drained",
    "taken": "its bubble was taken",
    "out": "it is out for a while",
    "missing": "there is none",
    "untended": "it needs its minimum crew, with a forgemaster among them",
}


class ShipCrewed(Happening, tag="ship-crewed"):
    count: int
    quality: str

    def words(self, t: Telling) -> str:
        return f"{t.who} is given a {self.quality} crew of {self.count}."


class ShipArmed(Told, tag="ship-armed"):
    weapons: str

    def words(self, t: Telling) -> str:
        return f"{t.who} now carries " + (spaced(self.weapons) or "no weapons") + "."


class WeaponDamage(Told, tag="weapon-damage"):
    weapon: str
    amount: int
    hp: int

    def words(self, t: Telling) -> str:
        return f"The {spaced(self.weapon)} of {t.who} takes {self.amount} damage ({self.hp} hp left)."


class ShipHired(Told, tag="ship-hired"):
    count: int
    quality: str
    gp: int

    def words(self, t: Telling) -> str:
        return f"{t.who} signs on {self.count} {self.quality} crew, for {self.gp:,} gp a month."


class Lashing(Told, tag="lashing"):
    seconds: int | None

    def words(self, t: Telling) -> str:
        return f"The survivors of {t.who} are lashing up a ship, ready " + (
            f"in {say_duration(self.seconds)}." if self.seconds else "at the end of the round."
        )


class LashedUp(Told, tag="lashed-up"):
    hp: int
    tons: int

    def words(self, t: Telling) -> str:
        return (
            f"{t.who} is a temporary ship of {self.tons} tons and {self.hp} hp. "
            "It can neither land nor take off."
        )


class LashFailed(Told, tag="lash-failed"):
    def words(self, t: Telling) -> str:
        return f"Nobody is left to finish lashing up {t.who}."


class ShipAdded(Told, tag="ship-added"):
    hull: str
    where: str
    place: str
    offstage: bool = False

    def words(self, t: Telling) -> str:
        return f"{t.who} ({self.hull}{', offstage' * self.offstage}) lies {self.where} {self.place}."


class Revealed(Told, tag="revealed"):
    def words(self, t: Telling) -> str:
        return f"{t.who} comes into view."


class ShipDamage(Told, tag="ship-damage"):
    amount: int
    type: str | None
    hp: int

    def words(self, t: Telling) -> str:
        return (
            f"{t.who} takes {self.amount} "
            + (f"{self.type} " if self.type else "")
            + f"damage ({self.hp} hp left)."
        )


class ShipUnhurt(Told, tag="ship-unhurt"):
    amount: int
    type: str | None
    threshold: int

    def words(self, t: Telling) -> str:
        return f"{self.amount} " + (f"{self.type} " if self.type else "") + f"damage does {t.who} no harm."


class Holed(Told, tag="holed"):
    holes: int
    most: int

    def words(self, t: Telling) -> str:
        return f"{t.who} is holed ({self.holes} of the {self.most} that break it up)."


class Wrecked(Told, tag="wrecked"):
    def words(self, t: Telling) -> str:
        return f"{t.who} breaks up."


class Repaired(Told, tag="repaired"):
    hp: int
    helm: bool

    def words(self, t: Telling) -> str:
        return f"{t.who} is repaired ({self.hp} hp)" + (
            ", and its helm can be started." if self.helm else "."
        )


class Shocked(Told, tag="shocked"):
    seconds: int

    def words(self, t: Telling) -> str:
        return f"{t.who} reels from the shock, and cannot pilot for {say_duration(self.seconds)}."


class AirChanged(Told, tag="air-changed"):
    quality: str

    def words(self, t: Telling) -> str:
        return {"none": f"{t.who} has no air.", "fresh": f"The air of {t.who} is fresh again."}.get(
            self.quality, f"The air of {t.who} turns {self.quality}."
        )


class ColdSetIn(Told, tag="cold"):
    def words(self, t: Telling) -> str:
        return f"Extreme cold sets in aboard {t.who}."


class Warmed(Told, tag="warm"):
    def words(self, t: Telling) -> str:
        return f"{t.who} is warm again."


class BubbleTaken(Told, tag="bubble-taken"):
    def words(self, t: Telling) -> str:
        return f"The bubble of {t.who} is taken."


class CabinAirless(Told, tag="cabin-airless"):
    cabin: str

    def words(self, t: Telling) -> str:
        return f"The air in {self.cabin} on {t.who} is used up."


class Breached(Told, tag="breached"):
    cabin: str | None
    empty: bool

    def words(self, t: Telling) -> str:
        if not self.cabin:
            return f"{t.who} is breached."
        return f"{t.who} is breached at {self.cabin}" + (", where nobody is." if self.empty else ".")


class Repressurised(Told, tag="repressurised"):
    cabin: str | None

    def words(self, t: Telling) -> str:
        return f"{t.who} is repressurised" + (f" at {self.cabin}." if self.cabin else ".")


class ShipsJoined(Told, tag="ships-joined"):
    other: str

    def words(self, t: Telling) -> str:
        return f"{t.who} comes alongside {self.other}."


class SetsDown(Told, tag="sets-down"):
    def words(self, t: Telling) -> str:
        return f"The gravity plane of {t.who} now sets down for the ships that touch it."


class ShipsParted(Told, tag="ships-parted"):
    other: str

    def words(self, t: Telling) -> str:
        return f"{t.who} parts from {self.other}."


class HelmStopped(Told, tag="helm-stopped"):
    why: str

    def words(self, t: Telling) -> str:
        return f"The helm of {t.who} stops: " + STOPPAGES[self.why] + "."


class HelmStarted(Told, tag="helm-started"):
    def words(self, t: Telling) -> str:
        return f"The helm of {t.who} starts."


class HelmFaltered(Told, tag="helm-faltered"):
    seconds: int

    def words(self, t: Telling) -> str:
        return f"The helm of {t.who} coughs, and is out for {say_duration(self.seconds)}."


class BillSet(Told, tag="bill"):
    pilots: str

    def words(self, t: Telling) -> str:
        return f"The watch bill of {t.who} is {self.pilots}."


class TookHelm(Told, tag="took-helm"):
    tally = "changes of watch"

    pilot: str

    def words(self, t: Telling) -> str:
        return f"{self.pilot} takes the helm of {t.who}."


class PilotRests(Told, tag="pilot-rests"):
    tally = "pilot's rests"

    def words(self, t: Telling) -> str:
        return f"{t.who} waits while its pilot rests."


class NoPilot(Told, tag="no-pilot"):
    def words(self, t: Telling) -> str:
        return f"{t.who} has no pilot, and stops."


class Collapsed(Told, tag="collapsed"):
    def words(self, t: Telling) -> str:
        return f"{t.who} passes out at the helm."


class DuelTie(Told, tag="duel-tie"):
    challenger: str
    holder: str

    def words(self, t: Telling) -> str:
        return f"The duel of {self.challenger} and {self.holder} is tied."


class DuelWon(Told, tag="duel"):
    winner: str
    loser: str

    def words(self, t: Telling) -> str:
        return f"{self.winner} wins the helm of {t.who}; {self.loser} cannot attune until free of exhaustion."


class ShipFalling(Told, tag="ship-falling"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} is falling, from {self.feet:,} ft."


class ShipFell(Told, tag="ship-fell"):
    slowed: bool
    feet: int

    def words(self, t: Telling) -> str:
        return (
            f"{t.who} falls" + (", slowed by its pilot" if self.slowed else "") + f": {self.feet:,} ft to go."
        )


class FallEnded(Told, tag="fall-ended"):
    feet: int

    def words(self, t: Telling) -> str:
        return f"{t.who} stops falling, at {self.feet:,} ft."


class ShipStruck(Told, tag="ship-struck"):
    feet: int
    place: str

    def words(self, t: Telling) -> str:
        return f"{t.who} strikes {self.place}, as from {self.feet:,} ft."


class Unseated(Told, tag="relieved"):
    other: str

    def words(self, t: Telling) -> str:
        return f"{t.who} leaves the helm of {self.other}, and is relieved."


class Concentrated(Told, tag="concentration"):
    passed: bool

    def words(self, t: Telling) -> str:
        return f"{t.who} " + ("keeps hold of the helm." if self.passed else "loses hold of the helm.")


class Drained(Told, tag="drained"):
    amount: int
    max_hp: int

    def words(self, t: Telling) -> str:
        return f"The helm feeds on {t.who}, whose hit point maximum falls by {self.amount} to {self.max_hp}."


class Restored(Told, tag="restored"):
    def words(self, t: Telling) -> str:
        return f"{t.who} has back all that the helm took."


class IronBurnt(Told, tag="iron-burnt"):
    tally = "stokings"

    good: str

    def words(self, t: Telling) -> str:
        return f"The forge of {t.who} takes a tenth of a ton of {self.good}."


class HelmOverruled(Happening, tag="helm-overruled"):
    built_for: str
    helm: str

    def words(self, t: Telling) -> str:
        return f"Overruled: {t.who} is built for the {self.built_for} helm, and has the {self.helm} one."


class Scorching(Told, tag="heat"):
    def words(self, t: Telling) -> str:
        return f"{t.who} lies in a killing heat."
