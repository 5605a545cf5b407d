"""What happens to helms and their pilots."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration

STOPPAGES = {
    "stopped": "by order",
    "unfed": "its forge has no iron",
    "broken": "it is broken",
    "spent": "its crystal is spent",
    "empty": "its seat is empty",
    "drained": "it was drained",
    "taken": "its bubble was taken",
    "out": "it is out for a while",
    "missing": "there is none",
    "untended": "it needs its minimum crew, with a forgemaster among them",
}


class HelmStopped(PublicEvent, tag="helm-stopped"):
    why: str

    def words(self, context: EventContext) -> str:
        return f"The helm of {context.who} stops: " + STOPPAGES[self.why] + "."


class HelmStarted(PublicEvent, tag="helm-started"):
    def words(self, context: EventContext) -> str:
        return f"The helm of {context.who} starts."


class HelmFaltered(PublicEvent, tag="helm-faltered"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"The helm of {context.who} coughs, and is out for {say_duration(self.seconds)}."


class BillSet(PublicEvent, tag="bill"):
    pilots: str

    def words(self, context: EventContext) -> str:
        return f"The watch bill of {context.who} is {self.pilots}."


class TookHelm(PublicEvent, tag="took-helm"):
    plural_name = "changes of watch"

    pilot: str

    def words(self, context: EventContext) -> str:
        return f"{self.pilot} takes the helm of {context.who}."


class PilotRests(PublicEvent, tag="pilot-rests"):
    plural_name = "pilot's rests"

    def words(self, context: EventContext) -> str:
        return f"{context.who} waits while its pilot rests."


class NoPilot(PublicEvent, tag="no-pilot"):
    follower: str | None = None

    def words(self, context: EventContext) -> str:
        if self.follower:
            return f"{context.who} stops, as {self.follower} sails with it and has no pilot."
        return f"{context.who} has no pilot, and stops."


class Collapsed(PublicEvent, tag="collapsed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} passes out at the helm."


class DuelTie(PublicEvent, tag="duel-tie"):
    challenger: str
    holder: str

    def words(self, context: EventContext) -> str:
        return f"The duel of {self.challenger} and {self.holder} is tied."


class DuelWon(PublicEvent, tag="duel"):
    winner: str
    loser: str

    def words(self, context: EventContext) -> str:
        who = context.who
        return f"{self.winner} wins the helm of {who}; {self.loser} cannot attune until free of exhaustion."


class Unseated(PublicEvent, tag="relieved"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} leaves the helm of {self.other}, and is relieved."


class Concentrated(PublicEvent, tag="concentration"):
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} " + ("keeps hold of the helm." if self.passed else "loses hold of the helm.")


class Drained(PublicEvent, tag="drained"):
    amount: int
    max_hp: int

    def words(self, context: EventContext) -> str:
        who = context.who
        return f"The helm feeds on {who}, whose hit point maximum falls by {self.amount} to {self.max_hp}."


class Restored(PublicEvent, tag="restored"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} regains the hit point maximum that the helm drained."


class IronBurnt(PublicEvent, tag="iron-burnt"):
    plural_name = "stokings"

    good: str

    def words(self, context: EventContext) -> str:
        return f"The forge of {context.who} takes a tenth of a ton of {self.good}."


class HelmOverruled(EventKind, tag="helm-overruled"):
    built_for: str
    helm: str

    def words(self, context: EventContext) -> str:
        return (
            f"Overruled: {context.who} is built for the {self.built_for} helm, and has the {self.helm} one."
        )
