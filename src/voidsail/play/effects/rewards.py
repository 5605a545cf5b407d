"""Effects that offer the party a job, or give its ship a fitting."""

from collections.abc import Sequence
from typing import Self, final

from voidsail.dice.money import parse_money
from voidsail.errors import Refusal
from voidsail.events.story.world import FittingGained
from voidsail.model import ledger
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Effect, Field, NoEffect, Occasion, named, own_ship
from voidsail.play.ledger import jobs, purses
from voidsail.play.ship import helms
from voidsail.play.story import cast
from voidsail.rules.ship import hull
from voidsail.rulesets.scenes.values import duration
from voidsail.rulesets.tables import a_name, text, whole, words
from voidsail.text.money import parse_tons, say_money
from voidsail.text.names import choose, key_as_words
from voidsail.world.world import World


def _fixed_sum(value: object) -> int:
    if (money := parse_money(text(value))).dice:
        raise Refusal("a job's pay is a fixed sum, with no dice")
    return money.copper


@final
class Job(Effect, frozen=True, tag="job"):
    """The party is offered a job, which `job take` accepts. Its `patron`'s faction minds how it ends."""

    to: str
    pay: int
    text: str = ""
    tenths: int = 0
    passengers: int = 0
    within: int | None = None
    patron: str = ""

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("What it is", "The duke's bells", "text"),
            Field("To", "Anvil", "to", kind="place"),
            Field("Pay", "400gp", "pay"),
            Field("Tons", "", "tons"),
            Field("Passengers", "", "passengers"),
            Field("Due within", "", "within"),
            Field("Patron", "", "patron", kind="someone"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        return cls(
            keys.need("to", words),
            keys.need("pay", _fixed_sum),
            keys.get("text", a_name, ""),
            keys.get("tons", lambda tons: parse_tons(text(tons)), 0),
            keys.get("passengers", whole(0, 1_000), 0),
            keys.get("within", duration, None),
            keys.get("patron", words, ""),
        )

    def _job(self, world: World, occasion: Occasion) -> ledger.Job:
        """The job, with no code or days yet."""
        own_ship(world, occasion)
        to, said = named(world, occasion, "place", self.to), cast.fill(world, self.text, occasion.roles)
        patron = named(world, occasion, "someone", self.patron) if self.patron else None
        pay = self.pay * occasion.scale.coin
        return ledger.Job("", to, pay, 0, self.tenths, self.passengers, said, patron=patron)

    def words(self, world: World, occasion: Occasion) -> str:
        job = self._job(world, occasion)
        place = world.atlas.bodies[job.to].name
        return f"a job is offered: {jobs.say_load(job) or jobs.LETTER} to {place}, for {say_money(job.pay)}"

    def do(self, world: World, occasion: Occasion) -> None:
        jobs.offer(world, own_ship(world, occasion), self._job(world, occasion), self.within)


@final
class Fitting(Effect, frozen=True, tag="fitting"):
    """The ship gains one of the yard's fittings or wonders, at once and for nothing."""

    name: str

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Fitting", next(iter(rules.fittings), ""), choices=tuple(rules.fittings))]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(choose(text(value), rules.fittings, "fitting"))

    def _fitted(self, world: World, occasion: Occasion) -> Ship:
        # Every card loads this module, and few need the shipyard's.
        from voidsail.play.ledger import quotes

        if (ship := own_ship(world, occasion)).wrecked:
            raise NoEffect(f"{ship.name} is a wreck, and can take no fitting")
        try:
            fitting, _ = quotes.fitting_from_list(world, ship, self.name)
        except Refusal as refusal:
            raise NoEffect(refusal) from None
        return hull.fitted(ship, fitting, world.rules)

    def words(self, world: World, occasion: Occasion) -> str:
        return f"{self._fitted(world, occasion).name} gains the {key_as_words(self.name)}"

    def do(self, world: World, occasion: Occasion) -> None:
        world.put(ship := self._fitted(world, occasion))
        purses.end_goal_for(world, ship, ship.fittings[-1])
        helms.replan(world, ship)
        world.note(ship, FittingGained(key_as_words(self.name)), "yard.fittings")
