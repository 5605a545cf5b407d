"""Taking a prize, and salvaging a wreck."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.voyage.advance import RunClock, refuse_in_battle
from voidsail.errors import Refusal
from voidsail.model.creature import Role
from voidsail.model.ship import Ship
from voidsail.play.ship import prizes
from voidsail.play.ship.fleet import reveal
from voidsail.play.voyage import convoys
from voidsail.text.message import message
from voidsail.world import places
from voidsail.world.world import World


def _refuse_unless_can_plunder(world: World, ship: Ship) -> None:
    if why := prizes.cannot_plunder(world, world.ships[ship.id]):
        raise Refusal(message("{}; name another with --ship", why))


def _ready_to_plunder(world: World, ship: Ship, other: Ship) -> tuple[Ship, Ship]:
    """Close the battle if it is decided, check that `ship` may plunder `other`, and return both afresh."""
    if ship.id == other.id:
        raise Refusal(message("{} cannot do that to itself; name the other with --ship", ship.name))
    if (battle := world.state.battle) and {ship.id, other.id} & {fighter.ship for fighter in battle.fighters}:
        from voidsail.battle.fight import Fight
        from voidsail.commands.battle.ending import EndBattle

        # Try it on a copy first, so that a refusal comes before the battle is ended.
        fight = Fight(world.copy(), battle)
        fight.reckon()
        if not fight.over:
            raise Refusal(message("the battle is still on; win it first, or use `battle end`"))
        fight.save()
        _refuse_unless_can_plunder(fight.world, ship)
        EndBattle().run(world)
    ship, other = world.ships[ship.id], world.ships[other.id]
    if not places.beside(world, ship, other):
        raise Refusal(message("{} is not with {}; sail to it, or `ship join` them", ship.name, other.name))
    _refuse_unless_can_plunder(world, ship)
    return ship, other


class TakePrize(Command, frozen=True):
    """Take a captured ship: its crew become prisoners, its coin is yours, and it follows or is towed."""

    words = "ship take"
    example = "ship take Shrike"

    prize: Annotated[str, Arg("The ship that has yielded.", positional=True, kind="ship")]
    others: Annotated[
        tuple[str, ...], Arg("More of the prize crew.", positional=True, kind="creature", form="never")
    ] = ()
    crew: Annotated[
        tuple[str, ...], Arg("The prize crew; those who can be spared if left out.", kind="creature")
    ] = ()
    ship: Annotated[str | None, Arg("The captor; the one that it yielded to if left out.", kind="ship")] = (
        None
    )

    def run(self, world: World) -> None:
        prize = finding.onstage(world, self.prize)
        usual = next((ship.name for ship in world.onstage() if ship.id == prize.captor), None)
        captor, prize = _ready_to_plunder(world, finding.onstage(world, self.ship or usual), prize)
        if prize.wrecked:
            raise Refusal(message("{} is a wreck; `ship salvage` sifts it", prize.name))
        if not prizes.can_take(world, captor, prize):
            if prizes.has_yielded(prize) or world.allied(captor, prize):
                raise Refusal(f"{prize.name} is taken already")
            raise Refusal(f"{prize.name} has not yielded, and has a crew that can fight")
        named = finding.living(world, names) if (names := (*self.crew, *self.others)) else []
        for hand in named:
            if hand.ship not in (captor.id, prize.id) or not hand.is_available:
                raise Refusal(f"{hand.name} is not aboard {captor.name}, and cannot go across")
        prizes.take(world, captor, prize, named)


class SalvageWreck(Command, frozen=True):
    """Search a wreck, once, for its survivors, its coin, its helm and half its cargo. This takes an hour."""

    words = "ship salvage"
    example = "ship salvage Shrike"

    wreck: Annotated[str, Arg("The wreck.", positional=True, kind="ship")]
    role: Annotated[Role | None, Arg("The role that its survivors get aboard.", name="as")] = None
    ship: finding.ShipFlag = None

    def run(self, world: World) -> None:
        ship, wreck = finding.onstage(world, self.ship), finding.ship(world, self.wreck)
        if not prizes.can_salvage(wreck):
            raise Refusal(f"{wreck.name} " + ("has been sifted already" if wreck.sifted else "is no wreck"))
        ship, wreck = _ready_to_plunder(world, ship, reveal(world, wreck, ship) if wreck.offstage else wreck)
        refuse_in_battle(world)
        convoys.heave_to(world, ship)
        prizes.salvage(world, world.ships[ship.id], wreck, self.role)
        RunClock(world.now + world.rules.combat.salvage.takes, through=True).run(world)
