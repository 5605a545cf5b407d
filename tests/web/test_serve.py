import hmac
import json
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import sys
from base64 import b32encode
from threading import Timer
from types import SimpleNamespace

import httpx
import pytest

from tests.conftest import EXAMPLES
from tests.helpers import ROOT, state_of, symlink
from voidsail import Campaign, Refusal
from voidsail.store.file import CampaignFile
from voidsail.web.access.network import Address
from voidsail.web.access.seats import true_path
from voidsail.web.server import Server


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_it_prints_its_links_and_ctrl_c_stops_it_with_a_page_open(game):
    command = [sys.executable, "-m", "voidsail", "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            links = json.loads(b"".join(iter(process.stdout.readline, b"}\n")) + b"}")
            assert links["game_master"] == f"http://127.0.0.1:{links['port']}/"
            with httpx.stream("GET", links["players"]["Pip"] + "api/events", trust_env=False) as stream:
                lines = stream.iter_lines()
                assert next(lines) == "event: revision"
                process.send_signal(signal.SIGINT)
                assert (process.communicate(timeout=10), process.returncode) == ((b"", b""), 0)
        finally:
            process.kill()


def test_it_listens_on_loopback_unless_told(serve, game):
    assert serve(game).server.socket.getsockname()[0] == "127.0.0.1"


def test_phones_that_hang_up_as_they_connect_do_not_stop_the_table(game):
    server = Server(CampaignFile(game.path), 0)
    at_once = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(3):
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
    with server:
        assert httpx.get(f"{server.own_link}api/status", trust_env=False, timeout=60).status_code == 200


def test_with_lan_it_prints_a_link_for_each_seat(serve, game, shell, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda self, link: self.socket.close())
    monkeypatch.setattr(
        "voidsail.web.access.network.lan_addresses", lambda: [Address("192.168.1.20", "Wi-Fi")]
    )
    rows = dict(
        line.split("  http://") for line in shell("serve --lan --port 0").splitlines() if "http" in line
    )
    assert [name.strip() for name in rows][:3] == ["Game master", "Onlookers", "Ilsa Thornwood"]
    assert len({link for link in rows.values() if link.startswith("192.168.1.20:")}) == 6


