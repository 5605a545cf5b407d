"""What the shell may offer for a half-typed value."""

import os
import re

from click.shell_completion import CompletionItem

from voidsail.campaign import disk
from voidsail.campaign.query import Context
from voidsail.catalogue.suggestions import suggest
from voidsail.commands.request import Field
from voidsail.errors import Refusal
from voidsail.model.files.file import File
from voidsail.text.names import fold


def suggestions(field: Field, campaign: str | None, start: str) -> list[CompletionItem]:
    if field.type is File or field.arg.kind == "path":
        return [CompletionItem(start, type="file")]
    try:
        state = Context(lambda: disk.locate(campaign)).state
    except Refusal:
        state = None
    names = (name for name in suggest(field, state) if fold(name).startswith(fold(start)))
    if os.environ.get("_VOIDSAIL_COMPLETE") == "bash_complete":
        # Bash inserts a word as it is given. Click's script reads it first, which takes one backslash of two.
        names = (re.sub(r"[^\w@%+=:,./-]", r"\\\\\g<0>", name) for name in names)
    return list(map(CompletionItem, names))
