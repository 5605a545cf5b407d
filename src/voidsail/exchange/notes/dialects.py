"""A Markdown parser that also knows what Obsidian, Homebrewery and GM Binder add to Markdown."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, html_block, list_block, table
from markdown_it.rules_inline import StateInline

from voidsail.errors import Refusal

TABLE_CELLS = 100_000
_UNMARKED_RUNS = 20
WIKI_LINK = r"(!?)\[\[(?!\")((?:(?!, ?\")[^\[\]\n]){1,300})\]\]"
_UNSEEN_HTML = re.compile(r"<(?:style|script|!--)", re.IGNORECASE)


def link_text(inside: str) -> str:
    """What a wiki link shows: its alias, else the note or the heading that it leads to."""
    target, _, alias = inside.replace("\\|", "|").partition("|")
    note, _, heading = unquote(target).rpartition("/")[2].partition("#")
    return alias or (heading if heading and heading[0] != "^" else note.removesuffix(".md"))


def _nothing(_: re.Match[str]) -> str:
    return ""


# The characters that each can start with, its pattern, the type of its token, and the text that it shows.
_MARKS: tuple[tuple[str, str, str, Callable[[re.Match[str]], str]], ...] = (
    ("![", WIKI_LINK, "text", lambda link: "" if link[1] else link_text(link[2])),
    ("[", r"\[![^\[\]\n]{1,80}\][+-]?", "callout", _nothing),
    ("[^", r"\[\^[^\[\]\n]{1,80}\]|\^\[[^\[\]\n]{1,300}\]|\^[\w-]+$", "text", _nothing),
    # An address with a space in it is no link in plain Markdown.
    (
        "![",
        r"(!?)\[([^\[\]\n]{0,300})\]\([^()\s]{1,300} [^()\n]{1,300}\)",
        "text",
        lambda link: "" if link[1] else link[2],
    ),
    ("[", r"\[([\w -]{1,40}):: ?([^\[\]\n]{0,300})\]", "text", lambda field: f"{field[1]} {field[2]}"),
    (
        "$",
        r"\$(?:\\[a-z]{1,20}(?:\{[^{}$\n]{0,40}\})??){1,5}\{([^{}$\n]{1,300})\}\$",
        "text",
        lambda tex: tex[1],
    ),
    (":", r"(?<![^ \n]):[A-Za-z][\w-]{1,40}:(?![^ \n])", "text", _nothing),
    # Obsidian's own templates mark a blank in one way, and the plug-in Templater's in another.
    ("{", r"\{\{(?:title|name|NAME|VALUE[^{}\n]{0,80})\}\}", "text", lambda _: "<% name %>"),
    ("{", r"\{\{(?:[^\s{}\"]|\"[^\"\n]{0,300}\"){0,300}", "curly_open", _nothing),
    ("}", r"\}\}", "curly_close", _nothing),
    ("{", r"\{(?:[#.]|[\w,-]{1,80}[:=])[^{}\n]{1,300}\}", "text", _nothing),
    ("\\", r"\\(?:page|column)[a-zA-Z]*", "text", _nothing),
    (":", r"::+", "field", _nothing),
    ("%=", r"%%[^%]*+%%|(?<!=)==(?=[^\s=])|(?<=[^\s=])==(?!=)", "text", _nothing),
    ("#", r"(?<![^ \n])#[^\W\d][\w/-]+", "text", _nothing),
)


@cache
def _marks_at(character: str) -> list[tuple[re.Pattern[str], str, Callable[[re.Match[str]], str]]]:
    return [
        (re.compile(mark, re.M), kind, shown) for starts, mark, kind, shown in _MARKS if character in starts
    ]


def _mark(state: StateInline, silent: bool) -> bool:
    """An inline rule for `_MARKS`. As in all markdown-it's rules, `silent` asks only whether it matches."""
    for pattern, kind, shown in _marks_at(state.src[state.pos]):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push(kind, "", 0).content = shown(match)
            state.pos = match.end()
            return True
    return False


def _unseen(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Skip styles, scripts and comments. Other HTML is read inline, since people put Markdown inside it."""
    start = state.bMarks[line] + state.tShift[line]
    if _UNSEEN_HTML.match(state.src, start):
        return html_block(state, line, end, silent)
    if not state.src.startswith("%%", start) or state.src.count("%%", start, state.eMarks[line]) > 1:
        return False
    if not silent:
        closing = (
            at for at in range(line + 1, end) if "%%" in state.src[state.bMarks[at] : state.eMarks[at]]
        )
        state.line = next(closing, end - 1) + 1
    return True


def _list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A list, unless a PDF has broken a line inside `(1d8 + 2)`, so that `+ 2)` only looks like one."""
    stop = state.eMarks[line - 1] if line else 0
    before = state.src[max(state.bMarks[line - 1], stop - 20) : stop]
    is_broken = before.count("(") > before.count(")")
    return not is_broken and list_block(state, line, end, silent)


def _quotation(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A quotation, through only so many runs of lines with no `>`, or each would scan the whole note."""
    if silent or not state.src.startswith(">", state.bMarks[line] + state.tShift[line]):
        return blockquote(state, line, end, True)
    runs, was_marked, stop = 0, True, line
    while stop < end and runs < _UNMARKED_RUNS and not state.isEmpty(stop):
        is_marked = state.src.startswith(">", state.bMarks[stop] + state.tShift[stop])
        runs += was_marked and not is_marked
        was_marked, stop = is_marked, stop + 1
    return blockquote(state, line, stop, False)


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A table. Its short rows are filled out with empty cells, so a small text can make very many."""
    before = len(state.tokens)
    found = table(state, line, end, silent)
    added = sum(token.type == "inline" for token in state.tokens[before:])
    state.env["cells"] = state.env.get("cells", 0) + added
    if state.env["cells"] > TABLE_CELLS:
        raise Refusal(f"its tables have too many cells; the limit is {TABLE_CELLS:,}")
    return found


class _Parser(MarkdownIt):
    """No address is ever followed, so none needs to be checked or tidied."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def parser() -> MarkdownIt:
    """The parser. `parse` leaves each paragraph's text for `inline.parse`, which needs short pieces."""
    markdown = _Parser("commonmark").enable(["table", "strikethrough"])
    # Pasted text is often indented, and a rule under a line of a stat block does not make a heading of it.
    markdown.disable(["code", "lheading"])
    markdown.core.ruler.enableOnly(["normalize", "block"])
    # The kinds of block that each rule may cut short.
    ended = ["paragraph", "reference"]
    markdown.block.ruler.at("table", _table, {"alt": ended})
    markdown.block.ruler.at("html_block", _unseen, {"alt": [*ended, "blockquote"]})
    markdown.block.ruler.at("list", _list, {"alt": [*ended, "blockquote"]})
    markdown.block.ruler.at("blockquote", _quotation, {"alt": [*ended, "blockquote", "list"]})
    markdown.inline.ruler.after("text", "dialects", _mark)
    # The first use builds the chains of rules, which is not safe in two threads at once.
    markdown.parse("a")
    markdown.inline.parse("a", markdown, {}, [])
    return markdown
