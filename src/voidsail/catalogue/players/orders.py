"""A player's order: carried out, kept for the game master, or refused."""

import sqlite3
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from voidsail import limits
from voidsail.campaign.answer import Answer
from voidsail.campaign.changes import changing, record
from voidsail.campaign.query import Context
from voidsail.catalogue import lookup
from voidsail.catalogue.compound.answer import AnswerRoll
from voidsail.catalogue.players.guards import NOT_YOURS
from voidsail.catalogue.players.permits import PERMITS, Permit, in_this_turn, permit_for
from voidsail.commands.base import Command, apply
from voidsail.commands.ids import swap_ids, with_names
from voidsail.commands.request import Request, build, fields, fields_by_name, for_history
from voidsail.commands.story.orders import KeepProposal, Propose
from voidsail.errors import Forbidden, Refusal, Stale, TooMany
from voidsail.model.state import State
from voidsail.model.story.orders import Proposal
from voidsail.play.story import proposals
from voidsail.store import history
from voidsail.store.state import read_state
from voidsail.text.ids import write_id
from voidsail.views.players.phone_ids import OWN, real_ids_for
from voidsail.world.world import World

_MOVED_ON = "things have moved on since you gave that; look again"
# Gives the real id behind each of a phone's ids. Few orders name any, so it is called only when one does.
_RealIds = Callable[[], dict[str, int]]


def build_player_request(world: World, player: int, words: str, values: Mapping[str, Any]) -> Request:
    """Build a request from a player's fields. A creature that they leave out is their own character."""
    if words not in PERMITS:
        raise Forbidden(NOT_YOURS)
    entry = lookup.entry(words)
    known = fields_by_name(entry)
    given = {key: known.get(key.replace("-", "_")) for key, value in values.items() if value is not None}
    permit_for(entry, (field.attribute if field else "" for field in given.values()), world, player)
    missing = (field for field in fields(entry) if field not in given.values())
    own = {field.name: write_id(OWN) for field in missing if field.required and field.arg.kind == "creature"}
    return build(entry, {**values, **own})


def _receipt(revision: int, *, proposed: bool) -> Answer:
    """The answer to a player's order. What follows from an order may be secret, so none of that is sent."""
    return Answer({"revision": revision, "proposed": proposed})


def _sent_before(db: sqlite3.Connection, fingerprint: str, since: int) -> dict[str, Any] | None:
    """The history's record of this same order, if it was already sent since the given revision."""
    return next(
        (given for given in history.given_since(db, since) if given.get("order") == fingerprint), None
    )


def submit_for_player(request: Request, context: Context, player: int) -> Answer:
    with changing(context, request) as (db, state):
        world = World(state)
        permit = permit_for(type(request), _given_fields(request), world, player)
        revision, head, _ = read_state(db)
        based_on = context.options.revision
        fingerprint = blake2b(
            msgspec.json.encode([player, based_on, request.words, request]), digest_size=8
        ).hexdigest()
        # A phone may send an order twice. With no revision given, only the latest order counts as a repeat.
        latest_only = revision if permit.repeats else head - 1  # none counts, if repeats may be deliberate
        since = latest_only if based_on is None else based_on
        if earlier := _sent_before(db, fingerprint, since):
            return _receipt(revision, proposed=earlier.get("proposed", False))
        if based_on not in (None, revision):
            _refuse_if_stale(db, permit, state, player, since)

        @cache
        def real_ids() -> dict[str, int]:
            shown = state if based_on in (None, revision) else history.state_at(db, since)
            return real_ids_for(World(shown), player) if shown else {}

        request = _with_real_ids(request, player, real_ids)
        admitted, text = permit.admit(world, state.creatures[player], request)
        given = for_history(with_names(admitted, state)) | {"by": player, "order": fingerprint}
        if isinstance(admitted, AnswerRoll):
            answer = _receipt(_answer_roll(db, context, state, admitted, given), proposed=False)
        else:
            assert isinstance(admitted, Command)
            answer = _run_or_propose(db, context, state, permit, admitted, text, given)
    return answer


