"""Quotes for work at the yard where a ship lies. Work that it would not do is refused, with the cause."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.base import FieldOf
from voidsail.model.ledger import Fitting, Market, Work, WorkKind
from voidsail.model.ship import Ship
from voidsail.play.ledger import markets, wonders
from voidsail.play.ship import fleet
from voidsail.play.story import factions
from voidsail.rules.ledger import charges
from voidsail.rules.ship import hull
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.text.money import GOLD
from voidsail.text.names import key_as_words, slug
from voidsail.text.numbers import plural
from voidsail.world.world import World


class Yard(Struct, frozen=True):
    """`point` is the price of mending a hit point, and `a_day` how many the yard mends in a day."""

    name: str
    size: str
    point: int
    a_day: int


def yard_at(world: World, market: Market) -> Yard | None:
    rule = world.rules.yard.repair
    if market.size == "none" or market.size not in rule.gp or market.size not in rule.a_day:
        return None
    if factions.is_closed(world, market):
        return None
    point = rule.gp[market.size] * GOLD
    return Yard(markets.name_of(world, market), market.size, point, rule.a_day[market.size])


def require_yard(world: World, ship: Ship, dealing: Literal["hulls", "helms", ""] = "") -> Yard:
    """The yard where the ship lies. Refuses if there is none, or it does not trade in `dealing`."""
    market = markets.require_market(world, ship)
    factions.refuse_if_closed(world, market)
    if (yard := yard_at(world, market)) is None:
        raise Refusal(f"{markets.name_of(world, market)} is a {market.size}, and has no yard")
    if dealing and yard.size not in (sizes := getattr(world.rules.yard, dealing).at):
        raise Refusal(
            f"{yard.name} is a {yard.size}, and only a {' or '.join(sizes) or 'legend'} deals in {dealing}"
        )
    return yard


def _work(
    world: World, ship: Ship, kind: WorkKind, name: str, cost: int, seconds: int, **more: FieldOf[Work]
) -> Work:
    require_yard(world, ship)
    if ship.wrecked:
        raise Refusal(message("{} is a wreck, past any yard's help; `ship repair` rebuilds it", ship.name))
    start = ship.works[-1].ends_at if ship.works else world.now
    return replace(Work(kind, name, cost, seconds, start + seconds, ship.place or 0), **more)


def repair(world: World, ship: Ship, hp: int | None = None) -> Work:
    """A quote to repair all that is wrong with the ship, or just `hp` hit points."""
    yard, after = require_yard(world, ship), charges.after_all_work(ship, world.rules)
    lost = after.hull.hp - after.hp
    points = charges.repair_points(after, world.rules) if hp is None else hp
    if hp is not None and hp > lost:
        raise Refusal(f"{ship.name} has {plural(lost, 'hit point')} to mend, not {hp:,}")
    if not points:
        raise Refusal(f"{ship.name} needs no {'more repairs' if ship.works else 'repairs'}")
    cost, seconds = points * yard.point, -(-points * DAY // yard.a_day)
    return _work(world, ship, "repair", "repair", cost, seconds, points=points, hp=min(points, lost))


def weapon(world: World, ship: Ship, name: str) -> Work:
    new, after = world.rules.weapons[name], charges.after_all_work(ship, world.rules)
    if not hull.mounts_hold(after.hull, [*(mounted.weapon for mounted in after.weapons), new]):
        raise Refusal(
            message("{} has no {} mount free; `yard remove` takes a weapon off", ship.name, new.mount)
        )
    cost = charges.weapon_price(new, world.rules)
    return _work(world, ship, "weapon", name, cost, world.rules.yard.arms.takes)


def helm(world: World, ship: Ship, kind: str) -> Work:
    """A quote to fit a helm: a spare from the hold, or else a new one."""
    spare, after = any(lot.helm == kind for lot in ship.hold), charges.after_all_work(ship, world.rules)
    if after.helm.kind == kind and after.helm.stopped not in ("missing", "broken"):
        raise Refusal(f"{ship.name} has a {key_as_words(kind)} helm already")
    if (own := fleet.required_helm(world, ship)) not in (None, kind):
        raise Refusal(
            message("{} is built for the {} helm; `ship set --helm` overrules that", ship.name, own)
        )
    require_yard(world, ship, "" if spare else "helms")
    if (cost := 0 if spare else charges.helm_price(kind, world.rules)) is None:
        raise Refusal(f"no yard sells a {key_as_words(kind)} helm")
    return _work(world, ship, "helm", kind, cost, world.rules.yard.helms.takes, spare=spare)


def fitting_from_list(world: World, ship: Ship, name: str) -> tuple[Fitting, int]:
    """A listed fitting as it would be on this ship, and its price. Refuses one that would not fit."""
    after, least = charges.after_all_work(ship, world.rules).hull, world.rules.fittings[name].least_mr
    new, cost = charges.fitting_for(name, after, world.rules)
    _refuse_if_unfit(world, ship, new)
    if (rating := hull.manoeuvre(after, world.rules)) < least:
        raise Refusal(
            f"{key_as_words(name)} needs a manoeuvre rating of {least}, and {ship.name} has {rating}"
        )
    return new, cost


def listed_fitting(world: World, ship: Ship, name: str) -> Work:
    work = fitting(world, ship, *fitting_from_list(world, ship, name))
    market = markets.require_market(world, ship)
    if world.rules.fittings[name].magic and name not in wonders.for_sale(world, market, ship):
        raise Refusal(
            message(
                "the {} is not for sale at {} this month[[; `yard show` lists the wonders that are]]",
                key_as_words(name),
                markets.name_of(world, market),
            )
        )
    return work


def _refuse_if_unfit(world: World, ship: Ship, new: Fitting) -> None:
    after = charges.after_all_work(ship, world.rules)
    if any(slug(old.name) == slug(new.name) for old in after.fittings):
        raise Refusal(f"{ship.name} has the {key_as_words(new.name)} already; each fitting can be had once")
    for figure, by in new.changes.items():  # `mr` is the manoeuvre rating
        now = hull.manoeuvre(after.hull, world.rules) if figure == "mr" else getattr(after.hull, figure)
        if now is None:
            raise Refusal(message("{} states no {}; give it one first with `ship set`", ship.name, figure))
        most = 100 if figure.endswith("mounts") else limits.NUMBER
        limits.within(now + by, 0, most, f"its {figure.replace('_', ' ')}")


def fitting(world: World, ship: Ship, new: Fitting, cost: int) -> Work:
    _refuse_if_unfit(world, ship, new)
    rule = world.rules.yard.wonders if new.magic else world.rules.yard.fittings
    return _work(world, ship, "fitting", new.name, cost, rule.takes, fitting=new)
