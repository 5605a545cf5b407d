"""Taking a campaign, or a part of it, out."""

from pathlib import PurePath
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.clock.world import World
from voidsail.commands import finding
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, quoted
from voidsail.model.units import plural
from voidsail.store.file import decode_state, read_state
from voidsail.views.page import Text

_CHOICES = ".json (everything), .md (the log), .csv (the roster), .toml or .svg (a system)"


class Export(Query, frozen=True):
    """Write the campaign, its log, its roster or a system to a file.

    The file's ending chooses: .json is everything, history included, for `new --from`; .md is the log as a
    journal; .csv is the roster; .toml is a system, and .svg its orrery.
    """

    words = "export"
    example = "export journal.md --players"

    file: Annotated[str, Arg(f"The file to write: {_CHOICES}.", positional=True, kind="path")]
    system: Annotated[str | None, Arg("The system; the party's if left out.", kind="system")] = None
    players: Annotated[bool, Arg("Leave out all that the players do not know (.md, .toml, .svg).")] = False
    paper: Annotated[bool, Arg("Draw the orrery in ink on white, for printing.")] = False

    def answer(self, context: Context) -> Answer:
        ending = PurePath(self.file).suffix.lower().removeprefix(".")
        writers = {"json": self._whole, "md": self._journal, "csv": self._roster}
        writers |= {"toml": self._system, "svg": self._orrery}
        if ending not in writers:
            raise Refusal(f"cannot tell what to write to {quoted(self.file)}; end its name in {_CHOICES}")
        for flag, endings in (("players", "md toml svg"), ("system", "toml svg"), ("paper", "svg")):
            if getattr(self, flag) and ending not in endings.split():
                raise Refusal(f"--{flag} goes only with a file that ends in .{' or .'.join(endings.split())}")
        data, what = writers[ending](context)
        said = f"Wrote {self.file}: {what}{', as the players know it' if self.players else ''}."
        return Answer(
            {"file": self.file, "format": ending, "bytes": len(data)}, lambda: [Text(said)], {self.file: data}
        )

    def _whole(self, context: Context) -> tuple[bytes, str]:
        from voidsail.store.dump import dump

        with context.file.transaction() as db:
            return dump(db), "the whole campaign, which `voidsail new FILE --from` restores"

    def _journal(self, context: Context) -> tuple[bytes, str]:
        from voidsail.store import history
        from voidsail.views.journal import journal

        with context.file.transaction() as db:
            world = World(decode_state(read_state(db)[2]))
            log = list(history.log(db))
        party = world.party_ship
        title = f"The log of {party.name}" if party else "The log"
        return journal(world, title, reversed(log), players=self.players).encode(), "the log"

    def _roster(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.roster_csv import write_roster

        return write_roster(context.state), f"a roster of {plural(len(context.state.creatures), 'creature')}"

    def _system(self, context: Context) -> tuple[bytes, str]:
        from voidsail.exchange.system_toml import with_nested, write_system
        from voidsail.views.known import charted

        system = finding.system(context.world, self.system)
        systems = charted(context.state) if self.players else context.state.systems
        if system.id not in systems:
            raise Refusal(f"the players know nothing of {system.name}; reveal it, or leave out --players")
        return write_system(with_nested(systems[system.id], systems)).encode(), f"the system {system.name}"

    def _orrery(self, context: Context) -> tuple[bytes, str]:
        from voidsail.views.orrery.campaign import chart

        system = finding.system(context.world, self.system)
        svg = chart(context.world, system, players=self.players, paper=self.paper)
        return svg.encode(), f"the orrery of {system.name}"
