"""Ships under way on the clock. A course's `watch` is the pilots it counts on, or None while halted."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.air import Scorching
from voidsail.events.helm import NoPilot
from voidsail.events.voyage import Arrived, EnteredFlow, EnteredSea, EnteredSystem, LeftSky, SecureDecks
from voidsail.model.base import earliest
from voidsail.model.course import Course, Goal, Leg
from voidsail.model.ship import Ship
from voidsail.play.crew import duties
from voidsail.play.crew.desertion import roll_desertions
from voidsail.play.ledger import markets
from voidsail.play.overboard import falls
from voidsail.play.places import arrivals
from voidsail.play.ship import helms, mishaps
from voidsail.play.story import threads
from voidsail.play.voyage import aiming, convoys, flights, portals
from voidsail.rules.ship import hull
from voidsail.rules.voyage import orbits
from voidsail.text.durations import say_duration
from voidsail.text.message import Message, message
from voidsail.world import places
from voidsail.world.world import World


def progressing(world: World, ship: Ship) -> bool:
    return ship.course is not None and (ship.course.legs[0].kind == "stay" or helms.moving(world, ship))


def due(world: World, ship: Ship) -> int | None:
    """When the ship's leg ends, or its wait for someone overboard, whichever is sooner."""
    course = ship.course
    if course is None or not progressing(world, ship):
        return ship.waits_at
    # One second under way takes the ship out of its place's gravity and air.
    leaving = ship.place is not None and course.legs[0].kind != "stay"
    left = course.legs[0].seconds - course.done
    return earliest(world.now + (min(1, left) if leaving else left), ship.waits_at)


def elapsed(world: World, ship: Ship, later: Ship, seconds: int) -> Ship:
    """Add to `later` the way made in these seconds. `ship` is as it was before them."""
    course = ship.course
    if course is None or not progressing(world, ship):
        return later
    place = ship.place if course.legs[0].kind == "stay" else None
    cruised = ship.cruised + (seconds if helms.cruising(world, ship) else 0)
    return replace(later, course=replace(course, done=course.done + seconds), place=place, cruised=cruised)


def tick(world: World, ship: Ship) -> None:
    if ship.waits_at == world.now:
        world.put(replace(ship, waits_at=None))
    while (course := world.ships[ship.id].course) and course.done >= course.legs[0].seconds:
        _finish_leg(world, world.ships[ship.id], course)


def _finish_leg(world: World, ship: Ship, course: Course) -> None:
    """End the first leg of the course, play what its end brings, and begin the next leg."""
    leg, *rest = course.legs
    here = places.position(world, ship)
    if leg.kind == "cruise" and leg.goal.kind == "ship":
        other = world.ships[leg.goal.id]
        same_system = other.system == ship.system and not other.beyond
        if same_system and orbits.miles_between(here, places.position(world, other)):
            # The other ship has not kept to the course that this one aimed by.
            world.put(replace(ship, course=aiming.aimed(world, ship, replace(course, arrives_at=None))))
            return
    passed = (*course.passed, leg.goal.id) if leg.arrives else course.passed
    ship = replace(
        ship,
        course=replace(course, legs=tuple(rest), done=0, passed=passed) if rest else None,
        crossed=leg.plain_seconds if leg.kind == "crossing" else ship.crossed if leg.beyond else 0,
        place=leg.goal.id if leg.ends_in_port else None,
        position=here,
    )
    world.put(ship)
    if leg.kind == "takeoff":
        left = LeftSky(place=places.goal_name(world, leg.goal))
        world.roller(ship, leg.goal.id).note(left, "travel.takeoff", Attention.ROUTINE)
    if leg.kind in ("takeoff", "landing"):
        mishaps.roll_weather_crash(world, ship, course.weather)
    if leg.kind == "passage":
        portals.pass_through(world, ship, leg)
    if leg.arrives and not world.ships[ship.id].offstage:
        _arrive(world, world.ships[ship.id], leg)
    if rest:
        cast_off(world, world.ships[ship.id], rest[0])
        begin_leg(world, world.ships[ship.id], rest[0])


