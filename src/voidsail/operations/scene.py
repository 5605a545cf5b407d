"""Showing the open scene to the game master and, if asked, to the players."""

from collections.abc import Collection
from typing import Annotated, Any

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Operation
from voidsail.commands.request import Arg
from voidsail.commands.story.scene import Reveal, require_open_scene
from voidsail.views.documents import as_json
from voidsail.views.status.scene import scene_page, scene_status


class ShowScene(Operation, frozen=True):
    """Show the open scene: its words, its secret, and each choice's chance and stakes."""

    words = "scene show"
    example = "scene show --reveal"

    reveal: Annotated[bool, Arg("Show its words and choices to the players too.")] = False

    @classmethod
    def will_change(cls, given: Collection[str]) -> bool:
        return "reveal" in given

    def answer(self, context: Context) -> Answer:
        world = context.world
        done: dict[str, Any] = {
            "seconds": world.now,
            "revision": context.revision,
            "stopped": None,
            "events": [],
        }
        if self.reveal and not require_open_scene(world)[0].shown:
            from voidsail.campaign.changes import change

            done |= change(Reveal(), context)
            Reveal().run(world)
        scene = scene_status(world, require_open_scene(world)[0])
        return Answer(done | as_json(scene), lambda: scene_page(scene))
