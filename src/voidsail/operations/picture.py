"""Adding a picture or a page of text."""

import os
from typing import Annotated

from voidsail import limits
from voidsail.campaign.answer import Answer, page_of
from voidsail.campaign.changes import changing, record
from voidsail.campaign.query import Context, Operation
from voidsail.commands.base import apply
from voidsail.commands.ids import with_names
from voidsail.commands.request import Arg, for_history
from voidsail.commands.story.picture import KeepPicture, Of, Title
from voidsail.errors import Refusal
from voidsail.model.files.file import File
from voidsail.model.files.image import Image
from voidsail.model.story.pictures import Picture
from voidsail.store import images
from voidsail.text.message import message
from voidsail.text.names import clean_name, clean_text
from voidsail.views.page import Span, Text

_PAGE_ENDINGS = (".txt", ".md")


def _page(text: str) -> Image:
    if not (cleaned := clean_text(text)):
        raise Refusal("the page is empty; write something on it")
    return Image("text/plain", cleaned.encode())


class AddPicture(Operation, frozen=True):
    """Add a picture or a page of text. It is secret until you show the players.

    A picture is turned upright, scaled to 4,096 pixels and saved anew, so that no hidden data stays in it.
    Of an animation, the first frame is kept.
    """

    words = "picture add"
    example = 'picture add --text "Sail for Anvil, and tell nobody." --title "The chart"'

    file: Annotated[
        File | None, Arg("A PNG, JPEG, WebP or GIF; or a page, in a .txt or .md file.", positional=True)
    ] = None
    of: Of = None
    title: Title = None
    text: Annotated[str | None, Arg("Or the words of a page to hand out.", kind="long")] = None

    def _image(self) -> Image:
        if self.file is None:
            if self.text is None:
                raise Refusal(message("give a picture's file, or the --text of a page"))
            return _page(self.text)
        if self.text:
            raise Refusal(message("a handout is a file or a --text, not both; add them one at a time"))
        if self.file.name.lower().endswith(_PAGE_ENDINGS):
            return _page(self.file.text(limits.SMALL_FILE_BYTES))
        # Pillow is slow to load.
        from voidsail.exchange.pictures import read_picture

        return read_picture(self.file)

    def answer(self, context: Context) -> Answer:
        # A large picture takes seconds to read, so that is done before the campaign is locked.
        image, title = self._image(), clean_name(self.title) if self.title else ""
        source = clean_text(os.path.splitext(self.file.name)[0][: limits.NAME]) if self.file else ""
        picture = Picture("", image.hash, source, title, page=image.media == "text/plain")
        with changing(context, self) as (db, state):
            applied = apply(state, KeepPicture(picture, self.of))
            images.put(db, image)
            done = record(db, context, for_history(with_names(self, state)), applied)
        id = applied.state.pictures[max(applied.state.pictures)].id
        hint = Text(Span(message("[[Show them with: voidsail picture show {}]]", id), "dim"))
        return Answer(done | {"id": id}, lambda: [*page_of(done), hint])
