"""The automatic captain's turn. It spends no spell slots, and can take over a turn at any point."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from voidsail.battle import boarding
from voidsail.battle.abilities.using import Use
from voidsail.battle.actions import rams
from voidsail.battle.actions.base import Action
from voidsail.battle.actions.gunner import BreakFree, Fire, FireAtWill, Grapple
from voidsail.battle.actions.rams import Ram
from voidsail.battle.fight import Fight
from voidsail.captain import firepower, gunnery, heroes, monsters, officers, steering
from voidsail.captain.firepower import Battery, Stance
from voidsail.model.battle import Fighter, Hex, Post
from voidsail.rules.combat import guns
from voidsail.rules.combat.hexes import distance, seen_from


class Board(Struct, frozen=True):
    target: int


# A path to sail, a monster's move, an order, an ability, a boarding, or None to surrender.
Step = str | monsters.Swoop | Action | Use | Board | None

# The shares of its hit points at which a losing ship runs, and surrenders if it cannot get away.
_FLEE = 0.25
_SURRENDER = 0.1
# A ship is losing if it will last less than this share of the time that its enemy will.
_LOSING = 0.5
# Before the ship has moved, the pilot may yet ram and the gunner may yet come into range.
_NOT_YET: dict[Post | None, float] = {"pilot": inf, "gunner": inf}


def _ram_worth(fight: Fight, ship: int, target: int, straight: int) -> float:
    """The damage to expect from a ram, or from a crash that would break the enemy and spare the ship."""
    own, other, ram = fight.world.ships[ship], fight.world.ships.get(target), rams.ram_of(fight, ship)
    if ram and not rams.must_crash(fight, ship, target):
        if ram.special == "grappling-ram":
            return 0.0
        dice = rams.ram_dice(fight, ship, ram, straight)
        _, damage = guns.damage_against_threshold(dice, fight.combatants[target].threshold)
    elif other is None:
        return 0.0
    else:
        _, blow = guns.damage_against_threshold(fight.rules.crash.damage, 0)
        breaks = other.hp <= blow or officers.crash_would_break(fight, other)
        # Crash only with a hole to spare, and enough hit points for a bad roll.
        if not breaks or own.hp <= 4 * blow or officers.crash_would_break(fight, own):
            return 0.0
        damage = other.hp
    return damage * guns.chance_to_hit(rams.ram_attack(fight, ship, target))


def _threat(fight: Fight, ship: int, target: int) -> float:
    """The damage that a ship can deal another in a round, all being well."""
    if not fight.is_ship(ship):
        return monsters.threat(fight, ship, target)
    worth = gunnery.battery(fight, ship, target, lasting=True).best
    speed = fight.company(ship).speed
    if fight.company(ship).rams and speed >= fight.rules.ram.straight:
        # A ship rams only every other round, since it must come about in between.
        worth += _ram_worth(fight, ship, target, speed) / 2
    return worth


def beaten(fight: Fight, ship: int, foe: int) -> bool:
    """Whether a ship cannot hurt a foe that can hurt it, or is badly hurt and its side is losing."""
    own, company = fight.combatants[ship], fight.company(ship)
    if not fight.is_ship(ship):
        return monsters.is_badly_hurt(fight, ship)
    if own.hp > _FLEE * own.max_hp:
        armed = company.guns and gunnery.battery(fight, ship, foe, lasting=True).best
        return not (armed or _threat(fight, ship, foe)) and _threat(fight, foe, ship) > 0
    ours, theirs = _threat(fight, ship, foe), _threat(fight, foe, ship)
    return own.hp * ours < _LOSING * fight.combatants[foe].hp * theirs


def _prey(fight: Fight, own: Fighter) -> Fighter:
    """The enemy that is soonest reached and sunk. A round of sailing counts as three of firing."""
    enemies = fight.enemies(own.ship)
    if len(enemies) == 1:
        return enemies[0]

    def rounds(other: Fighter) -> float:
        ours = gunnery.battery(fight, own.ship, other.ship)
        longest_range = len(ours.choices) - 2
        gap = max(0, distance(own.hex, other.hex) - longest_range)
        return 3 * gap / max(1, fight.speed(own.ship)) + fight.combatants[other.ship].hp / (ours.best or 0.01)

    return min(enemies, key=rounds)


def _shot(fight: Fight, ship: int, prey: Fighter, ours: Battery) -> Action | None:
    """The gunner's best order from where the ship now lies."""
    if "gunner" in fight.acting.acted:
        return None
    here, choices = fight.fighters[ship].hex, []
    for other in fight.enemies(ship):
        table = ours if other.ship == prey.ship else gunnery.battery(fight, ship, other.ship)
        if (choice := table.at(distance(here, other.hex))).guns:
            choices.append((choice, other.ship))
    if not choices:
        return None
    single, target = choices[0]
    if len(choices) > 1:
        single, target = max(choices, key=lambda pair: (pair[0].single, pair[1] == prey.ship))
        choices = sorted(choices, key=lambda pair: -pair[0].volley)[: fight.rules.at_will.ships]
    if sum(choice.volley for choice, _ in choices) > single.single:
        # With several enemies in range, name none, since hands may be too few to fire on each.
        return FireAtWill((target,) if len(choices) == 1 else (), choices[0][0].split)
    assert single.gun
    return Fire((target,), single.gun.split, single.gun.index)


