"""The odds of a check, before it is called."""

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.crew.check import CheckFlags
from voidsail.odds.exact.check import CheckOdds, check_odds
from voidsail.play.crew import called_checks
from voidsail.text.names import group_name
from voidsail.text.numbers import percent
from voidsail.views.page import Page, Span, Table, Text, Words


class OddsOfCheck(CheckFlags, Query, frozen=True):
    """Give each creature's exact chance at a save or a check, and what it stands to lose."""

    words = "odds check"
    example = "odds check @deck --save dex --dc 15 --damage 2d6 --half"

    who: finding.CreatureNames
    ship: finding.Among = None

    def answer(self, context: Context) -> Answer:
        world, call = context.world, self.call()
        who = called_checks.taking_part(finding.living(world, self.who, self.ship), call)
        odds, group = check_odds(world, who, call)

        def page() -> Page:
            alike: dict[tuple[str, CheckOdds], list[str]] = {}
            for creature, chances in sorted(zip(who, odds, strict=True), key=lambda pair: not pair[0].pc):
                label = creature.name if creature.pc else group_name(creature.name)
                alike.setdefault((label, chances), []).append(creature.name)
            width = 4 if call.damage or call.exhaustion else 2
            rows: list[list[Words]] = [
                [
                    f"{name} ×{len(names)}" if names[1:] else names[0],
                    percent(chances.passes),
                    f"{chances.mean_damage:.1f}",
                    Span(percent(chances.drops), "bad" if chances.drops else "plain"),
                ]
                for (name, chances), names in alike.items()
            ]
            columns = ("Who", "Passes", "Mean damage", "Drops")[:width]
            table = Table(columns, [row[:width] for row in rows], (1, 2, 3))
            if group is None:
                return [table]
            return [table, Text(Span(f"The group succeeds: {percent(group)}.", "strong"))]

        each = [
            {
                "name": creature.name,
                "pass": round(chances.passes, 12),
                "mean_damage": round(chances.mean_damage, 12),
                "drops": round(chances.drops, 12),
            }
            for creature, chances in zip(who, odds, strict=True)
        ]
        return Answer({"creatures": each, "group": group and round(group, 12)}, page)
