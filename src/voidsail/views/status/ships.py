"""A ship as the game master sees it."""

import math
from collections.abc import Iterator

from voidsail.model.course import Leg
from voidsail.model.ship import PORTIONS, Ship
from voidsail.play.crew import duties
from voidsail.play.ledger import hold, morale, purses, stores
from voidsail.play.ledger.wages import wages_due
from voidsail.play.ship import envelopes, helms
from voidsail.rules.ship import air, hull, watches
from voidsail.rules.voyage.known import felt_temperature
from voidsail.text.distances import say_miles
from voidsail.text.message import message
from voidsail.text.money import say_tons
from voidsail.text.numbers import plural
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.ledger.holdings import hold_status, job_status, works_of
from voidsail.views.ledger.shapes import FittingStatus
from voidsail.views.status.shapes import AirStatus, HelmStatus, Remark, ShipStatus
from voidsail.world import places
from voidsail.world.world import World


def say_beyond(world: World) -> str:
    """What lies between the systems."""
    return "the Flow" if places.realm(world, True) == "flow" else "the Astral Sea"


def say_leg(world: World, leg: Leg) -> str:
    verbs = {
        "takeoff": "taking off from",
        "cruise": "cruising to",
        "landing": "landing on",
        "stay": "staying at",
        "passage": "passing through a portal to",
        "portal": "seeking a portal at",
        "crossing": f"crossing {say_beyond(world)} to",
    }
    return f"{verbs[leg.kind]} {places.goal_name(world, leg.goal)}"


def course_known(world: World, ship: Ship) -> tuple[bool, bool]:
    """Whether players know where the ship is bound, and when it will arrive."""
    return places.open_course(world, ship, ship.course) if ship.course else (True, True)


def _named_place(ship: Ship) -> int | None:
    """The id of the place that `_whereabouts` names, if it names any."""
    leg = places.leg_of(ship)
    return ship.place or (leg.goal.id if leg else ship.system)


def _whereabouts(world: World, ship: Ship) -> str:
    if ship.fall:
        feet = places.height(world, ship)
        return f"falling toward {world.atlas.bodies[ship.fall.body].name}, {feet:,} ft up"
    if ship.place is not None:
        return f"at {world.atlas.bodies[ship.place].name}"
    if leg := places.leg_of(ship):
        halted = "hove to" if ship.held else "stopped" if ship.course and ship.course.watch is None else ""
        return f"{halted}, while {say_leg(world, leg)}" if halted else say_leg(world, leg)
    if ship.beyond:
        return f"in {say_beyond(world)}"
    if ship.system is None:
        return "in open space"
    miles = say_miles(math.hypot(*ship.position))
    return f"in open space, {miles} from the centre of {world.state.systems[ship.system].name}"


class ListedShip(Document, kw_only=True):
    """As much of a ship as a list of them shows."""

    id: int
    name: str
    party: bool
    ours: bool
    offstage: bool
    whereabouts: str
    secret_whereabouts: bool
    rations: float | None


def listed_ship(world: World, ship: Ship) -> ListedShip:
    place = _named_place(ship)
    return ListedShip(
        id=ship.id,
        name=ship.name,
        party=ship.id == world.state.party,
        ours=world.of_party(ship),
        offstage=ship.offstage,
        whereabouts=_whereabouts(world, ship),
        secret_whereabouts=place is not None and not world.knows(place),
        rations=None if ship.rations is None else stores.in_rations(ship.rations),
    )


def _captor_name(world: World, ship: Ship) -> str | None:
    captor = world.ships.get(ship.captor or 0) or world.creatures.get(ship.captor or 0)
    return captor.name if captor else None


