"""What can be done to one creature, or to a numbered group."""

from collections.abc import Iterator

from voidsail.text.ids import write_id
from voidsail.views.offers.character import level_ups
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.status.rows import Row

_AMOUNT = Blank("amount", "Damage or healing", least=1, dice=True)


def for_row(row: Row, home: int | None) -> Iterator[Offer]:
    """The offers for a creature or group. `home` is the ship to bring it to, from ashore or from space."""
    title, first, everyone = row.title, row.first, row.everyone
    slot, names, alone = ("creature", first.id), {"names": everyone}, len(row.ids) == 1
    for text, words in (("Hurt", "crew hurt"), ("Heal", "crew heal")):
        yield Offer(("wound", first.id), text, words, {"name": everyone}, [_AMOUNT], title)
    if alone:
        # Only `crew revive` gives the dead any hit points.
        points = Blank("current_hp", "Hit points", least=0, most=0 if first.state == "dead" else first.max_hp)
        yield Offer(("edit", first.id), "Save", "crew set", names, [points], quiet=True, checked=True)
    if first.pc:
        yield from level_ups(first.id, first.name, first.classes)
    if alone and first.where == "space":
        yield Offer(slot, "Reveal", "monster reveal", {"name": everyone}, about=title)
    if alone and home and first.where in ("space", "ashore"):
        given = names | {"to": write_id(home)}
        yield Offer(slot, "Bring aboard", "crew move", given, about=title, opens_form=True)
    slot = ("grave", first.id)
    if alone and first.where == "aboard":
        yield Offer(slot, "Overboard", "overboard", names, (), title, "grave")
    yield Offer(slot, "Remove", "crew remove", names, (), title, "grave", opens_form=True)
