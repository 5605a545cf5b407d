"""From arguments to an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from voidsail.cli.parsing import root
from voidsail.errors import Refusal
from voidsail.model.names import printable

_UNITS = ("second", "round", "minute", "hour", "day", "week", "month", "million", "billion")


def run(arguments: Sequence[str]) -> int:
    """Run one command, giving its exit status."""
    words = _with_units(arguments)
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    # Options that belong after the command are also taken before it.
    early: list[str] = []
    while words and words[0] in ("-c", "--campaign", "--json"):
        count = 1 if words[0] == "--json" else 2
        early, words = early + words[:count], words[count:]
    try:
        root.main(words + early, prog_name="voidsail", standalone_mode=False, windows_expand_args=False)
    except Refusal as refusal:
        return _refuse(str(refusal))
    except click.ClickException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "voidsail")
        return _refuse(f"{error.format_message().rstrip('.')} (see `{path} --help`)")
    except click.Abort:
        print("voidsail: interrupted", file=sys.stderr)
        return 130
    return 0


def _with_units(arguments: Sequence[str]) -> list[str]:
    """`3 rounds` is one argument, even if it was typed without quotes."""
    words: list[str] = []
    for word in arguments:
        if (
            word.lower().removesuffix("s") in _UNITS
            and words
            and words[-1].replace(".", "").replace(",", "").isdecimal()
        ):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _refuse(message: str) -> int:
    print(f"voidsail: {printable(' '.join(message.splitlines()))}", file=sys.stderr)
    return 2


def main() -> NoReturn:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter shows a question mark rather than failing.
            stream.reconfigure(errors="replace")
    status = 1
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            status = _refuse(f"{error.filename or 'the output'}: {error.strerror}")
    sys.exit(status)
