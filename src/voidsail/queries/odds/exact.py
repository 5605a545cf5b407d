"""Exact odds for one creature, and for a duel."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery
from voidsail.commands.request import Arg
from voidsail.dice.requests import D20Test
from voidsail.errors import Refusal
from voidsail.model.traits import BONUSES
from voidsail.odds.exact import duel, rescue, survival
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.play.ship import helms
from voidsail.queries.odds.creature import CreatureOdds, duration_arg, interval, interval_arg
from voidsail.text.durations import HOUR, MINUTE, ROUND
from voidsail.text.message import message
from voidsail.views.odds import report as views


def _refuse_wreck(sandbox: Sandbox, why: str) -> None:
    if sandbox.ship and sandbox.ship.wrecked:
        name = sandbox.creature.name
        raise Refusal(
            message("the ship of {} is a wreck, {}; `odds exposure` says how long they last", name, why)
        )


class ExposureOdds(CreatureOdds, frozen=True):
    """How long a creature lasts in open space. If it is there already, its present state is the start."""

    words = "odds exposure"
    example = "odds exposure --rules bubble --hp 30 --con 14 --for 5m"

    seconds: Annotated[int, duration_arg("10m")] = 10 * MINUTE
    every: Annotated[int | None, interval_arg("6s")] = None

    def answer(self, context: Context) -> Answer:
        every = interval(self.seconds, self.every, ROUND)
        sandbox = self.sandbox(context, self.rulebook(context))
        subject = views.exposed(sandbox)
        curve = survival.exposure(sandbox, self.seconds)
        return self.answered(context, views.survival(subject, curve, every))


class StalledOdds(CreatureOdds, frozen=True):
    """How long a creature lasts in a bubble whose helm has stopped."""

    words = "odds stalled"
    example = "odds stalled --rules bubble --con 14 --gear coat --for 48h"

    seconds: Annotated[int, duration_arg("48h")] = 48 * HOUR
    every: Annotated[int | None, interval_arg("1h")] = None

    def answer(self, context: Context) -> Answer:
        every = interval(self.seconds, self.every, HOUR)
        sandbox = self.sandbox(context, self.rulebook(context))
        _refuse_wreck(sandbox, "with no helm or air")
        subject = views.stalled(sandbox)
        return self.answered(context, views.survival(subject, survival.stalled(sandbox, self.seconds), every))


class RescueOdds(CreatureOdds, frozen=True):
    """The chances of a creature that goes overboard, if the pilot turns back as it leaves the ship's air."""

    words = "odds rescue"
    example = "odds rescue --rules bubble --hp 11 --con 12 --dex 12 --pilot-bonus 3 --line"

    pilot_bonus: Annotated[
        int | None,
        Arg("The pilot's Dexterity check bonus; if left out, the ship's pilot's, or 0.", range=BONUSES),
    ] = None
    line: Annotated[bool, Arg("Also throw a line each round while it is in reach.")] = False
    hull: Annotated[str | None, Arg("The hull; if left out, its ship's, or a caravel.", kind="hull")] = None

    def answer(self, context: Context) -> Answer:
        sandbox = self.sandbox(context, self.rulebook(context))
        ship, rules = sandbox.ship, sandbox.world.rules
        at_helm = helms.restrains(sandbox.world, sandbox.creature)
        if self.hull is None:
            _refuse_wreck(sandbox, "so nothing can turn back for them")
        if sandbox.creature.drift is None and sandbox.creature.where != "hanging":
            ship = sandbox.put_aboard()
        if ship is None:
            raise Refusal(
                message("{} has no ship to come back for them; try `odds exposure`", sandbox.creature.name)
            )
        if self.hull is not None:
            # The fleet loads the rules of voyages, which few questions need.
            from voidsail.play.ship.fleet import hull_named

            name = hull_named(rules, self.hull)
            sandbox.world.put(replace(ship, hull_name=name, hull=rules.hulls[name], wrecked=False))
        pilot, check = rescue.pilot_check(sandbox, self.pilot_bonus)
        subject = views.overboard(sandbox, pilot, check, line=self.line)
        at_rail = sandbox.creature.drift is None
        odds = rescue.rescue(sandbox, check, line=self.line, at_helm=at_helm)
        return self.answered(context, views.rescued(subject, odds, at_rail))


class DuelOdds(RulesQuery, frozen=True):
    """The chance to win a duel for a helm."""

    words = "odds duel"
    example = "odds duel --bonus 3 --against 1"

    bonus: Annotated[int, Arg("One side's Constitution check bonus.", range=BONUSES)] = 0
    against: Annotated[int, Arg("The other side's.", range=BONUSES)] = 0

    def answer(self, context: Context) -> Answer:
        stake = self.rulebook(context).rules.helm.duel.exhaustion
        win = duel.chance_to_win(
            *(D20Test("helm.duel", "Con check", bonus) for bonus in (self.bonus, self.against))
        )
        return Answer({"win": win}, lambda: views.duel_page(self.bonus, self.against, win, stake))
