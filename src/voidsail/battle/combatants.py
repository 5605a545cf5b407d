"""Whatever fills a hex in a battle: the figures that it is attacked by, and what it can do."""

from msgspec import Struct

from voidsail.model.abilities import Ability
from voidsail.model.battle import Out, Post
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.ledger import morale
from voidsail.play.ship import helms
from voidsail.rules.combat import crews, guns
from voidsail.rules.combat.guns import Gun
from voidsail.rules.creature.abilities import abilities_of, hexes_reached
from voidsail.rules.ship import helm, hull
from voidsail.world.world import World


class Hero(Struct, frozen=True, cache_hash=True):
    """A fit player character, with each at-will ability that deals damage and its reach in hexes."""

    id: int
    post: Post | None
    abilities: tuple[tuple[Ability, int], ...]
    reach: int  # the farthest that any of them could reach


class Company(Struct, frozen=True):
    """What a ship can do with those aboard. `hands` are the fit who are not piloting."""

    pilots: tuple[int, ...]
    hands: tuple[int, ...]
    holders: dict[Post, int]
    fallen: tuple[int, ...]  # the dying and the stable
    steered: bool  # its helm runs, and has a pilot or needs none
    speed: int
    bonus: int  # to its guns and initiative, from a crack crew and morale
    guns: tuple[Gun, ...]
    rams: tuple[int, ...]  # indexes into the ship's weapons
    deputies: dict[int, Post] = {}  # the station that each can fill in at, by the creature's id
    heroes: tuple[Hero, ...] = ()


class _OnTheMap:
    """A ship or monster. Each figure is read from the world afresh, so one object serves a whole fight."""

    def __init__(self, world: World, key: int) -> None:
        self.world = world
        self.id = key


class Vessel(_OnTheMap):
    @property
    def thing(self) -> Ship:
        return self.world.ships[self.id]

    @property
    def ac(self) -> int:
        return self.world.ships[self.id].hull.ac

    @property
    def threshold(self) -> int:
        return self.world.ships[self.id].hull.threshold

    @property
    def hp(self) -> int:
        return self.world.ships[self.id].hp

    @property
    def max_hp(self) -> int:
        return self.world.ships[self.id].hull.hp

    @property
    def manoeuvre(self) -> int:
        """What breaks a tie of initiative."""
        return hull.manoeuvre(self.thing.hull, self.world.rules)

    @property
    def broken(self) -> bool:
        return self.world.ships[self.id].wrecked

    @property
    def harmless(self) -> tuple[str, ...]:
        """The types of damage that do nothing to it."""
        return self.world.rules.combat.threshold.harmless

    def takes(self, amount: int, kind: str | None) -> int:
        """The damage that gets past the threshold and immunities."""
        return hull.damage_dealt(amount, kind, self.threshold, self.world.rules)

    def out(self) -> Out | None:
        """Why the ship cannot fight, or None if it can."""
        return "wrecked" if self.broken else None if self.world.muster(self.thing).conscious else "silent"

    def company(self) -> Company:
        world, ship = self.world, self.thing
        pilots = tuple(pilot.id for pilot in helms.seated_pilots(world, ship))
        fit = set(world.muster(ship).fit)
        aboard = [hand for hand in world.crew(ship) if hand.is_available]
        hands = [hand for hand in aboard if hand.id in fit and hand.id not in pilots]
        down = (hand for hand in aboard if not hand.vitals.hp)
        holders = crews.stations(hands)
        posts = {holder: post for post, holder in holders.items()}
        return Company(
            pilots,
            tuple(hand.id for hand in hands),
            holders | ({"pilot": pilots[0]} if pilots else {}),
            tuple(hand.id for hand in down if not (hand.vitals.dead or hand.vitals.choked)),
            ship.helm.running and (bool(pilots) or helms.kind_of(world, ship).rating is not None),
            helms.speed(world, ship),
            helms.crack_bonus(world, ship) + morale.bonus(world, ship),
            guns.ways_to_fire(ship.weapons, world.rules, ship.magic),
            guns.rams(ship.weapons),
            crews.spare_stations(hands, holders),
            tuple(
                self._hero(hand, "pilot" if hand.id in pilots else posts.get(hand.id))
                for hand in aboard
                if (hand.pc or hand.simulated_pc) and hand.id in fit
            ),
        )

    def _hero(self, creature: Creature, post: Post | None) -> Hero:
        rules, concentrating = self.world.rules, helms.restrains(self.world, creature)
        usable = tuple(
            (ability, hexes_reached(ability.reach, rules))
            for ability in abilities_of(creature, rules)
            if ability.at_will and ability.damage and not (ability.concentration and concentrating)
        )
        return Hero(creature.id, post, usable, max((max(1, hexes) for _, hexes in usable), default=0))


class Monster(_OnTheMap):
    """A creature that fills a hex by itself. It answers all that a `Vessel` does."""

    threshold = 0
    manoeuvre = 0

    @property
    def thing(self) -> Creature:
        return self.world.creatures[self.id]

    @property
    def ac(self) -> int:
        return self.thing.present_traits.ac

    @property
    def hp(self) -> int:
        return self.thing.vitals.hp

    @property
    def max_hp(self) -> int:
        return self.thing.present_traits.max_hp

    @property
    def broken(self) -> bool:
        return not self.thing.vitals.hp

    @property
    def harmless(self) -> tuple[str, ...]:
        return self.thing.present_traits.immune

    def takes(self, amount: int, kind: str | None) -> int:
        """The damage that gets past immunities. Resistances are not counted."""
        return 0 if kind in self.harmless else max(0, amount)

    def out(self) -> Out | None:
        return "slain" if self.broken else None

    def company(self) -> Company:
        own, rules = self.thing, self.world.rules
        able = own.vitals.conscious and helm.conditions_allow_work(own, rules.helm)
        speed = crews.monster_speed(own.present_traits, rules.combat)
        return Company((), (), {}, (), able, speed if able else 0, 0, (), ())


class Companies(dict[int, Company]):
    """Each combatant's company by its id, worked out when it is first asked for."""

    def __init__(self, combatants: dict[int, Vessel | Monster]) -> None:
        self.combatants = combatants

    def __missing__(self, key: int) -> Company:
        return self.setdefault(key, self.combatants[key].company())


def combatant(world: World, key: int) -> Vessel | Monster | None:
    """The ship or monster with this id, or None if it has been removed from the campaign."""
    if key in world.ships:
        return Vessel(world, key)
    return Monster(world, key) if key in world.creatures else None
