"""Which picture stands for each thing, for the game master's pages and for the onlookers' screen."""

from msgspec import Struct

from voidsail.play import pictures
from voidsail.text.ids import write_id
from voidsail.views.pictures.lists import PictureStatus, picture_status
from voidsail.world.world import World


def album(world: World) -> dict[str, PictureStatus]:
    lit, portraits = pictures.in_spotlight(world), pictures.portraits(world, players=False)
    return {of: picture_status(world, picture, lit) for of, picture in portraits.items()}


class Backdrops(Struct, frozen=True):
    """The ids of the shown pictures of the party's ship and of the scene, and that ship's name."""

    ship_name: str | None
    ship: str | None
    scene: str | None


def backdrops(world: World) -> Backdrops:
    ids = {of: picture.id for of, picture in pictures.portraits(world, players=True).items()}
    scene = ids.get(pictures.SCENE + pictures.shown_scene(world))
    if (ship := world.party_ship) and world.of_party(ship):
        return Backdrops(ship.name, ids.get(write_id(ship.id)), scene)
    return Backdrops(None, None, scene)
