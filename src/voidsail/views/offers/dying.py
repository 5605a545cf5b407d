"""What the game master can do for a dying player character, besides first aid."""

from collections.abc import Iterable, Iterator
from itertools import islice

from voidsail.rules.creature.abilities import harms
from voidsail.text.ids import write_id
from voidsail.views.battle.shapes import BattleStanding
from voidsail.views.offers.shapes import Offer
from voidsail.views.status.danger import Danger
from voidsail.world.world import World

_MOST = 12


def healing(world: World, dangers: Iterable[Danger]) -> Iterator[Offer]:
    """Each of the party's abilities that heals, for each dying player character."""
    rules = world.rules
    patients = [danger.first for danger in dangers if danger.first.pc and danger.first.state == "dying"]
    for patient in patients:
        awake = (creature for creature in world.creatures.values() if creature.vitals.conscious)
        known = ((ally, ability) for ally in filter(world.of_party, awake) for ability in ally.abilities)
        cures = ((ally, ability) for ally, ability in known if ability.heal and not harms(ability, rules))
        for healer, cure in islice(cures, _MOST):
            use = {"who": write_id(healer.id), "name": cure.name, "targets": write_id(patient.id)}
            text = f"{cure.name} by {healer.name} ({cure.heal})"
            yield Offer(("danger", patient.id), text, "ability use", use, about=patient.name)


def death_save(battle: BattleStanding | None) -> Iterator[Offer]:
    if battle and battle.dying:
        yield Offer("death save", "Roll the death save", "battle next")
