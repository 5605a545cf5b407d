"""The stories of a campaign, and those that come with the product."""

from voidsail.model.story.memory import Story
from voidsail.model.story.scenes import Scene
from voidsail.play.story import cast, casting, telling, tiers
from voidsail.rulesets import stories
from voidsail.text.names import fold
from voidsail.views.documents import Document
from voidsail.world.world import World


class StoryStatus(Document, kw_only=True):
    """`shipped` is the name that `story start` takes, if the story comes with the product.

    A story `suits` the party if it is written for the tier of their levels.
    A story that has been started has the place that plays each role, and has `settled` some of its `scenes`.
    It has `ended` when no more of them can come.
    """

    name: str
    about: str
    pitch: str
    tiers: list[int]
    suits: bool
    started: bool
    shipped: str | None = None
    places: dict[str, str] = {}  # noqa: RUF012
    scenes: int = 0
    settled: int = 0
    ended: bool = False


def why_waiting(world: World, scene: Scene) -> str:
    """Why a scene would not be drawn for the party now. Blank if it could be."""
    return casting.why_not(world, ship, scene) if (ship := world.party_ship) else ""


def untold_stories(world: World) -> list[Story]:
    """The stories under way of which no scene has been settled, so that their gist may be news."""
    return [
        story
        for story in world.state.stories.values()
        if story.about and story.scenes and not any(name in world.state.settled for name in story.scenes)
    ]


def stories_status(world: World) -> list[StoryStatus]:
    """The stories that have been started, and then the shipped ones that have not."""
    shipped = {fold(stories.shipped(name)["name"]): name for name in stories.shipped_names()}
    tier = tiers.by_level(world)
    found = [
        StoryStatus(
            name=story.name,
            about=story.about,
            pitch=story.pitch,
            tiers=list(story.tiers),
            suits=tier in story.tiers or not story.tiers,
            started=True,
            shipped=shipped.pop(fold(story.name), None),
            places={role: cast.name_of(world, role, story.places) for role in story.places},
            scenes=len(story.scenes),
            settled=sum(name in world.state.settled for name in story.scenes),
            ended=telling.has_ended(world, story),
        )
        for story in world.state.stories.values()
    ]
    for name in shipped.values():
        written = stories.shipped(name)
        found.append(
            StoryStatus(
                name=written["name"],
                about=written["about"],
                pitch=written.get("pitch", ""),
                tiers=written.get("tiers", []),
                suits=tier in written.get("tiers", [tier]),
                started=False,
                shipped=name,
                scenes=len(written["scenes"]),
            )
        )
    return found


def next_story(world: World) -> StoryStatus | None:
    """Once every story has ended, the unstarted one that is written for the tier nearest the party's."""
    started = world.state.stories.values()
    if not (started and all(telling.has_ended(world, story) for story in started)):
        return None
    left, tier = (story for story in stories_status(world) if not story.started), tiers.by_level(world)
    return min(left, key=lambda story: min(abs(own - tier) for own in story.tiers or [tier]), default=None)
