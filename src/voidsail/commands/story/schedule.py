"""The game master's own events."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.amounts import Money, money_arg, roll_copper
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.story.encounters import Unscheduled
from voidsail.model.state import Scheduled
from voidsail.play.ledger import purses
from voidsail.play.story import schedule
from voidsail.text.durations import ROUND
from voidsail.text.ids import read_ids
from voidsail.text.message import message
from voidsail.text.names import Label, find
from voidsail.text.typed_dates import coming_date
from voidsail.world.world import World


class Schedule(Command, frozen=True):
    """Put an event of your own on the clock. The event stops a voyage, and is secret unless --public."""

    words = "schedule"
    example = 'schedule "The tribute falls due" --in 3d --every 1w'

    text: Annotated[str, Arg("What happens.", positional=True, kind="long")]
    delay: Annotated[int | None, Arg("How long from now.", name="in", kind="duration")] = None
    at: Annotated[
        str | None,
        Arg('Or a date instead, as in "Day 10, 18:00", or in the campaign\'s calendar.', kind="date"),
    ] = None
    every: Annotated[int | None, Arg("How often it repeats.", kind="duration")] = None
    public: Annotated[bool, Arg("Players see it coming, and read it when it happens.")] = False
    secret: Annotated[bool | None, Arg("Keep it from the players, which is the default.", form="never")] = (
        None
    )
    pay: Annotated[Money | None, money_arg("A sum that the ship pays each time.")] = None
    receive: Annotated[Money | None, money_arg("A sum that the ship is paid each time.")] = None
    total: Annotated[Money | None, money_arg("It ends when this much has changed hands, as a loan does.")] = (
        None
    )
    ship: Annotated[str | None, Arg("Whose purse it is; the party's if left out.", kind="ship")] = None
    cancel: Annotated[bool, Arg("Instead: take the event with these words off the clock.")] = False

    def run(self, world: World) -> None:
        events, public = dict(world.state.scheduled), self.public or self.secret is False
        if public and self.secret:
            raise Refusal(message("an event is --secret or --public; give one of them"))
        if self.cancel:
            labels = [Label(event.text, event.id) for event in reversed(events.values())]
            # Of several events with the same words, the words stand for the first.
            named = labels if read_ids(self.text) else {label.name: label for label in labels}.values()
            gone = events.pop(find(self.text, named, "scheduled event", whole=True).id)
            others = sum(event.text == gone.text for event in events.values())
            world.note(None, Unscheduled(gone.text, gone.due_at, others))
            world.update(scheduled=events)
            return
        delay = self.every if self.delay is None else self.delay
        if self.at is not None:
            if self.delay is not None:
                raise Refusal(message("give either --in or --at, not both"))
            delay = coming_date(world.calendar, self.at, world.now) - world.now
        if not self.text or not delay:
            raise Refusal(
                message('say what happens and how long from now[[, as in: schedule "The comet" --in 3d]]')
            )
        if self.every is not None and self.every < ROUND:
            raise Refusal(message("--every is too short; the limit is {} s", ROUND))
        event = Scheduled(world.new_id(), self.text, world.now + delay, self.every, not public)
        schedule.add(world, self._with_sum(world, event))

    def _with_sum(self, world: World, event: Scheduled) -> Scheduled:
        """The event with its payment in copper, if it has one. What the ship pays is negative."""
        if self.pay is not None and self.receive is not None:
            raise Refusal(message("an event has --pay or --receive; give one of them"))
        if (given := self.receive if self.pay is None else self.pay) is None:
            if self.total is not None:
                raise Refusal(message("--total needs the sum for each time, as --pay or --receive"))
            return event
        if self.total is not None and not self.every:
            raise Refusal(message("--total is for a sum that repeats; say how often with --every"))
        ship = finding.ship(world, self.ship)
        purses.require_purse(world, ship)
        amount = roll_copper(world, given)
        total = None if self.total is None else roll_copper(world, self.total)
        if not amount or total == 0:
            raise Refusal("that is no money at all; give a sum such as 250gp")
        return replace(event, ship=ship.id, amount=amount if self.pay is None else -amount, total=total)
