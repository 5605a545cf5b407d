"""Setting a course, and sailing it."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import clock, limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg, Request
from voidsail.commands.voyage.advance import RunClock, horizon, refuse_in_battle, refuse_repeats
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.voyage import KeepsCourse, Resumed, SetCourse
from voidsail.model.course import Course
from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.places import patrons
from voidsail.play.ship import envelopes, helms
from voidsail.play.voyage import aiming, convoys, forecast, plotting, portals, voyages
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.text.names import choose, slug
from voidsail.world import places
from voidsail.world.world import World


class VoyageFlags(Request, frozen=True, kw_only=True):
    to: Annotated[str | None, Arg("A body, a port, a ship, edge, or SYSTEM/BODY.", kind="place")] = None
    via: Annotated[tuple[str, ...], Arg("A stop on the way, in order.", kind="place")] = ()
    stay: Annotated[int | None, Arg("How long to stay at each stop on the way.", kind="duration")] = None
    crossing: Annotated[int | None, Arg("How long the crossing between systems takes.", kind="duration")] = (
        None
    )
    push: Annotated[
        bool | None, Arg("Keep the pilot at the helm past their hours, if nobody can relieve them.")
    ] = None
    weather: Annotated[
        str | None, Arg("The weather at take-off and landing, such as heavy-rain, or none.")
    ] = None
    portal: Annotated[str | None, Arg("A portal to go through first.", kind="body")] = None
    force: Annotated[bool, Arg("Go even in a hurricane.")] = False

    def orders(self, world: World, ship: Ship) -> plotting.Itinerary | None:
        """The itinerary that the flags ask for, or None if the ship is to keep the course that it has."""
        if ship.leader:
            if self.to or self.portal:
                leader = world.ships[ship.leader].name
                raise Refusal(
                    message("{} sails with {}; give that the order, or `ship part` them", ship.name, leader)
                )
            return None
        if not self.to and (not self.portal or self.via):
            if self.via or self.weather or self.crossing or self.stay:
                raise Refusal(
                    message("to change the stops, weather or crossing, give the course again with --to")
                )
            return None
        if ship.fall:
            raise Refusal(f"{ship.name} is falling; start its helm first")
        limits.within(len(self.via), 0, limits.STOPS, "the number of stops")
        stops, system = [], None if ship.beyond else ship.system
        portal = finding.goal(world, self.portal, system, sailing=False) if self.portal else None
        if end := portal and portals.exit_of(world, world.atlas.bodies[portal.id]):
            system = world.atlas.system[end.id].id if end.id in world.atlas.system else None
            if portal and end.id == portal.id and self.to:
                raise Refusal(message("{} leads off the map; leave out --to", end.name))
        for name in (*self.via, *filter(None, [self.to])):
            stops.append(finding.goal(world, name, system))
            if stops[-1].id == ship.id:
                raise Refusal(f"{ship.name} cannot sail to itself; name another place")
            system = world.atlas.system[stops[-1].id].id if stops[-1].kind == "body" else system
        if end and stops and stops[0].id == end.id:
            del stops[0]  # the portal comes out there
        orders = plotting.Itinerary(
            tuple(stops), bool(self.push), self._read_weather(world), self.stay or 0, self.crossing, portal
        )
        return None if plotting.same_course(world, ship, orders) else orders

    def amended(self, world: World, course: Course) -> Course:
        """The course that a ship is on, with any new orders for its pilots and the weather."""
        push = course.push if self.push is None else self.push
        weather = course.weather if self.weather is None else self._read_weather(world)
        return replace(course, push=push, weather=weather)

    def _read_weather(self, world: World) -> str | None:
        rule = world.rules.travel.weather
        if self.weather is None or slug(self.weather) in ("none", "clear", "calm"):
            return None
        if rule is None:
            return slug(self.weather)
        short = {"wind": "strong-wind", "strong": "strong-wind", "rain": "light-rain", "snow": "light-snow"}
        short |= {"light": "light-rain", "heavy": "heavy-rain"}
        in_force = {word: weather for word, weather in short.items() if weather in rule.times}
        weather = choose(self.weather, rule.times, "weather", in_force)
        if weather in rule.refused and not self.force:
            raise Refusal(
                message("no ship takes off or lands in a {}; wait, or add --force and risk a crash", weather)
            )
        return weather


def why_cannot_leave(world: World, ship: Ship, *, new_course: bool) -> str | None:
    """Why the ship cannot get under way, or None. Being hove to is no obstacle."""
    why = voyages.why_cannot_sail(world, replace(ship, held=False))
    return why or (voyages.no_pilot(world, ship) if new_course and helms.lacks_pilot(world, ship) else None)


class Sail(VoyageFlags, Command, frozen=True):
    """Set a course, and run the clock to the arrival or the first notable event.

    Without --to, or with the same stops again, the ship carries on along the course that it has.
    """

    words = "sail"
    example = "sail Monarch --to Cinder --through"

    ship: finding.ShipName = None
    through: finding.Through = False
    set_course: Annotated[bool, Arg("Only set the course; leave the clock alone.")] = False
    # A player names only a place. If the ship is to call there anyway, it keeps its other stops too.
    keep_stops: bool = False

    def run(self, world: World) -> None:
        ship = finding.onstage(world, self.ship)
        ship = ship if self.to or self.portal else world.convoy(ship)[0]  # carrying on is up to the leader
        if why := why_cannot_leave(world, ship, new_course=False):
            raise Refusal(message("{} cannot sail: {}", ship.name, why))
        orders = self.orders(world, ship)
        if self.keep_stops and orders and ship.course and ship.course.calls_at(orders.stops[-1].id):
            orders = None
        if why := why_cannot_leave(world, ship, new_course=orders is not None):
            raise Refusal(message("{} cannot sail: {}", ship.name, why))
        if not self.set_course:
            refuse_in_battle(world)
        battle = world.state.battle
        if battle and battle.over and any(fighter.ship == ship.id for fighter in battle.fighters):
            # Sailing on puts a decided battle away.
            world.update(battle=None)
        if orders is None:
            self._carry_on(world, ship)
        else:
            self._set_out(world, ship, plotting.plot(world, ship, orders))
        for member in world.convoy(ship):
            envelopes.cast_off(world, member)
        if world.state.scene or world.state.extras:
            from voidsail.play.story.scenes import sail_on

            sail_on(world, world.ships[ship.id])
        clock.settle(world)
        course = world.ships[ship.id].course
        if course and not self.set_course:
            if self.through:
                refuse_repeats(world, course.arrives_at or world.now)
            RunClock(horizon(world), self.through, ship.id).run(world)

    def _carry_on(self, world: World, ship: Ship) -> None:
        if ship.course is None:
            raise Refusal(message("{} has no course; give one[[, as in: sail --to edge]]", ship.name))
        if self.to:
            world.note(ship, KeepsCourse(), "travel.route")
        if ship.held:
            world.note(ship, Resumed(), "travel.hold")
        if (course := self.amended(world, ship.course)) != ship.course:
            # Clearing the course's `watch` makes the clock aim it again.
            ship = replace(ship, course=replace(course, watch=None))
        world.put(replace(ship, held=False))

    def _set_out(self, world: World, ship: Ship, course: Course) -> None:
        if ship.temporary and course.legs[0].kind == "takeoff":  # a lashed-up wreck breaks apart
            world.put(hull.wreck(ship, world.roller(ship)))
            return
        leaves_a_place = ship.place is not None
        for member in world.convoy(ship):
            voyages.cast_off(world, member, course.legs[0])  # rolls the duties' checks
        if duties.success_counts(world, ship := world.ships[ship.id], "navigate"):
            course = aiming.aimed(world, ship, replace(course, arrives_at=None))
        seconds, place = (course.arrives_at or 0) - world.now, places.goal_name(world, course.goal)
        roll = world.roller(ship, course.goal.id)
        # The game master rolls in secret for where the Flow leads, and for how long it takes.
        secret = world.rules.travel.flow and any(leg.beyond for leg in course.legs)
        attention = Attention.SECRET if secret else Attention.PLAIN
        roll.note(SetCourse(place=place, seconds=seconds, at=course.arrives_at), "travel.route", attention)
        _, players_know_when = places.open_course(world, ship, course)
        if not players_know_when:
            world.withhold(SetCourse, seconds=None, at=None)
        forecast.warn(world, ship, course)
        if leaves_a_place:
            patrons.set_out(world, ship, course)
        world.put(replace(ship, course=course, held=False))
        for member in world.convoy(world.ships[ship.id]):
            convoys.keep_up(world, member)
        for member in world.convoy(ship):
            voyages.begin_leg(world, world.ships[member.id], course.legs[0])
