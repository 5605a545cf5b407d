import pytest

from voidsail.rulesets import files, mixing
from voidsail.rulesets.origins import explain
from voidsail.web.gauges import gauges
from voidsail.web.pages.rules import typed


@pytest.mark.parametrize("preset", files.presets())
def test_each_rule_value_reads_back_as_it_is_shown(preset):
    book = mixing.rulebook(preset, (), {})
    shown = [f"{one.key}={typed(one.written)}" for rule in explain(book) for one in rule.settings]
    assert mixing.rulebook(preset, (), dict(map(mixing.read_setting, shown))).rules == book.rules


def test_the_dials(new):
    game = new("spheres")
    game.ship.add("Monarch", hull="tradesman", rations=14, air="foul", current_hp=50)
    game.crew.add("Ilsa", classes="wizard 10")
    air, food, helm, hull = gauges(game.status()["ships"][0])
    assert (air.share, air.reading, air.tone) == (0.5, "Foul", "warn")
    assert (food.share, food.reading) == (0.5, "14 days")
    assert (helm.share, helm.reading, helm.detail) == (1, "8 h", "Ilsa")
    assert (hull.share, hull.reading, hull.tone) == (0.25, "50 / 200", "warn")


def test_the_log_has_the_latest_command_first_and_each_in_its_own_order(serve, game):
    game.note("First", public=True)
    game.crew.hurt("Deckhand 1", 11)
    served = serve(game)
    lines = [line["text"] for line in served.master.get(served.link() + "api/player").json()["log"]]
    assert lines[:3] == [
        "Deckhand 1 takes 11 damage (0 hp left).",
        "Deckhand 1 drops to 0 hit points and is dying.",
        "Note: First",
    ]


def test_a_form_shows_what_it_would_change(serve, game):
    game.crew.set("Pip", notes="Owes 40 gp")
    form = serve(game).master.get("command/crew/set?names=Pip").text
    assert 'placeholder="rogue 7 (arcane trickster)"' in form
    assert ">Owes 40 gp</textarea>" in form
