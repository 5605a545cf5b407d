"""From arguments to an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from voidsail.cli.parsing import root
from voidsail.cli.running import Unfinished
from voidsail.errors import Refusal
from voidsail.model.traits import DAMAGE_TYPES
from voidsail.text.names import printable

_UNITS = ("second", "round", "minute", "hour", "day", "week", "month", "million", "billion", "ton")
_COINS = ("pp", "gp", "ep", "sp", "cp")


def run(arguments: Sequence[str]) -> int:
    """Run one command, giving its exit status: 2 only if it was refused and nothing has changed."""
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
    except Unfinished as failure:
        _complain(str(failure))
        return 1
    except click.ClickException as error:
        if isinstance(error, click.NoSuchOption) and error.option_name[1:2].isdigit():
            return _refuse(
                "that takes no negative number" + "; `purse spend` takes money out" * ("purse" in words)
            )
        path = getattr(getattr(error, "ctx", None), "command_path", "voidsail")
        return _refuse(f"{error.format_message().rstrip('.')} (see `{path} --help`)")
    except click.Abort:
        print("voidsail: interrupted", file=sys.stderr)
        return 130
    return 0


def _with_units(arguments: Sequence[str]) -> list[str]:
    """`3 rounds`, `2d6 fire` and `3 gp 5 sp` are each one argument, even if typed without quotes."""
    words: list[str] = []
    for word in arguments:
        last, lower = words[-1] if words else "", word.lower()
        counted = lower.removesuffix("s") in _UNITS and last.replace(".", "").replace(",", "").isdecimal()
        typed = lower in DAMAGE_TYPES and "hurt" in words[:2] and last[:1].isdigit()
        # Copper is also a good, so coins have their long names only where no good can follow.
        coins = (*_COINS, "gold", "silver", "copper") if "purse" in words[:3] else _COINS
        coin = lower in coins and last[-1:].isdigit()
        more = word[:1].isdigit() and last[:1].isdigit() and last.lower().endswith(coins)
        if counted or typed or coin or more:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _complain(message: str) -> None:
    # The exit status must stay true even if the message cannot be written.
    with suppress(OSError):
        print(f"voidsail: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def _refuse(message: str) -> int:
    _complain(message)
    return 2


def main() -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if (stream := getattr(sys, name)) is None:
            # It was closed, as by `>&-`.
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
