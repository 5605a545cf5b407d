"""All the pictures and handouts."""

from collections.abc import Iterable

from voidsail.store import images
from voidsail.text.names import fold
from voidsail.views.offers.pictures import for_pictures
from voidsail.views.pictures.lists import PictureStatus, pictures_status
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit

_PICTURES_SHOWN = 36


def page_texts(visit: Visit, listed: Iterable[PictureStatus]) -> dict[str, str]:
    """The words of the pages among these pictures, by id."""
    if not (ids := {picture.id for picture in listed if picture.kind == "page"}):
        return {}
    pages = (picture for picture in visit.now.state.pictures.values() if picture.id in ids)
    with visit.file.transaction() as db:
        return {page.id: images.read(db, page.image).data.decode(errors="replace") for page in pages}


def show(visit: Visit, given: Given) -> str:
    wanted = given.get("q", "")
    every, words = pictures_status(visit.world), fold(wanted).split()
    texts = ((picture, fold(f"{picture.title} {picture.of or ''}")) for picture in reversed(every))
    found = [picture for picture, text in texts if all(word in text for word in words)]
    found.sort(key=lambda picture: not picture.on_screen)
    listed = found if "all" in given else found[:_PICTURES_SHOWN]
    return screen(
        visit,
        "pictures/pictures",
        for_pictures(listed),
        pictures=listed,
        texts=page_texts(visit, listed),
        older=len(found) - len(listed),
        wanted=wanted,
        has_any=bool(every),
    )
