"""The damage to expect from guns, abilities and a monster's attacks, from their figures alone."""

from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle.combatants import Hero
from voidsail.model.abilities import Ability
from voidsail.model.hull import Weapon
from voidsail.model.traits import Attack, Traits
from voidsail.rules.combat import crews, guns
from voidsail.rules.combat.guns import Gun
from voidsail.rules.creature.abilities import as_attack

# A sweeper harms no hull, so each point of its damage is worth only this much.
_SWEEP = 0.25
# How much the enemy's fire counts against a range, beside the ship's own.
_CAUTION = 0.5
# The captain reads no monster's saves, and expects this share of the damage that needs one to land.
_LANDS = 0.65
# The Speed that a ship spends to turn right round.
COMING_ABOUT = 3


class Mark(Struct, frozen=True):
    """The figures of an enemy that the worth of an attack depends on."""

    ac: int
    threshold: int
    rolling: bool  # it is in a barrel roll, so `-rolling` is an attack's disadvantage
    harmless: tuple[str, ...]
    is_ship: bool


def _hit_worth(attack: Attack, threshold: int, harmless: tuple[str, ...]) -> float:
    """The damage to expect from an attack that has hit."""
    parts = (attack.damage, attack.type), (attack.extra, attack.extra_type)
    dice = "+".join(dice for dice, kind in parts if dice and kind not in harmless)
    _, mean = guns.damage_against_threshold(dice or "0", threshold)
    return mean


@lru_cache(maxsize=4096)
def ability_worth(ability: Ability, mark: Mark) -> float:
    """The damage to expect from one use on a hull or a monster."""
    damage = _hit_worth(as_attack(ability), mark.threshold, mark.harmless)
    if ability.attack is not None:
        hits = guns.chance_to_hit(guns.attack(ability.attack, mark.ac, -mark.rolling))
        return damage * hits * ability.targets
    return damage * _LANDS if ability.save and not mark.is_ship else damage


@lru_cache(maxsize=4096)
def worth_at(hero: Hero, mark: Mark, hexes: int) -> float:
    """The damage to expect from a character's best ability at this distance."""
    # An ability that reaches no hex still reaches an adjacent monster.
    least = 0 if mark.is_ship else 1
    reaching = (ability for ability, reach in hero.abilities if hexes <= max(least, reach))
    return max((ability_worth(ability, mark) for ability in reaching), default=0.0)


@lru_cache(maxsize=1024)
def attacks_worth(attacks: tuple[Attack, ...], ac: int, threshold: int, harmless: tuple[str, ...]) -> float:
    total = 0.0
    for attack in crews.attack_routine(Traits(attacks=attacks)):
        total += _hit_worth(attack, threshold, harmless) * guns.chance_to_hit(guns.attack(attack.bonus, ac))
    return total


def is_blunted(attacks: tuple[Attack, ...], mark: Mark) -> bool:
    """Whether a hull's threshold and immunities would stop over half of what a monster's attacks deal."""
    hull = attacks_worth(attacks, mark.ac, mark.threshold, mark.harmless)
    return 2 * hull < attacks_worth(attacks, mark.ac, 0, ())


class Choice(Struct, frozen=True):
    """The damage to expect at one range, from the best single weapon and from all at will.

    `abilities` is what the player characters add to the better of those.
    """

    single: float = 0.0
    gun: Gun | None = None
    volley: float = 0.0
    split: bool = False
    abilities: float = 0.0

    @property
    def guns(self) -> float:
        return max(self.single, self.volley)

    @property
    def best(self) -> float:
        return max(self.single, self.volley) + self.abilities


class Battery(Struct, frozen=True, eq=False):
    """A choice for each distance from 0 up, the last of them out of range.

    `best` is the most to expect at any range, and `guns` is the same without abilities.
    """

    choices: tuple[Choice, ...]
    best: float
    guns: float

    def at(self, hexes: int) -> Choice:
        return self.choices[hexes if hexes < len(self.choices) else -1]


