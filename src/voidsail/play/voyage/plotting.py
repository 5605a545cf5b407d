"""The legs of a voyage to one stop after another, within a system or between them."""

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Throw
from voidsail.errors import Refusal
from voidsail.events.voyage import CrossingRolled, PortalSearch, Unguided
from voidsail.events.warnings import WarnCrossed
from voidsail.model.chart.system import System
from voidsail.model.course import Course, Goal, Leg, LegKind
from voidsail.model.ship import Ship
from voidsail.play.voyage import aiming, portals
from voidsail.text.durations import DAY, say_duration
from voidsail.text.message import message
from voidsail.world import places
from voidsail.world.world import World


class Itinerary(Struct, frozen=True):
    """`stay` is the time spent at each stop but the last, and `crossing` the time of each crossing."""

    stops: tuple[Goal, ...]
    push: bool = False
    weather: str | None = None
    stay: int = 0
    crossing: int | None = None
    portal: Goal | None = None  # a portal to go through before any stop


def same_course(world: World, ship: Ship, orders: Itinerary) -> bool:
    """Whether these orders ask only for the voyage that the ship is on, whatever the weather."""
    course = ship.course
    if course is None or (course.wanted and ship.guided):
        return False
    stops = tuple(_berth(world, stop) for stop in orders.stops)
    if orders.portal:
        passage = next((leg for leg in course.legs if leg.kind == "passage"), None)
        if passage is None or passage.gate != orders.portal.id:
            return False
        stops = (passage.goal, *stops)
    crossings = [leg for leg in course.legs if leg.kind == "crossing"]
    return (
        stops[-len(course.stops) :] == course.stops  # the orders end with the stops that are left
        and tuple(stop.id for stop in stops[: -len(course.stops)]) in ((), course.passed)
        and all(orders.stay in (0, leg.seconds) for leg in course.legs if leg.kind == "stay")
        and all(orders.crossing in (None, leg.plain_seconds) for leg in crossings)
    )


def _berth(world: World, goal: Goal) -> Goal:
    """The goal itself or, for a ship that lies at a place, that place."""
    other = world.ships[goal.id] if goal.kind == "ship" else None
    if other is None or other.place is None or other.course:
        return goal
    return Goal("port" if other.place in world.state.ports else "body", other.place)


def plot(world: World, ship: Ship, orders: Itinerary) -> Course:
    """The course that these orders give, from where the ship is. It may roll dice and note a crossing."""
    plotter = _Plotter(world, ship, orders)
    # `wanted` is the stop that the ship will miss, if the Flow carries it somewhere else.
    wanted = None if orders.portal is None or plotter.pass_through(orders.portal) else orders.portal
    for index, stop in enumerate(() if wanted else orders.stops):
        if index and orders.stay:
            plotter.add("stay", plotter.legs[-1].goal, orders.stay)
        if not plotter.visit(stop):
            wanted = stop
            break
    first = replace(plotter.legs[0], start=plotter.origin)
    course = Course((first, *plotter.legs[1:]), plotter.done, orders.push, orders.weather, wanted=wanted)
    course = aiming.aimed(world, ship, course)
    if (seconds := (course.arrives_at or 0) - world.now) > limits.DAYS * DAY:
        raise Refusal(f"that voyage takes {say_duration(seconds)}; the limit is {limits.DAYS:,} days")
    return course


