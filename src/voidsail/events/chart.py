"""Changes to systems, bodies and ports."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.message import message


class SystemAdded(EventKind, tag="system-added"):
    bodies: str
    seed: str | None

    def words(self, context: EventContext) -> str:
        seed = f" from seed {self.seed}" if self.seed else ""
        bodies = f": {self.bodies}." if self.bodies else ". Nothing orbits in it."
        return f"{context.who} is charted{seed}{bodies}"


class BodyAdded(EventKind, tag="body-added"):
    place: str
    changes: str = ""

    def words(self, context: EventContext) -> str:
        return f"{context.who} is charted in {self.place}" + (f": {self.changes}." if self.changes else ".")


class ChartChanged(EventKind, tag="chart-changed"):
    changes: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is changed: {self.changes}."


class ChartRemoved(EventKind, tag="chart-removed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is removed from the charts."


class BodyNoted(EventKind, tag="body-noted"):
    text: str
    told: bool

    def words(self, context: EventContext) -> str:
        return f"Noted on {context.who}" + (", for players too" if self.told else "") + f": {self.text}"


class BodyRolled(EventKind, tag="body-rolled"):
    changes: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is rolled again: {self.changes}."


class BodyHidden(EventKind, tag="body-hidden"):
    facts: str

    def words(self, context: EventContext) -> str:
        if self.facts:
            return f"Hidden from the players about {context.who}: {self.facts}."
        return f"{context.who} is hidden from the players."


class BodyKnown(EventKind, tag="body-known"):
    facts: str

    def words(self, context: EventContext) -> str:
        hint = message(" These facts are hidden, and --fact reveals them: {}.", self.facts)
        return f"{context.who} was not hidden." + (hint if self.facts else "")


class BodyRevealed(PublicEvent, tag="body-revealed"):
    place: str
    facts: str
    veiled: bool

    def words(self, context: EventContext) -> str:
        if self.veiled:
            return f"{self.place} is still out of the players' sight: it, its planet or its system is hidden."
        if self.facts:
            return f"More is known of {self.place}: {self.facts}."
        return f"{self.place} is now on the party's chart."
