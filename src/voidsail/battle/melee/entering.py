"""Who is in a melee, and how they come into its order."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from voidsail.battle.melee.fray import Fray, is_present, say_names
from voidsail.dice.requests import D20Test
from voidsail.events.battle.fight import InitiativeRolled
from voidsail.events.battle.melee import JoinsMelee, MeleeStarted
from voidsail.model.creature import Creature
from voidsail.model.melee import Melee, Slot
from voidsail.model.ship import Ship
from voidsail.model.traits import CrewQuality
from voidsail.play.crew import monsters, roster
from voidsail.play.ship import crewing, prizes
from voidsail.rules.combat import crews
from voidsail.text.names import group_name, key_as_words, slug
from voidsail.world import party
from voidsail.world.world import World

SIDES, ORDER = "melee.sides", "melee.order"
PARTY = "the party"


def crew_of(world: World, ship: Ship) -> list[Creature]:
    """Those who fight for a ship: its fit crew, and its player characters who are down but alive."""
    fit = set(world.muster(ship).fit)
    aboard = (hand for hand in world.crew(ship) if hand.is_available and hand.role == "crew")
    return [hand for hand in aboard if hand.id in fit or (hand.pc and not hand.vitals.dead)]


def sides_of_ships(world: World, ships: Sequence[Ship]) -> dict[int, str]:
    """The side of each ship, by id: the one that it has in a battle, or else that of its allies."""
    named = {fighter.ship: fighter.side for fighter in world.state.fighting}
    if not named and all(world.allied(ships[0], ship) for ship in ships):
        return dict.fromkeys((ship.id for ship in ships), ships[0].name)
    return party.sides([(ship, named.get(ship.id)) for ship in ships], world.allied)


def _defenders(world: World, ship: Ship) -> list[Creature]:
    """The crews of a ship and of those of its side that touch it."""
    sides = sides_of_ships(world, knot := world.joined(ship))
    return [hand for other in knot if sides[other.id] == sides[ship.id] for hand in crew_of(world, other)]


def party_on_the_spot(world: World, enemies: Sequence[Creature], ship: Ship | None) -> list[Creature]:
    """The party's people who are ashore with the enemy, or with the characters if all of those have landed.

    Otherwise it is the crew of the party's ship that the enemy is at, or else of `ship`.
    """
    onstage = (creature for creature in world.creatures.values() if not world.is_offstage(creature))
    alive = [creature for creature in onstage if not (creature.vitals.dead or creature.hidden)]
    heroes = [creature for creature in alive if creature.pc]
    shore = next((enemy.body for enemy in enemies if enemy.where == "ashore"), None)
    if heroes and not shore and all(hero.where == "ashore" for hero in heroes):
        shore = heroes[0].body
    landed = [hand for hand in alive if hand.where == "ashore" and hand.body == shore and hand.role == "crew"]
    if own := [hand for hand in landed if hand.pc or world.of_party(world.ships.get(hand.left or 0))]:
        return own
    near = (other for enemy in enemies if (deck := world.ship_of(enemy)) for other in world.joined(deck))
    home = next(filter(world.of_party, near), ship)
    return _defenders(world, home) if home else []


def side_name(world: World, side: Sequence[Creature]) -> str:
    if any(creature.pc for creature in side):
        return PARTY
    ship = world.ship_of(side[0])
    return ship.name if ship and not world.of_party(ship) else group_name(side[0].name)


def two_sides(world: World, own: list[Creature], enemies: list[Creature]) -> dict[str, list[Creature]]:
    first, second = side_name(world, own), side_name(world, enemies)
    return {first: own, "the other side" if second == first else second: enemies}


def make_boarders(world: World, name: str, count: int, quality: CrewQuality | None = None) -> list[Creature]:
    """New creatures that belong to no ship: monsters if `name` is a kind of monster, and else sailors."""
    roster.check_headcount(world, count)
    kind = slug(name) if slug(name) in world.rules.monsters else ""
    if kind:
        name, traits = key_as_words(kind).capitalize(), world.rules.monsters[kind].traits()
    else:
        traits = crews.sailor(quality or world.rules.melee.sides.boarders, world.rules.combat)
    alone = [crewing.unused_ship_name(world, name)]
    names = roster.numbered_names(world, name, count) if count > 1 else alone
    return [roster.enlist(world, None, own, traits, kind=kind, offstage=False) for own in names]


def _likeness(creature: Creature, side: str) -> object:
    """What those who share a place in the order have in common."""
    if creature.pc or group_name(creature.name) == creature.name:
        return creature.id
    return side, group_name(creature.name), crews.initiative(creature.present_traits)


def _roll_initiative(fray: Fray, groups: Mapping[int, Sequence[Creature]]) -> None:
    """Roll once for each group, which is keyed by its first member's id. Characters win ties."""

    def roll(world: World, first: Creature) -> None:
        group, bonus = groups[first.id], crews.initiative(first.present_traits)
        roller = world.roller(replace(first, name=say_names(group)))
        total = roller.score(D20Test(ORDER, "initiative", bonus))
        roller.note(InitiativeRolled(total), ORDER)
        # A group keeps its key when its first member leaves, and that creature may come back alone.
        key = world.new_id() if first.id in fray.fighters else first.id
        fray.fighters[key] = Slot(key, tuple(creature.id for creature in group), total, bonus, first.pc)

    fray.world.together(groups, roll)
    fray.sort(lambda slot: (-slot.initiative, -slot.pc, -slot.bonus))


