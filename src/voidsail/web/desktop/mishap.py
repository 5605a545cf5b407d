"""A failure to start, for someone who has no terminal to read it in."""

import html
import tempfile
import traceback
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voidsail.errors import Refusal
from voidsail.text.names import printable

# The page needs no server and no template library, since either may be what failed.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>voidsail could not start</title>
<body style="max-width: 44rem; margin: 4rem auto; padding: 1rem; background: #080d18; color: #e9dfc7">
<h1>voidsail could not start</h1>
<p style="font-size: 1.2rem; white-space: pre-wrap; overflow-wrap: anywhere">{}</p>
<p>No campaign was changed.</p>
"""


@contextmanager
def shown(*, in_browser: bool) -> Iterator[None]:
    """Open a page that says what went wrong in the `with` block. The error is still raised."""
    try:
        yield
    except Exception as error:
        if in_browser:
            cause = str(error) if isinstance(error, Refusal) else traceback.format_exc()
            with suppress(OSError):
                path = Path(tempfile.mkdtemp(prefix="voidsail-"), "could-not-start.html")
                path.write_text(_PAGE.format(html.escape(printable(cause))), encoding="utf-8")
                webbrowser.open(path.as_uri())
        raise
