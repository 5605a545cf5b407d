"""How a phone sorts what has just happened: what leads, what is folded, and what stands for the fold."""

from functools import cache

from msgspec.structs import replace

from tests.helpers import HOUR
from tests.players.party import bo_captive, phone
from tests.players.test_news import made_up_log, note
from tests.players.test_permits import in_melee
from voidsail.dice.requests import Attention
from voidsail.views.players.just_now import for_player, latest_events


@cache
def crowded():
    return bo_captive().after("crew add", "Tar", count=3).after("crew add", "Thug", count=2, ship="Hulk")


@cache
def model_events():
    """One real event of each kind, by its kind."""
    stage = crowded().after("crew hurt", "Pip", 20).after("crew hurt", "Pip", 99)
    stage = stage.after("check", ["Ada", "Cy"], save="dex", dc=1, group=True)
    return {event.kind: replace(event, attention=0) for _, event in stage.log}


def befalls(kind, *names, **changes):
    return [
        replace(model_events()[kind], subject=name, about=(crowded()[name].id,), **changes) for name in names
    ]


def hurt(*names, **changes):
    return befalls("damage", *names, **changes)


def said(text, **changes):
    return replace(note(text), **changes)


def sort(*events, who="Pip", stage=None):
    """The events, oldest first, are those of one command."""
    stage = stage or crowded()
    return for_player(stage.world(), [(1, event) for event in reversed(events)], who and stage[who])


def first_words(lines):
    return [line.facts.get("text") or line.text.split()[0] for line in lines]


def test_the_outcome_leads_then_what_befell_the_player_then_the_others():
    events = [*hurt("Sam"), said("Bell"), *hurt("Pip", "Cy"), model_events()["group-checked"]]
    news = sort(*events)
    assert (news.lead[0].kind, first_words(news.lead[1:])) == ("group-checked", ["Pip", "Sam", "Bell", "Cy"])
    assert (news.rest, news.summary) == ([], "")
    assert first_words(sort(*events, who=None).lead[1:]) == ["Sam", "Bell", "Pip", "Cy"]


def test_routine_events_are_left_out_unless_there_is_nothing_else():
    quiet = [said(text, attention=int(Attention.ROUTINE)) for text in "abc"]
    news = sort(*quiet, said("Bell"))
    assert (first_words(news.lead), news.rest) == (["Bell"], [])
    assert first_words(sort(*quiet).lead) == ["c"]


def test_a_ships_event_leads_for_an_hour_unless_it_stopped_the_clock():
    storm = said("Storm", attention=int(Attention.NOTABLE))
    news = sort(storm, said("a"), said("b", seconds=1), said("c", seconds=2), said("d", seconds=HOUR + 1))
    assert (first_words(news.lead), first_words(news.rest)) == (["Storm", "c", "d"], ["a", "b"])
    assert news.summary == "and 2 more lines"


def test_a_date_is_worded_in_the_fold_and_in_routine_news():
    (feast,) = crowded().after("schedule", "Feast", delay="1d", public=True).news()
    folded, alone = (
        sort(feast, said("Bell", seconds=HOUR)),
        sort(replace(feast, attention=int(Attention.ROUTINE))),
    )
    assert "Day 2" in folded.rest[0].text and "Day 2" in alone.lead[0].text


def test_more_than_three_lines_about_others_are_folded_but_for_a_characters_fall():
    assert len(sort(*hurt("Sam", "Cy", "Ada")).lead) == 3
    news = sort(*hurt("Sam", "Cy", "Ada", "Cook"))
    assert (news.lead, bool(news.rest)) == ([], True)
    news = sort(*hurt("Ada"), *befalls("dropped", "Cy", "Sam"), *befalls("died", "Bo", "Cook"))
    assert first_words(news.lead) == ["Cy", "Bo"]


def test_a_monster_in_space_counts_as_a_ship():
    stage = crowded().amended("Sam", where="space")
    assert first_words(sort(*hurt("Sam", "Cy", "Ada", "Cook", "Mate"), stage=stage).lead) == ["Sam"]


def test_in_a_fight_the_latest_commands_few_lines_still_lead():
    stage = crowded().with_state(melee=in_melee().state.melee)
    earlier, latest = hurt("Cook", "Mate"), hurt("Sam", "Cy", "Ada")
    told = [(2, event) for event in reversed(latest)] + [(1, event) for event in earlier]
    for entries, lead in (
        (told, ["Sam", "Cy", "Ada"]),
        (told[2:], ["Mate", "Cook", "Sam"]),
        (told[2:] + told[3:], ["Sam"]),
    ):
        assert first_words(for_player(stage.world(), entries, stage["Pip"]).lead) == lead


def test_the_fold_names_three_and_counts_each_creature_once_by_its_worst_harm():
    for events, summary in (
        (hurt("Sam", "Sam", "Sam", "Sam"), "Sam is hurt"),
        (hurt("Sam", "Cy", "Sam", "Cy"), "Sam and Cy are hurt"),
        (hurt("Tar 1", "Sam", "Cy", "Ada", "Cook"), "Sam, Cy, Ada and 2 hands are hurt"),
        (hurt("Sam", "Tar 1", "Thug 1", "Thug 2"), "Sam and 3 others are hurt"),
        (
            hurt("Sam", "Tar 1", "Cook") + befalls("dropped", "Sam", "Tar 1") + befalls("died", "Sam"),
            "Sam is dead; 1 hand is down; Cook is hurt",
        ),
    ):
        assert sort(*events).summary == f"and {summary}"


def test_a_phone_is_sent_the_news_as_sorted_for_its_own_character():
    stage = made_up_log(crowded(), *((1, event) for event in hurt("Sam", "Cook", "Mate", "Mage", "Pip")))
    news = phone(stage).for_you
    assert (first_words(news.lead), news.summary) == (["Pip"], "and Sam, Cook, Mate and 1 hand are hurt")
    assert news.rest and type(news.rest[0]) is type(news.lead[0])


def test_in_a_melee_the_news_goes_back_to_the_last_turn_of_whoever_is_up():
    turn = next(event for _, event in in_melee().log if event.kind == "melee-turn")
    pips, thugs = (replace(turn, subject=name) for name in ("Pip", "Thug"))
    a, b, c, d = map(note, "abcd")

    def news(*events):
        told = list(enumerate(events))[::-1]
        return "".join(event.facts["text"] for event in latest_events(in_melee().world(), told))

    assert news(thugs, a, pips, b, thugs, c, pips, d) == "bcd"
    assert news(pips, a, pips, b, pips, c) == "bc"
