"""The search for an enemy of a difficulty (`combat.difficulty`). It changes nothing, so a card can ask."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from voidsail.dice.generator import Generator
from voidsail.dice.notation import parse_dice
from voidsail.model.creature import Creature
from voidsail.model.ship import Mounted, Ship
from voidsail.model.traits import CrewQuality, Traits
from voidsail.model.values.combat import Arms, Difficulty
from voidsail.model.values.rulebook import Rules
from voidsail.play.story.secret_dice import STREAM
from voidsail.rules.combat import guns
from voidsail.rules.ship import hull
from voidsail.scenes.enemies import forces
from voidsail.scenes.enemies.estimate import Matchup, log_odds_of
from voidsail.scenes.enemies.forces import Force, ShipPlan
from voidsail.text.names import slug
from voidsail.world.world import World

Plan = TypeVar("Plan")
T = TypeVar("T")
# A grown monster rolls no more dice than a table can add up, and has the rest as a bonus.
_MOST_DICE = 12


class MonsterPlan(Struct, frozen=True):
    """A monster with `percent` of its kind's hit points and damage."""

    kind: str
    percent: int


class Enemy(Struct, Generic[Plan], frozen=True):
    """So many of one plan, each with `hp`, or else as its theme has it."""

    plan: Plan
    count: int
    hp: int | None


class Wanted(Struct, frozen=True):
    """The ships that are wanted. `sort` is a hull, or a word such as `smaller`; `rolled` is tried first."""

    theme: str
    sort: str
    rolled: str | None = None
    count: int = 1
    quality: CrewQuality | None = None


class _Ladder(Struct, Generic[Plan], frozen=True):
    """Forms of one enemy: the `usual`, and then ever `weaker` or ever `stronger` ones."""

    usual: Plan
    weaker: Sequence[Plan]
    stronger: Sequence[Plan]


def escorts(world: World, ship: Ship) -> list[Ship]:
    """The party's other ships that sail with this one or touch it, and have a crew that can fight."""
    company = {other.id: other for other in (*world.convoy(ship), *world.joined(ship)) if other.id != ship.id}
    return [
        other
        for other in company.values()
        if world.of_party(other) and not other.wrecked and world.muster(other).fit
    ]


def party_forces(world: World, ship: Ship) -> tuple[Force, ...]:
    return forces.of_things(world, (ship, *escorts(world, ship)))


def matchup(world: World, ship: Ship, foes: Iterable[Ship | Creature]) -> Matchup:
    return Matchup(party_forces(world, ship), forces.of_things(world, foes), world.rules.combat)


