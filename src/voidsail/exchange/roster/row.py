"""One row of a roster, made into a creature's sheet."""

import re
from collections.abc import Callable
from typing import Any, get_args

from msgspec import to_builtins

from voidsail import limits
from voidsail.dice.money import parse_money
from voidsail.errors import Refusal, quoted
from voidsail.exchange.roster import cells
from voidsail.exchange.roster.columns import RANGES
from voidsail.exchange.stat_lines import WAYS, listed_bonuses
from voidsail.model.attacks import parse_attacks, parse_breath
from voidsail.model.creature import Role
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import CONDITIONS, TICKS, TRAINABLE_SKILLS, CrewQuality, Traits, parse_tick
from voidsail.text.names import choose, clean_name, clean_text, slug

_SWITCHES = (
    "pc",
    "hidden",
    "offstage",
    "dead",
    "spellcaster",
    "breathes",
    "eats",
    "acclimatised",
    "ship_proficient",
    "evasion",
)
_LONG = ("notes", "gear", "attacks", "skills", "trained", "expert")
_OPTIONAL = {name for name in Traits.__struct_fields__ if getattr(Traits(), name) is None}


def _wage(text: str) -> int:
    if (wage := parse_money(text)).dice:
        raise Refusal("a wage is a fixed sum, with no dice")
    return wage.copper


# The fields whose cell gives one value, and nothing else.
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("name", "ship", "cabin"), clean_name),
    **dict.fromkeys(_SWITCHES, cells.yes_or_no),
    "notes": clean_text,
    "size": cells.size,
    "quality": lambda text: choose(text, get_args(CrewQuality), "crew quality"),
    "role": lambda text: choose(text, get_args(Role), "role"),
    "wage": _wage,
}


