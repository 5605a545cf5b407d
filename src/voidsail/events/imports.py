"""What an import read, assumed and ignored."""

from voidsail.events.base import EventContext, EventKind
from voidsail.text.message import message
from voidsail.text.numbers import plural


class Imported(EventKind, tag="imported"):
    file: str
    format: str
    ships: int
    added: int
    updated: int
    unchanged: int

    def words(self, context: EventContext) -> str:
        parts = [plural(self.ships, "ship")] if self.ships else []
        counts = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}
        parts += [f"{plural(count, 'creature')} {how}" for how, count in counts.items() if count]
        return f"Read {self.file} ({self.format}): " + (", ".join(parts) or "nothing was taken from it") + "."


class ImportFigures(EventKind, tag="import-figures"):
    plural_name = "sheets read"

    sort: str
    classes: str
    hp: int
    ac: int
    scores: str
    con_save: int
    dex_save: int
    resist: str
    immune: str
    vulnerable: str = ""
    speeds: str = ""
    attacks: str = ""
    evasion: bool = False

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who}: {self.sort}, "
            + (f"{self.classes}, " if self.classes else "")
            + (
                f"{self.hp} hit points, AC {self.ac}; {self.scores}; saves Con {self.con_save:+}, "
                f"Dex {self.dex_save:+}"
            )
            + ("; Evasion" if self.evasion else "")
            + (f"; {self.speeds}" if self.speeds else "")
            + (f"; {self.attacks}" if self.attacks else "")
            + (f"; vulnerable to {self.vulnerable}" if self.vulnerable else "")
            + (f"; resists {self.resist}" if self.resist else "")
            + (f"; immune to {self.immune}." if self.immune else ".")
        )


class ImportAbility(EventKind, tag="import-ability"):
    plural_name = "abilities read"

    ability: str
    summary: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} has {self.ability}: {self.summary}."


class ImportAbilitiesKept(EventKind, tag="import-abilities-kept"):
    plural_name = "kept as edited"

    names: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} keeps what was written here, and not the file's: {self.names}."


class ImportLeftOut(EventKind, tag="import-left-out"):
    plural_name = "left out"

    why: str
    names: str

    def words(self, context: EventContext) -> str:
        return f"Left out for {context.who} ({self.why}): {self.names}."


class ImportUpdated(EventKind, tag="import-updated"):
    plural_name = "updated"

    changes: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} is updated: {self.changes}."


class ImportHull(EventKind, tag="import-hull"):
    file: str
    hull: str
    taken: str
    hp: int
    ac: int
    threshold: int
    complement: int
    weapons: int

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who}: {self.hp:,} hit points, AC {self.ac}, threshold {self.threshold}, "
            f"complement {self.complement:,}, "
            + plural(self.weapons, "weapon")
            + message(". More can be built on the hull {}", self.hull)
            + (f", as the name {self.taken} is in use." if self.taken else ".")
        )


class ImportRefitted(EventKind, tag="import-refitted"):
    changed: bool

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} is updated, and keeps its damage."
            if self.changed
            else f"{context.who} is unchanged."
        )


class ImportAssumed(EventKind, tag="import-assumed"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"Assumed: {self.text}."


class ImportIgnored(EventKind, tag="import-ignored"):
    text: str

    def words(self, context: EventContext) -> str:
        return f"Ignored: {self.text}."


class ImportOverruled(EventKind, tag="import-overruled"):
    changes: str

    def words(self, context: EventContext) -> str:
        who = context.who
        return f"{who} was changed both here and in the file, and the file wins. Yours had {self.changes}."


class WaitsOffstage(EventKind, tag="waits-offstage"):
    plural_name = "offstage"

    def words(self, context: EventContext) -> str:
        return message(
            "{} waits offstage; `crew move` brings it aboard, and `battle start` into a fight.", context.who
        )
