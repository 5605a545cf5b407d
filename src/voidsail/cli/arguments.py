"""From the words of a command line to a command and its values.

Click could do this, but takes over 10 ms to load, so it only writes help and completes words.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

from voidsail.campaign.saving import REPLACE_HELP
from voidsail.catalogue import lookup
from voidsail.commands.request import Arg, Field, Request, fields, outputs
from voidsail.errors import Refusal, likely_misspelling, quoted

SHORT_FLAGS = {"-c": "--campaign", "-h": "--help"}
_UNITS = ("second", "round", "minute", "hour", "day", "week", "month", "million", "billion", "ton")
_COINS = ("pp", "gp", "ep", "sp", "cp")


def _with_units(arguments: Iterable[str], fields: Iterable[Field]) -> list[str]:
    """`3 rounds`, `2d6 fire` and `3 gp 5 sp` are each one argument, even if typed without quotes."""
    units = (*_COINS, *(unit for field in fields for unit in field.arg.units))
    words: list[str] = []
    for word in arguments:
        last, lower = words[-1] if words else "", word.lower()
        counted = lower.removesuffix("s") in _UNITS and last.replace(".", "").replace(",", "").isdecimal()
        unit = lower in units and (last[:1].isdigit() or last[-1:].isdigit())
        more_coins = word[:1].isdigit() and last[:1].isdigit() and last.lower().endswith(units)
        if counted or unit or more_coins:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _option(name: str, takes: type, arg: Arg) -> Field:
    return Field(f"_{name}", name, arg, takes, many=False, required=False, default=False)


def common_options(entry: type[Request]) -> list[Field]:
    """The options that a command has besides its own fields."""
    dice = _option("dice", str, Arg("The faces of the next dice, as in 12,3."))
    ask = _option("ask", bool, Arg("Ask for each roll of a player character."))
    dry_run = _option("dry_run", bool, Arg("Show what would happen; save nothing."))
    replace = _option("replace", bool, Arg(REPLACE_HELP))
    campaign = _option("campaign", str, Arg("The campaign file.", kind="path"))
    json = _option("json", bool, Arg("Print one JSON document."))
    wanted = entry.takes_dice, entry.takes_ask, entry.changes_campaign, outputs(entry)
    return [*compress((dice, ask, dry_run, replace), wanted), campaign, json]


def off_flag(field: Field) -> str | None:
    """The flag that turns a switch off, if the switch is not off already when it is left out."""
    return f"--no-{field.flag[2:]}" if field.type is bool and field.default is not False else None


def _misuse(entry: type[Request], problem: str) -> Refusal:
    return Refusal(f"{problem} (see `voidsail {entry.words} --help`)")


def _no_such_option(entry: type[Request], flag: str, known: Iterable[str]) -> Refusal:
    if not flag[1:2].isdigit():
        meant = likely_misspelling(flag, known)
        return _misuse(entry, f"no option {quoted(flag)}" + (f"; did you mean {meant}?" if meant else ""))
    if any(field.arg.positional and field.arg.kind == "money" for field in fields(entry)):
        return Refusal("that takes no negative number; `purse spend` takes money out")
    return Refusal("that takes no negative number; if it starts a text, put `--` before the text")


def _options_by_flag(entry: type[Request]) -> dict[str, Field]:
    named = [field for field in (*fields(entry), *common_options(entry)) if not field.arg.positional]
    options = {flag: field for field in named for flag in (field.flag, off_flag(field)) if flag}
    if fields(entry) and fields(entry)[0].flag == "SHIP":
        # Most commands take `--ship NAME`, so people also type it where the ship is the first argument.
        options["--ship"] = fields(entry)[0]
    return options | {"--help": _option("help", bool, Arg(""))}


def _split(word: str) -> tuple[str, bool, str]:
    """An option's long flag, whether a value is joined to it (`--to=Anvil`, `-cFILE`), and that value."""
    if flag := SHORT_FLAGS.get(word[:2]):
        return flag, len(word) > 2, word[2:].removeprefix("=")
    flag, equals, value = word.partition("=")
    return flag, bool(equals), value


def _given(entry: type[Request], words: Iterator[str]) -> Iterator[tuple[Field | None, str | bool]]:
    """Each option with its value, and each other word with None. No word after `--` is an option."""
    options = _options_by_flag(entry)
    flags = {*options, *SHORT_FLAGS}
    for word in words:
        if word == "--":
            yield from ((None, later) for later in words)
        elif word == "-" or not word.startswith("-"):
            yield None, word
        else:
            flag, joined, value = _split(word)
            if (field := options.get(flag)) is None:
                raise _no_such_option(entry, flag, options)
            if field.type is bool and joined:
                raise _misuse(entry, f"{flag} takes no value")
            if field.type is bool:
                yield field, flag == field.flag
            elif joined:
                yield field, value
            elif (following := next(words, None)) is None or following.partition("=")[0] in flags:
                # An option is no value: `--notes --dry-run` must not save that as a note.
                raise _misuse(entry, f"{flag} needs a value")
            else:
                yield field, following


def read_values(entry: type[Request], words: Sequence[str]) -> dict[str, Any]:
    """The text of each field that the words give, by attribute. `_help` is there if they ask for help."""
    values: dict[str, Any] = {}
    unnamed = []
    for field, value in _given(entry, iter(_with_units(words, fields(entry)))):
        if field is None:
            unnamed.append(str(value))
        elif field.many:
            values.setdefault(field.attribute, []).append(value)
        elif field.type is bool:
            values[field.attribute] = value
        elif values.setdefault(field.attribute, value) != value:
            raise Refusal(f"{field.flag} is given more than once; it takes one value")
    for field in (field for field in fields(entry) if field.arg.positional):
        if field.many:
            values[field.attribute], unnamed = [*values.get(field.attribute, ()), *unnamed], []
        elif unnamed and field.attribute not in values:
            values[field.attribute] = unnamed.pop(0)
    if unnamed and "_help" not in values:
        extra = f"{quoted(' '.join(unnamed))} is more than `{entry.words}` takes"
        raise _misuse(entry, f"{extra}; put quotes round a name or a text with spaces")
    return values


def with_command_first(words: Sequence[str]) -> list[str]:
    """The words, with any common options that came before the command, and `help`, moved after it."""
    rest, early = list(words), list[str]()
    while rest:
        flag, joined, _ = _split(rest[0])
        if flag not in ("--campaign", "--dice", "--json", "--dry-run", "--ask"):
            break
        count = 2 if flag in ("--campaign", "--dice") and not joined else 1
        early, rest = early + rest[:count], rest[count:]
    end = rest.index("--") if "--" in rest else len(rest)  # after `--`, they would be taken for text
    return [*rest[1:], "--help"] if rest[:1] == ["help"] else rest[:end] + early + rest[end:]


def command_at_start(words: Sequence[str]) -> tuple[type[Request], Sequence[str]] | None:
    """The command that the words start with, and the words after it."""
    for count in (2, 1):  # `encounter` is a command, and so is `encounter stage`
        if (name := " ".join(words[:count]).lower()) in lookup.SUMMARIES:
            return lookup.entry(name), words[count:]
    return None
