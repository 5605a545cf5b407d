"""The named people of a campaign, and the passengers that scenes bring aboard."""

from msgspec.structs import replace

from voidsail.events.story.scenes import PassengerLeft
from voidsail.events.story.world import PersonMet
from voidsail.model.creature import Creature, Role
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Met, Passage, Roles
from voidsail.play.crew import roster
from voidsail.play.ledger import jobs, markets
from voidsail.play.ship import helms
from voidsail.play.story import cast
from voidsail.rules.combat import crews
from voidsail.text.ids import read_ids
from voidsail.text.names import fold, group_name
from voidsail.world.world import World

RULE = "travel.scene"


def has_met(world: World, person: Creature) -> bool:
    """Whether the party has met this person, and knows their present name and description."""
    met = world.state.met.get(person.id)
    return met is not None and (met.name, met.told) == (person.name, person.description)


def meet(world: World, person: Creature) -> None:
    """Put a person on the players' list, with their description."""
    if not has_met(world, person):
        met = world.state.met | {person.id: Met(person.name, world.now, person.description)}
        world.update(met=dict(sorted(met.items())))
        world.note(None, PersonMet(person.name, person.description))


def called(world: World, text: str, roles: Roles) -> Creature | None:
    """The person whom a scene means by a role, an id or a name. A name never means a player character."""
    person = cast.exactly(world, "person", text, roles)
    is_namesake = isinstance(person, Creature) and person.pc and fold(person.name) == fold(text)
    return person if isinstance(person, Creature) and not is_namesake else None


def name_to_make(text: str, roles: Roles) -> str | None:
    """The name for someone who is to be made, or None if the text is an id, or a role that has one."""
    if role := cast.role_called(text, roles):
        return None if roles[role].id else roles[role].name
    return None if read_ids(text) else text


def exists_or_did(world: World, text: str, roles: Roles) -> bool:
    name = name_to_make(text, roles)
    return name is None or fold(name) in world.state.named or called(world, text, roles) is not None


def remember(world: World, name: str, person: Creature) -> None:
    """From now on, a scene that gives this name means this person."""
    world.update(named=world.state.named | {fold(name): person.id})


def add_resident(world: World, name: str, home: int, told: str = "", secret: str = "") -> Creature:
    """Make someone who lives at a place, and waits there offstage. Players are `told` when they meet."""
    roster.check_headcount(world, 1)
    traits = crews.sailor(world.rules.combat.bare.quality, world.rules.combat)
    return roster.enlist(world, None, name, traits, where="ashore", body=home, description=told, notes=secret)


def bring_aboard(world: World, person: Creature, ship: Ship, role: Role) -> Creature:
    """Move a person from wherever they are, onstage or off, to the deck of this ship."""
    world.keep_offstage_frozen()
    helms.unseat(world, person, None)
    if person.station == "captain" and (own := world.ship_of(person)) and own.id != ship.id:
        world.amend(own, away_captain=person.id)
    world.amend(person, ship=ship.id, body=None, where="aboard", cabin=None, trapped=None, fishing=None)
    world.amend(person, role=role, offstage=False, hidden=False, station=None)
    return world.creatures[person.id]


def book_passage(world: World, ship: Ship, riders: list[Creature], to: int | None) -> None:
    passage = Passage(to, ship.place and markets.key_of(world, ship.place))
    booked = world.state.passengers | {rider.id: passage for rider in riders}
    world.update(passengers=dict(sorted(booked.items())))


def _has_arrived(world: World, ship: Ship, passage: Passage) -> bool:
    if ship.place is None or ship.fighting or world.state.melee:
        return False
    if passage.to in world.atlas.bodies:
        return jobs.has_reached(world, ship.place, passage.to or 0)
    market = markets.market_of(world, ship)
    return market is not None and market.id != passage.boarded and not markets.is_hideout(world, ship.place)


def _is_named(world: World, person: Creature) -> bool:
    return person.id in world.state.met or person.id in world.state.named.values()


def _land(world: World, place: int, riders: list[Creature]) -> None:
    """Put passengers ashore. A named one lives there from now on, and can be in a scene again."""
    groups: dict[str, list[Creature]] = {}
    for rider in riders:
        groups.setdefault(rider.name if _is_named(world, rider) else group_name(rider.name), []).append(rider)
    for name, (first, *others) in groups.items():
        roll = world.roller(replace(first, name=name) if others else first, place)
        roll.note(PassengerLeft(world.atlas.bodies[place].name, 1 + len(others)), RULE)
    for rider in riders:
        if _is_named(world, rider):
            helms.unseat(world, rider, None)
            world.keep_offstage_frozen()
            world.amend(rider, ship=None, body=place, where="ashore", cabin=None, offstage=True)
        else:
            roster.dismiss(world, rider)


def settle(world: World, ship: Ship) -> None:
    """Land the passengers who have arrived. One who has signed on, been seized or died is bound nowhere."""
    if not world.state.passengers or ship.offstage:
        return
    kept, arrived = {}, []
    for key, passage in world.state.passengers.items():
        rider = world.creatures.get(key)
        if not rider or rider.role != "passenger" or rider.pc or rider.vitals.dead or rider.where == "ashore":
            continue
        if rider.ship != ship.id:
            kept[key] = passage
        elif rider.is_available and _has_arrived(world, ship, passage):
            arrived.append(rider)
        else:
            # Once the ship has sailed, even the market where they boarded will do.
            kept[key] = passage if ship.place else replace(passage, boarded=None)
    if kept != world.state.passengers:
        world.update(passengers=kept)
    if arrived and ship.place:
        _land(world, ship.place, arrived)
