"""Notes about things, open threads, and the people of a place."""

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.events.story.encounters import Noted
from voidsail.events.story.nights import Locals
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import KeptNote, Scheduled, State
from voidsail.play.story import schedule
from voidsail.text.names import group_name, short_list
from voidsail.world.world import World


def open_threads(state: State) -> list[KeptNote]:
    """The open threads, starting with those that are due soonest."""
    threads = (note for note in state.notes.values() if note.open)
    return sorted(threads, key=lambda note: (note.due_at is None, note.due_at))


def due_text(note: KeptNote) -> str:
    return f"Due: {note.text}"


def write_note(
    world: World,
    text: str,
    about: tuple[int, ...] = (),
    due_at: int | None = None,
    *,
    public: bool,
    thread: bool,
) -> None:
    """Log a note. A thread, or a note that is `about` something, is also kept, to be listed."""
    notes = world.state.notes
    if about or thread:
        limits.within(len(notes) + 1, 0, limits.NOTES, "the number of threads and notes about things")
        note = KeptNote(len(notes) + 1, text, world.now, about, public, thread, due_at)
        world.update(notes=notes | {note.id: note})
    # Even the id of a hidden thing would tell players that there is one.
    subjects = [key for key in about if not public or world.knows(key)]
    attention = Attention.PLAIN if public else Attention.SECRET
    world.roller(None, *subjects).note(Noted(text, thread), "", attention)
    if thread and due_at is not None:
        reminder = Scheduled(world.new_id(), due_text(note), due_at, secret=not public, thread=note.id)
        schedule.add(world, reminder)


def places_near(world: World, place: int) -> set[int]:
    """A world and its towns are all within reach of each other."""
    ground = world.atlas.world_of(place)
    return {place, ground or place, *(town for town, on in world.atlas.ground.items() if on == ground)}


def residents(world: World, place: int) -> list[Creature]:
    near = places_near(world, place)
    there = (person for person in world.creatures.values() if person.body in near)
    return [person for person in there if not (person.pc or person.vitals.dead)]


def remind(world: World, ship: Ship, place: int) -> None:
    """Remind the game master of the people and open threads at a place where the party has arrived."""
    people = residents(world, place)
    near = places_near(world, place) | {person.id for person in people}
    threads = [note for note in open_threads(world.state) if not near.isdisjoint(note.about)]
    if people or threads:
        names = short_list((group_name(person.name) for person in people), 20)
        texts = short_list((note.text for note in threads), 20, "; ")
        world.note(ship, Locals(world.atlas.bodies[place].name, names, texts))
