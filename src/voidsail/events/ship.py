"""What happens to ships."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.names import key_as_words


class ShipCrewed(EventKind, tag="ship-crewed"):
    count: int
    quality: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is given a {self.quality} crew of {self.count}."


class ShipArmed(PublicEvent, tag="ship-armed"):
    weapons: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} now carries " + (key_as_words(self.weapons) or "no weapons") + "."


class WeaponDamage(PublicEvent, tag="weapon-damage"):
    weapon: str
    amount: int
    hp: int

    def words(self, context: EventContext) -> str:
        who = context.who
        return f"The {key_as_words(self.weapon)} of {who} takes {self.amount} damage ({self.hp} hp left)."


class ShipHired(PublicEvent, tag="ship-hired"):
    count: int
    quality: str
    gp: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} signs on {self.count} {self.quality} crew, for {self.gp:,} gp a month."


class Lashing(PublicEvent, tag="lashing"):
    seconds: int | None

    def words(self, context: EventContext) -> str:
        when = f"in {say_duration(self.seconds)}" if self.seconds else "at the end of the round"
        return f"The survivors of {context.who} are lashing up a ship, ready {when}."


class LashedUp(PublicEvent, tag="lashed-up"):
    hp: int
    tons: int

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} is a temporary ship of {self.tons} tons and {self.hp} hp. "
            "It can neither land nor take off."
        )


class LashFailed(PublicEvent, tag="lash-failed"):
    def words(self, context: EventContext) -> str:
        return f"Nobody is left to finish lashing up {context.who}."


class ShipAdded(PublicEvent, tag="ship-added"):
    hull: str
    where: str
    place: str
    offstage: bool = False

    def words(self, context: EventContext) -> str:
        hull = f"{self.hull}, offstage" if self.offstage else self.hull
        return f"{context.who} ({hull}) lies {self.where} {self.place}."


class Revealed(PublicEvent, tag="revealed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} comes into view."


class ShipDamage(PublicEvent, tag="ship-damage"):
    amount: int
    type: str | None
    hp: int

    def words(self, context: EventContext) -> str:
        damage = f"{self.type} damage" if self.type else "damage"
        return f"{context.who} takes {self.amount} {damage} ({self.hp} hp left)."


class ShipUnhurt(PublicEvent, tag="ship-unhurt"):
    amount: int
    type: str | None
    threshold: int

    def words(self, context: EventContext) -> str:
        return (
            f"{self.amount} " + (f"{self.type} " if self.type else "") + f"damage does {context.who} no harm."
        )


class Holed(PublicEvent, tag="holed"):
    holes: int
    most: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is holed ({self.holes} of the {self.most} that break it up)."


class Wrecked(PublicEvent, tag="wrecked"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} breaks up."


class Repaired(PublicEvent, tag="repaired"):
    hp: int
    helm: bool

    def words(self, context: EventContext) -> str:
        helm = ", and its helm can be started" if self.helm else ""
        return f"{context.who} is repaired ({self.hp} hp){helm}."


class Shocked(PublicEvent, tag="shocked"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} reels from the shock, and cannot pilot for {say_duration(self.seconds)}."


class ShipsJoined(PublicEvent, tag="ships-joined"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} comes alongside {self.other}."


class SetsDown(PublicEvent, tag="sets-down"):
    def words(self, context: EventContext) -> str:
        return (
            f"The gravity plane of {context.who} now decides which way is down for the ships that touch it."
        )


class ShipsParted(PublicEvent, tag="ships-parted"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} parts from {self.other}."


class ShipFalling(PublicEvent, tag="ship-falling"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is falling, from {self.feet:,} ft."


class ShipFell(PublicEvent, tag="ship-fell"):
    slowed: bool
    feet: int

    def words(self, context: EventContext) -> str:
        slowed = ", slowed by its pilot" if self.slowed else ""
        return f"{context.who} falls{slowed}: {self.feet:,} ft to go."


class FallEnded(PublicEvent, tag="fall-ended"):
    feet: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} stops falling, at {self.feet:,} ft."


class ShipStruck(PublicEvent, tag="ship-struck"):
    feet: int
    place: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} strikes {self.place} with the force of a {self.feet:,} ft fall."