def _arrive(world: World, ship: Ship, leg: Leg) -> None:
    roll = world.roller(ship, leg.goal.id)
    roll.note(Arrived(place=places.goal_name(world, leg.goal)), "travel.route", Attention.NOTABLE)
    if leg.kind == "landing" and ship.hull.lower_decks and world.rules.gravity.down.plane:
        roll.note(SecureDecks(), "gravity.landed")
    if leg.ends_in_port:
        flights.announce(world, ship, body := world.atlas.bodies[leg.goal.id])
        if world.of_party(ship) and not ship.leader:
            threads.remind(world, ship, body.id)
        if ship.id == world.state.party:
            arrivals.arrive(world, body)
        if places.scorching(world, body):
            world.note(ship, Scorching(), "travel.heat", Attention.NOTABLE)
        if markets.market_at(world, body.id).size != "none":
            roll_desertions(world, ship)
    if leg.goal.kind == "ship":
        slow_others(world, ship)


def cast_off(world: World, ship: Ship, leg: Leg) -> None:
    """Roll the duties' checks, if the ship leaves a world or a port with this leg."""
    if ship.place is not None and leg.kind != "stay":
        duties.make_checks(world, ship, at_sea=places.realm(world, leg.beyond) == "sea")


def begin_leg(world: World, ship: Ship, leg: Leg) -> None:
    """Move the ship into or out of a system. A landing wrecks a raft, and drops anyone overboard."""
    if ship.place is not None or not leg.beyond:
        ship = replace(ship, crossed=0, left_port=ship.place if leg.beyond else None)
        world.put(ship)
    if (leg.beyond, leg.system) != (ship.beyond, ship.system):
        world.put(replace(ship, beyond=leg.beyond, system=leg.system))
        flow = world.rules.travel.flow is not None
        if not leg.beyond and leg.system is not None:
            name = world.state.systems[leg.system].name
            world.roller(ship, leg.system).note(EnteredSystem(place=name), "travel.crossing")
        elif not ship.beyond:
            world.note(ship, (EnteredFlow if flow else EnteredSea)(), "travel.flow" if flow else "travel.sea")
    if leg.kind == "landing" and ship.temporary:
        world.put(hull.wreck(world.ships[ship.id], world.roller(ship)))
    if leg.kind == "landing":
        for creature in world.crew(ship):
            if creature.where == "overboard" and creature.drift:
                falls.drop(world, creature, leg.goal.id, world.rules.travel.takeoff.feet)


def slow_others(world: World, ship: Ship) -> None:
    """A ship has come into view: any that cruises beside it drops out of cruise."""
    if hull.tons(ship.hull, world.rules) < world.rules.travel.slow.least_tons:
        return
    for other in world.onstage():
        leads_another_convoy = other.course and not other.leader and other.id != ship.leader
        if leads_another_convoy and places.beside(world, ship, other):
            convoys.drop_out_of_cruise(world, other, ship)


def abandon(world: World, ship: Ship) -> None:
    """Have a ship give up its course, and lie where it is."""
    here, crossed = places.position(world, ship), aiming.seconds_crossed(ship)
    world.put(replace(ship, course=None, held=False, position=here, crossed=crossed))


def settle(world: World, ship: Ship, *, recheck: bool = False) -> None:
    """Plan a ship's course again if its pilots have changed, or it can sail once more.

    Any ship that is sailing to meet this one then plans again too. `recheck` plans again though the pilots
    are the same, and leaves those other ships alone.
    """
    course = ship.course
    if course is None or ship.leader:
        return
    if ship.wrecked and not ship.fall:
        abandon(world, ship)
        return
    piloted = [member for member in world.convoy(ship) if helms.needs_pilot(world, member)]
    bills = [world.muster(member).pilots for member in piloted]
    manned = all(bills)
    watch = sum(bills, ()) if manned and helms.free_to_sail(world, ship) else None
    if watch == course.watch and not recheck:
        return
    if watch is not None:
        course = aiming.aimed(world, ship, course)
    elif course.watch is not None and not manned:
        lacking = piloted[bills.index(())]
        stop = NoPilot(None if lacking.id == ship.id else lacking.name)
        world.note(ship, stop, "helm.bill", Attention.NOTABLE)
    world.put(replace(ship, course=replace(course, watch=watch)))
    for member in world.convoy(ship)[1:]:
        convoys.keep_up(world, member)
    for member in world.convoy(ship):
        tick(world, world.ships[member.id])
    for other in world.onstage() if not recheck else ():
        if other.course and any(leg.goal == Goal("ship", ship.id) for leg in other.course.legs):
            settle(world, world.ships[other.id], recheck=True)


