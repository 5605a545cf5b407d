"""Pictures and handouts. The state lists them, and their bytes are stored apart from it."""

from voidsail.model.base import Frozen


class Picture(Frozen, frozen=True):
    """A picture, or a `page` of text. `image` is the hash under which its bytes are stored.

    Players see the `id`, so it is not from the campaign's sequence, whose gaps would count its secrets. They
    never see the `source`, since a file's name may give a secret away. A picture is `of` the thing with that
    id, or of a `scene`, or else is a handout. `shown` is its place in the order of showing; 0 is secret.
    """

    id: str
    image: str
    source: str = ""
    title: str = ""
    of: int | None = None
    scene: str = ""
    page: bool = False
    shown: int = 0


class Spotlight(Frozen, frozen=True):
    """The picture that was just shown, and what the party was doing. It is up until any of that changes."""

    picture: str
    seconds: int
    scene: str = ""
    fighting: bool = False
