"""Selling a whole ship."""

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.ship import Ship
from voidsail.play.crew import roster
from voidsail.play.ledger import hold, markets, morale, purses, quotes, yard
from voidsail.play.ship import fleet
from voidsail.rules.ledger import charges
from voidsail.text.message import message
from voidsail.text.names import key_as_words
from voidsail.world.world import World

RULE = "yard.hulls"


def _refuse_unless_owned(world: World, seller: Ship, sold: Ship) -> None:
    """Refuse to sell another's ship. One with no crew is the finder's, unless it is the party's."""
    claimed = world.of_party(sold) or any(creature.role == "crew" for creature in world.living(sold))
    if claimed and not world.allied(seller, sold):
        raise Refusal(
            message(
                "{} is not for {} to sell; `ship take` makes a prize of a beaten ship, "
                "and `ship set --ours` gives one to the party",
                sold.name,
                seller.name,
            )
        )


def _move_crew(world: World, seller: Ship, sold: Ship, *, replaced: bool) -> None:
    """Move a sold ship's crew to the seller. Each keeps their station, unless they have one there already.

    If the seller has `replaced` the sold ship as the party's home, so do those who moved earlier.
    """
    aboard = world.crew(sold)
    morale.carry_over(world, aboard, seller)
    for creature in aboard:
        world.amend(creature, ship=seller.id)
    moved = {creature.id for creature in aboard}
    for creature in list(world.creatures.values()):
        if creature.left == sold.id:
            world.amend(creature, left=seller.id)
        if berth := creature.berths.get(sold.id):  # the post that it had on the sold ship
            follows = creature.id in moved or (replaced and seller.id in (creature.ship, creature.left))
            station = berth.station if follows and creature.role == "crew" else None
            others = {key: kept for key, kept in creature.berths.items() if key != sold.id}
            world.amend(creature, station=creature.station or station, berths=others)


def sell(world: World, seller: Ship, sold: Ship) -> None:
    """Sell a ship to the yard. Its coin, cargo, helm, jobs, rations and crew go to the `seller`."""
    dealer = quotes.require_yard(world, seller, "hulls")
    _refuse_unless_owned(world, seller, sold)
    market = markets.require_market(world, seller)
    if sold.fighting or sold.place is None or markets.key_of(world, sold.place) != market.id:
        raise Refusal(f"{sold.name} does not lie at {dealer.name}; it must be brought there to be sold")
    hold.require_room(world, seller, hold.used_tenths(sold))
    replaced = sold.id in (world.state.party, seller.banker)
    yard.cancel(world, sold)
    sold = world.ships[sold.id]
    purses.take_coin_of(world, seller, sold, f"the coin of {sold.name}", RULE)
    price = charges.ship_resale(sold, dealer.point, world.rules)
    purses.receive(world, seller, price, "sale", f"the {key_as_words(sold.hull_name)} {sold.name}", RULE)
    spare = [] if sold.helm.stopped in ("missing", "broken") else [yard.spare_helm(sold.helm.kind)]
    for lot in (*sold.hold, *spare):
        hold.transship(world, sold, seller, lot)
    world.amend(seller, jobs=seller.jobs + sold.jobs, tackle=seller.tackle or sold.tackle)
    if sold.rations is not None and (replaced or seller.rations is not None):
        world.amend(seller, rations=(seller.rations or 0) + sold.rations)
    if replaced and not seller.helm.bill:
        world.amend(seller, helm=replace(seller.helm, bill=sold.helm.bill))
    _move_crew(world, seller, sold, replaced=replaced)
    if world.state.party == sold.id:
        world.update(party=seller.id)
    fleet.remove_ship(world, world.ships[sold.id])
    roster.check_newcomers(world, world.ships[seller.id])
