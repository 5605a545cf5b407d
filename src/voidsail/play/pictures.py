"""What a picture is of, what it is called, and whether it is on the players' screens."""

from voidsail.model.story.pictures import Picture, Spotlight
from voidsail.model.story.scenes import decode_scene
from voidsail.text.ids import write_id
from voidsail.world.world import Thing, World

# This comes before a scene's id, which could be anything else's name too.
SCENE = "scene:"


def _thing(world: World, id: int) -> Thing | None:
    state = world.state
    found = world.ships.get(id) or world.creatures.get(id) or state.factions.get(id) or state.systems.get(id)
    return found or world.atlas.bodies.get(id)


def subject_name(world: World, picture: Picture) -> str | None:
    """The name of what a picture is of. None for a handout, or if that thing has been removed."""
    if picture.scene:
        from voidsail.rulesets.scenes import library

        scene = library.lookup(world.state.rulebook, picture.scene)
        return (scene.title or scene.id) if scene else None
    thing = _thing(world, picture.of) if picture.of else None
    return thing.name if thing else None


def known_subject_name(world: World, picture: Picture) -> str | None:
    """The name of what a picture is of, if the players know it. A stranger's portrait names nobody."""
    state = world.state
    if picture.scene:
        is_up = state.scene and shown_scene(world) == picture.scene
        return (decode_scene(state.scene.text).title or None) if state.scene and is_up else None
    if picture.of is None or (thing := _thing(world, picture.of)) is None:
        return None
    if thing.id in state.met:
        return state.met[thing.id].name
    if thing.id in state.factions:
        return None if state.factions[thing.id].hidden else thing.name
    is_place = thing.id not in world.ships and thing.id not in world.creatures
    return thing.name if (world.knows(thing.id) if is_place else world.of_party(thing)) else None


def title_of(world: World, picture: Picture) -> str:
    return picture.title or subject_name(world, picture) or picture.source or "Untitled"


def shown_in_order(world: World) -> list[Picture]:
    shown = (picture for picture in world.state.pictures.values() if picture.shown)
    return sorted(shown, key=lambda picture: picture.shown)


def subject(picture: Picture) -> str:
    """What a picture is of, as `--of` takes it."""
    return write_id(picture.of) if picture.of else picture.scene and SCENE + picture.scene


def portraits(world: World, *, players: bool) -> dict[str, Picture]:
    """Each thing's latest picture, by `id:12` or `scene:ID`. Players have only those that they were shown."""
    held = shown_in_order(world) if players else world.state.pictures.values()
    return {of: picture for picture in held if (of := subject(picture)) and not picture.page}


def shown_scene(world: World) -> str:
    """The id of the scene that the players are being shown, or "" if there is none."""
    current = world.state.scene
    return decode_scene(current.text).id if current and current.shown else ""


def spotlight_on(world: World, picture: str) -> Spotlight:
    """A picture with the time, scene and fight that players now see. It is up until one of them changes."""
    ours = filter(world.of_party, world.ships.values())
    fighting = world.state.melee or any(ship.fighting for ship in ours)
    return Spotlight(picture, world.now, shown_scene(world), bool(fighting))


def in_spotlight(world: World) -> str | None:
    """The id of the picture that was just shown, unless play has moved on."""
    lit = world.state.spotlight
    return lit.picture if lit and lit == spotlight_on(world, lit.picture) else None
