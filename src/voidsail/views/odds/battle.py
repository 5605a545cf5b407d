"""The odds of a battle, in words."""

from voidsail.odds.sampled.battle import Odds
from voidsail.text.message import message
from voidsail.text.numbers import plural
from voidsail.views.odds.battle_svg import outcomes
from voidsail.views.page import Drawing, Heading, Page, Span, Table, Text

_BAR = 50


def odds_page(odds: Odds) -> Page:
    ours, theirs = (", ".join(ship.name for ship in odds.ships if ship.side == side) for side in "ab")
    won, drawn = round(odds.win * _BAR), round((odds.win + odds.draw) * _BAR)
    bar = [Span("#" * won, "good"), Span("=" * (drawn - won), "dim"), Span("-" * (_BAR - drawn), "bad")]
    short, long = odds.rounds_range
    rows = [
        [
            ship.name,
            f"{ship.damage:,.0f} of {ship.hp:,}",
            f"{ship.deaths:.1f} of {ship.crew:,}",
            f"{ship.exposed:.1f}",
            *(f"{chance:.0%}" for chance in (ship.wrecked, ship.fled, ship.surrendered)),
        ]
        for ship in odds.ships
    ]
    small_print = (
        "{}[[, --seed {}]]. No spells. Damage, deaths and exposed are means; "
        "the exposed are left alive in a wreck, and need rescue."
    )
    verdict = f"Wins {odds.win:.1%} (give or take {odds.margin:.1%})"
    return [
        Heading(f"{ours} against {theirs}"),
        Text([Span(verdict, "strong"), f", loses {odds.lose:.1%}, draws {odds.draw:.1%}."]),
        Drawing([bar], lambda: outcomes(odds.win, odds.draw, odds.lose)),
        Text(f"It usually lasts {plural(odds.rounds, 'round')}; {short} to {long} in eight battles of ten."),
        Table(("", "Damage", "Deaths", "Exposed", "Wrecked", "Flees", "Surrenders"), rows, range(1, 7)),
        Text(Span(message(small_print, plural(odds.runs, "battle"), odds.seed), "dim")),
    ]
