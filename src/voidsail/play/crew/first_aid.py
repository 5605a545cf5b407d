"""Who can still help someone who is dying, and first aid itself."""

from voidsail.errors import Refusal
from voidsail.events.crew import FirstAid
from voidsail.model.creature import Creature
from voidsail.play.crew import creatures
from voidsail.play.crew.checks import check
from voidsail.rules.creature import aid, vitals
from voidsail.rules.ship import helm
from voidsail.world.world import World

RULE = "vitals.dying"


def is_character(creature: Creature) -> bool:
    """Whether the creature is a player character, or stands for one in a simulated battle."""
    return creature.pc or creature.simulated_pc


def has_a_chance(world: World, helper: Creature, patient: Creature) -> bool:
    """Whether the helper can still try. Each player character has one chance, and all the rest share one."""
    tried = aid.have_tried(patient, world.now)
    if is_character(helper):
        return helper.id not in tried
    return all(is_character(world.creatures[key]) for key in tried if key in world.creatures)


def require_chance(world: World, helper: Creature, patient: Creature) -> None:
    if not has_a_chance(world, helper, patient):
        who = helper.name if helper.pc else "a hand"
        raise Refusal(f"{who} has already tried to help {patient.name}, and must wait for the death save")


def _beside(world: World, patient: Creature) -> list[Creature]:
    """Those who can kneel by the patient: in the same melee, on friendly ships that touch, or ashore."""
    if patient.fall or patient.drift:
        return []
    if (melee := world.state.melee) and (side := melee.sides.get(patient.id)):
        return [world.creatures[key] for key in melee.whose_turn if melee.sides[key] == side]
    if (ship := world.ship_of(patient)) is None:
        ashore = (creature for creature in world.creatures.values() if creature.where == "ashore")
        return [creature for creature in ashore if creature.body == patient.body]
    ships = filter(world.of_party, world.joined(ship)) if world.of_party(ship) else [ship]
    manned = (other for other in ships if world.muster(other).conscious)
    return [creature for other in manned for creature in world.crew(other) if creature.where == "aboard"]


def within_reach(world: World, patient: Creature) -> list[Creature]:
    """All who are fit to give the patient first aid now, whether or not they have tried."""
    melee = world.state.melee
    return [
        creature
        for creature in _beside(world, patient)
        if creature.vitals.conscious
        and helm.conditions_allow_work(creature, world.rules.helm)
        and not (creature.hidden or creature.offstage or creature.drift or creature.fall)
        and (creature.role != "prisoner" or is_character(creature) or patient.role == "prisoner")
        and not (melee and creature.id in melee.sides and creature.id not in melee.whose_turn)
    ]


def helpers(world: World, patient: Creature) -> list[Creature]:
    """Each player character who can still give first aid, and one hand. The best at Medicine is first."""
    if patient.vitals.state != "dying" or patient.vitals.choked:
        return []
    able = [other for other in within_reach(world, patient) if has_a_chance(world, other, patient)]
    able.sort(key=lambda creature: (-creature.present_traits.bonus("medicine"), not is_character(creature)))
    hand = next((other for other in able if not is_character(other)), None)
    return [other for other in able if other is hand or is_character(other)]


def use_chance(world: World, helper: Creature, patient: Creature) -> None:
    world.put(aid.after_failure(world.creatures[patient.id], helper, world.now))


def give(world: World, medic: Creature, patient: Creature) -> bool:
    """Roll the Medicine check, and return whether the patient is now stable."""
    roll = world.roller(medic, patient.id)
    passed = roll.test(check(world, medic, "medicine", world.rules.vitals.dying.first_aid_dc, RULE)).passed
    roll.note(FirstAid(patient=patient.name, passed=passed), RULE)
    if passed:
        creatures.affect(world, patient, vitals.stabilise)
    else:
        use_chance(world, medic, patient)
    return passed
