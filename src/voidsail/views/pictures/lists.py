"""The pictures that the game master has, and those that the players have been shown."""

from typing import Literal

from voidsail.model.story.pictures import Picture
from voidsail.play import pictures
from voidsail.views.documents import Document
from voidsail.views.page import Page, Table
from voidsail.world.world import World


class PictureStatus(Document, kw_only=True):
    """A picture or a page. It is `on_screen` from when it is shown until play moves on."""

    id: str
    title: str
    of: str | None
    shown: bool
    kind: Literal["picture", "page"]
    on_screen: bool


def _status(picture: Picture, title: str, of: str | None, lit: str | None) -> PictureStatus:
    return PictureStatus(
        id=picture.id,
        title=title,
        of=of,
        shown=bool(picture.shown),
        kind="page" if picture.page else "picture",
        on_screen=picture.id == lit,
    )


def picture_status(world: World, picture: Picture, lit: str | None) -> PictureStatus:
    return _status(picture, pictures.title_of(world, picture), pictures.subject_name(world, picture), lit)


def pictures_status(world: World) -> list[PictureStatus]:
    lit = pictures.in_spotlight(world)
    return [picture_status(world, picture, lit) for picture in world.state.pictures.values()]


def shown_pictures(world: World) -> list[PictureStatus]:
    """The players' list, in the order of showing, with only the names that they know."""
    lit = pictures.in_spotlight(world)
    listed = []
    for picture in pictures.shown_in_order(world):
        of = pictures.known_subject_name(world, picture)
        title = picture.title or of or ("A handout" if picture.page else "A picture")
        listed.append(_status(picture, title, of, lit))
    return listed


def pictures_page(listed: list[PictureStatus]) -> Page:
    rows = [
        [picture.id, picture.title, picture.kind, picture.of or "", "shown" if picture.shown else "secret"]
        for picture in listed
    ]
    return [Table(("Id", "Title", "Kind", "Of", "Players"), rows)]
