"""The stop before a player character's death save (`combat.dying`)."""

from collections.abc import Container

from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention
from voidsail.events.crew import SaveComing
from voidsail.model.creature import Creature
from voidsail.play.crew import first_aid
from voidsail.text.names import short_list
from voidsail.world.world import World

RULE = "combat.dying"


def awaiting_help(fight: Fight) -> list[Creature]:
    """The dying player characters, if the battle has stopped before a death save."""
    world = fight.world
    if fight.turn or fight.over or (fight.stopped_for or 0) <= world.now:
        return []
    dying = (creature for creature in world.creatures.values() if creature.vitals.death_save_at)
    patients = (patient for patient in dying if patient.pc and not world.is_offstage(patient))
    return sorted(patients, key=lambda patient: patient.vitals.death_save_at or 0)


def who_can_try(world: World, patient: Creature) -> list[str]:
    """Those who can still give first aid, for all to read. A hand is not named, since it may be a captor."""
    helpers = first_aid.helpers(world, patient)
    characters = sorted(helper.name for helper in helpers if helper.pc)
    return characters + ["a hand" for helper in helpers if not helper.pc]


def _stop_before(fight: Fight, at: int, patients: list[Creature]) -> None:
    world, fight.stopped_for = fight.world, at
    for patient in patients:
        world.note(patient, SaveComing(short_list(who_can_try(world, patient))), RULE, Attention.PERIL)


def _next_save(world: World, until: int) -> tuple[int, list[Creature]]:
    """When player characters' next death saves fall, and whose they are. With none sooner, it is `until`."""
    timed = (world.creatures[key] for key in sorted(world.timers))
    saves = [(at, who) for who in timed if (at := who.vitals.death_save_at) and first_aid.is_character(who)]
    soonest = min([until, *(at for at, _ in saves)])
    return soonest, [who for at, who in saves if at == soonest]


def pass_round(fight: Fight, until: int, resume: object, captained: Container[int]) -> bool:
    """Run the clock to `until`, stopping before each death save, and return whether it got there.

    On the `captained` ships there is no stop before a save, since the captain orders all the first aid.
    `resume` is the command that carries on if a roll must wait for a player.
    """
    # Drawing a battle loads this module, and has no need of the clock.
    from voidsail import clock

    world = fight.world
    while world.timers:
        at, patients = _next_save(world, until)
        waiting = [patient for patient in patients if patient.pc and patient.ship not in captained]
        if waiting and fight.stopped_for != at:
            _stop_before(fight, at, patients)
            return False
        for patient in (patient for patient in patients if patient not in waiting):
            for helper in first_aid.helpers(world, patient):
                if first_aid.give(world, helper, patient):
                    break
        first_event = len(world.events)
        reached = fight.pass_time(min(until, max(at, world.now + 1)), resume)
        if world.now >= until:
            return True
        if not reached or fight.over or clock.stopping_event(world, world.events[first_event:], through=True):
            # The table has stopped anyway, so this is the stop before the next save.
            if not fight.over:
                _stop_before(fight, *_next_save(world, until))
            return False
    return fight.pass_time(until, resume)
