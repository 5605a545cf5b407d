"""A save or a check that the game master calls, and what follows from it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from voidsail.dice.requests import Attention, D20Test, Throw
from voidsail.dice.table import asked_for
from voidsail.events.base import Happening
from voidsail.events.play import Afflicted, Checked, DamageRolled, GroupChecked
from voidsail.model.calls import Call
from voidsail.model.creature import Creature, TimedEffect, Vitals
from voidsail.model.values.book import Rules
from voidsail.play.crew import falls
from voidsail.play.crew.checks import check
from voidsail.play.crew.creatures import affect, moment_of
from voidsail.play.ship import helms
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, save_test
from voidsail.rules.ship import helm
from voidsail.world.world import World

RULE = "crew.check"


def test_for(world: World, c: Creature, call: Call, rule: str = RULE) -> D20Test | None:
    """None if it fails with no roll."""
    leaning = {"advantage": call.edge > 0, "hindered": call.edge < 0}
    if call.save:
        return save_test(c.vitals, moment_of(world, c), call.save, call.dc, rule, margin=None, **leaning)
    able = c.vitals.conscious and helm.able(c, world.rules.helm)
    return check(world, c, call.skill or "", call.dc, rule, bonus=None, **leaning) if able else None


def group_passes(passes: int, count: int, rules: Rules) -> bool:
    return 100 * passes >= rules.crew.check.group_percent * count


def suffer(v: Vitals, m: Moment, call: Call, amount: int, passed: bool, rule: str = RULE) -> Vitals:
    if call.damage and (call.half or not passed):
        v = vitals.hurt(v, m, amount // 2 if passed else amount, call.type, rule)
    return v if passed else vitals.tire(v, m, rule, call.exhaustion)


def _afflict(world: World, c: Creature, call: Call, rule: str) -> None:
    name = call.condition
    if name is None or c.vitals.dead or name in c.present_traits.condition_immune:
        return
    felt = not call.secret or (name in c.present_conditions and name not in c.unfelt)
    c = replace(c, unfelt=tuple(sorted({*c.unfelt} - {name} if felt else {*c.unfelt, name})))
    world.put(c)
    if call.lasts:
        ends = max([world.now + call.lasts, *(one.ends_at for one in c.effects if one.name == name)])
        others = (one for one in c.effects if one.name != name)
        world.amend(c, effects=(*others, TimedEffect(name, ends, {}, (name,))))
    else:
        world.amend(c, conditions=tuple(dict.fromkeys((*c.conditions, name))))
    world.note(c, Afflicted(name, call.lasts), rule)
    if ship := world.ship_of(c):
        helms.replan(world, ship)


def roll_all(world: World, who: Sequence[Creature], call: Call, rule: str = RULE) -> dict[int, bool]:
    """Whether each has passed. A group passes or fails as one."""
    results: dict[int, bool] = {}

    def attempt(world: World, c: Creature) -> None:
        roll, test = world.roller(c), test_for(world, c, call, rule)
        results[c.id] = test is not None and roll.test(test).passed
        total = world.dice.rolled[-1].total if test else None
        roll.note(Checked(call.label, total, results[c.id]), rule)

    with asked_for(call.why or (f"to avoid {call.stakes}" if call.stakes else "")):
        world.together([c.id for c in who], attempt)
    if not call.group:
        return results
    passes = sum(results.values())
    passed = group_passes(passes, len(results), world.rules)
    _note_of_all(world, who, GroupChecked(passes, len(results), passed), rule)
    return dict.fromkeys(results, passed)


def _note_of_all(world: World, who: Sequence[Creature], what: Happening, rule: str) -> None:
    # A count of heads would give away any that the players do not know of.
    told = all(map(world.of_party, who))
    world.note(None, what, rule, Attention.PLAIN if told else Attention.SECRET)


def make(world: World, who: Sequence[Creature], call: Call, rule: str = RULE) -> dict[int, bool]:
    heard = len(world.events)
    world.dice.asking = world.dice.asking and not call.secret
    results, amount = roll_all(world, who, call, rule), 0
    if call.damage and (call.half or not all(results.values())):
        amount = max(0, world.roller().total(Throw(rule, "damage", call.damage)))
        if world.dice.rolled:
            _note_of_all(world, [c for c in who if world.of_party(c)] or who, DamageRolled(amount), rule)
    for c in who:
        affect(world, c, partial(suffer, call=call, amount=amount, passed=results[c.id], rule=rule))
        if not results[c.id]:
            _afflict(world, world.creatures[c.id], call, rule)
    if call.overboard:
        world.together([c.id for c in who if not results[c.id] and c.on_ship], falls.go_over)
    if call.secret:
        world.events[heard:] = [replace(event, party=False) for event in world.events[heard:]]
    return results
