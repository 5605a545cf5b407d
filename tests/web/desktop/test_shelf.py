"""The shelf of `voidsail desktop`, and the tables that it opens."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.helpers import ROOT, state_of, symlink
from voidsail import Campaign
from voidsail.web.access import network

DEMO = {"name": "demo.voidsail"}


def names(home):
    return sorted(path.stem for path in home.glob("*.voidsail"))


def opened(shelf, client, name="demo"):
    return client(shelf.post("open", params={"name": f"{name}.voidsail"}).json()["address"])


def test_a_new_campaign_is_made_on_the_shelf_and_has_a_first_night(shelf, client, home, game, monkeypatch):
    """`game` lies in the current folder, where `serve` would find it."""
    address = shelf.post("new").json()["address"]
    table = client(address)
    assert "Fit out your own" in table.get("").text
    assert table.post("start/new", data={"ship": "Con", "hull": "tradesman"}).status_code == 200
    assert names(home) == ["demo", "ours"]
    assert shelf.post("open", params={"name": "ours.voidsail"}).json()["address"] == address
    assert shelf.post("new").json()["address"] != address
    bridge = table.get("").text
    assert "Your first game night" in bridge and f'href="{shelf.base_url}"' in bridge
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.Address("127.0.0.1", "Wi-Fi")])
    table.post("table/phones")
    assert "QR code for" not in bridge and "QR code for" in table.get("").text
    table.post("api/night/start")
    assert "Your first game night" not in table.get("").text


def test_a_reopened_campaign_leads_with_the_next_night_and_the_players_recap(shelf, client, home):
    game = Campaign(home / "demo.voidsail")
    game.night.start("The traitor")
    game.advance("1d", through=True)
    game.purse.add("7gp")
    table = opened(shelf, client)
    card = re.search(r'<section id="first-night".*?</section>', table.get("").text, re.DOTALL)[0]
    number = len(game.night.list()["nights"]) + 1
    assert f"Start night {number}" in card and "Let phones join" in card
    assert f"Night {number - 1}" in card and "The traitor" not in card
    table.post("api/night/start")
    assert 'id="first-night"' not in table.get("").text


def test_copying_downloading_and_adding_keep_the_campaign_whole(shelf, home):
    original = home / "demo.voidsail"
    uploads = {
        "../../My game.json": shelf.get("download", params=DEMO).content,
        "demo.voidsail": original.read_bytes(),
    }
    made = [shelf.post("copy", params=DEMO), *(shelf.post("add", files={"file": u}) for u in uploads.items())]
    made = [reply.json()["made"] for reply in made]
    assert made == ["demo-copy.voidsail", "my-game.voidsail", "demo-2.voidsail"]
    assert [state_of(Campaign(home / name)) for name in made] == [state_of(Campaign(original))] * 3
    first_release = (ROOT / "tests" / "formats" / "1.voidsail").read_bytes()
    assert shelf.post("add", files={"file": ("old.voidsail", first_release)}).json() == {
        "made": "old.voidsail"
    }
    before = names(home)
    for name, data in (("a.voidsail", b"words"), ("b.voidsail", first_release[:9000]), ("c.json", b"{}")):
        assert shelf.post("add", files={"file": (name, data)}).json()["error"].startswith(name)
    assert names(home) == before


def test_the_last_ten_nights_are_kept_and_restored_as_new_campaigns(shelf, client, home):
    table, game = opened(shelf, client), Campaign(home / "demo.voidsail")
    states = {}
    for _ in range(11):
        night = table.post("api/night/start").json()["night"]
        states[night] = state_of(game)
        table.post("api/note", json={"text": f"During night {night}"})
    listed = re.findall(r'action="(/restore[^"]+)".*?night (\d+)<', shelf.get("").text)
    assert [int(night) for _, night in listed] == list(range(12, 2, -1))
    latest = state_of(game)
    assert shelf.post(listed[-1][0]).json() == {"made": "demo-night-3.voidsail"}
    assert state_of(Campaign(home / "demo-night-3.voidsail")) == states[3] != latest == state_of(game)
    kept = sorted(home.glob("backups/demo nights/*"))
    game.undo(to=states[2].nights[-1].revision)
    table.get("api/revision")
    assert sorted(home.glob("backups/demo nights/*")) == kept
    game.path.unlink()
    assert "demo, the start of night 12" in shelf.get("").text


def test_a_night_that_began_elsewhere_is_restored_to_its_start(shelf, client, home):
    game = Campaign(home / "demo.voidsail")
    game.night.start()
    at_the_start = state_of(game)
    game.crew.add("Latecomer")
    opened(shelf, client)
    [restore] = re.findall(r'action="(/restore[^"]+)"', shelf.get("").text)
    assert state_of(Campaign(home / shelf.post(restore).json()["made"])) == at_the_start != state_of(game)


def test_no_name_is_given_twice_or_differs_only_by_case(shelf, client, home):
    """A copy has the same secret, so with an earlier copy's name it would answer to that one's links."""
    assert shelf.post("copy", params=DEMO).json() == {"made": "demo-copy.voidsail"}
    opened(shelf, client, "demo-copy")
    (home / "demo-copy.voidsail").rename(home / "DEMO-COPY-2.voidsail")
    assert shelf.post("copy", params=DEMO).json() == {"made": "demo-copy-3.voidsail"}
    export = shelf.get("download", params=DEMO).content
    client(shelf.post("new").json()["address"]).post(
        "start/restore", files={"export": ("demo copy.json", export)}
    )
    assert "demo-copy-4" in names(home)
    for name, made in ((r"C:\..\NUL.json", "ours"), ("..", "ours-2"), ("it:b*.. .json", "it-b")):
        assert shelf.post("add", files={"file": (name, export)}).json() == {"made": f"{made}.voidsail"}


def test_a_file_that_cannot_be_opened_says_why_and_spoils_nothing(shelf, home):
    sound = (home / "demo.voidsail").read_bytes()
    for name, data in {"R&D's diary": b"Dear diary", "empty": b"", "cut": sound[:9000], "new": sound}.items():
        (home / f"{name}.voidsail").write_bytes(data)
    with closing(sqlite3.connect(home / "new.voidsail")) as db:
        db.execute("PRAGMA user_version = 99")
    before, page = names(home), shelf.get("").text
    for line in (
        "R&amp;D&#39;s diary.voidsail is not a",
        "empty.voidsail is not a",
        "cut.voidsail is damaged",
    ):
        assert line in page
    assert "new.voidsail is from a newer voidsail" in page
    assert re.findall(r'"/open\?name=([^"]+)"', page) == ["demo.voidsail"]
    for name in ("empty", "cut", "new"):
        for path in ("open", "copy"):
            assert (
                f"{name}.voidsail is "
                in shelf.post(path, params={"name": f"{name}.voidsail"}).json()["error"]
            )
    assert names(home) == before


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_campaign_plays_on_and_its_copy_is_restored(shelf, client, home, version):
    samples = ROOT / "tests" / "formats"
    before = state_of(Campaign(shutil.copy(samples / f"{version}.voidsail", home / "old.voidsail")))
    table = opened(shelf, client, "old")
    assert table.post("api/answer", json={"rest": True}).status_code == 200
    assert table.get("api/status").json()["pending"] is None
    assert "old, before an upgrade" in shelf.get("").text
    shelf.post("restore", params={"name": "backups/old.voidsail"})
    shelf.post("add", files={"file": ("sent.json", (samples / f"{version}-export.json").read_bytes())})
    assert [state_of(Campaign(home / f"{name}.voidsail")) for name in ("old-restored", "sent")] == [
        before
    ] * 2


def test_a_fault_of_our_own_is_named_to_the_game_master(shelf, client, monkeypatch):
    table = opened(shelf, client)
    monkeypatch.setattr("voidsail.store.backup.dump", None)
    for reply in (shelf.get("download", params=DEMO), table.get("backup")):
        assert "a fault of its own: AttributeError" in reply.json()["error"]


def test_a_backup_that_fails_is_reported_and_stops_no_game(shelf, client, home):
    (home / "backups").touch()
    table = opened(shelf, client)
    table.post("api/night/start")
    assert table.post("api/note", json={"text": "On we go"}).status_code == 200
    assert "No backup can be kept" in shelf.get("").text


def test_no_other_page_and_no_name_outside_the_folder_is_let_in(shelf, home, game):
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "elsewhere.example"},
        {"Host": "192.168.1.20"},
        {"X-Forwarded-For": "192.168.1.20"},
    ):
        assert shelf.get("", headers=headers).status_code == 403
        for path in ("new", "open", "copy", "restore", "add", "quit"):
            assert shelf.post(path, params=DEMO, headers=headers).status_code == 403
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert [shelf.get(path, params=DEMO, headers=link).status_code for path in ("", "download")] == [200, 403]
    symlink(home / "link.voidsail", game.path)
    for name in ("../demo.voidsail", str(game.path), "link.voidsail", "backups/../../demo.voidsail", ""):
        replies = [shelf.post(path, params={"name": name}) for path in ("open", "copy", "restore")]
        for reply in (*replies, shelf.get("download", params={"name": name})):
            assert reply.json()["error"].endswith("is not on the shelf")
    assert names(home) == ["demo", "link"]


def test_a_players_link_opens_neither_a_copy_nor_the_shelf(shelf, client, home, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.Address("127.0.0.1", "Wi-Fi")])
    shutil.copy(home / "demo.voidsail", home / "twin.voidsail")
    links = []
    for name in ("demo", "twin"):
        table = opened(shelf, client, name)
        table.post("table/phones")
        assert opened(shelf, client, name).base_url == table.base_url
        links.append(re.findall(r'data-copy="(http://[^/]+)/t/(\w+)/"', table.get("table").text)[1])
    (origin, key), (twin, _) = links
    page = client(origin).get(f"/t/{key}/")
    assert page.status_code == 200 and str(shelf.base_url) not in page.text
    assert client(twin).get(f"/t/{key}/").status_code == 403
    assert shelf.get(f"t/{key}/").status_code == 403
    assert shelf.get("", headers={"Authorization": f"Bearer {key}"}).status_code == 403
    assert shelf.get("").text.count("phones can join") == 2
