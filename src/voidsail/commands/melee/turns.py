"""Attacking in a melee, and passing its turns."""

from typing import Annotated

from voidsail import limits
from voidsail.battle.melee import ending, turns
from voidsail.battle.melee.fray import Fray, can_act, is_present
from voidsail.commands.base import Command
from voidsail.commands.battle.turns import PlayOn, ships_on_auto
from voidsail.commands.crew.health import Stabilise
from voidsail.commands.melee.finding import fray_in_turn, in_melee, open_fray
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.melee import Slot
from voidsail.play.crew import first_aid
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.world.world import TrialPassed, World

WhoseTurn = Annotated[str | None, Arg("Refuse unless it is this creature's turn.", kind="creature")]


def _require_able(fray: Fray) -> tuple[Slot, Creature]:
    """The slot whose turn it is, and the first in it who can act."""
    if (slot := fray.acting) is None:
        raise Refusal(message("it is nobody's turn just now; `melee next` goes on to the next"))
    if not (able := [creature for creature in fray.members(slot) if can_act(fray.world, creature)]):
        raise Refusal(message("{} cannot act; `melee next` ends the turn", fray.name(slot)))
    return slot, able[0]


class MeleeOn(Command, frozen=True):
    """The part of a command that goes on to a melee's next turn.

    Up to the end of `last_round`, it plays the turns of all who are not player characters, and with
    `characters` theirs too. With `before_saves`, it stops short of a friend's death save.
    """

    words = "melee play-on"
    internal = True

    last_round: int = 0
    characters: bool = False
    before_saves: bool = False

    def run(self, world: World) -> None:
        self.play(open_fray(world))

    def _plays(self, fray: Fray, slot: Slot) -> bool:
        in_time = fray.round <= self.last_round and len(fray.world.events) <= limits.EVENTS
        return in_time and (self.characters or not slot.pc)

    def play(self, fray: Fray) -> None:
        if (world := fray.world).on_trial:
            raise TrialPassed  # a trial only asks whether the command is allowed, and by now it is
        while not (fray.over or world.stopped):
            fray.save()
            world.bookmark(self)
            if fray.melee.resumes and (fight := ending.battle_around(world)):
                # The melee waits while the battle's other ships take their turns.
                PlayOn(ships_on_auto(fight)).play(fight)
                ending.take_stock(fray := open_fray(world))
                if fray.melee.resumes:
                    return
            elif (slot := fray.acting) is None:
                if self.before_saves and turns.about_to_save(fray):
                    break
                turns.step(fray, self)
            elif fray.melee.owes_save:
                turns.roll_death_save(fray)
            elif not self._plays(fray, slot):
                break
            else:
                if not fray.melee.attacked:
                    turns.attack(fray)
                turns.end_turn(fray)
        fray.save()


class NextInMelee(Command, frozen=True):
    """End this turn of the melee. After the last in the order, the clock runs a round.

    A dying player character makes a death save as their turn begins.
    """

    words = "melee next"
    example = "melee next --to-player"

    to_player: Annotated[
        bool, Arg("Play every turn up to the next player character's, with attacks at random targets.")
    ] = False
    before_saves: Annotated[
        bool, Arg("Stop before any death save of the party's side, as a player's End my turn does.")
    ] = False
    turn: WhoseTurn = None

    def run(self, world: World) -> None:
        fray = fray_in_turn(world, self.turn)
        if fray.acting and (fray.acting.pc or not self.to_player):
            turns.end_turn(fray)
        # With no character standing, a fight in which nobody can be hurt must still stop.
        last_round = fray.round + world.rules.combat.end.rounds if self.to_player else 0
        MeleeOn(last_round, before_saves=self.before_saves).play(fray)


class AttackInMelee(Command, frozen=True):
    """Whoever has the turn attacks, with its multiattack or its best attack. A group attacks together.

    A player character makes its best attack that is at will. `ability use` is for any other.
    """

    words = "melee attack"
    example = "melee attack"

    target: Annotated[
        str | None,
        Arg("A creature, or a group to pick from; any enemy if left out.", positional=True, kind="creature"),
    ] = None
    turn: WhoseTurn = None

    def _targets(self, fray: Fray, slot: Slot) -> list[Creature]:
        if self.target is None:
            return []
        named, sides = in_melee(fray, [self.target]), fray.melee.sides
        if not (enemies := [other for other in named if sides[other.id] != sides[slot.members[0]]]):
            raise Refusal(f"{named[0].name} is on the same side as {fray.name(slot)}; name an enemy")
        if not (found := [enemy for enemy in enemies if is_present(enemy) and not enemy.vitals.dead]):
            why = "dead" if enemies[0].vitals.dead else f"{enemies[0].where}, and out of reach"
            raise Refusal(f"{enemies[0].name} is {why}; name another enemy")
        return found

    def run(self, world: World) -> None:
        fray = fray_in_turn(world, self.turn)
        slot, _ = _require_able(fray)
        if fray.melee.attacked and not slot.pc:
            raise Refusal(message("{} has attacked in this turn; `melee next` ends it", fray.name(slot)))
        turns.attack(fray, self._targets(fray, slot))


class AidInMelee(Command, frozen=True):
    """Whoever has the turn gives first aid to someone who is dying. A group sends one of its number."""

    words = "melee aid"
    example = "melee aid Pip"

    patient: Annotated[str, Arg("Who is dying.", positional=True, kind="creature")]
    turn: WhoseTurn = None

    def run(self, world: World) -> None:
        fray = fray_in_turn(world, self.turn)
        (_, medic), patient = _require_able(fray), in_melee(fray, [self.patient])[0]
        if not is_present(patient):
            raise Refusal(f"{patient.name} is {patient.where}, and out of reach")
        if not first_aid.has_a_chance(world, medic, patient):
            who = medic.name if medic.pc else "a hand"
            raise Refusal(f"{who} has tried to help {patient.name} in this round")
        Stabilise((write_id(patient.id),), by=write_id(medic.id)).run(world)
