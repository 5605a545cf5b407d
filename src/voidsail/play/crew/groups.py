"""The groups of a ship's company that can be named with an @."""

from collections.abc import Callable

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.combat import crews
from voidsail.world.world import World


def members(world: World, ship: Ship, group: str) -> list[Creature]:
    """The living members of a group aboard a ship. A stowaway counts as below deck."""
    aboard = [c for c in world.crew(ship) if c.on_ship and not c.vitals.dead]
    came_up = {key for fighter in world.state.fighting for key in fighter.on_deck}

    def below(c: Creature) -> bool:
        if c.id in came_up:
            return False
        return c.where == "aboard" and (c.hidden or crews.below_deck(c, (c.station,), world.rules.combat))

    belongs: dict[str, Callable[[Creature], bool]] = {
        "@all": lambda _: True,
        "@party": lambda c: c.pc,
        "@hands": lambda c: c.is_hand,
        "@deck": lambda c: not below(c),
        "@below": below,
        "@prisoners": lambda c: c.role == "prisoner",
    }
    return list(filter(belongs[group], aboard))
