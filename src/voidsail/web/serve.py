"""Opening the web table."""

from typing import TYPE_CHECKING, Annotated, Any

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.text.message import message
from voidsail.text.names import Label, find
from voidsail.views.page import Drawing, Page, Span, Text

if TYPE_CHECKING:
    from voidsail.web.table import Table


class Serve(Query, frozen=True):
    """Open the campaign in a browser: the game master's screen, and the players' view.

    If there is no campaign, the first page makes one. Ctrl-C stops the server.
    """

    words = "serve"
    example = "serve --lan"
    local = True

    port: Annotated[
        int | None, Arg("The port: 8643 or the next free one unless given; 0 for any.", range=(0, 65_535))
    ] = None
    lan: Annotated[bool, Arg("Let phones on this network in, each by a link of its own.")] = False
    address: Annotated[str | None, Arg("With --lan: which of this computer's addresses the links hold.")] = (
        None
    )
    url: Annotated[
        str | None,
        Arg("For players at home: the https address of a tunnel or proxy that leads to this port."),
    ] = None
    no_open: Annotated[bool, Arg("Do not open a browser.")] = False
    new_links: Annotated[bool, Arg("Make new links, so that all the old ones stop working.")] = False
    withdraw: Annotated[
        tuple[str, ...], Arg("Give just this character, or the onlookers, a new link.", kind="creature")
    ] = ()

    def _check_flags(self) -> None:
        if self.url is not None and (self.lan or not self.url):
            raise Refusal("--url takes an https address, and does not go with --lan")
        if self.address is not None and not self.lan:
            raise Refusal("--address needs --lan")
        if (self.new_links or self.withdraw) and not (self.lan or self.url):
            raise Refusal(f"--{'withdraw' if self.withdraw else 'new-links'} needs --lan or --url")

    def answer(self, context: Context) -> Answer:
        self._check_flags()
        everyone = context.state.creatures.values() if self.withdraw else ()
        named = [Label("onlookers", 0), *(Label(person.name, person.id) for person in everyone if person.pc)]
        withdrawn = {find(name, named, "player character").id for name in self.withdraw}
        # `serve --help` has no need of the web's libraries.
        from voidsail.web.server import Server

        try:
            server = Server(
                context.locate(),
                self.port,
                lan=self.lan,
                renew=self.new_links,
                url=self.url,
                address=self.address,
            )
        except Refusal as refusal:
            if not withdrawn:
                raise
            advice = "No link was withdrawn; if the table is open, use Withdraw on its Table page"
            raise Refusal(message("{}. {}", refusal.message, advice)) from None
        table = server.table
        now = table.snapshot()
        for seat in table.seats(now)[1:]:  # all but the game master's
            if (seat.creature or 0) in withdrawn:  # 0 is the onlookers
                table.withdraw(seat)
        master, *others = table.seats(now)
        creatures = now.state.creatures if now else {}
        data = {
            "port": server.port,
            "game_master": table.link(master),
            "onlookers": table.link(others[0]) if others else None,
            "players": {creatures[seat.creature].name: table.link(seat) for seat in others if seat.creature},
        }
        return Answer(
            data,
            lambda: _page(table, data),
            then=lambda: server.run(link=None if self.no_open else server.own_link),
        )


def _page(table: "Table", data: dict[str, Any]) -> Page:
    if not table.keyring:
        reach = "Only this computer can reach it until you let phones join, from its menu. Ctrl-C stops it."
        return [Drawing([["The table is at ", Span(data["game_master"], "accent")]]), Text(reach)]
    links = [("Game master", data["game_master"])]
    links += [("Onlookers", data["onlookers"])] if data["onlookers"] else []
    links += data["players"].items()
    width = max(len(name) for name, _ in links)
    page: Page = [Drawing([[name.ljust(width + 2), Span(link, "accent")] for name, link in links])]
    if table.proxy:
        page.append(Text(f"Point {table.proxy} at http://127.0.0.1:{table.port}, and keep its Host header."))
    elif not table.addresses:
        page.append(Text(Span("This computer seems to be on no network.", "warn")))
    elif not (chosen := table.addresses[0]).adapter:
        page.append(Text(Span(f"{chosen.ip} is not one of this computer's own addresses.", "warn")))
    if others := ", ".join(f"{other.ip} ({other.adapter})" for other in table.addresses[1:]):
        page.append(Text(f"If phones cannot connect, try --address, or the Table page, with {others}."))
    return [
        *page,
        Text("Keep the first link to yourself. The Table page has the others as QR codes. Ctrl-C stops it."),
    ]
