"""A melee. Players are told all of these, so none holds a creature's figures."""

from voidsail.events.base import EventContext, PublicEvent
from voidsail.text.numbers import plural


class MeleeStarted(PublicEvent, tag="melee-started"):
    sides: str

    def words(self, context: EventContext) -> str:
        return f"A melee begins: {self.sides}."


class JoinsMelee(PublicEvent, tag="joins-melee"):
    names: str
    side: str

    def words(self, context: EventContext) -> str:
        return f"Joining the melee, on the side of {self.side}: {self.names}."


class LeavesMelee(PublicEvent, tag="leaves-melee"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"Out of the melee: {self.names}."


class MeleeTurn(PublicEvent, tag="melee-turn"):
    names: str
    round: int

    def words(self, context: EventContext) -> str:
        return f"Round {self.round}: the turn of {self.names}."


class MeleeAttacks(PublicEvent, tag="melee-attacks"):
    names: str
    targets: str
    hits: int
    blows: int

    def words(self, context: EventContext) -> str:
        opening = f"{self.names} attacks {self.targets}"
        if not self.hits:
            return f"{opening}, and misses."
        if self.blows == 1:
            return f"{opening}, and hits."
        return f"{opening}: {plural(self.hits, 'hit')} in {self.blows} blows."


class MeleeFell(PublicEvent, tag="melee-fell"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"Down: {self.names}."


class SideLoses(PublicEvent, tag="side-loses"):
    side: str
    yielded: bool

    def words(self, context: EventContext) -> str:
        return f"One side {'gives up' if self.yielded else 'has nobody left standing'}: {self.side}."


class PrisonersTaken(PublicEvent, tag="prisoners-taken"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"Taken prisoner: {self.names}."


class BoardersGone(PublicEvent, tag="boarders-gone"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"Gone: {self.names}."


class ShipsMove(PublicEvent, tag="ships-move"):
    def words(self, context: EventContext) -> str:
        return "The melee goes on, while the other ships take their turns."


class MeleeOver(PublicEvent, tag="melee-over"):
    winner: str | None
    round: int

    def words(self, context: EventContext) -> str:
        if self.winner is None:
            return f"The melee ends in round {self.round}, with no winner."
        return f"The melee is won by {self.winner}, in round {self.round}."
