"""Every kind of event, by its name."""

from voidsail.events import (
    battle,
    chart,
    crew,
    imports,
    ledger,
    nights,
    overboard,
    play,
    prizes,
    scenes,
    ship,
    stations,
    story,
    voyage,
    warnings,
)
from voidsail.events.base import Happening

TOPICS = (
    crew,
    overboard,
    ship,
    voyage,
    battle,
    stations,
    story,
    scenes,
    nights,
    chart,
    ledger,
    prizes,
    play,
    imports,
    warnings,
)
KINDS = {
    kind.name(): kind
    for topic in TOPICS
    for kind in vars(topic).values()
    if isinstance(kind, type) and issubclass(kind, Happening) and kind.__module__ == topic.__name__
}
