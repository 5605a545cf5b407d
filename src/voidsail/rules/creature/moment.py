"""What a rule about one creature may know, and the d20 rolls that it may call for."""

from typing import Literal

from msgspec import Struct

from voidsail.dice.requests import D20Test, Grade, Roller, edge
from voidsail.model.creature import Surroundings, Vitals
from voidsail.model.traits import Traits, modifier
from voidsail.model.values.book import Rules


class Moment(Struct):
    now: int
    traits: Traits
    around: Surroundings
    rules: Rules
    roll: Roller


def reached(level: int, threshold: int) -> bool:
    """Whether exhaustion has reached an effect's level, where 0 is never."""
    return 0 < threshold <= level


def save_bonus(traits: Traits, ability: Literal["con", "dex"]) -> int:
    stated, score = (
        (traits.con_save, traits.constitution) if ability == "con" else (traits.dex_save, traits.dexterity)
    )
    return (modifier(score) if stated is None else stated) + traits.save_bonus


def save_terms(
    v: Vitals, m: Moment, bonus: int, *, advantage: bool = False, bodily: bool = True
) -> tuple[int, int]:
    """The bonus and edge of a save. A death save is not `bodily`: it uses no ability."""
    tired, foul = m.rules.vitals.exhaustion, m.rules.air.foul
    hindered = (
        reached(v.exhaustion, tired.saves_from)
        or (v.fouled and foul is not None and foul.hinders_saves)
        or (bodily and m.around.gravity == "none" and m.rules.gravity.weightless.hinders_saves)
    )
    return bonus - tired.d20_penalty * v.exhaustion, edge(advantage, hindered)


def save(
    v: Vitals,
    m: Moment,
    ability: Literal["con", "dex"],
    dc: int,
    rule: str,
    *,
    advantage: bool = False,
    margin: int | None = None,
) -> Grade:
    if ability == "dex" and not v.conscious:
        return Grade.FAIL
    bonus, lean = save_terms(v, m, save_bonus(m.traits, ability), advantage=advantage)
    return m.roll.test(D20Test(rule, f"{ability.title()} save", bonus, dc, lean, None, margin))


def check(
    v: Vitals, m: Moment, label: str, bonus: int, dc: int | None, rule: str, *, poisoned: bool = False
) -> D20Test:
    """An ability check, as exhaustion, foul air, poison and sickness leave it."""
    tired, sickened = m.rules.vitals.exhaustion, m.rules.exposure.sickened
    bonus -= tired.d20_penalty * v.exhaustion + (sickened.check_penalty if v.sickened and sickened else 0)
    hindered = poisoned or v.fouled or reached(v.exhaustion, tired.checks_from)
    return D20Test(rule, label, bonus, dc, edge(False, hindered))


def skill(stated: int | None, score: int) -> int:
    return modifier(score) if stated is None else stated


def piloting(traits: Traits) -> int:
    """The bonus of a Dexterity check with ship proficiency."""
    proficient = traits.ship_proficient or traits.quality in ("trained", "crack")
    return modifier(traits.dexterity) + (traits.proficiency_bonus if proficient else 0)


def timer(running: int | None, wanted: bool, first: int) -> int | None:
    """A timer that runs just while it is wanted, and is first due at `first`."""
    if not wanted:
        return None
    return first if running is None else running


def in_step(first: int, every: int, now: int) -> int:
    """The next beat after `now` of a clock that first beats at `first`."""
    return first if first > now else now + every - (now - first) % every
