"""The start of a battle, and its turns and rounds."""

from collections.abc import Container, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import blows, dying, harm, moving
from voidsail.battle.attacks import require_ship
from voidsail.battle.fight import NO_TURN, Fight
from voidsail.dice.requests import Attention, D20Test
from voidsail.errors import Refusal
from voidsail.events.battle.fight import BattleStarted, InitiativeRolled, ShipTurn
from voidsail.events.battle.prizes import JoinsBattle
from voidsail.events.ship import LashedUp, LashFailed
from voidsail.model.battle import Battle, Fighter, Hex, Lasting, Turn
from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.ship import envelopes, helms
from voidsail.rules.combat import crews, lineup
from voidsail.rules.combat.hexes import ahead, distance, say_hex, towards
from voidsail.rules.ship import hull
from voidsail.world.world import World


class Entry(Struct, frozen=True):
    """A ship that is to fight, and where it was placed, if it was."""

    ship: int
    side: str
    hex: Hex | None = None
    facing: int | None = None


def _anchors(world: World, entries: Sequence[Entry]) -> dict[str, tuple[Hex, int]]:
    """The hex and facing that each side forms up on: a ship that was placed, or else the usual spot."""
    sides = list(dict.fromkeys(entry.side for entry in entries))
    usual = dict(zip(sides, lineup.anchors(len(sides), world.rules.combat.start.apart), strict=True))
    placed = {entry.side: entry.hex for entry in reversed(entries) if entry.hex is not None}
    first = next((side for side in sides if side in placed), sides[0])
    # The usual spots all shift by as much as the first placed side is off its own.
    (q, r), (from_q, from_r) = placed.get(first, usual[first][0]), usual[first][0]
    return {
        side: (placed.get(side, (spot[0] + q - from_q, spot[1] + r - from_r)), facing)
        for side, (spot, facing) in usual.items()
    }


def _touching(world: World, key: int) -> list[int]:
    return [ship.id for ship in world.joined(world.ships[key])] if key in world.ships else []


def _ready_for_battle(world: World, key: int) -> None:
    if (ship := world.ships.get(key)) is None:
        return
    envelopes.part(world, ship)
    # A prize stays a prize, but a ship that had only yielded is free once it fights again.
    captor = ship.captor if ship.allegiance.prize else None
    helm = replace(ship.helm, pilot=helms.pilot_at_quarters(world, ship))
    world.put(replace(ship, fighting=True, captor=captor, helm=helm))


def _starting_hexes(world: World, entries: Sequence[Entry]) -> dict[int, Hex]:
    """Each entry's hex: where it was placed, or beside a ship that it touches, or in its side's line."""
    taken: dict[Hex, int] = {}
    for entry in entries:
        if entry.hex is not None and taken.setdefault(entry.hex, entry.ship) != entry.ship:
            raise Refusal(f"two ships cannot both start at {say_hex(entry.hex)}; place one elsewhere")
    anchors = _anchors(world, entries)
    for entry in entries:
        if entry.hex is None:
            touching = _touching(world, entry.ship)
            neighbours = (spot for spot, ship in taken.items() if ship in touching)
            beside = (ahead(spot, way) for spot in neighbours for way in range(6))
            spot = next((spot for spot in beside if spot not in taken), None)
            taken[spot or next(lineup.abreast(*anchors[entry.side], taken))] = entry.ship
    return {ship: spot for spot, ship in taken.items()}


def line_up(world: World, entries: Sequence[Entry]) -> Fight:
    """Put ships on the map, in the order that they were named."""
    spots, fighters = _starting_hexes(world, entries), list[Fighter]()
    for entry in entries:
        own, most = spots[entry.ship], world.rules.combat.end.hexes
        foes = [spots[other.ship] for other in entries if other.side != entry.side]
        nearest = min(foes, key=lambda spot: distance(own, spot))
        if entry.hex is not None and distance(own, nearest) > most:
            name = (world.ships.get(entry.ship) or world.creatures[entry.ship]).name
            raise Refusal(f"{name} would start over {most} hexes from every enemy; place it closer")
        # Ships of a line face the same way as its leader.
        line = [fighter for fighter in fighters if fighter.side == entry.side]
        usual = line[0].facing if line and entry.hex is None else towards(own, nearest)
        facing = usual if entry.facing is None else entry.facing
        fighters.append(Fighter(entry.ship, entry.side, own, facing))
    touching_pairs = [
        (ship, other)
        for ship in spots
        for other in _touching(world, ship)
        if other in spots and other < ship and distance(spots[ship], spots[other]) == 1
    ]
    for ship in spots:
        _ready_for_battle(world, ship)
    fight = Fight(world, Battle(1, tuple(fighters), world.now))
    for pair in touching_pairs:  # ships that were joined start the battle grappled
        fight.bind(*pair)
    clock.settle(world)
    return fight


