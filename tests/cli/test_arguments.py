"""Reading a command line."""

import re
import shlex
from random import Random

import click
import pytest

from voidsail import Refusal
from voidsail.catalogue import lookup
from voidsail.cli.arguments import command_at_start, read_values, with_command_first
from voidsail.cli.help import _Command


def read(line):
    return given(read_values(*command_at_start(with_command_first(shlex.split(line)))))


def given(values):
    listed = {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}
    return {key: value for key, value in listed.items() if value not in (None, [])}


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("Crew HURT Pip 2d6 fire", {"name": "Pip", "amount": "2d6 fire"}),
        ("crew hurt -- --json -3", {"name": "--json", "amount": "-3"}),
        ("crew set Pip --con-save -1 Bo", {"names": ["Pip", "Bo"], "con_save": "-1"}),
        ("crew set Pip --pc --no-pc", {"names": ["Pip"], "pc": False}),
        ("status -ca=b --json", {"_campaign": "a=b", "_json": True}),
        ("status -c a --campaign=a", {"_campaign": "a"}),
        ("ship join Shrike --ship Monarch", {"ship": "Monarch", "other": "Shrike"}),
        ("crew set Pip --notes=--json", {"names": ["Pip"], "notes": "--json"}),
        ("--campaign=a --dry-run --dice 3 advance", {"_campaign": "a", "_dry_run": True, "_dice": "3"}),
        ("crew set Pip --notes -cold", {"names": ["Pip"], "notes": "-cold"}),
        ("--dry-run crew remove -- -Bo", {"names": ["-Bo"], "_dry_run": True}),
        ("-c a help status", {"_help": True}),
        ("status a b -h", {"name": "a", "_help": True}),
    ],
)
def test_words_become_values(line, values):
    assert read(line) == values


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("status --shp x", "no option '--shp'; did you mean --ship? (see `voidsail status --help`)"),
        ("status --dry-run", "no option '--dry-run' (see"),
        ("status --json=1", "--json takes no value"),
        ("status --ship", "--ship needs a value"),
        ("crew set Pip --notes --dry-run", "--notes needs a value"),
        ("status -c a -c b", "--campaign is given more than once"),
        ("status Pip and Bo", "'and Bo' is more than `status` takes; put quotes round a name"),
        ("crew hurt Pip -3", "that takes no negative number"),
        ("purse add -3", "that takes no negative number; `purse spend`"),
        ("-- status", "put nothing before `status`"),
        ("--jsn", "No such option '--jsn'"),
    ],
)
def test_a_misused_command_is_refused(shell, line, message):
    assert shell.refused(line).startswith(f"voidsail: {message}")


def test_every_command_reads_its_options_as_click_would_from_its_help():
    chance, accepted = Random(1), 0
    for entry in lookup.entries().values():
        command = _Command(entry)
        options = [param for param in command.params if isinstance(param, click.Option)]
        flags = [flag for option in options for flag in (*option.opts, *option.secondary_opts)]
        for _ in range(5):
            chosen = chance.sample(flags, 2)
            words = chance.sample([*chosen, f"{chance.choice(flags)}=x", "x", "x", "-", "--"], 3)
            try:
                ours = given(read_values(entry, words))
            except Refusal as refusal:
                if not re.search("more than once|needs a value", str(refusal)):
                    with pytest.raises(click.UsageError):
                        command.make_context("", list(words))
                continue
            theirs = given(command.make_context("", list(words)).params)
            # Click gives False for a switch that is left out, and keeps the = of -c=x.
            theirs = {key: value for key, value in theirs.items() if value is not False or key in ours}
            assert ours == theirs or "-c=x" in words, (entry.words, words)
            accepted += 1
    assert accepted > 300
