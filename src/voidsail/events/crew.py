"""What happens to creatures."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.numbers import plural

_CAUSES = {
    "air.cold": "the cold",
    "air.stale": "the stale air",
    "gravity.strain": "the high gravity",
    "helm.push": "another hour at the helm",
    "helm.duel": "the duel",
    "vitals.food": "hunger",
    "vitals.suffocation": "lack of air",
    "exposure.ebullism": "the vacuum",
    "combat.shock": "the shock",
}


class Joined(PublicEvent, tag="joined"):
    other: str
    count: int

    def words(self, context: EventContext) -> str:
        who = context.who if self.count == 1 else f"{context.who} (×{self.count})"
        return f"{who} joins {self.other}."


class Found(PublicEvent, tag="found"):
    dead: bool = False

    def words(self, context: EventContext) -> str:
        return f"The body of {context.who} is found." if self.dead else f"{context.who} comes out of hiding."


class Removed(EventKind, tag="removed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is removed from the campaign."


class Moved(PublicEvent, tag="moved"):
    place: str
    cabin: str | None = None
    within: bool = False

    def words(self, context: EventContext) -> str:
        if self.within:
            return f"{context.who} goes into {self.cabin}." if self.cabin else f"{context.who} goes on deck."
        return f"{context.who} goes to {self.place}" + (f", into {self.cabin}." if self.cabin else ".")


class Overruled(EventKind, tag="overruled"):
    changes: str

    def words(self, context: EventContext) -> str:
        return f"The game master changes {context.who}: {self.changes.removesuffix('.')}."


class Levelled(PublicEvent, tag="levelled"):
    classes: str
    gained: int
    stated: str

    def words(self, context: EventContext) -> str:
        news = (
            f"{context.who} gains a level and {plural(self.gained, 'hit point')}, and is now {self.classes}."
        )
        return f"{news} These were stated, and stay as they are: {self.stated}." if self.stated else news


class Damaged(PublicEvent, tag="damage"):
    amount: int
    type: str | None
    hp: int

    def words(self, context: EventContext) -> str:
        damage = f"{self.type} damage" if self.type else "damage"
        return f"{context.who} takes {self.amount} {damage} ({self.hp} hp left)."


class Unhurt(PublicEvent, tag="unhurt"):
    type: str | None

    def words(self, context: EventContext) -> str:
        return f"{context.who} takes no damage."


class Dropped(PublicEvent, tag="dropped"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} drops to 0 hit points and is dying."


class WoundedDying(PublicEvent, tag="wounded-dying"):
    passed: bool
    successes: int
    failures: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is hurt while down (failed death saves: {self.failures})."


class DeathSave(PublicEvent, tag="death-save"):
    passed: bool
    successes: int
    failures: int

    def words(self, context: EventContext) -> str:
        if self.passed and (not self.successes):
            who = context.who
            return f"{who} passes a death save, which does not count while choked ({self.failures} failed)."
        verb = "passes" if self.passed else "fails"
        return f"{context.who} " + verb + f" a death save ({self.successes} passed, {self.failures} failed)."


class Stabilised(PublicEvent, tag="stable"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is stable."


class SaveComing(PublicEvent, tag="save-coming"):
    helpers: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is about to make a death save. {say_who_can_help(self.helpers)}"


def say_who_can_help(names: str) -> str:
    if not names:
        return "Nobody else can give first aid."
    return f"First aid or healing can still come from: {names}."


class FirstAid(PublicEvent, tag="first-aid"):
    patient: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} gives first aid to {self.patient}" + ("." if self.passed else ", and fails.")


class Recovering(PublicEvent, tag="recovering"):
    wait: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} will come round in {say_duration(self.wait)}."


class Healed(PublicEvent, tag="healed"):
    amount: int
    hp: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} regains {plural(self.amount, 'hit point')} ({self.hp} hp)."


class CameRound(PublicEvent, tag="came-round"):
    amount: int
    hp: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} comes round with {self.hp} hp."


class Bolstered(PublicEvent, tag="bolstered"):
    amount: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} has {plural(self.amount, 'temporary hit point')}."


class Died(PublicEvent, tag="died"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} dies."


class Revived(PublicEvent, tag="revived"):
    hp: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} lives again, with {self.hp} hp, by the game master's word."


class Exhausted(PublicEvent, tag="exhausted"):
    level: int

    def words(self, context: EventContext) -> str:
        cause = _CAUSES.get(context.rule)
        return f"{context.who} is at exhaustion {self.level}" + (f" from {cause}." if cause else ".")


class Endured(PublicEvent, tag="endured"):
    plural_name = "saves passed"

    def words(self, context: EventContext) -> str:
        return f"{context.who} withstands " + _CAUSES.get(context.rule, "it") + "."


class Rested(PublicEvent, tag="rested"):
    plural_name = "long rests"
    private = ("unfelt",)

    hp: int
    level: int
    unfelt: int | None = None

    def words(self, context: EventContext) -> str:
        more = f", and {self.unfelt} more not yet felt" if self.unfelt else ""
        return f"{context.who} has a long rest ({self.hp} hp, exhaustion {self.level}{more})."


class Felt(PublicEvent, tag="felt"):
    what: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} now feels what had gone unnoticed: {self.what}."


class RestCalled(PublicEvent, tag="rest-called"):
    count: str

    def words(self, context: EventContext) -> str:
        return f"The game master calls a long rest for {self.count}."


class EffectGiven(EventKind, tag="effect"):
    effect: str
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} has {self.effect} for {say_duration(self.seconds)}."


class EffectEnded(EventKind, tag="effect-ended"):
    effect: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} no longer has {self.effect}."


class HoldingBreath(PublicEvent, tag="holding-breath"):
    seconds: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} has no air, and can hold their breath for {say_duration(self.seconds)}."


class Breathless(PublicEvent, tag="breathless"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is out of breath."


class Choked(PublicEvent, tag="choked"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} chokes, and is dying at 0 hit points."


class Suspended(PublicEvent, tag="suspended"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is suspended in the Flow, unharmed, until there is air."


class Breathing(PublicEvent, tag="breathing"):
    levels: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} breathes again" + (
            f", and sheds {self.levels} exhaustion." if self.levels else "."
        )


class Exposed(PublicEvent, tag="exposed"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is exposed to open space."


class Sheltered(PublicEvent, tag="sheltered"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is no longer exposed."


class EnvelopeGone(PublicEvent, tag="envelope-gone"):
    def words(self, context: EventContext) -> str:
        return f"The air that {context.who} carried is gone."


class KnockedOut(PublicEvent, tag="knocked-out"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} is knocked out."


class Woke(PublicEvent, tag="woke"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} wakes."


class Punctured(PublicEvent, tag="punctured"):
    def words(self, context: EventContext) -> str:
        return f"The suit of {context.who} is punctured."


class SuitPatch(PublicEvent, tag="suit-patch"):
    patient: str
    passed: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'patches' if self.passed else 'fails to patch'} the suit of {self.patient}."


class StartedFishing(PublicEvent, tag="fishing"):
    seconds: int
    cost: float

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} starts to fish, for {say_duration(self.seconds)} (tackle costs {self.cost:g} sp)."
        )


class NoBite(PublicEvent, tag="no-bite"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} catches nothing."


class Caught(PublicEvent, tag="caught"):
    catch: str
    feeds: int
    poisons: int

    def words(self, context: EventContext) -> str:
        if self.poisons:
            time = say_duration(self.poisons)
            return f"{context.who} catches {self.catch}, which would poison its eater for {time}."
        return f"{context.who} catches {self.catch}: food for {self.feeds}."


class Hooked(PublicEvent, tag="hooked"):
    catch: str
    feeds: int

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} hooks {self.catch}, and it is hostile. Once beaten, it is food for {self.feeds}."
        )


class FishingEnded(PublicEvent, tag="fishing-ended"):
    def words(self, context: EventContext) -> str:
        return f"{context.who} has to stop fishing."
