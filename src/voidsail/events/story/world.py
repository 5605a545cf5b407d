"""Facts, factions, plans, news and meetings."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.events.story.scenes import say_scene
from voidsail.text.durations import say_duration
from voidsail.text.message import message, on_page
from voidsail.text.money import in_gold
from voidsail.text.names import full_stop


def say_standing(standing: int) -> str:
    return f"{standing:+}".replace("-", "−") if standing else "0"


class FactSet(EventKind, tag="fact-set"):
    fact: str
    value: int

    def words(self, context: EventContext) -> str:
        return on_page(f"The fact {self.fact}", f"“{self.fact}”") + f" is now {self.value:,}."


class FactionAdded(EventKind, tag="faction-added"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is a new faction."


class FactionJoined(EventKind, tag="faction-joined"):
    faction: str | None

    def words(self, context: EventContext) -> str:
        return f"{context.who} belongs to {self.faction or 'no faction'}."


class FactionKnown(PublicEvent, tag="faction-known"):
    faction: str
    standing: int
    description: str = ""

    def words(self, context: EventContext) -> str:
        learnt = f"The party learns of {self.faction} (standing {say_standing(self.standing)})."
        return f"{learnt} {self.description}".strip()


class StandingChanged(PublicEvent, tag="standing-changed"):
    faction: str
    standing: int
    by: int
    why: str = ""

    def words(self, context: EventContext) -> str:
        moves, why = "rises" if self.by > 0 else "falls", f", for {self.why}" if self.why else ""
        return full_stop(f"Standing with {self.faction} {moves} to {say_standing(self.standing)}{why}")


class StoryEdited(EventKind, tag="story-edited"):
    changes: str

    def words(self, context: EventContext) -> str:
        return f"{context.who}: {self.changes}."


class SceneWritten(EventKind, tag="scene-written"):
    scene: str
    removed: bool = False
    title: str = ""

    def words(self, context: EventContext) -> str:
        done = "removed" if self.removed else "written"
        return message("The scene {} is {}.", say_scene(self.scene, self.title), done)


FOILED = "is foiled"


class PlanChanged(EventKind, tag="plan-changed"):
    """`change` is in words, such as `is foiled`. `due_at` is when the next step will now come."""

    change: str
    due_at: int | None = None

    def words(self, context: EventContext) -> str:
        coming = "" if self.due_at is None else message(" Next step: {}.", context.calendar.when(self.due_at))
        return f"The plan {context.who} {self.change}." + coming


class StepTaken(EventKind, tag="plan-step"):
    text: str
    number: int
    of: int

    def words(self, context: EventContext) -> str:
        return f"{context.who}, step {self.number} of {self.of}: {self.text}"


class NewsTravels(EventKind, tag="news-travels"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"News waits at the party's next market: {self.text}"


class NewsHeard(PublicEvent, tag="news"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"News: {self.text}"


class PersonMet(PublicEvent, tag="person-met"):
    person: str
    told: str = ""

    def words(self, context: EventContext) -> str:
        return f"The party meets {self.person}. {self.told}".strip()


class JobOffered(PublicEvent, tag="job-offered"):
    job: str
    load: str
    place: str
    pay: int
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is offered job {self.job}: {self.load} to {self.place}" + message(
            ", for {}. The offer stands for {}.", in_gold(self.pay), say_duration(self.seconds)
        )


class FittingGained(PublicEvent, tag="fitting-gained"):
    fitting: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} gains the {self.fitting}."