def _strikes(fight: Fight, ship: int, prey: Fighter) -> Iterator[Use]:
    """The characters' abilities from where the ship now lies. A gunner's must do more than the guns."""
    hexes = distance(fight.fighters[ship].hex, prey.hex)
    return heroes.strikes(fight, {"gunner": gunnery.battery(fight, ship, prey.ship).at(hexes).guns})


def _steering_inputs(fight: Fight, ship: int, prey: Fighter) -> tuple[Hex, int, frozenset[Hex]]:
    """The prey's hex, the Speed to spend and the hexes in the way, as if the ship were at 0,0 facing east."""
    own, points = fight.fighters[ship], min(fight.speed_left(), steering.FARTHEST)
    near = [other.hex for other in fight.others(ship) if distance(own.hex, other.hex) <= points]
    blocked = frozenset([seen_from(own.hex, own.facing, spot) for spot in near])
    return seen_from(own.hex, own.facing, prey.hex), points, blocked


def _sail(fight: Fight, ship: int, prey: Fighter, stance: Stance, line_up: bool = False) -> Iterator[str]:
    """The paths that bring the ship to the range of its `stance`; with `line_up`, bow on for a ram."""
    while left := fight.speed_left():
        if not line_up and distance(fight.fighters[ship].hex, prey.hex) == stance.wanted:
            return
        target, points, blocked = _steering_inputs(fight, ship, prey)
        if path := steering.keep_range(target, points, stance, blocked, line_up):
            yield path
        if not path or left == points:
            return


def _charge(
    fight: Fight, ship: int, prey: Fighter, ours: Battery, theirs: Battery, keep: Stance | None
) -> str | None:
    """The run-up for a ram or a crash, if that pays better than the range to `keep` or there is none."""
    least, hexes = fight.rules.ram.straight, distance(fight.fighters[ship].hex, prey.hex)
    if not least <= hexes <= fight.speed_left() + 1 or "pilot" in fight.acting.acted:
        return None
    if not _ram_worth(fight, ship, prey.ship, hexes):
        return None
    target, points, blocked = _steering_inputs(fight, ship, prey)
    path = steering.run_up(target, points, least, blocked)
    if path is None or keep is None:
        return path
    gain = _ram_worth(fight, ship, prey.ship, len(path) - len(path.rstrip("F")))
    gain += max(ours.at(hexes).best, ours.at(1).best) - ours.at(keep.wanted).best
    return path if gain > theirs.at(1).best - theirs.at(keep.wanted).best else None


def _flee(fight: Fight, own: Fighter, prey: Fighter, ours: Battery) -> Iterator[Step]:
    """Surrender if caught under fire and nearly sunk. Otherwise break free or fire, and then sail away."""
    ship, nearest = fight.world.ships[own.ship], fight.nearest_enemy(own.ship)
    caught = own.grappled or fight.speed(own.ship) <= fight.speed(nearest.ship)
    under_guns = gunnery.battery(fight, nearest.ship, own.ship).at(distance(own.hex, nearest.hex)).best
    if caught and under_guns and ship.hp <= _SURRENDER * ship.hull.hp:
        yield None
        return
    if own.grappled and "gunner" in fight.company(own.ship).holders and "gunner" not in fight.acting.acted:
        yield BreakFree()
    elif shot := _shot(fight, own.ship, prey, ours):
        yield shot
    far = distance(own.hex, nearest.hex) + fight.speed(own.ship) + steering.FARTHEST
    yield from _sail(fight, own.ship, nearest, Stance(far, 0, far))


