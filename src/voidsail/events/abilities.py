"""Abilities: learning them, using them, and what the user sees of the result."""

from voidsail.events.base import EventContext, PublicEvent
from voidsail.text.names import capital
from voidsail.text.numbers import plural


class AbilityLearned(PublicEvent, tag="ability-learned"):
    ability: str
    summary: str
    changed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'changes' if self.changed else 'learns'} {self.ability}: {self.summary}."


class AbilityForgotten(PublicEvent, tag="ability-forgotten"):
    ability: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} forgets {self.ability}."


class AbilityUsed(PublicEvent, tag="ability-used"):
    """Players hear of this when it is used on them too, so it must hold no roll."""

    ability: str
    targets: str

    def words(self, context: EventContext) -> str:
        used = f"{context.who} uses {self.ability}"
        return f"{used} on {self.targets}." if self.targets else f"{used}."


class AbilityOffered(PublicEvent, tag="ability-offered"):
    ability: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} offers to use {self.ability}."


class AbilityRolled(PublicEvent, tag="ability-rolled"):
    """`amount` is what was rolled. What a stranger took of it would give their figures away."""

    amount: int
    what: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} rolls {self.amount} {self.what}."


class AbilitySeen(PublicEvent, tag="ability-seen"):
    """What onlookers see of an ability that was used on strangers. `caught` counts a deck's creatures."""

    target: str
    caught: int | None = None
    saved: int = 0
    fell: int = 0
    unharmed: int = 0
    afflicted: int = 0
    condition: str | None = None

    def words(self, context: EventContext) -> str:
        results = (
            (self.saved, "makes the save", "make the save"),
            (self.unharmed, "takes no harm", "take no harm"),
            (self.afflicted, f"is {self.condition}", f"are {self.condition}"),
            (self.fell, "goes down", "go down"),
        )
        if self.caught is None:
            told = " and ".join(singular for count, singular, _ in results if count) or "is hurt"
            return f"{capital(self.target)} {told}."
        caught = f"It catches {plural(self.caught, 'creature')} on {self.target}"
        told = ", ".join(
            f"{count} {several if count > 1 else singular}" for count, singular, several in results if count
        )
        return f"{caught}: {told}." if told else f"{caught}."


class Favoured(PublicEvent, tag="favoured"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} has advantage on their next d20."


class CameOnDeck(PublicEvent, tag="came-on-deck"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} comes on deck."


class WeaponMended(PublicEvent, tag="weapon-mended"):
    weapon: str
    hp: int

    def words(self, context: EventContext) -> str:
        return f"The {self.weapon} of {context.who} is mended ({self.hp} hp)."
