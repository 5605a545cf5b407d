"""Listing the scenes."""

from typing import Annotated, get_args

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery
from voidsail.commands.request import Arg
from voidsail.model.base import Realm
from voidsail.model.story.scenes import ASHORE
from voidsail.rulesets.scenes import library
from voidsail.rulesets.scenes.reading import theme_named
from voidsail.text.names import slug
from voidsail.views.page import Page, Table


class ListScenes(RulesQuery, frozen=True):
    """List the scenes, including your own. A scene with no theme happens only as another's sequel."""

    words = "scene list"
    example = "scene list --theme pirates"

    theme: Annotated[str | None, Arg("Only those of this theme.", kind="theme", also=ASHORE)] = None

    def answer(self, context: Context) -> Answer:
        book = self.rulebook(context)
        theme, house = self.theme and theme_named(self.theme, book.rules), library.house_scenes(book)
        every = library.all_scenes(book).values()
        scenes = [scene for scene in every if not theme or slug(scene.theme or "") == slug(theme)]
        listed = [
            {
                "id": scene.id,
                "theme": scene.theme,
                "where": list(scene.where or get_args(Realm)),
                "title": scene.title,
                "read": scene.read,
                "house": scene.id in house,
            }
            for scene in scenes
        ]

        def page() -> Page:
            rows = []
            for scene in scenes:
                title = f"{scene.title} (house)" if scene.id in house else scene.title
                rows.append([scene.id, scene.theme or "", ", ".join(scene.where) or "anywhere", title])
            return [Table(("Scene", "Theme", "Where", "Title"), rows)]

        return Answer({"scenes": listed}, page)
