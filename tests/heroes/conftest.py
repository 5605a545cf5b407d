import pytest

from tests.helpers import built_once

FIREBALL = {
    "reach": 150,
    "targets": 4,
    "save": "dex",
    "dc": 15,
    "half": True,
    "damage": "8d6",
    "type": "fire",
}


@pytest.fixture
@built_once
def party(new):
    """Monarch, with Ada at the helm, Pip at the guns, and Ilsa below deck with Fireball and Cure."""
    game = new()
    game.rules.set("travel.encounter.percent=0")
    game.ship.add("Monarch", hull="tradesman")
    game.crew.add("Ada", pc=True, classes="wizard 5", station="pilot", hp=40)
    game.crew.add("Ilsa", pc=True, classes="wizard 11", station="magic-officer", hp=60)
    game.crew.add("Pip", pc=True, classes="rogue 7", station="gunner", hp=60)
    game.ability.add("Ilsa", "Fireball", **FIREBALL)
    game.ability.add("Ilsa", "Cure", heal="1d8+3")
    return game


@pytest.fixture
def meet(party):
    """Starts a battle with Shrike, which has three pirates on deck, at the turn of Monarch."""

    def start(hexes=1, game=party):
        game.ship.add("Shrike", hull="galleon", threshold=15, ac=17)
        game.crew.add("Zed", ship="Shrike", classes="wizard 5", station="pilot")
        for name in ("Quill", "Rook", "Sable"):
            game.crew.add(name, ship="Shrike", hp=57, ac=13, station="gunner")
        game.battle.start(
            "Monarch", "Shrike", at=["Monarch=10,10,E", f"Shrike={10 + hexes},10,W"], dice=[20, 1]
        )
        return game

    return start
