"""What an ability can be aimed at."""

from msgspec import Struct

from voidsail.battle import harm
from voidsail.battle.fight import Fight
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import groups
from voidsail.text.names import key_as_words
from voidsail.world.world import World


class Target(Struct, frozen=True):
    """A creature or a monster; or a ship's hull, its `deck`, or its `weapon` with this index."""

    id: int
    deck: bool = False
    weapon: int | None = None

    def thing(self, world: World) -> Ship | Creature:
        return world.ships.get(self.id) or world.creatures[self.id]

    def words(self, world: World) -> str:
        name = self.thing(world).name
        if self.weapon is not None:
            return f"the {key_as_words(world.ships[self.id].weapons[self.weapon].name)} of {name}"
        return f"the deck of {name}" if self.deck else name


def carrier(world: World, thing: Ship | Creature) -> Ship | Creature:
    """The ship that a creature is on or fell from. Anything else stands for itself."""
    return thing if isinstance(thing, Ship) else world.ship_of(thing) or thing


def on_deck(world: World, fight: Fight | None, ship: int, user: Creature) -> list[int]:
    """Those whom an ability at a deck can catch: the ones on their feet, or with none of those, the fallen.

    The user is never among them.
    """
    if fight and ship in fight.fighters:
        there = harm.deck(fight, ship)
    else:
        there = [hand.id for hand in groups.members(world, world.ships[ship], "@deck") if not hand.hidden]
    others = [key for key in there if key != user.id]
    return [key for key in others if world.creatures[key].vitals.hp] or others
