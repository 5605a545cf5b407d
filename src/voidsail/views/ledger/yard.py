"""What a yard offers a ship, each with what it would change."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import asdict

from voidsail.errors import Refusal
from voidsail.model.hull import Weapon
from voidsail.model.ledger import Work
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.ledger import markets, quotes
from voidsail.rules.ledger import charges
from voidsail.rules.ship import hull
from voidsail.text.ids import Mention
from voidsail.text.money import say_tons
from voidsail.views.ledger.holdings import works_of
from voidsail.views.ledger.shapes import Quote, Shift, YardStatus
from voidsail.views.ledger.wonders import FIGURES, wonders_for_sale
from voidsail.world.world import World


def _figures(world: World, ship: Ship) -> dict[str, int]:
    figures = asdict(ship.hull) | {"mr": hull.manoeuvre(ship.hull, world.rules)}
    return {words: figures[figure] for figure, words in FIGURES.items()}


def _quote_for(
    world: World, ship: Ship, name: str, kind: str, quote: Callable[[], Work], about: str = ""
) -> Quote:
    try:
        work = quote()
    except Refusal as refusal:
        return Quote(name=name, kind=kind, about=about, refused=refusal.message)
    start = charges.after_all_work(ship, world.rules)
    end = charges.after_work(start, work, world.rules)
    before, after = _figures(world, start), _figures(world, end)
    if kind == "repair":
        before, after = ({"hit points": state.hp, "holes": state.holes} for state in (start, end))
    changes = [Shift(key, before[key], after[key]) for key in before if before[key] != after[key]]
    return Quote(name=name, kind=kind, cost=work.cost, seconds=work.seconds, changes=changes, about=about)


def _say_weapon(weapon: Weapon) -> str:
    damage = f", {weapon.damage} {weapon.damage_type}".rstrip()
    return f"{weapon.mount} mount" + ("" if weapon.damage == "0" else damage)


def _resales(world: World, ship: Ship, hp_price: int, *, with_ships: bool) -> Iterator[Quote]:
    """What the yard would pay for each kind of the ship's weapons, and for its allies in the same port."""
    for gun in {mounted.name: mounted for mounted in ship.weapons}.values():
        yield Quote(name=gun.name, kind="weapon", cost=charges.mounted_resale(gun, hp_price, world.rules))
    market = markets.market_of(world, ship)
    for other in world.onstage() if with_ships else ():
        if other.id != ship.id and world.allied(ship, other) and markets.market_of(world, other) == market:
            cost = charges.ship_resale(other, hp_price, world.rules)
            yield Quote(name=Mention(other.name, other.id), kind="ship", cost=cost)


def _bare_hulls(rules: Rules) -> Iterator[Quote]:
    for name, figures in rules.hulls.items():
        holds = f"holds {say_tons(hull.capacity(figures, rules))}"
        yield Quote(name=name, kind="hull", cost=charges.hull_price(figures, rules), about=holds)


def yard_status(world: World, ship: Ship) -> YardStatus:
    here, rules = quotes.require_yard(world, ship), world.rules
    offer, market = partial(_quote_for, world, ship), markets.require_market(world, ship)
    sells_hulls, sells_helms = here.size in rules.yard.hulls.at, here.size in rules.yard.helms.at
    sold = (kind for kind in rules.helm.kinds if sells_helms and charges.helm_price(kind, rules))
    kinds = dict.fromkeys([*(lot.helm for lot in ship.hold if lot.helm), *sold])
    fittings = []
    for name, rule in rules.fittings.items():
        if not rule.magic:
            about = "opens portals" if rule.opens_portals else ""
            fittings.append(offer(name, "fitting", partial(quotes.listed_fitting, world, ship, name), about))
    return YardStatus(
        place=here.name,
        size=here.size,
        works=works_of(world, ship),
        repair=offer("repair", "repair", partial(quotes.repair, world, ship)),
        fittings=fittings,
        wonders=wonders_for_sale(world, market, ship),
        weapons=[
            offer(name, "weapon", partial(quotes.weapon, world, ship, name), _say_weapon(weapon))
            for name, weapon in rules.weapons.items()
        ],
        helms=[offer(f"{kind}-helm", "helm", partial(quotes.helm, world, ship, kind)) for kind in kinds],
        hulls=list(_bare_hulls(rules)) if sells_hulls else [],
        buys=list(_resales(world, ship, here.point, with_ships=sells_hulls)),
    )