def _attack(fight: Fight, own: Fighter, prey: Fighter, ours: Battery) -> Iterator[Step]:
    """Ram if that pays; sail to the best range, if any; strike and fire; and then draw off."""
    ship, hexes = own.ship, distance(own.hex, prey.hex)
    theirs = gunnery.battery(fight, prey.ship, ship)
    keep = firepower.stance(ours, theirs)
    if own.grappled and not ours.at(1).best:
        if "gunner" in fight.company(ship).holders and "gunner" not in fight.acting.acted:
            yield BreakFree()
    elif _charge(fight, ship, prey, ours, theirs, keep):
        if ours.at(hexes).best >= ours.at(1).best and (shot := _shot(fight, ship, prey, ours)):
            yield shot
        if not fight.fighters[prey.ship].out and (path := _charge(fight, ship, prey, ours, theirs, None)):
            yield path
            yield Ram()
    if keep is None:
        run, speed = fight.rules.ram.straight, fight.speed(ship)
        if speed >= run and _ram_worth(fight, ship, prey.ship, speed) and not fight.fighters[prey.ship].out:
            yield from _sail(fight, ship, prey, Stance(speed + 1, run + 1, speed + 1), line_up=True)
        return
    if not (keep.low <= hexes <= keep.high or _escaping(fight, ship, prey, hexes - keep.high)):
        yield from _sail(fight, ship, prey, keep)
    acted = len(fight.acting.done)
    if fight.company(ship).heroes:
        yield from _strikes(fight, ship, prey)
    if shot := _shot(fight, ship, prey, gunnery.battery(fight, ship, prey.ship)):
        yield shot
    if shot or len(fight.acting.done) > acted:
        yield from _sail(fight, ship, prey, _after_firing(fight, ship, prey, keep, theirs))


def _after_firing(fight: Fight, ship: int, prey: Fighter, keep: Stance, theirs: Battery) -> Stance:
    if not theirs.best or beaten(fight, prey.ship, ship):
        return keep
    far = firepower.retreat(keep, theirs, fight.speed(ship), fight.speed(prey.ship))
    return Stance(far, keep.low, far) if far else keep


def _escaping(fight: Fight, ship: int, prey: Fighter, gap: int) -> bool:
    """Whether the prey, now `gap` hexes out of range, is running and can never be caught."""
    speed, pace = fight.speed(ship), prey.pace if fight.is_ship(prey.ship) else fight.speed(prey.ship)
    return gap > speed and pace >= speed and beaten(fight, prey.ship, ship)


def _should_board(fight: Fight, own: Fighter, prey: Fighter) -> bool:
    """Whether to board the prey. Once a player character is in the melee, the table plays it instead."""
    if not fight.is_ship(prey.ship) or (own.boarded and boarding.has_heroes(fight, (own.ship, prey.ship))):
        return False
    if prey.ship in own.grappled and own.boarded:
        return True
    able = "gunner" in fight.company(own.ship).holders and (prey.ship in own.grappled or not own.grappled)
    ours, theirs = boarding.might(fight, own.ship), boarding.might(fight, prey.ship)
    return able and 100 * ours >= fight.rules.boarders.percent * theirs


def _board(fight: Fight, own: Fighter, prey: Fighter, ours: Battery) -> Iterator[Step]:
    if prey.ship not in own.grappled:
        yield from _sail(fight, own.ship, prey, Stance(1, 1, 1))
        if distance(fight.fighters[own.ship].hex, prey.hex) > 1:
            yield from filter(None, [_shot(fight, own.ship, prey, ours)])
        elif "gunner" not in fight.acting.acted:
            yield Grapple((prey.ship,))
    if prey.ship in fight.fighters[own.ship].grappled:
        yield Board(prey.ship)


def turn(fight: Fight) -> Iterator[Step]:
    """The rest of this turn. Each step must be carried out before the next is asked for."""
    own = fight.current
    if not fight.is_ship(own.ship):
        yield from monsters.turn(fight)
        return
    prey = _prey(fight, own)
    ours = gunnery.battery(fight, own.ship, prey.ship)
    near = distance(own.hex, prey.hex) - fight.speed_left() < len(ours.choices) - 1
    orders = officers.orders_for(fight, own, prey, near and ours.best > 0)
    has_heroes = bool(fight.company(own.ship).heroes)
    kept = officers.kept_for_abilities(fight, own, prey, orders, ours) if has_heroes else ()
    yield from [order for order in orders if order not in kept] if kept else orders
    changed = officers.RALLY in orders
    if has_heroes:
        acted, sought = len(fight.acting.done), prey.ship
        yield from heroes.strikes(fight, _NOT_YET)
        prey = _prey(fight, own)
        changed = changed or prey.ship != sought or len(fight.acting.done) > acted
    if changed:
        ours = gunnery.battery(fight, own.ship, prey.ship)
    if fight.world.ships[own.ship].boards and _should_board(fight, own, prey):
        yield from _board(fight, own, prey, ours)
    else:
        yield from (_flee if beaten(fight, own.ship, prey.ship) else _attack)(fight, own, prey, ours)
    if has_heroes:
        yield from heroes.strikes(fight, {})
    if kept:
        yield from officers.orders_for(fight, fight.fighters[own.ship], _prey(fight, own), fighting=True)
    if officers.has_idle_gunner(fight, own.ship):
        yield officers.TAKE_AIM
