"""Monsters, boarders and prizes."""

from voidsail.events.base import EventContext, EventKind, PublicEvent, WarningEvent
from voidsail.text.message import Message, message, working
from voidsail.text.money import say_money
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural


class MonsterAdded(EventKind, tag="monster-added"):
    sort: str
    hp: int
    ac: int
    # One that is staged has this `percent` of its kind's hit points and damage, and may be wounded.
    percent: int | None = None
    left: int | None = None

    def words(self, context: EventContext) -> str:
        if self.percent is not None:
            age = "young" if self.percent < 100 else "overgrown"
            grown = f" It is {age}, with {self.percent}% of the usual hit points and damage."
            figures = f"{key_as_words(self.sort)}, {self.left} of {self.hp} hit points, AC {self.ac}"
            return f"{context.who} ({figures}) waits offstage." + ("" if self.percent == 100 else grown)
        figures = f"{key_as_words(self.sort)}, {self.hp} hit points, AC {self.ac}"
        return f"{context.who} ({figures}) waits offstage. " + message(
            '`monster reveal "{}"` brings it into view, and `battle start "{}"` into a fight.',
            context.who,
            context.who,
        )


class MonsterMoved(PublicEvent, tag="monster-moved"):
    hex: str

    def words(self, context: EventContext) -> str:
        return Message(f"{context.who} moves", working(f" to {self.hex}"), ".")


class Mauls(PublicEvent, tag="mauls"):
    other: str
    deck: bool
    missed: int = 0
    shots: int = 0

    def words(self, context: EventContext) -> str:
        target = f"those on the deck of {self.other}" if self.deck else self.other
        if not self.missed:
            return f"{context.who} attacks {target}."
        misses = ", and misses" if self.missed == self.shots else f"; {self.missed} of {self.shots} miss"
        return f"{context.who} attacks {target}{misses}."


class Struck(PublicEvent, tag="struck"):
    plural_name = "blows"

    attack: str
    other: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'hits' if self.passed else 'misses'} {self.other} ({self.attack})."


class Breathes(PublicEvent, tag="breathes"):
    breath: str
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} looses its {self.breath} on {self.other}."


class Recharged(EventKind, tag="recharged"):
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} has " + ("its breath back." if self.passed else "no breath yet.")


class OwnAttackMade(PublicEvent, tag="own-attack"):
    """`amount` is the damage that was rolled. What the target took of it would give its figures away."""

    attacker: str
    other: str
    amount: int
    harmed: bool = True

    def words(self, context: EventContext) -> str:
        attack = f"{self.attacker} attacks {self.other} from the deck"
        if not self.amount:
            return f"{attack}, and misses."
        if not self.harmed:
            return f"{attack}, but {self.amount} damage does it no harm."
        return f"{attack}, and rolls {self.amount} damage."


class Fouled(PublicEvent, tag="sewage"):
    plural_name = "strong stomachs"

    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + ("stomachs the filth." if self.passed else "is poisoned by the filth.")


class JoinsBattle(PublicEvent, tag="joins-battle"):
    side: str
    hex: str

    def words(self, context: EventContext) -> str:
        side = f", with {self.side}" if self.side != context.who else ""
        return Message(f"{context.who} joins the battle", working(f" at {self.hex}"), f"{side}.")


class Boarded(PublicEvent, tag="boarded"):
    other: str
    table: bool

    def words(self, context: EventContext) -> str:
        how = ": fight it at the table" if self.table else ""
        return f"{context.who} sends boarders across to {self.other}{how}."


class HandsFought(PublicEvent, tag="hands-fought"):
    down: str

    def words(self, context: EventContext) -> str:
        return f"The hands fight. Down so far: {self.down}."


class Nerve(PublicEvent, tag="nerve"):
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"The crew of {context.who} " + ("fights on." if self.passed else "throws down its arms.")


class PrizeTaken(PublicEvent, tag="prize-taken"):
    other: str
    prisoners: int
    crew: int
    officers: str = ""

    def words(self, context: EventContext) -> str:
        held = plural(self.prisoners, "prisoner")
        among = f", {self.officers} among them" if self.officers else ""
        sent = f"sends {self.crew or 'nobody'} across{among}"
        return f"{context.who} takes {self.other} as a prize, with {held}, and {sent}."


class CoinFound(PublicEvent, tag="coin-found"):
    amount: int

    def words(self, context: EventContext) -> str:
        verb = "gains" if self.amount > 0 else "loses"
        return f"{context.who} {verb} {say_money(abs(self.amount))}; it has no purse, so this is not tracked."


class WarnStranded(WarningEvent, tag="warn-stranded"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} cannot sail, and its captor cannot tow it; it lies where it is."


class Salvaged(PublicEvent, tag="salvaged"):
    other: str
    found: str
    living: int

    def words(self, context: EventContext) -> str:
        saved = f", and takes off {plural(self.living, 'survivor')}" if self.living else ""
        return f"{context.who} searches the wreck of {self.other}, finds {self.found or 'nothing'}{saved}."


class Appears(PublicEvent, tag="monster-revealed"):
    monster: str

    def words(self, context: EventContext) -> str:
        return f"{self.monster} comes into view."
