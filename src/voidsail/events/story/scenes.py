"""Scenes, and what comes of them."""

from voidsail.events.base import EventContext, EventKind, PublicEvent
from voidsail.text.durations import say_duration
from voidsail.text.message import message, on_page
from voidsail.text.money import in_gold, say_tons
from voidsail.text.names import full_stop, key_as_words

_NO_FORTUNE = {
    "coin": "{} has no coin to pay.",
    "rations": "{} has no rations to lose.",
    "hold": "Nothing goes into or out of the hold of {}.",
    "air": "The air of {} is as it was.",
}

SCENE_RULE = "travel.scene"


def say_scene(name: str, title: str) -> str:
    """A scene by its id, which commands take; a page has its title."""
    return on_page(name, f"“{title or key_as_words(name)}”")


class SceneOpened(EventKind, tag="scene-opened"):
    plural_name = "scenes opened"
    id: str
    theme: str | None
    title: str = ""

    def words(self, context: EventContext) -> str:
        return full_stop(f"A scene opens: {self.title or self.id}")


class SceneShown(PublicEvent, tag="scene-shown"):
    read: str
    choices: str

    def words(self, context: EventContext) -> str:
        return f"{self.read} ({self.choices})"


class SceneBacked(PublicEvent, tag="scene-backed"):
    plural_name = "choices backed"
    label: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} backs: {self.label}"


class SceneChosen(PublicEvent, tag="scene-chosen"):
    title: str
    label: str

    def words(self, context: EventContext) -> str:
        return f"{self.title or 'The choice'}: {self.label}"


class SceneSaid(PublicEvent, tag="scene-said"):
    text: str
    passed: bool | None = None

    def words(self, context: EventContext) -> str:
        return f"{self.text}"


class SceneSkipped(EventKind, tag="scene-skipped"):
    id: str
    title: str = ""

    def words(self, context: EventContext) -> str:
        return message("The scene {} is skipped.", say_scene(self.id, self.title))


class ScenePassed(PublicEvent, tag="scene-passed"):
    def words(self, context: EventContext) -> str:
        return "The moment passes, with nothing chosen."


class SceneMissed(EventKind, tag="scene-missed"):
    id: str
    title: str = ""

    def words(self, context: EventContext) -> str:
        scene = say_scene(self.id, self.title)
        return message("The scene {} waits its turn[[; `scene draw {}` opens it now]].", scene, self.id)


class SceneIdle(EventKind, tag="scene-idle"):
    why: str

    def words(self, context: EventContext) -> str:
        return full_stop(f"An effect comes to nothing: {self.why}")


class SceneUnfit(EventKind, tag="scene-unfit"):
    id: str
    why: str
    title: str = ""

    def words(self, context: EventContext) -> str:
        return message("The scene {} would not come by itself: {}.", say_scene(self.id, self.title), self.why)


class PassengerLeft(PublicEvent, tag="passenger-left"):
    plural_name = "passengers landed"
    place: str
    count: int = 1

    def words(self, context: EventContext) -> str:
        who = context.who if self.count == 1 else f"{context.who} ×{self.count}"
        return f"{who} leaves the ship at {self.place}."


class Fortune(PublicEvent, tag="fortune"):
    """`amount` is seconds of rations or air, copper, tenths of a ton of a good, or morale."""

    what: str
    amount: int
    counted: bool = True

    def words(self, context: EventContext) -> str:
        change = ("gains " if self.amount > 0 else "loses ") + say_fortune(self.what, abs(self.amount))
        if not self.amount:
            return _NO_FORTUNE.get(self.what, "Nothing changes aboard {}.").format(context.who)
        return message("{} {}{}.", context.who, change, "" if self.counted else ", but does not track it")


class ChaseRound(PublicEvent, tag="chase-round"):
    other: str
    lead: int

    def words(self, context: EventContext) -> str:
        standing = f"{abs(self.lead)} {'ahead' if self.lead > 0 else 'behind'}" if self.lead else "level"
        return f"{context.who} runs from {self.other}, and is {standing}."


class ChaseRolled(EventKind, tag="chase-rolled"):
    plural_name = "pursuers' rolls"

    def words(self, context: EventContext) -> str:
        return f"{context.who} gives chase."


class ChaseEnded(PublicEvent, tag="chase-ended"):
    other: str
    escaped: bool

    def words(self, context: EventContext) -> str:
        return f"{context.who} {'escapes from' if self.escaped else 'is caught by'} {self.other}."


def say_fortune(what: str, size: int) -> str:
    if what in ("rations", "air"):
        return f"{say_duration(size)} of {what}"
    return {"coin": in_gold(size), "morale": f"{size} morale"}.get(
        what, f"{say_tons(size)} of {key_as_words(what)}"
    )