def _remarks_aboard(world: World, ship: Ship) -> Iterator[Remark]:
    if world.muster(ship).living > ship.hull.max_crew:
        yield Remark("air.supply", "overcrowded")
    if (excess := hold.used_tenths(ship) - hold.capacity(world, ship)) > 0:
        yield Remark(hold.RULE, f"overloaded by {say_tons(excess)}, so nothing more can be stowed")
    if helms.short_handed(world, ship) and not ship.wrecked:
        yield Remark("helm.speed", f"short of its minimum crew of {ship.hull.min_crew}")
    if ship.captor is not None:
        captor = _captor_name(world, ship)
        yield Remark("combat.end", f"captured by {captor}" if captor else "captured")
    if edge := morale.bonus(world, ship):
        text = f"morale is {ship.morale.level:+}: {edge:+} on initiative and attacks"
        yield Remark("crew.morale", f"{text}, and hands may desert" if edge < 0 else text)
    if ship.temporary:
        yield Remark("combat.wreck", "a temporary ship, which can neither land nor take off")
    if ship.air.quality == "none":
        yield Remark("air.fire", "no air: ordinary fire goes out")
    if ship.air.breached_cabins:
        yield Remark("air.breach", f"breached: {', '.join(ship.air.breached_cabins)}")
    if ship.catch is not None:
        yield Remark("travel.fishing", message("a hostile catch is on the line[[ (`fish --beaten`)]]"))


def _remarks_on_surroundings(world: World, ship: Ship) -> Iterator[Remark]:
    system, flow = world.state.systems.get(ship.system or 0), world.rules.travel.flow
    if ship.beyond and flow:
        yield Remark("travel.flow", f"any flame explodes, for ×{flow.flame_times} damage")
    elif ship.beyond:
        yield Remark("travel.sea", "nobody eats or ages, and thought alone flies a creature")
    elif system and ship.place is None and (degrees := felt_temperature(system, world.rules)) is not None:
        yield Remark("travel.temperature", f"space is at {degrees} °F")
    if places.lies_in_heat(world, ship):
        yield Remark("travel.heat", "the heat wears out the crew, hour by hour")


def _remarks_on_other_ships(world: World, ship: Ship) -> Iterator[Remark]:
    rules, slow = world.rules, world.rules.travel.slow
    for other in world.convoy(ship):
        rule = "travel.tow" if other.tug else "travel.convoy"
        if other.id == ship.id and ship.leader:
            leader = world.ships[ship.tug or ship.leader]
            yield Remark(rule, f"{'towed by' if ship.tug else 'follows'} {leader.name}")
        elif (other.tug or other.leader) == ship.id:
            yield Remark(rule, f"{'tows' if other.tug else 'leads'} {other.name}")
    if joined := [other.name for other in world.joined(ship) if other.id != ship.id]:
        down = hull.ship_setting_gravity(world.joined(ship), rules)
        yield Remark(envelopes.meeting_rule(world), f"joined to {', '.join(joined)}")
        text = f"{down.name} sets down" if down else "each ship keeps its own gravity"
        yield Remark("gravity.contact", text)
    elif ship.held and ship.place is None:
        feet = hull.flying_speed(ship.hull, rules)
        pace = f"{slow.miles_per_hour} miles an hour" if slow.miles_per_hour else f"{feet} ft a round"
        for other in world.onstage():
            near = hull.tons(other.hull, rules) >= slow.least_tons and places.beside(world, ship, other)
            if near and other not in world.convoy(ship):
                yield Remark("travel.slow", f"slowed to {pace} by {other.name}")


def _remarks(world: World, ship: Ship) -> Iterator[Remark]:
    """Everything else that applies aboard, each with its rule."""
    yield from _remarks_aboard(world, ship)
    yield from _remarks_on_surroundings(world, ship)
    yield from _remarks_on_other_ships(world, ship)
    if hiding := len(world.muster(ship).stowaways):
        yield Remark("", f"the crew, air and food shown here count {plural(hiding, 'stowaway')}", secret=True)


def _helm(world: World, ship: Ship) -> HelmStatus:
    pilot, rules = helms.pilot_of(world, ship), world.rules.helm
    return HelmStatus(
        running=ship.helm.running,
        pilot=pilot.name if pilot else None,
        speed=helms.speed(world, ship),
        kind=ship.helm.kind,
        rating=helms.rating(world, ship),
        stopped=ship.helm.stopped or (None if ship.helm.running or ship.wrecked else "untended"),
        takes_pilot=helms.kind_of(world, ship).rating is None,
        bill=[world.creatures[key].name for key in world.muster(ship).bill],
        time_on=watches.time_on(pilot.helm_time, rules, world.now) if pilot and rules.watch else None,
        watch=rules.watch.on if rules.watch else None,
        crystal=ship.helm.crystal,
    )


