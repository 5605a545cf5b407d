"""Pictures and handouts."""

from voidsail.events.base import EventContext, EventKind
from voidsail.text.names import full_stop


class PictureAdded(EventKind, tag="picture-added"):
    picture: str
    title: str

    def words(self, context: EventContext) -> str:
        return f"Added to the pictures: {full_stop(self.title)} It is secret until you show the players."


class PictureEdited(EventKind, tag="picture-edited"):
    title: str
    change: str

    def words(self, context: EventContext) -> str:
        return f"The picture {self.title} is {self.change}."


class PictureShown(EventKind, tag="picture-shown"):
    """Players get the picture itself. A line about it would push what has just happened off their phones."""

    title: str
    page: bool = False

    def words(self, context: EventContext) -> str:
        what = "a handout" if self.page else "a picture"
        return f"The players are shown {what}: {full_stop(self.title)}"
