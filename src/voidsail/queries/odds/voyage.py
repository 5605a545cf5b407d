"""The odds of a whole voyage."""

import os
from typing import Annotated

from msgspec import to_builtins
from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query, Seed
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.commands.voyage.advance import refuse_in_battle
from voidsail.commands.voyage.sail import Sail, VoyageFlags
from voidsail.errors import Refusal
from voidsail.play.places.arrivals import with_nothing_to_deal
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.world import places

# The most days that one question may sail, over all its runs.
_MOST_DAYS = 3_000_000


class VoyageOdds(VoyageFlags, Query, frozen=True):
    """The chance of arriving, and on time, from many voyages with their duties, scenes and battles.

    The voyages use separate dice, so the campaign's own are neither used up nor given away.
    """

    words = "odds voyage"
    example = "odds voyage --to Anvil --by 12d"

    ship: finding.ShipName = None
    by: Annotated[
        int | None, Arg("The deadline; if left out, when its first job there is due.", kind="duration")
    ] = None
    runs: Annotated[int, Arg("How many voyages; 1,000 if left out.", range=(1, 100_000))] = 1_000
    seed: Seed = None
    cores: Annotated[int | None, Arg("The most cores to use; all if left out.", range=(1, 1_000))] = None

    def answer(self, context: Context) -> Answer:
        # Every `odds` command loads this module, and only this one needs the whole game.
        from voidsail.rehearsal.odds import Job, voyage_odds
        from voidsail.views.odds.voyage import voyage_page

        world = context.world
        ship = finding.onstage(world, self.ship)
        ship = ship if self.to else world.convoy(ship)[0]  # carrying on is up to the leader
        refuse_in_battle(world)
        flags = {name: getattr(self, name) for name in VoyageFlags.__struct_fields__}
        seed = int.from_bytes(os.urandom(3)) if self.seed is None else self.seed
        state = replace(context.state, pending=None, scene=None, battle=None, proposals=())
        job = Job(with_nothing_to_deal(state), Sail(ship=ship.name, set_course=True, **flags), ship.id, seed)
        course = job.set_out(0).ship.course  # the first run, only to see how long the voyage is
        if course is None:
            raise Refusal(f"{ship.name} would be there at once")
        days = ((course.arrives_at or world.now) - world.now) // DAY
        if days * self.runs > _MOST_DAYS:
            raise Refusal(
                message(
                    "that is too much sailing; the limit is {} days in all, so give fewer --runs",
                    f"{_MOST_DAYS:,}",
                )
            )
        goal = course.wanted or course.goal  # `wanted` is where it was sent, if the Flow leads it astray
        due = [taken.due_at - world.now for taken in ship.jobs if taken.to == goal.id and taken.due_at]
        by = min(due, default=None) if self.by is None else self.by
        odds = voyage_odds(job, self.runs, by, self.cores, context.options.progress)
        data = {"ship": ship.name, "to": places.goal_name(world, goal)}
        return Answer(data | to_builtins(odds), lambda: voyage_page(odds, f"{ship.name} to {data['to']}"))
