"""A sample campaign with a voyage behind it, made by the same commands that a user gives."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from voidsail.campaign.api import Campaign
from voidsail.dice.generator import new_secret
from voidsail.store.file import CampaignFile, decode_state, read_state, write_state

_SAMPLES = Path(__file__).parent / "samples"


def make_demo(path: str | os.PathLike[str], *, fresh_dice: bool = False) -> Campaign:
    """It never overwrites, and leaves nothing behind if it fails.

    Its voyage comes from a seed that anyone can read here, so a demo that is for a user needs `fresh_dice`.
    """
    game = Campaign.new(path, rules="spheres", seed=3)
    try:
        _play(game)
        if fresh_dice:
            _change_dice(CampaignFile(game.path))
    except BaseException:
        game.path.unlink()
        raise
    return game


def _change_dice(file: CampaignFile) -> None:
    """This is no step of the history, so that undo cannot bring the seed back."""
    with file.transaction(write=True) as db:
        revision, head, data = read_state(db)
        state = replace(decode_state(data), secret=new_secret())
        write_state(db, revision, head, msgspec.json.encode(state))


def _play(game: Campaign) -> None:
    game.system.add(_SAMPLES / "lantern.toml")
    game.system.add(generate=True, seed=12, name="Delander")
    game.ship.add("Monarch", hull="tradesman", at="Verdance", rations=150)
    game.import_(_SAMPLES / "crew.csv")
    game.schedule("The Ice Queen's envoy demands the tribute", in_="4d", every="4w", public=True)
    game.schedule("Pirates slip out of the Drowned Bell", in_="9d")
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
