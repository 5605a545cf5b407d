"""A character's sheet, as the form that writes one shows it. Timed effects are left out."""

from voidsail.model.traits import ABILITIES, TICKS, Traits, ability_for, write_classes
from voidsail.model.values.rulebook import Rules
from voidsail.text.names import key_as_words
from voidsail.views.documents import Document


class Figure(Document, kw_only=True):
    """A save or a skill. `bonus` is what is rolled: it was `stated`, or else follows from the rest."""

    key: str
    label: str
    ability: str
    ticks: int  # 0 if untrained, 1 if trained, 2 if expert
    bonus: int
    stated: bool

    @property
    def is_save(self) -> bool:
        return self.key in ABILITIES


class CharacterSheet(Document, kw_only=True):
    """`class_saves` has the saves that each class trains, for the form to tick as the class is typed."""

    classes: str
    hp: int
    ac: int
    scores: dict[str, int]
    figures: list[Figure]
    ship_proficient: bool
    stated_proficiency: int | None
    save_bonus: int
    check_bonus: int
    class_saves: dict[str, tuple[str, ...]]


def _figure(traits: Traits, key: str) -> Figure:
    is_save = key in ABILITIES
    return Figure(
        key=key,
        label=f"{key.title()} save" if is_save else key_as_words(key).capitalize(),
        ability=ability_for(key),
        ticks=traits.ticks(key),
        bonus=traits.save(key) if is_save else traits.bonus(key),
        stated=traits.stated(key) is not None,
    )


def character_sheet(traits: Traits, rules: Rules) -> CharacterSheet:
    return CharacterSheet(
        classes=write_classes(traits.classes),
        hp=traits.max_hp,
        ac=traits.ac,
        scores={short: getattr(traits, name) for short, name in ABILITIES.items()},
        figures=[_figure(traits, key) for key in TICKS],
        ship_proficient=traits.ship_proficient,
        stated_proficiency=traits.proficiency,
        save_bonus=traits.save_bonus,
        check_bonus=traits.check_bonus,
        class_saves=dict(rules.crew.training.saves),
    )


def _entries(sheet: CharacterSheet) -> dict[str, str]:
    """All that can be written on the sheet, in words. A bonus that only follows from the rest is no entry."""
    entries = {"class": sheet.classes or "none", "hit points": str(sheet.hp), "AC": str(sheet.ac)}
    entries |= {ability.title(): str(score) for ability, score in sheet.scores.items()}
    for figure in sheet.figures:
        ticks = ("untrained", "trained", "expert")[figure.ticks]
        entries[figure.label] = f"{ticks}, stated as {figure.bonus:+}" if figure.stated else ticks
    return entries | {"ships": "proficient" if sheet.ship_proficient else "not proficient"}


def say_differences(before: CharacterSheet, after: CharacterSheet) -> str:
    """What has been changed, as in `Int 16; Arcana trained`."""
    old = _entries(before)
    return "; ".join(f"{name} {value}" for name, value in _entries(after).items() if value != old[name])
