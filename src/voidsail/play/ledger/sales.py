"""Selling a whole ship."""

from voidsail.errors import Refusal
from voidsail.model.ship import Ship
from voidsail.play.crew import roster
from voidsail.play.ledger import hold, markets, purses, quotes, yard
from voidsail.play.ship import fleet
from voidsail.rules.ledger import charges
from voidsail.text.names import spaced
from voidsail.world.world import World

RULE = "yard.hulls"


def sell(world: World, seller: Ship, sold: Ship) -> None:
    dealer = quotes.require(world, seller, "hulls")
    if (
        sold.fighting
        or sold.place is None
        or markets.key_of(world, sold.place) != markets.require(world, seller).id
    ):
        raise Refusal(f"{sold.name} does not lie at {dealer.name}; it must be brought there to be sold")
    hold.require_room(world, seller, hold.used(sold))
    yard.cancel(world, sold)
    sold = world.ships[sold.id]
    purses.absorb(world, seller, sold, f"the coin of {sold.name}", RULE)
    price = charges.ship_resale(sold, dealer.point, world.rules)
    purses.receive(world, seller, price, "sale", f"the {spaced(sold.hull_name)} {sold.name}", RULE)
    spare = [] if sold.helm.stopped in ("missing", "broken") else [yard.spare_helm(sold.helm.kind)]
    for lot in (*sold.hold, *spare):
        hold.transship(world, sold, seller, lot)
    rations = seller.rations if sold.rations is None else (seller.rations or 0) + sold.rations
    world.amend(seller, jobs=seller.jobs + sold.jobs, rations=rations)
    for creature in world.crew(sold):
        world.amend(creature, ship=seller.id)
    if world.state.party == sold.id:
        world.update(party=seller.id)
    fleet.strike_off(world, world.ships[sold.id])
    roster.check_newcomers(world, world.ships[seller.id])
