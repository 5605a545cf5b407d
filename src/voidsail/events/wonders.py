"""Wonders, and what the party saves for."""

from voidsail.events.base import EventContext, PublicEvent
from voidsail.text.money import say_money


class GoalSet(PublicEvent, tag="goal-set"):
    goal: str
    amount: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is saving {say_money(self.amount)}, for {self.goal}."


class GoalDropped(PublicEvent, tag="goal-dropped"):
    goal: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is no longer saving for {self.goal}."


class GoalReached(PublicEvent, tag="goal-reached"):
    goal: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has saved enough for {self.goal}!"


class WreckAverted(PublicEvent, tag="wreck-averted"):
    wonder: str
    hp: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} should break up, but the {self.wonder} is destroyed instead ({self.hp} hp)."


class PulledBack(PublicEvent, tag="pulled-back"):
    wonder: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} goes over the side, and is caught by the {self.wonder}."
