"""The crew, to edit in place, and a ship's sheet, to print."""

from voidsail.model.creature import Creature
from voidsail.text.names import fold
from voidsail.views.ledger.holdings import our_hold
from voidsail.views.offers.crew import for_row
from voidsail.views.orrery.campaign import chart
from voidsail.views.players.document import as_players_know_it
from voidsail.views.status.notes import notes_about
from voidsail.views.status.rows import grouped, rows
from voidsail.views.status.ships import ship_status
from voidsail.web.pages import Given, screen
from voidsail.web.pages.bridge import required_ship
from voidsail.web.visit import Visit
from voidsail.world.world import World

_ROWS = 300
# How many of those who are far from the party are listed without being asked for.
_FAR_OFF = 6


def _berth(world: World, creature: Creature) -> str:
    if creature.ship:
        return world.ships[creature.ship].name
    if creature.body:
        return f"Ashore on {world.atlas.bodies[creature.body].name}"
    return "In space, and offstage"


def _berths(world: World, wanted: str) -> dict[str, list[Creature]]:
    """Who is on each ship and at each place, of those whose names hold the `wanted` text."""
    berths: dict[str, list[Creature]] = {ship.name: [] for ship in world.ships.values() if not wanted}
    for creature in world.creatures.values():
        if not wanted or wanted in fold(creature.name):
            berths.setdefault(_berth(world, creature), []).append(creature)
    return berths


def _folded(world: World, berths: dict[str, list[Creature]]) -> list[str]:
    """The ships and places whose people are not listed: those out of play, but for the newest few rows."""
    in_play = {ship.name for ship in world.onstage()}
    for name, crew in berths.items():
        if any(member.pc or (member.where == "space" and not member.offstage) for member in crew):
            in_play.add(name)
    far_off = [name for name in berths if name not in in_play]
    far_off.sort(key=lambda name: -berths[name][-1].id if berths[name] else 0)
    room = _FAR_OFF
    while far_off and (room := room - len(grouped(berths[far_off[0]]))) >= 0:
        del far_off[0]
    return far_off


def show(visit: Visit, given: Given) -> str:
    world, wanted, picked = visit.world, given.get("q", ""), given.get("berth")
    berths = _berths(world, fold(wanted))
    folded = [] if wanted else [name for name in _folded(world, berths) if name != picked]
    groups = {name: grouped(crew, given.get("open")) for name, crew in berths.items() if name not in folded}
    drawn = {name: rows(world, berth[:_ROWS]) for name, berth in groups.items()}
    ids = [row.first.id for berth in drawn.values() for row in berth]
    return screen(
        visit,
        "crew/crew",
        *(for_row(row, world.state.party) for berth in drawn.values() for row in berth),
        strangers=True,
        berths=[(name, len(berths[name]), drawn[name], len(groups[name][_ROWS:])) for name in drawn],
        folded=[(name, len(berths[name])) for name in folded],
        full_hp={key: world.creatures[key].traits.max_hp for key in ids},
        notes=[(note, world.state.notes[note.id].about) for note in notes_about(world, ids)],
        offstage={ship.name for ship in world.ships.values() if ship.offstage},
        kept={"q": wanted or None, "berth": picked},
        opened=given.get("open"),
    )


def sheet(visit: Visit, given: Given) -> str:
    world = as_players_know_it(visit.world)
    ship = required_ship(world, given)
    system = world.state.systems.get(ship.system or 0)
    return screen(
        visit,
        "crew/sheet",
        ship=ship_status(world, ship),
        weapons=ship.weapons,
        hold=our_hold(world, ship),
        rows=rows(world, grouped(world.crew(ship))),
        chart=system and chart(world, system, players=True, paper=True).svg,
    )
