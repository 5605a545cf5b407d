"""What the party is saving for."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.money import parse_money
from voidsail.errors import Refusal
from voidsail.events.wonders import GoalDropped, GoalSet
from voidsail.model.ledger import Goal
from voidsail.model.ship import Ship
from voidsail.play.ledger import markets, purses, wonders
from voidsail.text.message import message
from voidsail.text.names import slug
from voidsail.world.world import World


class SetGoal(Command, frozen=True):
    """Name what the party is saving for. Every phone shows how near it is.

    If you name a wonder that is for sale where the ship lies, that market keeps it for the party.
    """

    words = "purse goal"
    example = 'purse goal "a ship of our own" 20,000gp'

    text: Annotated[str, Arg("What it is for.", positional=True, kind="name")] = ""
    amount: Annotated[Money | None, money_arg("What it costs.", positional=True)] = None
    clear: Annotated[bool, Arg("Stop saving.")] = False
    ship: finding.ShipFlag = None

    def goal(self, world: World, ship: Ship) -> Goal:
        """The goal as typed. A wonder (a magic fitting) is kept at this market, or where it already was."""
        if not self.text or self.amount is None:
            raise Refusal("say what the party is saving for, and what it costs")
        if (money := parse_money(self.amount)).dice or not money.copper:
            raise Refusal("a goal is a fixed sum above nothing, such as 2,000gp")
        name, market = slug(self.text).removeprefix("the-"), markets.market_of(world, ship)
        if market and name in wonders.for_sale(world, market, ship):
            return Goal(self.text, money.copper, name, market.id)
        old = purses.goal_of(world, ship)
        kept_at = old.market if old and old.wonder == name else None
        return Goal(self.text, money.copper, name if name in world.rules.fittings else None, kept_at)

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        old = purses.require_purse(world, ship).goal
        if not self.clear:
            purses.set_goal(world, ship, goal := self.goal(world, ship))
            world.note(ship, GoalSet(goal.text, goal.amount), purses.GOAL_RULE)
        elif self.text or self.amount is not None:
            raise Refusal(message("give a new goal or --clear, not both"))
        elif old is None:
            raise Refusal(f"{ship.name} is not saving for anything")
        else:
            purses.set_goal(world, ship, None)
            world.note(ship, GoalDropped(old.text), purses.GOAL_RULE)
