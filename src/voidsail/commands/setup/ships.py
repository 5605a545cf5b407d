"""A ship that was read from a file joins the campaign, and its hull joins the list of hulls."""

from itertools import chain, count
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from voidsail.commands import finding
from voidsail.events.imports import ImportAssumed, ImportHull, ImportRefitted
from voidsail.model.files.sheets import ShipSheet
from voidsail.model.hull import Hull, Weapon
from voidsail.model.ship import Mounted, Ship
from voidsail.model.state import LastImport
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew.roster import check_room
from voidsail.play.ship.fleet import add_ship, new_ship
from voidsail.rules.ship.hull import overridden
from voidsail.rulesets import files, mixing
from voidsail.text.names import fold, slug
from voidsail.world.world import World


def import_ship(world: World, sheet: ShipSheet, file: str, offstage: bool, *, again: bool) -> None:
    """Add or update a ship, listing its hull under a free key. `again` brings back one that was removed."""
    arms = _armament(sheet, world.rules)
    record = f"ship: {fold(sheet.name)}"
    last = world.state.imports.get(record, LastImport({}, {}))
    old = world.ships.get(last.ids.get(record, 0))
    old = old or next((ship for ship in world.ships.values() if fold(ship.name) == fold(sheet.name)), None)
    if old is None and last.ids and not again:
        guess = f"that {sheet.name}, which you removed, stays away, unless picked by name"
        world.note(None, ImportAssumed(guess))
        return
    stated = {"arms": msgspec.json.encode(arms).decode()}
    plain = slug(sheet.name) or "ship"
    keys = chain([plain, f"{plain}-imported"], (f"{plain}-imported-{number}" for number in count(2)))
    key = next(key for key in keys if _key_is_free(key, sheet.hull, arms, world.rules, old))
    figures = _with_weapons(key, sheet.hull, arms)
    _add_to_rulebook(world, key, figures, arms)
    arms = tuple(replace(mounted, listed_as=f"{key}-{mounted.name}") for mounted in arms)
    if old is None:
        ship = add_ship(world, replace(new_ship(world, sheet.name, key), weapons=arms, offstage=offstage))
    else:
        ship = _refit(world, old, key, () if last.stated.get("ship") == stated else arms)
    world.update(imports=world.state.imports | {record: LastImport({record: ship.id}, {"ship": stated})})
    world.note(
        ship,
        ImportHull(
            file=file,
            hull=key,
            taken="" if key == plain else plain,
            hp=figures.hp,
            ac=figures.ac,
            threshold=figures.threshold,
            complement=figures.max_crew,
            weapons=len(arms),
        ),
    )


def _armament(sheet: ShipSheet, rules: Rules) -> tuple[Mounted, ...]:
    """The sheet's weapons. A range in feet becomes the hexes of the listed weapon with the nearest range."""
    listed = [weapon for weapon in rules.weapons.values() if weapon.range_ft and not weapon.special]
    named: dict[str, Weapon] = {}
    arms = []
    for mounted in sheet.weapons:
        weapon = mounted.weapon
        if weapon.range_ft and listed and not sheet.in_hexes:
            _, like = min((abs(other.range_ft - weapon.range_ft), at) for at, other in enumerate(listed))
            weapon = replace(weapon, min_hexes=listed[like].min_hexes, max_hexes=listed[like].max_hexes)
        name = slug(mounted.name) or "weapon"
        while named.setdefault(name, weapon) != weapon:  # different weapons need different names
            name += f"-{len(named) + 1}"
        arms.append(Mounted(name, weapon))
    return tuple(arms)


def _with_weapons(key: str, figures: Hull, arms: tuple[Mounted, ...]) -> Hull:
    return replace(figures, weapons=tuple(f"{key}-{mounted.name}" for mounted in arms))


def _key_is_free(key: str, figures: Hull, arms: tuple[Mounted, ...], rules: Rules, old: Ship | None) -> bool:
    """Whether the hull can be listed under `key` without changing any hull or weapon, except `old`'s own."""
    weapons = {f"{key}-{mounted.name}": mounted.weapon for mounted in arms}
    # `--hull` takes a name without its hyphens too.
    taken = key.replace("-", "") in {name.replace("-", "") for name in rules.hulls}
    if old and old.hull_name == key and key not in files.shared_file("hulls")["hulls"]:
        own_weapons = rules.hulls.get(key, old.hull).weapons or ()
        weapons = {name: weapon for name, weapon in weapons.items() if name not in own_weapons}
    elif taken and rules.hulls.get(key) != _with_weapons(key, figures, arms):
        return False
    return all(rules.weapons.get(name, weapon) == weapon for name, weapon in weapons.items())


def _add_to_rulebook(world: World, key: str, figures: Hull, arms: tuple[Mounted, ...]) -> None:
    tables: dict[str, Hull | Weapon] = {f"weapons.{key}-{mounted.name}": mounted.weapon for mounted in arms}
    figured: dict[str, Any] = {
        f"{table}.{name}": value
        for table, values in (tables | {f"hulls.{key}": figures}).items()
        for name, value in asdict(values).items()
        if value is not None
    }
    book, prefixes = world.state.rulebook, (f"hulls.{key}.", *(f"{table}." for table in tables))
    # A figure that the file no longer states must not linger.
    others = {name: value for name, value in book.imported.items() if not name.startswith(prefixes)}
    # The first release kept an imported hull among the house values.
    stale = [name for name in book.house if name.startswith(prefixes)] if others == book.imported else []
    imported = msgspec.json.decode(msgspec.json.encode(others | figured))
    world.update(rulebook=mixing.rulebook(base=book, reset=stale, imported=imported))


def _refit(world: World, old: Ship, key: str, arms: tuple[Mounted, ...]) -> Ship:
    """Update a ship imported again. Damage, overrides and helm stay; so do weapons if no `arms` are new."""
    finding.refuse_if_fighting(old)
    fitted = {(mounted.name, mounted.weapon) for mounted in old.weapons}
    same = all((mounted.name, mounted.weapon) in fitted for mounted in arms)
    helm = {} if old.hull.helm == world.rules.hulls[key].helm else {"helm": old.hull.helm}
    ship = overridden(replace(old, hull_name=key, weapons=old.weapons if same else arms), world.rules, helm)
    world.put(ship)
    check_room(world, ship)
    world.note(ship, ImportRefitted(changed=ship != old))
    return ship
