"""What players have asked for, until the game master settles it."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.play import ProposalSettled, Proposed
from voidsail.model.state import State
from voidsail.model.story.orders import Proposal
from voidsail.text.message import message
from voidsail.world.world import World

RULE = "crew.orders"


def turn_of(state: State) -> tuple[int, int] | None:
    if state.melee and not state.melee.resumes:
        return state.melee.turn_key
    return state.battle.turn_key if state.battle else None


def still_open(state: State) -> list[Proposal]:
    """The proposals that have not lapsed, the oldest first."""
    timely = (proposal for proposal in state.proposals if proposal.turn in (None, turn_of(state)))
    return [proposal for proposal in timely if proposal.by in state.creatures]


def open_order(state: State, player: int, words: str) -> Proposal | None:
    """The player's proposal to give this command, if one is before the game master."""
    own = (proposal for proposal in still_open(state) if proposal.by == player and not proposal.queued)
    return next((proposal for proposal in own if proposal.words == words), None)


def add(world: World, draft: Proposal) -> None:
    proposal = replace(draft, id=world.state.proposed + 1)
    world.update(proposals=(*still_open(world.state), proposal), proposed=proposal.id)
    attention = Attention.ROUTINE if proposal.queued else Attention.PLAIN
    proposed = Proposed(proposal.id, proposal.text, proposal.queued)
    world.note(world.creatures[proposal.by], proposed, RULE, attention)


def take(world: World, key: int) -> Proposal:
    others = still_open(world.state)
    if (found := next((proposal for proposal in others if proposal.id == key), None)) is None:
        raise Refusal(message("proposal {} is not open; `orders list` shows those that are", key))
    world.update(proposals=tuple(proposal for proposal in others if proposal is not found))
    return found


def reply(world: World, proposal: Proposal, words: str | None, *, accepted: bool) -> None:
    settled = ProposalSettled(proposal.id, proposal.text, accepted, words or "")
    world.note(world.creatures[proposal.by], settled, RULE)
