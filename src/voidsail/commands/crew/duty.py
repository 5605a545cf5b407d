"""Giving out duties."""

from typing import Annotated, Literal, get_args

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.story.play import DutySet
from voidsail.model.creature import Creature
from voidsail.model.duties import DutyName, Project
from voidsail.play.crew import duties, projects
from voidsail.text.durations import DAY
from voidsail.text.message import message
from voidsail.text.names import choose, clean_name, fold
from voidsail.world.world import World

_OTHER_NAMES: dict[str, DutyName] = {"navigator": "navigate", "repair": "mend", "watch": "lookout"}


_CHOICES = (*get_args(DutyName), "none")


class SetDuty(Command, frozen=True):
    """Give a player character or a named officer a duty, in place of any that they had.

    The duty's check is rolled on leaving a world or port, and after each 7 days under way.
    """

    words = "duty set"
    example = "duty set Ilsa navigate"
    waits_for_rolls = False

    name: finding.Group
    duty: Annotated[
        Literal["navigate", "lookout", "mend", "drill", "hearten", "project", "none"],
        Arg(
            "The duty.",
            positional=True,
            choices=_CHOICES,
            read=lambda text: choose(text, _CHOICES, "duty", _OTHER_NAMES),
        ),
    ]
    work: Annotated[str | None, Arg("What a project is, such as a scroll.", kind="name")] = None
    days: Annotated[int | None, Arg("How many days a project takes.", range=(1, limits.DAYS))] = None
    ship: finding.Among = None

    def run(self, world: World) -> None:
        if self.duty == "none":
            ClearDuty(self.name, self.ship).run(world)
            return
        if self.duty != "project" and (self.work or self.days):
            raise Refusal(message("--work and --days are for the duty project"))
        for officer in finding.living(world, [self.name], self.ship):
            if not duties.is_officer(officer):
                raise Refusal(
                    f"{officer.name} is not a player character or a named officer, and cannot hold a duty"
                )
            project = self._project(world, officer) if self.duty == "project" else None
            if project:
                world.amend(officer, project=project)
            duties.assign(world, officer, self.duty)
            told = (project.work, projects.seconds_left(project, world.now)) if project else ("", 0)
            world.note(officer, DutySet(self.duty, *told), f"duty.{self.duty}")

    def _project(self, world: World, officer: Creature) -> Project:
        """The project to work on. A project that was put aside carries on from where it stopped."""
        old = officer.project
        if old and self.days is None and fold(self.work or old.work) == fold(old.work):
            return old
        if not (self.work and self.days):
            raise Refusal(message("a project needs its --work and its --days"))
        return Project(clean_name(self.work), self.days * DAY)


class ClearDuty(Command, frozen=True):
    """Take someone off their duty. A project keeps its progress."""

    words = "duty clear"
    example = "duty clear Ilsa"
    waits_for_rolls = False

    name: finding.Group
    ship: finding.Among = None

    def run(self, world: World) -> None:
        found = finding.creatures(world, [self.name], self.ship)
        if not any(creature.duty for creature in found):
            raise Refusal(f"{found[0].name} has no duty")
        for creature in (creature for creature in found if creature.duty):
            duties.assign(world, creature, None)
            world.note(creature, DutySet(None), "duty.checks")
