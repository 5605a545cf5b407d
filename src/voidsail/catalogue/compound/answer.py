"""Answering a roll, which resumes the command that asked for it."""

import sqlite3
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.changes import changing, record
from voidsail.campaign.query import Context, Operation
from voidsail.catalogue import lookup
from voidsail.commands.base import Applied, Command, apply
from voidsail.commands.ids import with_names
from voidsail.commands.request import Arg, for_history
from voidsail.dice.answers import Impossible, refuse_impossible, rolled_for, total_of
from voidsail.dice.generator import Generator
from voidsail.dice.table import Question
from voidsail.errors import Refusal, Stale
from voidsail.events.story.play import RollDropped
from voidsail.model.state import Pending, State
from voidsail.store import history
from voidsail.store.state import decode_state, read_state
from voidsail.text.message import cause_in, message
from voidsail.text.names import find
from voidsail.world.world import World


def _replayed(
    state: State, pending: Pending, answered: list[Question], context: Context, *, ask: bool
) -> Applied:
    """Run the waiting command again, with these answers. A roll that still waits keeps its id."""
    command = msgspec.convert(pending.command, lookup.load(pending.words))
    assert isinstance(command, Command)
    applied = apply(
        replace(state, pending=None),
        command,
        faces=pending.faces,
        ask=ask,
        answered=answered,
        by=pending.by,
        progress=context.options.progress,
    )
    if after := applied.state.pending:
        done = {roll.id for roll in answered}
        ids = {replace(roll, id=""): roll.id for roll in pending.waiting if roll.id not in done}
        waiting = tuple(replace(roll, id=ids.get(roll, "")) for roll in after.waiting)
        return replace(applied, state=replace(applied.state, pending=replace(after, waiting=waiting)))
    return applied


def _dropped(state: State, refusal: Refusal) -> Applied:
    """Abandon a command that is refused after a valid answer. Otherwise its roll would wait for ever."""
    world = World(replace(state, pending=None))
    world.note(None, RollDropped(cause_in(refusal.message)), "crew.rolls")
    world.withhold(RollDropped, reason=None)
    return Applied(world.freeze(), tuple(world.events))


class AnswerRoll(Operation, frozen=True):
    """Answer a roll that is waiting. Once every waiting roll is answered, play carries on."""

    words = "answer"
    example = "answer 14 --for Ilsa"
    takes_ask = True

    roll: Annotated[
        str | int, Arg("The face, a total such as =23, pass or fail; rolled if left out.", positional=True)
    ] = ""
    name: Annotated[
        str | None, Arg("Whose roll it is; the first that waits if left out.", name="for", kind="creature")
    ] = None
    rest: Annotated[bool, Arg("Roll every die that is still needed, without asking.")] = False
    take_back: Annotated[
        str | None, Arg("Instead: take back this creature's answer. The others stand.", kind="creature")
    ] = None
    id: Annotated[
        str | None, Arg("The roll's id, so that the answer is never taken for another.", form="never")
    ] = None
    force: Annotated[bool, Arg("Take a total that the dice could not give.")] = False

    @property
    def never_stale(self) -> bool:
        return self.id is not None

    def answer(self, context: Context) -> Answer:
        with changing(context, self) as (db, state):
            return self.carry_out(db, state, context, for_history(with_names(self, state)))

    def carry_out(
        self, db: sqlite3.Connection, state: State, context: Context, given: dict[str, Any]
    ) -> Answer:
        """Answer in an open transaction. `given` is for the history, and has `by` if a player answers."""
        if self.take_back:
            return record(db, context, given, self._taken_back(db, state, context, self.take_back))
        pending, roll = self._answered_question(state)
        if "by" in given and not roll.answer.strip():
            # Roll a player's blank answer now, so they see the die. The game master's is rolled later.
            dice = Generator(state.secret, state.counters)
            roll, state = rolled_for(roll, dice), replace(state, counters=dice.counters)
        self._refuse_impossible(state, roll)
        try:
            applied = _replayed(state, pending, [*pending.answered, roll], context, ask=not self.rest)
        except Refusal as refusal:
            applied = _dropped(state, refusal)
        # If the command needed only this answer, undo takes back both. Otherwise only the last answer.
        head = history.step(db, read_state(db)[1])
        # A roll's id starts with the revision that asked for it.
        follows_command = head.command["words"] != self.words and roll.id.startswith(f"{head.revision}.")
        given = given | {"question": msgspec.to_builtins(roll)}
        continues = follows_command and applied.state.pending is None
        answer = record(db, context, given, applied, continues=continues)
        if not any(proposal.queued for proposal in applied.state.proposals):
            return answer
        # Players' orders bring in all of a battle's rules, which most answers have no need of.
        from voidsail.catalogue.compound.accept import run_queued

        return run_queued(db, context, applied.state, answer)

    def _refuse_impossible(self, state: State, roll: Question) -> None:
        if self.force:
            total_of(roll)  # an answer that cannot be read is still refused
            return
        try:
            refuse_impossible(roll, state.rulebook.rules.crew.rolls.slack)
        except Impossible as refusal:
            raise Refusal(message("{}; --force takes it all the same", refusal)) from None

    def _answered_question(self, state: State) -> tuple[Pending, Question]:
        pending = state.pending
        if self.id is not None and not (pending and any(roll.id == self.id for roll in pending.waiting)):
            raise Stale("that roll has been answered, or is no longer wanted; look again")
        if pending is None:
            raise Refusal("no roll is waiting")
        who = find(self.name, state.creatures.values(), "creature").id if self.name else None
        for roll in pending.waiting:
            if who in (None, roll.who) and self.id in (None, roll.id):
                return pending, replace(roll, answer=str(self.roll))
        names = ", ".join(state.creatures[roll.who].name for roll in pending.waiting)
        raise Refusal(f"no roll is waiting for {state.creatures[who or 0].name}, only for {names}")

    def _taken_back(self, db: sqlite3.Connection, state: State, context: Context, name: str) -> Applied:
        creature = find(name, state.creatures.values(), "creature")
        answered = list(state.pending.answered if state.pending else ())
        last = history.step(db, read_state(db)[1])
        has_answered = any(roll.who == creature.id for roll in answered)
        if not has_answered and "question" in last.command and last.parent is not None:
            # The latest answer was the last one needed and the command went on, so undo that first.
            history.move(db, last.parent)
            state = decode_state(read_state(db)[2])
            final = msgspec.convert(last.command["question"], Question)
            answered = [*(state.pending.answered if state.pending else ()), final]
        their_answers = [roll for roll in answered if roll.who == creature.id]
        if state.pending is None or not their_answers:
            raise Refusal(f"{creature.name} has no answer to take back; going back further is for undo")
        kept = [roll for roll in answered if roll is not their_answers[-1]]
        return _replayed(state, state.pending, kept, context, ask=True)
