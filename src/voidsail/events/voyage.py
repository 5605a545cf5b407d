"""What happens on a voyage."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.message import message
from voidsail.text.numbers import plural


def _unseen(stowaways: int | None) -> str:
    return f", and {stowaways:,} in hiding" if stowaways else ""


class SetCourse(PublicEvent, tag="set-course"):
    place: str
    seconds: int | None
    at: int | None

    def words(self, context: EventContext) -> str:
        order = f"{context.who} sets a course for {self.place}"
        if self.at is None or self.seconds is None:
            return f"{order}."
        return order + message(
            ": {}, arriving {}.", say_duration(self.seconds), context.calendar.when(self.at)
        )


class KeepsCourse(EventKind, tag="keeps-course"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is bound there already, and keeps its course."


class CourseDropped(PublicEvent, tag="course-dropped"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} gives up its course."


class LeftSky(PublicEvent, tag="left-sky"):
    plural_name = "take-offs"

    place: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} leaves the sky of {self.place}."


class Arrived(PublicEvent, tag="arrived"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} arrives at {self.place}."


class SecureDecks(PublicEvent, tag="secure-decks"):
    def words(self, context: EventContext) -> str:
        return f"The lower decks of {context.who} must be secured: the world's gravity turns them over."


class HoveTo(PublicEvent, tag="held"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} heaves to."


class Resumed(PublicEvent, tag="resumed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} sails on."


class Becalmed(PublicEvent, tag="becalmed"):
    why: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} cannot sail on: {self.why}."


class Slowed(PublicEvent, tag="slowed"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} drops out of cruise: its pilot senses {self.other}."


class Weathered(PublicEvent, tag="weathered"):
    weather: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} comes through the {self.weather}."


class Crashed(PublicEvent, tag="crashed"):
    weather: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} crashes in the {self.weather}."


class PortalSearch(EventKind, tag="portal-search"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} will search {say_duration(self.seconds)} for a portal."


class CrossingRolled(EventKind, tag="crossing-rolled"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} will take {say_duration(self.seconds)} to cross the Flow."


class Unguided(EventKind, tag="unguided"):
    system: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has no guide, and the Flow will carry it to {self.system}."


class EnteredSea(PublicEvent, tag="entered-sea"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} passes the silver haze, into the Astral Sea."


class EnteredFlow(PublicEvent, tag="entered-flow"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} passes the crystal shell, into the Flow. Put out every flame."


class EnteredSystem(PublicEvent, tag="entered-system"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} enters {self.place}."


class Ate(PublicEvent, tag="ate"):
    plural_name = "meals"
    private = ("stowaways",)

    eaters: int
    left: float
    stowaways: int | None = None

    def words(self, context: EventContext) -> str:
        eat = "eats" if self.eaters == 1 else "eat"
        who = context.who
        return f"{self.eaters:,} {eat} aboard {who}{_unseen(self.stowaways)} ({self.left:,g} rations left)."


class RationsPassed(PublicEvent, tag="rations-passed"):
    plural_name = "handovers of rations"

    rations: float
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} passes {plural(self.rations, 'ration')} to {self.other}."


class LastRation(PublicEvent, tag="last-ration"):
    def words(self, context: EventContext) -> str:
        return f"The last ration aboard {context.who} is eaten."


class Hungry(PublicEvent, tag="hungry"):
    private = ("stowaways",)

    eaters: int
    stowaways: int | None = None

    def words(self, context: EventContext) -> str:
        go = "goes" if self.eaters == 1 else "go"
        return f"{self.eaters:,} {go} hungry aboard {context.who}{_unseen(self.stowaways)}."


class CatchLanded(PublicEvent, tag="catch-landed"):
    feeds: int

    def words(self, context: EventContext) -> str:
        return f"The catch is beaten: food for {self.feeds} aboard {context.who}."


class Follows(PublicEvent, tag="follows"):
    other: str
    towed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'is taken in tow by' if self.towed else 'follows'} {self.other}."


class LeftConvoy(PublicEvent, tag="left-convoy"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} parts company with {self.other}."


class PassedPortal(PublicEvent, tag="passed-portal"):
    place: str
    gone: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} passes through {self.place}" + (", and off the map." if self.gone else ".")


class RulerKnows(EventKind, tag="ruler-knows"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"The ruler of {self.place} knows that {context.who} has come."


class TookFlight(PublicEvent, tag="took-flight"):
    place: str
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} sets out by thought for {self.place}: {say_duration(self.seconds)}."
