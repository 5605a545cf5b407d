"""Listing the stories."""

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.text.message import message
from voidsail.text.numbers import plural
from voidsail.views.documents import as_json
from voidsail.views.page import Heading, Page, Span, Text
from voidsail.views.story.stories import StoryStatus, stories_status


def _page(story: StoryStatus) -> Page:
    if story.started:
        places = "".join(f" Its {role} is {place}." for role, place in story.places.items())
        stage = "Ended" if story.ended else "Started"
        state = f"{stage}; {story.settled} of {plural(story.scenes, 'scene')} settled.{places}"
    else:
        state = message("Not started[[; `story start {}` starts it]].", story.shipped)
    return [Heading(story.name), *([Text(story.about)] if story.about else []), Text(Span(state, "dim"))]


class ListStories(Query, frozen=True):
    """List the stories that have been started, and those that come with voidsail."""

    words = "story list"
    example = "story list"

    def answer(self, context: Context) -> Answer:
        found = stories_status(context.world)
        return Answer(
            {"stories": as_json(found)}, lambda: [block for story in found for block in _page(story)]
        )
