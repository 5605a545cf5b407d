"""What happens in a battle."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.message import Message, working
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural

OUT = {
    "wrecked": "is wrecked",
    "surrendered": "has surrendered",
    "silent": "has nobody conscious aboard",
    "fled": "has got away",
    "slain": "is slain",
}
_EFFECTS = {
    "fire": "fire",
    "shaken": "it is shaken",
    "holed": "a hole",
    "slowed": "it is slowed",
    "weapon": "a weapon is hit",
    "deck": "a hit on deck",
    "below": "a hit below deck",
    "shock": "a shock to the helm",
}
_STUNTS = {
    "back-off": "backs off to",
    "barrel-roll": "barrel-rolls to",
    "pivot": "pivots at",
    "hard-turn": "turns hard at",
    "sprint": "sprints to",
    "flyby": "lines up a flyby from",
}


def say_cost(slots: int, level: int, ki: int) -> str:
    return f"{plural(slots, 'spell slot')} of level {level}, or {ki} ki"


def _misses(missed: int, shots: int) -> str:
    """The end of the sentence that opens an attack."""
    if not missed:
        return "."
    if missed == shots:
        return ", and misses." if shots == 1 else ", and every shot misses."
    return f", and misses with {missed} of {shots} shots."


class BattleStarted(PublicEvent, tag="battle-started"):
    ships: str

    def words(self, context: EventContext) -> str:
        return f"A battle starts: {self.ships}."


class InitiativeRolled(PublicEvent, tag="initiative"):
    total: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} has initiative {self.total}."


class ShipTurn(PublicEvent, tag="ship-turn"):
    round: int

    def words(self, context: EventContext) -> str:
        return f"Round {self.round}: the turn of {context.who}."


class ShipMoved(PublicEvent, tag="ship-moved"):
    how: str
    hex: str
    facing: str

    def words(self, context: EventContext) -> str:
        return Message(f"{context.who} moves", working(f" to {self.hex}, facing {self.facing}"), ".")


class ShipDrifted(PublicEvent, tag="ship-drifted"):
    how: str
    hex: str
    facing: str

    def words(self, context: EventContext) -> str:
        return Message(f"{context.who} drifts", working(f" to {self.hex}"), ".")


class StuntMade(PublicEvent, tag="stunt"):
    how: str
    hex: str
    facing: str

    def words(self, context: EventContext) -> str:
        place = working(f"{self.hex}, facing {self.facing}", "its new place")
        return Message(f"{context.who} {_STUNTS[self.how]} ", place, ".")


class StuntCost(PublicEvent, tag="stunt-cost"):
    slots: int
    level: int
    ki: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} spends " + say_cost(self.slots, self.level, self.ki) + "."


class ShipFires(PublicEvent, tag="ship-fires"):
    other: str
    at_will: bool
    missed: int = 0
    shots: int = 0

    def words(self, context: EventContext) -> str:
        fires = "fires at will" if self.at_will else "fires"
        return f"{context.who} {fires} on {self.other}{_misses(self.missed, self.shots)}"


class ShotMissed(PublicEvent, tag="shot-missed"):
    weapon: str
    other: str

    def words(self, context: EventContext) -> str:
        return f"The {key_as_words(self.weapon)} of {context.who} misses {self.other}."


class ShotHit(PublicEvent, tag="shot-hit"):
    weapon: str
    other: str
    harmed: bool
    critical: bool

    def words(self, context: EventContext) -> str:
        how = " scores a critical hit on" if self.critical else " hits"
        end = "." if self.harmed else ", to no effect."
        return f"The {key_as_words(self.weapon)} of {context.who}{how} {self.other}{end}"


class DeckSwept(PublicEvent, tag="deck-swept"):
    weapon: str
    other: str
    amount: int

    def words(self, context: EventContext) -> str:
        return f"The {key_as_words(self.weapon)} of {context.who} sweeps the deck of {self.other}."


class Tangled(PublicEvent, tag="tangled"):
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + (
            "keeps clear of the shot's chain." if self.passed else "is prone and grappled."
        )


class SweepCarries(PublicEvent, tag="sweep-carries"):
    onward: bool

    def words(self, context: EventContext) -> str:
        return "The shot " + ("carries on" if self.onward else "stops") + f" aboard {context.who}."


class ShipCharges(PublicEvent, tag="ship-charges"):
    other: str
    how: str
    missed: int = 0
    shots: int = 0

    def words(self, context: EventContext) -> str:
        verb = "crash into" if self.how == "crash" else self.how
        return f"{context.who} tries to {verb} {self.other}{_misses(self.missed, self.shots)}"


class ChargeMissed(PublicEvent, tag="charge-missed"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} misses {self.other}."


class ChargeHit(PublicEvent, tag="charge-hit"):
    other: str
    harmed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} strikes {self.other}" + ("." if self.harmed else ", to no effect.")


class ShipHalved(PublicEvent, tag="ship-halved"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is down to half its hit points."


class CriticalRolled(PublicEvent, tag="critical"):
    effect: str

    def words(self, context: EventContext) -> str:
        return f"A critical effect on {context.who}: " + _EFFECTS[self.effect] + "."


class CriticalAgain(EventKind, tag="critical-again"):
    effect: str

    def words(self, context: EventContext) -> str:
        return f"That critical effect ({self.effect}) cannot happen to {context.who}, and is rolled again."


class CriticalSpared(PublicEvent, tag="critical-spared"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is battened down, and suffers no critical effect."


class ShipAfire(PublicEvent, tag="ship-afire"):
    fires: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is on fire" + ("." if self.fires == 1 else f" in {self.fires} places.")


class FiresOut(PublicEvent, tag="fires-out"):
    def words(self, context: EventContext) -> str:
        return f"The fires aboard {context.who} are out."


class ShipSlowed(PublicEvent, tag="ship-slowed"):
    speed: int
    rounds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is slowed to Speed {self.speed} for " + plural(self.rounds, "round") + "."


class WeaponOut(PublicEvent, tag="weapon-out"):
    weapon: str
    rounds: int

    def words(self, context: EventContext) -> str:
        return f"A {key_as_words(self.weapon)} of {context.who} is out for {plural(self.rounds, 'round')}."


class Footing(PublicEvent, tag="footing"):
    plural_name = "saves to stand"

    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} keeps their feet." if self.passed else f"{context.who} falls prone."


class ShipShaken(PublicEvent, tag="ship-shaken"):
    fell: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is shaken, and {self.fell} {'falls' if self.fell == 1 else 'fall'} prone."


class Dodged(PublicEvent, tag="dodged"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} dives clear."


class GrappleRoll(PublicEvent, tag="grapple-roll"):
    total: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} rolls {self.total} in the grapple."


class Grappled(PublicEvent, tag="grappled"):
    other: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + ("grapples" if self.passed else "fails to grapple") + f" {self.other}."


class BrokeFree(PublicEvent, tag="broke-free"):
    other: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + ("breaks" if self.passed else "fails to break") + f" free of {self.other}."


class MeleeFought(PublicEvent, tag="melee"):
    ships: str
    rounds: int

    def words(self, context: EventContext) -> str:
        lasting = f", for {plural(self.rounds, 'round')}" if self.rounds else ""
        return f"Hand-to-hand fighting on {self.ships}{lasting}."


class MeleeEnded(PublicEvent, tag="melee-ended"):
    ships: str
    rounds: int

    def words(self, context: EventContext) -> str:
        return "The hand-to-hand fighting ends."


class BattleOut(PublicEvent, tag="battle-out"):
    why: str | None
    captor: str | None

    def words(self, context: EventContext) -> str:
        if self.why is None:
            return f"{context.who} is back in the battle."
        return (
            f"{context.who} surrenders to {self.captor}."
            if self.captor
            else f"{context.who} " + OUT[self.why] + "."
        )


class BattleOver(PublicEvent, tag="battle-over"):
    winner: str | None
    why: str
    round: int

    def words(self, context: EventContext) -> str:
        if self.why == "ended":
            return f"The game master ends the battle in round {self.round}."
        if self.winner is None:
            return f"The battle is drawn in round {self.round}."
        return f"{self.winner} wins the battle in round {self.round}."


class BattleClosed(PublicEvent, tag="battle-closed"):
    def words(self, context: EventContext) -> str:
        return "The battle is closed."
