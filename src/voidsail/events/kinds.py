"""Every kind of event, by its name. A topic is loaded only when one of its kinds may be wanted."""

from functools import cache, lru_cache
from importlib import import_module

from voidsail.events.base import EventKind

# Topics are searched in this order, so those that the clock loads anyway come first.
TOPICS = tuple(
    f"voidsail.events.{topic}"
    for topic in (
        *("crew", "overboard", "ship", "air", "helm", "voyage", "story.encounters", "story.scenes"),
        *("story.nights", "story.play", "story.world", "ledger", "battle.prizes", "warnings"),
        *("story.stories", "battle.fight", "battle.stations", "chart", "abilities", "imports"),
        "story.local",
        "battle.melee",
        "story.pictures",
        "wonders",
    )
)


@cache
def kinds_in(topic: str) -> dict[str, type[EventKind]]:
    return {
        kind.name(): kind
        for kind in vars(import_module(topic)).values()
        if isinstance(kind, type) and issubclass(kind, EventKind) and kind.__module__ == topic
    }


@lru_cache(maxsize=1024)
def kind_named(name: str) -> type[EventKind] | None:
    return next((kind for topic in TOPICS if (kind := kinds_in(topic).get(name))), None)
