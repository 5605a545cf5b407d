"""How the clock runs and stops, and the order of one second."""

from functools import cache
from inspect import get_annotations
from typing import ForwardRef, Literal, get_args, get_origin

import pytest
from msgspec.structs import replace

from tests.helpers import DAY, HOUR, NEAR_TO_FAR
from tests.stage import in_port
from voidsail import clock, limits
from voidsail.dice.requests import Attention
from voidsail.events.story.play import Ready
from voidsail.model.base import Frozen
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.world.world import TrialPassed


@cache
def with_bell():
    return in_port().after("schedule", "Bell", delay="1h", every="1h")


def run(stage, until, **options):
    world = stage.world()
    clock.run(world, until, **options)
    return world


def test_a_notable_event_stops_the_clock_unless_it_runs_through_or_ends_there():
    world = run(with_bell(), 3 * HOUR)
    assert (world.now, world.stopped, world.through) == (HOUR, world.events[0], False)
    world = run(with_bell(), 3 * HOUR + 5, through=True)
    assert [event.seconds for event in world.events] == [HOUR, 2 * HOUR, 3 * HOUR]
    assert (world.now, world.stopped, world.through) == (3 * HOUR + 5, None, True)
    assert run(with_bell(), HOUR).stopped is None


def test_the_clock_ends_when_its_work_is_finished():
    for through in (False, True):
        world = with_bell().world()
        clock.run(world, DAY, through=through, finished=lambda: bool(world.events))  # noqa: B023
        assert (world.now, world.stopped) == (HOUR, None)


def test_only_a_player_characters_peril_stops_a_clock_that_runs_through():
    stage = in_port().after("crew add", "Sam")
    world, peril = stage.world(), int(Attention.PERIL)
    adas, sams = (Event(0, "x", about=(stage[name].id, 0), attention=peril) for name in ("Ada", "Sam"))
    notable, plain = replace(adas, attention=int(Attention.NOTABLE)), replace(adas, attention=0)
    others = [plain, replace(adas, about=()), sams, notable]
    assert clock.stopping_event(world, [*others, adas], through=False) is adas
    assert clock.stopping_event(world, [*others, adas], through=True) is adas
    assert clock.stopping_event(world, [plain, notable], through=False) is notable
    assert clock.stopping_event(world, others, through=True) is None


def test_too_many_events_stop_the_clock_and_players_are_not_told(monkeypatch):
    monkeypatch.setattr(limits, "EVENTS", 2)
    world = run(with_bell(), DAY, through=True)
    assert (world.now, world.stopped) == (
        3 * HOUR,
        Event(3 * HOUR, "too-eventful", facts={"limit": 2}, attention=int(Attention.SECRET)),
    )


def test_progress_is_counted_from_the_start_towards_the_expected_end():
    for expected, totals in ((None, [3, 3, 3]), (3 * HOUR, [2, 2, 3])):
        world, told = with_bell().after("advance", "1h").world(), []
        world.progress = lambda done, total: told.append((done / HOUR, total / HOUR))  # noqa: B023
        clock.run(world, 4 * HOUR, through=True, expected=expected)
        assert told == list(zip([1, 2, 3], totals, strict=True))


def test_a_command_on_trial_stops_short_of_the_clock():
    with pytest.raises(TrialPassed):
        clock.run(in_port().world().copy(on_trial=True), 1)


def test_a_roll_that_waits_keeps_every_second_before_its_own():
    dying = in_port().after("crew hurt", "Ada", 30)
    waiting = dying.after("advance", "1m", ask=True)
    assert (waiting.state.seconds, len(waiting.state.pending.waiting)) == (6 - 1, 1)
    assert in_port().after("advance", 1, ask=True).state.seconds == 1


def test_what_is_offstage_is_frozen():
    stage = (
        in_port()
        .after("ship add", "Ghost", hull="wasp", at="Near")
        .after("purse open", "1gp", ship="Ghost")
        .after("ship set", "Ghost", offstage=True)
    )
    assert run(stage, DAY).ships[stage["Ghost"].id].purse.payday_at == (28 + 1) * DAY


@pytest.mark.parametrize("kind", [Ship, Creature])
def test_every_type_that_freezes_is_written_without_quotes(kind):
    """`delayed` finds clock times by the fields' types as they are written, and would miss a quoted one."""
    structs, waiting = set(), [kind]
    while waiting:
        hint = waiting.pop()
        assert not isinstance(hint, str | ForwardRef)
        if isinstance(hint, type) and issubclass(hint, Frozen):
            structs.add(hint)
            waiting += get_annotations(hint).values()
        elif get_origin(hint) is not Literal:
            waiting += get_args(hint)
    assert len(structs) > 10


def test_a_pilots_hours_count_and_a_full_watch_is_relieved_in_its_own_second():
    stage = in_port("spheres").after("crew add", "Bo", classes="wizard 10", station="pilot")
    sailing = stage.after("sail", to="Far", set_course=True)
    watch = sailing.world().rules.helm.watch.on
    before, after = (sailing.after("advance", seconds, through=True) for seconds in (watch - 1, watch))
    assert (before["Ada"].helm_time.seconds, before["Monarch"].helm.pilot) == (watch - 1, stage["Ada"].id)
    assert (after["Ada"].helm_time.seconds, after["Monarch"].helm.pilot) == (watch, stage["Bo"].id)


def test_wages_are_paid_before_a_debt_that_falls_due_in_the_same_second():
    stage = in_port().after("crew add", "Sam").after("purse spend", "9995gp")
    paid = stage.after("schedule", "Loan", pay="5gp", delay="28d").after("advance", "28d", through=True)
    entries = [
        (event.facts["category"], event.facts["amount"]) for event in paid.news() if event.kind == "entry"
    ]
    assert entries == [("wages", -4 * 100), ("standing", -(5 - 4) * 100)]


