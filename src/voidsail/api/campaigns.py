"""The Python API: every command of the command line, as a method."""

import os
from collections.abc import Callable, Sequence
from datetime import timedelta
from keyword import iskeyword
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voidsail.api.methods import Methods
from voidsail.campaign import disk
from voidsail.campaign.answer import Answer, files_of, follow_up
from voidsail.campaign.query import Context, Options
from voidsail.campaign.saving import OutputFiles
from voidsail.catalogue import lookup
from voidsail.catalogue.running import submit
from voidsail.commands.request import fields, outputs, summary
from voidsail.dice.table import parse_faces
from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile

__all__ = ["Answer", "Campaign", "ask"]


def _time_as_text(value: Any) -> Any:
    return f"{value.total_seconds():f}s" if isinstance(value, timedelta) else value


def _run(file: CampaignFile | None, words: str, args: Sequence[Any], values: dict[str, Any]) -> Answer:
    """Run a command, with `args` as its positional fields. One that takes many may take all that is left."""
    entry = lookup.entry(words)
    dice = values.pop("dice", None) or ()
    options = Options(
        parse_faces(dice) if isinstance(dice, str) else (dice,) if isinstance(dice, int) else tuple(dice),
        values.pop("dry_run", False),
        values.pop("ask", False),
        values.pop("revision", None),
        values.pop("progress", None),
    )
    replace = values.pop("replace", None) if outputs(entry) else None
    if not isinstance(replace, bool | None):
        raise Refusal("replace must be True or False")
    rest = list(map(_time_as_text, args))
    values = {name: _time_as_text(value) for name, value in values.items()}
    for field in fields(entry):
        if field.arg.positional and rest:
            spread = field.many and not isinstance(rest[0], list | tuple)
            values[field.name], rest = (rest, []) if spread else (rest[0], rest[1:])
    if rest:
        raise Refusal(f"`{words}` takes fewer positional arguments; for example: voidsail {entry.example}")
    request = disk.build_local(entry, values)
    targets = OutputFiles(request, replace=bool(replace))
    answer = submit(request, Context(lambda: file, options))
    targets.save(files_of(answer))
    follow_up(answer)
    return answer


def ask(words: str, /, *args: Any, **options: Any) -> Answer:
    """Run a command that needs no campaign: `ask("lookup helm", classes="wizard 10")`."""
    return _run(None, words, args, options)


def _attribute(word: str) -> str:
    return word.replace("-", "_") + ("_" if iskeyword(word) else "")


class _Words:
    """The words of a command so far, such as `campaign.ship.add`, ready to be extended or called."""

    def __init__(self, do: Callable[..., Answer], words: str) -> None:
        self._do = do
        self._words = words
        if words in lookup.SUMMARIES:
            entry = lookup.entry(words)
            options = (f"{field.name}: {field.arg.help}" for field in fields(entry))
            self.__doc__ = "\n".join([summary(entry), "", *options])

    def __dir__(self) -> list[str]:
        return [_attribute(words.partition(" ")[2]) for words in lookup.under(self._words) if " " in words]

    def __getattr__(self, name: str) -> "_Words":
        words = f"{self._words} {name.rstrip('_').replace('_', '-')}"
        if words not in lookup.under(self._words):
            raise AttributeError(f"there is no command `{words}`")
        return _Words(self._do, words)

    def __call__(self, *args: Any, **options: Any) -> Answer:
        return self._do(self._words, *args, **options)


class Campaign(Methods):
    """A campaign file. Each call is one transaction, so there is nothing to save or close.

    `voidsail ship add Monarch --hull tradesman` is `campaign.ship.add("Monarch", hull="tradesman")`.
    A word that Python reserves takes an underscore: `campaign.import_(...)`, `for_="1h"`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = disk.named_file(os.fspath(Path(path).absolute()))
        with self._file.transaction():
            pass

    @classmethod
    def new(cls, path: str | os.PathLike[str], /, **options: Any) -> "Campaign":
        """Make a campaign, with the options of `voidsail new`. An existing file is never overwritten."""
        return cls(ask("new", path, **options)["file"])

    @property
    def path(self) -> Path:
        return self._file.path

    def do(self, words: str, /, *args: Any, **options: Any) -> Answer:
        """Run a command by its words. A change also takes `dice`, `dry_run`, `ask` and `revision`.

        A command that writes a file also takes `replace`.
        """
        return _run(self._file, words, args, options)

    def _command(self, name: str) -> _Words:
        first = name.rstrip("_").replace("_", "-")
        if name.startswith("_") or not lookup.under(first):
            raise AttributeError(f"there is no command `{first}`")
        return _Words(self.do, first)

    # Hidden from type checkers, so that they use the stub of `Methods` and refuse an unknown command.
    if not TYPE_CHECKING:
        __getattr__ = _command

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(_attribute(words.split()[0]) for words in lookup.SUMMARIES)})

    def __repr__(self) -> str:
        return f"Campaign({str(self.path)!r})"
