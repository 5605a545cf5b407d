"""The engineer's actions."""

from msgspec.structs import replace

from voidsail.battle.actions.base import Action
from voidsail.battle.attacks import use_help
from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention, Throw
from voidsail.errors import Refusal
from voidsail.events.battle.fight import FiresOut
from voidsail.events.battle.stations import Battened, Dousing, HolesPatched, Trimmed

RULE = "combat.engineer"


class Patch(Action, frozen=True):
    """Mends a hole."""

    name = "patch"
    station = "engineer"

    def check(self, fight: Fight) -> None:
        if not fight.world.ships[fight.acting.ship].holes:
            raise Refusal(f"{fight.name(fight.acting.ship)} has no hole to patch; choose another action")

    def do(self, fight: Fight) -> None:
        ship = fight.world.ships[fight.acting.ship]
        count = min(ship.holes, fight.rules.engineer.holes * (1 + use_help(fight, ship.id, "engineer")))
        fight.world.put(replace(ship, holes=ship.holes - count))
        fight.note(ship.id, HolesPatched(count=count, holes=ship.holes - count), RULE)


class Douse(Action, frozen=True):
    """Works on every fire aboard. They are all out after a few rounds of it."""

    name = "douse"
    station = "engineer"

    def check(self, fight: Fight) -> None:
        if not fight.current.fires:
            raise Refusal(f"{fight.name(fight.acting.ship)} is not on fire; choose another action")

    def do(self, fight: Fight) -> None:
        own = fight.current
        throw = Throw(RULE, "rounds of dousing", fight.rules.engineer.douse, own=True)
        needed = own.dousing or fight.dice(own.ship, "engineer").total(throw)
        left = max(0, needed - 1 - use_help(fight, own.ship, "engineer"))
        fight.change(own.ship, dousing=left or None, fires=own.fires if left else 0)
        fight.note(own.ship, Dousing(left), RULE)
        if not left:
            fight.seen(own.ship, FiresOut(), RULE)


class BattenDown(Action, frozen=True):
    """Spares the ship all critical effects until its next turn."""

    name = "batten-down"
    station = "engineer"
    aliases = ("batten",)

    def do(self, fight: Fight) -> None:
        fight.change(fight.acting.ship, battened=True)
        fight.note(fight.acting.ship, Battened(), RULE, Attention.ROUTINE)


class Trim(Action, frozen=True):
    """Gives the ship more Speed in its next turn."""

    name = "trim"
    station = "engineer"

    def do(self, fight: Fight) -> None:
        fight.change(fight.acting.ship, trimming=True)
        fight.note(fight.acting.ship, Trimmed(fight.rules.trim.speed), "combat.trim", Attention.ROUTINE)
