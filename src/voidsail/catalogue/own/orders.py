"""Carrying out what a player has proposed."""

import sqlite3
from typing import Annotated, get_args

import msgspec
from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.actions import table
from voidsail.battle.attacks import roll_damage
from voidsail.campaign.answer import Answer, followed
from voidsail.campaign.changes import record
from voidsail.campaign.query import Context
from voidsail.catalogue.lookup import SHARED
from voidsail.commands import finding
from voidsail.commands.base import Command, apply
from voidsail.commands.battle.fights import fighter, in_turn
from voidsail.commands.crew.check import CheckFlags
from voidsail.commands.crew.health import Damage, typed_damage
from voidsail.commands.request import Arg, as_given, fields
from voidsail.commands.story.effects import Effects, typed
from voidsail.commands.story.orders import ProposalId, Reject
from voidsail.errors import Refusal
from voidsail.events.scenes import SceneSaid
from voidsail.model.orders import Proposal
from voidsail.model.state import State
from voidsail.play.crew import calls
from voidsail.play.story import proposals
from voidsail.rules.combat.hexes import distance
from voidsail.text.message import message
from voidsail.world.world import World


def _command(proposal: Proposal) -> Command:
    command = msgspec.convert(proposal.command, SHARED.load(proposal.words))
    assert isinstance(command, Command)
    return command


class Accept(CheckFlags, Command, frozen=True):
    """Accept a proposal. A command is carried out. An idea may get a check, an effect, or only its story.

    Its --story and --effect follow a success. In a battle, an idea uses the action of its player's station.
    """

    words = "orders accept"
    example = 'orders accept 3 --skill athletics --dc 15 --story "The sail comes down on them"'

    id: ProposalId
    story: Annotated[str | None, Arg("What to tell the players, if any check succeeds.", kind="long")] = None
    deals: Annotated[
        str | int | None, Arg("In a battle: the damage that a success does.", read=get_args(Damage)[1].read)
    ] = None
    target: Annotated[
        str | None, Arg("What it does that to; the nearest enemy if left out.", kind="ship")
    ] = None

    effects: Effects = ()

    @property
    def pinned(self) -> bool:
        return True

    @property
    def _checked(self) -> bool:
        return any(getattr(self, field.attribute) != field.default for field in fields(CheckFlags))

    def run(self, world: World) -> None:
        proposal = proposals.take(world, self.id)
        if proposal.words and self != Accept(id=self.id, story=self.story):
            raise Refusal("that proposal is a command, which takes no check or effect; accept it as it is")
        if not (proposal.queued and self.story is None):
            proposals.reply(world, proposal, None if self._checked else self.story, accepted=True)
        name, heard = world.creatures[proposal.by].name, len(world.events)
        try:
            if proposal.words:
                _command(proposal).run(world)
            else:
                effects = typed(world, self.effects)
                if self._rule_on(world, proposal) and effects:
                    from voidsail.commands.story.sequel import PlayOut
                    from voidsail.scenes.playing import Sequel

                    ship = world.ship_of(world.creatures[proposal.by]) or finding.ship(world, None)
                    PlayOut(Sequel(ship.id, effects, f"{name}'s idea", roller=proposal.by)).run(world)
        finally:
            world.events[heard:] = [replace(event, by=name) for event in world.events[heard:]]

    def _rule_on(self, world: World, proposal: Proposal) -> bool:
        """Whether it succeeds."""
        player, passed = world.creatures[proposal.by], True
        if self._checked:
            passed = calls.make(world, [player], replace(call := self.call(), why=call.why or proposal.text))[
                player.id
            ]
            if passed and self.story:
                world.note(player, SceneSaid(self.story), proposals.RULE)
        if proposal.turn is None:
            if self.deals is not None or self.target:
                raise Refusal(message("--deals and --target are for an idea that is had in a battle"))
            return passed
        fight = in_turn(world, None)
        if player.ship == fight.acting.ship:
            table.use_up(fight, player.id)
        if self.deals is not None and passed:
            own = player.ship if player.ship in fight.fighters else fight.acting.ship
            here = fight.fighters[own].hex
            nearest = min(fight.enemies(own), key=lambda other: distance(here, other.hex)).ship
            dice, kind = typed_damage(self.deals, None)
            amount = roll_damage(world.roller(player), dice, proposals.RULE)
            harm.damage(
                fight, fighter(fight, self.target) if self.target else nearest, amount, kind, proposals.RULE
            )
        fight.save()
        return passed


def run_queued(db: sqlite3.Connection, context: Context, state: State, answer: Answer) -> Answer:
    """Carry out the orders that came while a roll waited, until one needs a roll itself."""
    while state.pending is None and (order := next((p for p in proposals.standing(state) if p.queued), None)):
        command: Command = Accept(id=order.id)
        try:
            applied = apply(state, command, ask=state.real_dice, by=order.by)
        except Refusal as refusal:
            applied = apply(state, command := Reject(order.id, str(refusal)))
        given = as_given(command) | {"by": order.by, "typed": order.text, "said": order.text}
        later, state = record(db, context, given, applied), applied.state
        answer = followed(answer, later)
    return answer
