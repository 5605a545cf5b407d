"""A ship's stat block as text."""

import re
from dataclasses import dataclass, field

from voidsail import limits
from voidsail.errors import quoted
from voidsail.exchange import actions, figures, stat_lines
from voidsail.exchange.contents import Notices
from voidsail.exchange.notes import labels
from voidsail.exchange.notes.blocks import Block
from voidsail.exchange.notes.markdown import Line
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import ShipSheet
from voidsail.model.ship import Mounted
from voidsail.text.names import short_list

_COUNT = re.compile(
    rf"(?i)^({'|'.join(word for word in actions.NUMBERS if word.isalpha())}|[0-9]{{1,3}}) ?[x×]? (?=[^\W\d])"
    r"|\([x×]? ?([0-9]{1,3})\)| [x×] ?([0-9]{1,3})\b"
)
_LIST = re.compile(r"(?i)(?:ship(?:'s)? )?(?:actions|attacks|weapons|armaments?):?")
_ENGINE = re.compile(
    r"(?i)\b(?:ballista|mangonel|catapult|trebuchet|cannon|bombard|gun"
    r"|harpoon|ram|weapon|crew(?=:? [0-9]))e?s?\b"
)
_DAMAGE = re.compile(r"(?i)[0-9]d[0-9][^.]{0,40} damage")


@dataclass
class _Part:
    """The ship's own figures, or its hull, helm, sails or one kind of weapon.

    A `listed` one stands among the ship's actions or weapons, or straight after its figures.
    """

    title: str
    listed: bool = False
    fields: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def numbers(self, label: str) -> list[int]:
        """The numbers under a label, apart from any in brackets."""
        return Node(re.sub(r"\([^()]*\)", "", self.fields.get(label, "")), label).numbers_in_text()

    def number(self, label: str) -> int:
        return next(iter(self.numbers(label)), 0)


def _parts(lines: list[Line]) -> list[_Part]:
    """A ship's lines, split at each heading or new attack. The first part is the ship's own figures."""
    parts = [_Part("")]
    listed, list_rank = True, 0
    for line, after in zip(lines, [*lines[1:], Line("")], strict=True):
        label, armed = labels.label(line), any(map(labels.is_attack, parts[-1].lines[-9:]))
        may_be_title = len(line.text) < limits.NAME and not line.text.endswith(".")
        if label and not line.rank:
            parts[-1].fields.setdefault(label, labels.value(line) or after.text)
        elif line.rank or labels.section(line) or (may_be_title and labels.label(after) == "ac"):
            if _LIST.fullmatch(line.text):
                listed, list_rank = True, line.rank
            else:
                listed = listed and 0 < list_rank < line.rank
            parts.append(_Part(line.text, listed))
        elif labels.is_attack(line.text) and (armed or len(parts) == 1 or _LIST.fullmatch(parts[-1].title)):
            # With no heading of its own, a weapon goes by the name of its attack.
            name = line.bold or re.split(r"[.:](?![^()]*\))", line.text[: limits.NAME])[0]
            parts.append(_Part(name.rstrip(".: "), listed, lines=[line.text]))
        else:
            if not list_rank and (labels.TRAP.search(line.text) or (armed and labels.is_title(line))):
                listed = False
            parts[-1].lines.append(line.text)
    return parts


def _is_weapon(part: _Part) -> bool:
    """Whether a part that attacks is the ship's own, and not a trap or a creature in one of its rooms."""
    if labels.TRAP.search(part.title) or "speed" in part.fields:
        return False
    if part.listed or "crew" in part.fields or _ENGINE.search(part.title):
        return True
    if "hp" in part.fields:
        return not any(re.search(r"(?i)reach (?:5|10) ?f", line) for line in part.lines)
    return labels.opens_with_attack(part.lines[0]) and bool(re.search(r"(?i)range [0-9,]{3}", part.lines[0]))


def _singular(name: str) -> str:
    return re.sub(r"(?<=a)e$|(?<=[^su])s$", "", name)


