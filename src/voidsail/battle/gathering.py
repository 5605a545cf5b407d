"""Bringing ships together for a battle."""

from collections.abc import Sequence

from voidsail.errors import Refusal
from voidsail.events.ship import ShipCrewed
from voidsail.events.voyage import CourseDropped
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import monsters
from voidsail.play.ship.crewing import fill_crew, unused_ship_name
from voidsail.play.ship.fleet import add_ship, new_ship, reveal
from voidsail.play.voyage import convoys
from voidsail.text.message import message
from voidsail.world.places import alongside, beside
from voidsail.world.world import World


def cannot_fight(world: World, ship: Ship) -> str | None:
    """Why the ship cannot be brought to a battle, if it cannot. An empty ship will be given a crew."""
    muster = world.muster(ship)
    if not muster.signed_on and ship.air.quality == "deadly":
        return message("{} is an empty hulk with deadly air; `ship join` comes alongside it", ship.name)
    if muster.signed_on and not muster.conscious:
        return message("nobody aboard {} is conscious, so it cannot fight; see `status`", ship.name)
    return None


def gather(
    world: World, chosen: Sequence[Ship | Creature | str], at: Ship | None = None
) -> list[Ship | Creature]:
    """Bring ships and monsters to one place, onstage and crewed. A hull's or monster's name makes one."""
    there = [entrant for entrant in chosen if isinstance(entrant, Ship)]
    # Unless told where, they meet at a ship of the party's, or else at one that is onstage.
    meeting = at or max(there, key=lambda ship: (world.of_party(ship), not ship.offstage), default=None)
    found = []
    for entrant in chosen:
        if isinstance(entrant, str) and entrant not in world.rules.hulls:
            entrant = monsters.of_kind(world, entrant)
        if isinstance(entrant, Creature):
            found.append((monsters.reveal(world, entrant, meeting) if entrant.offstage else entrant).id)
            continue
        if isinstance(entrant, str):
            ship = new_ship(world, unused_ship_name(world, entrant.capitalize()), entrant)
            ship = add_ship(world, alongside(world, ship, meeting) if meeting else ship)
        elif entrant.offstage:
            is_host = meeting and meeting.id == entrant.id
            ship = reveal(world, world.ships[entrant.id], None if is_host else meeting)
        else:
            ship = world.ships[entrant.id]
            if meeting and meeting.id != entrant.id and not beside(world, ship, meeting):
                convoys.leave(world, ship)
                world.put(ship := alongside(world, world.ships[entrant.id], meeting))
            if entrant.course and not ship.course:
                world.note(ship, CourseDropped(), "travel.route")
        if why := cannot_fight(world, ship):
            raise Refusal(why)
        if not world.muster(ship).signed_on:
            grade = world.rules.combat.bare.quality
            fill_crew(world, ship, grade, ship.hull.max_crew)
            world.note(ship, ShipCrewed(count=world.muster(ship).signed_on, quality=grade), "combat.bare")
        found.append(ship.id)
        meeting = world.ships[meeting.id] if meeting else None
    return [world.ships.get(key) or world.creatures[key] for key in found]
