"""A save or a check that is called for, with what follows from a failure."""

from voidsail.model.base import Frozen
from voidsail.model.traits import ABILITIES, CHECKS
from voidsail.text.durations import say_duration
from voidsail.text.names import choose, key_as_words
from voidsail.text.numbers import plural

_SHORT = {"piloting": "Dex"} | {ability: short.title() for short, ability in ABILITIES.items()}


def check_label(what: str) -> str:
    return f"{_SHORT.get(what) or key_as_words(what).capitalize()} check"


def parse_save(text: str) -> str:
    return choose(text, ABILITIES, "save", {name: short for short, name in ABILITIES.items()})


def parse_skill(text: str) -> str:
    return choose(text, CHECKS, "skill", ABILITIES | {"tools": "mechanics"})


class CalledCheck(Frozen, frozen=True, kw_only=True):
    """A `save`, by an ability's first three letters, or else a `skill`, which is one of the `CHECKS`.

    Player characters take `pc_times` its damage.
    """

    dc: int
    save: str | None = None
    skill: str | None = None
    damage: str | None = None
    type: str | None = None
    half: bool = False
    exhaustion: int = 0
    condition: str | None = None
    lasts: int | None = None
    overboard: bool = False
    group: bool = False
    secret: bool = False
    edge: int = 0
    why: str = ""
    pc_times: int = 1

    @property
    def label(self) -> str:
        return f"{self.save.title()} save" if self.save else check_label(self.skill or "")

    @property
    def stakes(self) -> str:
        """What a failure brings."""
        stakes = []
        if self.damage:
            damage = " ".join(filter(None, (self.damage, self.type, "damage")))
            notes = [f"×{self.pc_times} for player characters"] if self.pc_times > 1 else []
            notes += ["half on a success"] if self.half else []
            stakes.append(f"{damage} ({', '.join(notes)})" if notes else damage)
        if self.exhaustion:
            stakes.append(f"{plural(self.exhaustion, 'level')} of exhaustion")
        if self.condition:
            lasting = f" for {say_duration(self.lasts)}" if self.lasts else ""
            stakes.append(f"being {self.condition}{lasting}")
        if self.overboard:
            stakes.append("going over the rail")
        return ", ".join(stakes)


GROUPS = ("@all", "@party", "@hands", "@deck", "@below", "@prisoners")
