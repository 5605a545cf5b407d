"""Stocking, arrival cards and patrons."""

from voidsail.events.base import EventContext, EventKind, PublicEvent


class PlaceStocked(EventKind, tag="place-stocked"):
    change: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} {self.change}."


class SystemStocked(EventKind, tag="system-stocked"):
    lacked: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} is stocked." if self.lacked else f"{context.who} lacks nothing."


class ResidentAdded(EventKind, tag="resident-added"):
    home: str
    told: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} lives at {self.home}. {self.told}".strip()


class CardOpened(EventKind, tag="arrival-opened"):
    sight: str

    def words(self, context: EventContext) -> str:
        return f"The arrival card of {context.who} opens. {self.sight}".strip()


class CardClosed(EventKind, tag="arrival-closed"):
    def words(self, context: EventContext) -> str:
        return f"The arrival card of {context.who} is put away."


class CardChanged(EventKind, tag="arrival-changed"):
    line: str
    text: str

    def words(self, context: EventContext) -> str:
        return f"The {self.line} at {context.who} is now: {self.text}"


class SightShown(PublicEvent, tag="sight-shown"):
    sight: str

    def words(self, context: EventContext) -> str:
        return self.sight


class ErrandTaken(PublicEvent, tag="errand-taken"):
    patron: str
    reason: str

    def words(self, context: EventContext) -> str:
        return f"{self.patron} says: “{self.reason}”"
