"""The groups of a ship's company that can be named with an @."""

from collections.abc import Callable

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.combat import crews
from voidsail.world.world import World


def members(world: World, ship: Ship, group: str) -> list[Creature]:
    """The living members of a group aboard a ship. A stowaway counts as below deck."""
    aboard = [creature for creature in world.living(ship) if creature.on_ship]
    came_up = {key for fighter in world.state.fighting for key in fighter.on_deck}

    def below(creature: Creature) -> bool:
        if creature.id in came_up or creature.where != "aboard":
            return False
        return creature.hidden or crews.below_deck(creature, (creature.station,), world.rules.combat)

    belongs: dict[str, Callable[[Creature], bool]] = {
        "@all": lambda _: True,
        "@party": lambda creature: creature.pc,
        "@hands": lambda creature: creature.is_hand,
        "@deck": lambda creature: not below(creature),
        "@below": below,
        "@prisoners": lambda creature: creature.role == "prisoner",
    }
    return list(filter(belongs[group], aboard))
