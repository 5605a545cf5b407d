"""Every action by its name, and taking one."""

from contextlib import suppress

from msgspec.structs import replace

from voidsail.battle.actions import cook, engineer, first_mate, gunner, magic_officer, rams, stunts
from voidsail.battle.actions.base import Action
from voidsail.battle.fight import Fight
from voidsail.errors import Refusal
from voidsail.text.message import message
from voidsail.text.names import spaced

ACTIONS = {
    action.name: action
    for station in (gunner, engineer, first_mate, magic_officer, cook, rams, stunts)
    for action in vars(station).values()
    if isinstance(action, type) and issubclass(action, Action) and "name" in vars(action)
}


def check(fight: Fight, action: Action) -> None:
    turn, post = fight.acting, action.station
    if post in turn.acted:
        done = "made a stunt" if post == "pilot" else "acted"
        facts = spaced(post), fight.name(turn.ship), done
        raise Refusal(
            message("the {} of {} has {} in this turn; use another station, or `battle next`", *facts)
        )
    if post != "pilot" and post not in fight.company(turn.ship).holders:
        raise Refusal(
            message(
                "{} has no {} and no spare hand; "
                "give someone the station[[ with `crew set NAME --station {}`]]",
                fight.name(turn.ship),
                spaced(post),
                post,
            )
        )
    action.check(fight)


def act(fight: Fight, action: Action) -> None:
    """Take an action for the ship whose turn it is, or refuse it."""
    if not fight.trusting:
        check(fight, action)
    fight.turn = replace(fight.acting, acted=(*fight.acting.acted, action.station))
    action.do(fight)


def options(fight: Fight) -> list[Action]:
    """Those that are on offer and allowed now."""
    found = []
    for action in (offer for kind in ACTIONS.values() for offer in kind.offers(fight)):
        with suppress(Refusal):
            check(fight, action)
            found.append(action)
    return found
