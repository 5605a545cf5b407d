"""The tables that places are furnished from: sights, people, troubles, rumours, factions and errands."""

from functools import cache

from msgspec import Struct, convert

from voidsail.rulesets import files


class Setting(Struct, frozen=True):
    """What a place is like, in the words of `settings.toml`."""

    ground: str
    life: str
    market: str
    air: bool


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    """Lines that fit the same places. A list that is left out allows anything."""

    ground: tuple[str, ...] = ()
    life: tuple[str, ...] = ()
    market: tuple[str, ...] = ()
    air: bool | None = None
    lines: tuple[str, ...] = ()
    # A person is what players are told of them, and then what only the game master knows.
    she: tuple[tuple[str, str], ...] = ()
    he: tuple[tuple[str, str], ...] = ()

    def fits(self, setting: Setting) -> bool:
        asked = (self.ground, setting.ground), (self.life, setting.life), (self.market, setting.market)
        return self.air in (None, setting.air) and all(own in some for some, own in asked if some)


class Errand(Struct, frozen=True, forbid_unknown_fields=True):
    """A patron's job. `scene` is the table of the scene that it brings on the way."""

    load: str
    tons: int
    reason: str
    scene: files.Tree


def table(name: str) -> files.Tree:
    return files.shared_file(f"places/{name}")


@cache
def groups(name: str, section: str) -> tuple[Group, ...]:
    return convert(table(name)[section], tuple[Group, ...])


@cache
def fitting(name: str, section: str, setting: Setting) -> Group:
    """All the lines of a section that fit a setting, as one group."""
    found = [group for group in groups(name, section) if group.fits(setting)]
    return Group(
        lines=tuple(line for group in found for line in group.lines),
        she=tuple(person for group in found for person in group.she),
        he=tuple(person for group in found for person in group.he),
    )


@cache
def errands() -> dict[str, Errand]:
    return convert(table("errands"), dict[str, Errand])
