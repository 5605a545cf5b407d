"""Makes the sample of the present file format in tests/formats: `python -m tools.format_sample [FOLDER]`.

It is run for the last time just before the format is released; after that the sample never changes.
"""

import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import inspect

from voidsail import Campaign
from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.model.story.scenes import Scene
from voidsail.model.values.rulebook import Rulebook, Rules
from voidsail.play.effects.base import Occasion
from voidsail.scenes.table import kinds
from voidsail.store.file import CampaignFile
from voidsail.store.migrations.rewriting import states
from voidsail.store.state import decode_state

ROOT = Path(__file__).parent.parent


def _stock_and_trade(game: Campaign) -> None:
    game.story.start(ROOT / "examples" / "story.toml")
    game.system.stock()
    game.arrival.open()
    game.arrival.roll("trouble")
    game.arrival.keep("rumour")
    game.arrival.reveal()
    game.job.take(next(job["id"] for job in game.job.list()["posted"] if job["patron"]))
    game.purse.goal("a ship of our own", "20000gp")
    game.scene.draw("polite-notice")
    game.scene.rule("A gift, and a guest", effect=['fitting = "greenwood-keel"', 'aboard = "Wick"'])
    game.rules.set("goods.star-silk.gp=900")
    game.import_(ROOT / "examples" / "crew.csv", ship="Monarch")
    game.port.add("Last Lamp", kind="outpost")
    game.ability.add("Pip", "Wink", advantage=True, reach=30)
    game.ability.use("Pip", "Wink", ["Ilsa"])


def _fight(game: Campaign) -> None:
    game.sail(to="Anvil", set_course=True)
    game.advance("6h", through=True)
    game.encounter(theme="pirates")
    game.encounter.stage(hull="wasp", name="Magpie")
    game.ship.set("Magpie", faction="Brine")
    game.battle.start("Monarch", "Magpie", at=["Monarch=10,10,E", "Magpie=11,10,W"], dice=[20, 1])
    game.battle.act("cook")
    # Each ship is holed or slowed by the critical hit that losing half its hit points brings.
    for ship, effect in (("Monarch", "slowed"), ("Magpie", "holed")):
        game.rules.set(f'combat.critical.table=["{effect}"]', "air.holed.dc=30", use=["air=sealed"])
        game.ship.hurt(ship, next(s["max_hp"] for s in game.status()["ships"] if s["name"] == ship) // 2 + 1)
    game.battle.next()
    game.battle.next()
    game.battle.act("serve")
    game.battle.act("grapple", agreed=True)
    game.melee.start(against="Magpie")
    game.melee.next()
    game.melee.end()
    game.battle.surrender("Magpie", to="Monarch")
    game.battle.end()
    game.crew.move("Ilsa", to="Magpie")


def _hurts(game: Campaign) -> None:
    game.crew.effect("Pip", for_="1h", fly=30)
    game.crew.hurt("Deckhand 2", 11)
    game.crew.stabilise("Deckhand 2", by="Pip", dice=[1])
    game.expose("Deckhand 4")
    game.fish("Pip", hours=1, dice=[1])
    game.helm.stop(height=6000)
    game.real_dice("on")
    game.ability.add("Pip", "Balm", temp_hp="1d4")
    game.ability.use("Pip", "Balm", ask=True)


def _lost_air(game: Campaign) -> None:
    game.rules.set(use=["air=bubble"])
    game.crew.move("Grundle", cabin="hold")
    game.ship.take_bubble("Monarch")


def _waiting(game: Campaign) -> None:
    """News that the party has yet to hear, and scenes that have yet to be played."""
    game.ship.set("Monarch", helm="lifejammer")
    game.sail(to="Anvil", set_course=True)
    game.advance("6h", through=True)
    game.news("The well is dry.")
    game.scene.draw("articles")
    game.scene.rule("Later", effect=['schedule = { text = "A hail.", in = "1h", scene = "lighthouse" }'])
    game.advance("2h", through=True)


def _far_away(game: Campaign) -> None:
    game.rules.set(use=["travel=astral"])
    game.port.add("Far Lamp")
    game.crew.add("Wren", at="Last Lamp", pc=True)
    game.crew.fly("Wren", to="Far Lamp", crossing="2d", set_course=True)
    game.sail(to="Last Lamp", crossing="9d", set_course=True)


def play(game: Campaign) -> None:
    """Some of everything that is stored, with a roll left waiting."""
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
    _stock_and_trade(game)
    game.checkpoint("in port")
    # Much is stored only while it lasts, so the history keeps it in futures that were abandoned.
    for future in (_fight, _hurts, _lost_air, _waiting, _far_away):
        future(game)
        game.undo(to="in port")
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


def _kinds_in(value: object) -> Iterator[type]:
    if isinstance(value, msgspec.Struct) and not isinstance(value, Rulebook):
        yield type(value)
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _kinds_in(part)


def _kinds_allowed_in(shape: object, found: set[type]) -> set[type]:
    if isinstance(shape, inspect.StructType):
        if shape.cls is Rulebook or shape.cls in found:
            return found
        found.add(shape.cls)
    if isinstance(shape, msgspec.Struct | tuple):
        for part in shape if isinstance(shape, tuple) else msgspec.structs.astuple(shape):
            _kinds_allowed_in(part, found)
    return found


def unused(path: Path) -> list[str]:
    """The fields of the state, and the kinds of record within it, that no moment of a campaign uses."""
    with CampaignFile(path).transaction() as db:
        moments = [decode_state(msgspec.json.encode(tree)) for _, _, tree, _ in states(db)]
    empty = State(moments[0].rulebook, moments[0].secret)
    fields = [
        name
        for name in State.__struct_fields__
        if name != "secret" and all(getattr(state, name) == getattr(empty, name) for state in moments)
    ]
    missing = _kinds_allowed_in(inspect.type_info(State), set()) - set(_kinds_in(tuple(moments)))
    return fields + sorted(kind.__name__ for kind in missing)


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
