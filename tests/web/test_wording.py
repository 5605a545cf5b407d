"""A page shows no terminal syntax, and never rewrites what a user wrote."""

import ast
import re

import pytest

from tests.bot.looking import PAGES
from tests.bot.wording import read, terminal_talk
from tests.helpers import ROOT
from tests.seated import MASTER, Seated
from voidsail.commands.request import fields
from voidsail.text.message import Command, message
from voidsail.web import orders
from voidsail.web.html.advice import pieces, without_advice
from voidsail.web.html.controls import CONTROLS, control_for
from voidsail.web.html.wording import for_page

TOPICS = ("air", "travel", "gravity", "combat", "melee", "ability", "market")
NOTES = ("If chased; try: sail north and hide", "use --force, or `battle end`", "a {} and [[b]], as in: sail")


@pytest.mark.parametrize(
    ("written", "typed", "shown"),
    [
        ("lift that with --immune first", "lift that with --immune first", "lift that with “Immune” first"),
        ("two sides[[, as in: battle start A B]]", "two sides, as in: battle start A B", "two sides"),
        ("try `advance --through`", "try `advance --through`", "try “Wait”"),
        ("see `battle show`", "see `battle show`", "see the Battle page"),
        ("`peril_from`, `air.cold`", "`peril_from`, `air.cold`", "“peril from”, “air.cold”"),
        ("{} is `battle act ram`", "`--x` is `battle act ram`", "`--x` is “Ram”"),
    ],
)
def test_each_front_end_says_a_message_in_its_own_way(written, typed, shown):
    said = message(written, "`--x`")
    assert (said, for_page(said)) == (typed, shown)


@pytest.mark.parametrize("note", NOTES)
def test_a_users_text_is_never_rewritten(serve, game, note):
    game.ship.set(notes=note)
    game.schedule(note, in_="1h")
    master = serve(game).master
    assert note in read(master.post("command/note", data={"text": note}).text)
    assert read(master.post("command/status").text).count(note) == 2
    assert read(master.get("").text).count(note) >= 4
    assert note in master.post("command/ship/reveal", data={"ship": note}).json()["error"]


def test_no_page_form_or_answer_shows_terminal_syntax(serve, game):
    master = serve(game).master
    game.overboard("Ilsa", dice=1)
    game.battle.start("galleon")
    shown = {path: master.get(path).text for path in (*PAGES, *(f"rules?topic={topic}" for topic in TOPICS))}
    shown["rescue odds"] = master.get("odds?of=odds+rescue").text
    for words in orders.web_requests():
        path = f"command/{words.replace(' ', '/')}"
        shown[words] = master.get(path).text
        if not words.startswith(("odds", "compare")):
            blank = master.post(path, data={"dry_run": "true"})
            shown[f"{words}, blank"] = blank.text if blank.is_success else blank.json()["error"]
    assert {name: found for name, page in shown.items() if (found := terminal_talk(page))} == {}


def _commands_named_in_messages():
    for path in (ROOT / "src" / "voidsail").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if "message(" not in text or "`" not in text or "cli" in path.parts:
            continue
        for call in ast.walk(ast.parse(text)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "message":
                templates = (node.value for node in ast.walk(call.args[0]) if isinstance(node, ast.Constant))
                parts = (part for template in templates for part in message(str(template), *["{}"] * 9).parts)
                yield from (part for part in parts if isinstance(part, Command) and "{}" not in part.words)


def test_every_command_that_a_message_names_has_its_button_or_its_page():
    named = list(_commands_named_in_messages())
    assert len(named) > 100
    own = CONTROLS.values()
    # `battle {}` names the user's own slip.
    assert {c.words for c in named if not (control_for(c).address or control_for(c) in own)} <= {"battle"}
    for words, control in CONTROLS.items():
        assert words in orders.web_requests() if control.opens_form else control.address in ("", *PAGES)


def test_a_refusal_offers_the_game_master_the_button(game):
    game.crew.hurt("Pip", 1000)
    refused = Seated(game.path).give(MASTER, "crew heal", {"name": "Pip", "amount": 1}).json()
    assert refused["error"] == "Pip is dead; “Revive” brings them back"
    assert {"text": "Revive", "address": "/form/crew/revive?about=Pip", "opens_form": True} in [
        piece | {"address": "/form" + piece.get("address", "").partition("/form")[2]}
        for piece in refused["pieces"]
    ]


@pytest.mark.parametrize(
    ("advice", "about", "box"),
    [
        ("`crew set --spellcaster`", "Pip", "spellcaster"),
        ("`body set --leads-to`", "Anvil", "leads_to"),
        ("`ship set --helm`", "Monarch", "helm"),
        ("`crew move`", "Monarch", "names"),
        ("`plan set --of`", "Pip", "of"),
    ],
)
def test_a_refusals_button_opens_a_form_with_the_box_that_it_speaks_of(game, advice, about, box):
    seated = Seated(game.path)
    seat = seated.seats[MASTER]
    (button,) = (piece for piece in pieces(message("{}; " + advice, about), seat) if piece.address)
    (form,) = seated.get_all(MASTER, [button.address.removeprefix(seat.base)])
    assert form.is_success and f'name="{box}"' in form.text


def test_a_refusals_button_fills_in_the_value_that_it_advises(game):
    seated = Seated(game.path)
    seat = seated.seats[MASTER]
    (button,) = (
        piece for piece in pieces(message("{}; `crew set --gear suit`", "Pip"), seat) if piece.address
    )
    (form,) = seated.get_all(MASTER, [button.address.removeprefix(seat.base)])
    assert "Edit Pip" in form.text and re.search(r'name="gear"[^>]*value="suit"', form.text)


def test_a_page_says_what_a_change_did_and_the_terminal_how_it_was_typed(serve, game):
    master = serve(game).master
    game.note("Land ho.")
    game.advance("2h", through=True)
    game.check("Pip", save="dex", dc=10, ask=True)
    undone = read(master.post("command/undo", data={"count": 3}).text)
    assert "Undid: “A roll waits.”; “Time passes: 2 h.”; “Note: Land ho.”" in undone
    assert "Note: Land ho." in read(master.get("log").text).partition("Latest changes")[2]
    assert game.history()["commands"][-3]["command"] == "note Land ho."


def test_a_page_has_scenes_by_title_and_dice_of_coin_as_a_range(serve, game):
    master = serve(game).master
    choices = ['label = "Sell", success.effects = [{ coin = "+4d6*10gp" }]', 'label = "Leave"']
    game.scene.write(title="The silver toll", read="Fish.", choice=choices, play=True)
    assert "+40–240 gp" in read(master.get("").text)
    assert "+4d6*10gp" in game.status()["scene"]["choices"][0]["success"]["stakes"]
    assert game.scene.skip()["events"][0]["text"] == "The scene the-silver-toll is skipped."
    assert "The scene “The silver toll” is skipped." in read(master.get("log").text)


def test_no_form_speaks_of_commands():
    for entry in orders.web_requests().values():
        helps = (for_page(field.arg.help) for field in fields(entry) if field.arg.form != "never")
        assert not re.search("command|standard input", " ".join((entry.__doc__, *helps))), entry.words


def test_a_player_is_told_the_cause_but_not_the_game_masters_remedy():
    said = message("it is not the turn of {}; `battle next` goes on; wait", "A; `b`")
    assert without_advice(said) == "it is not the turn of A; `b`; wait"
