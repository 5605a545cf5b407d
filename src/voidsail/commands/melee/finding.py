"""Finding the melee, and the creatures that users name for it."""

from collections.abc import Sequence
from typing import Annotated

from voidsail.battle.melee import entering
from voidsail.battle.melee.fray import Fray, is_present, require_turn, too_far_off
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.traits import CrewQuality
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.text.names import Label, clean_name, find, fold, slug
from voidsail.world.world import World

NO_MELEE = message(
    "there is no melee; start one[[, as in: voidsail melee start --boarders Pirate --count 6]]"
)

Boarders = Annotated[
    str | None,
    Arg("New enemies who belong to no ship: a kind of monster, or a name for sailors.", kind="name"),
]
Count = Annotated[int | None, Arg("How many boarders; one if left out.", range=(1, 1_000))]
Quality = Annotated[CrewQuality | None, Arg("How good the boarders are, if they are sailors.")]


def open_fray(world: World) -> Fray:
    if world.state.melee is None:
        raise Refusal(NO_MELEE)
    return Fray(world, world.state.melee)


def fray_in_turn(world: World, name: str | None) -> Fray:
    """The melee. Refuses while a battle's other ships move, or if it is not the named creature's turn."""
    fray = open_fray(world)
    if fray.melee.resumes:
        raise Refusal(message("the other ships are taking their turns; `battle next` goes on with those"))
    if name is not None:
        require_turn(world, in_melee(fray, [name])[0])
    return fray


def _ship_called(world: World, text: str) -> Ship | None:
    ships = world.ships.values()
    return next((ship for ship in ships if fold(text) in (fold(ship.name), write_id(ship.id))), None)


def _why_not(world: World, creature: Creature) -> str | None:
    """Why a creature cannot come into a melee, if it cannot."""
    if creature.vitals.dead:
        return message("{} is dead; `crew revive` brings them back", creature.name)
    if creature.hidden:
        return message("{} is in hiding; `crew set --no-hidden` brings them out", creature.name)
    if (ship := world.ship_of(creature)) and ship.offstage:
        return message("{} is offstage; bring it into play with `ship reveal`", ship.name)
    if not is_present(creature):
        return f"{creature.name} is {'in flight' if creature.flight else creature.where}, and out of reach"
    return None


def entrants(world: World, names: Sequence[str]) -> list[Creature]:
    """The creatures named, where a ship stands for its crew. Those of a group who cannot fight keep out."""
    found: dict[int, Creature] = {}
    for text in names:
        if ship := _ship_called(world, text):
            named = entering.crew_of(world, finding.onstage(world, write_id(ship.id)))
            if not named:
                raise Refusal(f"nobody aboard {ship.name} can fight")
        else:
            named = finding.creatures(world, [text])
        if text.startswith("@") and text != "@prisoners":
            named = [creature for creature in named if creature.role == "crew" or creature.pc] or named
        if not (able := [creature for creature in named if _why_not(world, creature) is None]):
            raise Refusal(_why_not(world, named[0]) or "")
        found |= {creature.id: creature for creature in able}
    return list(found.values())


def new_boarders(
    world: World, name: str | None, count: int | None, quality: CrewQuality | None
) -> list[Creature]:
    if name is None:
        if count or quality:
            raise Refusal(message("--count and --quality are for --boarders; say who the boarders are"))
        return []
    if quality and slug(name) in world.rules.monsters:
        raise Refusal(message("{} is a kind of monster, with figures of its own; leave out --quality", name))
    return entering.make_boarders(world, clean_name(name), count or 1, quality)


def require_together(world: World, everyone: Sequence[Creature]) -> None:
    """Refuse a melee of creatures whose ships or shores are apart."""
    if not (far := too_far_off(world, everyone)):
        return
    near = next(creature for creature in everyone if creature.where != "space" and creature not in far)
    here, there = world.ship_of(near), world.ship_of(far[0])
    if not (here and there):
        raise Refusal(message("{} is not where {} is; `crew move` brings them", far[0].name, near.name))
    if here.fighting or there.fighting:
        raise Refusal(message("{} and {} are not grappled; see `battle act grapple`", here.name, there.name))
    raise Refusal(message("{} is not with {}; sail to it, or `ship join` them", there.name, here.name))


def in_melee(fray: Fray, names: Sequence[str]) -> list[Creature]:
    """Those named who are in the melee. A group's name, as the order shows it, stands for all of it."""
    world, found = fray.world, dict[int, Creature]()
    for text in names:
        slots = [slot for slot in fray.fighters.values() if fold(fray.name(slot)) == fold(text)]
        if ship := _ship_called(world, text):
            named = [creature for creature in fray.everyone() if creature.ship == ship.id]
        else:
            named = [who for slot in slots for who in fray.members(slot)] or finding.creatures(world, [text])
        if not (there := [creature for creature in named if creature.id in fray.melee.sides]):
            name = named[0].name if named else text
            raise Refusal(message("{} is not in this melee; `melee show` lists those who are", name))
        found |= {creature.id: creature for creature in there}
    return list(found.values())


def side_called(fray: Fray, text: str) -> str:
    """A side by its name, or by the name of anyone on it."""
    sides = [Label(side, number) for number, side in enumerate(fray.sides)]
    if fold(text) in ("party", entering.PARTY) and fray.melee.ours in fray.sides:
        return fray.melee.ours
    try:
        return find(text, sides, "side of this melee called").name
    except Refusal as unknown:
        try:
            return fray.melee.sides[in_melee(fray, [text])[0].id]
        except Refusal:
            raise unknown from None
