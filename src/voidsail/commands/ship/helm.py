"""The watch bill, stopping and starting a helm, and duels for it."""

from typing import Annotated, Literal

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.helm import BillSet
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.overboard import falls
from voidsail.play.ship import helms
from voidsail.play.ship.duels import duel
from voidsail.play.voyage import voyages
from voidsail.rules.creature import gravity
from voidsail.rules.ship import helm
from voidsail.text.message import message
from voidsail.world import places
from voidsail.world.world import World


def _require_pilot(world: World, ship: Ship, creature: Creature) -> None:
    if helms.kind_of(world, ship).rating is not None:
        raise Refusal(f"the {ship.helm.kind} helm of {ship.name} takes no pilot")
    if creature.ship != ship.id:
        raise Refusal(message("{} is not aboard {}; `crew move` brings them", creature.name, ship.name))
    if creature.hidden:
        raise Refusal(message("{} is in hiding; bring them out with `crew set --no-hidden`", creature.name))
    if creature.unattuned:
        raise Refusal(f"{creature.name} lost a duel, and cannot attune until free of exhaustion")
    if not helm.has_life_for_helm(creature, helms.kind_of(world, ship), world.rules.helm):
        raise Refusal(
            f"the helm of {ship.name} feeds on its pilot, and {creature.name} has too little life for it"
        )
    if not helm.can_pilot(creature.present_traits, world.rules.helm):
        raise Refusal(
            message(
                "only a spellcaster can pilot, and {} is not one; see `crew set --spellcaster`", creature.name
            )
        )


class Watch(Command, frozen=True):
    """Set the watch bill: the pilots, in order. The first who is fit takes the helm."""

    words = "helm watch"
    example = "helm watch Monarch Ilsa Odo"

    ship: finding.NamedShip
    pilots: Annotated[
        tuple[str, ...], Arg("The pilots; with none, the usual bill.", positional=True, kind="creature")
    ] = ()

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        pilots = [
            pilot
            for name in self.pilots
            for pilot in finding.living(world, [name], ship.name if name.startswith("@") else None)
        ]
        for pilot in pilots:
            _require_pilot(world, ship, pilot)
            world.amend(pilot, unseated=False)
        bill = tuple(dict.fromkeys(pilot.id for pilot in pilots))
        ship = replace(ship, helm=replace(ship.helm, bill=bill, pilot=None))
        world.put(ship)
        names = ", ".join(world.creatures[key].name for key in world.muster(ship).bill)
        world.note(ship, BillSet(pilots=names or "empty"), "helm.bill")


class Stop(Command, frozen=True):
    """Stop a ship's helm. In a world's sky, the ship then falls."""

    words = "helm stop"
    example = "helm stop Monarch --why broken"

    ship: finding.ShipName = None
    why: Annotated[Literal["stopped", "broken", "spent", "empty", "drained"], Arg("The cause.")] = "stopped"
    height: Annotated[
        int | None, Arg("It is this many feet above the world that it is at.", range=(1, 1_000_000))
    ] = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        if ship.helm.stopped == "missing":
            raise Refusal(f"{ship.name} has no helm to stop")
        stays_stopped = ship.helm.stopped is not None and ship.helm.back_at is None
        if stays_stopped and self.why in (ship.helm.stopped, "stopped"):
            raise Refusal(message("the helm of {} is stopped already; `helm start` starts it", ship.name))
        body = places.local_world(world, ship)
        if self.height and body is None:
            raise Refusal(message("{} is not at a world, so it has no height; leave out --height", ship.name))
        # A broken helm stays broken, whatever else stops it.
        helms.stop(world, ship, self.why)
        if ship.helm.stopped == "broken":
            world.amend(ship, helm=replace(world.ships[ship.id].helm, stopped="broken"))
        if self.height and body:
            gravity.fall_dice(self.height, body.gravity, world.rules.gravity)  # refuses too many dice
            falls.drop_ship(world, world.ships[ship.id], body.id, self.height)


class Start(Command, frozen=True):
    """Start a ship's helm."""

    words = "helm start"
    example = "helm start Monarch"

    ship: finding.ShipName = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        if ship.helm.running:
            raise Refusal(f"the helm of {ship.name} is running already")
        if why := voyages.cannot_start(world, ship):
            raise Refusal(message("the helm of {} cannot start: {}", ship.name, why))
        helms.start(world, ship)


class Duel(Command, frozen=True):
    """Fight the pilot for the ship, from a second helm."""

    words = "helm duel"
    example = "helm duel Monarch Odo"

    ship: finding.NamedShip
    challenger: Annotated[str, Arg("Who tries to take over.", positional=True, kind="creature")]

    def run(self, world: World) -> None:
        ship, challenger = finding.ship(world, self.ship), finding.conscious(world, self.challenger)
        _require_pilot(world, ship, challenger)
        if challenger.where != "aboard":
            raise Refusal(
                message("{} is {}, not at a helm; `rescue` them first", challenger.name, challenger.where)
            )
        holder = helms.pilot_of(world, ship)
        if holder is None or holder.id == challenger.id:
            raise Refusal(message("nobody else is at the helm of {}; `helm watch` seats a pilot", ship.name))
        duel(world, ship, challenger, holder)
