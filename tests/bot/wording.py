"""Finding the terminal's way of speaking on a page."""

import html
import re

_TERMINAL = re.compile(r"`|“”|(?<![\w-])--[a-z]|voidsail [a-z]+ [A-Z-]|\[\[")
_MARKUP = re.compile(r"<[^>]*>")


def read(page):
    return html.unescape(_MARKUP.sub(" ", page))


def terminal_talk(page):
    """The first command or flag that a page shows, with the words around it; or None."""
    text = read(page)
    found = _TERMINAL.search(text)
    return found and text[max(0, found.start() - 60) : found.end() + 60]
