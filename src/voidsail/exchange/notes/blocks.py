"""Where each stat block in a note starts and ends, and what it is called."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from voidsail import limits
from voidsail.exchange.contents import WEAPONS
from voidsail.exchange.notes import labels
from voidsail.exchange.notes.markdown import TITLE, Line
from voidsail.exchange.notes.tail import Tail, find_tail

# Six scores with their modifiers and saves take this many lines when each cell has its own.
_GAP = 40
_MARKS = {"ac", "hp", "scores", "threshold", *labels.SHIP_LABELS}
_SHIP_PART = re.compile(r"(?i)(?:hull|control|movement|weapons?|helm)\b|.*\(crew\b")
_NAME_FIELD = re.compile(r"(?i)name:? (?!of\b)")


@dataclass
class _Head:
    """The top of a stat block: figures that stand together. Every number is the index of a line."""

    marks: dict[str, int] = field(default_factory=dict)  # by label, one of `_MARKS`
    last: int = 0  # the last figure
    name: int | None = None
    size: int | None = None  # as in `Medium beast, unaligned`
    start: int = 0


@dataclass
class Block:
    """A creature's or a ship's lines, after its name. A `whole` one has all that is needed to read it.

    `doubtful` names the attacks that might belong to something after it.
    """

    name: str
    number: int  # of its first line in the note
    size: str
    lines: list[Line]
    is_ship: bool
    framed: bool  # by a quotation, callout, fence or the like
    whole: bool
    doubtful: list[str]


def find_blocks(lines: list[Line]) -> tuple[list[Block], list[Line]]:
    """The blocks in a note's lines, and the attacks that are in none."""
    finder = _Finder([part for line in lines for part in labels.figure_lines(line)])
    return finder.blocks(), [line for at, line in finder.attacks.items() if at not in finder.taken]


def _is_other_field(line: Line) -> bool:
    """Whether a line is like `Race:: Elf` or `**Faction** Guild`, which is neither a name nor a size."""
    labelled = line.bold and re.match(r" [A-Z]", line.text[len(line.bold) :])
    return bool(line.is_field or labelled) and not (
        line.rank
        or _NAME_FIELD.match(line.text)
        or labels.is_size_line(line)
        or re.search(r"\bCR\b", line.text)
    )


def _gives_figure(line: Line, label: str | None) -> bool:
    """Whether a line that starts with a label gives a figure. `Speed Demon` and `Crew Chief` are names."""
    is_partly_bold = line.bold not in ("", line.text)
    return bool(re.search("[0-9:]", line.text)) or line.is_field or label == "scores" or is_partly_bold


