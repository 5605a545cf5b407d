"""Click commands, made from the catalogue when they are asked for."""

from functools import partial
from itertools import takewhile
from typing import Any

import click

from voidsail import __version__
from voidsail.campaign.saving import REPLACE_HELP
from voidsail.catalogue import lookup
from voidsail.catalogue.topics import TOPICS, topic_of
from voidsail.cli.running import execute
from voidsail.cli.units import with_units
from voidsail.commands.request import Field, Request, fields, outputs, summary
from voidsail.errors import Refusal
from voidsail.model.files.file import File

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}


def _complete(field: Field, context: click.Context, _: click.Parameter, start: str) -> list[Any]:
    from voidsail.cli.completion import suggestions

    return suggestions(field, context.params.get("_campaign"), start)


def _single_value(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    """Refuse an option that is given twice with different values. Click would silently keep the last."""
    if len(set(values)) > 1:
        raise Refusal(f"{option.opts[0]} is given more than once; it takes one value")
    return values[0] if values else None


def _parameter(field: Field) -> click.Parameter:
    complete = partial(_complete, field)
    if field.arg.positional:
        shown = field.flag + ("..." if field.many else "")
        return click.Argument(
            [field.attribute],
            required=False,
            help=field.arg.help,
            nargs=-1 if field.many else 1,
            metavar=shown if field.required else f"[{shown}]",
            shell_complete=complete,
        )
    text = field.arg.help + (" Required." if field.required else "")
    if field.type is bool:
        flags = field.flag if field.default is False else f"{field.flag}/--no-{field.flag[2:]}"
        return click.Option(
            [flags, field.attribute], is_flag=True, default=None, help=text, hidden=field.arg.hidden
        )
    shown = "FILE" if field.type is File or field.arg.kind == "path" else field.arg.kind.upper()
    shown = {"MONEY": "AMOUNT", "TONS": "N", "LOT": "NAME"}.get(shown, shown)
    if shown in ("TEXT", "LONG") and field.type in (int, float):
        shown = "N"
    if field.choices:
        text += f" One of: {', '.join(field.choices)}."
    return click.Option(
        [field.flag, field.attribute],
        multiple=True,
        callback=None if field.many else _single_value,
        metavar=shown.replace("LONG", "TEXT"),
        help=text + (" May be repeated." if field.many else ""),
        hidden=field.arg.hidden,
        shell_complete=complete,
    )


def _common_options(entry: type[Request]) -> list[click.Parameter]:
    found: list[click.Parameter] = []
    if entry.takes_dice:
        found.append(
            click.Option(["--dice", "_dice"], metavar="FACES", help="The faces of the next dice, as in 12,3.")
        )
    if entry.takes_ask:
        found.append(
            click.Option(["--ask", "_ask"], is_flag=True, help="Ask for each roll of a player character.")
        )
    if entry.changes_campaign:
        found.append(
            click.Option(
                ["--dry-run", "_dry_run"], is_flag=True, help="Show what would happen; save nothing."
            )
        )
    if outputs(entry):
        found.append(click.Option(["--replace", "_replace"], is_flag=True, help=REPLACE_HELP))
    return [
        *found,
        click.Option(
            ["-c", "--campaign", "_campaign"],
            type=click.Path(readable=False),
            metavar="FILE",
            help="The campaign file.",
        ),
        click.Option(["--json", "_json"], is_flag=True, help="Print one JSON document."),
    ]


class _Command(click.Command):
    def __init__(self, entry: type[Request]) -> None:
        super().__init__(
            entry.words.split()[-1],
            context_settings=_SETTINGS,
            callback=partial(execute, entry),
            params=[*map(_parameter, fields(entry)), *_common_options(entry)],
            help=entry.__doc__,
            short_help=summary(entry),
        )
        self.entry = entry

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = with_units(args, fields(self.entry))
        # Most commands take `--ship NAME`, so people also type it where the ship is the first argument.
        if [field.flag for field in fields(self.entry)[:1]] == ["SHIP"]:
            for at, word in enumerate(takewhile("--".__ne__, args)):
                flag, joined, name = word.partition("=")
                if flag == "--ship":
                    after = [name, *args[at + 1 :]] if joined else args[at + 1 :]
                    args = [*after[:1], *args[:at], *after[1:]]  # the ship's name goes to the front
                    break
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if not error.option_name[1:2].isdigit():
                raise
            if any(field.arg.positional and field.arg.kind == "money" for field in fields(self.entry)):
                raise Refusal("that takes no negative number; `purse spend` takes money out") from None
            raise Refusal("that takes no negative number") from None

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\nExample:\n  voidsail {self.entry.example}\n")


class _Menu(click.Group):
    """The commands under one first word or, with none, all of them."""

    def __init__(self, first: str = "", **settings: Any) -> None:
        super().__init__(
            first or "voidsail", context_settings=_SETTINGS, invoke_without_command=True, **settings
        )
        self.first = first
        self.callback = self._show_help

    def _show_help(self) -> None:
        context = click.get_current_context()
        if context.invoked_subcommand is None:
            click.echo(context.get_help())

    def list_commands(self, ctx: click.Context) -> list[str]:
        if self.first:
            return [words.partition(" ")[2] for words in lookup.under(self.first)]
        return sorted({words.split()[0] for words in lookup.SUMMARIES})

    def _about(self, name: str) -> str:
        words = f"{self.first} {name}".strip()
        return lookup.SUMMARIES.get(words) or ", ".join(
            other.partition(" ")[2] for other in lookup.under(words)
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        words = f"{self.first} {cmd_name}".strip().lower()
        if words in lookup.SUMMARIES:
            return _Command(lookup.entry(words))
        return _Menu(words, help=self._about(words)) if not self.first and lookup.under(words) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # `encounter` is a command, and so is `encounter stage`.
        both = " ".join(args[:2]).lower()
        if not self.first and len(args) > 1 and both in lookup.SUMMARIES:
            return both, _Command(lookup.entry(both)), args[2:]
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            raise lookup.no_such(f"{self.first} {args[0]}".strip())
        return args[0], command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands from the index, since click's own way would load every one."""
        names = self.list_commands(ctx)
        width = max(map(len, names))
        for topic in ["Commands"] if self.first else TOPICS:
            listed = [name for name in names if self.first or topic_of(name) == topic]
            with formatter.section(topic):
                formatter.write_dl([(name.ljust(width), self._about(name)) for name in listed])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        example = lookup.entry(lookup.under(self.first)[0]).example if self.first else "demo"
        formatter.write(f"\nExample:\n  voidsail {example}\n")


root = _Menu(help="Run fantasy space voyages at the game table. Every command has its own --help.")
click.version_option(__version__, prog_name="voidsail", message="%(prog)s %(version)s")(root)