class _Search(Generic[Plan]):
    def __init__(
        self, world: World, party: Ship, difficulty: Difficulty, force_of: Callable[[Plan], Force]
    ) -> None:
        self.rules = rules = world.rules.combat
        ours, force_of = party_forces(world, party), cache(force_of)
        self.aim = log_odds_of(getattr(self.rules.difficulty, difficulty).aim / 100)
        self.matchup = cache(lambda plan, count: Matchup(ours, [force_of(plan)] * count, rules))

    def _wounded(self, plan: Plan, count: int, least_percent: int) -> tuple[float, Enemy[Plan]]:
        """How much easier than the aim the fight is, in log odds, and the enemy, wounded if too strong."""
        matchup = self.matchup(plan, count)
        hp = matchup.theirs[0].hp
        if (ease := matchup.log_odds() - self.aim) < -self.rules.difficulty.leeway:
            points = range(hp, max(1, hp * least_percent // 100) - 1, -1)  # from unhurt down
            hp = points[-1]
            if (ease := matchup.log_odds(hp) - self.aim) > 0:
                hp = points[bisect_left(points, self.aim, key=matchup.log_odds)]
                ease = matchup.log_odds(hp) - self.aim
        return ease, Enemy(plan, count, hp)

    def _climb(self, ladder: _Ladder[Plan], count: int, percent: int) -> Iterator[tuple[float, Enemy[Plan]]]:
        """The usual form, and then others in the direction of the aim, until they pass it."""
        first, enemy = self._wounded(ladder.usual, count, percent)
        yield first, enemy
        for plan in ladder.stronger if first > 0 else ladder.weaker:
            ease, enemy = self._wounded(plan, count, percent)
            yield ease, enemy
            if ease * first < 0:
                return

    def best(
        self, ladders: Callable[[], Iterator[_Ladder[Plan]]], tries: Iterable[tuple[int, int]]
    ) -> Enemy[Plan]:
        """The first enemy that suits, or else the nearest.

        Each of the `tries` is a number of enemies, and the least percentage of hit points that they may have.
        """
        tried, too_strong = [], set[int]()
        for count, percent in (pair for pair in tries if pair[1] not in too_strong):
            eases = []
            for ladder in ladders():
                for ease, enemy in self._climb(ladder, count, percent):
                    is_plain = self.matchup(enemy.plan, count).is_plain
                    # The odds of a fight that is not a plain exchange of fire are less sure.
                    miss = abs(ease) + (0 if is_plain else self.rules.estimate.error)
                    if miss <= self.rules.difficulty.leeway:
                        return enemy
                    tried.append((miss, enemy))
                    eases.append(ease)
            if count == 1 and max(eases) < 0:  # even one is too strong, so more need not be tried
                too_strong.add(percent)
        return min(tried, key=lambda pair: pair[0])[1]


def _counts(rules: Rules, usual: int, *, alone: bool) -> list[int]:
    """How many enemies there may be, from the `usual` number outward."""
    counts = {usual, *range(1, rules.combat.difficulty.most_enemies + 1)}
    return [1] if alone else sorted(counts, key=lambda count: abs(count - usual))


def _pick(world: World, purpose: str, choices: Sequence[T]) -> T:
    """Choose by a die that uses up no roll, and falls the same for a purpose until the next secret roll."""
    stream = f"enemy:{world.dice.generator.counters.get(STREAM, 0)}:{purpose}"
    return choices[Generator(world.state.secret).face(len(choices), stream) - 1]


def armed_with(name: str, arms: Arms, rules: Rules) -> tuple[Mounted, ...]:
    """A hull's weapons, with these on its mounts. One that lists its own keeps them."""
    figures = rules.hulls[name]
    names = (arms.medium,) * figures.medium_mounts + (arms.large,) * figures.large_mounts
    if figures.weapons is not None or not all(weapon in rules.weapons for weapon in names):
        return hull.armament(figures, rules)
    return tuple(Mounted(weapon, rules.weapons[weapon]) for weapon in names)


def _ship_ladder(world: World, wanted: Wanted, name: str) -> _Ladder[ShipPlan]:
    """A usual ship of the hull `name`, and its forms with a worse or a better crew and weapons."""
    rules, figures = world.rules, world.rules.hulls[name]
    rule, most, is_warship = rules.combat.stage, figures.max_crew, guns.is_warship(figures, rules)
    grades = [grade for grade in rule.qualities if grade != "green" or not is_warship] or rule.qualities
    fewest = min(most, max(1, figures.min_crew))
    crews = range(max(fewest, most * rule.least_crew_percent // 100), most + 1)
    usual = ShipPlan(
        name,
        wanted.quality or _pick(world, "quality", grades),
        _pick(world, "crew", crews),
        hull.armament(figures, rules),
        _pick(world, "motive", rule.motives_by_theme.get(slug(wanted.theme), rule.motives)),
    )
    light, heavy = (
        armed_with(name, arms, rules)
        for arms in (rules.combat.difficulty.light, rules.combat.difficulty.heavy)
    )
    # A crew that is thin still has hands for every weapon.
    served = 1 + rules.combat.bare.shared_seats + sum(mounted.weapon.crew for mounted in usual.weapons)
    thin = replace(
        usual,
        quality=wanted.quality or ("trained" if is_warship else "green"),
        crew=min(usual.crew, max(fewest, served)),
    )
    crack = replace(usual, quality=wanted.quality or "crack")
    return _Ladder(
        usual,
        (thin, replace(usual, weapons=light), replace(thin, weapons=light)),
        (crack, replace(usual, weapons=heavy), replace(crack, weapons=heavy, crew=most)),
    )


def _hulls(world: World, party: Ship, wanted: Wanted) -> list[str]:
    """The hulls to try: the one rolled, then the usual ones, then the rest, each lot shuffled."""
    rules = world.rules
    if wanted.sort in rules.hulls:
        return [wanted.sort]
    usual = hull.hulls_of_sort(wanted.sort, party.hull, rules)
    # An armed ship is of about the party's size only if that makes the fight that is wanted.
    armed = [
        name for name, other in rules.hulls.items() if wanted.sort == "armed" and hull.armament(other, rules)
    ]
    return sorted(
        {*usual, *armed, *([wanted.rolled] if wanted.rolled in rules.hulls and wanted.rolled else [])},
        key=lambda name: (name != wanted.rolled, name not in usual, _pick(world, name, range(10**6)), name),
    )


def usual_ship(world: World, wanted: Wanted, name: str) -> Enemy[ShipPlan]:
    """Ships of this hull as they come, whatever the party's strength."""
    return Enemy(_ship_ladder(world, wanted, name).usual, wanted.count, None)


def ships(
    world: World, party: Ship, wanted: Wanted, difficulty: Difficulty, *, alone: bool = False
) -> Enemy[ShipPlan]:
    """Ships that make a fight of this difficulty for the `party`. With `alone`, just one ship."""
    rule, names = world.rules.combat.stage, _hulls(world, party, wanted)
    if wanted.theme in (*rule.wrecks, *rule.deserted):
        return usual_ship(world, wanted, names[0])
    ladder_of = cache(partial(_ship_ladder, world, wanted))
    limits = world.rules.combat.difficulty
    counts = _counts(world.rules, wanted.count, alone=alone)
    tries = [
        (count, percent) for percent in (limits.usual_hp_percent, limits.least_hp_percent) for count in counts
    ]
    search = _Search(world, party, difficulty, forces.Planner(world.rules).force)
    return search.best(lambda: map(ladder_of, names), tries)


def _scaled(dice: str, percent: int) -> str:
    """Dice of the same size that come to about this percentage of these."""
    if not dice:
        return dice
    parsed = parse_dice(dice)
    mean = max(1.0, parsed.mean * percent / 100)
    if not parsed.terms:
        return str(round(mean))
    first = parsed.terms[0]
    count = max(1, min(first.count * percent // 100, _MOST_DICE))
    bonus = round(mean - count * (first.sides + 1) / 2)
    return f"{count}d{first.sides}" + (f"{bonus:+}" if bonus else "")


def traits_of(rules: Rules, plan: MonsterPlan) -> Traits:
    traits = rules.monsters[plan.kind].traits()
    if plan.percent == 100:
        return traits
    scaled, breath = partial(_scaled, percent=plan.percent), traits.breath_weapon
    return replace(
        traits,
        max_hp=max(1, traits.max_hp * plan.percent // 100),
        attacks=tuple(
            replace(attack, damage=scaled(attack.damage), extra=scaled(attack.extra))
            for attack in traits.attacks
        ),
        breath_weapon=breath and replace(breath, damage=scaled(breath.damage)),
    )


def monsters(
    world: World, party: Ship, kind: str, difficulty: Difficulty, *, alone: bool = False
) -> Enemy[MonsterPlan]:
    """Monsters, grown, shrunk or wounded to make a fight of this difficulty. With `alone`, just one."""
    rules, growth = world.rules, sorted(world.rules.combat.difficulty.growth)
    ladder = _Ladder(
        MonsterPlan(kind, 100),
        [MonsterPlan(kind, percent) for percent in reversed(growth) if percent < 100],
        [MonsterPlan(kind, percent) for percent in growth if percent > 100],
    )
    search = _Search[MonsterPlan](
        world, party, difficulty, lambda plan: forces.of_traits(traits_of(rules, plan), rules)
    )
    # A monster that is badly wounded would flee at the first hit.
    rule = rules.combat.difficulty
    percents = rule.usual_hp_percent, rule.monster_hp_percent
    return search.best(lambda: iter([ladder]), product(_counts(rules, 1, alone=alone), percents))
