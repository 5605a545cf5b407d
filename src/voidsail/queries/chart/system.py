"""Looking at the systems of a campaign."""

from typing import Annotated, Any

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands import finding
from voidsail.commands.finding import SystemName
from voidsail.commands.request import Arg, Request, output_arg
from voidsail.errors import Refusal
from voidsail.rules.voyage.known import charted, known_ports
from voidsail.rules.voyage.orbits import edge_miles
from voidsail.text.distances import say_miles
from voidsail.text.message import message
from voidsail.text.typed_dates import parse_moment
from voidsail.views.chart.gazetteer import entry, gazetteer
from voidsail.views.chart.gazetteer_page import entries_page, gazetteer_page
from voidsail.views.chart.system_json import port_json, system_json
from voidsail.views.documents import as_json
from voidsail.views.orrery.marks import system_as_seen, whereabouts
from voidsail.views.page import Heading, Page, Span, Table, Text
from voidsail.views.status.notes import notes_about, notes_page
from voidsail.world.world import World

Players = Annotated[bool, Arg("Show only what the players know.")]
SvgFile = Annotated[str | None, output_arg("Draw the orrery to this SVG file.", ".svg")]
Paper = Annotated[bool, Arg("Draw it in ink on white, for printing.")]


class When(Request, frozen=True, kw_only=True):
    at: Annotated[
        int | None,
        Arg("A time on the campaign's clock, where 30d is Day 31; now if left out.", kind="duration"),
    ] = None
    ahead: Annotated[int | None, Arg("Or this long from now.", name="in", kind="duration")] = None
    on: Annotated[str | None, Arg("Or on this date.", kind="date")] = None

    def seconds(self, world: World) -> int:
        if sum(given is not None for given in (self.at, self.ahead, self.on)) > 1:
            raise Refusal(message("give only one of --at, --in and --on"))
        if self.on is not None:
            return parse_moment(world.calendar, self.on, world.now)
        return world.now + (self.ahead or 0) if self.at is None else self.at


class SystemShow(When, Query, frozen=True):
    """Describe a system, with where its bodies and ships are, and draw its orrery."""

    words = "system show"
    example = "system show Lantern --at 30d --svg lantern.svg"

    system: SystemName = None
    svg: SvgFile = None
    paper: Paper = False
    players: Players = False

    def answer(self, context: Context) -> Answer:
        world = context.world
        real, seconds = finding.system(world, self.system), self.seconds(world)
        system, marks = system_as_seen(world, real, seconds, players=self.players)
        ships = [
            {"name": mark.name, "x": round(mark.position[0]), "y": round(mark.position[1])} for mark in marks
        ]
        data = system_json(system, world.rules, seconds, players=self.players) | {"ships": ships}
        here = {key for key, parent in world.atlas.system.items() if parent is real} | {real.id}
        towns = [
            {"name": town.name, "on": world.atlas.bodies[town.on].name, "description": town.description}
            for town in world.state.towns.values()
            if town.id in here and (world.knows(town.id) or not self.players)
        ]
        notes = [] if self.players else notes_about(world, here)
        data |= {"towns": towns, "noted": as_json(notes)}
        drawn = {}
        if self.svg:
            from voidsail.views.orrery.campaign import chart
            from voidsail.views.svg_file import svg_file

            svg = chart(world, real, seconds, players=self.players, paper=self.paper, exact=True).svg
            drawn[self.svg] = svg_file(svg, secret=not self.players)

        def page() -> Page:
            described = gazetteer(system, world.rules, seconds, players=self.players)
            blocks = gazetteer_page(described, world.calendar.say(seconds))
            if marks:
                rows = [(Span(mark.name, "strong"), whereabouts(mark, system, seconds)) for mark in marks]
                blocks += [Heading("Ships"), Table((), rows)]
            if towns:
                listed = [(town["name"], f"on {town['on']}", town["description"]) for town in towns]
                blocks += [Heading("Towns"), Table((), listed)]
            return [*blocks, *notes_page("Notes", notes), *(Heading(f"Wrote {name}.") for name in drawn)]

        return Answer(data, page, drawn)


class SystemList(Query, frozen=True):
    """List the campaign's systems and ports."""

    words = "system list"
    example = "system list"

    players: Players = False

    def answer(self, context: Context) -> Answer:
        world, state = context.world, context.state
        ports = known_ports(state) if self.players else list(state.ports.values())
        ships = [ship for ship in world.ships.values() if not self.players or world.of_party(ship)]
        listed: list[dict[str, Any]] = [
            {
                "name": system.name,
                "kind": None if self.players else system.kind,
                "bodies": len(system.bodies),
                "edge": edge_miles(system, world.rules.travel),
                "hidden": system.hidden,
                "within": world.atlas.system[system.within].name if system.within else None,
                "ships": [ship.name for ship in ships if ship.system == system.id and not ship.beyond],
            }
            for system in (charted(state) if self.players else state.systems).values()
        ]

        def page() -> Page:
            blocks: Page = [Text(message("There is no system yet[[; try: voidsail system add --generate]]"))]
            if listed:
                blocks = [Table(("System", "Kind", "Bodies", "Edge", "Ships"), list(map(_row, listed)), (2,))]
            entries = [entry(port, world.rules, players=self.players, sized=False) for port in ports]
            return [*blocks, Heading("Ports"), *entries_page(entries)[1:]] if ports else blocks

        return Answer({"systems": listed, "ports": [port_json(port, self.players) for port in ports]}, page)


def _row(system: dict[str, Any]) -> list[str]:
    kind = (system["kind"] or "") + (f", within {system['within']}" if system["within"] else "")
    kind += ", hidden" if system["hidden"] else ""
    edge, ships = say_miles(system["edge"]), ", ".join(system["ships"])
    return [system["name"], kind, str(system["bodies"]), edge, ships]
