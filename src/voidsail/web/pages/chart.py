"""The orrery on any day, and the way to each world."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlencode

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.chart.system import Body
from voidsail.play.ledger import markets
from voidsail.play.story import threads
from voidsail.play.voyage import portals
from voidsail.queries.voyage.route import say_navigator
from voidsail.text.durations import DAY
from voidsail.text.numbers import parse_whole
from voidsail.views.chart.gazetteer import Entry, entry, gazetteer
from voidsail.views.offers.port import stocking
from voidsail.views.offers.records import GENERATE, for_place
from voidsail.views.offers.screen import thread_closings
from voidsail.views.offers.voyage import WayThere, sailings, way_there
from voidsail.views.orrery.campaign import chart
from voidsail.views.status.notes import notes_about
from voidsail.web.pages import Given, screen
from voidsail.web.pages.bridge import NO_SHIP, chosen_ship
from voidsail.web.pages.odds import basis
from voidsail.web.visit import Visit
from voidsail.world.world import World

_SLIDER_DAYS = 364


def _leads_to(world: World, body: Body) -> str | None:
    if body.leads_to_name:
        return f"to {body.leads_to_name}, once that is charted"
    if not portals.is_portal(body):
        return None
    try:
        end = portals.exit_of(world, body)
    except Refusal:
        return "to another system, once one is charted"
    return "off the map" if end is body else f"to {end.name}"


def _with_moons(entries: Iterable[Entry]) -> Iterator[Entry]:
    for place in entries:
        yield place
        yield from place.moons


def _town(world: World, key: int) -> Entry:
    where = f"on {world.atlas.bodies[world.atlas.ground[key]].name}"
    return replace(entry(world.atlas.bodies[key], world.rules), distance=where, nature=f"A town {where}.")


def _route(visit: Visit, way: WayThere | None) -> dict[str, Any]:
    if way is None:
        return {"route": None, "hindrance": NO_SHIP}
    try:
        return {"route": visit.ask("route", **way.orders), "hindrance": None}
    except Refusal as refusal:
        return {"route": None, "hindrance": refusal.message}


def show(visit: Visit, given: Given) -> str:
    world, ship = visit.world, chosen_ship(visit.world, given)
    systems = {str(key): system for key, system in world.state.systems.items()}
    system = systems.get(given.get("system", str(ship and ship.system))) or next(iter(systems.values()), None)
    if system is None:
        return screen(visit, "voyage/chart", [GENERATE], system=None)
    days = parse_whole(given.get("days") or "0")
    limits.within(days, 0, limits.DAYS, "the number of days ahead")
    seconds = world.now + days * DAY
    in_links = {"system": system.id, "days": days} | ({"ship": ship.id} if ship else {})
    read = gazetteer(system, world.rules, seconds)
    ports = [entry(port, world.rules, sized=False) for port in world.state.ports.values()]
    towns = {key: _town(world, key) for key in world.atlas.ground if world.atlas.system[key] is system}
    places = _with_moons([*read.entries, *towns.values(), *ports])
    picked = next((place for place in places if str(place.id) == given.get("to")), None)
    crossing = given.get("crossing") or None
    way = way_there(world, ship, picked.id, crossing) if ship and picked else None
    notes, route = notes_about(world, [picked.id]) if picked else [], _route(visit, way)
    leads_to = _leads_to(world, world.atlas.bodies[picked.id]) if picked else None

    def link(body: Body) -> str:
        anchor = "#picked" if picked and picked.id == body.id else ""
        return f"?{urlencode(in_links | {'to': body.id})}{anchor}"

    return screen(
        visit,
        "voyage/chart",
        sailings(world, ship, way) if ship and way and route["route"] else (),
        for_place(picked, ship, portal=bool(leads_to)) if picked else (),
        thread_closings(notes),
        stocking(world, system.id),
        gold=["rolled", "danger", "accept", "to scene" if world.state.scene else "route"],
        systems=world.state.systems.values(),
        system=system,
        gazetteer=read,
        ports=ports,
        towns=towns,
        markets={market.seat: market.size for market in markets.in_system(world, system)},
        job_goals={job.to for job in ship.jobs} if ship else (),
        people=threads.residents(world, picked.id) if picked else [],
        notes=notes,
        kept=in_links,
        seconds=seconds,
        most_days=max(days, _SLIDER_DAYS),
        ship=ship,
        picked=picked,
        leads_to=leads_to,
        crossing=crossing,
        way=way,
        say_navigator=say_navigator,
        abroad=bool(ship and (ship.system != system.id or ship.beyond or picked in ports)),
        drawn=chart(world, system, seconds, link=link, lettering=21),
        paper=chart(world, system, seconds, paper=True).svg,
        **route,
        odds_basis=lambda: basis(visit, voyage=True),
    )
