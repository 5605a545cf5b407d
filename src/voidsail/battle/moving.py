"""The pilot's move, and stunts."""

from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.attacks import critical_from, named, roll_attack, use_help
from voidsail.battle.fight import ActionCall, Deed, Fight
from voidsail.dice.notation import times
from voidsail.dice.requests import D20Test, Grade, Throw, edge
from voidsail.errors import Refusal
from voidsail.model.battle import Fighter
from voidsail.model.hull import Weapon
from voidsail.model.values.combat import Stunt
from voidsail.play.crew import creatures
from voidsail.play.ship import helms
from voidsail.rules.combat import crews, guns, moves
from voidsail.rules.combat.hexes import FACINGS, ahead, say_hex
from voidsail.rules.creature import vitals
from voidsail.rules.ship import hull
from voidsail.text.numbers import plural

RAM = "combat.ram"
STUNT = "combat.stunts"


def under_way(fight: Fight) -> Fighter:
    own = fight.fighters[fight.acting.ship]
    if own.grappled:
        raise Refusal(f"{fight.name(own.ship)} is grappled, and cannot move; try `battle act break-free`")
    if not fight.company(own.ship).steered:
        raise Refusal(f"{fight.name(own.ship)} has no working helm or no pilot, so it only drifts")
    return own


def _place(
    fight: Fight, own: Fighter, kind: str, rule: str, how: str, sailed: int = 0, straight: int = 0
) -> None:
    fight.fighters[own.ship], turn = own, fight.acting
    fight.turn = replace(turn, sailed=turn.sailed + sailed, straight=straight)
    fight.seen(own.ship, kind, rule, how=how, hex=say_hex(own.hex), facing=FACINGS[own.facing])


def move(fight: Fight, path: str) -> None:
    own, turn = under_way(fight), fight.acting
    if turn.moved_out:
        raise Refusal(
            f"the barrel roll was the whole move of {fight.name(own.ship)}; `battle next` ends its turn"
        )
    if len(path) > (left := fight.speed_left()):
        raise Refusal(
            f"{moves.say_path(path)} costs {len(path)}, and {fight.name(own.ship)} has {left} of its "
            f"Speed {fight.speed(own.ship)} left; each hex and each turn costs 1"
        )
    end = moves.walk(own.hex, own.facing, path, fight.occupied(own.ship), turn.may_pass)
    fight.turn = replace(turn, spent=turn.spent + len(path), may_pass=turn.may_pass and not end.passed)
    own, straight = replace(own, hex=end.hex, facing=end.facing), moves.straight_after(path, turn.straight)
    _place(fight, own, "ship-moved", "combat.move", path, path.count("F"), straight)


def drift(fight: Fight) -> None:
    own = fight.fighters[fight.acting.ship]
    if hexes := moves.clear_run(own.hex, own.facing, own.pace, fight.occupied(own.ship)):
        own = replace(own, hex=ahead(own.hex, own.facing, hexes))
        _place(fight, own, "ship-drifted", "combat.move", "F" * hexes, hexes)


def ram_of(fight: Fight, ship: int, wanted: int | None = None) -> Weapon | None:
    """The ram at this index, or else the heaviest, if it works."""
    for index in fight.company(ship).rams:
        if wanted in (None, index) and all(jam.what != index for jam in fight.fighters[ship].jammed):
            return fight.world.ships[ship].weapons[index].weapon
    return None


def must_crash(fight: Fight, ship: int, target: int) -> bool:
    ours, theirs = (hull.tons(fight.world.ships[one].hull, fight.world.rules) for one in (ship, target))
    return ram_of(fight, ship) is None or theirs > ours * fight.rules.ram.most_tons_times


def ram_attack(fight: Fight, ship: int, target: int) -> D20Test:
    pilot = fight.holder(ship, "pilot")
    bonus = crews.spell_attack(pilot.present_traits if pilot else None, fight.world.rules)
    lean = edge(False, fight.fighters[target].rolling)
    return guns.attack(bonus, fight.world.ships[target].hull.ac, lean, critical_from(fight, ship), RAM)


def ram_dice(fight: Fight, ship: int, ram: Weapon, straight: int) -> str:
    return f"{ram.damage}+{times(fight.rules.ram.per_hex, min(straight, fight.speed(ship)))}"


def rammed(fight: Fight, order: ActionCall) -> Fighter:
    """The ship that lies ahead after a run-up."""
    own, least = under_way(fight), fight.rules.ram.straight
    front = ahead(own.hex, own.facing)
    other = next((one for one in fight.others(own.ship) if one.hex == front), None)
    if other is None or order.targets not in ((), (other.ship,)):
        who = fight.name(order.targets[0]) + " is not" if order.targets else "no ship is"
        raise Refusal(f"{who} in the hex ahead, {say_hex(front)}; sail {least} hexes straight up to it first")
    if fight.acting.straight < least:
        raise Refusal(f"it takes a run of {least} hexes straight in this turn, not {fight.acting.straight}")
    return named(fight, other.ship)


