"""The game master's own events."""

from typing import Annotated

from voidsail import limits
from voidsail.clock.world import World
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.names import Label, find
from voidsail.model.state import Plot
from voidsail.model.units import ROUND, parse_date, say_date


class Schedule(Command, frozen=True):
    """Put an event of your own on the clock. It stops a voyage like any other."""

    words = "schedule"
    example = 'schedule "The tribute falls due" --in 3d --every 1w'

    text: Annotated[str, Arg("What happens.", positional=True, kind="long")]
    delay: Annotated[int | None, Arg("How long from now.", name="in", kind="duration")] = None
    at: Annotated[str | None, Arg('Or a date instead, as in "Day 10" or "Day 10, 18:00".')] = None
    every: Annotated[int | None, Arg("How often it repeats.", kind="duration")] = None
    secret: Annotated[bool, Arg("Players are not told of it.")] = False
    cancel: Annotated[bool, Arg("Instead: take the event with these words off the clock.")] = False

    def run(self, world: World) -> None:
        plots = dict(world.state.plots)
        if self.cancel:
            named = {plot.text: Label(plot.text, plot.id) for plot in reversed(plots.values())}
            world.note(
                None,
                "unscheduled",
                "",
                text=plots.pop(find(self.text, named.values(), "scheduled event").id).text,
            )
            world.update(plots=plots)
            return
        delay = self.every if self.delay is None else self.delay
        if self.at is not None:
            delay = parse_date(self.at) - world.now
            if delay <= 0 or self.delay is not None:
                raise Refusal(f"give either --in, or a date after {say_date(world.now)} with --at")
        if not self.text or not delay:
            raise Refusal('say what happens and how long from now, as in: schedule "The comet" --in 3d')
        if self.every is not None and self.every < ROUND:
            raise Refusal(f"--every is too short; the limit is {ROUND} s")
        limits.within(len(plots) + 1, 0, limits.PLOTS, "the number of scheduled events")
        plot = Plot(world.new_id(), self.text, world.now + delay, self.every, self.secret)
        world.update(plots=plots | {plot.id: plot})
        world.note(None, "scheduled", "", text=plot.text, at=plot.due_at, every=plot.every)
