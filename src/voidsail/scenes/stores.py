"""What a scene gives and takes: only what there is, or what fits. What a ship does not count is only told."""

from msgspec.structs import replace

from voidsail.dice.money import parse_money
from voidsail.events.scenes import Fortune, SceneIdle
from voidsail.model.ledger import Lot
from voidsail.model.scenes import ANY_GOOD, Aboard, Cargo, Coin, Effect, Rations
from voidsail.model.ship import Ship
from voidsail.play.crew import provisions, roster
from voidsail.play.ledger import hold, morale, purses
from voidsail.play.ship import crewing, envelopes
from voidsail.play.story.drawing import RULE
from voidsail.rules.combat import crews
from voidsail.rules.ship import air
from voidsail.text.durations import DAY
from voidsail.world.world import World


def lacks(world: World, ship: Ship, effect: Effect) -> bool:
    """Whether this is sure to ask for more than the ship has."""
    match effect:
        case Coin(amount, True) if purse := purses.purse_of(world, ship):
            return parse_money(amount).least > purse.balance
        case Cargo(_, tenths) if tenths < 0:
            return sum(lot.tenths for lot in _stock(world, ship, effect)) < -tenths
        case Rations(seconds) if ship.rations is not None:
            return _daily(world, ship) * -seconds // DAY > ship.rations
    return False


def _daily(world: World, ship: Ship) -> int:
    return max(1, len(world.muster(ship).eaters)) * provisions.helping(world, ship)


def _stock(world: World, ship: Ship, effect: Cargo) -> list[Lot]:
    goods = world.rules.goods if effect.good == ANY_GOOD else [effect.good]
    return [lot for good in goods for lot in hold.stock(ship, good)]


def rations(world: World, ship: Ship, seconds: int) -> None:
    daily = _daily(world, ship)
    if ship.rations is not None:
        wanted = daily * abs(seconds) // DAY
        moved = wanted if seconds > 0 else -min(wanted, ship.rations)
        world.amend(ship, rations=ship.rations + moved)
        seconds = seconds if abs(moved) == wanted else -(-moved * DAY // daily)
    world.note(ship, Fortune("rations", seconds, ship.rations is not None), RULE)


def fresh_air(world: World, ship: Ship, seconds: int) -> None:
    source, per_second = envelopes.source(world, ship)
    if per_second:
        after = air.after(source.air, per_second, seconds=-seconds)
        world.amend(source, air=replace(after, used=max(0, after.used)))
        seconds = int((source.air.used - max(0, after.used)) / per_second)
    world.note(ship, Fortune("air", seconds, bool(per_second)), RULE)


def coin(world: World, ship: Ship, effect: Coin, reason: str) -> None:
    amount, purse = parse_money(effect.sum).rolled(world.roller(), RULE), purses.purse_of(world, ship)
    amount = min(amount, max(0, purse.balance)) if purse and effect.lost else amount
    if purse and amount:
        (purses.spend if effect.lost else purses.receive)(world, ship, amount, "scene", reason, RULE)
    else:
        world.note(ship, Fortune("coin", -amount if effect.lost else amount, purse is not None), RULE)


def cargo(world: World, ship: Ship, effect: Cargo) -> None:
    if effect.tenths > 0:
        if tenths := min(effect.tenths, hold.room(world, ship)):
            hold.stow(world, ship, Lot(effect.good, tenths))
        world.note(ship, Fortune(effect.good if tenths else "hold", tenths), RULE)
        return
    taken = hold.draw(world, ship, _stock(world, ship, effect), -effect.tenths)
    for what, tenths in [(lot.name, lot.tenths) for lot in taken] or [("hold", 0)]:
        world.note(ship, Fortune(what, -tenths), RULE)


def spirits(world: World, ship: Ship, change: int, reason: str) -> None:
    if morale.counted(world, ship):
        morale.change(world, ship, change, reason)
    elif change:
        world.note(ship, Fortune("morale", change, counted=False), RULE)


def aboard(world: World, ship: Ship, effect: Aboard) -> None:
    most = air.room(ship.hull, world.rules.air.supply)
    count = effect.count if most is None else min(effect.count, most - world.muster(ship).draw.breathers)
    if count <= 0:
        world.note(ship, SceneIdle(f"{ship.name} has no room for {effect.name}"), RULE)
        return
    names = (
        roster.numbered(world, effect.name, count)
        if effect.count > 1
        else [crewing.free_name(world, effect.name)]
    )
    traits = crews.sailor(world.rules.combat.bare.quality, world.rules.combat)
    added = [roster.enlist(world, ship, name, traits, role=effect.role) for name in names]
    roster.note_joined(world, ship, effect.name, added)
    roster.check_newcomers(world, ship)
