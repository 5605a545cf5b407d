"""What a player can do for someone who is in danger."""

from itertools import islice
from typing import Any

from voidsail.model.creature import Creature
from voidsail.play.crew import first_aid
from voidsail.text.ids import Mention
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.status.conditions import remedies
from voidsail.world.world import World

_PATIENTS = 6


class Rescue(Document, kw_only=True):
    who: str
    text: str
    command: str
    arguments: dict[str, Any]


def _first_aid(world: World, player: Creature) -> list[Rescue]:
    """First aid for the party's dying: player characters first, and then those nearest to death."""
    if (melee := world.state.melee) and player.id in melee.sides:
        # A melee offers first aid among the things to do in one's turn.
        return []
    dying = (creature for creature in world.creatures.values() if creature.vitals.state == "dying")
    ours = sorted(filter(world.of_party, dying), key=lambda friend: (not friend.pc, -friend.vitals.failures))
    patients = (friend for friend in ours if player in first_aid.helpers(world, friend))
    return [
        Rescue(
            who=patient.name,
            text=f"give first aid (Medicine, DC {world.rules.vitals.dying.first_aid_dc})",
            command="crew stabilise",
            arguments={"names": [Mention(patient.name, patient.id)], "by": Mention(player.name, player.id)},
        )
        for patient in islice(patients, _PATIENTS)
    ]


def rescues(world: World, player: Creature) -> list[Rescue]:
    """The rescues open to a player: saving themselves, throwing a line from the deck, or first aid."""
    found, ship = [], world.ship_of(player)
    crew = world.crew(ship) if ship and world.fit(player) else []
    others = [member for member in crew if member.drift and not member.hidden]
    for victim in (player, *others) if player.vitals.conscious else ():
        for remedy in remedies(world, victim):
            if "line" in remedy.arguments:
                allowed = victim is not player
            else:
                # A remedy with any other argument needs someone else, or the ship.
                allowed = victim is player and remedy.arguments.keys() <= {"name", "names", "fly"}
            if allowed:
                found.append(only_fields_of(Rescue, remedy, who=victim.name))
    return found + _first_aid(world, player)
