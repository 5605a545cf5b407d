"""Help, and the shell's completion, by click commands that are made from the catalogue."""

from functools import partial
from typing import Any

import click

from voidsail import __version__
from voidsail.catalogue import lookup
from voidsail.catalogue.topics import TOPICS, topic_of
from voidsail.cli.arguments import SHORT_FLAGS, command_at_start, common_options, off_flag
from voidsail.commands.request import Field, Request, fields, summary
from voidsail.errors import Refusal
from voidsail.model.files.file import File

_SETTINGS = {"help_option_names": ["-h", "--help"], "max_content_width": 110}


def _complete(field: Field, context: click.Context, _: click.Parameter, start: str) -> list[Any]:
    from voidsail.cli.completion import suggestions

    return suggestions(field, context.params.get("_campaign"), start)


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
        flags = "/".join(filter(None, (field.flag, off_flag(field))))
        return click.Option([flags, field.attribute], is_flag=True, help=text, hidden=field.arg.hidden)
    shown = "FILE" if field.type is File or field.arg.kind == "path" else field.arg.kind.upper()
    shown = {"MONEY": "AMOUNT", "TONS": "N", "LOT": "NAME"}.get(shown, shown)
    if shown in ("TEXT", "LONG") and field.type in (int, float):
        shown = "N"
    if field.choices:
        text += f" One of: {', '.join(field.choices)}."
    return click.Option(
        [*(short for short, flag in SHORT_FLAGS.items() if flag == field.flag), field.flag, field.attribute],
        multiple=field.many,
        metavar="FACES" if field.attribute == "_dice" else shown.replace("LONG", "TEXT"),
        help=text + (" May be repeated." if field.many else ""),
        hidden=field.arg.hidden,
        shell_complete=complete,
    )


class _Command(click.Command):
    def __init__(self, entry: type[Request]) -> None:
        super().__init__(
            entry.words.split()[-1],
            context_settings=_SETTINGS,
            params=[_parameter(field) for field in (*fields(entry), *common_options(entry))],
            help=entry.__doc__,
            short_help=summary(entry),
        )
        self.entry = entry

    def invoke(self, ctx: click.Context) -> None:
        raise Refusal(f"put nothing before `{self.entry.words}`")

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
        if not self.first and (found := command_at_start(args)):
            entry, rest = found
            return entry.words, _Command(entry), list(rest)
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


_root = _Menu(help="Run fantasy space voyages at the game table. Every command has its own --help.")
click.version_option(__version__, prog_name="voidsail", message="%(prog)s %(version)s")(_root)


def show_help(words: list[str]) -> None:
    """Print the help or the version that the words ask for, or the completions that the shell wants."""
    try:
        _root.main(words, prog_name="voidsail", standalone_mode=False, windows_expand_args=False)
    except click.UsageError as error:
        raise Refusal(f"{error.format_message().rstrip('.')} (see `voidsail --help`)") from None
    except click.Abort:
        raise KeyboardInterrupt from None
