"""What players can see to aim an ability at, and which uses need the game master (`ability.consent`)."""

from collections.abc import Sequence

from voidsail.battle.abilities.targets import Target, carrier, on_deck
from voidsail.battle.abilities.using import Use, in_fight
from voidsail.battle.fight import Fight
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import monsters
from voidsail.rules.combat import guns
from voidsail.rules.creature.abilities import harms
from voidsail.text.names import key_as_words
from voidsail.world import places
from voidsail.world.world import World


def things_in_sight(world: World, player: Creature) -> list[Ship | Creature]:
    """The ships and monsters around a character, the party, and the company of the party's ship that they
    are on. Strangers on other ships and ashore have no names for players, except in a melee.
    """
    home = world.ship_of(player)
    mapped = {fighter.ship for fighter in world.state.fighting}
    ships = [
        ship
        for ship in world.ships.values()
        if ship is home
        or (home and (places.beside(world, home, ship) or {home.id, ship.id} <= mapped))
        or (ship.place is not None and ship.place == player.body)
    ]
    near = {ship.id for ship in ships}
    roaming = monsters.roaming(world)
    beasts = [beast for beast in roaming if beast.id in mapped or (beast.near or world.state.party) in near]
    party = [creature for creature in world.creatures.values() if creature.pc]
    shipmates = [hand for hand in world.crew(home) if not hand.pc] if home and world.of_party(home) else []
    melee = world.state.melee
    order = [world.creatures[key] for key in melee.sides] if melee and melee.ours else []
    everything: list[Ship | Creature] = [*ships, *beasts, *party, *shipmates, *order]
    # Whether a fallen enemy is dying or dead would tell of its hit points.
    fallen = {foe.id for foe in order if melee and melee.is_enemy(foe.id) and not (foe.pc or foe.vitals.hp)}
    seen = (thing for thing in everything if world.knows(thing.id) and thing.id not in fallen)
    return list({thing.id: thing for thing in seen}.values())


def _known_weapons(world: World, fight: Fight | None, ship: Ship) -> list[int]:
    """Of a stranger's weapons, players know those that a spyglass has shown and that are still whole."""
    if world.of_party(ship):
        return list(range(len(ship.weapons)))
    fighter = fight.fighters.get(ship.id) if fight else None
    seen = dict(fighter.learned).get("weapons", "") if fighter else ""
    return [
        index
        for index, mounted in enumerate(ship.weapons)
        if guns.is_intact(mounted) and key_as_words(mounted.name) in seen
    ]


def parts_of(ship: Ship, weapons: Sequence[int]) -> list[Target]:
    """A ship's deck, its hull, and the first of these weapons of each kind."""
    kinds = {ship.weapons[index].name: index for index in reversed(weapons)}  # so the first wins
    arms = [Target(ship.id, weapon=index) for index in sorted(kinds.values())]
    return [Target(ship.id, deck=True), Target(ship.id), *arms]


def visible_targets(world: World, fight: Fight | None, player: Creature) -> list[Target]:
    """All that a player may aim at, whether or not it is in reach."""
    found = []
    for thing in things_in_sight(world, player):
        if isinstance(thing, Ship):
            found += parts_of(thing, _known_weapons(world, fight, thing))
        else:
            found.append(Target(thing.id))
    return found


def is_friend(world: World, fight: Fight | None, user: Creature, target: Target) -> bool:
    """Whether the target is on the user's side, so that help is meant for it and harm is not."""
    if (melee := world.state.melee) and user.id in melee.sides and target.id in melee.sides:
        return melee.sides[user.id] == melee.sides[target.id]
    ours, theirs = carrier(world, user), carrier(world, target.thing(world))
    if world.of_party(user) and world.of_party(target.thing(world)):
        return True
    if fight and ours.id in fight.fighters and theirs.id in fight.fighters:
        return fight.fighters[ours.id].side == fight.fighters[theirs.id].side
    return world.allied(ours, theirs)


def needs_consent(world: World, fight: Fight | None, use: Use) -> bool:
    """Whether a player's use of an ability must be a proposal, even while orders are on."""
    user, harmful = world.creatures[use.user], harms(use.ability, world.rules)
    if not in_fight(world, fight, user):
        mends = use.ability.mend and any(target.id in world.ships for target in use.targets)
        return harmful or bool(mends)
    if not harmful:
        return False
    for target in use.targets:
        caught = on_deck(world, fight, target.id, user) if target.deck else []
        hits_party = any(world.of_party(world.creatures[key]) for key in caught)
        bystander = not in_fight(world, fight, target.thing(world))
        if hits_party or bystander or is_friend(world, fight, user, target):
            return True
    return False