def test_a_busy_port_and_a_foreign_file_are_refused(shell, folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in shell.refused(
            f"serve --no-open --port {taken.getsockname()[1]}"
        )
    (folder / "other.voidsail").write_bytes(b"something else" * 100)
    assert "not a voidsail campaign" in shell.refused("serve --no-open --port 0")


def test_the_stream_tells_of_a_change_made_elsewhere(serve, game):
    with serve(game).master.stream("GET", "api/events") as stream:
        revisions = (int(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        first = next(revisions)
        game.note("From the command line")
        assert next(revisions) == first + 1


def test_the_first_page_makes_the_demo_once(serve, folder):
    master = serve().master
    assert "Open the demo voyage" in master.get("").text
    assert master.get("api/status").status_code == 400
    assert [master.post("start/demo").status_code for _ in range(2)] == [200, 409]
    assert master.get("api/status").json() == Campaign(folder / "demo.voidsail").status()


def test_a_first_run_that_is_refused_leaves_nothing(serve, folder):
    master = serve().master
    form = {"ship": "../Con", "hull": "galleon", "rules": "bubble", "name": ["Ada", "Bo"], "hp": ["", "many"]}
    files = {"crew": (EXAMPLES / "crew.csv").read_bytes(), "system": (EXAMPLES / "lantern.toml").read_bytes()}
    refused = master.post("start/new", data=form, files=files)
    assert refused.json()["error"].startswith("the character Bo: ")
    assert not list(folder.iterdir())
    assert master.post("start/new", data=form | {"hp": ["", "9"]}, files=files).status_code == 200
    status = Campaign(folder / "ours.voidsail").status()
    aboard = [creature for creature in status["creatures"] if creature["ship"]]
    assert (status["rules"], status["ships"][0]["place"], len(aboard)) == ("bubble", "Verdance", 20)


def test_the_first_page_gives_a_party_a_port_a_patron_and_a_story(serve, folder):
    master = serve().master
    party = {"hero": ["Ada", "", "Bo"], "hero_class": ["fighter", "wizard", "rogue"]}
    form = {"ship": "Wren", "hull": "tradesman", "purse": "100gp", "story": "best"} | party
    refused = master.post("start/new", data=form | {"hero_level": ["21", "1", "6"]})
    assert refused.json()["error"].startswith("the character Ada: level: ")
    assert master.post("start/new", data=form | {"hero_level": ["6", "1", "6"]}).status_code == 200
    game = Campaign(folder / "wren.voidsail")
    crew = {c["name"]: c["station"] for c in game.status()["creatures"] if c["ship"] == "Wren"}
    assert list(crew.items())[:3] == [("Ada", "gunner"), ("Bo", "first-mate"), ("Hired pilot", "pilot")]
    assert [2 in story["tiers"] for story in game.story.list()["stories"] if story["started"]] == [True]
    bridge = master.get("").text
    assert "Arriving at" in bridge and "Patrons with work" in bridge


def test_the_first_page_restores_an_export(serve, game, folder):
    before = game.status()
    game.export("ours.json")
    game.path.unlink()
    with open("ours.json", "rb") as export:
        assert serve().master.post("start/restore", files={"export": export}).status_code == 200
    assert Campaign(folder / "ours.voidsail").status() == before


@pytest.mark.parametrize("rules", ["bubble", "spheres", "astral", "vacuum"])
def test_every_page_opens_from_an_empty_campaign_to_a_wreck(serve, new, rules):
    game = new(rules)
    served = serve(game)
    pages = [
        "",
        "chart",
        "chart?to=4",
        "crew",
        "battle",
        "odds",
        "odds?of=odds+battle",
        "rules",
        "log",
        "table",
    ]
    for step in (
        lambda: None,
        lambda: game.ship.add("Monarch", hull="galleon", rations=0),
        lambda: (game.system.add(EXAMPLES / "lantern.toml"), game.import_(EXAMPLES / "crew.csv")),
        lambda: (game.sail(to="Anvil", set_course=True), game.helm.stop(), game.expose("Deckhand*")),
        lambda: (game.ship.hurt("Monarch", 9999), game.advance("3m", through=True)),
        lambda: (game.ship.add("Pirate", hull="wasp"), game.ship.remove("Monarch", with_crew=True)),
    ):
        step()
        for path in (*pages, served.link()):
            response = served.master.get(path)
            assert response.status_code == 200, (path, response.text)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@pytest.mark.parametrize("lan", [False, True])
def test_two_tables_never_share_a_port(serve, game, monkeypatch, lan):
    """Two loopback addresses can share a port, as loopback and every address can on Windows and macOS."""
    monkeypatch.setattr("voidsail.web.server.EVERYWHERE", "127.0.0.2")
    port = serve(game, lan=lan).server.port
    with pytest.raises(Refusal, match=f"cannot listen on port {port}"):
        serve(game, port=port, lan=not lan)


def _keys(serve, path):
    served = serve(SimpleNamespace(path=path), lan=True)
    return [seat.base for seat in served.server.table.seats(served.server.table.snapshot())]


def test_links_are_the_same_however_the_path_is_spelt(serve, game, folder):
    (folder / "inner").mkdir()
    symlink(folder / "inner" / "up", folder)
    symlink(folder / "inner" / "ours.voidsail", game.path)
    for path in ("demo.voidsail", "inner/../demo.voidsail", "inner/up/demo.voidsail", "inner/ours.voidsail"):
        assert _keys(serve, path) == _keys(serve, game.path)


def test_a_folder_is_spelt_as_it_is_listed_where_case_is_ignored(folder, monkeypatch):
    (folder / "Games").mkdir()
    monkeypatch.setattr("pathlib.Path.samefile", lambda a, b: str(a).lower() == str(b).lower())
    assert true_path(folder / "games" / "new.voidsail") == folder / "Games" / "new.voidsail"


def test_a_link_from_before_3_0_works_until_its_seat_is_withdrawn(serve, game, folder):
    (folder / "inner").mkdir()
    spelt = SimpleNamespace(path=folder / "inner" / ".." / "demo.voidsail")
    served, state = serve(spelt, lan=True), state_of(game)
    pip = next(creature for creature in state.creatures.values() if creature.name == "Pip")
    whose = repr(("player", str(spelt.path.parent), state.secret, pip.id, "Pip")).encode()
    key = b32encode(hmac.digest(served.server.table.keyring.secret, whose, "sha256")[:20]).decode().lower()
    held = served.client(f"{served.origin}/t/{key}/")
    assert held.get("api/player").json()["character"]["name"] == "Pip"
    other = serve(game, lan=True)
    other.master.post("table/withdraw", data={"base": other.link("Pip").removeprefix(other.origin)[:-1]})
    assert held.get("api/player").status_code == 403


def test_no_answer_may_be_indexed_and_only_static_files_may_be_kept(serve, game):
    master = serve(game).master
    page = master.get("")
    sheet = master.get(re.search(r'href="(/static/[^"]+\.css)"', page.text)[1])
    for reply in (page, sheet, master.get("nowhere"), master.get("t/wrong/")):
        assert reply.headers["X-Robots-Tag"].startswith("noindex")
        assert ("immutable" if reply is sheet else "no-store") in reply.headers["Cache-Control"]


def test_a_poll_waits_for_the_next_change(serve, game):
    master, revision = serve(game).master, game.status()["revision"]
    assert master.get(f"api/revision?revision={revision - 1}").json() == {"revision": revision, "edition": 0}
    Timer(0.1, game.note, ["Meanwhile"]).start()
    assert master.get(f"api/revision?revision={revision}").json()["revision"] == revision + 1


def test_a_receipt_says_what_became_of_an_order(serve, game):
    served, revision = serve(game), game.status()["revision"]

    def give(order, **values):
        return served.master.post("command/note", data=values, headers={"Voidsail-Order": order}).status_code

    def outcome(order, client=served.master):
        return client.get("receipt", params={"order": order, "revision": revision}).json()["outcome"]

    assert [give("a", text="Hm"), give("b"), give("c", text="Hm", dry_run=True)] == [200, 400, 200]
    assert [outcome(order) for order in "abcd"] == ["done", "not done", "not done", "not done"]
    # An order runs once at most, and never after its page was told that it had not.
    assert [give("a", text="Hm"), give("d", text="Hm")] == [208, 208]
    assert game.status()["revision"] == revision + 1
    assert outcome("a", served.client(served.link("Pip"))) == "not done"
    assert outcome("a", serve(game).master) == "unknown"


def test_it_keeps_a_copy_of_an_older_campaign_before_migrating_it(serve, folder):
    game = Campaign(shutil.copy(ROOT / "tests" / "formats" / "2.voidsail", folder))
    before = state_of(game)
    assert serve(game).master.post("api/answer", json={"rest": True}).status_code == 200
    assert state_of(Campaign(folder / "backups" / "2.voidsail")) == before != state_of(game)
