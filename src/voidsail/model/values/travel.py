"""The shape of `travel.*`."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail.model.chart.system import BodySize
from voidsail.model.values.kinds import (
    Amount,
    Bonus,
    Count,
    Delay,
    DiceText,
    Factor,
    Miles,
    Period,
    Rule,
    Word,
)
from voidsail.model.values.vitals import TimeOfDay


class Cruise(Rule, frozen=True):
    miles_per_day: Miles


class Orbit(Rule, frozen=True):
    ring: Miles
    open_space: Miles


class Edge(Rule, frozen=True):
    times_outermost: Count


class Route(Rule, frozen=True):
    primary_warning: Miles


class Slow(Rule, frozen=True):
    least_tons: Amount
    within_miles: Amount
    miles_per_hour: Amount  # 0 is the ship's flying speed


class Takeoff(Rule, frozen=True):
    """A takeoff takes the time in `by_size` for the body's size, or else `feet` at flying speed."""

    feet: Count
    by_size: dict[BodySize, Period]


class Weather(Rule, frozen=True):
    times: dict[str, Count]
    refused: tuple[Word, ...]
    crash_die: Count
    crash_on: Amount


class HullDefaults(Rule, frozen=True):
    fly_base: Count
    fly_per_mr: Count
    least_mr: Amount
    tons_per_crew: Count
    keel: Count


class Temperature(Rule, frozen=True):
    cold_f: Annotated[int, Meta(ge=-1_000, le=1_000)]


class Sea(Rule, frozen=True):
    fly_per_int: Amount


class Flow(Rule, frozen=True):
    portal_days: DiceText
    crossing_days: DiceText
    flame_times: Count


class Catch(Rule, frozen=True):
    faces: Count
    name: str
    feeds: Amount
    hostile: bool = False
    poisons: Delay = 0
    monster: Word = ""


class FishingRule(Rule, frozen=True):
    every: Period
    dc: Amount
    tackle_sp: Factor
    catches: Annotated[tuple[Catch, ...], Meta(min_length=1)]


class Theme(Rule, frozen=True):
    """`ship` compares the hull with the party's."""

    name: str
    prompt: str
    ship: Literal["any", "armed", "same", "smaller", "larger"] | None = None
    count: DiceText = "1"


class EncounterRule(Rule, frozen=True):
    at: TimeOfDay
    percent: Annotated[int, Meta(ge=0, le=100)]
    themes: Annotated[tuple[Theme, ...], Meta(min_length=1)]


class Tow(Rule, frozen=True):
    tons_times: Count
    slows: Count


class PortalRule(Rule, frozen=True):
    takes: Period


class Heat(Rule, frozen=True):
    every: Period
    dc: Amount
    damage: DiceText


class Sickness(Rule, frozen=True):
    lasts: Delay


class Thought(Rule, frozen=True):
    usual: Count
    ruled_kinds: tuple[Word, ...]


class Docking(Rule, frozen=True):
    short_times: Count


class TierFigures(Rule, frozen=True):
    """From this mean `level`, a scaled scene adds `dc` to its DCs, and multiplies its `damage` and `coin`."""

    level: Count
    dc: Bonus
    damage: Annotated[int, Meta(ge=1, le=100)]
    coin: Annotated[int, Meta(ge=1, le=100)]


class SceneRule(Rule, frozen=True):
    tier: Literal["auto", 1, 2, 3, 4]
    tiers: Annotated[tuple[TierFigures, ...], Meta(min_length=4, max_length=4)]
    downtime: Period


class StoryRule(Rule, frozen=True):
    within: Period


class ChaseRule(Rule, frozen=True):
    every: Period
    lead: Count
    rounds: Annotated[int, Meta(ge=1, le=100)]


class TravelRules(Rule, frozen=True):
    """Beyond the edge lies the `flow` if there is one, and otherwise the Astral Sea."""

    cruise: Cruise
    orbit: Orbit
    edge: Edge
    route: Route
    slow: Slow
    takeoff: Takeoff
    hull: HullDefaults
    temperature: Temperature
    fishing: FishingRule
    encounter: EncounterRule
    chase: ChaseRule
    scene: SceneRule
    story: StoryRule
    tow: Tow
    portal: PortalRule
    heat: Heat
    sickness: Sickness
    thought: Thought
    crew: Docking | None = None
    weather: Weather | None = None
    sea: Sea | None = None
    flow: Flow | None = None
