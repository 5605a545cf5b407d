"""A ship that was read from a file joins the campaign, and its hull joins the house rules."""

from typing import Any

from msgspec.structs import asdict, replace

from voidsail.clock.world import World
from voidsail.commands.crew import check_room
from voidsail.commands.ship import berth, launch
from voidsail.errors import Refusal
from voidsail.model.hull import Hull, Weapon
from voidsail.model.names import fold, slug
from voidsail.model.rules.book import Rules
from voidsail.model.sheets import ShipSheet
from voidsail.model.ship import Mounted, Ship
from voidsail.rules import hull
from voidsail.rulesets import mixing


def take_ship(world: World, sheet: ShipSheet, file: str, offstage: bool) -> None:
    key = slug(sheet.name) or "imported"
    arms = _armament(sheet, world.rules)
    figures = replace(sheet.hull, weapons=tuple(f"{key}-{mounted.name}" for mounted in arms))
    before = world.rules.hulls.get(key)
    _register(world, key, figures, arms)
    old = next((ship for ship in world.ships.values() if fold(ship.name) == fold(sheet.name)), None)
    if old is None:
        ship = berth(world, replace(launch(world, sheet.name, key, figures, arms), offstage=offstage))
    else:
        ship = _refit(world, old, key, figures, arms)
    world.note(
        ship,
        "import-hull",
        "",
        file=file,
        hull=key,
        replaces=before not in (None, world.rules.hulls[key]),
        hp=figures.hp,
        ac=figures.ac,
        threshold=figures.threshold,
        complement=figures.max_crew,
        weapons=len(arms),
    )


def _armament(sheet: ShipSheet, rules: Rules) -> tuple[Mounted, ...]:
    """Its weapons. One whose range is in feet reaches as many hexes as the listed weapon nearest to it."""
    listed = [w for w in rules.weapons.values() if w.range_ft and not w.special]
    named: dict[str, Weapon] = {}
    arms = []
    for mounted in sheet.weapons:
        weapon = mounted.weapon
        if weapon.range_ft and listed and not sheet.in_hexes:
            like = min((abs(one.range_ft - weapon.range_ft), at) for at, one in enumerate(listed))[1]
            weapon = replace(weapon, min_hexes=listed[like].min_hexes, max_hexes=listed[like].max_hexes)
        name = slug(mounted.name) or "weapon"
        while named.setdefault(name, weapon) != weapon:
            name += f"-{len(named) + 1}"
        arms.append(Mounted(name, weapon))
    return tuple(arms)


def _register(world: World, key: str, figures: Hull, arms: tuple[Mounted, ...]) -> None:
    rules = world.rules
    if key in rules.hulls:
        # House values lie over the hull of that name, whose own figures must not show through.
        figures = replace(
            figures,
            tons=hull.tons(figures, rules) if rules.hulls[key].tons else figures.tons,
            keel=hull.keel(figures, rules) if rules.hulls[key].keel else figures.keel,
            mr=None if rules.hulls[key].mr is None else hull.manoeuvre(figures, rules),
            fly=hull.flying_speed(figures, rules) if rules.hulls[key].fly else figures.fly,
        )
    tables: dict[str, Hull | Weapon] = {f"weapons.{key}-{mounted.name}": mounted.weapon for mounted in arms}
    house: dict[str, Any] = {
        f"{table}.{name}": value
        for table, values in (tables | {f"hulls.{key}": figures}).items()
        for name, value in asdict(values).items()
        if value is not None
    }
    world.update(rulebook=mixing.rulebook(house=house, base=world.state.rulebook))


def _refit(world: World, old: Ship, key: str, figures: Hull, arms: tuple[Mounted, ...]) -> Ship:
    """It keeps its damage, its helm and, unless the file's weapons have changed, those that it carries."""
    if old.fighting:
        raise Refusal(f"{old.name} is in a battle; end it first with `battle end`")
    figures = replace(figures, helm=old.hull.helm)
    same = not arms or {(m.name, m.weapon) for m in arms} <= {(m.name, m.weapon) for m in old.weapons}
    ship = replace(
        old,
        hull_name=key,
        hull=figures,
        hp=max(1, old.hp + figures.hp - old.hull.hp) if old.hp else 0,
        weapons=old.weapons if same else arms,
        air=old.air if figures.max_crew == old.hull.max_crew else replace(old.air, peak=None),
    )
    world.put(ship)
    check_room(world, ship)
    world.note(ship, "import-refitted", "", changed=ship != old)
    return ship
