"""The crew, to edit in place, and a ship's sheet, to print."""

from collections import Counter
from typing import get_args

from starlette.requests import Request
from starlette.responses import Response

from voidsail.errors import Refusal
from voidsail.model.traits import Station
from voidsail.text.names import fold, group_name
from voidsail.views.ledger.holdings import our_hold
from voidsail.views.offers.crew import for_group
from voidsail.views.orrery.campaign import chart
from voidsail.views.players.document import as_players_know_it
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.shapes import CreatureStatus
from voidsail.views.status.ships import ship_status
from voidsail.web.pages import screen
from voidsail.web.pages.bridge import chosen_ship, status_of
from voidsail.web.visit import master_visit

_ROWS = 300


def _rows(crew: list[CreatureStatus], opened: str | None = None) -> list[tuple[str, list[CreatureStatus]]]:
    """Player characters first. A numbered group is one row, unless it is the one opened."""
    groups: dict[str, list[CreatureStatus]] = {}
    for creature in sorted(crew, key=lambda creature: not creature.pc):
        name = group_name(creature.name)
        groups.setdefault(
            creature.name if creature.pc or name in (creature.name, opened) else f"{name} *", []
        ).append(creature)
    return [
        (name.removesuffix(" *") if len(same) > 1 else same[0].name, same) for name, same in groups.items()
    ]


def _tally(group: list[CreatureStatus], field: str) -> list[tuple[str, int]]:
    """How many of a group have each condition or effect. States are left out, having tags of their own."""
    names = (item.name for c in group for item in getattr(c, field) if item.name != c.state)
    return sorted(Counter(names).items())


def show(request: Request) -> Response:
    visit, given = master_visit(request), request.query_params
    world, status, wanted = visit.world, status_of(visit), given.get("q", "")
    berths: dict[str, list[CreatureStatus]] = {ship.name: [] for ship in status.ships if not wanted}
    for c in status.creatures:
        if fold(wanted) in fold(c.name):
            berths.setdefault(
                c.ship or (f"Ashore on {c.place}" if c.place else "In space, and offstage"), []
            ).append(c)
    rows = {name: _rows(crew, given.get("open")) for name, crew in berths.items()}
    return screen(
        visit,
        "crew/crew",
        *(for_group(*row, world.state.party) for berth in rows.values() for row in berth[:_ROWS]),
        strangers=True,
        berths=[(name, len(crew), rows[name]) for name, crew in berths.items()],
        full_hp={key: creature.traits.max_hp for key, creature in world.creatures.items()},
        notes=[(note, world.state.notes[note.id].about) for note in status.notes],
        ships={ship.name: ship for ship in status.ships},
        stations=get_args(Station),
        wanted=wanted,
        opened=given.get("open"),
        most=_ROWS,
        tally=_tally,
    )


def sheet(request: Request) -> Response:
    visit = master_visit(request)
    world = as_players_know_it(visit.world)
    if (ship := chosen_ship(world, request)) is None:
        raise Refusal("there is no ship yet; add one on the bridge")
    system = world.state.systems.get(ship.system or 0)
    return screen(
        visit,
        "crew/sheet",
        ship=ship_status(world, ship),
        weapons=ship.weapons,
        hold=our_hold(world, ship),
        rows=_rows([creature_status(world, creature) for creature in world.crew(ship)]),
        chart=system and chart(world, system, players=True, paper=True).svg,
    )
