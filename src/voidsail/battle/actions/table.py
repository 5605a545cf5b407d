"""Every action by its name, and taking one."""

from contextlib import suppress

from msgspec.structs import replace

from voidsail.battle.actions import (
    cook,
    deck,
    engineer,
    first_mate,
    gunner,
    magic_officer,
    monster,
    rams,
    stunts,
)
from voidsail.battle.actions.base import Action
from voidsail.battle.fight import Fight
from voidsail.dice.table import roll_purpose
from voidsail.errors import Refusal
from voidsail.model.battle import Post
from voidsail.text.message import message
from voidsail.text.names import key_as_words

ACTIONS = {
    action.name: action
    for station in (gunner, engineer, first_mate, magic_officer, cook, rams, stunts, deck, monster)
    for action in vars(station).values()
    if isinstance(action, type) and issubclass(action, Action) and "name" in vars(action)
}


def spent(fight: Fight, action: Action) -> bool:
    """Whether the action's station has acted in this turn, or its holder has acted at another station."""
    turn, post = fight.acting, action.station
    return post is not None and (post in turn.acted or (post != "pilot" and action.actor(fight) in turn.done))


def check(fight: Fight, action: Action) -> None:
    turn, post = fight.acting, action.station
    if post is None:
        action.check(fight)
        return
    name, officer = fight.name(turn.ship), key_as_words(post)
    if not fight.is_ship(turn.ship):
        raise Refusal(message("{} has no stations; it can `battle act maul`, or use its breath", name))
    if spent(fight, action):
        facts = officer, name, "made a stunt" if post == "pilot" else "acted"
        raise Refusal(
            message("the {} of {} has {} in this turn; use another station, or `battle next`", *facts)
        )
    if post != "pilot" and post not in fight.company(turn.ship).holders:
        raise Refusal(
            message(
                "{} has no {} and no spare hand; "
                "give someone the station[[ with `crew set NAME --station {}`]]",
                name,
                officer,
                post,
            )
        )
    action.check(fight)


def _posts_of(fight: Fight, actor: int) -> tuple[Post, ...]:
    return tuple(post for post, holder in fight.company(fight.acting.ship).holders.items() if holder == actor)


def posts_open_to(fight: Fight, actor: int) -> tuple[Post, ...]:
    """The station that a creature holds, or else the one that it can fill in at."""
    seconded = fight.company(fight.acting.ship).deputies.get(actor)
    return (seconded,) if seconded else _posts_of(fight, actor)


def use_up(fight: Fight, actor: int, station: Post | None = None) -> None:
    """Mark a creature and a station as having acted. A holder who acts alone uses up its station too."""
    turn = fight.acting
    posts: tuple[Post, ...] = (station,) if station else _posts_of(fight, actor)
    fight.acting = replace(turn, acted=turn.acted + posts, done=(*turn.done, actor) if actor else turn.done)


def act(fight: Fight, action: Action) -> None:
    """Take an action for the ship whose turn it is, or refuse it."""
    if not fight.trusting:  # sampled battles skip the check, since the captain's orders are legal
        check(fight, action)
    purpose = f"to {action.title().lower()} {action.label(fight)}".strip() if fight.world.dice.asking else ""
    use_up(fight, actor := action.actor(fight), action.station)
    if not purpose:  # only a roll that is asked of a player needs words to say what it is for
        action.do(fight)
        return
    with roll_purpose(purpose, actor):
        action.do(fight)


def options(fight: Fight) -> list[Action]:
    """The actions that are on offer and allowed now."""
    found = []
    vessel = fight.is_ship(fight.acting.ship)
    for kind in ACTIONS.values():
        for action in kind.offers(fight) if vessel or not kind.station else ():
            with suppress(Refusal):
                check(fight, action)
                found.append(action)
    return found


def own_options(fight: Fight, player: int) -> list[Action]:
    """The actions that one character may take: for a station it holds or fills in at, or its own attack."""
    fight.stand_in = player
    posts = posts_open_to(fight, player)
    return [
        action
        for action in options(fight)
        if (action.station in posts if action.station else getattr(action, "by", None) == player)
    ]