class _Plotter:
    """Follows where the ship will be as legs are added."""

    def __init__(self, world: World, ship: Ship, orders: Itinerary) -> None:
        self.world, self.ship, self.orders = world, ship, orders
        self.legs: list[Leg] = []
        self.system, self.beyond, self.place = ship.system, ship.beyond, ship.place
        self.origin = places.position(world, ship)
        self.done = 0  # the seconds of the first leg that are already sailed
        self.enters = False  # the next cruise enters its system: at the edge, or else at the body `gate`
        self.gate: int | None = None
        # What the Flow's dice gave the course that this one replaces. Giving an order never rolls them again.
        self.earlier = ship.course.legs if ship.course else ()
        body = places.local_world(world, ship)
        if body and ship.place is None:
            # The ship is part of the way up or down, and climbs on from there.
            self.place = body.id
            seconds = aiming.sky_seconds(world, ship, body, orders.weather)
            self.done = seconds * places.height(world, ship) // world.rules.travel.takeoff.feet

    def add(self, kind: LegKind, goal: Goal, seconds: int = 0) -> None:
        leg = Leg(kind, goal, self.system, seconds, beyond=self.beyond)
        if kind == "cruise":
            leg = replace(leg, enters=self.enters, gate=self.gate)
            self.enters, self.gate = False, None
        self.legs.append(leg)

    def visit(self, goal: Goal) -> bool:
        """Add the legs to one stop. False if the Flow takes the ship somewhere else."""
        world = self.world
        goal = _berth(world, goal)
        if goal.id == self.place and (self.legs or self.ship.place is not None):
            raise Refusal(
                f"{self.ship.name} is already at {places.goal_name(world, goal)}; name another place"
            )
        if self.place in world.atlas.system:
            self._sky("takeoff", self.place or 0)
        wanted = goal
        if goal.kind == "port":
            self._leave(goal)
        else:
            goal = self._reach(goal)
            self.add("cruise", goal)
            if goal.kind == "body":
                self._sky("landing", goal.id)
        self.legs[-1] = replace(self.legs[-1], arrives=True)
        self.place = goal.id if goal.kind in ("body", "port") else None
        return goal == wanted

    def pass_through(self, portal: Goal) -> bool:
        """Add the legs through a portal. False if the Flow takes the ship somewhere else on its way there."""
        world = self.world
        if self.ship.place != portal.id:
            if not self.visit(portal):
                return False
            self.legs[-1] = replace(self.legs[-1], arrives=False)
        end = portals.exit_of(world, world.atlas.bodies[portal.id])
        system = world.atlas.system.get(end.id)
        self.system, self.beyond, self.place = system.id if system else self.system, system is None, end.id
        self.add("passage", Goal("body" if system else "port", end.id), world.rules.travel.portal.takes)
        self.legs[-1] = replace(self.legs[-1], gate=portal.id, arrives=True)
        return True

    def _sky(self, kind: LegKind, body: int) -> None:
        world = self.world
        seconds = aiming.sky_seconds(world, self.ship, world.atlas.bodies[body], self.orders.weather)
        self.add(kind, Goal("body", body), seconds)

    def _system_of(self, goal: Goal) -> System:
        world = self.world
        if goal.kind == "body":
            return world.atlas.system[goal.id]
        other = world.ships.get(goal.id)
        if other and (other.beyond or other.system is None):
            raise Refusal(
                message(
                    "{} is not in any system; meet it with `ship join`, or sail where it is bound", other.name
                )
            )
        return world.state.systems[other.system or 0 if other else goal.id]

    def _nesting(self, system: int | None) -> list[System]:
        """A system and those that it is nested in, the outermost first."""
        chain: list[System] = []
        here = self.world.state.systems.get(system or 0)
        while here:
            chain.insert(0, here)
            here = self.world.atlas.system.get(here.within or 0)
        return chain

    def _climb_out(self, keep: list[System]) -> None:
        """Leave nested systems until in one of `keep`, or in the outermost."""
        chain = self._nesting(self.system)
        while len(chain) > 1 and chain[-1] not in keep:
            inner = chain.pop()
            self.add("cruise", Goal("edge", inner.id))
            self.system, self.enters, self.gate = chain[-1].id, True, inner.within

    def _reach(self, goal: Goal) -> Goal:
        """Add the legs into the goal's system. Returns the goal, or where the Flow takes the ship instead."""
        chain = self._nesting(self._system_of(goal).id)
        if not self.beyond:
            self._climb_out(chain)
        if self.beyond or self.system not in [system.id for system in chain]:
            reached = self._leave(Goal("edge", chain[0].id))
            self._portal(reached)
            self.system, self.beyond, self.enters = reached.id, False, True
            if reached.id != chain[0].id:
                return reached
        for inner in chain[[system.id for system in chain].index(self.system or 0) + 1 :]:
            self.add("cruise", Goal("body", inner.within or 0))
            self.system, self.enters = inner.id, True
        return goal

    def _leave(self, far: Goal) -> Goal:
        """Add the legs out past the edge and across to `far`. Returns where the crossing really ends."""
        port = self.place if self.place in self.world.state.ports else None
        if not self.beyond and self.system is not None:
            self._climb_out([])
            edge = Goal("edge", self.system)
            if self.legs or not self._seeks_opening(edge):
                self.add("cruise", edge)
            self._portal(edge)
        self.beyond, midway = True, not (self.legs or port)  # midway: the ship is on a crossing already
        origin = port or (self.ship.left_port if midway else None) or self.system or 0
        if midway and far.id == origin and self.orders.crossing is None:
            # The way back is as long as the way that it has come.
            self.add("crossing", far, aiming.seconds_crossed(self.ship))
            return far
        far = self._stray(far)
        seconds = self._crossing(origin, far)
        if midway and far.id != origin:
            done = aiming.seconds_crossed(self.ship)
            if self.orders.crossing and self.orders.crossing <= done:
                raise Refusal(
                    message(
                        "{} has been crossing for {} already; give a longer --crossing",
                        self.ship.name,
                        say_duration(done),
                    )
                )
            if done:
                self.world.note(self.ship, WarnCrossed(seconds=done), "travel.crossing")
            self.done = seconds if self._seeks_opening(far) else min(seconds, done)
        self.add("crossing", far, seconds)
        return far

    def _seeks_opening(self, edge: Goal) -> bool:
        return any(leg.kind == "portal" and leg.goal == edge for leg in self.earlier[:1])

    def _stray(self, far: Goal) -> Goal:
        """Where a crossing really ends: the Flow takes a ship with no guide to a random system."""
        world = self.world
        outermost = (system.id for system in world.state.systems.values() if system.within is None)
        others = [key for key in outermost if key != self.system]
        if not world.rules.travel.flow or self.ship.guided or far.id not in others or len(others) < 2:
            return far
        if course := self.ship.course:
            # Ordering the same crossing again keeps its roll, so that nobody can roll until it suits them.
            reached = next((leg.goal for leg in self.earlier if leg.beyond and leg.goal.kind == "edge"), None)
            wanted = course.wanted and self._nesting(self._system_of(course.wanted).id)[0].id
            if reached and reached.id in others and far.id in (reached.id, wanted):
                return reached
        roll = world.roller(self.ship, stream="flow")
        face = roll.total(Throw("travel.flow", "system reached", f"1d{len(others)}"))
        reached = Goal("edge", others[face - 1])
        roll.note(Unguided(system=world.state.systems[reached.id].name), "travel.flow")
        return reached

    def _portal(self, edge: Goal) -> None:
        """Add the search for an opening in a system's shell, reusing any roll from the earlier course."""
        flow = self.world.rules.travel.flow
        if not flow or self.ship.opens_portals:
            return
        searches = (leg for leg in self.earlier if leg.kind == "portal")
        leg = next((leg for leg in searches if leg.goal == edge and leg.beyond == self.beyond), None)
        seconds = leg.seconds if leg else self._days(PortalSearch, flow.portal_days)
        if self.ship.course and leg is self.earlier[0]:
            seconds -= self.ship.course.done
        self.add("portal", edge, seconds)

    def _days(self, kind: type[PortalSearch | CrossingRolled], dice: str) -> int:
        roll = self.world.roller(self.ship)
        seconds = DAY * max(0, roll.total(Throw("travel.flow", "days", dice)))
        roll.note(kind(seconds), "travel.flow")
        return seconds

    def _crossing(self, origin: int, far: Goal) -> int:
        """How long a crossing takes: as ordered, or as it took before, or else as rolled in the Flow."""
        world, flow = self.world, self.world.rules.travel.flow
        pair = "-".join(map(str, sorted((origin, far.id))))
        seconds = self.orders.crossing or world.state.crossings.get(pair)
        if seconds is None and flow:
            seconds = self._days(CrossingRolled, flow.crossing_days)
        if seconds is None:
            name = places.goal_name(world, far)
            raise Refusal(
                message("say how long the Astral Sea takes to cross to {}, as in --crossing 12d", name)
            )
        world.update(crossings=world.state.crossings | {pair: seconds})
        return seconds
