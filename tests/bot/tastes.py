"""Each campaign dwells on one part of the game, so that what is rare in most is common in some."""

from typing import NamedTuple

from tests.helpers import PRESETS


class Taste(NamedTuple):
    """The page that is looked at most, and the first words of the commands that are given most."""

    page: str
    commands: tuple[str, ...]


_TASTES = (
    Taste("/", ()),
    Taste("/battle", ("battle start", "battle act", "battle done", "battle move", "ability use")),
    Taste("/story", ("faction", "plan", "fact", "meet", "news", "scene", "story", "job", "advance")),
    Taste("/battle", ("melee start", "melee attack", "melee aid", "ability use", "crew hurt")),
    Taste("/port", ("market", "yard", "job", "scene draw", "scene choose")),
    Taste("/pictures", ("picture", "encounter stage", "battle auto")),
    Taste("/", ("sail", "job take", "advance", "ship set", "arrival", "scene choose", "yard fit")),
)


def taste_of(seed):
    """Every taste meets every preset within twenty-eight seeds."""
    return _TASTES[seed // len(PRESETS) % len(_TASTES)]
