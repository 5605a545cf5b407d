"""The page that the game master keeps open."""

from itertools import islice
from typing import Any

from voidsail.errors import Refusal
from voidsail.events.voyage import SetCourse
from voidsail.model.chart.system import Body
from voidsail.model.ship import Ship
from voidsail.play.story.threads import residents
from voidsail.queries.story.nights import recap_of
from voidsail.views.battle.document import battle_standing
from voidsail.views.ledger.wonders import wonders_aboard
from voidsail.views.offers import bridge, staging
from voidsail.views.offers.arrival import card_offers
from voidsail.views.offers.port import takings
from voidsail.views.offers.records import cancellations, for_table
from voidsail.views.offers.screen import thread_closings
from voidsail.views.offers.story import for_next_story
from voidsail.views.orrery.campaign import chart
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.document import all_coming, open_scene
from voidsail.views.status.notes import notes_about
from voidsail.views.status.orders import duties_status
from voidsail.views.status.ships import listed_ship, ship_status
from voidsail.views.story.arrival import errands_here, open_arrival
from voidsail.views.story.stories import untold_stories
from voidsail.web.pages import Given, screen
from voidsail.web.pages.log import latest
from voidsail.web.pages.setup.links import seat_links
from voidsail.web.pages.shortlist import offstage_listed, threads_listed
from voidsail.web.visit import Visit
from voidsail.world.world import World

NO_SHIP = "there is no ship yet; add one on the bridge"
_LINES = 16
_PARTY = 20
_VOYAGE_EVENTS = 5_000


def chosen_ship(world: World, given: Given) -> Ship | None:
    """The ship named in the address, or else the party's."""
    named = (ship for ship in world.ships.values() if str(ship.id) == given.get("ship"))
    return next(named, world.party_ship or next(iter(world.ships.values()), None))


def required_ship(world: World, given: Given) -> Ship:
    if (ship := chosen_ship(world, given)) is None:
        raise Refusal(NO_SHIP)
    return ship


def _progress(visit: Visit, ship: Ship) -> float:
    """The share of its voyage that the ship, or its leader, has sailed. Only the log knows when it began."""
    if not (ship.course and ship.course.arrives_at):
        return 0
    with visit.log() as log:
        courses = (event for _, event in islice(log, _VOYAGE_EVENTS) if event.is_a(SetCourse))
        start = next((course.seconds for course in courses if course.about[0] == (ship.leader or ship.id)), 0)
    return min(1, (visit.world.now - start) / max(1, ship.course.arrives_at - start))


def _job_goal(world: World, ship: Ship) -> Body | None:
    """Where the job that is due first goes, if that is in the ship's own system."""
    job = min(ship.jobs, key=lambda job: job.due_at or 0, default=None)
    system = world.atlas.system.get(job.to) if job else None
    return world.atlas.bodies[job.to] if job and system and system.id == ship.system else None


def _next_things(world: World, *, no_voyage: bool) -> list[str | None]:
    """The slots that may hold the page's one highlighted button, by urgency. `to ...` is a link instead."""
    fighting = world.state.melee or ((fight := battle_standing(world)) and not fight.over)
    urgent = ["rolled", "danger", "accept", "to battle" if fighting else None, "decided", "scene"]
    if world.state.scene:
        return urgent
    return [*urgent, "ashore", "works", "to begin" if no_voyage else None, "ship", "onward"]


def recaps(visit: Visit, night: int | None = None) -> dict[str, Any]:
    """The game master's recap of a night, and the players' of the same night."""

    def both() -> dict[str, Any]:
        number, full = recap_of(visit.file, visit.world, night, players=False)
        _, told = recap_of(visit.file, visit.world, number, players=True)
        return {"night": number, "own": full, "told": told}

    return visit.now.cached(("recaps", night), both)


def _night_card(visit: Visit) -> dict[str, Any] | None:
    """The desktop app's card for starting a night: shown before the first, and on reopening the table."""
    table, nights = visit.table, visit.world.state.nights
    just_opened = visit.now.revision == table.opened_at
    is_due = not nights or (just_opened and nights[-1].revision != visit.now.revision)
    if table.home is None or not is_due:
        return None
    return {
        "number": len(nights) + 1,
        "links": seat_links(visit) if table.lan else [],
        "last_time": recaps(visit)["told"] if nights else [],
    }


def show(visit: Visit, given: Given) -> str:
    world = visit.world
    ship, nights = chosen_ship(world, given), world.state.nights
    system = world.state.systems.get(ship.system or 0) if ship and not ship.beyond else None
    needs_course = ship is not None and not (ship.offstage or ship.wrecked or ship.course or ship.fighting)
    scene = visit.now.cached("scene", lambda: open_scene(world))
    coming, threads = all_coming(world, world.onstage()), threads_listed(given, world)
    party = [creature for creature in world.creatures.values() if creature.pc]
    offstage = offstage_listed(given, world)
    errands = errands_here(world, ship) if ship else []
    card = _night_card(visit)
    night_just_began = nights and nights[-1].revision == visit.now.revision
    just_opened = visit.now.revision == visit.table.opened_at
    notes = notes_about(world, filter(None, (ship.id, ship.place))) if ship else []
    return screen(
        visit,
        "voyage/bridge",
        bridge.ship_orders(world, ship) if ship else (),
        bridge.ship_changes(ship) if ship else (),
        cancellations(world, world.now, world.now + max((due.seconds for due in coming[:12]), default=0)),
        bridge.rations(world, ship) if ship and ship.rations else (),
        bridge.duty_choices(world, ship) if ship else (),
        bridge.scene_choices(scene) if scene else (),
        bridge.upgrades(world, ship),
        for_next_story(world),
        takings(ship, errands) if ship else (),
        card_offers(world, ship) if ship else (),
        staging.fights(world, ship, always=False),
        thread_closings(threads.shown),
        for_table(world) if card else (),
        strangers=True,
        first_night=card,
        gold=_next_things(world, no_voyage=needs_course or ship is None),
        needs_course=needs_course,
        preset=world.state.rulebook.preset,
        scene=scene,
        coming=coming,
        threads=threads,
        party=[creature_status(world, creature) for creature in party[:_PARTY]],
        ships=[listed_ship(world, other) for other in (*world.onstage(), *offstage.shown)],
        offstage=offstage,
        arrival=open_arrival(world, ship) if ship == world.party_ship else None,
        errands=errands,
        job_goal=_job_goal(world, ship) if ship else None,
        wonders=wonders_aboard(world, ship) if ship else [],
        openings=untold_stories(world),
        ship=ship and ship_status(world, ship),
        progress=_progress(visit, ship) if ship else 0,
        duties=duties_status(world, ship) if ship else [],
        night_to_start=len(nights) + 1 if nights and not (night_just_began or card) else None,
        lines=latest(visit, _LINES),
        recap=recaps(visit) if nights and (night_just_began or just_opened) else None,
        people=residents(world, ship.place) if ship and ship.place else [],
        notes=[note for note in notes if not note.open],
        chart=system and chart(world, system, lettering=26).svg,
    )
