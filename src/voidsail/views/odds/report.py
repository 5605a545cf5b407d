"""Exact odds as JSON, and as the answer that a person wants."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from voidsail.dice.requests import D20Test
from voidsail.model.creature import Creature
from voidsail.odds.exact.curve import Curve, Point, Standing
from voidsail.odds.exact.rescue import Rescue
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.odds.exact.survival import is_outside, stalled_for
from voidsail.rules.creature.vitals import max_hp
from voidsail.rulesets import files
from voidsail.text.durations import say_duration
from voidsail.text.message import joined, message
from voidsail.text.names import capital
from voidsail.text.numbers import percent, plural
from voidsail.views.odds.curves import Chart, chart_lines, span_for
from voidsail.views.page import Drawing, Heading, Page, Span, Table, Text, Words

_FATES: dict[str, Standing] = {"passes_out": "conscious", "dies": "alive"}
_MILESTONES = ("at the earliest", "even odds", "nine in ten")
_UNAIDED = "No rest, healing or help."


class Subject(Struct, frozen=True):
    """The heading of a report: whose odds they are, in what danger, and what is assumed."""

    title: str
    figures: str
    notes: str


class Report(Struct, frozen=True):
    data: dict[str, Any]
    subject: Subject
    summary: Callable[[], Page]
    chart: Callable[[], Chart]

    def svg(self) -> str:
        from voidsail.views.odds.curves_svg import chart_svg

        return chart_svg(self.chart(), self.subject.title, self.subject.figures)

    def page(self) -> Page:
        about = Text(Span(message("{}. {}", self.subject.figures, self.subject.notes), "dim"))
        drawing = Drawing(["", *chart_lines(self.chart())], self.svg)
        return [Heading(self.subject.title), about, *self.summary(), drawing]


def _say_figures(sandbox: Sandbox) -> str:
    health, traits = sandbox.creature.vitals, sandbox.creature.present_traits
    most = max_hp(health, traits, sandbox.world.rules)
    parts = [
        ("" if health.hp == most else f"{health.hp:,} of ") + plural(most, "hit point"),
        "" if health.conscious else health.state,
        f"Con {traits.constitution}",
        f"exhaustion {health.exhaustion}" if health.exhaustion else "",
        "" if traits.breathes else "needs no air",
        "immune to cold" if "cold" in traits.immune else "resists cold" if "cold" in traits.resist else "",
        *traits.gear,
        *(
            f"{effect.name} for {say_duration(effect.ends_at - sandbox.start)}"
            for effect in sandbox.creature.effects
        ),
    ]
    return ", ".join(filter(None, parts))


def _subject(sandbox: Sandbox, plight: str, *notes: str) -> Subject:
    book = sandbox.world.state.rulebook
    changed = book.house or book.variants != files.presets()[book.preset]["use"]
    rules = f"{'altered' if changed else 'the'} {book.preset} rules"
    title = f"{capital(sandbox.creature.name)} {plight}, under {rules}"
    return Subject(title, _say_figures(sandbox), joined(" ", filter(None, notes)))


def exposed(sandbox: Sandbox) -> Subject:
    drift, note = sandbox.creature.drift, ""
    if sandbox.around.realm == "sea":
        note = "In the Astral Sea nobody is exposed."
    elif drift and drift.leaves_at is not None:
        note = f"Leaves the ship's air in {say_duration(drift.leaves_at - sandbox.start)}."
    elif is_outside(sandbox):
        note = "Counted from now, with the clocks that are running."
    return _subject(sandbox, "in open space", note, _UNAIDED)


def stalled(sandbox: Sandbox) -> Subject:
    since = stalled_for(sandbox)
    note = f"Counted from now; it stopped {say_duration(since)} ago." if since else ""
    return _subject(sandbox, "with the helm stopped", note, _UNAIDED)


def overboard(sandbox: Sandbox, pilot: Creature | None, check: D20Test, *, line: bool) -> Subject:
    """The heading for a rescue. `check` is the pilot's, to turn back; `line` is whether one is thrown."""
    ship, drift = sandbox.ship, sandbox.creature.drift
    assert ship
    edge = {1: " with advantage", -1: " with disadvantage"}.get(check.edge, "")
    turn = f"{pilot.name if pilot else 'The pilot'} turns back at {check.bonus:+}{edge}"
    hauling = drift is not None and drift.by == "line"
    if drift and drift.by in ("ship", "line"):
        turn = "The ship is turning back" if drift.by == "ship" else "A line is being hauled in"
    elif not ship.helm.running:
        turn += ", if the helm can be started"
    return _subject(
        sandbox,
        "overboard",
        f"Dex {sandbox.creature.present_traits.dexterity}; hull: {ship.hull_name}." if drift is None else "",
        turn + (", and a line is thrown each round." if line else "."),
        "" if line or hauling else message("No line is thrown[[; --line counts one]]."),
        "Flying back is not counted." if sandbox.creature.present_traits.fly else "",
    )


