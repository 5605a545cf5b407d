"""The log, the latest news and the last rolls on a phone."""

from msgspec.structs import replace

from tests.helpers import DAY, HOUR
from tests.players.party import (
    at_market,
    in_battle,
    phone,
)
from voidsail.dice.requests import Attention
from voidsail.events.battle.fight import BattleStarted
from voidsail.views.players.document import recent_news, shared_view


def made_up_log(stage, *entries):
    """The stage with another log. Each entry, oldest first, is a revision and an event."""
    return replace(stage, log=tuple(reversed(entries)))


def note(text):
    return replace(at_market().after("note", "x", public=True).news()[0], facts={"text": text})


def test_the_log_and_the_ledger_have_40_lines_and_the_latest_news_is_never_cut():
    paid = at_market().after("purse add", "1gp").news()[0]
    view = phone(made_up_log(at_market(), *((number, paid) for number in range(50))))
    assert (len(view.log), len(view.ledger.entries), len(view.just_now)) == (40, 40, 1)
    notes = [(1, note(f"Note {number}")) for number in range(500)]
    assert len(recent_news(at_market().world(), notes)) == 500
    assert len(recent_news(at_market().world(), [(at, event) for at, (_, event) in enumerate(notes)])) == 400
    latest = phone(made_up_log(at_market(), *notes[:8])).just_now
    assert [line.facts["text"] for line in latest] == [f"Note {number}" for number in range(8)]
    assert shared_view(at_market().world(), []).ledger.entries == []


def test_in_battle_the_news_goes_back_to_the_end_of_the_partys_last_turn():
    ours = in_battle().news()[-1]
    theirs = replace(ours, subject="Hulk", about=(in_battle()["Hulk"].id,))
    ready = in_battle().after("battle done", "Pip").news()[0]
    a, b, c = note("a"), note("b"), note("c")

    def news(*events):
        lines = phone(made_up_log(in_battle(), *enumerate(events))).just_now
        return [line.facts.get("text") or line.text.split()[-1] for line in lines]

    assert news(ours, a, theirs, b, ours, c, ready) == ["Hulk.", "b", "Monarch.", "c"]
    assert news(theirs, ours, a, theirs, b, theirs, ours) == ["Hulk.", "b", "Hulk.", "Monarch."]
    assert news(a, ours, b) == ["Monarch.", "b"]
    assert news(a, b) == ["a", "b"]
    started = next(event for event in in_battle().news() if event.is_a(BattleStarted))
    lines = phone(made_up_log(in_battle(), *enumerate((a, started, b)))).just_now
    assert [line.kind for line in lines] == ["battle-started", "note"]
    assert news(*(note(str(number)) for number in range(14))) == [str(number) for number in range(14)]


def test_a_players_last_rolls_are_news_for_an_hour_or_12_commands():
    stage = at_market().after("check", ["Pip", "Bo"], save="dex", dc=12, dice=[3, 15])
    (line,) = phone(stage).last_rolls
    assert (line.rolls, line.dice) == ("Dex save 3 vs 12", ("Dex save 3 vs 12",))
    assert phone(stage, "Cy").last_rolls == []
    pips, bos = stage.news()[:2]

    def shown(*entries, seconds=0, on=at_market()):  # noqa: B008
        return phone(made_up_log(on.with_state(seconds=seconds), *entries)).last_rolls

    assert [len(shown((0, pips), seconds=seconds)) for seconds in (HOUR - 1, HOUR)] == [1, 0]
    assert len(shown((0, replace(pips, seconds=DAY)), seconds=DAY + 1)) == 1
    assert [len(shown((0, pips), *((n, bos) for n in range(1, last)))) for last in (12, 13)] == [1, 0]
    routine = [replace(pips, seconds=at, attention=int(Attention.ROUTINE)) for at in range(8)]
    lines = shown((0, pips), *((1, event) for event in routine), seconds=8)
    assert [(line.seconds, line.tone) for line in lines] == [(at, "plain") for at in range(2, 8)]
    assert len(shown((0, pips), (1, pips), (2, replace(pips, rolls=())))) == 1
    assert shown((0, replace(pips, rolls=pips.rolls * 2)))[0].rolls == "Dex save 3 vs 12; Dex save 3 vs 12"
    started = next(event for event in in_battle().news() if event.kind == "battle-started")
    before, since = ((0, pips), (1, started)), ((0, started), (1, pips))
    assert [len(shown(*log, on=in_battle())) for log in (before, since)] == [0, 1]
    assert len(shown(*before)) == 1


def test_a_roll_about_two_creatures_is_the_first_ones():
    stage = at_market().after("check", "Pip", save="dex", dc=12)
    both = replace(stage.news()[0], about=(stage["Pip"].id, stage["Bo"].id))
    assert [len(phone(replace(stage, log=((1, both),)), name).last_rolls) for name in ("Pip", "Bo")] == [1, 0]


def test_the_rolls_of_a_fight_that_is_over_are_no_news():
    stage = at_market().after("melee start", boarders="Pirate", count=1)
    assert phone(stage).last_rolls
    assert phone(stage.after("melee end", loser="Pirate")).last_rolls == []