def _roll_initiative_for(fight: Fight, ship: int) -> None:
    pilot = fight.holder(ship, "pilot") or fight.world.creatures.get(ship)
    bonus = fight.company(ship).bonus + (crews.initiative(pilot.present_traits) if pilot else 0)
    warned = False
    if vessel := fight.world.ships.get(ship):
        bonus += sum(wonder.initiative for wonder in vessel.magic)
        warned = duties.success_counts(fight.world, vessel, "lookout")
    test = D20Test("combat.initiative", "initiative", bonus, edge=int(warned))
    total = fight.dice(ship, "pilot").score(test)
    fight.note(ship, InitiativeRolled(total=total), "combat.initiative")
    fight.change(ship, initiative=total)


def _apply_duties(fight: Fight, key: int, newcomer: int | None = None) -> None:
    """Give a ship what its duty checks earned: a drilled first attack, and the size of each enemy."""
    world = fight.world
    if not ((ship := world.ships.get(key)) and ship.duties.passed):
        return
    if newcomer in (None, key):  # a drill counts once: at the start, or when the ship itself joins
        fight.change(key, drilled=duties.success_counts(world, ship, "drill"))
    for other in fight.enemies(key) if fight.of_party(key) else ():
        new = fight.is_ship(other.ship) and "size" not in dict(other.learned)
        if new and (sight := duties.lookout_sighting(world, ship, world.ships[other.ship])):
            fight.change(other.ship, learned=(*other.learned, ("size", sight)))


def _sort_by_initiative(fight: Fight) -> None:
    fight.sort(lambda fighter: (-fighter.initiative, -fight.combatants[fighter.ship].manoeuvre))


def begin(fight: Fight) -> None:
    """Tell of a battle that has been lined up, and roll its initiative."""
    fight.seen(None, BattleStarted(ships=", ".join(map(fight.name, fight.fighters))), "combat.start")
    roll_initiative(fight)


def roll_initiative(fight: Fight) -> None:
    for ship in fight.fighters:
        _apply_duties(fight, ship)
        _roll_initiative_for(fight, ship)
    _sort_by_initiative(fight)


def _entry_hex(foes: list[Hex], friend: Hex, taken: set[Hex], hexes: int) -> Hex:
    """Where a newcomer enters: at least `hexes` from the nearest enemy, and close to a friend."""
    for far in count(hexes):
        corners = [(ahead(foe, way, far), way) for foe in foes for way in range(6)]
        ring = (ahead(corner, way + 2, step) for corner, way in corners for step in range(far))
        far_enough = (spot for spot in ring if min(distance(spot, foe) for foe in foes) == far)
        if free := [spot for spot in far_enough if spot not in taken]:
            return min(free, key=lambda spot: distance(spot, friend))
    raise AssertionError


def reinforce(fight: Fight, entry: Entry, *, auto: bool) -> Fight:
    """Add a ship or monster to the battle. If its initiative has passed, it waits for the next round."""
    world, there = fight.world, [fighter for fighter in fight.fighters.values() if fighter.out != "fled"]
    foes = [fighter.hex for fighter in there if fighter.side != entry.side and fighter.out is None]
    friend = next((fighter.hex for fighter in there if fighter.side == entry.side), foes[0])
    taken = {fighter.hex for fighter in there}
    spot = entry.hex or _entry_hex(foes, friend, taken, fight.rules.join.hexes)
    if spot in taken:
        raise Refusal(f"{say_hex(spot)} is taken; choose a free hex")
    nearest = min(foes, key=lambda foe: distance(spot, foe))
    if distance(spot, nearest) > fight.rules.end.hexes:
        raise Refusal(f"that is over {fight.rules.end.hexes} hexes from every enemy; place it closer")
    _ready_for_battle(world, entry.ship)
    facing = towards(spot, nearest) if entry.facing is None else entry.facing
    fight.fighters[entry.ship] = Fighter(entry.ship, entry.side, spot, facing, auto=auto)
    fight.save()
    assert world.state.battle
    fight = Fight(world, world.state.battle)
    fight.settle()
    fight.seen(entry.ship, JoinsBattle(entry.side, say_hex(spot)), "combat.join")
    for ship in fight.fighters:
        _apply_duties(fight, ship, newcomer=entry.ship)
    _roll_initiative_for(fight, entry.ship)
    _sort_by_initiative(fight)
    return fight


