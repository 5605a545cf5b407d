"""What every kind of event declares."""

from typing import ClassVar

from msgspec import Struct

from voidsail.text.dates import Calendar

_STORABLE = {allowed for plain in (str, int, float, bool) for allowed in (plain, plain | None)}


class EventContext(Struct, frozen=True):
    """What an event's words may use besides its facts: its subject's name, its rule's key, and the dates."""

    who: str
    rule: str
    calendar: Calendar


class EventKind(Struct, tag_field="kind"):
    """A kind of event, for the game master alone. Its tag is its name in JSON, and its fields are its facts.

    Old logs must still read, so a fact is never renamed or removed, and a new one has a default.
    """

    # What to call several of them, if they are routine.
    plural_name: ClassVar[str] = ""
    # The facts that players are never told. Each is None when there is nothing to keep from them.
    private: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        """Refuse a fact that the log would store but could not read back, such as a tuple."""
        for fact, annotation in cls.__annotations__.items():
            if annotation not in _STORABLE:
                raise TypeError(f"{cls.__name__}.{fact} must be a str, int, float or bool, which may be None")

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def words(self, context: EventContext) -> str:
        raise NotImplementedError


class PublicEvent(EventKind):
    """A kind of event that players are told of, facts and all, when it is about their party."""


class WarningEvent(EventKind):
    """A warning to the game master."""
