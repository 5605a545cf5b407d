"""Encounters, notes, and the game master's own events."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.message import message
from voidsail.text.money import say_scheduled_sum
from voidsail.text.numbers import plural


def say_battle(difficulty: str | None) -> str:
    """A battle of this difficulty, or of None if it is worse than deadly."""
    if difficulty is None:
        return "a deadly battle (all but hopeless)"
    return f"{'an' if difficulty == 'easy' else 'a'} {difficulty} battle"


class ShipStaged(EventKind, tag="ship-staged"):
    count: int
    air: str
    hull: str
    captain: str | None
    quality: str
    motive: str
    secret: str
    arms: str = ""
    hp: int | None = None
    max_hp: int | None = None

    def words(self, context: EventContext) -> str:
        crew = "Nobody is aboard"
        if self.captain:
            crew = f"Its captain, {self.captain}, has {self.count} aboard, {self.quality}"
        story = f" It {self.motive}. Its secret: {self.secret}" if self.secret else ""
        figures = f", {self.hp} of {self.max_hp} hit points, {self.arms or 'unarmed'}" if self.hp else ""
        return (
            f"{context.who} ({self.hull}{figures}) waits offstage. {crew}, and the air is {self.air}.{story}"
        )


class StagedOdds(EventKind, tag="staged-odds"):
    other: str
    win: float
    lose: float
    draw: float
    margin: float
    rounds: int
    wanted: str | None = None
    difficulty: str | None = None  # None if it is worse than deadly

    def words(self, context: EventContext) -> str:
        if self.wanted:
            nearest = f" Nothing that fits would be {self.wanted}, so this is the nearest."
            return (
                f"Against {self.other}, {context.who} wins about {5 * round(20 * self.win)}% of the time: "
                f"{say_battle(self.difficulty)}." + ("" if self.difficulty == self.wanted else nearest)
            )
        return (
            f"Against {self.other}, {context.who} wins {self.win:.0%} (give or take {self.margin:.0%}), "
            f"loses {self.lose:.0%} and draws {self.draw:.0%}, usually in {plural(self.rounds, 'round')}."
        )


class StagedNext(EventKind, tag="staged-next"):
    manned: bool
    side: str = ""  # the names of them all, with commas, if several were staged

    def words(self, context: EventContext) -> str:
        if self.side and self.manned:
            return message(
                '`battle start --side "Enemy={}" --auto Enemy` brings them into a fight.', self.side
            )
        fight = message(', and `battle start "{}" --auto "{}"` into a fight.', context.who, context.who)
        return message('`ship reveal "{}"` brings it into view', context.who) + (
            fight if self.manned else "."
        )


class QuietDay(EventKind, tag="quiet-day"):
    plural_name = "quiet days"

    def words(self, context: EventContext) -> str:
        return f"{context.who} meets nothing today."


class Encountered(EventKind, tag="encounter"):
    theme: str
    prompt: str
    hull: str | None
    count: int

    def words(self, context: EventContext) -> str:
        hull = f" (hull: {self.hull}" + (f", ×{self.count})" if self.count > 1 else ")") if self.hull else ""
        return f"Encounter for {context.who}: {self.theme}" + hull + f". {self.prompt}"


class EventScheduled(EventKind, tag="scheduled"):
    text: str
    at: int
    every: int | None
    public: bool = False
    amount: int = 0
    total: int | None = None

    def words(self, context: EventContext) -> str:
        return (
            message("Scheduled for {}", context.calendar.when(self.at))
            + (f", and every {say_duration(self.every)}" if self.every else "")
            + (", where players see it coming" if self.public else "")
            + f": {self.text}"
            + (message(" ({})", say_scheduled_sum(self.amount, self.total)) if self.amount else "")
        )


class Unscheduled(EventKind, tag="unscheduled"):
    text: str
    at: int | None = None
    others: int = 0

    def words(self, context: EventContext) -> str:
        when = "" if self.at is None else message(" for {}", context.calendar.when(self.at))
        others = f" ({self.others} more like it still to come)" if self.others else ""
        return message("No longer scheduled{}: {}{}", when, self.text, others)


class EventDue(PublicEvent, tag="plot"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"{self.text}"


class Noted(PublicEvent, tag="note"):
    text: str
    open: bool = False

    def words(self, context: EventContext) -> str:
        return f"{'Open thread' if self.open else 'Note'}: {self.text}"


class RulesChanged(EventKind, tag="rules-changed"):
    changes: str

    def words(self, context: EventContext) -> str:
        return f"The rules change: {self.changes}."


class RealDiceSet(PublicEvent, tag="real-dice"):
    on: bool

    def words(self, context: EventContext) -> str:
        return "Players roll their own dice." if self.on else "The campaign rolls all dice."


class TooEventful(EventKind, tag="too-eventful"):
    limit: int

    def words(self, context: EventContext) -> str:
        return f"The clock pauses at the limit of {self.limit:,} events for one step."
