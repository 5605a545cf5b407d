"""A combatant's move."""

from msgspec.structs import replace

from voidsail.battle.fight import Fight
from voidsail.errors import Refusal
from voidsail.events.battle.fight import ShipDrifted, ShipMoved, StuntMade
from voidsail.events.battle.prizes import MonsterMoved
from voidsail.model.battle import Fighter, Hex
from voidsail.rules.combat import moves
from voidsail.rules.combat.hexes import FACINGS, ahead, distance, say_hex, towards
from voidsail.text.message import message


def under_way(fight: Fight) -> Fighter:
    """The ship whose turn it is. Refuses if it cannot be steered."""
    own = fight.current
    if own.grappled:
        raise Refusal(
            message("{} is grappled, and cannot move; try `battle act break-free`", fight.name(own.ship))
        )
    if not fight.is_ship(own.ship):
        raise Refusal(message("{} has no facing; move it with --to a hex", fight.name(own.ship)))
    if fight.acting.unmanned or not fight.company(own.ship).steered:
        raise Refusal(f"{fight.name(own.ship)} has no working helm or no pilot, so it only drifts")
    return own


def place(
    fight: Fight,
    own: Fighter,
    kind: type[ShipMoved | ShipDrifted | StuntMade],
    rule: str,
    how: str,
    sailed: int = 0,
    straight: int = 0,
) -> None:
    """Put a ship where it has moved, and tell `how`. `sailed` adds to its hexes; `straight` is its run-up."""
    fight.fighters[own.ship], turn = own, fight.acting
    fight.acting = replace(turn, sailed=turn.sailed + sailed, straight=straight)
    fight.seen(own.ship, kind(how, say_hex(own.hex), FACINGS[own.facing]), rule)


def move(fight: Fight, path: str) -> None:
    own, turn = under_way(fight), fight.acting
    if turn.moved_out:
        name = fight.name(own.ship)
        raise Refusal(message("the barrel roll was the whole move of {}; `battle next` ends its turn", name))
    if len(path) > (left := fight.speed_left()):
        raise Refusal(
            f"{moves.say_path(path)} costs {len(path)}, and {fight.name(own.ship)} has {left} of its "
            f"Speed {fight.speed(own.ship)} left; each hex and each turn costs 1"
        )
    end = moves.walk(own.hex, own.facing, path, fight.occupied(own.ship), turn.may_pass)
    fight.acting = replace(turn, spent=turn.spent + len(path), may_pass=turn.may_pass and not end.passed)
    own, straight = replace(own, hex=end.hex, facing=end.facing), moves.straight_after(path, turn.straight)
    place(fight, own, ShipMoved, "combat.move", path, path.count("F"), straight)


def drift(fight: Fight) -> None:
    own = fight.current
    if hexes := moves.clear_run(own.hex, own.facing, own.pace, fight.occupied(own.ship)):
        own = replace(own, hex=ahead(own.hex, own.facing, hexes))
        place(fight, own, ShipDrifted, "combat.move", "F" * hexes, hexes)


def swoop(fight: Fight, goal: Hex, cost: int | None = None) -> None:
    """Move a monster to a hex. The automatic captain passes the `cost`, having counted it already."""
    own, turn, left = fight.current, fight.acting, fight.speed_left()
    if not cost and (hexes := distance(own.hex, goal)) <= left:
        reach = min(left, hexes + len(fight.fighters) + 2)  # search no farther than a way round them all
        cost = moves.costs_without_facing(own.hex, reach, fight.occupied(own.ship)).get(goal)
    if not cost:
        raise Refusal(
            f"{fight.name(own.ship)} cannot reach {say_hex(goal)} with {left} Speed left; "
            "choose a free hex nearer to it"
        )
    fight.change(own.ship, hex=goal, facing=towards(own.hex, goal))
    fight.acting = replace(turn, spent=turn.spent + cost)
    fight.seen(own.ship, MonsterMoved(say_hex(goal)), "combat.monster")
