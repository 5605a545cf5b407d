"""Every kind of event, by its name. A topic is loaded only when one of its kinds may be wanted."""

import sys
from functools import cache, lru_cache
from importlib import import_module

from voidsail.events.base import Happening

TOPICS = tuple(
    f"voidsail.events.{topic}"
    for topic in (
        *("crew", "overboard", "ship", "air", "helm", "voyage", "battle", "stations"),
        *("story", "scenes", "nights", "chart", "ledger", "prizes", "play", "imports", "warnings"),
    )
)


@cache
def kinds_in(topic: str) -> dict[str, type[Happening]]:
    return {
        kind.name(): kind
        for kind in vars(import_module(topic)).values()
        if isinstance(kind, type) and issubclass(kind, Happening) and kind.__module__ == topic
    }


@lru_cache(maxsize=1024)
def kind_named(name: str) -> type[Happening] | None:
    loaded_first = sorted(TOPICS, key=lambda topic: topic not in sys.modules)
    return next((kind for topic in loaded_first if (kind := kinds_in(topic).get(name))), None)
