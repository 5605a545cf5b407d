"""A sample campaign with a voyage behind it, made by the same commands that a user gives."""

import os
from collections.abc import Callable
from importlib import resources
from typing import Any

import msgspec
from msgspec.structs import replace

from voidsail.campaign.query import Context, Options
from voidsail.catalogue.running import do
from voidsail.dice.generator import new_secret
from voidsail.model.files.file import File
from voidsail.store.file import CampaignFile
from voidsail.store.state import decode_state, read_state, write_state


def _example(name: str) -> File:
    return File(name, resources.files("voidsail_examples").joinpath(name).read_bytes())


def make_demo(path: str | os.PathLike[str], *, fresh_dice: bool = False) -> CampaignFile:
    """Make the demo at `path`, never overwriting a file, and leaving nothing behind on a failure.

    Its voyage comes from a seed that anyone can read here, so a demo that is for a user needs `fresh_dice`.
    """
    file = CampaignFile(
        do(Context(lambda: None), "new", file=os.fspath(path), rules="spheres", seed=3)["file"]
    )

    def give(words: str, /, *faces: int, **values: Any) -> None:
        do(Context(lambda: file, Options(faces)), words, **values)

    try:
        _play(give)
        if fresh_dice:
            _change_dice(file)
    except BaseException:
        file.path.unlink()
        raise
    return file


def _change_dice(file: CampaignFile) -> None:
    """Give the campaign a new secret, outside the history so that undo cannot bring the old seed back."""
    with file.transaction(write=True) as db:
        revision, head, data = read_state(db)
        state = replace(decode_state(data), secret=new_secret())
        write_state(db, revision, head, msgspec.json.encode(state))


def _play(give: Callable[..., None]) -> None:
    """The demo's commands. A number after a command's words is the face of the next die that it rolls."""
    give("system add", file=_example("lantern.toml"))
    give("body set", body="Mère-de-Glace", market="city")
    give("system stock")
    give("system add", generate=True, seed=12, name="Delander")
    give("ship add", name="Monarch", hull="tradesman", at="Verdance", rations=150)
    give("import", files=_example("crew.csv"))
    give("purse open", amount="3000gp")
    give("schedule", text="The Ice Queen's envoy demands the tribute", in_="4d", every="4w", public=True)
    give("schedule", text="Pirates slip out of the Drowned Bell", in_="9d")

    give("night start", title="Wine for the Ice Queen")
    give("market haggle", 18, name="Zoë")
    give("market buy", good="wine", amount=3)
    give("duty set", name="Zoë", duty="hearten")
    give("sail", 17, ship="Monarch", to="Mère-de-Glace", set_course=True)
    give("advance", duration="2d", through=True)
    give("scene draw", id="silver-hour")
    give("scene reveal")
    give("scene choose", 3, choice=1)
    give("battle auto")
    give("battle end")
    give("crew remove", names="Gray scavver*")
    give("sail", through=True)
    give("market haggle", 16, name="Zoë")
    give("market sell", good="wine")
    give("ship repair")
    give("note", text="Who was the envoy expecting instead of us?", public=True, open=True)
    give("story start", file=File("a-thread-of-sky", b""))
    give("checkpoint", name="in-port")

    give("sail", 15, ship="Monarch", to="Anvil", set_course=True)
    give("advance", duration="26h", through=True)
    give("scene draw", id="sky-the-thread")
    give("scene reveal")
    give("scene choose", 16, choice=1)
    give("sail", set_course=True)
    give("overboard", 4, names="Deckhand 3")
    give("advance", duration="150s", through=True)
    give("rescue", names="Deckhand 3", turn_back=True)
    give("advance", duration="5m", through=True)
