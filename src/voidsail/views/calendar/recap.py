"""A game night in a few lines, which fit one chat message."""

from collections import Counter

from msgspec import Struct

from voidsail.events.base import EventKind
from voidsail.events.battle.fight import BattleOver, BattleStarted
from voidsail.events.battle.melee import MeleeOver, MeleeStarted
from voidsail.events.battle.prizes import PrizeTaken, Salvaged
from voidsail.events.crew import Died, Dropped, Joined, Moved, Removed, Revived, Stabilised
from voidsail.events.ledger import Deserted, Entered, JobDone, WorkDone
from voidsail.events.overboard import PickedUp, WentOverboard
from voidsail.events.ship import Wrecked
from voidsail.events.story.encounters import EventDue, Noted
from voidsail.events.story.nights import ThreadClosed
from voidsail.events.story.play import ProjectDone
from voidsail.events.story.scenes import SceneChosen, SceneSaid
from voidsail.events.story.world import (
    FOILED,
    FactionKnown,
    NewsHeard,
    PersonMet,
    PlanChanged,
    StandingChanged,
    StepTaken,
    say_standing,
)
from voidsail.events.voyage import Arrived, PassedPortal
from voidsail.model.event import Event, Kind
from voidsail.play.ledger import sales, yard
from voidsail.play.story import threads
from voidsail.text.message import joined
from voidsail.text.money import in_gold
from voidsail.text.names import group_name, with_counts
from voidsail.views.players.ships import ship_for_players
from voidsail.views.status.ships import ship_status
from voidsail.world.world import World

LETTERS = 2_000
# The kinds of event that a recap is made from.
KINDS = [
    kind.name()
    for kind in (
        *(MeleeStarted, MeleeOver),
        *(Arrived, PassedPortal, SceneChosen, BattleStarted, BattleOver, PrizeTaken, Wrecked, Died, Dropped),
        *(WentOverboard, PickedUp, Stabilised, Revived, Joined, Deserted, Removed, Entered, Noted, EventDue),
        *(SceneSaid, Salvaged, Moved, JobDone, ThreadClosed, WorkDone, ProjectDone),
        *(FactionKnown, NewsHeard, PersonMet, PlanChanged, StandingChanged, StepTaken),
    )
]
_LONGEST = 160  # of one note
_STOPS = (".", "!", "?", "…")


class _Line(Struct):
    """A line of a recap. A `vital` line is cut last, and a line with a `terse` form tries that first."""

    lead: str
    items: list[str]
    terse: list[str] | None = None
    vital: bool = False
    more: int = 0  # how many items have been cut

    def said(self) -> str:
        items = list(self.items)
        if self.more:
            items.append(f"and {self.more:,} more" if items else f"{self.more:,}")
        stops = [*";" * (len(items) - 1), "."]
        closed = (
            item if item.endswith(_STOPS) else item + stop for item, stop in zip(items, stops, strict=False)
        )
        return f"{self.lead}: " + joined(" ", closed)


