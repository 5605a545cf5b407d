"""A long piece of work. It has `ends_at` while its owner is fit and on that duty, and else time `left`."""

from voidsail.dice.requests import Attention
from voidsail.events.story.play import ProjectDone
from voidsail.model.creature import Creature
from voidsail.model.duties import Project
from voidsail.world.world import World


def seconds_left(project: Project, now: int) -> int:
    return project.left if project.ends_at is None else project.ends_at - now


def settle(world: World, creature: Creature) -> None:
    if project := creature.project:
        working = creature.duty is not None and creature.duty.name == "project" and world.fit(creature)
        if working != (project.ends_at is not None):
            seconds = seconds_left(project, world.now)
            left, ends_at = (0, world.now + seconds) if working else (seconds, None)
            world.amend(creature, project=Project(project.work, left, ends_at))


def due(creature: Creature) -> int | None:
    return creature.project.ends_at if creature.project else None


def tick(world: World, creature: Creature) -> None:
    if creature.project and creature.project.ends_at == world.now:
        world.amend(creature, project=None, duty=None)
        world.note(creature, ProjectDone(creature.project.work), "duty.project", Attention.NOTABLE)
