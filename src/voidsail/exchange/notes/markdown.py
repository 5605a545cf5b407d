"""A note's lines and tables as its reader sees them, with no markup."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from textwrap import dedent
from typing import Any

from markdown_it.token import Token

from voidsail import limits
from voidsail.exchange.notes.dialects import parser
from voidsail.exchange.roster.headings import Rows

# The rank of a callout's title, which is below that of every heading.
TITLE = 7
_FENCES = 5
_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n((?=[\"']?[\w -]{1,80}[\"']?:|---).*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M
)
_PROSE_FENCE = re.compile(r"|md|markdown|te?xt|plain(?:text)?|ad-.*|col.*|homebrewery.*")
_FENCE_OPTION = re.compile(r"(title|collapse|icon|color):(.*)")
# The plug-ins Dataview and Meta Bind show a property from the front matter.
_PROPERTY = re.compile(r"`= ?this\.([\w.-]{1,80}) ?`|`VIEW\[\{([\w-]{1,80})\}\](?:\[\w{1,20}\])?`")
# A query, a control or an icon.
_PLUG_IN_CODE = re.compile(r"\$?=|(?:INPUT|BUTTON)\[|(?:fa[srb]|ri[rs]):")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.IGNORECASE)
_BREAKING_TAGS = ("p", "div", "li", "tr", "hr", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_STYLE_TAGS = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "s", "del": "s"}
_STYLE_TAGS |= {"style": "unseen", "script": "unseen"}
# Emphasis that Markdown does not accept, as in `**Hit Points:**22`, is meant as emphasis all the same.
_UNPAIRED = re.compile(r"\*{2,}|(?<![0-9])\*(?! [0-9])|(?<!\w)_+|(?<!_)_++(?!\w)|`")

# A table's rows, by their line numbers.
Table = dict[int, list[str]]


@dataclass
class Line:
    """`rank` is a heading's level. `bold` is the bold text that it opens with. A `fresh` one opens a
    paragraph, and a `ruled` one follows a rule. `is_field` marks a table's row, or `Race:: Elf`.

    `frames` has a number for each quotation, callout, fence, `div` or pair of curly brackets that it is in.
    A `statblock` fence is a line with no text, and with `yaml`.
    """

    text: str
    number: int = 0
    rank: int = 0
    bold: str = ""
    italic: bool = False
    fresh: bool = True
    ruled: bool = False
    is_field: bool = False
    frames: tuple[int, ...] = ()
    yaml: str | None = None


class Note:
    """A `checked_note`, read as Markdown.

    `struck` has the numbers of the rows whose first cell is struck out. `title` is its file's name.
    """

    def __init__(self, text: str, title: str = "") -> None:
        self.lines: list[Line] = []
        self.tables: list[Table] = []
        self.struck: set[int] = set()
        self._ruled = False
        self._open: dict[str, list[int]] = defaultdict(list)  # the numbers of the open frames, by kind
        self._frame_numbers = count()
        self._env: dict[str, Any] = {}
        front = _FRONT_MATTER.match(text)
        self.front_matter = front[1] if front else ""
        # The bar before a link's alias would otherwise end a table's cell.
        body = re.sub(
            r"(?m)^[> ]*+\|.*",
            lambda row: re.sub(r"(\[\[[^\[\]|\\]{1,300})\|", r"\1\\|", row[0]),
            text[front.end() if front else 0 :],
        )
        # Homebrewery and GM Binder take `##Name` as a heading. In Obsidian, `#Name` alone is a tag.
        body = re.sub(r"(?m)^([> ]*+(?:#{2,6}+(?=\S)|#(?=[A-Z]\w*+ \w)))", r"\1 ", body)
        properties = dict(re.findall(r"(?m)^([\w-]+): *+[\"']?([^\"\n]{0,200}?)[\"']?$", self.front_matter))
        properties["file.name"] = properties["file.link"] = title
        body = _PROPERTY.sub(lambda asked: properties.get(asked[1] or asked[2], ""), body)
        self._read(body, front[0].count("\n") + 1 if front else 1)

    def _read(self, text: str, first_line: int) -> None:
        number, rank = first_line, 0
        row: list[str] | None = None
        for token in parser().parse(dedent(text), self._env):
            number = first_line + token.map[0] if token.map else number
            match token.type:
                case "blockquote_open" | "blockquote_close":
                    self._open_or_close("quote", token.nesting > 0)
                case "heading_open" | "heading_close":
                    rank = int(token.tag[1]) if token.nesting > 0 else 0
                case "hr":
                    self._ruled = True
                case "fence":
                    self._fence(token, number)
                case "html_block" if rest := re.split(r"(?i)-->|</style>|</script>", token.content)[1:]:
                    self._paragraph(rest[-1], number, 0)
                case "table_open":
                    self.tables.append({})
                case "tr_open":
                    row = self.tables[-1][number] = []
                    frames = self._frames()
                case "inline" if row is not None:
                    if not row and re.fullmatch(r"[*_]*~~[^~]+~~[*_]*", token.content):
                        self.struck.add(number)
                    row.append(" ".join(line.text for line in self._inline(token.content, number, 0)))
                case "tr_close" if row is not None:
                    cells = list(filter(None, row))
                    self._add(Line(" ".join(cells), number, is_field=len(cells) > 1, frames=frames))
                    row = None
                case "inline":
                    self._paragraph(token.content, number, rank)

    def _open_or_close(self, kind: str, opens: bool) -> None:
        if opens:
            self._open[kind].append(next(self._frame_numbers))
        elif self._open[kind]:
            self._open[kind].pop()

    def _frames(self) -> tuple[int, ...]:
        return tuple(frame for frames in self._open.values() for frame in frames[-_FENCES:])

    def _fence(self, fence: Token, number: int) -> None:
        """Keep a `statblock` fence as YAML, read one of prose (`ad-` is a callout), and skip one of code."""
        language = "".join(fence.info.lower().split()[:1])
        if language == "statblock":
            self.lines.append(Line("", number, yaml=fence.content))
        elif _PROSE_FENCE.fullmatch(language) and len(self._open["fence"]) < _FENCES:
            self._open_or_close("fence", True)
            lines = fence.content.split("\n")
            for at, line in enumerate(lines if language.startswith("ad-") else ()):
                if not (option := _FENCE_OPTION.match(line)):
                    break
                lines[at] = ""
                self._paragraph(option[2] if option[1] == "title" else "", number + at + 1, TITLE)
            self._read("\n".join(lines), number + 1)
            self._open_or_close("fence", False)

    def _paragraph(self, text: str, number: int, rank: int) -> None:
        for line in self._inline(text, number, rank):
            if self.lines and not line.fresh and re.fullmatch("={3,}", line.text):  # underlines a heading
                self.lines[-1].rank = 1
            self._add(line)

    def _add(self, line: Line) -> None:
        if any(map(str.isalnum, line.text)):
            line.ruled, self._ruled = self._ruled, False
            self.lines.append(line)

    def _inline(self, text: str, number: int, rank: int) -> Iterator[Line]:
        """A paragraph's lines, split at each line break and at HTML tags such as `br` and `p`."""
        draft = _Draft(Line("", number, rank), defaultdict(int))
        for token in _tokens(text, self._env):
            tag = _TAG.match(token.content) if token.type == "html_inline" else None
            name, opens = (tag[2].lower(), not tag[1]) if tag else ("", token.nesting > 0)
            soft = token.type in ("softbreak", "hardbreak")
            if soft or name == "br" or name in _BREAKING_TAGS:
                yield draft.finished()
                number += soft
                rank = int(name[1]) if opens and re.fullmatch("h[1-6]", name) else 0
                draft = _Draft(Line("", number, rank, fresh=name in _BREAKING_TAGS), draft.styles)
            if name == "div" or token.type.startswith("curly"):
                self._open_or_close(name or "curly", opens or token.type == "curly_open")
                # Curly brackets after a heading's text hold a badge, such as the challenge rating.
                draft.styles["unseen"] += bool(rank and draft.parts and token.type == "curly_open")
            elif token.type == "field":
                draft.line.is_field = bool(draft.parts)
            elif token.type == "callout":
                draft.line.rank = TITLE
            elif not draft.parts and (token.content.strip() and not tag):
                draft.line.frames = self._frames()
            draft.take(token, name, opens)
        yield draft.finished()