def _clipped(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"


def _names(events: list[Event]) -> list[str]:
    """The events' subjects. Three or more of a numbered group are counted together, as `Deckhand ×5`."""
    subjects = dict.fromkeys(
        (event.subject, event.about[:1], arrival.count if (arrival := event.read(Joined)) else 1)
        for event in events
    )
    sizes, names = Counter(group_name(name) for name, _, _ in subjects), []
    for name, _, count in subjects:
        names += [name if sizes[group_name(name)] < 3 else group_name(name)] * (count or 1)
    return with_counts(names)


def _arrivals(world: World, events: list[Event]) -> list[tuple[Event, Arrived | PassedPortal]]:
    """Ships that arrive together count once, as the party's own ship if that is among them."""
    found: dict[tuple[int, str, str], tuple[Event, Arrived | PassedPortal]] = {}
    for event in events:
        if arrival := event.read(Arrived) or event.read(PassedPortal):
            key = event.seconds, arrival.name(), arrival.place
            if key not in found or event.about[0] == world.state.party:
                found[key] = event, arrival
    return list(found.values())


def _melees(events: list[Event]) -> _Line:
    found: list[list[str]] = []
    for event in events:
        if started := event.read(MeleeStarted):
            found.append([started.sides, "still being fought"])
        elif found and (over := event.read(MeleeOver)):
            found[-1][1] = f"won by {over.winner}" if over.winner else "broken off"
    return _Line("Hand to hand", with_counts(f"{sides}, {end}" for sides, end in found), vital=True)


def _battles(events: list[Event]) -> _Line:
    found: list[tuple[str, str]] = []
    for event in events:
        if started := event.read(BattleStarted):
            found.append((started.ships, "not yet decided"))
        elif over := event.read(BattleOver):
            winner, ended = over.winner, over.why == "ended"
            ships = found.pop()[0] if found else "the one under way"
            found.append((ships, "broken off" if ended else f"{winner} won" if winner else "drawn"))
    return _Line("Battles", with_counts(f"{ships} ({end})" for ships, end in found), vital=True)


def _scenes(events: list[Event]) -> list[str]:
    found: list[tuple[str, str]] = []
    for event in events:
        if chosen := event.read(SceneChosen):
            found.append((chosen.title, _clipped(chosen.label)))
        elif (said := event.read(SceneSaid)) and found and said.passed is not None:
            found[-1] = found[-1][0], f"{found[-1][1]}: {'it worked' if said.passed else 'it failed'}"
    return [f"{title} ({label})" if title else label for title, label in found]


def _standings(events: list[Event]) -> list[str]:
    """The last standing with each faction that was met or changed its mind."""
    told = (event.read(FactionKnown) or event.read(StandingChanged) for event in events if event.party)
    standings = {change.faction: change.standing for change in told if change}
    return [f"{name} {say_standing(standing)}" for name, standing in standings.items()]


def _news_and_plans(events: list[Event]) -> list[str]:
    """The news heard, and how the plans of people and factions went on or were foiled.

    A plan's events have its name as their subject. They are secret, so the players' `events` hold none.
    """
    found = []
    for event in events:
        if heard := event.read(NewsHeard):
            found.append(f"heard “{_clipped(heard.text).removesuffix('.')}”")
        elif step := event.read(StepTaken):
            found.append(f"{event.subject}: {_clipped(step.text).removesuffix('.')}")
        elif (changed := event.read(PlanChanged)) and changed.change.startswith(FOILED):
            found.append(f"{event.subject} was foiled")
    return with_counts(found)


def _notes(world: World, events: list[Event]) -> list[str]:
    """The night's notes and due events. The line `Open` lists the open threads."""
    due = {threads.due_text(note) for note in world.state.notes.values() if note.due_at is not None}
    found = []
    for event in events:
        note = event.read(Noted) or event.read(EventDue) or event.read(ThreadClosed)
        if note and note.text not in due and not (isinstance(note, Noted) and note.open):
            found.append(("settled: " if isinstance(note, ThreadClosed) else "") + _clipped(note.text))
    return with_counts(found)


def _yard(events: list[Event]) -> list[str]:
    """Ships bought and sold, weapons sold, and the work that a yard has finished."""
    found = []
    for event in events:
        entry = event.read(Entered)
        if done := event.read(WorkDone):
            repair = event.rule == yard.RULES["repair"]
            found.append(f"repaired {event.subject}" if repair else f"fitted {done.work} to {event.subject}")
        elif entry and entry.category == "sale" and event.rule in (sales.RULE, yard.RULES["weapon"]):
            found.append(f"sold {entry.reason}")
        elif entry and entry.category == "yard" and event.rule == sales.RULE:
            found.append(f"bought {entry.reason}")
    return with_counts(found)


def _money(entries: list[tuple[Event, Entered]]) -> list[str]:
    """What was earned and spent. A refund reduces spending. A sold ship's coin only changes purses."""
    earned = spent = lost = moved = 0
    for event, entry in entries:
        amount, category = entry.amount, entry.category
        if category == "prize" and event.rule == sales.RULE:
            moved += amount
        elif category == "prize" and amount < 0:
            lost -= amount
        elif category == "yard" or amount < 0:
            spent -= amount
        elif category != "opening":
            earned += amount
    sums = {"earned": earned + moved, "spent": spent, "got back": -spent, "lost": lost}
    return [f"{what} " + in_gold(amount) for what, amount in sums.items() if amount > 0]


def _where_now(world: World, *, players: bool) -> list[str]:
    if (ship := world.party_ship) is None:
        return []
    status = ship_for_players(world, ship) if players else ship_status(world, ship)
    bound = f", bound for {status.bound_for}" if status.bound_for and players else ""
    purse = ", with " + in_gold(status.purse) if status.purse is not None else ""
    return [f"{status.name} is {status.whereabouts}{bound}" + purse]


def _lines(world: World, events: list[Event], *, players: bool, latest: bool) -> list[_Line]:
    def events_of(*kinds: type[EventKind], ours: bool = True) -> list[Event]:
        return [event for event in events if event.is_a(*kinds) and (event.party or not ours)]

    def read(kind: type[Kind]) -> list[tuple[Event, Kind]]:
        return [(event, facts) for event in events if event.party and (facts := event.read(kind))]

    def stop(event: Event, arrival: Arrived | PassedPortal) -> str:
        place = f"through {arrival.place}" if isinstance(arrival, PassedPortal) else arrival.place
        return place if event.about[0] == world.state.party else f"{place} ({event.subject})"

    def fate(word: str, found: list[Event]) -> list[str]:
        return [f"{name} {word}" for name in _names(found)]

    # An event's `about` has the id of its subject first. After a move comes the id of where it went.
    dead = {event.about[:1] for event in events_of(Died, ours=False)}
    left = [event for event in events_of(Removed, ours=False) if event.about[:1] not in dead]
    stops = [(event, stop(event, arrival)) for event, arrival in _arrivals(world, events)]
    dated_stops = [f"{place}, {world.calendar.say_day(event.seconds)}" for event, place in stops]
    pcs = {creature.id for creature in world.creatures.values() if creature.pc}
    entered = (event for event, move in read(Moved) if not (move.within or event.about[0] in pcs))
    boarded = [event for event in entered if event.about[1:] == (world.state.party,)]
    salvaged = [
        f"{event.subject} salvaged {wreck.other}" + (f", with {wreck.living} alive" if wreck.living else "")
        for event, wreck in read(Salvaged)
    ]
    delivered = with_counts(f"delivered {job.load}" for _, job in read(JobDone) if not job.lost)
    projects = [f"{event.subject} finished {_clipped(done.work)}" for event, done in read(ProjectDone)]
    open_notes = [note for note in threads.open_threads(world.state) if note.public or not players]
    return [
        _Line("Sailed to", dated_stops, terse=with_counts(place for _, place in stops), vital=True),
        _Line("Met", _scenes(events)),
        _Line(
            "People", list(dict.fromkeys(met.person for event in events if (met := event.read(PersonMet))))
        ),
        _Line("Standing", _standings(events)),
        _battles(events),
        _melees(events),
        _Line(
            "Ships",
            [f"{event.subject} took {prize.other}" for event, prize in read(PrizeTaken)]
            + fate("broke up", events_of(Wrecked, ours=False))
            + salvaged
            + _yard(events_of(Entered, WorkDone)),
        ),
        _Line("Died", _names(events_of(Died, ours=False)), vital=True),
        _Line(
            "Close calls",
            fate("fell", events_of(Dropped))
            + fate("went overboard", events_of(WentOverboard))
            + fate("pulled through", events_of(PickedUp, Stabilised, Revived)),
        ),
        _Line(
            "Company",
            fate("joined", events_of(Joined))
            + fate("came aboard", boarded)
            + fate("left", events_of(Deserted) + left)
            + projects,
        ),
        _Line("Purse", _money(read(Entered)) + delivered),
        _Line("Noted", _news_and_plans(events) + _notes(world, events)),
        _Line("Now", _where_now(world, players=players) if latest else [], vital=True),
        _Line("Open", [_clipped(note.text) for note in open_notes] if latest else []),
    ]


def recap(world: World, title: str, events: list[Event], *, players: bool, latest: bool) -> list[str]:
    """The recap's lines, cut to fit. `events` are oldest first and, for `players`, as they were told.

    Only the `latest` night says where the ship is now, and which threads are open.
    """
    lines = [line for line in _lines(world, events, players=players, latest=latest) if line.items]
    room = LETTERS - len(title) - len(lines)
    for line in lines:
        # No more items than this can fit, and cutting them one at a time would be slow.
        line.items, line.more = line.items[: LETTERS // 4], max(0, len(line.items) - LETTERS // 4)
    while sum(len(line.said()) for line in lines) > room:
        not_vital = [line for line in lines if line.items and not line.vital]
        wordy = next((line for line in lines if line.terse), None)
        if wordy and all(len(line.items) == 1 for line in not_vital):
            wordy.items, wordy.terse, wordy.more = wordy.terse or [], None, 0
            continue
        longest = max(
            [line for line in not_vital if line.items[1:]] or not_vital or lines,
            key=lambda line: len(line.said()),
        )
        longest.items.pop()
        longest.more += 1
    return [title, *(map(_Line.said, lines) if lines else ["Nothing has happened yet."])]
