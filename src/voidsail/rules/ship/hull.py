"""A hull's figures, and what damage does to a ship."""

from typing import Any

from msgspec import convert
from msgspec.structs import asdict, replace

from voidsail.dice.requests import Attention, Roller
from voidsail.events.ship import Holed, ShipDamage, ShipUnhurt, WeaponDamage, Wrecked
from voidsail.events.wonders import WreckAverted
from voidsail.model.base import FieldOf
from voidsail.model.hull import Hull, Weapon
from voidsail.model.ledger import Fitting
from voidsail.model.ship import Mounted, Ship
from voidsail.model.values.rulebook import Rules
from voidsail.text.money import TON
from voidsail.text.names import key_as_words

_POSITIVE = ("hp", "max_crew", "tons", "keel", "beam", "fly")


def tons(hull: Hull, rules: Rules) -> int:
    return hull.tons or hull.max_crew * rules.travel.hull.tons_per_crew


def keel(hull: Hull, rules: Rules) -> int:
    return hull.keel or rules.travel.hull.keel


def capacity(hull: Hull, rules: Rules) -> int:
    """What the hold carries, in tenths of a ton."""
    return TON * (tons(hull, rules) // rules.ledger.hold.tons_divide if hull.cargo is None else hull.cargo)


def manoeuvre(hull: Hull, rules: Rules) -> int:
    rule = rules.travel.hull
    if hull.mr is not None:
        return hull.mr
    return max(rule.least_mr, ((hull.fly or 0) - rule.fly_base) // rule.fly_per_mr)


def flying_speed(hull: Hull, rules: Rules) -> int:
    return hull.fly or rules.travel.hull.fly_base + rules.travel.hull.fly_per_mr * manoeuvre(hull, rules)


def armament(hull: Hull, rules: Rules) -> tuple[Mounted, ...]:
    """The weapons of a new ship."""
    usual = rules.combat.armament
    names = hull.weapons
    if names is None:
        names = (usual.medium,) * hull.medium_mounts + (usual.large,) * hull.large_mounts
    return tuple(Mounted(name, rules.weapons[name]) for name in names)


def hulls_of_sort(sort: str, own: Hull, rules: Rules) -> list[str]:
    """The hulls of a sort, such as `smaller` than one's `own`; or else the nearest in tons."""
    ours = tons(own, rules)

    def fits(other: Hull) -> bool:
        theirs = tons(other, rules)
        alike = ours <= 2 * theirs and theirs <= 2 * ours
        armed = alike and bool(armament(other, rules))
        sorts = {"smaller": theirs < ours, "larger": theirs > ours, "same": alike, "armed": armed}
        return sorts.get(sort, True)

    names = [name for name, other in rules.hulls.items() if fits(other)]
    return names or [min(rules.hulls, key=lambda name: abs(tons(rules.hulls[name], rules) - ours))]


def mounts_hold(hull: Hull, weapons: list[Weapon]) -> bool:
    """Whether the hull has mounts for all these weapons. A large mount can take a medium weapon."""
    large = sum(weapon.mount == "large" for weapon in weapons)
    return large <= hull.large_mounts and len(weapons) <= hull.large_mounts + hull.medium_mounts


def with_current_figures(ship: Ship, rules: Rules, **overrides: FieldOf[Hull]) -> Ship:
    return overridden(ship, rules, overrides)


def overridden(ship: Ship, rules: Rules, overrides: dict[str, Any]) -> Ship:
    """The ship with the figures of its hull, overrides and fittings. A hull that is no longer listed stays.

    The ship keeps its damage: a new maximum neither wrecks it nor raises a wreck.
    """
    overrides = ship.overrides | _shifted(overrides, ship.fittings, -1)
    listed = rules.hulls.get(ship.hull_name)
    bare = asdict(listed) if listed else _shifted(asdict(ship.hull), ship.fittings, -1)
    return _with_figures(replace(ship, overrides=overrides), bare | overrides, rules)


def fitted(ship: Ship, fitting: Fitting, rules: Rules) -> Ship:
    if ship.hull.mr is None and "mr" in fitting.changes:  # state the manoeuvre rating, so it can be added to
        ship = with_current_figures(ship, rules, mr=manoeuvre(ship.hull, rules))
    bare = _shifted(asdict(ship.hull), ship.fittings, -1)
    opens = ship.opens_portals or fitting.opens_portals
    if fitting.magic and fitting.magic.air_times > 1:
        ship = replace(ship, air=replace(ship.air, peak=None))  # so that its air is measured anew
    return _with_figures(replace(ship, fittings=(*ship.fittings, fitting), opens_portals=opens), bare, rules)


def _shifted(figures: dict[str, Any], fittings: tuple[Fitting, ...], sign: int) -> dict[str, Any]:
    """The figures with what the fittings add (`sign` 1), or without it (-1)."""
    return {
        name: value + sign * sum(fitting.changes.get(name, 0) for fitting in fittings)
        if type(value) is int
        else value
        for name, value in figures.items()
    }


def _with_figures(ship: Ship, bare: dict[str, Any], rules: Rules) -> Ship:
    """The ship with the `bare` figures plus its fittings'. `spared` is damage held back to leave it 1 hp."""
    values = _shifted(bare, ship.fittings, 1)
    for name in (name for fitting in ship.fittings for name in fitting.changes if values[name] is not None):
        values[name] = max(values[name], int(name in _POSITIVE))
    figures = convert(values, Hull)
    left = ship.hp - (ship.spared if ship.hp == 1 else 0) + figures.hp - ship.hull.hp
    return replace(
        ship,
        hull=figures,
        hp=max(1, left) if ship.hp else 0,
        spared=max(0, 1 - left) if ship.hp else 0,
        helm=replace(ship.helm, kind=figures.helm),
        air=ship.air if figures.max_crew == ship.hull.max_crew else replace(ship.air, peak=None),
        weapons=tuple(_refigured_weapon(mounted, rules) for mounted in ship.weapons),
    )


def _refigured_weapon(mounted: Mounted, rules: Rules) -> Mounted:
    weapon = rules.weapons.get(mounted.listed_as or mounted.name, mounted.weapon)
    whole = mounted.damage < mounted.weapon.hp
    return replace(mounted, weapon=weapon, damage=min(mounted.damage, weapon.hp - 1) if whole else weapon.hp)


def under_new_rules(ship: Ship, old: Rules, new: Rules) -> Ship:
    """The ship under changed rules. If it still has a new ship's weapons, unharmed, it gets the new set."""
    after = with_current_figures(ship, new)
    try:
        stock = not ship.fighting and ship.weapons == armament(ship.hull, old)
        return replace(after, weapons=armament(after.hull, new)) if stock else after
    except KeyError:
        # The hull names a weapon that the rules do not list, so there is no stock to compare with.
        return after


def holes_to_break(hull: Hull, rules: Rules) -> int:
    rule, weight = rules.combat.holes, tons(hull, rules)
    return rule.small_holes if weight <= rule.small_tons else max(1, weight // rule.tons_per_hole)


def damage_dealt(amount: int, kind: str | None, threshold: int, rules: Rules) -> int:
    return 0 if amount < threshold or kind in rules.combat.threshold.harmless else max(0, amount)


def wreck(ship: Ship, roll: Roller) -> Ship:
    if ship.wrecked:
        return ship
    roll.note(Wrecked(), "combat.wreck", Attention.NOTABLE)
    return replace(ship, hp=0, wrecked=True)


def damage(
    ship: Ship,
    amount: int,
    kind: str | None,
    rule: str,
    rules: Rules,
    roll: Roller,
    *,
    threshold: bool = True,
) -> Ship:
    dealt = damage_dealt(amount, kind, ship.hull.threshold if threshold else 0, rules)
    if not dealt:
        roll.note(ShipUnhurt(amount=amount, type=kind, threshold=ship.hull.threshold), "combat.threshold")
        return ship
    ship = replace(ship, hp=max(0, ship.hp - dealt))
    roll.note(ShipDamage(amount=dealt, type=kind, hp=ship.hp), rule)
    return ship if ship.hp else _revived(ship, roll) or wreck(ship, roll)


def _revived(ship: Ship, roll: Roller) -> Ship | None:
    """The ship once a wonder has been destroyed in its place, if it has such a wonder."""
    for fitting in () if ship.wrecked else ship.fittings:
        if fitting.magic and fitting.magic.revives_percent:
            hp = max(1, ship.hull.hp * fitting.magic.revives_percent // 100)
            roll.note(WreckAverted(key_as_words(fitting.name), hp), "yard.wonders", Attention.NOTABLE)
            return replace(ship, hp=hp, fittings=tuple(kept for kept in ship.fittings if kept is not fitting))
    return None


def burns(ship: Ship) -> bool:
    return ship.hull.burns and not any(wonder.fireproof for wonder in ship.magic)


def damage_weapon(
    ship: Ship, index: int, amount: int, kind: str | None, rule: str, rules: Rules, roll: Roller
) -> Ship:
    """Damage one of a ship's weapons, which has no threshold."""
    old, dealt = ship.weapons[index], damage_dealt(amount, kind, 0, rules)
    new = replace(old, damage=min(old.weapon.hp, old.damage + dealt))
    roll.note(WeaponDamage(weapon=old.name, amount=dealt, hp=old.weapon.hp - new.damage), rule)
    return replace(ship, weapons=(*ship.weapons[:index], new, *ship.weapons[index + 1 :]))


def hole(ship: Ship, count: int, rules: Rules, roll: Roller) -> Ship:
    if ship.wrecked or not count:
        return ship
    ship = replace(ship, holes=ship.holes + count)
    most = holes_to_break(ship.hull, rules)
    roll.note(Holed(holes=ship.holes, most=most), "combat.holes")
    return wreck(ship, roll) if ship.holes >= most else ship


def shock_dc(dealt: int, rules: Rules) -> int:
    rule = rules.combat.shock
    return max(rule.least_dc, dealt // 2) if dealt else rule.harmless_dc


def ship_setting_gravity(ships: list[Ship], rules: Rules) -> Ship | None:
    """Which of some touching ships has the gravity plane that holds for all. None if each keeps its own."""
    by = rules.gravity.contact.by
    if by == "neither":
        return None
    sizes = [ship.hp if by == "hp" else tons(ship.hull, rules) for ship in ships]
    return ships[sizes.index(max(sizes))] if sizes.count(max(sizes)) == 1 else None


def at_half(ship: Ship, rules: Rules) -> bool:
    return ship.hp <= ship.hull.hp // rules.combat.half.divide


def first_halved(before: Ship, after: Ship, rules: Rules) -> bool:
    """Whether this damage is what first takes a ship down to half its hit points."""
    return not after.halved and at_half(after, rules) and not at_half(before, rules)


def lashed_up(ship: Ship, rules: Rules) -> Ship:
    """The temporary ship that can be made of a wreck."""
    rule = rules.combat.wreck
    ship = with_current_figures(
        replace(ship, fittings=()),
        rules,
        hp=max(1, ship.hull.hp // rule.hp_divide),
        tons=max(1, tons(ship.hull, rules) // rule.tons_divide),
        mr=rule.mr,
        fly=None,
        min_crew=1,
        medium_mounts=0,
        large_mounts=0,
        weapons=(),
    )
    return replace(ship, hp=ship.hull.hp, weapons=(), holes=0, halved=False, wrecked=False, temporary=True)


def mended(ship: Ship, points: int, rules: Rules) -> Ship:
    ship = replace(ship, hp=min(ship.hull.hp, ship.hp + points))
    return replace(ship, halved=ship.halved and at_half(ship, rules))
