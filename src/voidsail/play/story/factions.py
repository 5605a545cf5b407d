"""Factions: who belongs to them, the party's standing with them, and what follows from that."""

from msgspec.structs import replace

from voidsail import limits
from voidsail.dice.requests import Attention
from voidsail.dice.table import keyed_total
from voidsail.errors import Refusal
from voidsail.events.story.world import FactionAdded, FactionJoined, FactionKnown, StandingChanged
from voidsail.model.ledger import Market
from voidsail.model.ship import Ship
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING, Faction
from voidsail.text.names import fold, unused_name
from voidsail.world.world import Thing, World

RULE, DEEDS = "faction.standing", "faction.deeds"
# Given in place of a faction's name, this takes something out of its faction.
NONE = "none"


def put(world: World, faction: Faction) -> None:
    world.update(factions=world.state.factions | {faction.id: faction})


def free_name(world: World, name: str, own: int = 0) -> str:
    """A name for a faction, which no faction but the one with the id `own` has."""
    if fold(name) == NONE:
        raise Refusal(f"{NONE} means no faction at all; choose another name")
    return unused_name(name, (other for other in world.state.factions.values() if other.id != own), "faction")


def add(world: World, name: str, description: str = "", secret: str = "", standing: int = 0) -> Faction:
    """Add a hidden faction."""
    limits.within(len(world.state.factions) + 1, 0, limits.FACTIONS, "the number of factions")
    put(world, faction := Faction(world.new_id(), free_name(world, name), description, secret, standing))
    world.note(faction, FactionAdded())
    return faction


def remove(world: World, faction: Faction) -> None:
    world.update(
        factions={key: other for key, other in world.state.factions.items() if key != faction.id},
        members={key: held_by for key, held_by in world.state.members.items() if held_by != faction.id},
    )


def of(world: World, thing: int | None) -> Faction | None:
    """The faction that a person, ship or place belongs to. A faction's own id gives that faction."""
    return world.state.factions.get(world.state.members.get(thing or 0, thing or 0))


def join(world: World, thing: Thing, faction: Faction | None) -> None:
    members = {key: held_by for key, held_by in world.state.members.items() if key != thing.id}
    world.update(members=dict(sorted((members | ({thing.id: faction.id} if faction else {})).items())))
    if isinstance(thing, Ship) and _is_beaten_by_party(world, thing):
        # The faction bears no grudge for what happened before the ship was its own.
        _count_as_lost(world, [thing.id])
    world.note(thing, FactionJoined(faction.name if faction else None))


def reveal(world: World, faction: Faction) -> None:
    if faction.hidden:
        put(world, replace(faction, hidden=False))
        world.note(None, FactionKnown(faction.name, faction.standing, faction.description), RULE)


def standing_after(faction: Faction, by: int) -> int:
    return max(WORST_STANDING, min(BEST_STANDING, faction.standing + by))


def change_standing(world: World, faction: Faction, by: int, why: str = "", rule: str = RULE) -> None:
    """Move a standing, as far as the scale goes. Players are told, and told `why`, unless it is hidden."""
    if (standing := standing_after(faction, by)) != faction.standing:
        put(world, replace(faction, standing=standing))
        changed = StandingChanged(faction.name, standing, standing - faction.standing, why)
        world.note(None, changed, rule, Attention.SECRET if faction.hidden else Attention.PLAIN)


def holder_of(world: World, market: Market) -> Faction | None:
    """The faction whose market this is. Hidden factions and places do not count: prices would tell."""
    if not world.state.members:
        return None
    for place in (market.seat, market.id):
        if (faction := of(world, place)) and not faction.hidden:
            return faction
    atlas = world.atlas
    towns = [town for town in atlas.ground if atlas.orbiter[town].id == market.id]
    for place in towns + [moon.id for moon in atlas.bodies[market.id].moons]:
        if (faction := of(world, place)) and not faction.hidden and world.knows(place):
            return faction
    return None


