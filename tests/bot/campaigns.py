"""The campaign that a seed starts with, and its twin, which has other secrets."""

from pathlib import Path
from random import Random

from msgspec.structs import replace

from tests.helpers import EXAMPLES, PRESETS, ROOT, state_of
from voidsail import Campaign
from voidsail.model.traits import CONDITIONS, DAMAGE_TYPES
from voidsail.rulesets import stories
from voidsail.store import history, images
from voidsail.store.file import CampaignFile

# Text that holds this is reworded for the twin.
SECRET = "(secret)"
_FLAG = ROOT / "tools/walk/files/flag.png"


def preset_of(seed):
    return PRESETS[seed % len(PRESETS)]


def _set_up(game, seed):
    chance = Random(seed)
    game.system.add(EXAMPLES / "lantern.toml")
    game.body.set("Anvil", market="town")
    game.body.set("Mère-de-Glace", market="city")
    if chance.random() < 0.3:
        game.system.add(generate=True, seed=seed, name="Delander")
    hull = chance.choice(["tradesman", "tradesman", "squid", "galleon"])
    game.ship.add("Monarch", hull=hull, at="Verdance", rations=chance.choice([40, 400]), min_crew=3)
    gear = ["suit"] if preset_of(seed) == "vacuum" else []
    game.crew.add("Ilsa", pc=True, classes="wizard 10", station="pilot", hp=52, gear=gear)
    post = chance.choice(["gunner", "gunner", "first-mate", "engineer", "cook", "magic-officer"])
    game.crew.add("Pip", pc=True, classes="bard 7", station=post, hp=45, dex=16, gear=["tether", *gear])
    game.ability.add("Ilsa", "Fireball", reach=600, targets=4, save="dex", dc=15, half=True, damage="8d6")
    game.ability.add("Pip", "Healing Word", reach=60, heal="2d4+3", advantage=True)
    game.crew.add("Odo", classes="cleric 9", station="pilot", hp=60)
    game.crew.add("Hand", count=chance.choice([3, 6]))
    if chance.random() < 0.9:
        game.purse.open(chance.choice(["300gp", "5000gp", "60000gp"]))
    game.cargo.add(chance.choice(["grain", "salt-fish"]), tons=2)
    if seed % 3:
        game.system.stock("Lantern")
        # The twin gives this market to a secret faction.
        game.body.set("Mère-de-Glace", faction="none")
    game.faction.add("The Guild", standing=chance.choice([-3, -2, 0, 2]), public=chance.random() < 0.7)
    game.body.set("Anvil", faction="The Guild")
    game.crew.add("Vex", at="Anvil", faction="The Guild", description="All smiles.")
    game.plan.add("The blockade", of="Vex")
    seized = 'place = { name = "Verdance", faction = "The Guild" }'
    game.plan.step("The blockade", "Ships gather.", after="2d", news="Sails off Verdance.", effect=seized)
    game.plan.step(
        "The blockade", "They strike.", after="9d", effect='job = { to = "Anvil", pay = 90, patron = "Vex" }'
    )
    game.plan.add("The reprisal", of="The Guild", wait=True)
    game.plan.step("The reprisal", "Bravos are hired.", after="1d", effect="thread=Who hired the bravos?")
    game.scene.load(Path(__file__).with_name("scenes.toml"))
    if chance.random() < 0.4:
        game.story.start(chance.choice(stories.shipped_names()))
    game.picture.add(_FLAG, of=chance.choice(["Monarch", "Vex", "Anvil", "The Guild"]))
    game.picture.add(text="Sail for Anvil.", title="Sealed orders")
    game.orders.set(chance.choice(["on", "on", "propose"]))
    game.do("real-dice", setting=chance.choice(["on", "off"]))


def _add_secrets(game):
    """Secrets that play never brings out, so that players have no right to see any difference."""
    # A ship that crosses between two systems could stray to a third.
    if len(state_of(game).systems) == 1:
        game.system.add(generate=True, seed=1, name="Unheard-of")
        game.system.set("Unheard-of", hidden=True)
    game.ship.add("Lurker", hull="wasp", offstage=True, near="Monarch", rations=30)
    game.crew.add("Lurking pirate", count=3, ship="Lurker", classes="wizard 3")
    game.purse.open("77gp", ship="Lurker")
    game.monster.add("Old Ember", kind="dragon")
    # The stowaway must not be harmed or go adrift, which would stop the clock in one twin only.
    harms, gear = [*DAMAGE_TYPES, *CONDITIONS], ["charm", "tether"]
    game.crew.add(
        "Rat", hidden=True, breath=False, food=False, hp=5000, immune=harms, acclimatised=True, gear=gear
    )
    game.ship.set("Monarch", notes="Its keel is rotten.")
    game.crew.set("Pip", notes="A spy for the Ice Queen.")
    game.body.set("Cinder", secret="It is an egg.")
    game.note("The envoy is an impostor.", about="Verdance", open=True)
    # Neither a running plan nor a hostile faction would do: they stop the clock, or take over pirates.
    game.faction.add("The Cabal", standing=3, secret="They are eels.")
    # Stocking gives each free market to a public faction, and so would tell the twins apart.
    if state_of(game).local.patrons:
        game.body.set("Mère-de-Glace", faction="The Cabal")
    game.plan.add("The hatching", of="The Cabal", wait=True)
    game.plan.step("The hatching", "Cinder cracks.", after="1d", news="Cinder is gone.")
    game.fact.set("eggs", 2)
    game.picture.add(_FLAG, of="Monarch", title="Its true colours")
    game.picture.add(text="Pip is a spy.", of="Pip")


def _with_no_history(path, state, draft):
    def fill(db):
        history.begin(db, state)
        with CampaignFile(draft.path).transaction() as source:
            for picture in state.pictures.values():
                images.put(db, images.read(source, picture.image))

    path.parent.mkdir()
    CampaignFile(path).create(fill)
    return Campaign(path)


def make_twins(folder, seed):
    """Neither has a history, and both give out the same ids next, so that one request suits both."""
    draft = Campaign.new(folder / "draft.voidsail", rules=preset_of(seed), seed=seed)
    _set_up(draft, seed)
    plain = state_of(draft)
    _add_secrets(draft)
    secretive = state_of(draft)
    blanks = {key: replace(note, text="", about=(), open=False) for key, note in secretive.notes.items()}
    plain = replace(plain, last_id=secretive.last_id, notes=blanks | plain.notes)
    first = _with_no_history(folder / "first" / "bot.voidsail", plain, draft)
    return first, _with_no_history(folder / "second" / "bot.voidsail", secretive, draft)
