"""The gunner's actions."""

from functools import partial

from voidsail.battle import harm
from voidsail.battle.attacks import critical_from, named, roll_attack, target_of, use_help, use_meal
from voidsail.battle.fight import ActionCall, Deed, Fight
from voidsail.dice.requests import D20Test, Grade, Throw, edge
from voidsail.errors import Refusal
from voidsail.model.battle import Fighter
from voidsail.model.creature import Vitals
from voidsail.play.crew import creatures
from voidsail.rules.combat import guns
from voidsail.rules.combat.guns import RULE, Gun
from voidsail.rules.combat.hexes import distance
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, save
from voidsail.rules.ship import hull
from voidsail.text.numbers import plural

Shot = tuple[Gun, int]


def gun_attack(fight: Fight, ship: int, gun: Gun, target: int, *, at_will: bool, helped: bool) -> D20Test:
    return guns.attack(
        gun.weapon.attack + fight.company(ship).bonus,
        fight.world.ships[target].hull.ac,
        edge(helped, at_will or fight.fighters[target].rolling),
        critical_from(fight, ship),
    )


def _shoot(fight: Fight, ship: int, gun: Gun, target: int, at_will: bool) -> bool:
    """Make one attack, giving whether it hit."""
    world, weapon, other = fight.world, gun.weapon, fight.world.ships[target]
    test = gun_attack(fight, ship, gun, target, at_will=at_will, helped=use_help(fight, ship, "gunner"))
    grade = roll_attack(fight, ship, "gunner", target, test)
    if grade <= 0:
        fight.note(ship, "shot-missed", RULE, weapon=gun.name, other=other.name)
        return False
    amount = max(0, fight.dice(ship, "gunner").total(Throw(RULE, "damage", weapon.damage, own=True)))
    kind = weapon.damage_type or None
    if weapon.special == "sweeper":
        fight.note(ship, "deck-swept", "combat.sweeper", weapon=gun.name, other=other.name, amount=amount)
        _sweep(fight, target, amount, kind)
        return True
    dealt = hull.damage_dealt(amount, kind, other.hull.threshold, world.rules)
    critical = grade is Grade.CRITICAL and dealt > 0
    fight.note(ship, "shot-hit", RULE, weapon=gun.name, other=other.name, harmed=dealt > 0, critical=critical)
    harm.damage(fight, target, amount, kind, RULE)
    if weapon.special == "fire" and not fight.over and harm.can_burn(world.ships[target]):
        harm.ignite(fight, target)
    if critical and not (fight.over or world.ships[target].wrecked):
        if weapon.special == "cannon":
            harm.hole(fight, target)
        else:
            harm.critical(fight, target, dealt)
    return True


def _sweep(fight: Fight, target: int, amount: int, kind: str | None) -> None:
    world, rule, key = fight.world, fight.rules.sweeper, "combat.sweeper"
    left = harm.deck(fight, target)

    def struck(one: int, v: Vitals, m: Moment) -> Vitals:
        v = vitals.hurt(v, m, amount, kind, key)
        if not v.dead:
            passed = save(v, m, "dex", rule.dc, key).passed
            m.roll.note("tangled", key, passed=passed)
            caught.extend([] if passed else [one])
        return v

    caught: list[int] = []
    for first in (True, False):
        for _ in range(min(rule.creatures, len(left))):
            left.remove(one := harm.pick(fight, target, left, "who", key))
            creatures.affect(world, world.creatures[one], partial(struck, one))
        if not (first and left):
            break
        roll = world.roller(world.ships[target])
        onward = roll.total(Throw(key, "carries on", f"1d{rule.carry_die}")) == rule.carry_die
        roll.note("sweep-carries", key, onward=onward)
        if not onward:
            break
    for one in caught:
        fight.floor(target, one, "prone", "grappled")
    fight.settle()


def _volley(fight: Fight, ship: int, shots: list[Shot], at_will: bool) -> None:
    names = ", ".join(dict.fromkeys(fight.name(target) for _, target in shots))
    opening, fired, missed = len(fight.world.events), 0, 0
    fight.seen(ship, "ship-fires", "combat.at_will" if at_will else RULE, other=names, at_will=at_will)
    for gun, target in shots:
        for _ in range(gun.shots):
            if not (fight.over or fight.world.ships[target].wrecked):
                fired += 1
                missed += not _shoot(fight, ship, gun, target, at_will)
    if missed:
        fight.tell_misses(ship, opening, missed, fired)


def _why_not(fight: Fight, ship: int, index: int, split: bool, hexes: int) -> str:
    """Why this weapon cannot fire."""
    own, hands = fight.world.ships[ship], len(fight.company(ship).hands)
    mounted = own.weapons[index]
    name = f"the {mounted.name.replace('-', ' ')} of {own.name}"
    gun = next((gun for gun in fight.company(ship).guns if (gun.index, gun.split) == (index, split)), None)
    if not guns.whole(mounted):
        return f"{name} is destroyed; `ship repair` mends it"
    if mounted.weapon.special in guns.RAMS:
        return f"{name} is not fired; use it with `battle act ram`"
    if gun is None:
        return f"{name} cannot be split; only a sweeper can"
    if gun not in fight.ready(ship):
        return f"{name} is out for now; `battle show` says for how long"
    if gun.crew > hands:
        return f"{name} needs a crew of {gun.crew}, and {hands} can serve it; choose another action"
    least, most = gun.weapon.min_hexes, gun.weapon.max_hexes
    reach = f"{least} to " * (least < most) + plural(most, "hex", "hexes")
    return f"{name} reaches {reach}, and the target is {hexes} away; move first"


