"""A battle's odds with no dice (`combat.estimate`): the rounds that each side needs to beat the other."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import exp, inf, log, sqrt

from msgspec import Struct
from msgspec.structs import replace

from voidsail.captain import firepower
from voidsail.captain.firepower import Battery, Choice, Mark
from voidsail.dice.notation import parse_dice
from voidsail.model.values.combat import Closing, CombatRules, Difficulty
from voidsail.rules.combat import crews, guns
from voidsail.scenes.enemies.forces import Force

# The damage in a round of a force that can do none, so that every ratio exists.
_TRACE = 0.01
# No odds are taken to be longer than this, as a logarithm.
_SURE = 30.0
_RECHARGE_DIE = 6


class _Fire(Struct, frozen=True):
    """What one force does to another: `damage` in a round, after `late` rounds, in blows of about `blow`.

    `luck` is the variance that each point of damage brings, and `kept` the range that the target keeps.
    `share` is the part of its damage at the best range that the force gets to deal.
    """

    damage: float
    late: float
    blow: float
    luck: float
    kept: int
    share: float
    is_outsailed: bool = False


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-_SURE, min(_SURE, log_odds))))


def log_odds_of(share: float) -> float:
    return log((share + exp(-_SURE)) / (1 - share + exp(-_SURE)))


def _mark(target: Force) -> Mark:
    return Mark(target.ac, target.threshold, False, target.harmless, target.is_ship)


@lru_cache(maxsize=1024)
def _battery(own: Force, target: Force, farthest: int) -> Battery:
    """The damage that `own` can expect to deal `target` at each range, up to `farthest` hexes."""
    # Hands beyond those that the guns and the stations need change nothing, and would only miss the cache.
    hands = min(own.hands, sum(gun.crew for gun in own.guns))
    helped = own.hands > crews.STATIONS.index("first-mate")  # there are hands enough to have a first mate
    mark = _mark(target)
    alone = firepower.gun_battery(own.guns, hands, own.bonus, helped, mark, farthest)
    return firepower.with_heroes(alone, own.heroes, mark, farthest) if own.heroes else alone


def _closes(weights: Closing, own: Force, target: Force, gap: int) -> float:
    """The share of rounds in which a force gets within reach of a target that keeps `gap` hexes beyond it."""
    lead = weights.faster * (own.speed - target.speed) + weights.speed * own.speed
    return chance(weights.base + lead + weights.gap * gap)


def _rounds_to_reach(own: Force, target: Force, hexes: int, rules: CombatRules) -> float:
    """The rounds until two forces that sail at each other are this near."""
    return max(0, rules.start.apart - hexes) / max(1, own.speed + target.speed)


def _goes_for_the_crew(own: Force, target: Force) -> bool:
    return target.is_ship and firepower.is_blunted(own.attacks, _mark(target))


def _monster_fire(own: Force, target: Force, kept: int, rules: CombatRules) -> _Fire:
    """What a monster does to a target that tries to stay `kept` hexes away."""
    weights = rules.estimate
    damage = firepower.attacks_worth(own.attacks, target.ac, target.threshold, target.harmless)
    if damage and _goes_for_the_crew(own, target):
        # The hull is helpless once the deck is cleared.
        maul = firepower.attacks_worth(own.attacks, rules.crew.trained.ac, 0, ())
        damage = abs(weights.deck) * maul * target.hp / max(1, target.might)
    blow = max(map(crews.mean_damage, own.attacks), default=0.0)
    late = weights.monster_opening * _rounds_to_reach(own, target, 1, rules)
    if own.breath and own.breath.type not in target.harmless:
        _, mean = guns.damage_against_threshold(own.breath.damage, target.threshold)
        breath = weights.breath * mean
        again = (_RECHARGE_DIE + 1 - own.breath.recharge) / _RECHARGE_DIE if own.breath.recharge else 0.0
        damage += again * (breath - damage)
        # The first breath needs no recharge.
        late -= weights.first_breath * (1 - again) * (breath - damage) / max(damage, breath / 2, _TRACE)
    closes = _closes(weights.monster_closes, own, target, kept - 1) if kept > 1 else 1.0
    return _Fire(damage * closes * exp(weights.monster), late, blow, weights.maul_luck * blow, kept, closes)


@lru_cache(maxsize=4096)
def _gunfire(ours: Battery, theirs: Battery) -> tuple[Choice, Choice, int, int]:
    """A ship's fire at the range that it wants and at the one that its enemy keeps; and those ranges."""
    wanted, kept = firepower.stance(ours, theirs), firepower.stance(theirs, ours)
    near = wanted.high if wanted else 1
    far = kept.wanted if kept else near
    return ours.at(near), ours.at(far), near, far