def _take_up_arms(world: World, ship: Ship) -> None:
    """Ready a ship for a melee, which takes over its death saves. One that had only yielded is freed."""
    world.amend(ship, melee=False, captor=None if prizes.has_yielded(ship) else ship.captor)


def _admit(fray: Fray, sides: Mapping[str, Sequence[Creature]], boarders: Iterable[Creature]) -> None:
    """Put creatures on their sides, with no place in the order yet. `boarders` last only for this melee."""
    world, newcomers = fray.world, [creature for side in sides.values() for creature in side]
    for monster in (creature for creature in newcomers if creature.offstage):
        monsters.reveal(world, monster)
    ships = {ship.id: ship for ship in map(world.ship_of, filter(is_present, newcomers)) if ship}
    decks = [ship for ship in ships.values() if not ship.wrecked and ship.id not in fray.melee.decks]
    for ship in decks:
        _take_up_arms(world, ship)
    ours = [name for name, side in sides.items() if any(creature.pc for creature in side)]
    ours += [name for name, side in sides.items() if any(map(world.of_party, side))]
    fray.change(
        sides=fray.melee.sides | {creature.id: name for name, side in sides.items() for creature in side},
        ours=fray.melee.ours or next(iter(ours), ""),
        decks=(*fray.melee.decks, *(ship.id for ship in decks)),
        boarders=(*fray.melee.boarders, *(creature.id for creature in boarders)),
        down=(*fray.melee.down, *(creature.id for creature in newcomers if not creature.vitals.conscious)),
    )
    world.unsettled.update(creature.id for creature in newcomers if creature.pc)
    # From here on an enemy's rolls are secret, even if it sails in one of the party's ships.
    fray.save()


def _give_places(fray: Fray, newcomers: Iterable[Creature]) -> None:
    """Add each newcomer to a group of its like in the order, or else roll initiative for a new group."""
    sides, groups = fray.melee.sides, dict[object, list[Creature]]()
    for creature in sorted(newcomers, key=lambda creature: creature.id):
        alike = groups.setdefault(_likeness(creature, sides[creature.id]), [])
        alike.append(fray.world.creatures[creature.id])
    for slot in list(fray.fighters.values()):
        first = fray.world.creatures[slot.members[0]]
        if more := groups.pop(_likeness(first, sides[first.id]), None):
            fray.fighters[slot.id] = replace(slot, members=(*slot.members, *(hand.id for hand in more)))
    _roll_initiative(fray, {group[0].id: group for group in groups.values()})
    fray.save()


def begin(world: World, sides: Mapping[str, Sequence[Creature]], boarders: Iterable[Creature] = ()) -> Fray:
    """Start a melee and roll its initiative. It is then before its first turn."""
    fray = Fray(world, Melee(began_at=world.now))
    _admit(fray, sides, boarders)
    said = " against ".join(f"{name} ({len(side)})" for name, side in sides.items())
    fray.tell(MeleeStarted(said), SIDES, fray.everyone())
    _give_places(fray, fray.everyone())
    return fray


def join(fray: Fray, newcomers: Sequence[Creature], side: str, boarders: Iterable[Creature] = ()) -> None:
    _admit(fray, {side: newcomers}, boarders)
    fray.tell(JoinsMelee(say_names(newcomers), side), SIDES, newcomers)
    _give_places(fray, newcomers)


def usual_side(fray: Fray, newcomers: Sequence[Creature]) -> str:
    """The side of their shipmates. Else the party's own join the party, and anyone else its enemies."""
    world, first, melee = fray.world, newcomers[0], fray.melee
    if melee.ours and world.of_party(first):
        return melee.ours
    mates = (melee.sides[other.id] for other in fray.everyone() if first.ship and other.ship == first.ship)
    others = [side for side in fray.sides if side != melee.ours]
    return next(mates, others[0] if len(others) == 1 else side_name(world, newcomers))