class Row:
    """Reads a row's cells one at a time. `spare` collects (field, words) that the rules have no use for."""

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = {
            key: text for key, text in texts.items() if key in ("name", "notes") or not cells.is_blank(text)
        }
        self.values: dict[str, Any] = {}
        self.spare: list[tuple[str, str]] = []
        self.level_assumed = False

    def read(self, field: str) -> None:
        text = self.texts[field]
        clean_text(text, limits.TEXT if field in _LONG else 3 * limits.NAME)
        if re.fullmatch(r"#(ERROR|N/A|[A-Z/0]{3,6}[!?])", text) and field != "notes":
            raise Refusal(f"the cell holds an error, {text}; correct its formula")
        if field in _OPTIONAL and cells.is_none(text):
            self.values[field] = None
        elif field in _READERS:
            self.values[field] = _READERS[field](text)
        elif field in ("max_hp", "current_hp") and re.match(r"\d+( ?/| of )", text):
            now, most = re.split("/| of ", text, maxsplit=1)
            self.values["current_hp"] = cells.number(now, "current_hp")
            self.values.setdefault("max_hp", cells.number(most, "max_hp"))
        elif field == "speed":
            self._speeds(text)
        elif field in RANGES:
            self.values[field] = cells.number(text, field)
        elif field in ("resist", "immune", "vulnerable", "condition_immune"):
            self._defences(field, text)
        elif field in ("saves", "skills"):
            bonuses, others = listed_bonuses(text)
            self.values = bonuses | self.values
            self.spare += [(field, other) for other in others]
        elif field in ("trained", "expert"):
            self._proficiencies(field, text)
        elif field in ("attacks", "breath_weapon"):
            self._attacks(field, text)
        elif field in ("level", "subclass"):
            if "classes" not in self.texts:
                self.spare.append((field, text))
        else:
            read = {
                "classes": self._classes,
                "gear": self._gear,
                "station": self._station,
                "type": self._type,
            }
            read[field](text)

    def sheet(self, remarks: dict[str, str]) -> CreatureSheet:
        rest = dict(self.values)
        traits = {key: rest.pop(key) for key in Traits.__struct_fields__ if key in rest}
        if rest.get("count") == 1:
            del rest["count"]
        sheet = CreatureSheet(traits=traits, remarks=remarks, **rest)
        clean_text("\n".join([sheet.notes or "", *map(": ".join, remarks.items())]))
        if "max_hp" in traits:
            limits.within(sheet.current_hp or 0, 0, traits["max_hp"], "its current hit points")
        if sheet.count:
            clean_name(f"{sheet.name} {sheet.count}")
        return sheet

    def _attacks(self, field: str, text: str) -> None:
        """Read attacks or a breath. Bare names, as in `Longsword, dagger`, are kept as notes."""
        try:
            found = parse_attacks([text]) if field == "attacks" else parse_breath(text)
            self.values[field] = to_builtins(found)
        except Refusal:
            self.spare.append((field, text))

    def _proficiencies(self, field: str, text: str) -> None:
        """Read saves and skills. Anything else, such as a tool or expertise in a save, is kept as notes."""
        named = set()
        for item in cells.items(text):
            try:
                named.add(parse_tick(item) if field == "trained" else choose(item, TRAINABLE_SKILLS, "skill"))
            except Refusal:
                self.spare.append((field, item))
        self.values[field] = [name for name in TICKS if name in named]

    def _type(self, text: str) -> None:
        if text.lower() in ("pc", "npc"):
            self.values.setdefault("pc", cells.yes_or_no(text))
        else:
            self.values["type"] = cells.creature_type(clean_text(text))

    def _speeds(self, text: str) -> None:
        """Read `30 ft., fly 60 ft.`, `30 (fly 60)` or `30/60 fly`."""
        for part in filter(str.strip, re.split(r"[;/]|,(?![0-9]{3})|\((?=[^()]*(?:fly|swim))", text.lower())):
            way = re.search(r"(walk|fly|swim|climb|burrow)[a-z]*( speed)?:?|$", part)
            feet = part.replace(way[0], "").strip() if way else ""
            if feet.strip("() ") and (field := way and WAYS.get(way[1] or "")):
                if self.values.get("speed") is not None and field == "speed":
                    raise Refusal(f"cannot read the speed {quoted(text)}; write it like 30 ft., fly 60 ft.")
                self.values[field] = cells.number(feet if "(" in feet else feet.rstrip(")"), field)
            else:
                self.spare.append(("speed", part.strip(" )")))

    def _defences(self, field: str, text: str) -> None:
        always, sometimes = cells.defences(text, conditions="immune" in field)
        self.spare += [(field, clause) for clause in sometimes]
        self.values.setdefault(field, [])
        for word in always:
            if field == "condition_immune" and word == "poison":
                word = "poisoned"
            known = self.values.setdefault("condition_immune" if word in CONDITIONS else field, [])
            if field == "condition_immune" and word not in CONDITIONS:
                choose(word, CONDITIONS, "condition")
            if word not in known:
                known.append(word)

    def _gear(self, text: str) -> None:
        gear = {item: cells.gear(item) for item in cells.items(text)}
        self.spare += [("gear", item) for item, known in gear.items() if not known]
        self.values["gear"] = list(dict.fromkeys(filter(None, gear.values())))

    def _station(self, text: str) -> None:
        """Read the station. Of several, the pilot's wins. Any other words stay in the notes."""
        jobs = [cells.station(job) for job in cells.items(text)]
        stations = sorted(filter(None, jobs), key=lambda job: job != "pilot")
        if stations or cells.is_none(text):
            self.values["station"] = stations[0] if stations else "none"
        if not cells.is_none(text) and (len(jobs) > 1 or not stations or "(" in text):
            self.spare.append(("station", text))

    def _classes(self, text: str) -> None:
        """Read classes. Their levels may stand in the same cell or in a Level column, where 0 means none."""
        stated = re.sub(r"\.0+\b", "", self.texts.get("level", "")[: limits.NAME])
        if cells.is_none(text) or stated == "0":
            self.values["classes"] = []
            self.spare += [] if cells.is_none(text) else [("classes", text)]
            return
        text, levels = clean_text(text), re.split("[/,+]", stated)
        if not any(map(str.isdigit, text)):
            names = cells.items(text)
            if "level" not in self.texts:
                levels, self.level_assumed = ["1"] * len(names), True
            if len(levels) != len(names):
                raise Refusal(f"{quoted(text)} needs a level for each class, as in 'bard 5 / barbarian 3'")
            text = " / ".join(f"{name} {level.strip()}" for name, level in zip(names, levels, strict=True))
        classes = to_builtins(list(cells.classes(text)))
        if stated.isdecimal() and int(stated) != sum(part["level"] for part in classes):
            raise Refusal(f"{quoted(text)} does not add up to its level of {stated}; correct one of them")
        subclass = self.texts.get("subclass", "none")
        if not cells.is_none(subclass) and len(classes) == 1:
            classes[0]["subclass"] = slug(subclass)[: limits.NAME].replace("-", " ")
        elif not cells.is_none(subclass):
            self.spare.append(("subclass", subclass))
        self.values["classes"] = classes