def _is_outsailed(own: Force, target: Force, ours: Battery, theirs: Battery) -> bool:
    """Whether a ship that is as fast or faster stands off after firing, farther than this one can follow."""
    wanted, kept = firepower.stance(ours, theirs), firepower.stance(theirs, ours)
    if not (wanted and kept and target.is_ship and target.speed >= own.speed):
        return False
    far = firepower.retreat(kept, ours, target.speed, own.speed)
    has_turned_away = firepower.retreat(wanted, theirs, own.speed, target.speed) is not None
    sails = own.speed - firepower.COMING_ABOUT if has_turned_away else own.speed
    return far is not None and not ours.at(max(1, far - sails)).best


def _fire(own: Force, target: Force, targets: int, rules: CombatRules) -> _Fire:
    """What `own` does to `target`, which is one of `targets` enemies.

    `shot` is the damage of its weapons in a round and `cast` that of its characters' abilities. Each mixes
    the `best` fire, at the range that it wants, with the `worst`, at the range that the target keeps. The
    `weights` are fitted to battles that were played out.
    """
    weights, farthest = rules.estimate, rules.end.hexes
    ours, theirs = _battery(own, target, farthest), _battery(target, own, farthest)
    best, worst, near, kept = _gunfire(ours, theirs)
    if not own.is_ship:
        return _monster_fire(own, target, kept, rules)
    reach = max(near, len(ours.choices) - 2)  # the choices start at 0 hexes, and the last is out of range
    ball = parse_dice(best.gun.weapon.damage).mean if best.gun else 0.0
    closes = _closes(weights.ship_closes, own, target, kept - near) if target.is_ship else 1.0
    more = weights.volleys * (min(targets, rules.at_will.ships) - 1)
    shot = closes * (best.guns + more * best.volley) + (1 - closes) * (worst.guns + more * worst.volley)
    share = closes + (1 - closes) * worst.best / best.best if best.best else 1.0
    shot += weights.meals * best.single * shot / max(_TRACE, best.guns)
    cast = weights.abilities * (closes * best.abilities + (1 - closes) * worst.abilities)
    if not target.is_ship:
        shot, cast = shot * exp(weights.shots_at_monsters), cast * exp(weights.abilities_at_monsters)
    elif target.speed:
        # A fast ship sails out of range after it has fired.
        shot *= _closes(weights.ship_bears, own, target, kept - reach)
    if is_outsailed := _is_outsailed(own, target, ours, theirs):
        shot *= exp(weights.outsailed)
    if best.gun and best.gun.weapon.damage_type in target.resists:
        shot /= 2
    if own.has_ram and own.speed >= rules.ram.straight:
        shot += weights.rams * own.speed * parse_dice(rules.ram.per_hex).mean
    spell, damage = best.abilities / max(1, len(own.heroes)), max(_TRACE, shot + cast)
    late = weights.opening * shot * _rounds_to_reach(own, target, reach, rules)
    late += weights.ability_opening * cast * _rounds_to_reach(own, target, near, rules)
    luck = weights.gun_luck * shot * ball + weights.ability_luck * cast * spell
    return _Fire(
        max(0.0, shot + cast),
        late / damage,
        (shot * ball + cast * spell) / damage,
        luck / damage,
        kept,
        share,
        is_outsailed,
    )


class _Assault:
    """One side's fire on each force of the other."""

    def __init__(self, side: Sequence[Force], targets: Sequence[Force], rules: CombatRules) -> None:
        self.rules, self.count = rules, len(side)
        pairs = product(set(side), set(targets))
        alike = {(own, target): _fire(own, target, len(targets), rules) for own, target in pairs}
        self.fires = [[alike[own, target] for own in side] for target in targets]
        self.harms = any(fire.damage for fires in self.fires for fire in fires)

    def rounds(self, targets: Sequence[Force]) -> tuple[float, float]:
        """The rounds that it takes to beat these, and the variance of that as a share of its square."""
        weights, total, late, variance = self.rules.estimate, 0.0, inf, 0.0
        for target, fires in zip(targets, self.fires, strict=True):
            damage = max(_TRACE, sum(fire.damage for fire in fires))
            flees_at = 0 if target.is_ship else target.max_hp * self.rules.monster.flees_percent / 100
            blow = sum(fire.damage * fire.blow for fire in fires) / damage
            needed = max(1.0, target.hp - flees_at + weights.overkill * blow)
            total += needed / damage
            variance += needed * abs(sum(fire.damage * fire.luck for fire in fires)) / damage**3
            # The fire opens on whichever target is first in reach.
            late = min(late, sum(fire.damage * fire.late for fire in fires) / damage)
        # A side loses its fire as it loses its ships.
        dwindles = 2 * self.count / (self.count + 1) * self.count**weights.numbers
        rounds = max(total / 2, total * dwindles + late)
        return rounds, variance * dwindles**2 / rounds**2


