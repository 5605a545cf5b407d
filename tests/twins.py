"""Two campaigns that differ only in a secret must send players the same.

    twins = Twins.of(game)
    twins.second.check("Ilsa", save="con", dc=30, exhaustion=1, secret=True)
    twins.both(lambda game: game.advance("1h"))
    twins.order("Ilsa", "duty set", duty="lookout")

No server or browser is started: the web table is called in this process.
"""

import re
import shutil
from difflib import unified_diff
from tempfile import TemporaryDirectory

from tests.seated import Seated
from voidsail import Campaign, Refusal
from voidsail.web.app import ROUTES

# The stream never ends, and carries only revisions.
_PATHS = [route.path for route in ROUTES if "GET" in route.methods and route.path != "/api/events"]
_HANDOUTS = ("log", "recap", "battle show", "system show", "system times", "faction list", "picture list")
_EXPORTS = {"journal.md": {}, "system.toml": {}, "orrery.svg": {}, "ledger.csv": {"ledger": True}}
# Players may count the game master's commands: that is how a phone knows to refresh.
_REVISION = re.compile(r"(revision\W+(?:value\W+)?)\d+")


def _pages(game):
    seated, sent = Seated(game.path), {}
    for who in seated.phones:
        responses = seated.get_all(who, [re.sub(r"\{.*\}", "status", path) for path in _PATHS])
        for path, got in zip(_PATHS, responses, strict=True):
            assert got.status_code < 500, (who, path, got.text)
            sent[f"{who}: {path}"] = (
                f"{got.status_code}\n{got.text.replace(seated.seats[who].base, '/t/KEY')}"
            )
    return sent


def reply_of(response):
    """All that a phone learns from the reply to its order, be that a receipt or a refusal."""
    assert response.status_code < 500, response.text
    headers = sorted((name, value) for name, value in response.headers.items() if name != "content-length")
    return _REVISION.sub(r"\1N", f"{response.status_code}\n{headers}\n{response.text}")


def _handouts(game):
    """What the game master makes with `--players`, to read out or hand over."""
    sent = {}
    with TemporaryDirectory() as folder:
        for name in (*_HANDOUTS, *_EXPORTS):
            try:
                if name in _EXPORTS:
                    game.export(f"{folder}/{name}", players=True, **_EXPORTS[name])
                    with open(f"{folder}/{name}", encoding="utf-8") as file:
                        sent[name] = file.read()
                else:
                    sent[name] = str(game.do(name, players=True))
            except Refusal:
                sent[name] = ""
    return sent


def sent_to_players(game):
    """Everything that players can get, by who gets it and where. It raises if a page fails."""
    sent = _pages(game) | _handouts(game)
    return {where: _REVISION.sub(r"\1N", text) for where, text in sent.items()}


def _lines(text):
    """JSON comes as one line, so break it up for the diff."""
    return re.split(r'\n|,(?=")', text)


def _differences(first, second):
    return [
        "\n".join(unified_diff(_lines(ours), _lines(theirs), where, "twin", n=0, lineterm=""))
        for where in sorted(first.keys() | second.keys())
        if (ours := first.get(where, "")) != (theirs := second.get(where, ""))
    ]


def assert_alike(first, second):
    """Each holds what one twin sent to players, by where it was sent."""
    differences = _differences(first, second)
    assert not differences, "the twins differ:\n" + "\n".join(differences)[:4_000]


class Twins:
    def __init__(self, first, second):
        self.first, self.second = first, second

    @classmethod
    def of(cls, game):
        """The campaign, and a copy of it with the same dice. Then give one of them a secret."""
        copy = game.path.parent / f"twin of {game.path.stem}" / game.path.name
        copy.parent.mkdir()
        return cls(game, Campaign(shutil.copy(game.path, copy)))

    def differences(self):
        """A diff for each thing that players are sent differently."""
        return _differences(sent_to_players(self.first), sent_to_players(self.second))

    def assert_same(self):
        assert_alike(sent_to_players(self.first), sent_to_players(self.second))

    def order(self, who, words, **values):
        """Give a player's order in both campaigns. The replies must be alike, and the first is returned."""
        first, second = (Seated(game.path).give(who, words, values) for game in (self.first, self.second))
        assert_alike({"the reply": reply_of(first)}, {"the reply": reply_of(second)})
        return first

    def both(self, *steps):
        """Play each step in both campaigns, and compare them after it."""
        for step in steps:
            step(self.first)
            step(self.second)
            self.assert_same()
