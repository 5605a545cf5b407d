"""Importing again: a merge of what a file states now, what it stated last time, and what is here."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from voidsail.model.base import replace_by_name
from voidsail.model.creature import Creature
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import LISTS, Traits
from voidsail.play.crew.roster import cabin_name
from voidsail.text.names import clean_text

Stated = dict[str, Any]
_POST = ("pc", "hidden", "station", "cabin", "role", "wage")


def _plain(value: object) -> Any:
    """The value as it would be after being saved as JSON and read back, so that it can be compared."""
    return msgspec.json.decode(msgspec.json.encode(value))


def stated_fields(sheet: CreatureSheet) -> Stated:
    """Every value that the sheet states, by the names of the fields of `Traits` and `Creature`."""
    whole = sheet.applied_to(Traits())
    found = {key: getattr(whole, key) for key in sheet.traits}
    found |= {key: value for key in _POST if (value := getattr(sheet, key)) is not None}
    found |= {"station": None} if sheet.station == "none" else {}
    found |= {"cabin": cabin_name(sheet.cabin)} if sheet.cabin else {}
    notes = {"notes": sheet.notes or "", "remarks": sheet.remarks}
    plain: Stated = _plain(found | {key: value for key, value in notes.items() if value})
    return plain


def default_fields() -> Stated:
    """What a first import of a full sheet is merged against, so that the sheet's blanks clear nothing."""
    return {key: value for key, value in _plain(asdict(Traits())).items() if not value}


def _merged_text(ours: str, base: str, theirs: str) -> str:
    """Merge the file's text (`base` before, `theirs` now) into ours, losing nothing that was written here."""
    if theirs == base or theirs in ours:
        return ours.replace(base, theirs, 1) if base and theirs in base and base in ours else ours
    if base and base in ours:
        return ours.replace(base, theirs, 1)
    return theirs if ours in theirs else f"{ours}\n{theirs}"


def merged_notes(ours: str, base: Stated, theirs: Stated) -> str:
    """Merge the file's notes into ours, and then each changed remark, as a line `heading: remark`."""
    if "notes" in theirs:
        ours = _merged_text(ours, base.get("notes", ""), theirs["notes"])
    for heading, remark in theirs.get("remarks", {}).items():
        was = base.get("remarks", {}).get(heading)
        lines = ours.split("\n")
        if remark != was and f"{heading}: {remark}" not in lines:
            at = lines.index(old) if (old := f"{heading}: {was}") in lines else len(lines)
            ours = "\n".join([*lines[:at], f"{heading}: {remark}", *lines[at + 1 :]]).strip()
    return clean_text(ours)


def merged(creature: Creature, base: Stated, theirs: Stated) -> tuple[Creature, Stated]:
    """Take each value that the file has changed since the last import (`base`), and keep the rest.

    Returns the creature, and what was set by hand but has given way to a change in the file.
    """
    ours = _plain(asdict(creature.traits) | {key: getattr(creature, key) for key in _POST})
    changes, overruled = {}, {}
    for key in theirs.keys() & ours.keys():
        value = theirs[key]
        if key in base and value == base[key]:
            continue
        if key in LISTS and key in base:  # a list is merged word by word
            dropped = set(base[key]) - set(value)
            added = [word for word in value if word not in base[key]]
            value = list(dict.fromkeys([word for word in ours[key] if word not in dropped] + added))
        elif key in base and ours[key] not in (base[key], value):
            overruled[key] = ours[key]
        changes[key] = value
    post = {key: changes.pop(key) for key in _POST if key in changes}
    if creature.where != "aboard":
        post.pop("cabin", None)
    traits = CreatureSheet("", changes).applied_to(creature.traits)
    creature = replace(creature, traits=traits, notes=merged_notes(creature.notes, base, theirs))
    return replace_by_name(creature, post), dict(sorted(overruled.items()))
