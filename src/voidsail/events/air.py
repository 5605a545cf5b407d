"""What happens to a ship's air."""

from voidsail.events.base import EventContext, PublicEvent


class AirChanged(PublicEvent, tag="air-changed"):
    quality: str

    def words(self, context: EventContext) -> str:
        change = "is fresh again" if self.quality == "fresh" else f"turns {self.quality}"
        return (
            f"{context.who} has no air." if self.quality == "none" else f"The air of {context.who} {change}."
        )


class ColdSetIn(PublicEvent, tag="cold"):
    def words(self, context: EventContext) -> str:
        return f"Extreme cold sets in aboard {context.who}."


class Warmed(PublicEvent, tag="warm"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is warm again."


class BubbleTaken(PublicEvent, tag="bubble-taken"):
    def words(self, context: EventContext) -> str:
        return f"The bubble of {context.who} is taken."


class CabinAirless(PublicEvent, tag="cabin-airless"):
    cabin: str

    def words(self, context: EventContext) -> str:
        return f"The air in {self.cabin} on {context.who} is used up."


class Breached(PublicEvent, tag="breached"):
    cabin: str | None
    empty: bool

    def words(self, context: EventContext) -> str:
        if not self.cabin:
            return f"{context.who} is breached."
        return f"{context.who} is breached at {self.cabin}" + (", where nobody is." if self.empty else ".")


class Repressurised(PublicEvent, tag="repressurised"):
    cabin: str | None

    def words(self, context: EventContext) -> str:
        return f"{context.who} is repressurised" + (f" at {self.cabin}." if self.cabin else ".")


class Scorching(PublicEvent, tag="heat"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} lies in a killing heat."
