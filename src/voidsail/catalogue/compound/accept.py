"""Carrying out what a player has proposed."""

import sqlite3
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.actions import table
from voidsail.battle.attacks import roll_damage
from voidsail.campaign.answer import Answer, combined_answer
from voidsail.campaign.changes import record
from voidsail.campaign.query import Context
from voidsail.catalogue import lookup
from voidsail.commands import finding
from voidsail.commands.base import Command, apply
from voidsail.commands.battle.fights import fight_in_turn, fighter
from voidsail.commands.crew.check import CheckFlags
from voidsail.commands.request import Arg, fields, for_history
from voidsail.commands.rolled import read_damage, typed_damage
from voidsail.commands.story.effects import Effects, read_typed_effects
from voidsail.commands.story.orders import ProposalId, Reject
from voidsail.errors import Refusal, quoted
from voidsail.events.story.scenes import SceneSaid
from voidsail.model.state import State
from voidsail.model.story.orders import Proposal
from voidsail.play.crew import called_checks
from voidsail.play.story import proposals
from voidsail.rules.combat.hexes import distance
from voidsail.text.message import cause_in, message
from voidsail.world.world import World

if TYPE_CHECKING:
    from voidsail.play.effects.base import Effect


def _stored_command(proposal: Proposal) -> Command:
    command = msgspec.convert(proposal.command, lookup.load(proposal.words))
    assert isinstance(command, Command)
    return command


class Accept(CheckFlags, Command, frozen=True):
    """Accept a proposal. An order is carried out. An idea can get a check, an effect or just a story.

    --story and --effect apply only on a success. In a battle, an idea uses up the player's action.
    """

    words = "orders accept"
    example = 'orders accept 3 --skill athletics --dc 15 --story "The sail comes down on them"'

    id: ProposalId
    story: Annotated[str | None, Arg("What to tell the players, if any check succeeds.", kind="long")] = None
    deals: Annotated[
        str | int | None, Arg("In a battle: the damage that a success does.", read=read_damage)
    ] = None
    target: Annotated[
        str | None,
        Arg(
            "The ship hit by --deals (else the nearest enemy), or by a hull or critical effect.", kind="ship"
        ),
    ] = None
    effects: Effects = ()
    # An accepted proposal leaves the state, so it is kept here while the command waits for a roll.
    accepted: Proposal | None = None

    @property
    def never_stale(self) -> bool:
        return True

    @property
    def _has_check(self) -> bool:
        return any(getattr(self, field.attribute) != field.default for field in fields(CheckFlags))

    def run(self, world: World) -> None:
        proposal = self.accepted or self._take_proposal(world)
        world.bookmark(replace(self, accepted=proposal))
        name, first_event = world.creatures[proposal.by].name, len(world.events)
        try:
            if proposal.words:
                _stored_command(proposal).run(world)
            else:
                self._rule_on(world, proposal)
        finally:
            world.events[first_event:] = [replace(event, by=name) for event in world.events[first_event:]]

    def _take_proposal(self, world: World) -> Proposal:
        proposal = proposals.take(world, self.id)
        if proposal.words and self != Accept(id=self.id, story=self.story):
            raise Refusal("that proposal is an order, which takes no check or effect; accept it as it is")
        if proposal.words and (terms := _stored_command(proposal).terms(world)) not in (None, proposal.text):
            raise Refusal(
                message(
                    "the price has changed since this was proposed: it is now {}. Reject it, and use `{}`",
                    quoted(terms),
                    proposal.words,
                )
            )
        # A queued order needed no approval, so it gets no reply unless there is a story to tell.
        if not (proposal.queued and self.story is None):
            proposals.reply(world, proposal, None if self._has_check else self.story, accepted=True)
        return proposal

    def _aimed_effects(self, world: World) -> "list[Effect]":
        """The effects, with --target given to each harmful one that names no target of its own."""
        from voidsail.play.effects.base import Targeted, target_named

        effects = read_typed_effects(world, self.effects)
        if not self.target:
            return effects
        aimed = list(effects)
        for index, effect in enumerate(effects):
            if isinstance(effect, Targeted) and effect.deals_harm and not effect.target:
                aimed[index] = replace(effect, target=self.target)
        if aimed != effects:
            target_named(world, self.target)  # an unknown name is refused here
        elif self.deals is None:
            raise Refusal(message("--target is for --deals, hull or critical; another effect names its own"))
        return aimed

    def _rule_on(self, world: World, proposal: Proposal) -> None:
        """Settle a player's idea. Everything that could be refused is read first, so nobody rolls in vain."""
        player, passed = world.creatures[proposal.by], True
        effects = self._aimed_effects(world) if self.effects or self.target else []
        blow = None if self.deals is None else self._read_deals(world, proposal, self.deals)
        if self._has_check:
            call = replace(call := self.call(), why=call.why or proposal.text)
            passed = called_checks.roll_and_apply(world, [player], call)[player.id]
            if passed and self.story:
                world.note(player, SceneSaid(self.story), proposals.RULE)
        if proposal.turn is not None:  # it was proposed in a fight
            fight = fight_in_turn(world, None)
            if player.ship == fight.acting.ship:
                table.use_up(fight, player.id)
            if blow and passed:
                target, dice, kind = blow
                amount = roll_damage(world.roller(player), dice, proposals.RULE)
                harm.damage(fight, target, amount, kind, proposals.RULE)
            fight.save()
        if passed and effects:
            from voidsail.commands.story.play_out import play_out
            from voidsail.play.effects.base import Occasion

            ship = world.ship_of(player) or finding.ship(world, None)
            play_out(world, Occasion(ship.id, f"{player.name}'s idea", roller=player.id), effects)

    def _read_deals(self, world: World, proposal: Proposal, deals: str | int) -> tuple[int, str, str | None]:
        """What --deals hits, its dice, and its type of damage."""
        if proposal.turn is None:
            raise Refusal(message("--deals is for an idea proposed during a battle"))
        fight, ship = fight_in_turn(world, None), world.creatures[proposal.by].ship
        attacker = fight.fighters[ship if ship in fight.fighters else fight.acting.ship]
        nearest = min(fight.enemies(attacker.ship), key=lambda other: distance(attacker.hex, other.hex)).ship
        return fighter(fight, self.target) if self.target else nearest, *typed_damage(deals, None)


def run_queued(db: sqlite3.Connection, context: Context, state: State, answer: Answer) -> Answer:
    """Carry out the orders that came while a roll waited, until one needs a roll itself."""
    while state.pending is None and (
        queued := [order for order in proposals.still_open(state) if order.queued]
    ):
        order = queued[0]
        command: Command = Accept(id=order.id)
        try:
            applied = apply(state, command, ask=state.real_dice, by=order.by)
        except Refusal as refusal:
            applied = apply(state, command := Reject(order.id, cause_in(refusal.message)))
        given = for_history(command) | {"by": order.by, "typed": order.text}
        later, state = record(db, context, given, applied), applied.state
        answer = combined_answer(answer, later)
    return answer
