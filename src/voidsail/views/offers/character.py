"""Adding a player character, filling in a sheet, and gaining a level."""

from collections.abc import Iterable, Iterator

from voidsail.model.traits import Traits
from voidsail.play.crew.roster import numbered_names
from voidsail.text.ids import write_id
from voidsail.views.character import CharacterSheet, character_sheet
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.world.world import World


def addition(world: World) -> Offer:
    # The offer is tried with this name, so it must be a free one.
    name = Blank("name", "Name", numbered_names(world, "Newcomer", 1)[0])
    sheet = character_sheet(Traits(), world.rules)
    arguments = {"pc": True, "ship": world.state.party and write_id(world.state.party)}
    return Offer("sheet", "Add them", "crew add", arguments, [name], stays=True, detail=sheet)


def edit(who: int | None, sheet: CharacterSheet) -> Offer:
    """`who` is the character's id, which a phone leaves out."""
    text, names = "Save" if who else "Propose it", {"names": who and write_id(who)}
    ac = Blank("ac", "Armour class", least=1, most=30, value=str(sheet.ac))
    return Offer("sheet", text, "crew set", names, [ac], checked=True, detail=sheet)


def level_ups(who: int | None, name: str, classes: Iterable[str]) -> Iterator[Offer]:
    """One tap for each class that the character has. `who` is its id, which a phone leaves out."""
    own = list(classes)
    for in_class in own:
        text = "Level up" if who else "Propose a level"
        text = f"{text}: {in_class}" if len(own) > 1 else text
        arguments = {"name": who and write_id(who), "class": in_class}
        yield Offer(("level", who), text, "crew level", arguments, about=name)
