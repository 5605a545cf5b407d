"""What has just happened, for a phone: the outcome, what befell its character, and the rest in a fold."""

from collections.abc import Iterable
from itertools import groupby, islice, takewhile

from msgspec.structs import replace

from voidsail.events.battle.fight import BattleOver, BattleStarted, InitiativeRolled, ShipTurn
from voidsail.events.battle.melee import MeleeOver, MeleeStarted, MeleeTurn
from voidsail.events.crew import Damaged, Died, Dropped
from voidsail.events.story.play import GroupChecked, Ready
from voidsail.events.story.scenes import ChaseEnded, SceneChosen, SceneSaid, SceneShown
from voidsail.events.voyage import Arrived
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.text.durations import HOUR
from voidsail.text.names import group_name
from voidsail.text.numbers import plural
from voidsail.views.documents import only_fields_of
from voidsail.views.log.events import ROUTINE, STOPPING
from voidsail.views.log.lines import Line, folded_lines, line
from voidsail.views.players.shapes import JustNow, ToldLine
from voidsail.world.world import World

# The players' events with their revisions, newest first.
Told = list[tuple[int, Event]]

_OUTCOMES = {
    kind.name() for kind in (SceneChosen, SceneSaid, GroupChecked, ChaseEnded, Arrived, BattleOver, MeleeOver)
}
# Up to this many lines about other creatures need no fold.
_FEW = 3
_OWN_ROLLS = 6
# How many commands back a player's own last roll is still news.
_FRESH = 12


def told_lines(lines: Iterable[Line]) -> list[ToldLine]:
    return [only_fields_of(ToldLine, shown, rolls="; ".join(shown.dice)) for shown in lines]


def _last_round_of_melee(events: Iterable[Event]) -> list[Event]:
    """The events, newest first, back to the previous turn of whoever is up now, so that none misses any."""
    fought = list(takewhile(lambda event: not event.is_a(MeleeStarted), events))
    turns = [at for at, event in enumerate(fought) if event.is_a(MeleeTurn)]
    start = next((at for at in turns[1:] if fought[at].subject == fought[turns[0]].subject), None)
    return [event for event in fought[:start] if not event.is_a(MeleeTurn, InitiativeRolled)]


def _since_own_ships_turn(world: World, events: list[Event]) -> list[Event]:
    """The battle's events since the party's turn before its latest. Both lists have the newest first."""
    turns = [at for at, event in enumerate(events) if event.is_a(ShipTurn)]
    ours = (at for at in turns if world.of_party(world.ships.get(events[at].about[0])))
    last_turn = next(islice(ours, 1, None), len(events))
    # The party's own last turn is old news, so start at the turn of the ship after it.
    start = max((at for at in turns if at < last_turn), default=None)
    fought = events[: None if start is None else start + 1]
    began = next((at for at, event in enumerate(fought) if event.is_a(BattleStarted)), len(fought))
    return fought[: began + 1]


def latest_events(world: World, told: Told) -> list[Event]:
    """The events of the latest command, oldest first. In a fight, they go back a round."""
    commands = groupby((entry for entry in told if not entry[1].is_a(Ready)), key=lambda entry: entry[0])
    # An open scene has its own card.
    latest = [
        event
        for _, entries in islice(commands, 1)
        for _, event in entries
        if not (world.state.scene and event.is_a(SceneShown))
    ]
    events = (event for _, event in told if not event.is_a(Ready))
    if world.state.melee:
        latest = _last_round_of_melee(events) or latest
    elif world.state.battle:
        latest = _since_own_ships_turn(world, list(events))
    return latest[::-1]


def _count(world: World, events: list[Event], one_is: str, many_are: str) -> str:
    """Whom the events befell, as in `Vex and 9 hands are hurt`. Blank if there are none."""
    whom = {event.about[0]: event.subject for event in events}
    named = [name for name in whom.values() if group_name(name) == name][:_FEW]
    unnamed = [key for key, name in whom.items() if name not in named]
    ours = all(world.of_party(world.creatures.get(key)) for key in unnamed)
    names = [*named, plural(len(unnamed), "hand" if ours else "other")] if unnamed else named
    listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    return listed and f"{listed} {one_is if len(whom) == 1 else many_are}"


def _summary(world: World, rest: list[Event], lines: int) -> str:
    """The label of the fold: who is dead, down or hurt, each by their worst, or else how many `lines`."""
    counts, counted = [], set[int]()
    for kind, state in ((Died, "dead"), (Dropped, "down"), (Damaged, "hurt")):
        struck = [event for event in rest if event.is_a(kind) and event.about[0] not in counted]
        counted.update(event.about[0] for event in struck)
        counts.append(_count(world, struck, f"is {state}", f"are {state}"))
    return "and " + ("; ".join(filter(None, counts)) or plural(lines, "more line"))


def for_player(world: World, told: Told, player: Creature | None) -> JustNow:
    """The latest events, sorted for one player or for the onlookers. Only routine ones are left out."""
    events = latest_events(world, told)
    outcomes, own, of_ships, of_others = (list[Event]() for _ in range(4))
    for event in events:
        subject = world.creatures.get(event.about[0]) if event.about else None
        if event.kind in _OUTCOMES:
            outcomes.append(event)
        elif event.attention & ROUTINE:
            continue
        elif player and player.id in event.about:
            own.append(event)
        elif subject and subject.where != "space":  # a monster, which is in space, counts as a ship
            of_others.append(event)
        elif event.attention & STOPPING or events[-1].seconds - event.seconds < HOUR:
            of_ships.append(event)
    # If too much befell others, lead with the latest command's part, and failing that with fallen characters.
    if len(of_others) > _FEW:
        newest = {id(event) for revision, event in told if revision == told[0][0]}
        of_others = [event for event in of_others if id(event) in newest]
    if len(of_others) > _FEW:
        fallen = (event for event in of_others if event.is_a(Died, Dropped))
        of_others = [event for event in fallen if world.creatures[event.about[0]].pc]
    others = {id(event) for event in (*of_ships, *of_others)}
    groups = (outcomes, own, [event for event in events if id(event) in others])
    leading = {id(event) for group in groups for event in group}
    rest = [event for event in events if id(event) not in leading and not event.attention & ROUTINE]
    lead = [shown for group in groups for shown in folded_lines(group, world.calendar)]
    # A command that did only routine things has nothing else to show for itself.
    lead = lead or ([] if rest else [line(event, world.calendar) for event in events[-1:]])
    folded = told_lines(folded_lines(rest, world.calendar))
    summary = _summary(world, rest, len(folded)) if folded else ""
    return JustNow(lead=told_lines(lead), rest=folded, summary=summary)


def last_rolls(world: World, told: Told, player: Creature) -> list[Line]:
    """The player's rolls from the latest command in which they rolled, even routine ones, oldest first."""
    battle_edge = BattleStarted if world.state.battle else BattleOver
    told = list(takewhile(lambda entry: not entry[1].is_a(battle_edge, MeleeOver), told))
    revisions = list(dict.fromkeys(revision for revision, _ in told))[:_FRESH]
    rolled = [
        (revision, event)
        for revision, event in told
        if revision in revisions
        and world.now - event.seconds < HOUR
        and event.rolls
        and event.about[:1] == (player.id,)
    ]
    latest = [event for revision, event in rolled if revision == rolled[0][0]][:_OWN_ROLLS]
    return [replace(line(event, world.calendar), tone="plain") for event in reversed(latest)]
