"""Weapons in action: who crews them, their attack rolls, and their chances."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.enumerator import Chances, chance_to_pass, totals
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import D20, D20Test, Throw
from voidsail.errors import Refusal
from voidsail.model.hull import Hull, Weapon
from voidsail.model.magic import Magic
from voidsail.model.ship import Mounted
from voidsail.model.values.rulebook import Rules

RULE = "combat.attack"
RAMS = ("piercing-ram", "blunt-ram", "grappling-ram")


class Gun(Struct, frozen=True, cache_hash=True):
    """One way to fire the weapon at `index`. A sweeper that is `split` makes several `shots`."""

    index: int
    name: str
    weapon: Weapon
    crew: int
    shots: int = 1
    split: bool = False

    def reaches(self, hexes: int) -> bool:
        return self.weapon.min_hexes <= hexes <= self.weapon.max_hexes


def is_intact(mounted: Mounted) -> bool:
    return mounted.damage < mounted.weapon.hp


def is_warship(hull: Hull, rules: Rules) -> bool:
    return hull.large_mounts >= rules.combat.armament.warship_mounts


@lru_cache(maxsize=512)
def _roughly(text: str) -> float:
    return parse_dice(text).mean


def _spread(dice: str) -> Chances[int]:
    """The chance of each total. Dice that are too many to count exactly are taken at their average."""
    try:
        return totals(Throw(RULE, "damage", dice))
    except Refusal:
        return ((round(_roughly(dice)), 1.0),)


def enchanted(weapon: Weapon, magic: Iterable[Magic], rules: Rules) -> Weapon:
    """A weapon as the ship's wonders leave it. None helps a ram, or adds damage where a hull takes none."""
    for wonder in () if weapon.special in RAMS else magic:
        weapon = replace(
            weapon, attack=weapon.attack + wonder.attack, max_hexes=weapon.max_hexes + wonder.hexes
        )
        if wonder.damage and harms_hulls(weapon, rules) and _roughly(weapon.damage):
            weapon = replace(weapon, damage=f"{weapon.damage}+{wonder.damage}")
    return weapon


def ways_to_fire(weapons: Sequence[Mounted], rules: Rules, magic: Sequence[Magic] = ()) -> tuple[Gun, ...]:
    """Every way to fire a ship's weapons, the heaviest first."""
    rule, guns = rules.combat.sweeper, []
    for index, mounted in enumerate(weapons):
        weapon = enchanted(mounted.weapon, magic, rules)
        if is_intact(mounted) and weapon.special not in RAMS:
            guns.append(Gun(index, mounted.name, weapon, weapon.crew))
            if weapon.special == "sweeper" and (part := rules.weapons.get(rule.splits_into)):
                part = enchanted(part, magic, rules)
                guns.append(Gun(index, rule.splits_into, part, rule.parts * part.crew, rule.parts, True))
    return tuple(sorted(guns, key=lambda gun: gun.shots * _roughly(gun.weapon.damage), reverse=True))


def rams(weapons: Sequence[Mounted]) -> tuple[int, ...]:
    """The index of each of a ship's rams that is whole, the heaviest first."""
    found = [
        at for at, mounted in enumerate(weapons) if mounted.weapon.special in RAMS and is_intact(mounted)
    ]
    return tuple(sorted(found, key=lambda at: -_roughly(weapons[at].weapon.damage)))


def manned(guns: Iterable[Gun], hands: int, split: bool = False) -> list[Gun]:
    """The guns that get a crew when all fire at once, taken in order until the hands run out."""
    found, taken = [], set()
    for gun in guns:
        if gun.crew <= hands and gun.index not in taken and (split or not gun.split):
            found.append(gun)
            taken.add(gun.index)
            hands -= gun.crew
    return found


def attack(bonus: int, ac: int, edge: int = 0, critical: int = D20, rule: str = RULE) -> D20Test:
    return D20Test(rule, "attack", bonus, ac, edge, critical)


@lru_cache(maxsize=4096)
def chance_to_hit(test: D20Test, extra: str = "0") -> float:
    """The chance that an attack hits, with the dice `extra` added to the roll."""
    return sum(
        chance * chance_to_pass(replace(test, bonus=test.bonus + more)) for more, chance in _spread(extra)
    )


@lru_cache(maxsize=4096)
def damage_against_threshold(dice: str, threshold: int) -> tuple[float, float]:
    """The chance that a hit's damage counts against a threshold, and what it then deals on average."""
    counted = [(total, chance) for total, chance in _spread(dice) if total >= max(1, threshold)]
    return sum(chance for _, chance in counted), sum(total * chance for total, chance in counted)


def harms_hulls(weapon: Weapon, rules: Rules) -> bool:
    return weapon.special != "sweeper" and weapon.damage_type not in rules.combat.threshold.harmless


def one_of_each_kind(guns: Iterable[Gun]) -> list[Gun]:
    found: dict[tuple[str, Weapon, bool], Gun] = {}
    for gun in guns:
        found.setdefault((gun.name, gun.weapon, gun.split), gun)
    return list(found.values())
