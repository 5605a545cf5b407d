"""What players may see."""

from collections.abc import Iterable
from itertools import islice, takewhile

from msgspec.structs import replace

from voidsail.model.chart.system import System, Town
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.play.crew.unfelt import as_felt
from voidsail.play.ledger import purses
from voidsail.play.story.threads import open_threads
from voidsail.rules.voyage.known import charted, known_towns
from voidsail.views.battle.document import battle_view
from voidsail.views.battle.shapes import BattleView
from voidsail.views.chart.gazetteer import Entry, gazetteer
from voidsail.views.documents import only_fields_of
from voidsail.views.ledger.holdings import known_market
from voidsail.views.ledger.market import last_seen, market_status
from voidsail.views.ledger.purse import postings, purse_status
from voidsail.views.ledger.shapes import PurseStatus
from voidsail.views.ledger.wonders import wonders_for_sale
from voidsail.views.log.events import players_log
from voidsail.views.log.lines import folded_lines
from voidsail.views.log.screen import newest_first
from voidsail.views.melee.document import melee_view
from voidsail.views.pictures.lists import shown_pictures
from voidsail.views.players import just_now
from voidsail.views.players.shapes import (
    Character,
    Companion,
    KnownBody,
    KnownSystem,
    KnownTown,
    OwnRoll,
    PlayersView,
    PublicThread,
    SharedView,
    ShownChoice,
    ShownScene,
)
from voidsail.views.players.ships import foreseen, ship_for_players
from voidsail.views.players.station import answered, station
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.dates import local_time, today
from voidsail.views.status.notes import notes_status
from voidsail.views.status.pending import waiting_rolls
from voidsail.views.story.arrival import shown_sight
from voidsail.views.story.factions import known_factions
from voidsail.views.story.told import jobs_offered, news_heard, people_met
from voidsail.world.world import World

_LINES = 40
# How far back the log is read, to fill those lines.
_EVENTS = 400


def as_players_know_it(world: World, stowaway: int | None = None) -> World:
    """The world as players suppose it to be, so that no head count, chance or forecast gives a secret away.

    Stowaways are left out, except the `stowaway` who is looking. So are the effects of secret checks.
    """
    everyone = world.creatures.items()
    known = {key: as_felt(creature) for key, creature in everyone if key == stowaway or not creature.hidden}
    return world if known == world.creatures else World(replace(world.freeze(), creatures=known))


def home_system(world: World) -> System | None:
    """The real system that the party is in, if they have it on their chart."""
    ship, known = world.party_ship, charted(world.state)
    here = ship.system if ship else next(iter(known), None)
    return world.state.systems[here] if here in known and not (ship and ship.beyond) else None


def _town(town: Town) -> KnownTown:
    return KnownTown(name=town.name, remarks=list(filter(None, (town.description, town.notes, town.secret))))


def _body(entry: Entry, towns: list[Town]) -> KnownBody:
    """The entry and `towns` must be as players know them, with any notes and secrets not revealed blank."""
    return only_fields_of(
        KnownBody,
        entry,
        remarks=list(entry.remarks),
        moons=[_body(moon, towns) for moon in entry.moons],
        towns=[_town(town) for town in towns if town.on == entry.id],
    )


def _system(world: World) -> KnownSystem | None:
    if (real := home_system(world)) is None:
        return None
    read = gazetteer(charted(world.state)[real.id], world.rules, world.now, players=True)
    towns = known_towns(world.state)
    bodies = [_body(entry, towns) for entry in read.entries]
    return only_fields_of(KnownSystem, read, remarks=list(read.remarks), bodies=bodies)


def _battle(world: World) -> BattleView | None:
    """The players' battle. Ships are numbered afresh, since gaps in the ids would count hidden things."""
    if (battle := battle_view(world, players=True)) is not None:
        numbers = {old: new for new, old in enumerate(sorted(ship.id for ship in battle.ships), 1)}
        for ship in battle.ships:
            ship.id = numbers[ship.id]
        if battle.turn:
            battle.turn.id = numbers.get(battle.turn.id, 0)
    return battle


