"""Using, writing and forgetting abilities, on a phone or on the game master's pages."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, json

from voidsail.model.traits import ABILITIES, CONDITIONS, DAMAGE_TYPES
from voidsail.text.durations import write_duration
from voidsail.text.ids import by_ids, write_id
from voidsail.views.abilities import UsableAbility
from voidsail.views.documents import as_json
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.status.shapes import AbilityStatus


class Editor(Struct, frozen=True):
    """What the form that writes an ability is drawn with. `values` holds each ability's boxes, as JSON."""

    values: dict[str, str]
    saves: tuple[str, ...] = tuple(ABILITIES)
    types: tuple[str, ...] = DAMAGE_TYPES
    conditions: tuple[str, ...] = tuple(name for name in CONDITIONS if name != "exhaustion")


def uses(who: int | None, abilities: Iterable[UsableAbility]) -> Iterator[Offer]:
    """`who` is the user's id, which a phone leaves out. Each target has passed the command's own check."""
    for usable in abilities:
        name = usable.ability.name
        named = {"who": who and write_id(who), "name": name}
        for aim in usable.aims:
            slot = ("aim" if aim.likely else "other aim", (who, name))
            yield Offer(slot, aim.label, "ability use", named | aim.args, about=name, checked=True)
        if usable.creatures:
            targets = Blank(
                "targets", "On whom", choices={by_ids(other): other for other in usable.creatures}
            )
            yield Offer(("ticks", (who, name)), f"Use {name}", "ability use", named, [targets], checked=True)


def _form_values(ability: AbilityStatus) -> str:
    values = as_json(ability) | {"for": ability.lasts and write_duration(ability.lasts)}
    return json.encode(values).decode()


def edits(who: int | None, abilities: Sequence[UsableAbility]) -> Iterator[Offer]:
    """Offers to write and to forget abilities. `who` is their owner's id, or None on the owner's phone."""
    name = Blank("name", "Name", "Fireball")
    editor = Editor({usable.ability.name: _form_values(usable.ability) for usable in abilities})
    text, owner = "Save it" if who else "Propose it", {"who": who and write_id(who)}
    yield Offer("write ability", text, "ability add", owner, [name], checked=True, detail=editor)
    for ability in (usable.ability for usable in abilities if not usable.ability.estimated):
        named = owner | {"name": ability.name}
        yield Offer(("forget", ability.name), "Forget", "ability remove", named, about=ability.name)
