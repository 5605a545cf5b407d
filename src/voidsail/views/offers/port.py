"""What a ship can do with its hold and its jobs, and at the market and yard where it lies."""

from collections.abc import Iterator, Sequence

from voidsail import limits
from voidsail.model.ship import Ship
from voidsail.play.ledger.hold import can_pass
from voidsail.play.ledger.jobs import open_offers
from voidsail.play.places import patrons
from voidsail.text.ids import write_id
from voidsail.views.ledger.shapes import JobStatus, MarketStatus, YardStatus
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.offers.voyage import wait_for_yard
from voidsail.views.status.shapes import ShipStatus
from voidsail.world.world import World

_TENTH = 0.1
_TALKERS = 50


def amounts(market: MarketStatus, room: float, purse: int, *, crystal: bool) -> Iterator[tuple[str, Blank]]:
    """Each thing on sale (crystal only if asked), and its box for how much. `room` is free tons of hold."""
    for good in (good for good in market.goods if good.for_sale):
        most = round(min(good.for_sale or 0, room), 1)
        yield good.name, Blank("amount", f"Buy: {good.name}", least=_TENTH, most=most)
    stores = {"rations": market.ration, "crystal": market.crystal} if crystal else {"rations": market.ration}
    for name, price in stores.items():
        most = min(limits.NUMBER, purse // max(1, price))
        yield name, Blank("amount", f"Buy: {name}", least=1, most=most)


def hold_and_jobs(world: World, ship: ShipStatus) -> Iterator[Offer]:
    this_ship = {"ship": write_id(ship.id)}
    lot = Blank("name", "The cargo", choices={lot.name: lot.name for lot in ship.hold.lots if not lot.job})
    near = (other for other in world.ships.values() if can_pass(world, world.ships[ship.id], other))
    others = {write_id(other.id): other.name for other in near}
    taker = Blank("to", "The ship that takes it", choices=others, sift=True)
    yield Offer("hold", "Remove", "cargo remove", this_ship, [lot], "cargo", opens_form=True)
    part = Blank("tons", "How many tons", least=_TENTH)
    yield Offer("hold", "Move", "cargo move", this_ship, [lot, taker, part], "cargo", opens_form=True)
    for code in (offer.job.id for offer in open_offers(world)):
        yield Offer(("job", code), "Take", "job take", this_ship | {"id": code}, about=code, stays=True)
    for job in ship.jobs:
        held = this_ship | {"id": job.id}
        yield Offer(("job", job.id), "Give up", "job drop", held, (), job.id, "grave", opens_form=True)


def takings(ship: Ship, posted: Sequence[JobStatus]) -> Iterator[Offer]:
    for job in posted:
        given = {"ship": write_id(ship.id), "id": job.id}
        yield Offer(("job", job.id), "Take", "job take", given, about=job.id)


def stocking(world: World, system: int | None) -> Iterator[Offer]:
    """For a system that has no patron, and so has never been stocked."""
    if system and world.knows(system) and not patrons.any_in(world, system):
        yield Offer("stock", "Stock this system", "system stock", {"system": write_id(system)}, checked=True)


def at_market(world: World, ship: Ship, status: ShipStatus, market: MarketStatus) -> Iterator[Offer]:
    this_ship, crystal = {"ship": write_id(ship.id)}, ship.helm.crystal is not None
    room = status.hold.capacity - status.hold.used
    for name, amount in amounts(market, room, status.purse or 0, crystal=crystal):
        yield Offer(("deals", name), "Buy", "market buy", this_ship | {"good": name}, [amount], name)
    wanted = {good.name: good.wanted or 0 for good in market.goods}
    for name in dict.fromkeys(lot.name for lot in status.hold.lots if not lot.job):
        goods = this_ship | {"good": name}
        if name in wanted:
            held = sum(lot.tons for lot in status.hold.lots if lot.name == name)
            most = round(min(held, wanted[name]), 1)
            tons = Blank("tons", f"Sell: {name}", "all", least=_TENTH, most=most, required=False)
            yield Offer(("deals", name), "Sell", "market sell", goods, [tons], name)
        else:
            price = Blank("price", "What it fetches", "100gp")
            yield Offer(("lot", name), "Sell", "market sell", goods, [price], name, opens_form=True)
    yield from takings(ship, market.jobs)
    for quality, left in (("green", None), ("trained", market.trained_hands)):
        number = Blank("number", f"Hire: {quality} hands", "" if left else "count", least=1, most=left)
        hands, wage = this_ship | {"quality": quality}, getattr(world.rules.combat.crew, quality).gp
        yield Offer("hands", "Hire", "market hire", hands, [number], f"{quality} hands", detail=wage)
    officers = (member for member in world.crew(ship) if member.pc or member.station)
    able = (officer for officer in officers if officer.is_available and officer.vitals.conscious)
    bonuses = [(talker, talker.present_traits.bonus("persuasion")) for talker in able]
    bonuses.sort(key=lambda pair: -pair[1])
    talkers = {write_id(talker.id): f"{talker.name} ({bonus:+})" for talker, bonus in bonuses[:_TALKERS]}
    text = f"Haggle, DC {world.rules.market.haggle.dc}"
    yield Offer("haggle", text, "market haggle", this_ship, [Blank("name", "Who haggles", choices=talkers)])


def at_yard(world: World, ship: Ship, yard: YardStatus) -> Iterator[Offer]:
    """The yard's offers. Work that cannot be done is shown greyed, with the reason."""
    this_ship = {"ship": write_id(ship.id)}
    yield from wait_for_yard("works", world, ship)
    if yard.works:
        yield Offer("works", "Cancel the work", "yard cancel", this_ship, style="grave")
    shelves = (
        ("fittings", "Order", "yard repair", "", [] if yard.repair.refused else [yard.repair]),
        ("fittings", "Fit", "yard fit", "what", yard.fittings),
        ("weapons", "Sell", "yard remove", "weapon", [sale for sale in yard.buys if sale.kind == "weapon"]),
        ("weapons", "Fit", "yard fit", "what", [gun for gun in yard.weapons if not gun.refused]),
        ("helms", "Fit", "yard fit", "what", yard.helms),
        ("hulls", "Sell", "yard sell", "sold", [sale for sale in yard.buys if sale.kind == "ship"]),
    )
    for slot, text, words, field, quotes in shelves:
        for quote in quotes:
            given = this_ship | {field: quote.name} if field else this_ship
            about, refused = quote.name, quote.refused
            yield Offer(slot, text, words, given, about=about, stays=True, refused=refused, detail=quote)
    name = Blank("name", "The new ship's name", "A ship not yet named")
    for quote in yard.hulls:
        given = this_ship | {"hull": quote.name}
        yield Offer(
            "hulls", "Buy", "yard buy", given, [name], quote.name, opens_form=True, stays=True, detail=quote
        )
