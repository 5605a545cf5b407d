"""Work in the yard, on the clock."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention
from voidsail.events.ledger import WorkCancelled, WorkDone, WorkOrdered
from voidsail.model.ledger import Lot, Work
from voidsail.model.ship import Ship
from voidsail.play.ledger import hold, purses
from voidsail.rules.ledger import charges
from voidsail.text.names import key_as_words
from voidsail.text.numbers import plural
from voidsail.world.world import World

RULES = {"repair": "yard.repair", "weapon": "yard.arms", "fitting": "yard.fittings", "helm": "yard.helms"}


def title(work: Work) -> str:
    if work.kind == "repair":
        return f"repairs worth {plural(work.points, 'hit point')}"
    return f"the {key_as_words(work.name)}" + (" helm" if work.kind == "helm" else "")


def spare_helm(kind: str) -> Lot:
    return Lot(f"{key_as_words(kind)} helm", helm=kind)


def order(world: World, ship: Ship, work: Work) -> None:
    purses.spend(world, ship, work.cost, "yard", title(work), RULES[work.kind])
    if work.spare:
        hold.take(world, ship, next(lot for lot in ship.hold if lot.helm == work.name), 0)  # it has no weight
    world.amend(ship, works=(*ship.works, work))
    world.note(ship, WorkOrdered(title(work), work.seconds, work.ends_at), RULES[work.kind])


def _refund(world: World, ship: Ship, work: Work, used: int) -> None:
    """Refund unfinished work, less the price of the `used` points of repair."""
    amount = work.cost - (work.cost * used // work.points if used else 0)
    if amount and purses.purse_of(world, ship):
        purses.receive(world, ship, amount, "yard", f"refund for {title(work)}", RULES[work.kind])


def cancel(world: World, ship: Ship) -> None:
    """Stop all work. Repairs made so far are kept and paid for; the rest is refunded."""
    world.amend(ship, works=())
    for work in ship.works:
        points = work.points * max(0, work.seconds - (work.ends_at - world.now)) // work.seconds
        after, used = charges.mended(world.ships[ship.id], work, 0 if ship.wrecked else points, world.rules)
        world.put(after)
        world.note(ship, WorkCancelled(title(work), used), RULES[work.kind])
        _refund(world, ship, work, used)
        if work.spare:
            hold.stow(world, ship, spare_helm(work.name))


def settle(world: World, ship: Ship) -> None:
    if ship.works and (ship.wrecked or ship.place != ship.works[0].place):
        cancel(world, ship)


def due(world: World, ship: Ship) -> int | None:
    return ship.works[0].ends_at if ship.works else None


def tick(world: World, ship: Ship) -> None:
    if not ship.works or ship.works[0].ends_at != world.now:
        return
    work, *rest = ship.works
    world.put(replace(charges.after_work(ship, work, world.rules), works=tuple(rest)))
    if work.fitting:
        purses.end_goal_for(world, ship, work.fitting)
    attention = Attention.PLAIN if rest else Attention.NOTABLE
    world.note(ship, WorkDone(title(work), not rest), RULES[work.kind], attention)
    if work.kind == "repair":
        _, used = charges.mended(ship, work, work.points, world.rules)
        _refund(world, ship, work, used)  # some may have been mended since the order
    if work.kind == "helm" and ship.helm.stopped not in ("missing", "broken"):
        hold.stow(world, ship, spare_helm(ship.helm.kind))  # the old helm
