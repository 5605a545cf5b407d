import json

import pytest

from tests.helpers import alone, state_of
from voidsail import Campaign, Refusal


def notes(game):
    return [event["text"][6:] for event in game.log()["events"] if event["kind"] == "note"]


@pytest.fixture
def branched(new):
    """a, then b and c undone, then d."""
    game = new()
    for text in "abc":
        game.note(text)
    game.checkpoint("The Old Road")
    game.undo(2)
    game.note("d")
    return game


def test_revision_rises_with_every_write(new):
    game = new()
    answers = [game.note("a"), game.note("b", dry_run=True), game.undo(), game.redo(), game.checkpoint("x")]
    assert [answer["revision"] for answer in answers] == [1, 1, 2, 3, 4]


def test_an_abandoned_future_can_be_taken_up_again(branched):
    assert notes(branched) == ["a", "d"]
    with pytest.raises(Refusal, match="nothing to redo"):
        branched.redo()
    branched.undo(to="old")
    assert notes(branched) == ["a", "b", "c"]
    branched.undo(to=6)
    assert notes(branched) == ["a", "d"]
    branched.undo(to=5)
    assert notes(branched) == ["a"]


def test_undoing_too_much_changes_nothing(branched):
    with pytest.raises(Refusal, match="only 2"):
        branched.undo(3)
    branched.undo(dry_run=True)
    assert notes(branched) == ["a", "d"]


def test_an_undone_command_rolls_the_same_again(new):
    game = alone(new(seed=None), hp=9000)
    first = game.crew.hurt("Sam", "20d100")["events"][0]["rolls"]
    game.undo()
    assert game.crew.hurt("Sam", "20d100")["events"][0]["rolls"] == first
    assert game.crew.hurt("Sam", "20d100")["events"][0]["rolls"] != first


def test_a_rename_breaks_nothing(new):
    game = alone(new())
    game.crew.hurt("Sam", 1)
    game.crew.set("Sam", name="Samwise")
    game.crew.add("Sam")
    assert [event["kind"] for event in game.log(about="Samwise")["events"]] == [
        "joined",
        "damage",
        "overruled",
    ]


def test_an_export_restores_exactly(branched, folder):
    branched.export(folder / "a.json")
    copy = Campaign.new(folder / "copy.voidsail", from_=folder / "a.json")
    copy.export(folder / "b.json")
    assert (folder / "a.json").read_bytes() == (folder / "b.json").read_bytes()
    assert state_of(copy) == state_of(branched)
    copy.undo(to="old")
    assert notes(copy) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole.update(head=99),
        lambda whole: whole.update(version=99),
        lambda whole: whole["steps"][1].update(parent=1),
        lambda whole: whole["steps"].pop(0),
        lambda whole: whole["state"].pop("rulebook"),
        lambda whole: whole["state"].update(party=7),
        lambda whole: whole["state"].update(secret="not hex"),
        lambda whole: whole["events"][0].update(event=[]),
    ],
)
def test_a_spoiled_export_makes_no_campaign(branched, folder, spoil):
    path = folder / "a.json"
    branched.export(path)
    whole = json.loads(path.read_bytes())
    spoil(whole)
    path.write_text(json.dumps(whole))
    with pytest.raises(Refusal, match=r"a\.json"):
        Campaign.new(folder / "copy.voidsail", from_=path)
    assert {one.name for one in folder.iterdir()} == {"a.json", branched.path.name}


def test_checkpoints_that_differ_by_an_accent_are_two(new):
    game = new()
    game.checkpoint("café")
    game.advance("1h")
    game.checkpoint("cafe")
    assert [game.undo(to=name)["seconds"] for name in ("café", "CAFE")] == [0, 3600]
