"""What the game master can do from any page: run the clock, answer rolls and proposals, and undo."""

import sqlite3
from collections.abc import Iterable, Iterator

from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal
from voidsail.store import history
from voidsail.store.state import read_state
from voidsail.text.ids import write_id, write_ids
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.offers.voyage import sail_on
from voidsail.views.players.shapes import OwnRoll
from voidsail.views.players.station import answered
from voidsail.views.status.coming import coming
from voidsail.views.status.danger import Danger
from voidsail.views.status.orders import OrdersStatus
from voidsail.views.status.pending import Roll
from voidsail.views.status.shapes import NoteStatus
from voidsail.world.world import World

_STEPS = {"Round": "6s", "Minute": "1m", "Hour": "1h", "Day": "1d"}
# The kinds of forecast that are sure to stop the clock.
_NOTABLE = {"arrival", "air", "cold", "rations", "crystal", "yard", "project", "pick-up"}


def _will_stop_the_clock(world: World, danger: Danger) -> bool:
    """Coming round, waking and climbing back are routine. The end of a drift or a flight is not."""
    creature = world.creatures[danger.first.id]
    is_away = bool(creature.drift or creature.flight)
    return any(is_away or not countdown.welcome for countdown in danger.first.countdowns)


def _something_is_coming(world: World, dangers: list[Danger]) -> bool:
    """Whether the forecast has a notable event. Asking `advance` itself would run the clock for years."""
    ahead = (item for ship in world.onstage() if world.of_party(ship) for item in coming(world, ship))
    counting_down = any(danger.of_party and _will_stop_the_clock(world, danger) for danger in dangers)
    # A job's scene waits for as long as the ship lies still.
    on_the_clock = bool(world.steps_due) or any(not event.job for event in world.state.scheduled.values())
    return on_the_clock or counting_down or any(item.kind in _NOTABLE for item in ahead)


def clock(world: World, dangers: list[Danger]) -> Iterator[Offer]:
    for text, duration in _STEPS.items():
        yield Offer("clock", text, "advance", {"duration": duration})
    ship = world.party_ship
    # While anyone is off the ship, time passes for their rescue, so sailing on is not offered.
    if ship and all(creature.where == "aboard" or creature.vitals.dead for creature in world.crew(ship)):
        yield sail_on("onward", world, ship)
    refused = None if _something_is_coming(world, dangers) else "nothing notable is in sight"
    yield Offer("onward", "Next event", "advance", style="primary", refused=refused)
    yield Offer("dice", "Real dice", "real-dice", {"setting": "off" if world.state.real_dice else "on"})


def undo_and_redo(db: sqlite3.Connection) -> Iterator[Offer]:
    head = read_state(db)[1]
    for words, find_target in (("undo", history.undo_target), ("redo", history.redo_target)):
        try:
            find_target(db, head, 1)
            yield Offer("history", words, words)
        except Refusal as refusal:
            yield Offer("history", words, words, refused=refusal.message)


def answers(roll: Roll | OwnRoll) -> Iterator[Offer]:
    """The offers to answer a roll. Each carries the roll's id, so an answer cannot reach another roll."""
    notation = "d20" if roll.edge else roll.dice
    dice = parse_dice(notation)
    least, most = dice.bounds if roll.several else (1, dice.terms[0].sides)
    typed = Blank("roll", f"What {roll.who} rolled", notation, least=least, most=most)
    text = "Total" if roll.several else "Face"
    yield Offer(("typed", roll.id), text, "answer", {"id": roll.id}, [typed], checked=True)
    yield Offer(("rolled", roll.id), "Roll it here", "answer", {"id": roll.id}, style="primary")


def rolls(world: World, waiting: list[Roll]) -> Iterator[Offer]:
    if (pending := world.state.pending) is None:
        return
    for roll in waiting:
        yield from answers(roll)
    for creature in (world.creatures[who] for who in dict.fromkeys(roll.who for roll in pending.answered)):
        if given := answered(world.state, creature):
            text = f"Take back {creature.name}’s {given.said}"
            yield Offer("answered", text, "answer", {"take_back": write_id(creature.id)})
    yield Offer("answered", "Roll all that are left", "answer", {"rest": True, "id": waiting[0].id})


def proposals(orders: OrdersStatus) -> Iterator[Offer]:
    for proposal in orders.proposals:
        given, by = {"id": proposal.id}, proposal.by
        yield Offer(("accept", proposal.id), "Accept", "orders accept", given, (), by, "primary", stays=True)
        yield Offer(("reject", proposal.id), "Reject", "orders reject", given, (), by, quiet=True)


def rescues(dangers: Iterable[Danger]) -> Iterator[Offer]:
    """Each danger's remedies. A remedy that can take several names is offered for the whole group."""
    already_primary = []
    for danger in dangers:
        first, everyone = danger.first, {"names": write_ids(danger.ids)}
        slot = ("danger", first.id)
        for number, remedy in enumerate(first.remedies):
            arguments = remedy.arguments | everyone if "names" in remedy.arguments else remedy.arguments
            # A remedy that saves a whole crew, such as lashing up their wreck, is primary only once.
            style = ""
            if danger.pressing and not number and (remedy.command, arguments) not in already_primary:
                style = "primary"
                already_primary.append((remedy.command, arguments))
            yield Offer(slot, remedy.text, remedy.command, arguments, (), first.name, style)
        if first.where in ("overboard", "adrift"):
            yield Offer(slot, "Aboard at once", "rescue", everyone | {"now": True}, about=first.name)


def thread_closings(notes: Iterable[NoteStatus]) -> Iterator[Offer]:
    for note in (note for note in notes if note.open):
        slot, given = ("thread", note.id), {"id": note.id}
        yield Offer(slot, "Close", "thread close", given, about=note.text, quiet=True, checked=True)
