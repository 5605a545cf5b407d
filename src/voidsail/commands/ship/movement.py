"""Heaving to, resuming, and ships that touch."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.ship import SetsDown, ShipsJoined
from voidsail.events.voyage import CourseDropped, Resumed
from voidsail.play.ship import envelopes, mishaps
from voidsail.play.voyage import convoys, voyages
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.world import places
from voidsail.world.world import World


class Hold(Command, frozen=True):
    """Heave to. The helm runs, and the course is kept unless it is dropped."""

    words = "ship hold"
    example = "ship hold Monarch"

    ship: finding.ShipName = None
    drop_course: Annotated[bool, Arg("Give up the course, and lie where it is.")] = False

    def run(self, world: World) -> None:
        ship = world.convoy(finding.onstage(world, self.ship))[0]  # the leader, if it follows one
        if ship.course is None:
            raise Refusal(f"{ship.name} has no course, so it is at rest already")
        if self.drop_course:
            if ship.place is None and places.local_world(world, ship):
                raise Refusal(
                    message(
                        "{} is in a world's sky; give it a new course with `sail --to` instead", ship.name
                    )
                )
            voyages.abandon(world, ship)
            world.note(ship, CourseDropped(), "travel.hold")
        elif ship.held:
            raise Refusal(message("{} is hove to already; `ship resume` sails on", ship.name))
        else:
            convoys.heave_to(world, ship)


class Resume(Command, frozen=True):
    """Take up the course again, without running the clock."""

    words = "ship resume"
    example = "ship resume Monarch"

    ship: finding.ShipName = None

    def run(self, world: World) -> None:
        ship = world.convoy(finding.onstage(world, self.ship))[0]  # the leader, if it follows one
        if not ship.held:
            raise Refusal(f"{ship.name} is not hove to")
        world.amend(ship, held=False)
        world.note(ship, Resumed(), "travel.hold")
        envelopes.cast_off(world, ship)


class Join(Command, frozen=True):
    """Bring one ship alongside another, wherever it was, so that their air meets. Both heave to."""

    words = "ship join"
    example = "ship join Monarch Shrike"

    ship: Annotated[str, Arg("The ship that approaches.", positional=True, kind="ship")]
    other: Annotated[str, Arg("The ship that is approached.", positional=True, kind="ship")]
    askew: Annotated[bool, Arg("They touch at an angle, so one crew tumbles.")] = False

    def run(self, world: World) -> None:
        ship, other = finding.onstage(world, self.ship), finding.onstage(world, self.other)
        if other in world.joined(ship):
            raise Refusal(f"{ship.name} and {other.name} are together already; name two ships that are apart")
        if ship.fighting or other.fighting:
            raise Refusal(
                message("in a battle, ships come together by a gunner's grapple[[; see `battle act --help`]]")
            )
        for moved in world.joined(ship):
            if not places.beside(world, moved, other):
                convoys.leave(world, moved)
            world.put(places.alongside(world, world.ships[moved.id], other))
        envelopes.join(world, world.ships[ship.id], other)
        world.roller(ship, other.id).note(ShipsJoined(other=other.name), envelopes.meeting_rule(world))
        for touching in world.joined(ship):
            convoys.heave_to(world, world.ships[touching.id])
        if down := hull.ship_setting_gravity(world.joined(ship), world.rules):
            world.note(down, SetsDown(), "gravity.contact")
        if self.askew:
            mishaps.tumble(world, world.joined(ship))


class Part(Command, frozen=True):
    """Part a ship from those that it touches, follows, leads or tows. Each keeps the air that it has."""

    words = "ship part"
    example = "ship part Monarch Shrike"

    ship: finding.ShipName = None
    other: Annotated[str | None, Arg("A ship that it leaves.", positional=True, kind="ship")] = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        other = finding.ship(world, self.other) if self.other else None
        touching = [joined for joined in world.joined(ship) if joined.id != ship.id]
        in_convoy = [member for member in world.convoy(ship) if member.id != ship.id]
        if not (touching or in_convoy) or (other and other not in (*touching, *in_convoy)):
            what = "that ship" if touching or in_convoy else "any ship"
            raise Refusal(message("{} is not joined to {}; see `status`", ship.name, what))
        if ship.fighting and touching:
            raise Refusal(
                message("{} is in a battle; its gunner breaks a grapple with `battle act`", ship.name)
            )
        if touching and other in (None, *touching):
            envelopes.cast_off(world, ship)
        elif other:
            # The one that leaves is the follower, or the ship under tow.
            convoys.leave(world, other if not ship.leader or other.tug == ship.id else ship)
        else:
            convoys.disband(world, ship)
