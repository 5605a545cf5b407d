"""Who may do what. A player may give only the commands that are listed here, with only these fields."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct

from voidsail.catalogue.players import abilities, guards, melee, sheet
from voidsail.commands.request import Request
from voidsail.errors import Forbidden
from voidsail.model.creature import Creature
from voidsail.model.state import State
from voidsail.play.story import proposals
from voidsail.world.world import World

# `always` works even with orders off. A `signal` is carried out at once. An `order` is carried out at once if
# orders are on, and is otherwise a `proposal`, which waits for the game master.
Mode = Literal["always", "signal", "order", "proposal"]


def in_this_turn(state: State, player: int) -> object:
    return proposals.turn_of(state)


class Permit(Struct, frozen=True):
    """A player's right to give one command, with the `fields` that they may fill in.

    `admit` returns the request as it will be run, with its description, or refuses it. An order from an old
    page is stale only if what it `depends_on` has changed. `repeats` means that sending it twice may be
    deliberate. `second_proposal` says what happens to a proposal while a like one is open: an identical one
    is `ignored`, it is `added`, or it `replaces` the first. An order that `needs_approval` is always a
    proposal.
    """

    mode: Mode
    fields: str
    admit: Callable[[World, Creature, Any], tuple[Request, str]]
    depends_on: Callable[[State, int], object] | None = None
    repeats: bool = False
    second_proposal: Literal["ignored", "added", "replaces"] = "ignored"
    needs_approval: Callable[[State, Any], bool] = lambda *_: False

    def proposes(self, state: State) -> bool:
        return self.mode == "proposal" or (self.mode == "order" and state.orders != "on")


PERMITS = {
    "answer": Permit(
        "always", "roll name id take_back", guards.admit_answer, guards.waiting_rolls, repeats=True
    ),
    "battle act": Permit(
        "order",
        "action targets weapon split shot by damage type stations facts temp_hp hexes face message ship",
        guards.admit_action,
        in_this_turn,
        repeats=True,
        needs_approval=guards.could_deal_too_much,
    ),
    "battle move": Permit(
        "order",
        "path to face ship",
        guards.admit_move,
        in_this_turn,
        repeats=True,
        second_proposal="replaces",
    ),
    "battle done": Permit("signal", "name", guards.admit_done, in_this_turn),
    "melee next": Permit("signal", "", melee.admit_next, in_this_turn),
    "melee aid": Permit("order", "patient", melee.admit_aid, in_this_turn),
    "scene back": Permit("signal", "choice by ability", guards.admit_backing, guards.shown_scene),
    "ability use": Permit(
        "order",
        "who name targets deck weapon",
        guards.admit_ability,
        in_this_turn,
        repeats=True,
        needs_approval=abilities.use_needs_approval,
    ),
    "ability add": Permit(
        "proposal",
        "who name reach targets attack save dc half damage type heal temp_hp condition lasts advantage mend "
        "at_will concentration",
        guards.admit_ability,
    ),
    "ability remove": Permit("proposal", "who name", guards.admit_ability),
    "duty set": Permit("order", "name duty work days", guards.admit_duty),
    "duty clear": Permit("order", "name", guards.admit_duty),
    "note": Permit("order", "text public", guards.admit_note),
    "rescue": Permit("order", "names line fly", guards.admit_rescue, repeats=True),
    "crew stabilise": Permit("order", "names by", guards.admit_rescue, repeats=True),
    "patch": Permit("order", "name", guards.admit_rescue, repeats=True),
    "orders propose": Permit("proposal", "text by", guards.admit_idea),
    "sail": Permit("proposal", "to set_course", guards.admit_sail),
    "market buy": Permit("proposal", "good amount", guards.admit_purchase),
    "job take": Permit("proposal", "id", guards.admit_job),
    "purse goal": Permit("proposal", "text amount", guards.admit_goal, second_proposal="replaces"),
    "fish": Permit("proposal", "names hours", guards.admit_fishing),
    "crew hurt": Permit("proposal", "name amount type", guards.admit_hurt_or_heal, second_proposal="added"),
    "crew heal": Permit(
        "proposal", "name amount temporary", guards.admit_hurt_or_heal, second_proposal="added"
    ),
    "crew set": Permit("proposal", sheet.FIELDS, guards.admit_sheet),
    "crew level": Permit("proposal", "name in_class hp", guards.admit_level),
}


def permit_for(entry: type[Request], given: Iterable[str], world: World, player: int) -> Permit:
    """The player's permit for this command, or a refusal. `given` names the fields that they filled in."""
    permit, character = PERMITS.get(entry.words), world.creatures.get(player)
    if permit is None or character is None or not set(given) <= set(permit.fields.split()):
        raise Forbidden(guards.NOT_YOURS)
    if permit.mode != "always":
        guards.require(world.state.orders != "off", "the game master has not switched orders on")
        guards.require(character.pc and world.of_party(character))
    return permit
