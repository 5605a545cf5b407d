"""Running the `console` and `python` examples of a page of the docs, in the current folder."""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from voidsail.cli import entry

BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Readers copy the examples, so the seeds behind what they print are kept here.
CAMPAIGN_SEEDS = {"README.md": 4}
SYSTEM_SEED = 2


class Failed(Exception):
    """A command that did not succeed."""


def blocks(page):
    """The language, file name and text of each fenced block."""
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def run(command):
    """What a command prints."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.StringIO()):
        status = entry.run(shlex.split(command))
    if status:
        raise Failed(f"{command}: {err.getvalue().strip()}")
    return out.getvalue()


def _unprinted(shown, printed):
    printed = " ".join(printed.split())
    return [line for line in shown if line.strip() != "..." and " ".join(line.split()) not in printed]


def play(page):
    """Run each example, and yield it with the lines that the page shows but it did not print.

    A TOML block with a file name after its language is saved under that name.
    """
    from voidsail.dice.generator import new_secret

    usual_seed = CAMPAIGN_SEEDS.get(page.name, 1)
    with patch("voidsail.campaign.disk.new_secret", lambda seed: new_secret(seed or usual_seed)):
        for language, name, text in blocks(page):
            if name:
                Path(name).write_text(text, encoding="utf-8")
            elif language == "python":
                with redirect_stdout(io.StringIO()) as out:
                    exec(text, {"__name__": "example"})
                yield "a Python block", _unprinted(re.findall(r"print\(.*\)  # (.*)", text), out.getvalue())
            elif language == "console":
                for example in re.split(r"^\$ voidsail ", text, flags=re.MULTILINE)[1:]:
                    command, *shown = example.splitlines()
                    seed = f" --seed {SYSTEM_SEED}" if command.startswith("generate") else ""
                    yield command, _unprinted(shown, run(command + seed))