def shots_of_fire(fight: Fight, order: ActionCall) -> list[Shot]:
    """With no weapon named, it is the heaviest that can fire."""
    own, other = fight.fighters[fight.acting.ship], target_of(fight, order)
    hexes, hands = distance(own.hex, other.hex), len(fight.company(own.ship).hands)
    for gun in fight.ready(own.ship):
        wanted = order.weapon in (None, gun.index) and gun.split == order.split
        if wanted and gun.reaches(hexes) and gun.crew <= hands:
            return [(gun, other.ship)]
    if not fight.world.ships[own.ship].weapons:
        raise Refusal(f"{fight.name(own.ship)} has no weapons; `ship arm` fits some")
    farthest = max(fight.company(own.ship).guns, key=lambda gun: gun.weapon.max_hexes, default=None)
    index = order.weapon if order.weapon is not None else farthest.index if farthest else 0
    raise Refusal(_why_not(fight, own.ship, index, order.split, hexes))


def shots_at_will(fight: Fight, order: ActionCall) -> list[Shot]:
    """With no ship named, it is the nearest enemies in range."""
    own, most = fight.fighters[fight.acting.ship], fight.rules.at_will.ships
    if len(order.targets) > most:
        raise Refusal(f"fire at will takes up to {most} ships, not {len(order.targets)}; name fewer")
    ready = fight.ready(own.ship)
    others = [named(fight, one) for one in order.targets] or fight.enemies(own.ship)
    ranges = {other.ship: distance(own.hex, other.hex) for other in others}
    if not order.targets:
        near = (one for one, hexes in ranges.items() if any(gun.reaches(hexes) for gun in ready))
        ranges = {one: ranges[one] for one in sorted(near, key=ranges.__getitem__)[:most]}
    pairs = [(gun, one) for gun in ready for one, hexes in ranges.items() if gun.reaches(hexes)]
    crewed = guns.manned((gun for gun, _ in pairs), len(fight.company(own.ship).hands), order.split)
    shots = [shot for shot in pairs if shot[0] in crewed]
    hit = {one for _, one in shots}
    for one in order.targets or ([] if shots else [target_of(fight, order).ship]):
        if one not in hit:
            # Firing one weapon fails for the same reason, which it explains.
            shots_of_fire(fight, ActionCall("fire", (one,)))
            raise Refusal(f"no weapon with a crew reaches {fight.name(one)}; leave it out, or move first")
    return shots


def fire(fight: Fight, order: ActionCall) -> Deed:
    return partial(_volley, fight, fight.acting.ship, shots_of_fire(fight, order), False)


def fire_at_will(fight: Fight, order: ActionCall) -> Deed:
    return partial(_volley, fight, fight.acting.ship, shots_at_will(fight, order), True)


def _wins_tussle(fight: Fight, own: Fighter, other: Fighter, agreed: bool) -> bool:
    if agreed or other.side == own.side or other.out:
        return True
    scores = []
    for ship in (own.ship, other.ship):
        bonus = fight.speed(ship) + use_meal(fight, ship, "gunner")
        scores.append(fight.dice(ship, "gunner").score(D20Test("combat.grapple", "grapple", bonus)))
        fight.note(ship, "grapple-roll", "combat.grapple", total=scores[-1])
    return scores[0] > scores[1]


def grapple(fight: Fight, order: ActionCall) -> Deed:
    own, other = fight.fighters[fight.acting.ship], target_of(fight, order)
    name, hexes = fight.name(other.ship), distance(own.hex, other.hex)
    if other.ship in own.grappled:
        raise Refusal(f"{name} is grappled already; `battle melee` boards it")
    if hexes > 1:
        raise Refusal(f"{name} is {hexes} hexes away; move next to it first")

    def deed() -> None:
        won = _wins_tussle(fight, own, other, order.agreed)
        fight.seen(own.ship, "grappled", "combat.grapple", other=name, passed=won)
        if won:
            fight.bind(own.ship, other.ship)
            fight.settle()

    return deed


def break_free(fight: Fight, order: ActionCall) -> Deed:
    own = fight.fighters[fight.acting.ship]
    if not own.grappled:
        raise Refusal(f"{fight.name(own.ship)} is not grappled; choose another action")
    other = target_of(fight, order) if order.targets else fight.fighters[own.grappled[0]]
    if other.ship not in own.grappled:
        raise Refusal(f"it is {fight.name(own.grappled[0])} that holds it, not {fight.name(other.ship)}")

    def deed() -> None:
        won = _wins_tussle(fight, own, other, order.agreed)
        fight.seen(own.ship, "broke-free", "combat.grapple", other=fight.name(other.ship), passed=won)
        if won:
            fight.release(own.ship, other.ship)
            fight.settle()

    return deed