def test_an_earlier_event_stops_no_later_run_and_a_peril_stops_any():
    world = run(with_bell(), 2 * HOUR)
    clock.run(world, HOUR + 60)
    assert world.now == HOUR + 60
    world = run(in_port().after("schedule", "Bell", delay="1h"), HOUR)
    clock.run(world, 30 * DAY)
    assert world.now == 30 * DAY
    assert run(in_port().after("crew hurt", "Ada", 30), HOUR, through=True).stopped.subject == "Ada"


def test_a_clock_that_stops_early_keeps_what_is_offstage_frozen_and_leaves_no_bookmark():
    stage = with_bell().after("ship add", "Ghost", hull="wasp", at="Near")
    stage = stage.after("purse open", "1gp", ship="Ghost").after("ship set", "Ghost", offstage=True)
    world = stage.world()
    world.dice.asking = True
    clock.run(world, DAY)
    assert (world.ships[stage["Ghost"].id].purse.payday_at, world.mark) == (28 * DAY + HOUR, None)


def test_time_passes_for_every_ship_and_its_pilot():
    def both_sailing(rules):
        stage = in_port(rules).after("ship add", "Gnat", hull="tradesman", at="Near", min_crew=1)
        stage = stage.after("crew add", "Bo", ship="Gnat", classes="wizard 10", station="pilot")
        stage = stage.after("sail", "Monarch", to="Far", set_course=True)
        return stage.after("sail", "Gnat", to="Far", set_course=True)

    for rules, counted in (("spheres", HOUR), ("astral", 0)):
        world = run(both_sailing(rules), HOUR, through=True)
        assert [pilot.helm_time.seconds for pilot in world.creatures.values()] == [counted, counted]
    world = run(both_sailing("astral"), 2 * DAY, through=True)
    assert [event.seconds for event in world.events if event.kind == "arrived"] == [NEAR_TO_FAR] * 2


def test_a_step_is_played_for_ships_onstage_and_for_a_pilot_before_their_relief(monkeypatch):
    stage = in_port("spheres").after("crew add", "Bo", classes="wizard 10", station="pilot")
    stage = stage.after("ship add", "Ghost", hull="wasp", offstage=True).after(
        "sail", to="Far", set_course=True
    )
    stage = stage.after("advance", stage.world().rules.helm.watch.on - 1, through=True)
    seen = []
    for_ships = clock.ForShips(lambda _, ship: seen.append(ship.name))
    for_pilots = clock.ForPilots(lambda world, pilot: seen.append(world.party_ship.helm.pilot == pilot.id))
    monkeypatch.setattr(clock, "STEPS", (for_ships, for_pilots))
    run(stage, stage.state.seconds + 1)
    assert seen == ["Monarch", True]


@pytest.mark.parametrize(
    ("then", "settled"),
    [
        (lambda world: world.note(None, Ready(), "", Attention.ROUTINE), False),
        (lambda world: world.note(None, Ready()), True),
        (lambda world: world.put(in_port()["Ada"]), True),
        (lambda world: world.remove(in_port()["Ada"]), True),
    ],
    ids=["routine", "event", "change", "departure"],
)
def test_a_second_is_settled_again_unless_its_last_steps_were_routine(then, settled, monkeypatch):
    """A late step moves the ship to Far, whose market the party remembers only once that is settled."""
    stage, far = in_port(), in_port()["Far"].id
    steps = (
        clock.Once(lambda world: world.note(None, Ready())),
        clock.Once(clock.settle),
        clock.Once(lambda world: world.amend(world.party_ship, place=far)),
        clock.Once(then),
    )
    monkeypatch.setattr(clock, "STEPS", steps)
    assert (far in run(stage, 1).state.glimpses) == settled


def test_creatures_are_settled_too():
    """Settling is what starts the days of a project."""
    stage = (
        in_port().after("crew add", "Kit", pc=True).after("duty set", "Kit", "project", work="a map", days=3)
    )
    assert stage["Kit"].project.ends_at == 3 * DAY


def test_a_change_of_only_the_story_needs_no_settling_unless_a_scene_is_open(monkeypatch):
    told = in_port().after("plan add", "Plot").after("fact set", "eggs", 2).after("news", "Rain").state
    in_scene, settlings = in_port().after("scene draw", theme="port"), []

    def move_the_story(world):
        world.update(plans=told.plans, facts=told.facts, news=told.news)
        world.note(None, Ready())

    monkeypatch.setattr(clock, "STEPS", (clock.Once(clock.settle), clock.Once(move_the_story)))
    monkeypatch.setattr(clock, "_SETTLING", [lambda world, _: settlings.append(bool(world.state.facts))])
    for stage, settled in ((in_port(), False), (in_scene, True)):
        run(stage, 1)
        assert settlings[-1] == settled


@pytest.mark.parametrize(
    ("pc", "ours", "stops"), [(False, False, False), (True, False, True), (False, True, True)]
)
def test_a_wrecks_crew_stop_the_clock_only_if_they_are_the_partys(pc, ours, stops):
    stage = (
        in_port()
        .after("ship add", "Hulk", hull="wasp")
        .after("crew add", "Pirate", ship="Hulk", pc=pc, role="passenger")
        .after("ship set", "Hulk", ours=ours, current_hp=0)
    )
    world = run(stage, HOUR)
    assert (world.now < HOUR, world.creatures[stage["Pirate"].id].vitals.dead) == (stops, not stops)