def _weapons(part: _Part, notices: Notices) -> list[Mounted]:
    text = " ".join(part.lines)[: limits.TEXT].lower()
    title = re.sub(r"(?i)^weapons?: ?", "", part.title[: limits.NAME])
    counted = _COUNT.search(title)
    word = next(filter(None, counted.groups())).lower() if counted else "1"
    count = int(word) if word.isdigit() else actions.NUMBERS[word]
    name = _COUNT.sub("", title).partition("(")[0].strip()
    crew = re.search(r"(?i)crew:? ([0-9]{1,3})", title)
    bonus, rest = actions.to_hit(text) or (0, text)
    damage = actions.certain_damage(name, rest, notices)
    notices.ignored += [figures.SECOND_DAMAGE] if damage[1:] else []
    reach = re.search(r"range ([0-9,]{1,7})(?: ?(?:ft\.?)? ?/ ?([0-9,]{1,7}))?", text)
    near, far = (sum(Node(feet).numbers_in_text()) for feet in reach.groups()) if reach else (0, 0)
    weapon = {
        "ac": part.number("ac"),
        "hp": part.number("hp"),
        "crew": int(crew[1]) if crew else part.number("crew"),
        "attack": bonus,
        "range_ft": near,
        "long_range_ft": far,
        **dict(zip(("damage", "damage_type"), damage[0] if damage else (), strict=False)),
    }
    return figures.weapons(_singular(name) if count > 1 else name, count, weapon, notices)


def _flying(parts: list[_Part], notices: Notices) -> int:
    """The flying speed. A bare speed beside the hull's own figures counts as that."""
    flown = 0
    for part in parts:
        text = re.sub(r"(?i)\(?\b(?:air|space)\b\)?", "fly", part.fields.get("speed", ""))
        speeds = stat_lines.speeds(text, notices)
        bare = speeds["speed"] if part is parts[0] and "hp" in part.fields else 0
        flown = max(flown, speeds["fly"] or bare)
    if not flown and any("speed" in part.fields for part in parts):
        notices.ignored.append("speeds that are not for flying")
    return flown


def _cargo(text: str, notices: Notices) -> int:
    if re.match(r"(?i)[0-9][0-9,]*(?: ?tons?\b|$)", text):
        return Node(text, "cargo").first_number()
    notices.ignored += [f"the cargo {quoted(text)}"] if any(map(str.isalnum, text)) else []
    return 0


def read_ship(block: Block, notices: Notices) -> ShipSheet:
    own, *others = parts = _parts(block.lines)
    hull = next((part for part in others if "hp" not in own.fields and "hull" in part.title.lower()), own)
    threshold = re.search(r"(?i)threshold:? ([0-9]{1,4})", f"{hull.fields.get('hp')} {hull.fields.get('ac')}")
    lengths = own.numbers("keel") + own.numbers("beam") or Node(block.size).numbers_in_text()
    stated = {
        label: labels.first_number(hull.fields[label], what, notices)
        for label, what in (("ac", "armour class"), ("hp", "hit points"))
        if label in hull.fields
    }
    aboard = own.numbers("crew")  # as in `5 to 20`, or `5, and 20 passengers`
    if len(aboard) > 1 and "passenger" not in own.fields["crew"].lower():
        stated["min_crew"], aboard = min(aboard), [max(aboard)]
    stated |= {
        "threshold": int(threshold[1]) if threshold else hull.number("threshold") or own.number("threshold"),
        "max_crew": sum(own.numbers("capacity") or aboard) + own.number("passengers"),
        **dict(zip(("keel", "beam"), lengths, strict=False)),
        "fly": _flying(parts, notices),
        "cargo": _cargo(own.fields.get("cargo", ""), notices),
    }
    arms, unread, strays = [], [], []
    for part in others:
        is_armed = any(map(labels.is_attack, part.lines))
        is_armed = is_armed or ("hp" in part.fields and any(map(_DAMAGE.search, part.lines)))
        if is_armed and _is_weapon(part):
            arms += _weapons(part, notices)
            if not (part.listed or part.fields):
                notices.assumed.append(f"that {quoted(part.title)} is one of its weapons")
        elif is_armed:
            strays.append(part.title[: limits.NAME])
        elif part is not hull and (part.fields or part.lines):
            unread.append(part.title[: limits.NAME])
    if strays:
        notices.ignored.append(f"attacks that are not listed under Weapons or Actions: {short_list(strays)}")
    notices.ignored.append("cost and features" + (f" ({short_list(unread)})" if unread else ""))
    return figures.ship_sheet(block.name, stated, arms, notices)