def compared(sandbox: Sandbox, use: Sequence[str], house: bool) -> Subject:
    changes = [*use, *(["your house rules"] if house else [])]
    note = f"Each with {', '.join(changes)}. " if changes else ""
    title = f"{capital(sandbox.creature.name)} in open space, under each rule set"
    return Subject(title, _say_figures(sandbox), note + _UNAIDED)


def _curve_json(curve: Curve, every: int) -> dict[str, Any]:
    fates = {fate: asdict(curve.milestones(standing)) for fate, standing in _FATES.items()}
    return {"points": to_builtins(curve.points(every)), **fates}


def _milestones(fates: dict[str, int | None], seconds: int) -> list[Words]:
    later = Span(f"not within {say_duration(seconds)}", "dim")
    return [later if time is None else say_duration(time) if time else "already" for time in fates.values()]


def _fate_rows(data: dict[str, Any], seconds: int) -> list[list[Words]]:
    return [[fate.replace("_", " "), *_milestones(data[fate], seconds)] for fate in _FATES]


def _chart(curves: dict[str, Curve]) -> Chart:
    panels = {name: curve.steps() for name, curve in curves.items()}
    return Chart(panels, span_for(panels.values(), max(curve.seconds for curve in curves.values())))


def survival(subject: Subject, curve: Curve, every: int) -> Report:
    data = _curve_json(curve, every)

    def summary() -> Page:
        end = curve.at(curve.seconds)
        return [
            Table(("", *_MILESTONES), _fate_rows(data, curve.seconds)),
            Text(
                f"After {say_duration(curve.seconds)}: "
                f"{percent(end.conscious)} conscious, {percent(end.alive)} alive."
            ),
        ]

    return Report(data, subject, summary, lambda: _chart({"": curve}))


def comparison(subject: Subject, curves: dict[str, Curve], every: int) -> Report:
    each = {preset: _curve_json(curve, every) for preset, curve in curves.items()}
    data = {
        key: {preset: curve_data[key] for preset, curve_data in each.items()} for key in ("points", *_FATES)
    }

    def summary() -> Page:
        rows = [
            [Span("" if index else preset, "strong"), *row]
            for preset, curve in curves.items()
            for index, row in enumerate(_fate_rows(each[preset], curve.seconds))
        ]
        return [Table(("", "", *_MILESTONES), rows)]

    return Report(data, subject, summary, lambda: _chart(curves))


def rescued(subject: Subject, rescue: Rescue, at_rail: bool) -> Report:
    data = asdict(rescue) | {"returns": [asdict(outcome) for outcome in rescue.returns]}
    slowest = rescue.returns[-1].seconds

    def summary() -> Page:
        rows: list[list[Words]] = [["catches the rail", percent(rescue.rail)]] if at_rail else []
        rows += [["is back conscious", percent(rescue.conscious)], ["is back alive", percent(rescue.alive)]]
        wait = [Text(f"At worst it takes {say_duration(slowest)}.")] if slowest else []
        return [Table((), rows, right=(1,)), *wait]

    def chart() -> Chart:
        steps = accumulate(
            rescue.returns,
            lambda total, back: Point(
                back.seconds, total.conscious + back.conscious, total.alive + back.alive
            ),
            initial=Point(0, 0.0, 0.0),
        )
        return Chart({"": list(steps)}, max(60, slowest * 11 // 10), "back and ")

    return Report(data, subject, summary, chart)


def duel_page(bonus: int, against: int, win: float, stake: str) -> Page:
    return [
        Text([f"At {bonus:+} against {against:+}, the chance to win is ", Span(percent(win), "strong"), "."]),
        Text(Span(f"Ties are rolled again. The loser gains {stake} exhaustion levels.", "dim")),
    ]