class _Finder:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.labels = list(map(labels.label, lines))
        self.attacks = {at: line for at, line in enumerate(lines) if labels.is_attack(line.text)}
        self.actions = sorted([*self.attacks, *(at for at, line in enumerate(lines) if labels.section(line))])
        self.taken: set[int] = set()  # the lines that are in a block
        self.spans: dict[int, range] = {}  # the lines of each frame: a quotation, callout, fence or div
        for at, line in enumerate(lines):
            for frame in line.frames:
                self.spans[frame] = range(self.spans.get(frame, range(at, at)).start, at + 1)

    def blocks(self) -> list[Block]:
        """A block for each head, except that a ship's takes in the heads of its hull, helm and weapons."""
        heads, found = [head for head in self._heads() if self._is_block(head)], []
        at = 0
        while at < len(heads):
            head, is_ship = heads[at], self._is_ship(heads[at])
            after = at + 1
            while is_ship and after < min(len(heads), at + 2 * WEAPONS) and self._is_part(heads[after]):
                after += 1
            end = self._end(head, heads[after].start if after < len(heads) else len(self.lines), is_ship)
            found.append(self._block(head, end, is_ship))
            at = next((part for part in range(at + 1, after) if heads[part].last >= end), after)
        return found

    def _heads(self) -> list[_Head]:
        heads: list[_Head] = []
        is_separated = True
        for at in range(len(self.lines)):
            if (mark := self._figure_at(at)) is None:
                is_separated = is_separated or self._separates_heads(at)
                continue
            if is_separated or mark in heads[-1].marks or at - heads[-1].last > _GAP:
                heads.append(self._named(at, heads[-1].last + 1 if heads else 0))
            heads[-1].marks[mark], heads[-1].last, is_separated = at, at, False
        return heads

    def _figure_at(self, at: int) -> str | None:
        """Which of the `_MARKS` a line gives a figure for, if any."""
        line, label = self.lines[at], self.labels[at]
        if label not in _MARKS:
            return None
        if label == "scores":
            return label if re.match(r"(?i)(?:ability |stat )?str", line.text) else None
        before = self.lines[at - 1]
        # A PDF wraps a sentence such as `The web has / AC 10 and 5 hit points`.
        wrapped = at and not (line.fresh or line.bold) and len(before.text) > 30 and not self.labels[at - 1]
        if wrapped and re.search(r"[a-z,(]$", before.text) and ". " in before.text:
            return None
        value = labels.value(line) or "".join(after.text for after in self.lines[at + 1 : at + 2])
        return label if value[:1].isdigit() or (line.bold and not line.rank) else None

    def _separates_heads(self, at: int) -> bool:
        line = self.lines[at]
        if line.yaml is not None or at in self.attacks or labels.section(line):
            return True
        return not self.labels[at] and (
            (line.rank > 0 and not labels.is_signpost(line)) or labels.is_size_line(line)
        )

    def _named(self, first: int, floor: int) -> _Head:
        """A head whose first figure is at `first`, with the size and name above it, as far up as `floor`."""
        head = _Head(start=first)
        above: list[int] = []  # the lines that could be either, nearest first
        for at in range(first - 1, floor - 1, -1):
            line = self.lines[at]
            if line.yaml is not None or at in self.attacks or labels.section(line):
                break
            if self.labels[at] and not line.rank and _gives_figure(line, self.labels[at]):
                head.start = head.start if above else at
            elif not (labels.is_signpost(line) or _is_other_field(line)):
                above.append(at)
                if line.rank and not labels.is_size_line(line):
                    break
        for at, over in zip(above[:3], [*above[1:4], None], strict=False):
            line = self.lines[at]
            is_size = labels.is_size_line(line) and (over is not None or not line.rank)
            may_be_size = at == above[0] and over is not None and self._is_name(over) and not line.rank
            if is_size or (may_be_size and (line.italic or "," in line.text or labels.size_in(line.text))):
                head.size, head.start, above = at, at, [other for other in above if other < at]
                break
        headings = [at for at in above if self.lines[at].rank]
        stated = [at for at in above[:_GAP] if _NAME_FIELD.match(self.lines[at].text)]
        # Under a heading, `A grumpy old sailor` describes the creature, and `Dock thug` names it.
        describes = headings and re.search(r"(?: [a-z]{3,}\b.*){2}", self.lines[above[0]].text[: limits.NAME])
        nearest = [at for at in above[:1] if self._is_name(at) and not describes]
        head.name = next(iter(stated + nearest + headings), None)
        if head.name is None and above and len(self.lines[above[0]].text) <= limits.NAME:
            head.name = above[0] if head.size is not None else None
        head.start = head.start if head.name is None else head.name
        return head

    def _text(self, at: int | None) -> str:
        return "" if at is None else self.lines[at].text

    def _is_name(self, at: int) -> bool:
        line = self.lines[at]
        plain = len(line.text) <= 60 and not line.italic and not re.search(r"[.!?\"”]$|: ", line.text)
        return bool(line.rank or plain or line.bold == line.text)

    def _is_block(self, head: _Head) -> bool:
        """Whether a head has two of AC, hit points, scores and a size line; or enough to be a ship's."""
        figures = len({"ac", "hp", "scores"}.intersection(head.marks))
        return figures + (head.size is not None and labels.is_size_line(self.lines[head.size])) > 1 or (
            self._is_ship(head) and (head.size is not None or len(head.marks) > 2 or "capacity" in head.marks)
        )

    def _is_ship(self, head: _Head) -> bool:
        if re.match(r"(?i)\w+ (?:vehicle|ship)\b", self._text(head.size)):
            return True
        if "scores" in head.marks:
            return len(labels.SHIP_LABELS.intersection(head.marks)) > 1 or "capacity" in head.marks
        moves = "threshold" in head.marks and "speed" in self.labels[head.start : head.last + 3]
        return moves or bool(labels.SHIP_LABELS.intersection(head.marks))

    def _is_part(self, head: _Head) -> bool:
        """Whether a head that follows a ship's is that of its hull, helm or weapon."""
        if _SHIP_PART.match(self._text(head.name)) and "scores" not in head.marks:
            return not {"keel", "cargo"}.intersection(head.marks)
        return head.size is None and set(head.marks) <= {"ac", "hp", "crew"}

    def _frame(self, head: _Head) -> range | None:
        """The smallest frame that holds a head's figures, and its name or its actions too."""
        spans = (self.spans[frame] for frame in self.lines[head.last].frames)
        after = bisect_left(self.actions, head.last)
        action = self.actions[after : after + 1]
        first = min(head.marks.values())
        whole = [
            span for span in spans if head.start in span or (first in span and action and action[0] in span)
        ]
        return min(whole, key=len, default=None)

    def _end(self, head: _Head, limit: int, is_ship: bool) -> int:
        """Where a block stops: at its frame's end, a repeated section, or a heading as high as its own."""
        frame = self._frame(head)
        rank = 0 if head.name is None else self.lines[head.name].rank % TITLE  # 0 for a callout's title
        sections: dict[str, int] = {}
        for at in range(head.last + 1, limit):
            line, section = self.lines[at], labels.section(self.lines[at])
            if line.yaml is not None or (section in sections and not is_ship):
                return at
            if frame and at not in frame:
                # A block that is too long for its column goes on in another frame.
                if not (line.frames and (section or self.labels[at])):
                    return at
                frame = max((self.spans[other] for other in line.frames), key=lambda span: span.start)
            if section:
                sections[section] = line.rank
            elif 0 < line.rank < TITLE and not labels.is_signpost(line):
                own = rank or (0 if frame else max(sections.values(), default=0) or TITLE)
                if line.rank <= own and not (is_ship and _SHIP_PART.match(line.text)):
                    return at
        return limit

    def _block(self, head: _Head, end: int, is_ship: bool) -> Block:
        first = min(head.marks.values())
        name = _NAME_FIELD.sub("", self._text(head.name)[: limits.NAME])
        framed, own = self._frame(head) is not None, self.lines[first:end]
        # A fence or a quotation may hold a whole page of plain text.
        is_exact = is_ship or (framed and any(line.bold for line in own))
        tail = Tail(len(own)) if is_exact else find_tail(own, name)
        end = first + tail.length
        self.taken.update(range(first, end))
        above = [
            at for at in range(head.start, first) if self.labels[at] and at not in (head.name, head.size)
        ]
        lines = [self.lines[at] for at in (*above, *range(first, end))]
        return Block(
            name,
            self.lines[head.start].number,
            self._text(head.size),
            lines,
            is_ship,
            framed=framed,
            whole=is_ship or "scores" in map(labels.label, lines),
            doubtful=tail.doubtful,
        )
