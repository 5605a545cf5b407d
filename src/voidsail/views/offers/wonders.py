"""Buying a wonder, and saving for one."""

from collections.abc import Iterable, Iterator

from voidsail.model.ship import Ship
from voidsail.text.ids import write_id
from voidsail.views.ledger.shapes import WonderStatus
from voidsail.views.offers.shapes import Blank, Offer

_GOAL = Blank("text", "What to save for", "A ship of our own"), Blank("amount", "What it costs", "20,000gp")
PROPOSED_GOAL = Offer("propose", "Propose to save for it", "purse goal", {}, _GOAL)


def savings(wonders: Iterable[WonderStatus], **more: str) -> Iterator[Offer]:
    for wonder in (wonder for wonder in wonders if wonder.cost and not wonder.kept):
        goal = {"text": wonder.title, "amount": f"{wonder.cost}cp", **more}
        slot = ("wonder", wonder.name)
        yield Offer(slot, "Save for this", "purse goal", goal, about=wonder.title, quiet=True)


def in_port(ship: Ship, wonders: list[WonderStatus]) -> Iterator[Offer]:
    for wonder in wonders:
        given = {"ship": write_id(ship.id), "what": wonder.name}
        yield Offer(("wonder", wonder.name), "Buy", "yard fit", given, about=wonder.title)
    yield from savings(wonders, ship=write_id(ship.id))


def goal_changes(ship: Ship) -> Iterator[Offer]:
    this_ship = {"ship": write_id(ship.id)}
    yield Offer("goal", "Name a goal", "purse goal", this_ship, _GOAL, opens_form=True)
    yield Offer("goal", "Stop saving", "purse goal", this_ship | {"clear": True}, quiet=True)
