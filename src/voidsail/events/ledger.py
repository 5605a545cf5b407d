"""Money, cargo, jobs, the yard and morale."""

from voidsail.events.base import EventContext, PublicEvent, WarningEvent
from voidsail.text.durations import say_duration
from voidsail.text.message import Message, message
from voidsail.text.money import in_gold
from voidsail.text.names import full_stop
from voidsail.text.numbers import plural


def say_lot(name: str, tons: float) -> str:
    if tons and name.partition(" ")[0].lower() in ("a", "an", "the"):
        return f"{name} ({plural(tons, 'ton')})"
    return f"{plural(tons, 'ton')} of {name}" if tons else name


class Entered(PublicEvent, tag="entry"):
    amount: int
    category: str
    reason: str | None
    balance: int

    def words(self, context: EventContext) -> str:
        why = f" ({self.reason})" if self.reason else ""
        verb = "pays" if self.amount < 0 else "takes in"
        return Message(
            f"{context.who} {verb} ",
            in_gold(abs(self.amount)),
            f"{why}, and has ",
            in_gold(self.balance),
            ".",
        )


class InArrears(PublicEvent, tag="arrears"):
    amount: int
    arrears: int

    def words(self, context: EventContext) -> str:
        return message(
            "{} cannot pay {}, and is {} in arrears.",
            context.who,
            in_gold(self.amount),
            in_gold(self.arrears),
        )


class SharedOut(PublicEvent, tag="shares"):
    each: int
    names: str

    def words(self, context: EventContext) -> str:
        return message("A share of {} goes to each of: {}.", in_gold(self.each), self.names)


class Stowed(PublicEvent, tag="cargo-added"):
    lot: str
    tons: float

    def words(self, context: EventContext) -> str:
        return f"{context.who} takes on {say_lot(self.lot, self.tons)}."


class Unloaded(PublicEvent, tag="cargo-removed"):
    lot: str
    tons: float

    def words(self, context: EventContext) -> str:
        return f"{context.who} is rid of {say_lot(self.lot, self.tons)}."


class CargoMoved(PublicEvent, tag="cargo-moved"):
    lot: str
    tons: float
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} passes {say_lot(self.lot, self.tons)} to {self.other}."


class Haggled(PublicEvent, tag="haggled"):
    passed: bool

    def words(self, context: EventContext) -> str:
        result = "better prices for the month" if self.passed else "nowhere"
        return f"{context.who} haggles, and gets {result}."


class JobTaken(PublicEvent, tag="job-taken"):
    job: str
    load: str
    place: str
    pay: int
    at: int

    def words(self, context: EventContext) -> str:
        terms = message(", for {}, by {}.", in_gold(self.pay), context.calendar.when(self.at))
        return f"{context.who} takes job {self.job}: {self.load} to {self.place}" + terms


class JobDone(PublicEvent, tag="job-done"):
    job: str
    load: str
    late: bool
    lost: int = 0
    patron: str | None = None

    def words(self, context: EventContext) -> str:
        if self.lost:
            return f"Job {self.job} ends with {plural(self.lost, 'passenger')} lost, for whom nobody pays."
        job = f"The job for {self.patron}" if self.patron else f"Job {self.job}"
        return f"{context.who} delivers {self.load}. {job} is done{', but late' if self.late else ''}."


class JobDropped(PublicEvent, tag="job-dropped"):
    job: str
    load: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} gives up job {self.job}: {self.load}."


class WorkOrdered(PublicEvent, tag="work-ordered"):
    work: str
    seconds: int
    at: int

    def words(self, context: EventContext) -> str:
        time, until = say_duration(self.seconds), context.calendar.when(self.at)
        return message("The yard takes on {} for {}: {}, until {}.", context.who, self.work, time, until)


class WorkDone(PublicEvent, tag="work-done"):
    work: str
    last: bool

    def words(self, context: EventContext) -> str:
        free = ", which is free to sail" if self.last else ""
        return f"The yard finishes {self.work} on {context.who}{free}."


class WorkCancelled(PublicEvent, tag="work-cancelled"):
    work: str
    mended: int

    def words(self, context: EventContext) -> str:
        mended = f", with {plural(self.mended, 'hit point')} mended" if self.mended else ""
        return f"Work on {context.who} stops: {self.work}{mended}."


class MoraleChanged(PublicEvent, tag="morale"):
    level: int
    by: int
    why: str

    def words(self, context: EventContext) -> str:
        verb = "rises" if self.by > 0 else "falls"
        level = f"{self.level:+}" if self.level else "0"
        return full_stop(f"Morale on {context.who} {verb} to {level}: {self.why}")


class Deserted(PublicEvent, tag="deserted"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} deserts."


class StayedOn(PublicEvent, tag="stayed-on"):
    plural_name = "hands who stay"

    def words(self, context: EventContext) -> str:
        return f"{context.who} grumbles, and stays."


class WarnLate(WarningEvent, tag="warn-late"):
    job: str
    place: str
    seconds: int
    called: bool

    def words(self, context: EventContext) -> str:
        if self.called:
            return f"Job {self.job}, to {self.place}, will be {say_duration(self.seconds)} late."
        return f"Job {self.job}, to {self.place}, falls due before this voyage ends."


class WarnPayday(WarningEvent, tag="warn-payday"):
    seconds: int
    short: int
    what: str

    def words(self, context: EventContext) -> str:
        short, time = in_gold(self.short), say_duration(self.seconds)
        return message("The purse will be {} short for {}, in {}.", short, self.what, time)
