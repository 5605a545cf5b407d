import json
import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tests.conftest import EXAMPLES
from voidsail import Campaign
from voidsail.web.reach import Address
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


def test_with_lan_it_prints_a_link_for_each_seat(serve, game, shell, monkeypatch):
    monkeypatch.setattr(Server, "run", lambda self, open_browser: self.socket.close())
    monkeypatch.setattr("voidsail.web.reach.lan_addresses", lambda: [Address("192.168.1.20", "Wi-Fi")])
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
    assert (status["rules"], status["ships"][0]["place"], len(status["creatures"])) == (
        "bubble",
        "Verdance",
        20,
    )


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
    ):
        step()
        for path in (*pages, served.link()):
            response = served.master.get(path)
            assert response.status_code == 200, (path, response.text)
