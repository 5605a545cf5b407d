"""Stories that are started from a file."""

from voidsail.events.base import EventContext, EventKind


class StoryStarted(EventKind, tag="story-started"):
    """`holds` counts the story's parts, and `places` says which place plays each role."""

    title: str
    holds: str
    places: str = ""

    def words(self, context: EventContext) -> str:
        return f"The story {self.title} starts, with {self.holds}. {self.places}".rstrip()


class PlaceMade(EventKind, tag="story-place-made"):
    """`wanted` is blank for a place that the story describes."""

    role: str
    wanted: str

    def words(self, context: EventContext) -> str:
        if not self.wanted:
            return f"{context.who} is put on the chart, as the story's {self.role}."
        return (
            f"{context.who} is put on the chart, as no {self.wanted} was free to be the story's {self.role}."
        )


class PartShared(EventKind, tag="story-part-shared"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is in the campaign already, and takes that part in the story unchanged."
