"""From the name that a user types to one of a creature's abilities."""

from voidsail.errors import Refusal
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.rules.creature.abilities import abilities_of
from voidsail.text.message import message
from voidsail.text.names import Label, find, fold
from voidsail.world.world import World


def ability_named(world: World, creature: Creature, name: str, *, whole: bool = False) -> Ability:
    known = abilities_of(creature, world.rules)
    if not known:
        raise Refusal(message("{} has no abilities; `ability add` gives one", creature.name))
    if exact := [ability for ability in known if fold(ability.name) == fold(name)]:
        return exact[0]
    labels = (Label(ability.name, index) for index, ability in enumerate(known))
    return known[find(name, labels, f"ability of {creature.name} called", whole=whole).id]
