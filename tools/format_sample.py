"""Makes the sample of the present file format in tests/formats: `python -m tools.format_sample [FOLDER]`.

It is run for the last time just before the format is released; after that the sample never changes.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from voidsail import Campaign
from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.model.story.scenes import Scene
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Occasion
from voidsail.scenes.table import kinds

ROOT = Path(__file__).parent.parent


def play(game: Campaign) -> None:
    """A little of everything that is stored, with an abandoned future and a roll left waiting."""
    game.rules.set("travel.encounter.percent=0")
    game.system.add(ROOT / "examples" / "lantern.toml")
    game.ship.add("Monarch", hull="tradesman", at="Verdance")
    game.crew.add("Ilsa Thornwood", classes="wizard 10", station="pilot", hp=52, pc=True)
    game.ability.add("Ilsa Thornwood", "Fireball", reach=150, save="dex", dc=15, half=True, damage="8d6 fire")
    game.crew.add("Zoë d'Aubigné", classes="cleric 8", station="pilot", hp=62, pc=True, expert="medicine")
    game.crew.add("Deckhand", count=4, hp=11)
    game.crew.add("Mouse", hidden=True)
    game.purse.open("9000gp")
    game.market.buy("wine", 2)
    game.cargo.add("a letter", note="It is forged.")
    game.job.add(to="Anvil", pay="40gp", tons=1, passengers=1)
    game.schedule("The loan", pay="100gp", total="900gp", every="7d")
    game.yard.fit("frame")
    game.faction.add("The Brine Court", standing=-1, secret="They own every barrel.")
    game.body.set("Anvil", faction="Brine")
    game.plan.add("The tithe", of="Brine")
    effects = ['fact = { name = "famine", set = 1 }', 'job = { to = "Anvil", pay = 9, patron = "Brine" }']
    game.plan.step("tithe", "Grain is bought.", after="6d", news="Bread is dear.", effect=effects)
    game.plan.step("tithe", "Anvil begs.", after="90d", effect='meet = "Brine"')
    game.meet("Zoë")
    game.advance("7d", through=True)
    game.sail(to="Drowned", set_course=True)
    game.body.reveal("Drowned")
    game.note("The cook is a spy.")
    game.schedule("The tithe falls due", in_="30d")
    game.monster.add("Ember", kind="dragon", near="Monarch")
    game.body.set("Cinder", leads_to="Anvil")
    game.night.start("The first")
    game.calendar.set(ROOT / "examples" / "calendar.toml", today="3 Seed 412")
    game.calendar.set("gregorian", system="Lantern", today="3 May 1720")
    game.body.set("Verdance", day_hours="30")
    game.port.add("Greenhithe", on="Verdance")
    game.crew.add("Mother Anise", at="Greenhithe")
    game.note("She is owed a bell.", about=["Anise"], due="20 Seed")
    game.rules.set(house=ROOT / "examples" / "scenes.toml")
    game.duty.set("Ilsa", "navigate")
    game.duty.set("Zoë", "project", work="a psalter", days=40)
    game.orders.set("propose")
    game.orders.propose("I ring the bell", by="Zoë")
    game.scene.draw("polite-notice")
    game.scene.choose(1, dice=[20])
    game.picture.show(game.picture.add(ROOT / "tools/walk/files/flag.png", of="Monarch")["id"])
    game.picture.add(text="Sail for Anvil, and tell nobody.", title="Sealed orders")
    game.checkpoint("in port")
    game.crew.hurt("Deckhand 1", 100)
    game.undo()
    game.sail(to="Anvil", set_course=True)
    game.advance("6h")
    game.ship.add("Shrike", hull="tradesman")
    game.scene.draw("articles")
    game.scene.rule("They parley", effect=["stage=wasp"])
    game.scene.draw("lighthouse")
    game.scene.reveal()
    game.scene.back(2, by="Zoë")
    game.crew.hurt("Ilsa", 52)
    game.advance("1m", ask=True, through=True)


def summary(game: Campaign) -> dict[str, object]:
    """What every later release must find in the file."""
    status = game.status()
    return {
        "seconds": status["seconds"],
        "events": len(game.log()["events"]),
        "pending": status["pending"]["who"],
        "ships": {s["name"]: [s["hp"], s["rations"], s["bound_for"]] for s in status["ships"]},
        "creatures": {c["name"]: [c["state"], c["hp"], c["where"]] for c in status["creatures"]},
    }


def shape() -> list[str]:
    """Every field that a file can hold."""
    schemas = msgspec.json.schema_components([State, Event, Rules, Scene, Occasion])[1]
    effects = (f"{name}.{field}" for name, kind in kinds().items() for field in kind.__struct_fields__)
    return sorted(effects) + sorted(
        f"{name}.{field}" for name, schema in schemas.items() for field in schema.get("properties", ())
    )


def main(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        game = Campaign.new(Path(scratch, "sample.voidsail"), rules="spheres", seed=2)
        play(game)
        with closing(sqlite3.connect(game.path)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
        (folder / f"{version}.voidsail").write_bytes(game.path.read_bytes())
        game.export(folder / f"{version}-export.json", replace=True)
        (folder / f"{version}.json").write_text(json.dumps(summary(game)) + "\n", encoding="utf-8")
        (folder / f"{version}.fields").write_text("\n".join(shape()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "tests" / "formats")
