"""What happens to a ship's air."""

from voidsail.events.base import EventContext, PublicEvent


class AirChanged(PublicEvent, tag="air-changed"):
    quality: str

    def words(self, t: EventContext) -> str:
        change = "is fresh again" if self.quality == "fresh" else f"turns {self.quality}"
        return f"{t.who} has no air." if self.quality == "none" else f"The air of {t.who} {change}."


class ColdSetIn(PublicEvent, tag="cold"):
    def words(self, t: EventContext) -> str:
        return f"Extreme cold sets in aboard {t.who}."


class Warmed(PublicEvent, tag="warm"):
    def words(self, t: EventContext) -> str:
        return f"{t.who} is warm again."


class BubbleTaken(PublicEvent, tag="bubble-taken"):
    def words(self, t: EventContext) -> str:
        return f"The bubble of {t.who} is taken."


class CabinAirless(PublicEvent, tag="cabin-airless"):
    cabin: str

    def words(self, t: EventContext) -> str:
        return f"The air in {self.cabin} on {t.who} is used up."


class Breached(PublicEvent, tag="breached"):
    cabin: str | None
    empty: bool

    def words(self, t: EventContext) -> str:
        if not self.cabin:
            return f"{t.who} is breached."
        return f"{t.who} is breached at {self.cabin}" + (", where nobody is." if self.empty else ".")


class Repressurised(PublicEvent, tag="repressurised"):
    cabin: str | None

    def words(self, t: EventContext) -> str:
        return f"{t.who} is repressurised" + (f" at {self.cabin}." if self.cabin else ".")


class Scorching(PublicEvent, tag="heat"):
    def words(self, t: EventContext) -> str:
        return f"{t.who} lies in a killing heat."
