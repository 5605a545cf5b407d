"""Where a creature's actions stop, if no frame or heading says so, and a trap or a room follows them."""

import re
from dataclasses import dataclass, field

from voidsail import limits
from voidsail.exchange import actions
from voidsail.exchange.notes import labels
from voidsail.exchange.notes.markdown import Line

# The most lines that are read to tell what a passage is.
_PASSAGE = 12
_GROUP = re.compile(r"(?i)(?:melee|ranged|weapons?|spells?)(?: attacks| weapons)?:?$")
_SPELL_LIST = re.compile(r"(?i)at will|cantrips|[0-9]/day|[0-9]\w\w[ -]level")
_RULES = re.compile(r"(?i)\b(?:damage|saving throw|swallowed|grappled|restrained|turn|dies|hit points)\b")


@dataclass
class Tail:
    """How many of a block's lines are its own, and the attacks among them that might not be."""

    length: int
    doubtful: list[str] = field(default_factory=list)


def find_tail(lines: list[Line], name: str) -> Tail:
    """Where the block of the creature called `name` stops.

    That is at the first `sign` of other matter, such as a trap or a room, that an attack or a breath follows;
    or at an attack that stands `apart` and seems another's. An attack that the multiattack names is its own.
    """
    heads = [at + 1 for at, line in enumerate(lines) if labels.section(line) == "actions"]
    attacks = (at for at, line in enumerate(lines) if labels.is_attack(line.text))
    start = heads[0] if heads else next(attacks, len(lines))
    stop = next((at for at in range(start, len(lines)) if labels.section(lines[at])), len(lines))
    own, sign = _Actions(name), None
    doubtful: list[str] = []
    for at in range(start, stop):
        before, line, after = lines[at - 1], lines[at], lines[min(at + 1, stop - 1)]
        ended = before.text.endswith((".", ")", "!")) and not re.match(r"[a-z(]", line.text)
        title = (labels.feature(line, True) or [""])[0]
        if at > start and not (line.fresh or ended or _is_title(before) or (sign and title)):
            continue
        text = _passage(lines, at, stop)
        is_boxed = len(line.frames) > len(lines[start].frames)
        if at > start and not sign and (is_boxed or own.is_other_matter(line, after, title, text)):
            sign = at
        apart = at > start and (line.ruled or (line.fresh and not line.bold and not _is_title(before)))
        if title.lower().startswith("multiattack"):
            own.multiattack = own.multiattack or text
        elif labels.is_attack(text) or actions.is_breath(title):
            if own.claim_from_multiattack(title or (before.text if _is_title(before) else "")):
                sign = None
            elif sign or (apart and (own.has_gaps is False or not own.fits(text))):
                return Tail(sign or at, doubtful)
            elif title and not line.bold and (not own.fits(text) or (apart and not own.has_gaps)):
                doubtful.append(title.partition(" (")[0])
            own.take(text)
        if title and at > start:
            own.has_gaps = own.has_gaps or line.fresh
    return Tail(len(lines), doubtful)


def _is_title(line: Line) -> bool:
    return labels.is_title(line) and not _SPELL_LIST.match(line.text)


def _passage(lines: list[Line], at: int, stop: int) -> str:
    """The text from a line to the next paragraph or feature, in lower case."""
    end = at + 1
    while end < min(stop, at + _PASSAGE) and not lines[end].fresh:
        ended = lines[end - 1].text.endswith((".", ")")) or labels.is_attack(lines[end].text)
        if ended and labels.feature(lines[end], True):
            break
        end += 1
    return " ".join(line.text for line in lines[at:end])[: limits.TEXT].lower()


def _figures(text: str) -> tuple[int, int] | None:
    """An attack's bonus, and by how much that exceeds its bonus to damage."""
    hit = actions.to_hit(text)
    if not (hit and (dice := re.search(r"[0-9]d[0-9]+ ?([+-] ?[0-9]{1,2}\b)?", hit[1]))):
        return None
    return hit[0], hit[0] - int((dice[1] or "0").replace(" ", ""))


class _Actions:
    """What is known so far of a creature's actions. `has_gaps`: whether blank lines part them, if known."""

    def __init__(self, name: str) -> None:
        words = "|".join(re.findall(r"[^\W\d]{3,}", name.lower())) or "creature"
        self._itself = re.compile(rf"\bthe (?:{words})\b")
        self._claimed = {"", " attack"}
        self.multiattack = ""
        self.figures: set[tuple[int, int]] = set()
        self.has_gaps: bool | None = None

    def take(self, text: str) -> None:
        if len(self.figures) < 99 and (figures := _figures(text)):
            self.figures.add(figures)

    def claim_from_multiattack(self, title: str) -> bool:
        """Whether the multiattack names an attack. Each name there stands for only one."""
        words = re.findall(r"[^\W\d]{3,}", title[: limits.NAME].partition("(")[0].lower())
        word = f" {words[-1].removesuffix('s')}" if words else ""
        is_new = word not in self._claimed
        self._claimed.add(word)
        return is_new and word in self.multiattack

    def fits(self, text: str) -> bool:
        """Whether an attack speaks of the creature, or has the bonus or the proficiency of an earlier one."""
        figures = _figures(text)
        if not (figures and self.figures) or "spell attack" in text or self._itself.search(text):
            return True
        return any(figures[0] == bonus or figures[1] == excess for bonus, excess in self.figures)

    def is_other_matter(self, line: Line, after: Line, title: str, text: str) -> bool:
        """Whether a passage is a trap, a room or prose, and no action. `title` names its feature, if any."""
        if labels.TRAP.search(title):
            return not self._itself.search(text)
        if _GROUP.match(line.text) or _SPELL_LIST.match(line.text) or labels.is_part_of_action(line.text):
            return False
        if _is_title(line):
            names_attack = labels.opens_with_attack(after.text) and not labels.feature(after, True)
            return bool(labels.TRAP.search(line.text)) or not names_attack
        if title:
            return False
        # An action's later paragraph, as on swallowing, gives rules for the creature or its target.
        if _RULES.search(text) and (self._itself.search(text) or re.search("the target|swallowed", text)):
            return False
        return bool(labels.TRAP.search(line.text)) or (line.fresh and not labels.opens_with_attack(text))
