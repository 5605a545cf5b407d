"""Opening the web table."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.views.page import Drawing, Page, Span, Text


class Serve(Query, frozen=True):
    """Open the campaign in a browser: the game master's screen, and the players' view.

    With no campaign, its first page makes one. Ctrl-C stops it.
    """

    words = "serve"
    example = "serve --lan"
    local = True

    port: Annotated[
        int | None, Arg("The port: 8643 or the next free one unless given; 0 for any.", range=(0, 65_535))
    ] = None
    lan: Annotated[bool, Arg("Let phones on this network in, each by a link of its own.")] = False
    no_open: Annotated[bool, Arg("Do not open a browser.")] = False
    new_links: Annotated[bool, Arg("With --lan: make new links, so that all the old ones stop working.")] = (
        False
    )

    def answer(self, context: Context) -> Answer:
        if self.new_links and not self.lan:
            raise Refusal("--new-links needs --lan")
        # `serve --help` has no need of the web's libraries.
        from voidsail.web.server import Server

        server = Server(context.locate(), self.port, lan=self.lan, renew=self.new_links)
        table = server.table
        now = table.snapshot()
        own, *others = table.seats(now)
        onlookers = table.link(others[0]) if others else None
        creatures = now.state.creatures if now else {}
        players = {creatures[seat.creature].name: table.link(seat) for seat in others if seat.creature}

        def page() -> Page:
            if not self.lan:
                return [
                    Drawing([["The table is at ", Span(table.link(own), "accent")]]),
                    Text(
                        "Only this computer can reach it; add --lan for the players' phones. Ctrl-C stops it."
                    ),
                ]
            links = [("Game master", table.link(own)), *([("Onlookers", onlookers)] if onlookers else [])]
            links += players.items()
            width = max(len(name) for name, _ in links)
            also = ", ".join(server.addresses[1:])
            return [
                Drawing([[name.ljust(width + 2), Span(link, "accent")] for name, link in links]),
                *([Text(f"If phones cannot reach that address, try {also}.")] if also else []),
                *(
                    []
                    if server.addresses
                    else [Text(Span("This computer seems to be on no network.", "warn"))]
                ),
                Text(
                    "Keep the first to yourself. The Table page has the others as QR codes. Ctrl-C stops it."
                ),
            ]

        data = {
            "port": server.port,
            "game_master": table.link(own),
            "onlookers": onlookers,
            "players": players,
        }
        return Answer(data, page, then=lambda: server.run(open_browser=not self.no_open))
