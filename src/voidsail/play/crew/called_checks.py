"""A save or a check that the game master calls, and what follows from it."""

from collections.abc import Sequence
from functools import partial

from voidsail.dice.enumerator import chance_to_pass
from voidsail.dice.requests import D20Test, Throw
from voidsail.dice.table import favoured, roll_purpose
from voidsail.events.story.play import Afflicted, Checked, DamageRolled, GroupChecked
from voidsail.model.creature import Creature, TimedEffect, Vitals
from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import unfelt
from voidsail.play.crew.checks import check
from voidsail.play.crew.creatures import affect, moment_of
from voidsail.play.overboard import falls
from voidsail.play.ship import helms
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, damage_after_save, save_test
from voidsail.rules.ship import helm
from voidsail.world.world import World

RULE = "crew.check"


def test_for(world: World, creature: Creature, call: CalledCheck, rule: str = RULE) -> D20Test | None:
    """The d20 test that a creature makes for a called check, or None if it fails with no roll."""
    leaning = {"advantage": call.edge > 0, "hindered": call.edge < 0}
    if call.save:
        moment = moment_of(world, creature)
        return save_test(creature.vitals, moment, call.save, call.dc, rule, margin=None, **leaning)
    able = creature.vitals.conscious and helm.conditions_allow_work(creature, world.rules.helm)
    return check(world, creature, call.skill or "", call.dc, rule, bonus=None, **leaning) if able else None


def chance_for(world: World, creature: Creature, call: CalledCheck, rule: str = RULE) -> float:
    """The chance to pass. Advantage on the next d20 counts, unless the check is secret."""
    if (test := test_for(world, creature, call, rule)) is None:
        return 0.0
    return chance_to_pass(favoured(test) if creature.id in world.state.favoured and not call.secret else test)


def group_passes(passes: int, count: int, rules: Rules) -> bool:
    return 100 * passes >= rules.crew.check.group_percent * count


def apply_result(
    life: Vitals, moment: Moment, call: CalledCheck, amount: int, passed: bool, rule: str = RULE
) -> Vitals:
    if call.damage and (call.half or not passed):
        taken = damage_after_save(life, moment, amount, call.save, passed=passed) if call.half else amount
        life = vitals.hurt(life, moment, taken, call.type, rule)
    return life if passed else vitals.add_exhaustion(life, moment, rule, call.exhaustion)


def afflict(world: World, creature: Creature, call: CalledCheck, rule: str) -> None:
    """Give a creature that failed the check's condition. One that it has already is never cut short."""
    name = call.condition
    if name is None or creature.vitals.dead or moment_of(world, creature).immune_to_condition(name):
        return
    world.amend(creature, unfelt=tuple(other for other in creature.unfelt if other != name))
    if call.lasts:
        present = (effect.ends_at for effect in creature.effects if effect.name == name)
        ends = max([world.now + call.lasts, *present])
        others = (effect for effect in creature.effects if effect.name != name)
        world.amend(creature, effects=(*others, TimedEffect(name, ends, {}, (name,))))
    else:
        world.amend(creature, conditions=tuple(dict.fromkeys((*creature.conditions, name))))
    world.note(creature, Afflicted(name, call.lasts), rule)
    if ship := world.ship_of(creature):
        helms.replan(world, ship)


def taking_part(who: Sequence[Creature], call: CalledCheck) -> Sequence[Creature]:
    """Who rolls. A stowaway is left out of a group check, since the group does not know of it."""
    known = [creature for creature in who if not creature.hidden]
    return known if call.group and known else who


def roll_all(world: World, who: Sequence[Creature], call: CalledCheck, rule: str = RULE) -> dict[int, bool]:
    """Roll for each creature, and return who passed, by id. In a group check, all get the group's result."""
    results: dict[int, bool] = {}

    def attempt(world: World, creature: Creature) -> None:
        roll, test = world.roller(creature), test_for(world, creature, call, rule)
        results[creature.id] = test is not None and roll.test(test).passed
        total = world.dice.rolled[-1].total if test else None
        roll.note(Checked(call.label, total, results[creature.id]), rule)

    with roll_purpose(call.why or (f"to avoid {call.stakes}" if call.stakes else "")):
        world.together([creature.id for creature in who], attempt)
    if not call.group:
        return results
    passes = sum(results.values())
    passed = group_passes(passes, len(results), world.rules)
    # A count of heads would give away any that the players do not know of.
    with world.secretly(not all(map(world.of_party, who))):
        world.note(None, GroupChecked(passes, len(results), passed), rule)
    return dict.fromkeys(results, passed)


def _roll_damage(world: World, victims: Sequence[Creature], call: CalledCheck, rule: str) -> int:
    """Roll damage once for all the victims. Players hear of it only if a victim is of the party."""
    if not (call.damage and victims):
        return 0
    with world.secretly(not any(map(world.of_party, victims))):
        amount = max(0, world.roller().total(Throw(rule, "damage", call.damage)))
        if world.dice.rolled:
            world.note(None, DamageRolled(amount), rule)
    return amount


def roll_and_apply(
    world: World, who: Sequence[Creature], call: CalledCheck, rule: str = RULE
) -> dict[int, bool]:
    """Roll the check and apply what follows. Returns whether each creature passed, by id."""
    before = [world.creatures[creature.id] for creature in taking_part(who, call)]
    with world.secretly(call.secret):
        results = roll_all(world, before, call, rule)
        failed = [creature for creature in before if not results[creature.id]]
        amount = _roll_damage(world, before if call.half else failed, call, rule)
        for creature in before:
            dealt, passed = amount * call.pc_times if creature.pc else amount, results[creature.id]
            affect(world, creature, partial(apply_result, call=call, amount=dealt, passed=passed, rule=rule))
            if not passed:
                afflict(world, world.creatures[creature.id], call, rule)
        if call.overboard:
            world.together([creature.id for creature in failed if creature.on_ship], falls.go_over)
    if call.secret:
        # Nobody is asked for a roll that follows from it either, such as a hurt pilot's save.
        world.dice.asking = False
        for creature in before:
            unfelt.hide_new(world, creature)
    return results
