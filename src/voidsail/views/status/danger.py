"""Who is in danger, and what could save them."""

from collections.abc import Iterable

from voidsail.model.creature import Creature
from voidsail.text.names import group_name
from voidsail.views.documents import Document
from voidsail.views.status.conditions import countdowns, remedies
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.shapes import Countdown, CreatureStatus
from voidsail.world.world import World

# The hazards that only tire, by a save now and then.
_SLOW = {"air.cold", "air.stale", "travel.heat", "gravity.strain"}


def is_pressing(where: str, countdowns: Iterable[Countdown]) -> bool:
    """Whether a creature's danger is one of seconds and minutes."""
    is_off_ship = where not in ("aboard", "ashore", "space")
    return is_off_ship or any(not timer.welcome and timer.rule not in _SLOW for timer in countdowns)


class Danger(Document, kw_only=True):
    """One creature, or the `first` of several who are in the same danger. `ids` lists them all.

    The several are a numbered group, or else everyone whom the same slow hazard is tiring.
    """

    first: CreatureStatus
    ids: list[int]
    of_party: bool
    pressing: bool


def _danger(world: World, group: list[tuple[int, Creature]]) -> Danger:
    """`group` has each creature after the seconds that it has left. Whoever has fewest comes first."""
    members = [creature for _, creature in sorted(group, key=lambda entry: (entry[0], not entry[1].pc))]
    first, ids = creature_status(world, members[0]), [member.id for member in members]
    pressing = is_pressing(first.where, first.countdowns)
    return Danger(first=first, ids=ids, of_party=world.of_party(members[0]), pressing=pressing)


def _urgency(danger: Danger) -> tuple[bool, bool, int]:
    soonest = min((timer.seconds for timer in danger.first.countdowns), default=0)
    return not danger.pressing, not danger.first.pc, soonest


def dangers(world: World) -> list[Danger]:
    """All who have a countdown or a remedy: the pressing first, and of those the player characters."""
    groups: dict[tuple[object, ...], list[tuple[int, Creature]]] = {}
    for creature in world.creatures_onstage():
        timers, ways = countdowns(world, creature), [remedy.text for remedy in remedies(world, creature)]
        if not (timers or ways):
            continue
        name = creature.name if creature.pc else group_name(creature.name)
        alike: tuple[object, ...] = (name, repr(timers))
        tiring = timers and all(timer.rule in _SLOW for timer in timers)
        if tiring and not (creature.punctured or is_pressing(creature.where, timers)):
            alike = (world.of_party(creature), *sorted(timer.rule for timer in timers))
        key = (*alike, creature.ship, creature.where, creature.vitals.state, *ways)
        groups.setdefault(key, []).append((timers[0].seconds if timers else 0, creature))
    return sorted((_danger(world, group) for group in groups.values()), key=_urgency)
