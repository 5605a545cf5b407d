"""Creatures that live in space by themselves."""

from voidsail.events.battle.prizes import Appears, MonsterAdded
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.traits import Traits
from voidsail.play.crew.roster import check_headcount, enlist
from voidsail.play.ship.crewing import unused_ship_name
from voidsail.play.voyage import convoys
from voidsail.text.names import key_as_words, unused_name
from voidsail.world.world import World


def is_monster(creature: Creature) -> bool:
    return creature.where == "space" and creature.flight is None


def roaming(world: World) -> list[Creature]:
    return [thing for thing in world.creatures.values() if thing.ship is None and is_monster(thing)]


def spawn(world: World, name: str, kind: str, traits: Traits, near: Ship | None) -> Creature:
    check_headcount(world, 1)
    name = unused_name(name, [*world.creatures.values(), *world.ships.values()], "creature or ship")
    return enlist(world, None, name, traits, kind=kind, near=near.id if near else None)


def unused_name_for(world: World, kind: str) -> str:
    return unused_ship_name(world, key_as_words(kind).capitalize())


def of_kind(world: World, kind: str) -> Creature:
    return spawn(world, unused_name_for(world, kind), kind, world.rules.monsters[kind].traits(), None)


def announce(world: World, creature: Creature) -> None:
    added = MonsterAdded(creature.kind or creature.traits.type, creature.traits.max_hp, creature.traits.ac)
    world.note(creature, added, "combat.monster")


def reveal(world: World, creature: Creature, near: Ship | None = None) -> Creature:
    """Bring a monster onstage. The ship that it appears beside drops out of cruise."""
    ship = near or world.ships.get(creature.near or 0) or world.party_ship
    world.keep_offstage_frozen()
    world.amend(creature, offstage=False, near=ship.id if ship else None)
    world.roller(None, creature.id).note(Appears(creature.name), "combat.monster")
    if ship:
        convoys.drop_out_of_cruise(world, world.convoy(ship)[0], creature)
    return world.creatures[creature.id]
