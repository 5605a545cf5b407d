"""What a yard asks and pays, and what its work does to a ship."""

from msgspec.structs import replace

from voidsail.dice.notation import parse_dice
from voidsail.model.hull import Hull, Weapon
from voidsail.model.ledger import Fitting, Work
from voidsail.model.ship import Mounted, Ship
from voidsail.model.values.rulebook import Rules
from voidsail.rules.combat import guns
from voidsail.rules.ship import hull
from voidsail.text.money import GOLD


def repair_points(ship: Ship, rules: Rules) -> int:
    """All that is wrong with a ship, counted in hit points of repair."""
    rule, broken = rules.yard.repair, sum(not guns.is_intact(mounted) for mounted in ship.weapons)
    return ship.hull.hp - ship.hp + ship.holes * rule.hole + broken * rule.weapon


def mended(ship: Ship, work: Work, points: int, rules: Rules) -> tuple[Ship, int]:
    """The ship after so much of a repair, and the points used: the hull, then holes, then weapons."""
    rule, hp = rules.yard.repair, min(points, work.hp, ship.hull.hp - ship.hp)
    left = max(0, points - work.hp)
    holes = min(ship.holes, left // rule.hole)
    left, used, weapons = left - holes * rule.hole, hp + holes * rule.hole, []
    for mounted in ship.weapons:
        if not guns.is_intact(mounted) and left >= rule.weapon:
            mounted, left, used = replace(mounted, damage=0), left - rule.weapon, used + rule.weapon
        weapons.append(mounted)
    return hull.mended(replace(ship, holes=ship.holes - holes, weapons=tuple(weapons)), hp, rules), used


def after_work(ship: Ship, work: Work, rules: Rules) -> Ship:
    if work.fitting:
        return hull.fitted(ship, work.fitting, rules)
    if work.kind == "weapon" and work.name in rules.weapons:
        return replace(ship, weapons=(*ship.weapons, Mounted(work.name, rules.weapons[work.name])))
    if work.kind == "helm" and work.name in rules.helm.kinds:
        ship = hull.with_current_figures(ship, rules, helm=work.name)
        return replace(ship, helm=replace(ship.helm, rating=None, stopped=None, back_at=None))
    return mended(ship, work, work.points, rules)[0]


def after_all_work(ship: Ship, rules: Rules) -> Ship:
    for work in ship.works:
        ship = after_work(ship, work, rules)
    return ship


def weapon_price(weapon: Weapon, rules: Rules) -> int:
    rule, mean = rules.yard.arms, parse_dice(weapon.damage).mean
    return round(mean * rule.damage_gp * GOLD) if mean > 0 else rule.harmless_gp * GOLD


def weapon_resale(weapon: Weapon, rules: Rules) -> int:
    return weapon_price(weapon, rules) * rules.yard.arms.resale_percent // 100


def mounted_resale(mounted: Mounted, point: int, rules: Rules) -> int:
    """What a yard pays for a weapon that is taken off, less its repair at `point` a hit point."""
    repair = 0 if guns.is_intact(mounted) else point * rules.yard.repair.weapon
    return max(0, weapon_resale(mounted.weapon, rules) - repair)


def hull_price(figures: Hull, rules: Rules) -> int:
    by_tons = hull.tons(figures, rules) * rules.yard.hulls.ton_gp
    return GOLD * (by_tons if figures.price is None else figures.price)


def ship_resale(ship: Ship, point: int, rules: Rules) -> int:
    """What a yard pays for a ship and its weapons, less repairs at `point` a hit point."""
    sound = hull_price(ship.hull, rules) * rules.yard.hulls.resale_percent // 100
    arms = sum(weapon_resale(mounted.weapon, rules) for mounted in ship.weapons)
    return max(0, sound - point * repair_points(ship, rules)) + arms


def helm_price(kind: str, rules: Rules) -> int | None:
    """A helm's price in copper, or None for a kind that no yard sells."""
    listed, scale = rules.yard.helms.gp, rules.helm.price
    gp = listed.get(kind, listed.get(scale.unlisted_as) if scale else None)
    if gp is None or kind in rules.yard.helms.unsold:
        return None
    if scale and listed.get(scale.of):
        return gp * GOLD * scale.gp // listed[scale.of]
    return gp * GOLD


def fitting_for(name: str, figures: Hull, rules: Rules) -> tuple[Fitting, int]:
    """One of the listed fittings as it would be on this hull, and its price."""
    rule, tons = rules.fittings[name], hull.tons(figures, rules)
    changes = {"hp": rule.hp_per_ton * tons, "threshold": rule.threshold, "mr": rule.mr, "ac": rule.ac}
    changes["min_crew"] = figures.min_crew * rule.min_crew_percent // 100
    changes = {figure: by for figure, by in changes.items() if by}
    fitting = Fitting(name, changes, rule.opens_portals, magic=rule.magic)
    return fitting, GOLD * (rule.gp + rule.ton_gp * tons)
