"""Ships that sail as one. The leader's course is aimed for all of them, and the others have a copy of it."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.voyage import Follows, HoveTo, LeftConvoy, Slowed
from voidsail.model.ship import Ship
from voidsail.play.ship import envelopes
from voidsail.rules.ship import hull
from voidsail.world import places
from voidsail.world.world import Thing, World


def _rule(ship: Ship) -> str:
    return "travel.tow" if ship.tug else "travel.convoy"


def _aim_again(world: World, ship: Ship) -> None:
    if (course := world.ships[ship.id].course) is not None:
        world.amend(ship, course=replace(course, watch=None, arrives_at=None))


def keep_up(world: World, ship: Ship) -> None:
    """Give a follower its leader's course and position."""
    leader = world.ships[ship.leader or ship.id]
    world.amend(
        ship,
        course=leader.course,
        held=leader.held,
        place=leader.place,
        position=leader.position,
        system=leader.system,
        beyond=leader.beyond,
        crossed=leader.crossed,
        left_port=leader.left_port,
    )


def heave_to(world: World, ship: Ship) -> None:
    """Stop the ship and all that sail with it, if they are under way. They keep their course."""
    if (leader := world.convoy(ship)[0]).course and not leader.held:
        world.amend(leader, held=True)
        world.note(leader, HoveTo(), "travel.hold")


def drop_out_of_cruise(world: World, leader: Ship, sighted: Thing) -> None:
    """Stop a convoy that is cruising, because a ship or a monster is close by."""
    if (leg := places.leg_of(leader)) and leg.kind in ("cruise", "crossing") and not leader.held:
        world.amend(leader, held=True)
        world.roller(leader, sighted.id).note(Slowed(sighted.name), "travel.slow", Attention.NOTABLE)


def can_tow(world: World, tug: Ship, towed: Ship) -> bool:
    most_tons = world.rules.travel.tow.tons_times * hull.tons(tug.hull, world.rules)
    return hull.tons(towed.hull, world.rules) <= most_tons


def join(world: World, ship: Ship, other: Ship, *, towed: bool) -> None:
    """Have `ship` follow `other`, or be towed by it. Any ships that `ship` led come too."""
    if ship.leader:
        leave(world, ship)
    leader = world.convoy(world.ships[other.id])[0]
    for member in world.convoy(world.ships[ship.id]):
        envelopes.cast_off(world, member)
        world.amend(member, leader=leader.id, tug=other.id if towed and member.id == ship.id else member.tug)
        keep_up(world, world.ships[member.id])
    world.roller(ship, other.id).note(Follows(other.name, towed), _rule(world.ships[ship.id]))
    _aim_again(world, leader)


def leave(world: World, ship: Ship) -> None:
    """Take a ship out of its convoy. A follower keeps the course as its own; a towed ship lies still."""
    ship = world.ships[ship.id]
    if ship.leader is None:
        return
    leader, ahead = world.ships[ship.leader], world.ships[ship.tug or ship.leader]
    world.roller(ship, ahead.id).note(LeftConvoy(ahead.name), _rule(ship))
    tows = [towed for towed in world.convoy(ship) if towed.tug == ship.id]
    if ship.tug and (ship.place is not None or places.local_world(world, ship) is None):
        ship = replace(ship, course=None, held=False, position=places.position(world, ship))
    world.put(replace(ship, leader=None, tug=None))
    for towed in tows:
        world.amend(towed, leader=ship.id)
    _aim_again(world, ship)
    _aim_again(world, leader)


def disband(world: World, ship: Ship) -> None:
    """Have a ship stop following, leading and towing."""
    leave(world, ship)
    for member in world.convoy(world.ships[ship.id])[1:]:
        if world.ships[member.id].leader == ship.id:
            leave(world, member)


def settle(world: World, ship: Ship) -> None:
    """Keep a follower with its leader, unless a wreck, a fall or going offstage parts them."""
    if ship.leader is None:
        return
    leader = world.ships[ship.leader]
    lost = any(member.wrecked or member.fall for member in (leader, world.ships[ship.tug or ship.id]))
    if lost or leader.offstage != ship.offstage:
        leave(world, ship)
    else:
        keep_up(world, ship)
