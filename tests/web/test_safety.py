import re

import pytest

from voidsail import Refusal
from voidsail.catalogue import lookup
from voidsail.limits import FILE_BYTES
from voidsail.web.access import network
from voidsail.web.app import ROUTES
from voidsail.web.html import assets

OPEN_TO_PLAYERS = {"/", "/api/events", "/api/revision", "/api/player", "/receipt", "/api/player/roll"}
# To players a secret picture does not exist, so they get 404. tests/pictures/test_keeping.py has the rest.
PICTURE = "/api/picture/{id:picture}"


@pytest.mark.parametrize(
    ("host", "alone", "with_lan"),
    [
        ("localhost:1234", 200, 200),
        ("[::1]:8643", 200, 200),
        ("192.168.1.20:8643", 403, 200),
        ("rebound.example", 403, 403),
        ("localhost.rebound.example:8643", 403, 403),
        ("127.0.0.1.rebound.example", 403, 403),
        ("localhost:1@rebound.example", 403, 403),
    ],
)
def test_host(serve, game, host, alone, with_lan):
    for lan, code in ((False, alone), (True, with_lan)):
        assert serve(game, lan=lan).master.get("api/status", headers={"Host": host}).status_code == code


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_another_page_can_neither_read_nor_change(serve, game, headers):
    master, before = serve(game).master, game.status()
    assert master.get("api/status", headers=headers).status_code == 403
    assert master.post("api/advance", data={"duration": "1h"}, headers=headers).status_code == 403
    assert game.status() == before


def test_a_link_from_another_site_opens_but_cannot_post(serve, game):
    master, headers = serve(game).master, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert master.get("", headers=headers).status_code == 200
    assert master.post("api/undo", headers=headers).status_code == 403


def test_every_response_has_the_policy(serve, game):
    master = serve(game).master
    for path in (
        "",
        "api/status",
        f"{assets.ADDRESS}/base.css",
        f"{assets.ADDRESS}/none.js",
        "nowhere",
        "api/crew/hurt",
        "t/wrong/",
    ):
        policy = master.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_with_lan_everyone_needs_their_own_link(serve, game):
    served = serve(game, lan=True)
    links = [served.url, served.link(), served.link("Pip"), served.link("Ilsa Thornwood")]
    keys = [re.fullmatch(r".*/t/([a-z2-7]{32})/", link)[1] for link in links]
    assert len(set(keys)) == 4
    stranger = served.client(served.origin)
    for path in (
        "",
        "api/status",
        "api/events",
        "api/player",
        "t//",
        "t/é/",
        f"t/{keys[0][:-1]}/",
        "static/../api/status",
    ):
        assert stranger.get(path).status_code == 403, path
    assert stranger.get(f"{assets.ADDRESS}/%2e%2e/seats.py").status_code == 404
    codes = [
        stranger.get("api/status", headers={"Authorization": f"Bearer {key}"}).status_code for key in keys
    ]
    assert codes == [200, 403, 403, 403]


def test_phones_join_a_running_table_by_links_and_the_game_master_carries_on(serve, game, monkeypatch):
    served, found = serve(game), []
    monkeypatch.setattr(network, "lan_addresses", lambda: found)
    table = served.server.table
    keyless = [seat.base for seat in table.seats(table.snapshot())]
    assert "no network" in served.master.post("table/phones").text
    assert table.keyring is None

    found.append(network.Address("127.0.0.1", "Wi-Fi"))
    assert served.master.post("table/phones").status_code == 200
    origin = table.origin
    assert served.master.post("table/phones").status_code == 200
    assert table.origin == origin != served.origin
    assert "QR code for Pip" in served.master.get("table").text
    assert served.master.get("api/status", headers={"Host": "192.168.1.20"}).status_code == 403

    phone = served.client(origin)
    for base in ("", *keyless):
        assert phone.get(f"{base}/").status_code == 403
    assert phone.get("/", headers={"Host": served.origin.removeprefix("http://")}).status_code == 403
    pip = served.link("Pip").removeprefix(served.origin)
    assert phone.get(f"{pip}api/player").json()["character"]["name"] == "Pip"
    assert phone.get(f"{pip}api/status").status_code == 403


def test_links_outlive_a_restart_and_a_rename_until_they_are_renewed(serve, game):
    first = serve(game, lan=True)
    path = first.link("Pip").removeprefix(first.origin)
    game.crew.set("Pip", name="Pippin")
    second = serve(game, lan=True)
    assert second.client(second.origin).get(f"{path}api/player").json()["character"]["name"] == "Pippin"
    third = serve(game, lan=True, renew=True)
    assert third.client(third.origin).get(path).status_code == 403
    game.crew.set("Pippin", pc=False)
    assert second.client(second.origin).get(path).status_code == 403


