"""Going over the side, and drifting."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.crew import Punctured
from voidsail.events.overboard import PushedOff, StillAdrift
from voidsail.model.base import Gravity
from voidsail.model.creature import Creature, Drift
from voidsail.play.crew import creatures
from voidsail.play.overboard import drifters, falls
from voidsail.rules.creature import gravity, overboard
from voidsail.text.message import message
from voidsail.world.world import World

Feet = Annotated[int, Arg("The height, in feet.", positional=True, range=(0, 1_000_000))]


class Overboard(Command, frozen=True):
    """Send creatures over the rail. Anyone tethered is held; the others roll a save to catch the rail."""

    words = "overboard"
    example = "overboard Ilsa"

    names: finding.CreatureNames
    ship: finding.Among = None

    def run(self, world: World) -> None:
        found = finding.creatures(world, self.names, self.ship)
        for creature in found:
            if creature.ship is None or not creature.on_ship:
                raise Refusal(f"{creature.name} is {creature.where}, not aboard a ship")
        world.together([creature.id for creature in found], falls.go_over)


class Expose(Command, frozen=True):
    """Put creatures adrift outside the air at once. Anyone already adrift keeps their timers."""

    words = "expose"
    example = "expose Ilsa Pip"

    names: finding.CreatureNames
    feet: Annotated[
        int | None,
        Arg("Their distance from the ship; if left out, they drift from the air's edge.", range=(0, 10**6)),
    ] = None
    ship: finding.Among = None

    def run(self, world: World) -> None:
        for creature in finding.creatures(world, self.names, self.ship):
            if creature.where == "space":
                raise Refusal(
                    message("{} lives in space by itself; `crew move` brings it aboard", creature.name)
                )
            if creature.where == "adrift":
                world.note(creature, StillAdrift(), "exposure.replace")
                continue
            edge, pace = drifters.air_edge(world, creature), world.rules.overboard.drift.feet_per_minute
            drift = Drift(world.now, edge, pace) if self.feet is None else Drift(world.now, self.feet)
            drifters.cast_adrift(world, creature, drift)
            if creature.drift:
                drifters.update_wait(world, creature.ship)


class Push(Command, frozen=True):
    """Move a weightless creature toward its ship: by flying, or pushing off something heavier."""

    words = "push"
    example = 'push Ilsa --off "a spar"'

    name: finding.Group
    away: Annotated[bool, Arg("Move away from the ship instead.")] = False
    stop: Annotated[bool, Arg("Come to rest instead.")] = False
    off: Annotated[str | None, Arg("What it pushes off, if the ship is out of reach.", kind="name")] = None
    ship: finding.Among = None

    def run(self, world: World) -> None:
        for creature in finding.creatures(world, [self.name], self.ship):
            self._push(world, finding.conscious(world, creature.name))

    def _push(self, world: World, creature: Creature) -> None:
        if creature.drift is None or creature.ship is None:
            raise Refusal(f"{creature.name} is {creature.where}, not drifting near a ship")
        if creature.drift.by == "line":
            raise Refusal(f"{creature.name} is being hauled aboard already")
        gap, reach = overboard.distance(creature.drift, world.now), world.rules.gravity.push.feet
        flying = drifters.flying_speed(world, creature)
        if gap > reach and not (self.off or flying):
            raise Refusal(
                message(
                    "{} is {} ft from the ship, with nothing heavier within {} ft; name something with --off",
                    creature.name,
                    f"{gap:,}",
                    reach,
                )
            )
        feet = flying or overboard.push_feet(creature.vitals, creature.present_traits, world.rules)
        if not feet and not self.stop:
            raise Refusal(message("{} has no speed to move with; someone must `rescue` them", creature.name))
        set_drift_pace(world, creature, 0 if self.stop else feet if self.away else -feet)


def set_drift_pace(world: World, creature: Creature, feet: int) -> None:
    """Set a drifting creature's pace, in feet a round; toward the ship is negative."""
    assert creature.drift
    if feet < 0 and overboard.left_behind(drifters.cruised_since(world, creature), world.rules):
        raise Refusal(
            message(
                "the ship has cruised far out of the reach of {}; use `rescue --turn-back`", creature.name
            )
        )
    edge, in_air = drifters.air_edge(world, creature), creature.where == "overboard"
    world.put(replace(creature, drift=overboard.pushed(creature.drift, feet, edge, in_air, world.now)))
    way = "away from" if feet > 0 else "toward"
    world.note(creature, PushedOff(feet=abs(feet), way=way), "gravity.weightless")
    drifters.update_wait(world, creature.ship)


class FallDown(Command, frozen=True):
    """Resolve a fall at once, in the gravity where the creature is."""

    words = "fall"
    example = "fall Pip 60"

    name: finding.Group
    feet: Feet
    gravity: Annotated[Gravity | None, Arg("The gravity, if not that of where the creature is.")] = None
    controlled: Annotated[bool, Arg("The creature controls its descent, so does not catch fire.")] = False
    ship: finding.Among = None

    def run(self, world: World) -> None:
        rules = world.rules.gravity
        for creature in finding.living(world, [self.name], self.ship):
            around = creatures.surroundings(world, creature)
            pull = self.gravity or around.gravity
            gravity.fall_dice(self.feet, pull, rules)  # refuses too many dice
            for feet_so_far in () if self.controlled else gravity.rounds_of(self.feet, pull, rules):
                falls.burn(world, world.creatures[creature.id], feet_so_far, around.air != "none")
            falls.land(world, world.creatures[creature.id], self.feet, pull)


class Puncture(Command, frozen=True):
    """Puncture a sealed suit, so that it no longer protects its wearer."""

    words = "puncture"
    example = "puncture Ilsa"

    name: finding.Group
    ship: finding.Among = None

    def run(self, world: World) -> None:
        for creature in finding.living(world, [self.name], self.ship):
            if "suit" not in creature.present_traits.gear:
                raise Refusal(
                    message("{} wears no intact suit; `crew set --gear suit` gives one", creature.name)
                )
            world.put(replace(creature, punctured=True))
            world.note(creature, Punctured(), "exposure.suit", Attention.PLAIN)
