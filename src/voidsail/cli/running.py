"""One command, from parsed values to printed answer."""

import os
import sys
from functools import cache, partial
from typing import Any

import msgspec
from msgspec.structs import replace

from voidsail.campaign import disk
from voidsail.campaign.answer import Answer, files_of, follow_up, page_of
from voidsail.campaign.query import Context, Options
from voidsail.campaign.saving import OutputFiles
from voidsail.catalogue.running import do, submit
from voidsail.cli.progress import progress_bar
from voidsail.commands.request import Request
from voidsail.dice.table import parse_faces
from voidsail.errors import Refusal, Stale
from voidsail.text.names import printable
from voidsail.views.page import Page, Text, plain


class Unfinished(Exception):
    """A command went wrong after it had been carried out, so it must not be taken for a refusal."""


def execute(
    entry: type[Request],
    /,
    *,
    _campaign: str | None = None,
    _json: bool = False,
    _dice: str | None = None,
    _ask: bool = False,
    _dry_run: bool = False,
    _replace: bool = False,
    **values: Any,
) -> None:
    request = disk.build_local(entry, values)
    if _ask and _dry_run:
        raise Refusal("a dry run cannot wait for answers; give the faces with --dice instead of --ask")
    options = Options(() if _dice is None else parse_faces(_dice), _dry_run, _ask, page_only=not _json)
    targets = OutputFiles(request, replace=_replace)
    locate = cache(partial(disk.locate, _campaign))
    with progress_bar() as progress:
        context = Context(locate, replace(options, progress=progress))
        answer = submit(request, context)
    replaced = targets.save(files_of(answer))
    try:
        answer = _report(answer, context, replaced, as_json=_json, asking=_ask)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Unfinished(f"the command was carried out, but its output was lost: {error.strerror}") from None
    except Refusal as refusal:
        raise Unfinished(f"what was done so far is saved, but {refusal}") from None
    follow_up(answer)


def _report(answer: Answer, context: Context, replaced: list[str], *, as_json: bool, asking: bool) -> Answer:
    """Print the answer, ask for any rolls that it waits for, and return the last answer."""
    if not as_json:
        show([*page_of(answer), *(Text(f"That replaced an earlier {name}.") for name in replaced)])
    while asking and answer.get("pending"):
        if not (following := _put_question(answer, context, already_shown=not as_json)):
            break
        if as_json:
            following["events"] = answer["events"] + following["events"]
        else:
            show(page_of(following))
        answer = following
    if as_json:
        sys.stdout.flush()
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(answer, enc_hook=str)) + b"\n")
    elif answer.get("pending") and "events" in answer:
        show([Text("Give it with `voidsail answer 14` (or =23, pass, fail); `voidsail answer` rolls it.")])
    sys.stdout.flush()
    return answer


def _put_question(answer: Answer, context: Context, *, already_shown: bool) -> Answer | None:
    """Ask until the waiting roll has an answer. None if the user quits, which leaves the roll waiting."""
    roll = answer["pending"]  # its `edge` is advantage or disadvantage
    question = "" if already_shown else printable(roll["text"]) + ". "
    faces, dc = "Each face" if roll["several"] or roll["edge"] else "Face", roll["dc"]
    question += f"{faces}, =total, {'' if dc is None else 'pass, fail, '}Enter to roll, or q for later: "
    while True:
        sys.stdout.flush()
        print(question, end="", file=sys.stderr, flush=True)
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        if not (line and sys.stdin.isatty()):
            print(file=sys.stderr)
        if not line or line.strip().lower() in ("q", "quit"):
            return None
        try:
            return do(
                Context(context.locate, Options(revision=answer["revision"])),
                "answer",
                roll=line.strip()[:200],
            )
        except Stale:
            raise
        except Refusal as refusal:
            print(printable(str(refusal)), file=sys.stderr)


def show(page: Page) -> None:
    if not page:
        return
    if sys.stdout.isatty() or os.environ.get("FORCE_COLOR"):
        from voidsail.cli.terminal import paint

        paint(page)
    else:
        print(plain(page))