class _Draft:
    """A line that is being put together. `styles` counts the open ones: strong, em, s (struck), unseen."""

    def __init__(self, line: Line, styles: dict[str, int]) -> None:
        self.line, self.styles = line, styles
        self.parts: list[str] = []
        self.struck: list[str] = []
        self.bold_parts = 0

    def take(self, token: Token, tag: str, opens: bool) -> None:
        if style := _STYLE_TAGS.get(tag or token.tag):
            self.styles[style] = max(0, self.styles[style] + (1 if opens else -1))
        text = " " if tag in ("td", "th") or token.type == "field" else _shown(token)
        if self.styles["unseen"] or not (text if self.parts else text.strip()):
            return
        if self.styles["s"]:
            self.struck.append(text)
            return
        if not self.parts:
            self.line.italic = bool(self.styles["em"] and not self.styles["strong"])
        if self.styles["strong"] and self.bold_parts == len(self.parts):
            self.bold_parts += 1
        self.parts.append(text)

    def finished(self) -> Line:
        bold, rest = "".join(self.parts[: self.bold_parts]), "".join(self.parts[self.bold_parts :])
        self.line.bold = " ".join(bold.split())
        # What is struck out counts only if nothing stands in its place.
        self.line.text = " ".join((bold + rest or "".join(self.struck)).split())
        return self.line


def _tokens(text: str, env: dict[str, Any]) -> Iterator[Token]:
    """A paragraph's tokens. A long one is read a line at a time, as some markup is slow in a long text."""
    for at, piece in enumerate([text] if len(text) <= limits.TEXT else text.split("\n")):
        yield from [Token("softbreak", "", 0)] if at else []
        yield from parser().inline.parse(piece[: limits.TEXT], parser(), env, [])


def _shown(token: Token) -> str:
    if token.type == "code_inline":
        # The Dice Roller plug-in shows `dice: 5d6|text(17)` as 17.
        if not (roll := re.match(r"dice(?:-mod|[+-])?:([^|]*)", token.content)):
            return "" if _PLUG_IN_CODE.match(token.content) else token.content
        stated = re.search(r"\|text\(([^()]*)\)", token.content)
        return stated[1] if stated else roll[1].strip()
    if token.type == "text":
        return _UNPAIRED.sub(" ", token.content)
    return token.content if token.type == "text_special" else ""


def without_markup(text: str) -> str:
    """A short piece of Markdown as one plain line."""
    return " ".join(line.text for line in Note("")._inline(text[: limits.TEXT], 0, 0)).strip()


def table_rows(tables: list[Table]) -> Rows:
    """The tables as one sheet, in which each row has the number of its line."""
    rows = {number: row for table in tables for number, row in table.items()}
    return [rows.get(number, [""]) for number in range(1, max(rows) + 1)]