def _out_of_iron(world: World, ship: Ship) -> bool:
    return helms.burns_iron(world, ship) and not (ship.helm.fuel or helms.iron(world, ship))


def obstacle_and_advice(world: World, ship: Ship) -> tuple[str, str] | None:
    """Why the ship cannot sail now, and what to do about it. None if it can sail."""
    for other in world.convoy(ship)[1:] if not ship.leader else ():
        if found := obstacle_and_advice(world, replace(other, held=False)):
            why, _ = found
            return f"{other.name} sails with it, and {why}", message(" (`ship part` leaves it behind)")
    if ship.tug and not (ship.fighting or ship.works):
        return None
    if ship.wrecked:
        return "it is a wreck", ""
    if ship.fighting:
        return "it is in a battle", message("[[ (`battle end` ends it)]]")
    if ship.works:
        left = say_duration(ship.works[-1].ends_at - world.now)
        advice = message("[[ (`advance` waits, and `yard cancel` stops the work)]]")
        return f"it is in the yard for another {left}", advice
    if ship.helm.stopped == "missing":
        return "it has no helm", message(" (`yard fit` puts one in)")
    if ship.helm.stopped and ship.helm.back_at is None:
        first = message("`ship set --crystal 10d`, then ") if ship.helm.crystal == 0 else ""
        first = message("`ship repair --helm`, then ") if ship.helm.stopped == "broken" else first
        return "its helm is stopped", message(" ({}`helm start`)", first)
    if not ship.helm.running and not ship.helm.stopped:
        return "its helm needs the minimum crew, one of them with the station forgemaster", ""
    if _out_of_iron(world, ship):
        return f"its forge has no {world.rules.helm.forge.burns}", ""
    if helms.needs_pilot(world, ship) and not world.muster(ship).pilots:
        return no_pilot(world, ship), ""
    return ("it is hove to", message("[[ (`ship resume` sails on)]]")) if ship.held else None


def why_cannot_sail(world: World, ship: Ship) -> str | None:
    found = obstacle_and_advice(world, ship)
    return Message(*found) if found else None


def cannot_start(world: World, ship: Ship) -> str | None:
    """Why a helm that is not running could not be started now, if it could not."""
    own = ship.helm
    if own.stopped == "broken":
        return message("it is broken; mend it with `ship repair --helm`")
    if own.back_at is not None:
        return f"it is out for another {say_duration(own.back_at - world.now)}"
    if own.crystal == 0:
        return message("it has no crystal; give it some[[, as in: ship set --crystal 10d]]")
    if own.stopped == "unfed" and _out_of_iron(world, ship):
        return message("its forge has no {}; `cargo add` gives it some", world.rules.helm.forge.burns)
    if ship.wrecked or own.stopped in (None, "missing"):
        return why_cannot_sail(world, ship)
    return no_pilot(world, ship) if helms.lacks_pilot(world, ship) else None


def no_pilot(world: World, ship: Ship) -> str:
    rules = world.rules.helm
    who = "a conscious spellcaster" if rules.pilot.needs_caster else "someone conscious"
    feeds = helms.kind_of(world, ship).feeds_on_pilot
    life = f", with a hit point maximum over {rules.toll.unfit_at}" if feeds else ""
    return f"it has no pilot (it needs {who} aboard, attuned and on its watch bill{life})"


def is_stuck(world: World, ship: Ship) -> bool:
    """Whether the ship has a course but will not sail on by itself."""
    waiting = any(
        member.waits_at is not None or member.helm.back_at is not None or member.fall or member.works
        for member in world.convoy(ship)
    )
    return ship.course is not None and ship.course.watch is None and not waiting