class Stance(Struct, frozen=True):
    """The range that a ship wants to keep. From `low` to `high`, its fire is at least as good as there."""

    wanted: int
    low: int
    high: int


@lru_cache(maxsize=1024)
def gun_battery(
    ready: tuple[Gun, ...], hands: int, bonus: int, helped: bool, mark: Mark, farthest: int
) -> Battery:
    """The guns' worth at each range up to `farthest`. `helped` is whether a first mate can lend a hand."""

    @cache
    def worth(weapon: Weapon, edge: int) -> float:
        if weapon.special == "sweeper":
            _, damage = guns.damage_against_threshold(weapon.damage, 0)
            damage *= _SWEEP
        elif weapon.damage_type in mark.harmless:
            return 0.0
        else:
            _, damage = guns.damage_against_threshold(weapon.damage, mark.threshold)
        return damage * guns.chance_to_hit(guns.attack(weapon.attack + bonus, mark.ac, edge))

    def fired(crewed: list[Gun], edge: int) -> float:
        """The damage to expect from these guns. The first mate's help goes to the first shot only."""
        total = sum(gun.shots * worth(gun.weapon, edge) for gun in crewed)
        first = crewed[0].weapon if helped and crewed else None
        return total + (worth(first, edge + 1) - worth(first, edge) if first else 0)

    choices, nearer = [Choice()], None
    for hexes in range(1, 1 + min(farthest, max((gun.weapon.max_hexes for gun in ready), default=0))):
        bearing = [gun for gun in ready if gun.reaches(hexes) and gun.crew <= hands]
        if bearing == nearer:
            choices.append(choices[-1])
            continue
        nearer = bearing
        gun = max(bearing, key=lambda gun: fired([gun], -mark.rolling), default=None)
        volleys = [(fired(guns.manned(bearing, hands, split), -1), split) for split in (False, True)]
        volley, split = max(volleys, key=lambda volley: volley[0])
        choices.append(Choice(fired([gun], -mark.rolling) if gun else 0.0, gun, volley, split))
    best = max(choice.best for choice in choices)
    return Battery((*choices, Choice()), best, best)


@lru_cache(maxsize=1024)
def with_heroes(guns_alone: Battery, party: tuple[Hero, ...], mark: Mark, farthest: int) -> Battery:
    """The battery with characters' abilities added. A gunner's counts only by what it beats the guns."""
    reach = max(hero.reach for hero in party)
    choices = [Choice()]
    for hexes in range(1, 1 + max(min(reach, farthest), len(guns_alone.choices) - 2)):
        choice = guns_alone.at(hexes)
        gains = (
            worth_at(hero, mark, hexes) - (choice.guns if hero.post == "gunner" else 0.0) for hero in party
        )
        choices.append(replace(choice, abilities=sum(gain for gain in gains if gain > 0)))
    return Battery((*choices, Choice()), max(choice.best for choice in choices), guns_alone.guns)


@lru_cache(maxsize=1024)
def stance(ours: Battery, theirs: Battery) -> Stance | None:
    """The range at which our fire most outweighs theirs; the farthest, if several tie."""
    useful = [hexes for hexes, choice in enumerate(ours.choices) if choice.best]
    if not useful:
        return None
    wanted = max(reversed(useful), key=lambda hexes: ours.at(hexes).best - _CAUTION * theirs.at(hexes).best)
    low = high = wanted
    while ours.at(low - 1).best >= ours.at(wanted).best:
        low -= 1
    while ours.at(high + 1).best >= ours.at(wanted).best:
        high += 1
    return Stance(wanted, low, high)


def retreat(keep: Stance, theirs: Battery, speed: int, their_speed: int) -> int | None:
    """Where to sail after firing: out of the enemy's reach, if the ship can be back for its next shot."""
    far = keep.high + max(0, speed - COMING_ABOUT)
    if not theirs.at(keep.wanted).best:
        # The ship outranges the enemy, so it backs off by as much as the enemy can close.
        far = keep.wanted + min(speed, their_speed)
    return None if far == keep.high or theirs.at(far).best else far
