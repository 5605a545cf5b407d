"""Reading --trained and --expert. As on a sheet, one tick is proficiency and two are expertise."""

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.traits import ABILITIES, TICKS, Traits, parse_tick
from voidsail.text.message import message
from voidsail.text.names import slug


def _read(values: tuple[str, ...]) -> tuple[set[str], bool]:
    """The ticks that a flag names, and whether it says `none`."""
    words = [word for value in values for word in value.split(",") if slug(word)]
    named = [word for word in words if slug(word) != "none"]
    return set(map(parse_tick, named)), len(named) < len(words)


def with_ticks(traits: Traits, trained: tuple[str, ...], expert: tuple[str, ...]) -> Traits:
    """The traits with these ticks added. An expert's skill is always listed as trained too."""
    (once, clears_all), (twice, clears_experts) = _read(trained), _read(expert)
    if saves := [ability for ability in ABILITIES if ability in twice]:
        raise Refusal(message("--expert takes a skill, and {} is a save; use --trained", saves[0]))
    if not (clears_all or clears_experts):
        twice |= set(traits.expert) - once
    if not clears_all:
        once |= {*traits.trained, *traits.expert}
    return replace(
        traits,
        trained=tuple(name for name in TICKS if name in once | twice),
        expert=tuple(name for name in TICKS if name in twice),
    )
