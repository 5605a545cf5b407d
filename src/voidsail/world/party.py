"""Which ships are the party's, and who fights on whose side.

A fleet is a ship with all that it has taken or bought. Nothing else decides whose a ship is: not its purse,
its course or its captor.
"""

from collections.abc import Callable, Sequence

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import State


def fleet_of(ship: Ship) -> int:
    return ship.allegiance.fleet or ship.id


def homes(state: State) -> set[int]:
    """The party's own ship, and any with a player character in its crew. These stay theirs if captured."""
    heroes = (creature for creature in state.creatures.values() if creature.pc)
    crewed = {hero.ship for hero in heroes if hero.role == "crew" and not hero.hidden}
    return {key for key in state.ships if key == state.party or key in crewed}


def ships(state: State) -> set[int]:
    """The ids of the party's ships: its homes, and the rest of their fleets."""
    fleets = {fleet_of(state.ships[key]) for key in homes(state)}
    return {ship.id for ship in state.ships.values() if fleet_of(ship) in fleets}


def sides(
    entrants: Sequence[tuple[Ship | Creature, str | None]],
    allied: Callable[[Ship | Creature, Ship | Creature], bool],
) -> dict[int, str]:
    """The side of each entrant to a battle, by id, given the sides that the game master named.

    One with no side joins its first ally that has one, or else takes the name of the first of its allies.
    Allies who would have nobody to fight are fighting each other.
    """

    def with_allies(entrant: Ship | Creature) -> str:
        allies = [(other, side) for other, side in entrants if allied(entrant, other)]
        return next((side for _, side in allies if side), allies[0][0].name)

    together = {entrant.id: side or with_allies(entrant) for entrant, side in entrants}
    if len(set(together.values())) > 1:
        return together
    return {entrant.id: side or entrant.name for entrant, side in entrants}