def _after_one_turn(effects: tuple[Lasting, ...]) -> tuple[Lasting, ...]:
    return tuple(Lasting(effect.what, effect.turns - 1) for effect in effects if effect.turns > 1)


def end_turn(fight: Fight) -> None:
    turn, fight.acting = fight.acting, NO_TURN
    own = fight.fighters[turn.ship]
    pace = 0 if own.grappled else turn.sailed
    if own.slowed or own.jammed or own.meals or own.pace != pace:
        meals = tuple(meal for meal in own.meals if meal.round > fight.round)
        slowed, jammed = _after_one_turn(own.slowed), _after_one_turn(own.jammed)
        fight.change(own.ship, pace=pace, slowed=slowed, jammed=jammed, meals=meals)
    if own.floored:
        fight.stand_up(own.ship)
    most = fight.rules.end.hexes
    if own.outlasted:
        # The ship may be alone because it has just won here. Then it is the distant enemy that has fled.
        fight.change(own.ship, outlasted=False)
    elif own.out is None and all(distance(own.hex, other.hex) > most for other in fight.enemies(own.ship)):
        fight.drop_out(own.ship, "fled")
        fight.reckon()


def _begin_turn(fight: Fight, own: Fighter) -> None:
    fight.acting = Turn(own.ship)
    if (ship := fight.world.ships.get(own.ship)) and ship.helm.lapsed:  # its pilot lost concentration
        fight.world.put(replace(ship, helm=replace(ship.helm, lapsed=False)))
        fight.acting = Turn(own.ship, unmanned=True)
    if own.taking_aim or own.trimming:
        fight.acting = replace(
            fight.acting,
            attack_bonus=fight.rules.take_aim.bonus if own.taking_aim else 0,
            speed_bonus=fight.rules.trim.speed if own.trimming else 0,
        )
        fight.change(own.ship, taking_aim=False, trimming=False)
    if own.winded and blows.recharges(fight.world, fight.world.creatures[own.ship]):
        fight.change(own.ship, winded=False)
    if own.battened or own.rolling or own.on_deck:
        fight.change(own.ship, battened=False, rolling=False, on_deck=())
    fight.seen(own.ship, ShipTurn(round=fight.round), "combat.round")
    if own.fires:
        harm.burn(fight, own.ship)
    if fight.over or fight.fighters[own.ship].out:
        fight.acting = NO_TURN
    elif own.pace and (fight.acting.unmanned or not fight.company(own.ship).steered):
        moving.drift(fight)


def lash_up(world: World, ship: Ship) -> None:
    """Make a temporary ship of a wreck, if anyone aboard is conscious."""
    if not (ship.wrecked and world.muster(ship).conscious):
        world.note(ship, LashFailed(), "combat.wreck", Attention.NOTABLE)
        return
    world.put(ship := hull.lashed_up(ship, world.rules))
    world.note(ship, LashedUp(ship.hp, hull.tons(ship.hull, world.rules)), "combat.wreck", Attention.NOTABLE)


def _end_round(fight: Fight, resume: object, captained: Container[int]) -> bool:
    """Run the clock to the end of the round, and return whether it got there."""
    until = fight.began_at + fight.rules.round.lasts
    if not dying.pass_round(fight, until, resume, captained):
        return False
    for fighter in fight.fighters.values():
        if fighter.lashing:
            fight.change(fighter.ship, lashing=False)
            lash_up(fight.world, fight.world.ships[fighter.ship])
            fight.settle()
    if not fight.over and fight.round >= fight.rules.end.rounds:
        fight.finish(None, "drawn")
    if not fight.over:
        fight.begin_round(fight.world.now)
    return True


def next_turn(fight: Fight, resume: object = None, captained: Container[int] = ()) -> None:
    """Between turns, go on to the start of the next, unless the clock stops for a peril.

    The captain orders first aid on the `captained` ships.
    """
    while fight.turn is None and not fight.over:
        if own := fight.call_next():
            if own.out is None:
                _begin_turn(fight, own)
        elif not _end_round(fight, resume, captained):
            return


def surrender(fight: Fight, ship: int, captor: int | None = None) -> None:
    """Have a ship surrender to `captor`, or else to the nearest enemy."""
    require_ship(fight, ship, "captured")
    fight.drop_out(ship, "surrendered", captor or fight.nearest_enemy(ship).ship)
    fight.reckon()
