"""From arguments to an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from voidsail.cli.arguments import command_at_start, read_values, with_command_first
from voidsail.cli.running import Unfinished, execute
from voidsail.errors import Refusal
from voidsail.text.names import printable


def _execute_or_help(words: list[str]) -> None:
    if found := command_at_start(words):
        entry, rest = found
        if "_help" not in (values := read_values(entry, rest)):
            return execute(entry, **values)
        words = [entry.words, "--help"]
    from voidsail.cli.help import show_help

    return show_help(words)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status: 2 only if it was refused and nothing has changed."""
    try:
        _execute_or_help(with_command_first(arguments))
    except Refusal as refusal:
        _complain(str(refusal))
        return 2
    except Unfinished as failure:
        _complain(str(failure))
        return 1
    except KeyboardInterrupt:
        print("\nvoidsail: interrupted", file=sys.stderr)
        return 130
    return 0


def _complain(message: str) -> None:
    # The exit status must stay true even if the message cannot be written.
    with suppress(OSError):
        print(f"voidsail: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def main() -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            # The stream was closed, as by `>&-`.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter shows a question mark rather than failing.
            stream.reconfigure(errors="replace")
    status = 1
    try:
        status = run(sys.argv[1:])
    except BrokenPipeError:
        pass
    except OSError as error:
        _complain(f"{error.filename or 'the output'}: {error.strerror}")
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would try again as it exits, and put its own status in place of ours.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            status = status or 1
    return status
