"""Finding the battle, its ships and its turn, for a command."""

from collections.abc import Iterable
from typing import Annotated

from voidsail.battle import harm
from voidsail.battle.fight import Fight
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.ship import Ship
from voidsail.text.message import message
from voidsail.text.names import Label, find, fold
from voidsail.world.world import World

NO_BATTLE = message("there is no battle; start one[[, as in: voidsail battle start Monarch Shrike]]")
DECIDED = message("the battle is over; `battle end` puts it away, and `undo` goes back")
WhoseTurn = Annotated[str | None, Arg("Refuse unless it is this ship's turn.", kind="ship")]


def open_fight(world: World) -> Fight:
    """The open battle, updated with what other commands have done to its ships. That may have ended it."""
    if world.state.battle is None:
        raise Refusal(NO_BATTLE)
    if world.state.battle.over:
        raise Refusal(DECIDED)
    fight = Fight(world, world.state.battle)
    fight.settle()
    return fight


def undecided_fight(world: World) -> Fight:
    """The open battle. Refuses if what other commands did has just decided it."""
    if (fight := open_fight(world)).over:
        raise Refusal(DECIDED)
    return fight


def fighter(fight: Fight, name: str) -> int:
    """The id of the ship or monster in this battle that has this name."""
    ships, labels = fight.world.ships, (Label(fight.name(key), key) for key in fight.fighters)
    try:
        return find(name, labels, "ship in this battle called").id
    except Refusal:
        if other := next((ship for ship in ships.values() if fold(ship.name) == fold(name)), None):
            raise Refusal(
                message("{} is not in this battle; `battle show` lists those that are", other.name)
            ) from None
        raise


def ships_named(fight: Fight, names: Iterable[str]) -> tuple[int, ...]:
    """The ids of the ships with these names. The name of a side stands for all of its ships."""
    found = []
    for name in names:
        side = [entrant.ship for entrant in fight.fighters.values() if fold(entrant.side) == fold(name)]
        found += side or [fighter(fight, name)]
    return tuple(found)


def check_turn(fight: Fight, name: str | None) -> None:
    if name is not None and fight.turn and (ship := fighter(fight, name)) != fight.turn.ship:
        names = fight.name(fight.turn.ship), fight.name(ship)
        raise Refusal(message("it is the turn of {}, not {}; see `battle next`", *names))


def refuse_in_melee(world: World) -> None:
    if world.state.melee and not world.state.melee.resumes:
        raise Refusal(message("the ships wait for the melee; `melee next` goes on, and `melee end` ends it"))


def fight_in_turn(world: World, name: str | None) -> Fight:
    """The battle, at a turn in which a ship can act."""
    fight = undecided_fight(world)
    refuse_in_melee(world)
    if fight.turn is None or fight.fighters[fight.turn.ship].out:
        raise Refusal(message("no ship can act just now; `battle next` goes on to the next turn"))
    check_turn(fight, name)
    return fight


def damage_fighter(
    world: World, ship: Ship, amount: int, kind: str | None, rule: str, *, threshold: bool
) -> None:
    """Damage from outside the battle's own rules, such as a spell, to a ship that is fighting."""
    assert world.state.battle
    fight = Fight(world, world.state.battle)
    harm.damage(fight, ship.id, amount, kind, rule, threshold=threshold)
    fight.save()
