"""Running the clock."""

from typing import Annotated

from voidsail import clock, limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.scenes import SceneOpened
from voidsail.events.voyage import Becalmed
from voidsail.play.story import schedule
from voidsail.play.voyage import voyages
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.world.world import World


class RunClock(Command, frozen=True):
    """The part of a command that runs the clock: to `until`, a ship's arrival, or the end of the fishing."""

    words = "run-clock"
    internal = True

    until: int
    through: bool = False
    ship: int | None = None
    fishers: tuple[int, ...] = ()

    def run(self, world: World) -> None:
        def finished() -> bool:
            if self.fishers:
                return not any(world.creatures[key].fishing for key in self.fishers if key in world.creatures)
            if self.ship is None:
                return False
            ship = world.ships.get(self.ship)
            return ship is None or ship.course is None or voyages.is_stuck(world, ship)

        clock.settle(world)
        if not self.through and schedule.open_due_scene(world):
            world.stopped = next(event for event in reversed(world.events) if event.is_a(SceneOpened))
            return
        ship = world.ships.get(self.ship or 0)
        expected = ship.course.arrives_at if ship and ship.course else None
        first_event = len(world.events)
        clock.run(world, self.until, through=self.through, finished=finished, resume=self, expected=expected)
        ship = world.ships.get(self.ship or 0)
        if world.stopped is None and world.now < self.until and (self.fishers or (ship and ship.course)):
            # The clock stopped before the time that was asked for, so say why.
            last = [event for event in world.events[first_event:] if event.seconds == world.now]
            world.stopped = clock.stopping_event(world, last, through=False)
            if world.stopped is None and ship:
                why, _ = voyages.obstacle_and_advice(world, ship) or ("it is waiting", "")
                world.note(ship, Becalmed(why), "travel.route", Attention.NOTABLE)
                world.stopped = world.events[-1]


def refuse_in_battle(world: World) -> None:
    if world.state.melee:
        raise Refusal(
            message(
                "in a melee the clock goes by rounds; "
                "end the turn[[ (`melee next`)]] or the melee[[ (`melee end`)]]"
            )
        )
    if any(ship.fighting for ship in world.ships.values()):
        raise Refusal(
            message(
                "in a battle the clock goes by rounds; "
                "end the turn[[ (`battle next`)]] or the battle[[ (`battle end`)]]"
            )
        )


def horizon(world: World) -> int:
    """The furthest that one command may run the clock."""
    return world.now + limits.DAYS * DAY


class Advance(Command, frozen=True):
    """Run the clock, stopping at the first notable event."""

    words = "advance"
    example = "advance 3d"

    duration: Annotated[
        int | None, Arg("How long; to the next notable event if left out.", positional=True, kind="duration")
    ] = None
    through: finding.Through = False
    to: Annotated[str | None, Arg("Or until this date.", kind="date")] = None

    def run(self, world: World) -> None:
        refuse_in_battle(world)
        if self.to is not None:
            if self.duration is not None:
                raise Refusal(message("give a duration or --to, not both"))
            from voidsail.text.typed_dates import coming_date

            seconds = coming_date(world.calendar, self.to, world.now) - world.now
            limits.within(seconds // DAY, 0, limits.DAYS, "the number of days")
            Advance(seconds, self.through).run(world)
            return
        if self.duration is None and self.through:
            raise Refusal(message("--through needs a duration[[, as in: advance 10d --through]]"))
        until = horizon(world) if self.duration is None else world.now + self.duration
        if self.through:
            refuse_repeats(world, until)
        RunClock(until, self.through).run(world)
        if self.duration is None and world.stopped is None:
            raise Refusal(
                message(
                    "nothing notable is coming within {} days; say how long[[, as in: advance 1d]]",
                    f"{limits.DAYS:,}",
                )
            )


def refuse_repeats(world: World, until: int) -> None:
    """Refuse to run the clock to `until` if scheduled events would repeat too often on the way."""
    repeats = sum(
        max(0, until - event.due_at) // event.every for event in world.state.scheduled.values() if event.every
    )
    limits.within(repeats, 0, limits.REPEATS, "the number of scheduled events in one step")