def standing_at(world: World, market: Market) -> int:
    return faction.standing if (faction := holder_of(world, market)) else 0


def is_closed(world: World, market: Market) -> bool:
    """Whether the market will sell the party nothing but rations and crystal."""
    faction = holder_of(world, market)
    return faction is not None and faction.standing <= world.rules.faction.doors.closed


def posts_jobs(world: World, market: Market) -> bool:
    faction = holder_of(world, market)
    return faction is None or faction.standing > world.rules.faction.doors.no_jobs


def refuse_if_closed(world: World, market: Market) -> None:
    if is_closed(world, market) and (faction := holder_of(world, market)):
        place = world.atlas.bodies[market.seat].name
        raise Refusal(
            f"{faction.name} has closed {place} to the party; it sells them only rations and crystal"
        )


def _is_beaten_by_party(world: World, ship: Ship) -> bool:
    """Whether the ship has yielded to the party, or was wrecked while fighting them."""
    if world.of_party(world.ships.get(ship.captor or 0)):
        return True
    fighters = world.state.battle.fighters if world.state.battle and ship.wrecked else ()
    side = next((fighter.side for fighter in fighters if fighter.ship == ship.id), None)
    ours = {fighter.side for fighter in fighters if world.of_party(world.ships.get(fighter.ship))}
    return side is not None and bool(ours) and side not in ours


def _count_as_lost(world: World, ships: list[int]) -> None:
    """Remember these ships, with when their battle began, so that their defeat costs standing only once."""
    began_at = world.state.battle.began_at if world.state.battle else world.now
    kept = {key: time for key, time in world.state.lost_ships.items() if key in world.ships}
    world.update(lost_ships=dict(sorted((kept | dict.fromkeys(ships, began_at)).items())))


def settle(world: World, ship: Ship) -> None:
    """Lower a faction's standing when the party beats its ship, once for all its ships in that battle."""
    if ship.id not in world.state.members or (faction := of(world, ship.id)) is None:
        return
    battle, lost, beaten = world.state.battle, world.state.lost_ships, _is_beaten_by_party(world, ship)
    if ship.id in lost:
        if battle and ship.fighting and not beaten and battle.began_at != lost[ship.id]:
            # The ship got away, and this is another battle.
            world.update(lost_ships={key: time for key, time in lost.items() if key != ship.id})
    elif beaten:
        fought = [fighter.ship for fighter in battle.fighters] if battle else []
        fellows = [key for key in fought if ship.id in fought and of(world, key) == faction]
        _count_as_lost(world, [ship.id, *fellows])
        why = f"{'wrecking' if ship.wrecked else 'taking'} {ship.name}"
        change_standing(world, faction, world.rules.faction.deeds.ship_beaten, why, DEEDS)


def _system_of(world: World, member: int) -> int | None:
    """The system where a faction's member gives it a presence. A wreck or a party's ship gives none."""
    if ship := world.ships.get(member):
        return None if ship.beyond or ship.wrecked or world.of_party(ship) else ship.system
    person = world.creatures.get(member)
    system = world.atlas.system.get(person.body or 0 if person else member)
    return system.id if system else None


def enlist_hunter(world: World, ship: Ship, theme: str) -> None:
    """Give a newly staged raider, some of the time, to a faction of its system that hates the party."""
    rule = world.rules.faction.hunters
    if theme not in rule.themes or ship.beyond:
        return
    members, factions = world.state.members, world.state.factions.values()
    present = {members[key] for key in members if _system_of(world, key) == ship.system}
    foes = [faction for faction in factions if faction.id in present and faction.standing <= rule.standing]
    # These dice use up no stream, so that a hidden faction cannot change which encounters follow.
    secret, key = world.state.secret, f"hunter:{ship.id}"
    if foes and keyed_total(secret, key, "1d100") <= rule.percent:
        join(world, ship, foes[keyed_total(secret, f"{key}:whose", f"1d{len(foes)}") - 1])