@pytest.mark.parametrize("name", [None, "Pip"])
def test_players_are_kept_from_every_other_route(serve, game, name):
    served, before = serve(game, lan=True), game.status()
    player = served.client(served.link(name))
    for route in ROUTES:
        for method in route.methods if route.path not in OPEN_TO_PLAYERS else ():
            for words in ("status", "undo", "answer", "demo"):
                path = re.sub(r"\{.*\}", words, route.path)[1:]
                refused = 404 if route.path == PICTURE else 403
                assert player.request(method, path).status_code == refused, (method, path)
    for command in lookup.under("picture"):
        for method in ("GET", "POST"):
            assert player.request(method, "api/" + command.replace(" ", "/")).status_code == 403, command
    assert game.status() == before


def test_a_player_answers_only_their_own_roll(serve, game):
    served = serve(game, lan=True)
    ilsa, pip, onlooker = (served.client(served.link(name)) for name in ("Ilsa Thornwood", "Pip", None))
    assert ilsa.post("api/player/roll", json={"roll": 20}).status_code == 403
    revision = game.overboard("Ilsa", "Zoë", ask=True)["revision"]
    assert (ilsa.get("api/player").json()["roll"]["dc"], pip.get("api/player").json()["roll"]) == (15, None)
    for client, body, code in (
        (pip, {"roll": 20}, 403),
        (onlooker, {"roll": 20}, 403),
        (ilsa, {"roll": 21}, 400),
        (ilsa, {"roll": 20, "rest": True}, 403),
        (ilsa, {"roll": 20, "dice": [20]}, 403),
        (ilsa, {"roll": 20, "revision": revision - 1}, 409),
        (ilsa, {"roll": "2" * 200_000}, 413),
    ):
        assert client.post("api/player/roll", json=body).status_code == code, body
    assert game.status()["revision"] == revision
    assert ilsa.post("api/player/roll", json={"roll": 20}).json() == {"revision": revision + 1}
    assert ilsa.post("api/player/roll", json={"roll": 1}).status_code == 403
    served.master.post("api/answer", json={"roll": 1})
    assert [game.status(name)["creatures"][0]["where"] for name in ("Ilsa", "Zoë")] == [
        "hanging",
        "overboard",
    ]


def test_an_upload_past_the_limit_is_refused(serve, game):
    master = serve(game).master
    response = master.post("api/import", files={"files": ("big.csv", bytes(FILE_BYTES + 200_000))})
    assert (response.status_code, "20 MB" in response.json()["error"]) == (413, True)
    assert master.post("api/import", content=iter([bytes(1_000_000)] * 21)).status_code == 413


def test_a_damaged_file_is_named_to_the_game_master_alone(serve, game):
    served = serve(game, lan=True)
    player = served.client(served.link("Pip"))
    game.path.write_bytes(b"not a campaign" * 100)
    assert "demo.voidsail is not a voidsail campaign" in served.master.get("").json()["error"]
    assert player.get("").json() == {"error": "the campaign cannot be read just now"}


def test_a_page_that_fails_leaves_the_file_unlocked(serve, game, monkeypatch):
    unfinished = []

    def fail(entries, *_):
        unfinished.append(entries)
        next(entries)
        raise IndexError

    monkeypatch.setattr("voidsail.web.pages.log.newest_first", fail)
    monkeypatch.setattr("voidsail.store.file._WAIT_SECONDS", 0)
    master = serve(game).master
    assert master.get("log").status_code == 500
    assert master.post("api/undo").status_code == 200


def test_a_long_ledger_leaves_no_reader_behind_a_phone(serve, game, monkeypatch):
    faults = []
    monkeypatch.setattr("sys.unraisablehook", faults.append)
    for _ in range(45):
        game.purse.add("5gp")
    served = serve(game)
    assert served.master.get(served.link("Pip")).status_code == 200
    assert not faults


@pytest.mark.parametrize("number", [10**30, -(10**30), 2**63])
def test_a_huge_revision_is_refused_with_its_limit(serve, game, number):
    served = serve(game)
    for path, values in (("api/note", {"text": "Hm"}), (served.link("Pip") + "api/player/roll", {})):
        reply = served.master.post(path, json=values | {"revision": number})
        assert (reply.status_code, "the revision cannot be" in reply.json()["error"]) == (400, True)


def test_a_number_too_long_to_print_is_refused(game, folder):
    (folder / "sky.toml").write_text(f"name = 'Sky'\nhidden = 0x{'f' * 5000}")
    for give in (
        lambda: game.crew.set("Pip", hp=10**5000),
        lambda: game.note(10**5000),
        lambda: game.roll("1d6", dice=[10**5000]),
        lambda: game.system.add("sky.toml"),
        lambda: game.rules.set(f"air.cold.dc=0x{'f' * 5000}"),
    ):
        with pytest.raises(Refusal):
            give()