def check_order(
    world: World, player: int, words: str, values: Mapping[str, Any] | None, real_ids: _RealIds
) -> None:
    """Refuse an order if `submit_for_player` would. With no `values`, check only the right to give it."""
    permit = permit_for(entry := lookup.entry(words), (), world, player)
    if values is not None:
        request = _with_real_ids(build_player_request(world, player, words, values), player, real_ids)
        admitted, _ = permit.admit(world, world.creatures[player], request)
        if is_at_the_limit(world.state, player) and permit.needs_approval(world.state, admitted):
            _refuse_one_too_many(world.state, player)
    if issubclass(entry, Command) and (permit.proposes(world.state) or _must_queue(world.state, entry)):
        _refuse_one_too_many(world.state, player)


def _must_queue(state: State, command: Command | type[Command]) -> bool:
    return command.waits_for_rolls and state.pending is not None


def is_at_the_limit(state: State, player: int) -> bool:
    """Whether the player has as many proposals open as they may."""
    return sum(proposal.by == player for proposal in proposals.still_open(state)) >= limits.PROPOSALS


def _refuse_one_too_many(state: State, player: int) -> None:
    if is_at_the_limit(state, player):
        raise TooMany(f"you have {limits.PROPOSALS} proposals open, which is the limit; wait for an answer")


def _given_fields(request: Request) -> list[str]:
    return [
        field.attribute
        for field in fields(type(request))
        if getattr(request, field.attribute) != field.default
    ]


def _with_real_ids(request: Request, player: int, real_ids: _RealIds) -> Request:
    """Replace a phone's own ids by the campaign's."""

    def real_id(text: str) -> str:
        if text == write_id(OWN):
            return write_id(player)
        if text not in real_ids():
            raise Stale(_MOVED_ON)
        return write_id(real_ids()[text])

    return swap_ids(request, real_id)


def _refuse_if_stale(
    db: sqlite3.Connection, permit: Permit, state: State, player: int, revision: int
) -> None:
    """Refuse an order from a page of an older `revision`, if what it depends on has changed since."""
    if permit.depends_on is None:
        return
    then = history.state_at(db, revision)
    if then is None or permit.depends_on(then, player) != permit.depends_on(state, player):
        raise Stale(_MOVED_ON)


def _answer_roll(
    db: sqlite3.Connection, context: Context, state: State, answer: AnswerRoll, given: dict[str, Any]
) -> int:
    try:
        return int(answer.carry_out(db, state, context, given)["revision"])
    except Stale:
        raise
    except Refusal:
        # The reason comes from the game master's command, and may name a secret.
        raise Refusal("that roll cannot be taken just now; tell it to the game master") from None


def _run_or_propose(
    db: sqlite3.Connection,
    context: Context,
    state: State,
    permit: Permit,
    command: Command,
    text: str,
    given: dict[str, Any],
) -> Answer:
    """Carry out an admitted order, or keep it: for the game master, or queued until a roll is answered."""
    player = given["by"]
    proposed = permit.proposes(state) or permit.needs_approval(state, command)
    if proposed or _must_queue(state, command):
        idea = isinstance(command, Propose)
        turn = proposals.turn_of(state) if idea or permit.depends_on is in_this_turn else None
        words, stored = (
            ("", {}) if idea else (command.words, msgspec.json.decode(msgspec.json.encode(command)))
        )
        draft = Proposal(0, player, text, words, stored, turn, queued=not proposed)
        earlier = proposals.open_order(state, player, words) if permit.second_proposal == "replaces" else None
        repeated = any(replace(proposal, id=0) == draft for proposal in proposals.still_open(state))
        if proposed and permit.second_proposal == "ignored" and repeated:
            return _receipt(read_state(db)[0], proposed=True)
        _refuse_one_too_many(state, player)
        command = KeepProposal(draft, earlier.id if earlier and proposed else None)
        given = given | {"proposed": proposed, "typed": f"proposal: {text}"[:70]}
    applied = apply(state, command, ask=state.real_dice, by=player)
    return _receipt(record(db, context, given, applied)["revision"], proposed=proposed)
