"""Facts: whole numbers with names, which scenes and plans set and test. Players never see them."""

from functools import lru_cache

from voidsail import limits
from voidsail.events.story.world import FactSet
from voidsail.text.message import on_page
from voidsail.text.names import fold
from voidsail.world.world import World

# A new fact is compared with every other.
_folded = lru_cache(maxsize=2 * limits.FACTS)(fold)


def spelling(world: World, name: str) -> str:
    """A fact's name as it was first written, so that `Famine` and `famine` are one fact."""
    facts = world.state.facts
    if name in facts:
        return name
    folded, wanted = list(map(_folded, facts)), fold(name)
    return list(facts)[folded.index(wanted)] if wanted in folded else name


def say(name: str) -> str:
    return on_page(f"the fact {name}", f"“{name}”")


def value(world: World, name: str) -> int:
    return world.state.facts.get(spelling(world, name), 0)


def change(world: World, name: str, number: int) -> None:
    facts = world.state.facts | {(name := spelling(world, name)): number}
    limits.within(len(facts), 0, limits.FACTS, "the number of facts")
    world.update(facts=facts)
    world.note(None, FactSet(name, number))
