"""Money in and out. Every change to a purse is an entry in the log."""

from typing import Literal

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.battle.prizes import CoinFound
from voidsail.events.ledger import Entered, InArrears
from voidsail.events.wonders import GoalReached
from voidsail.model.ledger import Fitting, Goal, Purse
from voidsail.model.ship import Ship
from voidsail.text.message import message
from voidsail.text.money import GOLD, say_money
from voidsail.world.world import World

Kind = Literal[
    "opening", "income", "expense", "wages", "arrears", "standing", "shares", "purchase", "sale", "stores",
    "job", "yard", "prize", "duty", "scene",
]  # fmt: skip
RULE = "ledger.purse"
GOAL_RULE = "ledger.goal"


def banker(world: World, ship: Ship) -> Ship:
    """The ship whose purse this one spends from, which may be itself."""
    return world.ships[world.ships[ship.id].banker or ship.id]


def purse_of(world: World, ship: Ship) -> Purse | None:
    return banker(world, ship).purse


def goal_of(world: World, ship: Ship) -> Goal | None:
    return purse.goal if (purse := purse_of(world, ship)) else None


def set_goal(world: World, ship: Ship, goal: Goal | None) -> None:
    world.amend(banker(world, ship), purse=replace(require_purse(world, ship), goal=goal))


def end_goal_for(world: World, ship: Ship, fitting: Fitting) -> None:
    """The ship has gained this fitting, so the party saves for it no longer."""
    if (goal := goal_of(world, ship)) and goal.wonder == fitting.name:
        set_goal(world, ship, None)


def saved(purse: Purse) -> int:
    """What counts towards the purse's goal."""
    return max(0, purse.balance - purse.arrears)


def ships_sharing_purse(world: World, ship: Ship) -> list[Ship]:
    """All the ships that spend from the same purse as this one, itself included."""
    holder = banker(world, ship).id
    return [other for other in world.ships.values() if (other.banker or other.id) == holder]


def require_purse(world: World, ship: Ship) -> Purse:
    if (purse := purse_of(world, ship)) is None:
        raise Refusal(message("{} has no purse; give it one with `purse open`", ship.name))
    return purse


def open_purse(world: World, ship: Ship, amount: int, reason: str = "") -> None:
    world.amend(ship, purse=Purse(world.new_id(), world.now + world.rules.ledger.wages.every), banker=None)
    world.unsettled.update(world.muster(ship).crew)
    record_entry(world, ship, amount, "opening", reason or "the purse is opened")


def record_entry(
    world: World, ship: Ship, amount: int, kind: Kind, reason: str, rule: str = RULE, *, secret: bool = False
) -> None:
    """Change a purse's balance, and log it. Players see the entry, but not the reason if it is `secret`."""
    purse = require_purse(world, ship)
    balance = purse.balance + amount
    if abs(balance) > 1_000 * limits.GOLD * GOLD:
        raise Refusal(f"no purse holds that; the limit is {1_000 * limits.GOLD:,} gp")
    world.amend(banker(world, ship), purse=replace(purse, balance=balance))
    world.roller(world.ships[ship.id], purse.id).note(Entered(amount, kind, reason, balance), rule)
    if secret:
        world.withhold(Entered, reason=None)
    if purse.goal and saved(purse) < purse.goal.amount <= saved(require_purse(world, ship)):
        world.note(world.ships[ship.id], GoalReached(purse.goal.text), GOAL_RULE)


def receive(
    world: World, ship: Ship, amount: int, kind: Kind, reason: str, rule: str = RULE, *, secret: bool = False
) -> None:
    """Add money to the purse, and pay off as much of its arrears as it then can."""
    record_entry(world, ship, amount, kind, reason, rule, secret=secret)
    purse = require_purse(world, ship)
    if paid := min(purse.arrears, max(0, purse.balance)):
        world.amend(banker(world, ship), purse=replace(purse, arrears=purse.arrears - paid))
        record_entry(world, ship, -paid, "arrears", "arrears", "ledger.wages")


def require_funds(world: World, ship: Ship, amount: int, what: str) -> None:
    balance = require_purse(world, ship).balance
    if amount > max(0, balance):
        raise Refusal(
            f"{what} comes to {say_money(amount)}, and the purse of {ship.name} has {say_money(balance)}: "
            f"{say_money(amount - balance)} too little"
        )


def spend(world: World, ship: Ship, amount: int, kind: Kind, reason: str, rule: str = RULE) -> None:
    require_funds(world, ship, amount, reason)
    if amount:
        record_entry(world, ship, -amount, kind, reason, rule)


def pay_or_owe(
    world: World, ship: Ship, amount: int, kind: Kind, reason: str, rule: str, *, secret: bool = False
) -> None:
    """Pay what can be paid. The rest is arrears."""
    if paid := min(amount, max(0, require_purse(world, ship).balance)):
        record_entry(world, ship, -paid, kind, reason, rule, secret=secret)
    if short := amount - paid:
        purse = require_purse(world, ship)
        world.amend(banker(world, ship), purse=replace(purse, arrears=purse.arrears + short))
        attention = Attention.NOTABLE if world.of_party(ship) else Attention.PLAIN
        world.note(ship, InArrears(short, purse.arrears + short), rule, attention)


def take_coin_of(world: World, ship: Ship, other: Ship, reason: str, rule: str) -> None:
    """Take all the coin in another ship's own purse, and close that purse."""
    coin = world.ships[other.id].purse
    if coin is None or banker(world, ship).id == other.id:
        return
    if coin.balance > 0:
        record_entry(world, other, -coin.balance, "prize", reason, rule)
        if purse_of(world, ship):
            receive(world, ship, coin.balance, "prize", reason, rule)
        else:
            world.note(ship, CoinFound(coin.balance), rule)
    for sharer in ships_sharing_purse(world, other):
        share_purse(world, sharer, None)


def share_purse(world: World, ship: Ship, owner: Ship | None) -> None:
    """Have a ship spend from the purse of `owner` from now on, or from none if `owner` has none."""
    holder = banker(world, owner) if owner and purse_of(world, owner) else None
    if holder is None or holder.id != ship.id:
        world.amend(ship, purse=None, banker=holder.id if holder else None)
        world.unsettled.update(world.muster(ship).crew)


def pass_on_purse(world: World, ship: Ship) -> None:
    """Hand a departing ship's purse, payroll and standing payments to a ship that shares the purse."""
    heirs = [other for other in ships_sharing_purse(world, ship) if other.id != ship.id]
    if heirs and (purse := world.ships[ship.id].purse):
        heir = heirs[0]
        world.amend(heir, purse=purse, banker=None)
        for other in (*heirs[1:], ship):
            world.amend(other, purse=None, banker=heir.id)
        for creature in list(world.creatures.values()):
            if creature.pay and creature.pay.ship == ship.id:
                world.put(replace(creature, pay=replace(creature.pay, ship=heir.id)))
    heir_id = heirs[0].id if heirs else None
    own = (event for event in world.state.scheduled.values() if event.ship == ship.id)
    world.update(scheduled=world.state.scheduled | {event.id: replace(event, ship=heir_id) for event in own})
