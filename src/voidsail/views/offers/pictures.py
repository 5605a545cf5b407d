"""What the game master can do with pictures and handouts."""

from collections.abc import Iterable, Iterator

from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.pictures.lists import PictureStatus


def showing(picture: PictureStatus) -> Offer:
    """Show the players a picture or, while it is on their screens, put it away."""
    text = "Put it away" if picture.on_screen else "Show again" if picture.shown else "Show the players"
    words, given = ("picture away", {}) if picture.on_screen else ("picture show", {"id": picture.id})
    return Offer(("show", picture.id), text, words, given, about=picture.title, quiet=True, checked=True)


def for_pictures(listed: Iterable[PictureStatus]) -> Iterator[Offer]:
    for picture in listed:
        slot, given, title = ("picture", picture.id), {"id": picture.id}, picture.title
        yield showing(picture)
        if picture.shown:
            yield Offer(slot, "Make it secret", "picture hide", given, about=title, checked=True)
        yield Offer(slot, "Remove", "picture remove", given, about=title, style="grave", checked=True)
    blanks = (Blank("title", "Title", "Sealed orders"), Blank("text", "What it says", "Tell nobody."))
    yield Offer("new-page", "Keep it", "picture add", blanks=blanks, checked=True)
