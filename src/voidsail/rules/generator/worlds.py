"""The rolls for one body."""

from collections.abc import Collection
from typing import cast

from msgspec.structs import replace

from voidsail.dice.requests import Throw
from voidsail.errors import Refusal, unknown_name
from voidsail.model.chart.system import MOON, RING, SIZES, Body, BodySize
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.system import Kind, PeriodRule
from voidsail.rules.generator.dice import TableDice, entry, pick_among
from voidsail.rules.generator.names import Namer
from voidsail.rules.generator.steps import FixedSteps

BARREN = "barren moon"
DOUBLE_RING = "a double ring"
TRUE_COLOUR = "Its true colour is"
# House rules can make a table call on itself, or a die that never finds a free ring.
_MOST_MOONS = 20
_RING_TRIES = 1_000


def usual_days(ring: int, rule: PeriodRule) -> float:
    band = min((max(ring, 1) - 1) // rule.band, len(rule.years) - 1)
    return max(1.0, rule.years[band] * rule.days_a_year)


class WorldRoller:
    """`roll` answers the tables. `quiet` answers what nobody rolls at the table, such as an angle."""

    def __init__(
        self, rules: Rules, roll: TableDice, quiet: TableDice, fixed: FixedSteps, names: Namer
    ) -> None:
        self.rules = rules
        self.tables = rules.system
        self.roll = roll
        self.quiet = quiet
        self.fixed = fixed
        self.names = names

    def primary(self) -> Body:
        rule = self.tables.primary
        result = self.fixed.primary or self.roll.pick(rule.table, "system.primary", "primary")
        if result not in rule.primaries:  # the table's entry for "roll on the special table"
            result = self.roll.pick(rule.special, "system.primary", "special primary")
        several = rule.primaries[result].several if result in rule.primaries else None
        if several is None:
            return self._primary(result)
        count = self.roll.total(Throw("system.primary", "number of primaries", several))
        usual = [name for name in rule.table if name in rule.primaries]
        if not usual:
            return self._primary(result)
        first, *others = (
            self._primary(pick_among(self.roll, rule.table, usual, "system.primary", "primary"))
            for _ in range(min(max(count, 1), _MOST_MOONS))
        )
        return replace(first, moons=tuple(others))  # further primaries are kept as the first one's moons

    def _primary(self, result: str) -> Body:
        rule = self.tables.primary
        if result not in rule.primaries:
            raise unknown_name("entry in system.primary.primaries for", result, rule.primaries)
        row = rule.primaries[result]
        words = row.description
        if row.plane:
            plane = self.fixed.plane or self.roll.pick(rule.planes, "system.primary", "outer plane")
            words = words.replace("*", plane)
        return Body(
            self.names.world(),
            size=rule.size,
            breathable=self.tables.airless.breathable(row.kind, row.terrain),
            kind=row.kind,
            terrain=row.terrain,
            description=words,
            leads_to="another system" if row.onward else None,
        )

    def ring(self, taken: Collection[int]) -> int:
        """A ring that is not taken: roll again, or with `nearest_ring` take the free one nearest the roll."""
        rings = (self.tables.compact if self.fixed.compact else self.tables.ring).rings
        for _ in range(_RING_TRIES):
            ring = self.roll.pick(range(1, rings + 1), "system.ring", "ring")
            if ring not in taken:
                return ring
            if self.fixed.nearest_ring:
                break
        free = [other for other in range(1, rings + 1) if other not in taken]
        if not free:
            raise Refusal(f"all {rings} rings are taken; ask for fewer planets")
        return min(free, key=lambda other: abs(other - ring))

    def angle(self) -> float:
        if self.fixed.angle is not None:
            return self.fixed.angle
        sectors = self.tables.angle.sectors
        sector = self.roll.pick(range(sectors), "system.angle", "sector")
        degrees = range(sector * 360 // sectors, (sector + 1) * 360 // sectors)
        return float(self.quiet.pick(degrees, "system.angle", "degree"))

    def period(self, ring: int, kind: Kind) -> float | None:
        """The days that a planet takes to orbit: negative if clockwise, and None if it stands still."""
        rule = self.tables.period
        if self.fixed.year_days is not None:
            return self.fixed.year_days
        if not self.fixed.periods or kind.periods == "none":
            return None
        if kind.periods == "random":
            direction = self.quiet.pick((1, -1), "system.period", "direction")
            return float(direction * self._between(*sorted(rule.random_days)))
        days = usual_days(ring, rule)
        if kind.periods == "varied":
            return max(1.0, round(days * self._between(*sorted(rule.varied_percent)) / 100, 3))
        return days

    def _between(self, low: int, high: int) -> int:
        return self.quiet.pick(range(low, high + 1), "system.period", "period")

    def size(self) -> BodySize:
        if self.fixed.size:
            return cast(BodySize, self.fixed.size)
        return self.roll.pick(self.tables.size.table, "system.size", "size")

    def shape(self) -> str:
        return self.fixed.shape or self.roll.pick(self.tables.shape.table, "system.shape", "shape")

    def terrain(self, label: str = "terrain") -> tuple[str, ...]:
        if self.fixed.terrain and label == "terrain":  # a moon's has another label, and is always rolled
            return tuple(self.fixed.terrain.split(","))
        main = self.roll.pick(self.tables.terrain.table, "system.terrain", label)
        second = self.roll.pick(self.tables.terrain.table, "system.terrain", label)
        return (main,) if main == second else (main, second)

    def colour(self, label: str = "colour") -> tuple[str, str]:
        """What a spyglass shows, and the secret behind it if there is one."""
        table = self.tables.colour.table
        if self.fixed.colour and label == "colour":  # a moon's has another label, and is always rolled
            shown = next(colour for colour in table if colour.name == self.fixed.colour)
        else:
            shown = self.roll.pick(table, "system.colour", label)
        if shown.conceals is None:
            return shown.name, ""
        truth = entry(table, self.quiet.total(Throw("system.colour", f"true {label}", shown.conceals)))
        return shown.name, f"{TRUE_COLOUR} {truth.name}: {truth.means}."

    def moons(self, size: BodySize) -> tuple[tuple[Body, ...], tuple[str, ...]]:
        """A planet's moons, and its ring if it has one."""
        rule = self.tables.moons
        results = [self.fixed.moons or self.roll.pick(rule.table, "system.moons", "moons")]
        if results == ["none"]:
            return (), ()
        if results == ["more"]:
            more = Throw("system.moons", "more moons", rule.more)
            results = [entry(rule.table, self.roll.total(more)) for _ in range(rule.more_results)]
        small = self.moon_size(size)
        moons = tuple(moon for result in results for moon in self._moons(result, small))
        return moons, ((), (RING,), (DOUBLE_RING,))[min(results.count("ring"), 2)]

    def moon_size(self, planet: BodySize) -> BodySize:
        return SIZES[max(0, SIZES.index(planet) - self.tables.moons.sizes_smaller)]

    def _moons(self, result: str, size: BodySize) -> list[Body]:
        rule, air = self.tables.moons, self.tables.airless
        if result == "barren":
            count = min(self.roll.total(Throw("system.moons", "barren moons", rule.barren)), _MOST_MOONS)
            barren = Body("", size=size, breathable=air.breathable(BARREN, ()), kind=BARREN)
            return [replace(barren, name=self.names.moon()) for _ in range(count)]
        if result == "habitable":
            terrain, (colour, secret) = self.terrain("moon's terrain"), self.colour("moon's colour")
            name = self.names.world(terrain[0])
            return [Body(name, size=size, kind=MOON, terrain=terrain, colour=colour, secret=secret)]
        if result == "colony":
            kind = self.quiet.pick(rule.colonies, "system.moons", "colony")
            name = self.names.phrase(self.tables.names.colonies)
            return [Body(name, size=size, breathable=air.breathable(kind, ()), kind=kind)]
        return []

    def planet(self, ring: int, kind: Kind) -> Body:
        angle, days, size, shape = self.angle(), self.period(ring, kind), self.size(), self.shape()
        terrain = self.terrain()
        name = self.names.world(terrain[0])
        moons, features = self.moons(size)
        colour, secret = self.colour()
        return Body(
            name,
            ring * self.rules.travel.orbit.ring,
            angle,
            days,
            size,
            breathable=self.tables.airless.breathable("planet", terrain),
            shape=shape,
            terrain=terrain,
            colour=colour,
            features=features,
            secret=secret,
            moons=moons,
        )

    def waypoint(self, name: str, what: str, ring: int, kind: Kind) -> Body:
        """Something on a ring that is not a world: an asteroid field, or the way into a nested system."""
        orbit, air = ring * self.rules.travel.orbit.ring, self.tables.airless.breathable(what, ())
        return Body(name, orbit, self.angle(), self.period(ring, kind), self.size(), "normal", air, what)
