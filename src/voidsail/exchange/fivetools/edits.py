"""The edits that a copy makes to its base. The base's own lists and objects are never changed."""

import json
import re
from math import floor
from typing import Any

from voidsail import limits
from voidsail.errors import quoted
from voidsail.exchange.contents import DEPTH, JSON_LIST, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.fivetools.monster import proficiency
from voidsail.exchange.tree import Node
from voidsail.model.traits import ABILITIES, SKILLS, modifier
from voidsail.rulesets.shapes import with_value_at
from voidsail.text.names import key_as_words

# Edits that cannot change a figure that is kept. Text is replaced only to rename the creature in it.
_NO_EFFECT = re.compile("Txt|Spells|Senses|scalarMultXp|Str$")
_ABILITY_FOR = {
    "skill": {key_as_words(skill): short for skill, short in SKILLS.items()},
    "save": {short: short for short in ABILITIES},
}


def apply(values: Figures, copy: Node, notices: Notices) -> None:
    if copy["_templates"] or copy["_trait"]:
        notices.ignored.append("the template that it lays on its base")
    stated = copy["_mod"].value if isinstance(copy["_mod"].value, dict) else {}
    edits = [(key, Node(edit)) for key, listed in stated.items() for edit in _as_list(Node(listed))]
    limits.within(len(edits), 0, DEPTH, "the number of a copy's edits")
    for key, edit in edits:
        mode = edit["mode"].text or edit.text
        if not (_edit(values, key, mode, edit) or _NO_EFFECT.search(mode)):
            notices.ignored.append(f"the edit {quoted(mode)} to its base")


def _as_list(node: Node) -> list[Any]:
    return list(node.value) if isinstance(node.value, list) else [node.value] if node else []


def _edit(values: Figures, key: str, mode: str, edit: Node) -> bool:
    """Apply one edit to `values`, and return whether it was understood."""
    if mode == "remove":
        values.pop(key, None)
    elif (edited := _edited_list(values.get(key), mode, edit)) is not None:
        limits.within(len(edited), 0, JSON_LIST, "the length of a list")
        values[key] = edited
    elif mode == "setProp":
        path = [part for part in (key, *edit["prop"].text.split(".")[:DEPTH]) if part not in ("_", "*", "")]
        values |= with_value_at(values, path, edit["value"].value) if path else {}
    elif mode in ("scalarAddProp", "scalarMultProp") and isinstance(group := values.get(key), dict):
        names = [name for name in group if edit["prop"].text in ("*", name) and Node(group[name]).numeric]
        values[key] = group | {name: _scaled(Node(group[name]).number(), mode, edit) for name in names}
    elif mode in ("scalarAddHit", "scalarAddDc") and key in values:
        tag = "hit" if mode == "scalarAddHit" else "dc"
        more, figure = edit["scalar"].number(), rf"(?<=\{{@{tag} )[+-]?[0-9]{{1,3}}"
        values[key] = json.loads(re.sub(figure, lambda old: str(int(old[0]) + more), json.dumps(values[key])))
    elif mode in ("addSkills", "addSaves", "addAllSkills", "addAllSaves"):
        _train(values, mode, edit)
    else:
        return False
    return True


def _edited_list(listed: Any, mode: str, edit: Node) -> list[Any] | None:
    """The list after an edit, or None if that is no edit of a list."""
    items = _as_list(Node(listed))
    given, names = _as_list(edit["items"]), [(Node(item)["name"] or Node(item)).text for item in items]
    if mode in ("replaceArr", "replaceOrAppendArr"):
        old = edit["replace"]
        at = old["index"].number() if old["index"] else names.index(old.text) if old.text in names else None
        if at is not None:
            return [*items[:at], *given, *items[at + 1 :]]
        return items + given if mode == "replaceOrAppendArr" else None
    if mode == "removeArr":
        gone = {Node(name).text for name in given + _as_list(edit["names"])} - {""}
        return [item for item, name in zip(items, names, strict=True) if name not in gone]
    if mode in ("appendArr", "appendIfNotExistsArr", "prependArr", "insertArr"):
        at = 0 if mode == "prependArr" else edit["index"].number(len(items))
        return [*items[:at], *given, *items[at:]]
    return None


def _scaled(number: int, mode: str, edit: Node) -> int:
    by = edit["scalar"].fraction()
    scaled = floor(number + by if mode == "scalarAddProp" else number * by)
    return max(-limits.NUMBER, min(limits.NUMBER, scaled))


def _train(values: Figures, mode: str, edit: Node) -> None:
    """Add skills or saves, each given as the number of times that the proficiency bonus is added."""
    key, monster = "skill" if "Skills" in mode else "save", Node(values)
    for name, short in _ABILITY_FOR[key].items():
        if times := (edit[f"{key}s"] if "All" in mode else edit[f"{key}s"][name]).number():
            stated = monster[key][name]
            total = modifier(monster[short].number(10)) + times * proficiency(monster)
            values |= with_value_at(
                values, [key, name], max(total, stated.number()) if stated.numeric else total
            )
