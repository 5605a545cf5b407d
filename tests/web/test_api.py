import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import EXAMPLES
from voidsail import Campaign
from voidsail.catalogue import lookup
from voidsail.commands.request import fields
from voidsail.web import orders


def test_status_is_what_the_command_line_prints(serve, game, shell):
    assert serve(game).master.get("api/status").json() == shell.json("status")


@pytest.mark.parametrize(
    "sent",
    [
        {"json": {"name": "Ilsa", "amount": 7}},
        {"data": {"name": "Ilsa", "amount": "7", "type": ""}},
        {"params": {"name": "Ilsa", "amount": "7"}},
        {
            "content": '{"name": "Ilsa", "amount": 7}',
            "headers": {"Content-Type": "application/x-www-form-urlencoded"},
        },
    ],
)
def test_a_command_takes_json_a_form_or_a_query(serve, game, sent):
    answer = serve(game).master.post("api/crew/hurt", **sent).json()
    assert answer["events"][0]["text"] == "Ilsa Thornwood takes 7 damage (45 hp left)."
    assert game.status("Ilsa")["creatures"][0]["hp"] == 45


def test_dice_dry_runs_and_asking(serve, game):
    master, before = serve(game).master, game.status()
    tried = master.post("api/overboard", json={"names": ["Ilsa"], "dice": [20], "dry_run": True}).json()
    assert tried["events"][0]["rolls"][0]["faces"] == [20]
    assert game.status() == before
    assert master.post("api/overboard", data={"names": "Ilsa", "ask": "true"}).json()["pending"]["dc"] == 15


def test_of_many_commands_on_one_revision_just_one_applies(serve, game):
    master, before = serve(game).master, game.status()
    body = {"duration": "1m", "revision": before["revision"]}
    with ThreadPoolExecutor(6) as pool:
        codes = pool.map(lambda _: master.post("api/advance", json=body).status_code, range(6))
    assert sorted(codes) == [200, 409, 409, 409, 409, 409]
    assert game.status()["seconds"] == before["seconds"] + 60


@pytest.mark.parametrize(
    ("method", "path", "sent", "code", "words"),
    [
        ("GET", "api/advance?duration=1h", {}, 405, "POST"),
        ("GET", "api/undo", {}, 405, "POST"),
        ("POST", "api/new", {"json": {"file": "x"}}, 404, "no command"),
        ("POST", "api/serve", {}, 404, "no command"),
        ("POST", "api/run-clock", {"json": {"until": 1}}, 404, "no command"),
        ("POST", "api/crew/hurt", {"json": {"name": "Ilsaa", "amount": 1}}, 400, "did you mean Ilsa"),
        ("POST", "api/advance", {"json": {"durration": "1h"}}, 400, "did you mean duration"),
        ("POST", "api/advance", {"json": {"duration": {"a": 1}}}, 400, "cannot use"),
        ("POST", "api/advance", {"json": {"revision": "soon"}}, 400, "revision"),
        ("POST", "api/advance", {"json": [1]}, 400, "one JSON object"),
        ("POST", "api/advance", {"content": '{"a":' * 100_000}, 400, "one JSON object"),
        ("POST", "api/advance", {"content": b'{"duration": "\xff"}'}, 400, "one JSON object"),
        ("POST", "api/note", {"json": {"text": "x" * 1_100_000}}, 413, "1 MB"),
        ("POST", "api/import", {"json": {"files": [str(EXAMPLES / "crew.csv")]}}, 400, "the file itself"),
        ("GET", "api/status?dice=3", {}, 400, "takes no dice"),
        ("GET", "chart?days=soon", {}, 400, "not a whole number"),
        ("GET", "log?last=-1", {}, 400, "limit"),
        ("GET", "nowhere", {}, 404, "no such page"),
    ],
)
def test_bad_requests_are_refused_in_a_sentence(serve, game, method, path, sent, code, words):
    before = game.status()
    response = serve(game).master.request(method, path, **sent)
    assert (response.status_code, words in response.json()["error"]) == (code, True), response.text
    assert game.status() == before


def test_a_fault_gives_no_traceback_and_no_detail(serve, game, monkeypatch, capfd):
    monkeypatch.setattr(orders, "submit", lambda *_: {}["a secret"])
    response = serve(game).master.get("api/status")
    assert (response.status_code, "a secret" in response.text) == (500, False)
    assert capfd.readouterr().err == "voidsail: /api/status failed: KeyError('a secret')\n"


def test_uploads_are_imported(serve, game):
    files = [("files", ("C:\\mine\\a.csv", b"Name\nAda\n")), ("files", ("b.csv", b"Name;HP\nBo;31\n"))]
    assert serve(game).master.post("api/import", files=files).status_code == 200
    assert [(c["name"], c["hp"]) for c in game.status()["creatures"][-2:]] == [("Ada", 10), ("Bo", 31)]


def test_files_are_downloads_and_are_never_written(serve, game, folder):
    master = serve(game).master
    response = master.get("api/export", params={"file": str(folder / 'é "x".json')})
    assert response.headers["content-disposition"] == "attachment; filename*=UTF-8''%C3%A9%20%22x%22.json"
    both = master.get("api/generate", params={"seed": 1, "out": "a.toml", "svg": "../a.svg"})
    assert sorted(zipfile.ZipFile(io.BytesIO(both.content)).namelist()) == ["a.svg", "a.toml"]
    assert list(folder.iterdir()) == [game.path]
    (folder / "export.json").write_bytes(response.content)
    assert Campaign.new("again", from_="export.json").status() == game.status()


def test_every_command_has_a_form_with_every_field(serve, game):
    master = serve(game).master
    index = master.get("commands").text
    assert set(lookup.entries()) - set(orders.web_requests()) == {
        "completion",
        "demo",
        "desktop",
        "new",
        "serve",
    }
    for words, entry in orders.web_requests().items():
        path = "command/" + words.replace(" ", "/")
        form = master.get(path).text.partition('class="command"')[2]
        assert f'href="/{path}"' in index
        shown = [f.name for f in fields(entry) if not f.arg.hidden and f.arg.form != "never"]
        assert [name for name in shown if f'name="{name}"' not in form] == []


def test_no_blank_form_meets_a_fault(serve, game):
    master = serve(game).master
    for words in orders.web_requests():
        few = {"runs": 5} if words == "odds voyage" else {}
        response = master.post("command/" + words.replace(" ", "/"), data={"dry_run": "true"} | few)
        assert response.status_code in (200, 400), words
