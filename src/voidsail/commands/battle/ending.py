"""A surrender, and the end of a battle."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import DECIDED, NO_BATTLE, fight_in_turn, fighter, open_fight
from voidsail.commands.battle.turns import PlayOn, ships_on_auto
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.battle.fight import BattleClosed
from voidsail.events.voyage import HoveTo, Resumed
from voidsail.world.world import World


class Surrender(Command, frozen=True):
    """A ship surrenders, and is captured. `ship take` then makes it a prize.

    If no ship is named, the ship whose turn it is surrenders.
    """

    words = "battle surrender"
    example = "battle surrender Shrike --to Monarch"

    ship: Annotated[
        str | None,
        Arg("The ship that gives up.", positional=True, kind="ship", form="required"),
    ] = None
    to: Annotated[str | None, Arg("Its captor; the nearest enemy if left out.", kind="ship")] = None

    def run(self, world: World) -> None:
        fight = open_fight(world) if self.ship else fight_in_turn(world, None)
        ship = fighter(fight, self.ship) if self.ship else fight.acting.ship
        # A "silent" ship, with nobody conscious aboard, can still be given up.
        if fight.over or fight.fighters[ship].out not in (None, "silent"):
            raise Refusal(DECIDED if fight.over else f"{fight.name(ship)} is out of the battle already")
        captor = fighter(fight, self.to) if self.to else None
        if captor and fight.fighters[captor] not in fight.enemies(ship):
            raise Refusal(f"{fight.name(captor)} is not an enemy that is still fighting; name one that is")
        turns.surrender(fight, ship, captor)
        if fight.turn and fight.turn.ship == ship:
            turns.end_turn(fight)
            PlayOn(ships_on_auto(fight)).play(fight)
        fight.save()


class EndBattle(Command, frozen=True):
    """End the battle, or close one that is already decided. Damage remains, and voyages carry on.

    A ship stays hove to while it is grappled or has someone overboard.
    """

    words = "battle end"
    example = "battle end"

    def run(self, world: World) -> None:
        if world.state.battle is None:
            raise Refusal(NO_BATTLE)
        fight = Fight(world, world.state.battle)
        fight.settle()
        if not fight.over:
            fight.finish(None, "ended")
        elif world.state.battle.over:
            fight.seen(None, BattleClosed(), "combat.end")
        world.update(battle=None)
        for entrant in fight.fighters.values():
            if entrant.out == "fled" and not fight.is_ship(entrant.ship):
                world.amend(world.creatures[entrant.ship], offstage=True)
        for ship in [world.ships[key] for key in fight.fighters if fight.is_ship(key)]:
            if ship.held and ship.course and not (ship.wrecked or ship.leader):
                adrift = any(member.drift for member in world.living(ship))
                stays = adrift or len(world.joined(ship)) > 1 or fight.fighters[ship.id].out == "surrendered"
                world.put(replace(ship, held=stays))
                world.note(ship, (HoveTo if stays else Resumed)(), "travel.hold")
