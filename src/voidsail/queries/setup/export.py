"""Exporting a campaign, or a part of it. Each writer gives the file's contents, and words for what it is."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated

from voidsail.campaign.answer import Answer, Contents
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.request import Arg, output_arg
from voidsail.errors import Refusal
from voidsail.queries.story.log import NightFlag, revisions_of
from voidsail.store.state import decode_state, read_state
from voidsail.text.message import message
from voidsail.text.numbers import plural
from voidsail.views.page import Text
from voidsail.world.world import World

_ENDINGS = (".json", ".md", ".csv", ".toml", ".svg")
_CHOICES = ".json (everything), .md (the log), .csv (the roster), .toml or .svg (a system)"


class Export(Query, frozen=True):
    """Write the campaign, its log, its roster or a system to a file.

    The file's ending chooses: .json is everything, history included, for `new --from`; .md is the log as a
    journal; .csv is the roster, or the ledger; .toml is a system, a --story, the --calendar or the
    --house-rules; .svg is a system's orrery. Without --players, the file is marked as the game master's.
    """

    words = "export"
    example = "export journal.md --players"

    file: Annotated[str, output_arg(f"The file to write: {_CHOICES}.", *_ENDINGS, positional=True)]
    system: Annotated[str | None, Arg("The system; the party's if left out.", kind="system")] = None
    players: Annotated[
        bool, Arg("Leave out all that the players do not know (.md, .toml, .svg, the ledger).")
    ] = False
    paper: Annotated[bool, Arg("Draw the orrery in ink on white, for printing.")] = False

    ledger: Annotated[bool, Arg("Write the purse's entries instead of the roster (.csv).")] = False
    ship: Annotated[str | None, Arg("Whose ledger it is; the party's if left out.", kind="ship")] = None
    night: NightFlag = None
    story: Annotated[
        str | None,
        Arg(
            "A story to write (.toml). A new name takes the scenes, plans and factions that are in no story.",
            kind="name",
        ),
    ] = None
    calendar: Annotated[bool, Arg("Write the calendar, or that of a --system (.toml).")] = False
    house_rules: Annotated[bool, Arg("Write the house rules, with any goods of your own (.toml).")] = False

    def answer(self, context: Context) -> Answer:
        ending = PurePath(self.file).suffix.lower().removeprefix(".")
        writers: dict[str, Callable[[Context], tuple[Contents, str]]] = {
            "json": self._campaign,
            "md": self._journal,
            "csv": self._ledger if self.ledger else self._roster,
        }
        writers |= {"toml": self._toml, "svg": self._orrery}
        if self.ship and not self.ledger:
            raise Refusal(message("--ship goes only with --ledger"))
        if self.story is not None and (self.players or self.system):
            raise Refusal(
                message("a --story is all secret, and has no system; leave out --players and --system")
            )
        takes = {
            "story": "toml",
            "calendar": "toml",
            "house_rules": "toml",
            "ledger": "csv",
            "players": "md toml svg csv" if self.ledger else "md toml svg",
            "system": "toml svg",
            "paper": "svg",
            "night": "md csv" if self.ledger else "md",
        }
        for flag, value in self.given(*takes).items():
            if value is not False and ending not in takes[flag].split():
                allowed = " or .".join(takes[flag].split())
                raise Refusal(
                    message("--{} goes only with a file that ends in .{}", flag.replace("_", "-"), allowed)
                )
        data, what = writers[ending](context)
        said = f"Wrote {self.file}: {what}{', as the players know it' if self.players else ''}."
        return Answer(
            {"file": self.file, "format": ending, "bytes": len(data)}, lambda: [Text(said)], {self.file: data}
        )

    def _campaign(self, context: Context) -> tuple[Contents, str]:
        from voidsail.store.backup import Backup

        return Backup(context.file), message("the whole campaign, which `voidsail new FILE --from` restores")

    def _journal(self, context: Context) -> tuple[bytes, str]:
        from voidsail.store.log import latest
        from voidsail.views.log.journal import journal

        with context.file.transaction() as db:
            _, _, state_json = read_state(db)
            world = World(decode_state(state_json))
            log = list(latest(db, party=self.players, revisions=revisions_of(world.state, self.night)))
        party = world.party_ship
        title = f"The log of {party.name}" if party else "The log"
        title += f", night {self.night}" if self.night else ""
        return journal(world, title, reversed(log), players=self.players).encode(), "the log"

    def _roster(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.roster.separated import write_roster

        creatures = context.state.creatures.values()
        what = f"a roster of {plural(len(creatures), 'creature')}"
        if any(creature.abilities for creature in creatures):
            what += ", without abilities, which only a .json export holds"
        return write_roster(context.state), what

    def _ledger(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.ledger import write_ledger
        from voidsail.queries.ledger.purse import entries_of

        ship, say = finding.ship(context.world, self.ship), context.state.calendar.say
        night = revisions_of(context.state, self.night)
        entries = entries_of(context, ship, players=self.players, revisions=night)
        rows = (
            (say(row.seconds), row.seconds, row.amount, row.kind, row.reason, row.balance) for row in entries
        )
        what = f"a ledger of {plural(len(entries), 'entry', 'entries')}"
        return write_ledger(rows, secret=not self.players), what

    def _toml(self, context: Context) -> tuple[bytes, str]:
        asked = {
            self._story: self.story is not None,
            self._calendar: self.calendar,
            self._house: self.house_rules,
        }
        write, *others = [writer for writer, wanted in asked.items() if wanted] or [self._system]
        if others:
            raise Refusal(message("give one of --story, --calendar and --house-rules"))
        if self.players and write != self._system:
            raise Refusal(message("of the .toml files, only a system has a form for --players"))
        return write(context)

    def _calendar(self, context: Context) -> tuple[bytes, str]:
        from tomli_w import dumps

        from voidsail.exchange.calendars.toml import calendar_table

        state, system = context.state, self.system and finding.system(context.world, self.system)
        calendar = state.calendars.get(system.id, state.calendar) if system else state.calendar
        if not calendar.months:
            raise Refusal(message("days are only counted, so there is no calendar; see `calendar make`"))
        return dumps(calendar_table(calendar, state.seconds)).encode(), calendar.name

    def _house(self, context: Context) -> tuple[bytes, str]:
        from tomli_w import dumps

        from voidsail.rulesets.shapes import nest

        if self.system:
            raise Refusal(message("house rules hold everywhere; leave out --system"))
        if not (house := context.state.rulebook.house):
            raise Refusal("there is no house rule yet")
        return dumps(nest(house)).encode(), plural(len(house), "house rule")

    def _system(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.system_extras import write_extras
        from voidsail.exchange.system_toml import as_in_file, write_system
        from voidsail.rules.voyage.known import charted, known_towns

        system = finding.system(context.world, self.system)
        systems = charted(context.state) if self.players else context.state.systems
        if system.id not in systems:
            raise Refusal(
                message("the players know nothing of {}; reveal it, or leave out --players", system.name)
            )
        towns = known_towns(context.state) if self.players else context.state.towns.values()
        toml = write_system(as_in_file(systems[system.id], systems, towns), secret=not self.players)
        toml += "" if self.players else write_extras(context.world, system)
        return toml.encode(), f"the system {system.name}"

    def _story(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.stories.writing import StoryWriter, story_called

        writer = StoryWriter(context.world, story_called(context.world, self.story or ""))
        return writer.toml().encode(), writer.summary()

    def _orrery(self, context: Context) -> tuple[bytes, str]:
        from voidsail.views.orrery.campaign import chart
        from voidsail.views.svg_file import svg_file

        system = finding.system(context.world, self.system)
        svg = chart(context.world, system, players=self.players, paper=self.paper, exact=True).svg
        return svg_file(svg, secret=not self.players), f"the orrery of {system.name}"
