"""A sample campaign with a voyage behind it, made by the same commands that a user gives."""

import os
from pathlib import Path

from voidsail.campaign.api import Campaign

_SAMPLES = Path(__file__).parent / "samples"


def make_demo(path: str | os.PathLike[str]) -> Campaign:
    """It never overwrites, and leaves nothing behind if it fails."""
    game = Campaign.new(path, rules="spheres", seed=3)
    try:
        _play(game)
    except BaseException:
        game.path.unlink()
        raise
    return game


def _play(game: Campaign) -> None:
    game.system.add(_SAMPLES / "lantern.toml")
    game.system.add(generate=True, seed=12, name="Delander")
    game.ship.add("Monarch", hull="tradesman", at="Verdance", rations=150)
    game.import_(_SAMPLES / "crew.csv")
    game.schedule("The Ice Queen's envoy demands the tribute", in_="4d", every="4w")
    game.schedule("Pirates slip out of the Drowned Bell", in_="9d", secret=True)
    game.sail("Monarch", to="Mère-de-Glace", through=True)
    game.fish("Pip", hours=3, through=True)
    game.fish(beaten=True)
    game.checkpoint("in-port")
    game.sail("Monarch", to="Anvil", set_course=True)
    game.advance("26h", through=True)
    game.overboard("Deckhand 3", dice=4)
    game.advance("150s", through=True)
    game.rescue("Deckhand 3", turn_back=True)
    game.advance("5m", through=True)