def charge(fight: Fight, order: ActionCall) -> Deed:
    """A ram, a shear or a crash."""
    ship, target, straight = fight.acting.ship, rammed(fight, order).ship, fight.acting.straight
    ram = ram_of(fight, ship, order.weapon)
    if order.weapon is not None and ram is None:
        name = fight.world.ships[ship].weapons[order.weapon].name.replace("-", " ")
        raise Refusal(f"the {name} of {fight.name(ship)} is not a ram that works; leave out --weapon")
    if order.action == "shear" and ram is None:
        raise Refusal(f"a shear needs a ram, and {fight.name(ship)} has none that works; `ship arm` fits one")
    how = "crash" if must_crash(fight, ship, target) else order.action

    def deed() -> None:
        other, rule = fight.name(target), "combat.crash" if how == "crash" else RAM
        fight.turn = replace(fight.acting, straight=0)
        opening = len(fight.world.events)
        fight.seen(ship, "ship-charges", rule, other=other, how=how)
        grade = roll_attack(fight, ship, "pilot", target, ram_attack(fight, ship, target))
        if grade <= 0:
            fight.note(ship, "charge-missed", rule, other=other)
            fight.tell_misses(ship, opening, 1, 1)
        elif ram and how == "ram" and ram.special != "grappling-ram":
            _ram(fight, ship, target, ram, straight, grade)
        else:
            fight.note(ship, "charge-hit", rule, other=other, harmed=True)
            if how == "crash":
                harm.crash(fight, target, ship)
            elif how == "shear":
                harm.slow(fight, target)
            else:
                fight.seen(ship, "grappled", rule, other=other, passed=True)
                fight.bind(ship, target)
                fight.settle()

    return deed


def _ram(fight: Fight, ship: int, target: int, ram: Weapon, straight: int, grade: Grade) -> None:
    world, roll, die = fight.world, fight.dice(ship, "pilot"), fight.rules.ram.effect_die
    amount = roll.total(Throw(RAM, "damage", ram_dice(fight, ship, ram, straight), own=True))
    telling = roll.total(Throw(RAM, "ram's effect", f"1d{die}", own=True)) == die
    dealt = hull.damage_dealt(amount, ram.damage_type, world.ships[target].hull.threshold, world.rules)
    fight.note(ship, "charge-hit", RAM, other=fight.name(target), harmed=dealt > 0)
    harm.damage(fight, target, amount, ram.damage_type or None, RAM)
    if telling and not (fight.over or world.ships[target].wrecked):
        (harm.hole if ram.special == "piercing-ram" else harm.shake)(fight, target)
    if dealt and grade is Grade.CRITICAL and not (fight.over or world.ships[target].wrecked):
        harm.critical(fight, target, dealt)


def price(fight: Fight, ship: int, action: str) -> Stunt:
    """What a stunt costs this ship now."""
    cost: Stunt = getattr(fight.rules.stunts, action.replace("-", "_"))
    if fight.fighters[ship].helped != "pilot":
        return cost
    return replace(
        cost, level=max(1, cost.level - 1), ki=max(1, cost.ki - 1), psychic=max(1, cost.psychic - 1)
    )


def psychic_dice(fight: Fight, ship: int, cost: Stunt) -> str | None:
    feeds = helms.kind_of(fight.world, fight.world.ships[ship]).feeds_on_pilot
    return f"{cost.psychic}d{fight.rules.stunts.psychic_die}" if feeds else None


def _pay(fight: Fight, ship: int, cost: Stunt) -> None:
    world, pilot = fight.world, fight.holder(ship, "pilot")
    assert pilot
    use_help(fight, ship, "pilot")
    if dice := psychic_dice(fight, ship, cost):
        throw = Throw(STUNT, "psychic damage", dice)
        creatures.affect(world, pilot, lambda v, m: vitals.hurt(v, m, m.roll.total(throw), "psychic", STUNT))
        fight.settle()
    else:
        world.note(pilot, "stunt-cost", STUNT, slots=cost.slots, level=cost.level, ki=cost.ki)


def stunt(fight: Fight, order: ActionCall) -> Deed:
    """A stunt that is paid for. With no distance given, it goes as far as it can."""
    own, turn, action = under_way(fight), fight.acting, order.action
    name, cost, said = fight.name(own.ship), price(fight, own.ship, action), action.replace("-", " ")
    if fight.holder(own.ship, "pilot") is None:
        raise Refusal(f"the helm of {name} takes no pilot, so nobody can pay for a {said}; it can still ram")
    if action == "barrel-roll" and turn.spent:
        raise Refusal(f"a barrel roll is the whole move, and {name} has moved already; try it next turn")
    if action == "pivot" and order.facing in (None, own.facing):
        raise Refusal(f"{name} faces {FACINGS[own.facing]}; say which other way to face, as in --face NE")
    heading, occupied = own.facing + 3 * (action == "back-off"), fight.occupied(own.ship)
    most = int(fight.speed(own.ship) * cost.speed)
    hexes = moves.clear_run(own.hex, heading, most, occupied) if order.hexes is None else order.hexes
    if hexes > most:
        raise Refusal(f"a {said} takes {name} up to {plural(most, 'hex', 'hexes')}, not {hexes}; give fewer")
    if not hexes and action in ("back-off", "sprint"):
        raise Refusal(f"a {said} would not move {name}: the way is blocked, or it has too little Speed")
    end = moves.walk(own.hex, heading, "F" * hexes, occupied).hex

    def deed() -> None:
        facing = order.facing if action == "pivot" else (own.facing + 3 * (action == "hard-turn")) % 6
        assert facing is not None
        rolling, forward = action == "barrel-roll", 0 if action == "back-off" else hexes
        fight.turn = replace(fight.acting, moved_out=rolling, may_pass=action == "flyby")
        _place(fight, replace(own, hex=end, facing=facing, rolling=rolling), "stunt", STUNT, action, forward)
        _pay(fight, own.ship, cost)

    return deed
