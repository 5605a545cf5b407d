"""Called checks, duties, and the players' orders."""

from voidsail.events.base import EventContext, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.numbers import plural

DUTIES = {
    "navigate": "navigates",
    "lookout": "keeps a lookout",
    "mend": "mends the hull",
    "drill": "drills the hands",
    "hearten": "keeps spirits up",
}
_BOONS = {
    "navigate": "finds a quicker way",
    "lookout": "misses nothing from the masthead",
    "mend": "goes over the hull, plank by plank",
    "drill": "has the hands at their sharpest",
    "hearten": "gets a song going",
}


class Checked(PublicEvent, tag="checked"):
    plural_name = "checks"
    check: str
    total: int | None
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'passes' if self.passed else 'fails'} the {self.check}."


class GroupChecked(PublicEvent, tag="group-checked"):
    passes: int
    count: int
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"The group {'succeeds' if self.passed else 'fails'}: {self.passes} of {self.count} pass."


class DamageRolled(PublicEvent, tag="damage-rolled"):
    amount: int

    def words(self, context: EventContext) -> str:
        return f"The damage is {self.amount}."


class RollDropped(PublicEvent, tag="roll-dropped"):
    reason: str | None

    def words(self, context: EventContext) -> str:
        dropped = "The roll is dropped, since what it was for can no longer be done"
        return f"{dropped}: {self.reason}." if self.reason else f"{dropped}."


class Afflicted(PublicEvent, tag="afflicted"):
    condition: str
    seconds: int | None

    def words(self, context: EventContext) -> str:
        lasting = f" for {say_duration(self.seconds)}" if self.seconds else ""
        return f"{context.who} is {self.condition}{lasting}."


class DutySet(PublicEvent, tag="duty-set"):
    duty: str | None
    work: str = ""
    seconds: int = 0

    def words(self, context: EventContext) -> str:
        if self.work:
            return f"{context.who} works on {self.work}, with {say_duration(self.seconds)} to go."
        return f"{context.who} now {DUTIES[self.duty]}." if self.duty else f"{context.who} has no duty now."


class DutyChecked(PublicEvent, tag="duty-checked"):
    duty: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {_BOONS[self.duty] if self.passed else DUTIES[self.duty] + ', to no effect'}."


class Mended(PublicEvent, tag="mended"):
    amount: int
    hp: int
    why: str = ""

    def words(self, context: EventContext) -> str:
        if not self.amount:
            return f"Nothing is mended on {context.who}: {self.why}."
        return f"{context.who} is mended by {self.amount}, to {plural(self.hp, 'hit point')}."


class ProjectDone(PublicEvent, tag="project-done"):
    work: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has finished: {self.work}"


class MadeOut(PublicEvent, tag="made-out"):
    other: str
    sight: str

    def words(self, context: EventContext) -> str:
        return f"The lookout of {context.who} makes out {self.other}: {self.sight}."


class OrdersSet(PublicEvent, tag="orders-set"):
    setting: str

    def words(self, context: EventContext) -> str:
        return {
            "off": "Players give no orders from their phones.",
            "propose": "Players propose orders from their phones, for the game master to accept.",
            "on": "Players give their own orders from their phones.",
        }[self.setting]


class Proposed(PublicEvent, tag="proposed"):
    plural_name = "proposals"
    id: int
    text: str
    queued: bool = False

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'is next, after the roll' if self.queued else 'proposes'}: {self.text}"


class ProposalSettled(PublicEvent, tag="proposal-settled"):
    id: int
    text: str
    accepted: bool
    reply: str = ""

    def words(self, context: EventContext) -> str:
        reply = f" — {self.reply}" if self.reply else ""
        return f"{'Yes' if self.accepted else 'No'} to {context.who}: {self.text}{reply}"


class Ready(PublicEvent, tag="ready"):
    plural_name = "players done"

    def words(self, context: EventContext) -> str:
        return f"{context.who} is done for this turn."
