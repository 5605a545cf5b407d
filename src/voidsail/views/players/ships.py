"""The party's own ships, as players see them. A ship's place and destination may still be secret."""

from voidsail.model.ship import Ship
from voidsail.rules.voyage.known import UNCHARTED
from voidsail.views.documents import only_fields_of
from voidsail.views.ledger.holdings import job_status, our_hold
from voidsail.views.ledger.wonders import wonders_aboard
from voidsail.views.players.shapes import Foreseen, OurAir, OurHelm, OurShip
from voidsail.views.status.coming import coming, scheduled
from voidsail.views.status.ships import course_known, say_beyond, ship_status
from voidsail.world import places
from voidsail.world.world import World


def _whereabouts(world: World, ship: Ship) -> str:
    if ship.fall:
        return f"falling, {places.height(world, ship):,} ft up"
    if ship.place is not None:
        return f"at {world.atlas.bodies[ship.place].name if world.knows(ship.place) else UNCHARTED}"
    if ship.beyond:
        return f"in {say_beyond(world)}"
    return "under way" if ship.course and not ship.held else "in open space"


def _place_description(world: World, ship: Ship) -> str:
    if ship.place is None or not world.knows(ship.place):
        return ""
    place = world.atlas.bodies[ship.place]
    # A town's description is its own, whatever is hidden about its world.
    is_hidden = "description" in place.hidden_facts and ship.place not in world.state.towns
    return "" if is_hidden else place.description


def _unknown_goal(world: World, ship: Ship) -> str:
    return "wherever its captor goes" if places.led_away(world, ship) else UNCHARTED


def ship_for_players(world: World, ship: Ship) -> OurShip:
    whole = ship_status(world, ship)
    named, timed = course_known(world, ship)
    return only_fields_of(
        OurShip,
        whole,
        air=only_fields_of(OurAir, whole.air),
        helm=only_fields_of(OurHelm, whole.helm),
        whereabouts=_whereabouts(world, ship),
        place_description=_place_description(world, ship),
        bound_for=whole.bound_for if named else _unknown_goal(world, ship),
        arrives_in=whole.arrives_in if timed else None,
        hold=our_hold(world, ship),
        jobs=[job_status(world, job, ship, players=True) for job in ship.jobs],
        fittings=[fitting.name for fitting in ship.fittings],
        wonders=wonders_aboard(world, ship),
    )


def foreseen(world: World, ships: list[Ship]) -> list[Foreseen]:
    """What is coming, as far as players can tell."""
    items = [item for ship in ships for item in coming(world, ship, players=True)] + scheduled(world)
    return [
        only_fields_of(Foreseen, item)
        for item in sorted(items, key=lambda item: item.seconds)
        if not item.secret
    ]
