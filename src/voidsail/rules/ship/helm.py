"""Who can pilot, a helm's rating, Speed, and duels."""

from collections.abc import Sequence

from msgspec.structs import replace

from voidsail.dice.requests import D20Test, Roller
from voidsail.errors import likely_misspelling
from voidsail.model.creature import Creature, FormerPost
from voidsail.model.traits import ClassLevel, Traits
from voidsail.model.values.helm import HelmRules, Kind, Rating


def _row(part: ClassLevel, rule: Rating) -> int | None:
    """The index of the row of casters that a class is in, or None. A listed subclass wins over its class."""
    for name in (part.subclass, part.name):
        for index, row in enumerate(rule.rows):
            # `wizard` also covers `evocation wizard`.
            if any(f" {listed} " in f" {name} " for listed in row.classes):
                return index
    return None


def misspelt_classes(traits: Traits, rule: Rating) -> dict[str, str]:
    """Each class that is no caster's but looks like one misspelt, with the class that was likely meant."""
    listed = [name for row in rule.rows for name in row.classes]
    unlisted = (part for part in traits.classes if _row(part, rule) is None)
    names = (name for part in unlisted for name in (part.name, part.subclass))
    return {name: meant for name in names if (meant := likely_misspelling(name, listed))}


def caster_level(traits: Traits, rule: Rating) -> int:
    """The stated level, or else the levels in each row of casters, divided as that row says and added up."""
    if traits.caster_level is not None:
        return traits.caster_level
    if not traits.classes:
        return rule.classless
    levels: dict[int | None, int] = {}
    for part in traits.classes:
        row = _row(part, rule)
        levels[row] = levels.get(row, 0) + part.level
    return sum(
        max(rule.other_least, level // rule.other_divide) if row is None else level // rule.rows[row].divide
        for row, level in levels.items()
    )


def spellcaster(traits: Traits, rule: Rating) -> bool:
    if traits.spellcaster or not traits.classes:
        return traits.spellcaster
    return any(
        _row(part, rule) is not None and part.name.split()[-1] not in rule.not_casters
        for part in traits.classes
    )


def can_pilot(traits: Traits, rules: HelmRules) -> bool:
    return not rules.pilot.needs_caster or spellcaster(traits, rules.rating)


def rating(kind: Kind, caster_levels: Sequence[int], stated: int | None = None) -> int:
    """A helm's rating with these pilots seated, the one in command first. `stated` is a ship's own figure."""
    if kind.rating is not None:
        return kind.rating if stated is None else stated
    each = [max(kind.least, level // kind.divide) for level in caster_levels]
    if each and stated is not None:
        return stated
    return sum(own // kind.shared_divide for own in each) if kind.shared_divide else sum(each[:1])


def speed(
    helm_rating: int,
    manoeuvre: int,
    rules: HelmRules,
    *,
    exhaustion: int = 0,
    bonus: int = 0,
    short: bool = False,  # the ship is below its minimum crew
) -> int:
    points = max(0, helm_rating + manoeuvre - exhaustion + bonus)
    return points // rules.speed.short_crew_divide if short else points


def contest(
    challenger: D20Test, challenger_roll: Roller, holder: D20Test, holder_roll: Roller
) -> bool | None:
    """One exchange of a duel: whether the challenger won, or None for a tie, which is rolled again."""
    ours, theirs = challenger_roll.score(challenger), holder_roll.score(holder)
    return None if ours == theirs else ours > theirs


def conditions_allow_work(creature: Creature, rules: HelmRules) -> bool:
    """Whether a creature's conditions let it work, supposing that it is conscious."""
    if not (creature.conditions or creature.effects):
        return True
    return not any(name in rules.fit.unfit for name in creature.present_conditions)


def able_at(creature: Creature, rules: HelmRules) -> int | None:
    """When a creature's conditions will let it work: 0 if they do now, and None if no end is known."""
    if any(name in rules.fit.unfit for name in creature.conditions):
        return None
    ends = (effect.ends_at for effect in creature.effects if set(effect.conditions) & set(rules.fit.unfit))
    return max(ends, default=0)


def transferred(old: Creature, new: Creature, attuned_at: int | None) -> Creature:
    """A creature that has changed ships or gone ashore.

    Its station stays behind, unless it was just given. `berths` remembers its post on each former ship, and
    `left` the ship that it went ashore from. It is attuned to a new helm at `attuned_at`, or at once if None.
    """
    home = old.ship or old.left
    if new.ship is None or home == new.ship:
        return replace(new, left=None if new.ship else home, unseated=False)
    berths = new.berths | ({home: FormerPost(old.station, old.attunes_at is None)} if home else {})
    there = berths.pop(new.ship, FormerPost(None if home else old.station))
    station = there.station if new.station == old.station else new.station
    attunes_at = None if there.attuned else attuned_at
    return replace(
        new, left=None, berths=berths, station=station, attunes_at=attunes_at, embarked=None, unseated=False
    )


def has_life_for_helm(creature: Creature, kind: Kind, rules: HelmRules) -> bool:
    """Whether a creature's hit point maximum is high enough for a helm that feeds on its pilot."""
    most = creature.present_traits.max_hp - creature.vitals.drained
    return not kind.feeds_on_pilot or most > rules.toll.unfit_at