def _scene(world: World) -> ShownScene | None:
    if not ((current := world.state.scene) and current.shown):
        return None
    from voidsail.model.story.scenes import decode_scene
    from voidsail.views.status.scene import backers

    scene = decode_scene(current.text)
    choices = [
        ShownChoice(label=choice.label, backers=backers(world, current, number))
        for number, choice in enumerate(scene.choices, 1)
    ]
    return only_fields_of(ShownScene, scene, choices=choices)


def _in_play(world: World, creature: Creature) -> bool:
    return creature.pc and not world.is_offstage(creature)


def _ledger(world: World, entries: Iterable[tuple[int, Event]]) -> PurseStatus | None:
    if (ship := world.party_ship) is None or purses.purse_of(world, ship) is None:
        return None
    told = postings(islice(players_log(world.state, entries), _LINES))
    return purse_status(world, ship, told, players=True)


def recent_news(world: World, latest: Iterable[tuple[int, Event]]) -> list[tuple[int, Event]]:
    """The players' latest events, newest first, never stopping part way through a command's second."""
    log = players_log(world.state, latest)
    told = list(islice(log, _EVENTS))
    moment = [(revision, event.seconds) for revision, event in told[-1:]]
    return [*told, *takewhile(lambda entry: (entry[0], entry[1].seconds) in moment, log)]


def shared_view(
    world: World, told: list[tuple[int, Event]], purse_log: Iterable[tuple[int, Event]] = ()
) -> SharedView:
    """What all players see. `told` is their log, newest first; `purse_log` may still hold secret events."""
    world = as_players_know_it(world)
    market = known_market(world, world.party_ship) if world.party_ship else None
    ships = [ship for ship in world.ships.values() if world.of_party(ship)]
    party = [creature for creature in world.creatures.values() if _in_play(world, creature)]
    threads = notes_status(world, open_threads(world.state))
    waiting = {roll.who for roll in world.state.pending.waiting} if world.state.pending else set()
    return SharedView(
        seconds=world.now,
        date=world.calendar.say(world.now),
        ships=[ship_for_players(world, ship) for ship in ships],
        coming=foreseen(world, ships),
        party=[only_fields_of(Companion, creature_status(world, creature)) for creature in party],
        waiting_for=", ".join(creature.name for creature in party if creature.id in waiting) or None,
        system=_system(world),
        battle=_battle(world),
        melee=melee_view(world, players=True),
        scene=_scene(world),
        sight=shown_sight(world),
        calendar=today(world),
        local=local_time(world, players=True),
        threads=[only_fields_of(PublicThread, note) for note in threads if note.public],
        factions=known_factions(world),
        people=people_met(world),
        news=news_heard(world),
        pictures=shown_pictures(world),
        job_offers=jobs_offered(world, players=True),
        ledger=_ledger(world, purse_log),
        market=market_status(world, market) if market else None,
        wonders=wonders_for_sale(world, market, world.party_ship),
        markets_seen=last_seen(world, but=[market.id] if market else []),
        log=just_now.told_lines(newest_first(told, world.calendar, _LINES)),
        just_now=just_now.told_lines(folded_lines(just_now.latest_events(world, told), world.calendar)),
    )


def own_view(
    world: World, shared: SharedView, told: list[tuple[int, Event]], revision: int, character: int | None
) -> PlayersView:
    """The shared view, with what is for one `character` alone. None is the onlookers."""
    world = as_players_know_it(world, character)
    creature = world.creatures.get(character or 0)
    rolls = (
        only_fields_of(OwnRoll, roll)
        for roll in waiting_rolls(world.state)
        if creature and roll.who == creature.name
    )
    return only_fields_of(
        PlayersView,
        shared,
        revision=revision,
        roll=next(rolls, None),
        answered=answered(world.state, creature) if creature else None,
        last_rolls=just_now.told_lines(just_now.last_rolls(world, told, creature)) if creature else [],
        for_you=just_now.for_player(world, told, creature),
        station=station(world, creature) if creature else None,
        character=only_fields_of(Character, creature_status(world, creature)) if creature else None,
    )
