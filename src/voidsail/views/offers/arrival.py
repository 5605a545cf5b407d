"""What can be done with the arrival card of the place where the party lies."""

from collections.abc import Iterator
from typing import get_args

from voidsail.model.ship import Ship
from voidsail.model.story.local import CardLine
from voidsail.text.ids import write_id
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.story.arrival import open_arrival
from voidsail.world.world import World


def card_offers(world: World, ship: Ship) -> Iterator[Offer]:
    if ship.id != world.state.party or ship.place is None:
        return
    if (card := open_arrival(world, ship)) is None:
        yield Offer("ship", "Arrival card", "arrival open", quiet=True)
        return
    here = {"place": write_id(ship.place)}
    for line in get_args(CardLine):
        slot, given = ("arrival", line), here | {"line": line}
        yield Offer(slot, "Roll again", "arrival roll", given, about=f"the {line}", quiet=True, checked=True)
        if line == "person":
            name = [] if card.name else [Blank("name", "Their name", "A stranger not yet named")]
            yield Offer(slot, "Keep as a resident", "arrival keep", given, name, opens_form=bool(name))
        elif line != "sight":
            yield Offer(slot, "Keep as a thread", "arrival keep", given, about=f"the {line}")
    yield Offer("arrival", "Show the players the sight", "arrival reveal", quiet=True)
    yield Offer("arrival", "Put it away", "arrival close", quiet=True)
