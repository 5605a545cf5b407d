"""`export`, and the way back in."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.conftest import EXAMPLES
from tests.exchange.made_up import state_of
from tests.helpers import built_once
from voidsail import Campaign
from voidsail.errors import Refusal
from voidsail.model.files.file import File

SECRETS = (
    'name = "Open"\n[[body]]\nname = "Seen"\nring = 2\n[[body]]\nname = "MARKER"\nring = 4\nhidden = true'
)


@pytest.fixture
@built_once
def campaign(new):
    made = new("spheres")
    made.system.add(EXAMPLES / "lantern.toml")
    made.ship.add("Monarch", hull="tradesman", at="Verdance", rations=600)
    made.import_(EXAMPLES / "crew.csv")
    made.crew.hurt("Pip", "7")
    made.advance("1h")
    return made


def test_json_restores_the_campaign_with_its_undone_future(campaign, folder):
    campaign.checkpoint("port")
    campaign.advance("2d")
    later = state_of(campaign)
    campaign.undo()
    campaign.export("whole.json")
    copy = Campaign.new("copy.voidsail", from_="whole.json")
    copy.export("again.JSON")
    assert (folder / "again.JSON").read_bytes() == (folder / "whole.json").read_bytes()
    copy.redo()
    assert state_of(copy) == later
    with pytest.raises(Refusal, match="--from"):
        copy.import_("whole.json")


def test_the_roster_imports_back_unchanged_here_or_elsewhere(campaign, new):
    campaign.crew.add("=HYPERLINK(1)", notes="-one\n+two", cabin="Aft", type="Humanoid (elf)", exhaustion=4)
    campaign.crew.set("Grundle", state="dead")
    campaign.crew.set("Tock", breath=True, con_save=-1)
    before = state_of(campaign)
    campaign.export("crew.csv")
    campaign.import_("crew.csv")
    assert state_of(campaign).creatures == before.creatures
    other = new("spheres")
    other.ship.add("Monarch", hull="tradesman")
    other.import_("crew.csv")

    def sheets(state):
        return [
            replace(
                c,
                id=0,
                ship=0,
                hurt_at=None,
                helm_time=None,
                vitals=(c.vitals.hp, c.vitals.exhaustion, c.vitals.dead),
            )
            for c in state.creatures.values()
        ]

    assert sheets(state_of(other)) == sheets(before)


def test_the_journal_is_in_order_and_keeps_names_as_text(campaign, folder):
    campaign.advance("2d")
    campaign.crew.add("<img src=x> *[Bo](y)*")
    campaign.crew.add("Undone")
    campaign.undo()
    campaign.export("log.md")
    text = (folder / "log.md").read_text(encoding="utf-8")
    assert text.startswith("# The log of Monarch\n") and "Undone" not in text
    assert text.index("## Day 1") < text.index("Brother Ødo joins") < text.index("## Day 3")
    assert "- 01:00 · &lt;img src=x&gt; \\*\\[Bo\\](y)\\* joins Monarch.\n" in text


@pytest.mark.parametrize("ending", ["md", "toml", "svg"])
def test_the_players_version_holds_no_secret(new, folder, ending):
    campaign = new()
    campaign.system.add(File("open.toml", SECRETS.encode()))
    campaign.ship.add("Monarch", hull="tradesman", at="MARKER")
    campaign.ship.add("MARKER ship", hull="caravel", offstage=True)
    campaign.import_(File("MARKER.csv", b"Name\nMARKER spy"), ship="MARKER ship")
    campaign.export(f"master.{ending}")
    campaign.export(f"players.{ending}", players=True)
    master, players = (
        (folder / f"{who}.{ending}").read_text(encoding="utf-8") for who in ("master", "players")
    )
    assert "MARKER" in master and "MARKER" not in players
    assert ("an uncharted place" if ending == "md" else "Seen") in players


def test_a_system_goes_out_and_in_again(campaign, new, folder):
    campaign.export("out.toml", system="lantern")
    other = new("spheres")
    other.system.add("out.toml")
    assert state_of(other).systems == state_of(campaign).systems
    campaign.export("out.svg", paper=True)
    assert "Monarch" in "".join(ElementTree.parse(folder / "out.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.pdf", {}, "end its name in"),
        ("out.json", {"players": True}, "--players goes only with"),
        ("out.csv", {"players": True}, "--players goes only with"),
        ("out.csv", {"night": 0}, "--night goes only with"),
        ("out.toml", {"system": "Lantren"}, "did you mean"),
        ("nowhere/out.md", {}, "cannot write"),
    ],
)
def test_refusals_write_nothing(campaign, folder, name, options, message):
    with pytest.raises(Refusal, match=message):
        campaign.export(name, **options)
    assert list(folder.iterdir()) == [campaign.path]