class Matchup:
    """The party's forces against an enemy's, whose wounds can then be varied at little cost."""

    def __init__(self, ours: Sequence[Force], theirs: Sequence[Force], rules: CombatRules) -> None:
        self.ours, self.theirs, self.rules = ours, theirs, rules
        self.attack, self.defence = _Assault(ours, theirs, rules), _Assault(theirs, ours, rules)
        self.lasts, self.variance = self.defence.rounds(ours)  # the rounds that the party holds out

    def log_odds(self, hp: int | None = None) -> float:
        """The logarithm of the party's odds of a win; with `hp`, if each enemy had so many hit points."""
        weights = self.rules.estimate
        theirs = self.theirs if hp is None else [replace(force, hp=hp) for force in self.theirs]
        if not self.attack.harms:
            # A party that can hurt nobody cannot win, and the weakest enemy is then the nearest.
            return -_SURE + log(self.lasts / sum(force.hp for force in theirs))
        to_win, variance = self.attack.rounds(theirs)
        spread = sqrt(weights.luck**2 + variance + self.variance) or _TRACE
        duel = (log(self.lasts / to_win) + weights.lean) / spread
        if (boarded := self._boarding()) is None:
            return duel
        arrives, melee = boarded
        sunk_first = chance(log(arrives / to_win) / spread)
        return min(duel, log_odds_of(sunk_first + (1 - sunk_first) * chance(melee)))

    @property
    def rounds(self) -> int:
        """About how long the battle lasts."""
        closing = _rounds_to_reach(self.ours[0], self.theirs[0], 1, self.rules)
        firing = min(self.lasts, self.attack.rounds(self.theirs)[0])
        return max(1, min(self.rules.end.rounds, round(closing + firing)))

    @cached_property
    def is_plain(self) -> bool:
        """Whether the fight is an exchange of fire on hulls, of a usual length. Its odds are the surest."""
        rule, own, foe = self.rules.difficulty, self.ours[0], self.theirs[0]
        fires = self.attack.fires[0][0], self.defence.fires[0][0]
        is_cut = any(fire.is_outsailed or 100 * fire.share < rule.least_fire_percent for fire in fires)
        sweeps = any(gun.weapon.special == "sweeper" for gun in foe.guns)
        if sweeps or _goes_for_the_crew(foe, own) or is_cut:
            return False
        return rule.least_rounds <= self.rounds <= rule.most_rounds

    def _boarding(self) -> tuple[float, float] | None:
        """The rounds until boarders come, and the party's log odds against them. None if none will try."""
        weights, own, foe = self.rules.estimate, self.ours[0], self.theirs[0]
        if not (foe.boards and own.is_ship and 100 * foe.might >= self.rules.boarders.percent * own.might):
            return None
        closes = _closes(weights.boarders_close, foe, own, self.defence.fires[0][0].kept - 1)
        arrives = 2 * _rounds_to_reach(foe, own, 1, self.rules) + abs(weights.grappling) / max(_TRACE, closes)
        edge = log((own.might * own.blows + _TRACE) / (foe.might * foe.blows + _TRACE))
        return max(_TRACE, arrives), weights.melee * edge + weights.melee_lean


def rating(log_odds: float, rules: CombatRules) -> Difficulty | None:
    """The difficulty whose band these odds are in, or None if they are worse than deadly."""
    rule, percent = rules.difficulty, 100 * chance(log_odds)
    # Where two bands overlap, the line between them is in the middle.
    if 2 * percent >= rule.easy.least + rule.fair.most:
        return "easy"
    if 2 * percent >= rule.fair.least + rule.deadly.most:
        return "fair"
    return "deadly" if percent >= rule.deadly.least else None
