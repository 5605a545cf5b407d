"""Damage to a ship and to its air, and repairs."""

import re
from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import damage_fighter
from voidsail.commands.request import Arg, missing_field
from voidsail.commands.rolled import DAMAGE, DamageType, OptionalAmount, roll_amount, typed_damage
from voidsail.errors import Refusal
from voidsail.events.air import Breached, BubbleTaken, Repressurised
from voidsail.events.ship import Repaired
from voidsail.model.ship import Cabin, Ship
from voidsail.play.crew.roster import cabin_name
from voidsail.play.ship import helms
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.world.world import World

RULE = "combat.threshold"


def _ship_and_amount(
    world: World, name: str | None, amount: str | int | None
) -> tuple[Ship, str | int | None]:
    """The ship and the amount. In `ship hurt 3d10` and `ship repair 40`, the first word is the amount."""
    named = any(ship.name == name for ship in world.ships.values())
    if amount is None and name and re.match(r"\(?[0-9]+($|[ (x*/])|\(?[0-9]*[dD][0-9]", name) and not named:
        name, amount = None, name
    return finding.ship(world, name), amount


class HurtShip(Command, frozen=True):
    """Deal one hit to a ship. Its damage threshold applies."""

    words = "ship hurt"
    example = "ship hurt Monarch 3d10"

    ship: finding.ShipName = None
    amount: Annotated[str | int | None, DAMAGE] = None
    type: DamageType = None
    ignore_threshold: Annotated[bool, Arg("Deal the damage even if it is below the threshold.")] = False

    def run(self, world: World) -> None:
        ship, given = _ship_and_amount(world, self.ship, self.amount)
        if given is None:
            raise missing_field(HurtShip, "amount")
        if ship.wrecked:
            raise Refusal(f"{ship.name} is a wreck already")
        roll = world.roller(ship)
        dice, kind = typed_damage(given, self.type)
        amount = roll_amount(dice, "damage", RULE, roll)
        threshold = not self.ignore_threshold
        if ship.fighting:
            damage_fighter(world, ship, amount, kind, RULE, threshold=threshold)
        else:
            world.put(hull.damage(ship, amount, kind, RULE, world.rules, roll, threshold=threshold))


class Repair(Command, frozen=True):
    """Restore a ship's hit points or, with no amount, mend it all: holes, weapons and a broken helm too."""

    words = "ship repair"
    example = "ship repair Monarch 40"

    ship: finding.ShipName = None
    amount: OptionalAmount = None
    helm: Annotated[bool, Arg("Mend the helm, and nothing else unless an amount is given.")] = False

    def run(self, world: World) -> None:
        ship, amount = _ship_and_amount(world, self.ship, self.amount)
        mended = ship.helm.stopped == "broken" and (amount is None or self.helm)
        whole, roll = amount is None and not self.helm, world.roller(ship)
        if mended:
            ship = replace(ship, helm=replace(ship.helm, stopped="stopped"))
        if whole:
            weapons = tuple(replace(weapon, damage=0) for weapon in ship.weapons)
            ship = replace(ship, hp=ship.hull.hp, holes=0, wrecked=False, weapons=weapons)
        elif amount is not None and ship.wrecked:
            raise Refusal(f"{ship.name} is a wreck; only a whole repair, with no amount, rebuilds it")
        points = 0 if amount is None else roll_amount(amount, "repair", RULE, roll)
        world.put(ship := hull.mended(ship, points, world.rules))
        roll.note(Repaired(hp=ship.hp, helm=mended))


CabinFlag = Annotated[str | None, Arg("Just this cabin or hold; the whole ship if left out.", kind="name")]


class Breach(Command, frozen=True):
    """Open a sealed hull, or one cabin of it, to space."""

    words = "ship breach"
    example = "ship breach Monarch --cabin hold"

    ship: finding.ShipName = None
    cabin: CabinFlag = None

    def run(self, world: World) -> None:
        ship, cabin = finding.ship(world, self.ship), cabin_name(self.cabin)
        if world.rules.air.breach is None:
            raise Refusal(
                message(
                    "only a sealed hull can be breached[[ (--use air=sealed)]]; "
                    "`expose` puts a creature outside"
                )
            )
        if cabin is None:
            air = replace(ship.air, breached=True)
        else:
            air = replace(ship.air, breached_cabins=tuple(sorted({*ship.air.breached_cabins, cabin})))
        world.put(replace(ship, air=air))
        empty = all(creature.cabin != cabin for creature in world.crew(ship))
        world.note(ship, Breached(cabin=cabin, empty=empty), "air.breach")


class Repressurise(Command, frozen=True):
    """Close a breach and fill it with air again."""

    words = "ship repressurise"
    example = "ship repressurise Monarch"

    ship: finding.ShipName = None
    cabin: CabinFlag = None

    def run(self, world: World) -> None:
        ship, cabin = finding.ship(world, self.ship), cabin_name(self.cabin)
        if cabin and ship.air.breached:
            raise Refusal(message("all of {} is breached; repressurise it without --cabin", ship.name))
        still = tuple(name for name in ship.air.breached_cabins if cabin and name != cabin)
        air = replace(ship.air, breached=False, breached_cabins=still)
        if air == ship.air:
            raise Refusal(message("{} is not breached; `status` shows what is", cabin or ship.name))
        world.put(replace(ship, air=air))
        world.note(ship, Repressurised(cabin=cabin), "air.breach")


class TakeBubble(Command, frozen=True):
    """Take a ship's bubble away, until its helm is started. Only closed cabins keep some air."""

    words = "ship take-bubble"
    example = "ship take-bubble Monarch"

    ship: finding.ShipName = None

    def run(self, world: World) -> None:
        ship, rule = finding.ship(world, self.ship), world.rules.air.taken
        if rule is None:
            raise Refusal(
                message("under these rules a ship has no bubble to take[[; that needs --use air=bubble]]")
            )
        if ship.air.taken:
            raise Refusal(message("the bubble of {} is gone already; `helm start` brings it back", ship.name))
        shut_in = Counter(hand.cabin for hand in world.living(ship) if hand.cabin)
        cabins = tuple(
            Cabin(name, world.now + rule.cabin_air * (count if rule.per_creature else 1))
            for name, count in shut_in.items()
        )
        ship = replace(ship, air=replace(ship.air, taken=True, cabins=cabins))
        world.put(ship)
        world.note(ship, BubbleTaken(), "air.taken")
        if ship.helm.stopped in (None, "out"):
            helms.stop(world, ship, "taken")