def _hindrance(world: World, ship: Ship) -> str:
    # The rules of voyages are slow to load, and most ships with a course are sailing.
    from voidsail.play.voyage import voyages

    return voyages.why_cannot_sail(world, ship) or "it is waiting"


def ship_status(world: World, ship: Ship) -> ShipStatus:
    rules, course, muster = world.rules, ship.course, world.muster(ship)
    sailing = course is not None and course.watch is not None and course.arrives_at is not None
    system = None if ship.beyond else world.state.systems.get(ship.system or 0)
    purse = purses.purse_of(world, ship)
    _, arrival_is_known = course_known(world, ship)
    return only_fields_of(
        ShipStatus,
        listed_ship(world, ship),
        hull=ship.hull_name,
        hp=ship.hp,
        max_hp=ship.hull.hp,
        ac=ship.hull.ac,
        threshold=ship.hull.threshold,
        complement=ship.hull.max_crew,
        min_crew=ship.hull.min_crew,
        keel=hull.keel(ship.hull, rules),
        tons=hull.tons(ship.hull, rules),
        mr=hull.manoeuvre(ship.hull, rules),
        fly=hull.flying_speed(ship.hull, rules),
        overridden=[figure for figure in ship.overrides if figure != "weapons"],
        holes=ship.holes,
        wrecked=ship.wrecked,
        captured_by=_captor_name(world, ship),
        in_battle=ship.fighting,
        weapons=[mounted.name for mounted in ship.weapons],
        crew=muster.living,
        stowaways=len(muster.stowaways),
        overcrowded=muster.living > ship.hull.max_crew,
        system=system.name if system else None,
        place=None if ship.place is None else world.atlas.bodies[ship.place].name,
        position=[round(miles) for miles in places.position(world, ship)] if system else None,
        bound_for=places.goal_name(world, course.goal) if course else None,
        arrives_in=(course.arrives_at or 0) - world.now if course and sailing else None,
        secret_course=not arrival_is_known,
        held=ship.held,
        hindrance=_hindrance(world, ship) if course and not sailing else None,
        joined=[other.name for other in world.joined(ship) if other.id != ship.id],
        gravity=places.ship_gravity(world, ship),
        ration_feeds=PORTIONS // stores.portions_per_creature(world, ship),
        meals_left=stores.meals_left(world, ship, sailing=sailing),
        shares_food_with=[other.name for other in stores.ships_sharing_food(world, ship, sailing=sailing)],
        air=AirStatus(
            quality=ship.air.quality,
            changes_in=envelopes.worsens_in(world, ship),
            cold=ship.air.cold,
            renewing=envelopes.is_renewing(world, ship),
            used=round(min(1.0, ship.air.used / (2 * ship.air.stage)), 4) if rules.air.supply else None,
            reach=air.reach(ship.hull, rules),
        ),
        helm=_helm(world, ship),
        remarks=list(_remarks(world, ship)),
        notes=ship.notes,
        duties=[name for name in ship.duties.passed if duties.success_counts(world, ship, name)],
        follows=world.ships[ship.leader].name if ship.leader else None,
        towed_by=world.ships[ship.tug].name if ship.tug else None,
        purse=purse.balance if purse else None,
        arrears=purse.arrears if purse else 0,
        payday_in=purse.payday_at - world.now if purse else None,
        wages=wages_due(world, ship) if purse else None,
        morale=ship.morale.level,
        hold=hold_status(world, ship),
        jobs=[job_status(world, job, ship) for job in ship.jobs],
        works=works_of(world, ship),
        fittings=[only_fields_of(FittingStatus, fitting) for fitting in ship.fittings],
    )
