"""Helms and their pilots on the clock. A kind of helm with a `rating` of its own takes no pilot."""

from msgspec.structs import replace

from voidsail.dice.requests import Attention, Throw
from voidsail.events.helm import HelmFaltered, HelmStarted, HelmStopped, Unseated
from voidsail.model.base import earliest
from voidsail.model.creature import Creature, HelmTime
from voidsail.model.ship import Ship, Stoppage
from voidsail.model.values.helm import Kind
from voidsail.play.ledger import hold
from voidsail.rules.ship import helm, hull, watches
from voidsail.text.durations import ROUND
from voidsail.world import places
from voidsail.world.world import World


def kind_of(world: World, ship: Ship) -> Kind:
    return world.rules.helm.kinds[ship.helm.kind]


def pilot_of(world: World, ship: Ship) -> Creature | None:
    return None if ship.helm.pilot is None else world.creatures.get(ship.helm.pilot)


def turning_pilot(world: World, ship: Ship) -> Creature | None:
    """Who turns the ship in an emergency: the pilot, or else one who is resting."""
    bill = (world.creatures[key] for key in world.muster(ship).pilots)
    ready = (pilot for pilot in bill if watches.has_recovered(_hours(world, pilot), world.now))
    return pilot_of(world, ship) or next((pilot for pilot in ready if pilot.vitals.conscious), None)


def _hours(world: World, pilot: Creature) -> HelmTime:
    """A pilot's time at the helm, with `fit_at` put off until any attuning or timed condition ends."""
    hours = pilot.helm_time
    if pilot.attunes_at is None and not pilot.effects:
        return hours
    ready = max(hours.fit_at or 0, pilot.attunes_at or 0, helm.able_at(pilot, world.rules.helm) or 0)
    return replace(hours, fit_at=ready) if ready else hours


def watch_bill(world: World, ship: Ship) -> watches.Bill:
    return {pilot: _hours(world, world.creatures[pilot]) for pilot in world.muster(ship).pilots}


def fit_pilots(world: World, ship: Ship) -> list[int]:
    """Those on the watch bill who could take the helm now."""
    bill = watch_bill(world, ship).items()
    return [key for key, hours in bill if watches.can_take_watch(hours, world.rules.helm, world.now)]


def pilot_at_quarters(world: World, ship: Ship) -> int | None:
    """Who has the helm as a battle starts: a player character whose station is pilot takes it at once."""
    fit = (world.creatures[key] for key in fit_pilots(world, ship))
    ours = [pilot.id for pilot in fit if pilot.pc and pilot.station == "pilot"]
    return ours[0] if ours and ship.helm.pilot not in ours else ship.helm.pilot


def needs_pilot(world: World, ship: Ship) -> bool:
    """Whether the ship moves only with a pilot in the seat."""
    if ship.fittings and any(wonder.keeps_watch for wonder in ship.magic):
        return False
    return kind_of(world, ship).rating is None and not (ship.tug or world.rules.helm.pilot.runs_unmanned)


def lacks_pilot(world: World, ship: Ship) -> bool:
    """Whether the helm needs a pilot to start it or set a course, and nobody aboard could."""
    if kind_of(world, ship).rating is not None:
        return False
    pilots = [world.creatures[key] for key in world.muster(ship).pilots]
    if needs_pilot(world, ship):
        return not pilots
    attuned = (pilot for pilot in pilots if pilot.attunes_at is None)
    return not any(helm.conditions_allow_work(pilot, world.rules.helm) for pilot in attuned)


def short_handed(world: World, ship: Ship) -> bool:
    return len(world.muster(ship).fit) < ship.hull.min_crew


def _tended(world: World, ship: Ship) -> bool:
    if not kind_of(world, ship).needs_forgemaster:
        return True
    return not short_handed(world, ship) and "forgemaster" in world.muster(ship).stations


def free_to_sail(world: World, ship: Ship) -> bool:
    """Whether nothing holds back the ship, or any that sails with it. Pilots are not considered."""
    for member in world.convoy(ship):
        if (
            not (member.helm.running or member.tug)
            or member.fighting
            or member.works
            or member.waits_at is not None
            or (member.held and not member.leader)
        ):
            return False
    return True


def wants_to_move(world: World, ship: Ship) -> bool:
    """Whether the ship would be moving along its course, if it had pilots."""
    return ship.course is not None and ship.course.legs[0].kind != "stay" and free_to_sail(world, ship)


def moving(world: World, ship: Ship) -> bool:
    if not wants_to_move(world, ship):
        return False
    return all(
        member.helm.pilot is not None or not needs_pilot(world, member) for member in world.convoy(ship)
    )


def cruising(world: World, ship: Ship) -> bool:
    leg = places.leg_of(ship)
    return leg is not None and leg.kind in ("cruise", "crossing") and moving(world, ship)


def seated_pilots(world: World, ship: Ship) -> list[Creature]:
    """The pilots whose ratings count: the one in the seat, and on a shared helm all others who are fit."""
    pilot = pilot_of(world, ship)
    if pilot is None:
        return []
    others = fit_pilots(world, ship) if kind_of(world, ship).shared_divide else ()
    return [pilot, *(world.creatures[key] for key in others if key != pilot.id)]


def working_pilots(world: World, ship: Ship) -> list[Creature]:
    """The pilots whose time at the helm is being counted now."""
    if ship.fighting and ship.helm.running:
        return seated_pilots(world, ship)
    pilot = pilot_of(world, ship)
    return [pilot] if pilot and needs_pilot(world, ship) and moving(world, ship) else []


def restrains(world: World, creature: Creature) -> bool:
    """Whether the creature is working a helm that holds its pilot fast."""
    if not world.rules.helm.pilot.restrained or creature.ship is None or creature.where != "aboard":
        return False
    ship = world.ships[creature.ship]
    if creature.id not in world.muster(ship).pilots or kind_of(world, ship).frees_pilot:
        return False
    return any(pilot.id == creature.id for pilot in working_pilots(world, ship))


def rating(world: World, ship: Ship) -> int:
    pilots = seated_pilots(world, ship)
    levels = [helm.caster_level(pilot.present_traits, world.rules.helm.rating) for pilot in pilots]
    return helm.rating(kind_of(world, ship), levels, ship.helm.rating)


def crack_bonus(world: World, ship: Ship) -> int:
    """What a crew adds to Speed, initiative and attacks, if more than half of it is crack."""
    crew = [hand for hand in world.living(ship) if hand.is_available and hand.role == "crew"]
    if 2 * [hand.traits.quality for hand in crew].count("crack") <= len(crew):
        return 0
    mate = next((hand for hand in crew if hand.station == "first-mate" and world.fit(hand)), None)
    return mate.present_traits.proficiency_bonus if mate else world.rules.helm.speed.crack_without_mate


def speed(world: World, ship: Ship) -> int:
    pilot = pilot_of(world, ship)
    if not ship.helm.running or (pilot is None and kind_of(world, ship).rating is None):
        return 0
    return helm.speed(
        rating(world, ship),
        hull.manoeuvre(ship.hull, world.rules),
        world.rules.helm,
        exhaustion=pilot.vitals.exhaustion if pilot else 0,
        bonus=crack_bonus(world, ship) + sum(wonder.speed for wonder in ship.magic),
        short=short_handed(world, ship),
    )


def burns_crystal(world: World, ship: Ship) -> bool:
    landed = ship.place is not None and not moving(world, ship)
    return ship.helm.crystal is not None and ship.helm.running and not landed


def burns_iron(world: World, ship: Ship) -> bool:
    return kind_of(world, ship).needs_forgemaster and bool(ship.purse or ship.banker) and not ship.tug


def iron(world: World, ship: Ship) -> int:
    """The fuel for a forge in the ship's hold, in tenths of a ton."""
    return sum(lot.tenths for lot in hold.lots_of(ship, world.rules.helm.forge.burns))


def stop(world: World, ship: Ship, why: Stoppage, back_at: int | None = None) -> None:
    if ship.helm.stopped == "missing":
        return
    crystal = 0 if why in ("spent", "drained") and ship.helm.crystal is not None else ship.helm.crystal
    stopped = replace(ship.helm, stopped=why, back_at=back_at, crystal=crystal, running=False)
    world.put(replace(ship, helm=stopped))
    rule = "helm.crystal" if why == "spent" else "helm.stop"
    world.note(ship, HelmStopped(why=why), rule, Attention.NOTABLE)


def start(world: World, ship: Ship) -> None:
    """Start a helm. A kind that can falter does so on a 1, and is out for some rounds."""
    kind, roll = kind_of(world, ship), world.roller(ship)
    if kind.falter_die and roll.total(Throw("helm.kinds", "helm start", f"1d{kind.falter_die}")) == 1:
        rounds = max(1, roll.total(Throw("helm.kinds", "rounds out", kind.falter_rounds)))
        seconds = rounds * (world.rules.combat.round.lasts if ship.fighting else ROUND)
        roll.note(HelmFaltered(seconds=seconds), "helm.kinds")
        world.put(replace(ship, helm=replace(ship.helm, stopped="out", back_at=world.now + seconds)))
    else:
        world.put(replace(ship, helm=replace(ship.helm, stopped=None, back_at=None)))


def due(world: World, ship: Ship) -> int | None:
    """When the helm next comes back, runs out of crystal or iron, or has a change of watch."""
    own, rules = ship.helm, world.rules.helm
    times = [own.back_at, world.now + own.crystal if own.crystal and burns_crystal(world, ship) else None]
    if own.fuel and burns_iron(world, ship) and moving(world, ship):
        times.append(world.now + own.fuel)
    if own.pilot is None or rules.watch:
        at_work = bool(working_pilots(world, ship))
        times.append(watches.next_change(watch_bill(world, ship), own.pilot, at_work, rules, world.now))
    return earliest(*times)


def tick(world: World, ship: Ship) -> None:
    if ship.helm.back_at == world.now:
        world.put(replace(ship, helm=replace(ship.helm, stopped=None, back_at=None)))


def replan(world: World, ship: Ship) -> None:
    """Have the ship's course planned again, since the watches that it counted on have changed."""
    if (leader := world.convoy(world.ships[ship.id])[0]).course:
        world.put(replace(leader, course=replace(leader.course, watch=None)))


def unseat(world: World, creature: Creature, cabin: str | None) -> None:
    """Take a pilot off the helm, if seated, before they are moved to this `cabin` or off the ship."""
    ship = world.ship_of(creature)
    if ship is None or ship.helm.pilot != creature.id:
        return
    if (ship.course or ship.fighting) and not (cabin and kind_of(world, ship).frees_pilot):
        world.roller(creature, ship.id).note(Unseated(ship.name), "helm.seat")
        world.amend(creature, unseated=cabin is not None)  # off the watch bill while in the cabin


def settle(world: World, ship: Ship) -> None:
    """Start or stop the helm, as its crystal, its crew and the ship's state require."""
    own = ship.helm
    if own.crystal == 0 and own.stopped is None:
        stop(world, ship, "spent")
        return
    running = own.stopped is None and not ship.wrecked and _tended(world, ship)
    if running != own.running:
        world.put(replace(ship, helm=replace(own, running=running)))
        if running:
            world.note(ship, HelmStarted(), "air.restart" if world.rules.air.bubble else "helm.pilot")
        elif not ship.wrecked:
            world.note(ship, HelmStopped(why="untended"), "helm.kinds", Attention.NOTABLE)


def elapsed(world: World, ship: Ship, later: Ship, seconds: int) -> Ship:
    """Take from `later` the crystal and iron burnt in these seconds. `ship` is as it was before them."""
    own = ship.helm
    if own.crystal and burns_crystal(world, ship):
        own = replace(own, crystal=own.crystal - seconds)
    if own.fuel and burns_iron(world, ship) and moving(world, ship):
        own = replace(own, fuel=own.fuel - seconds)
    return later if own is ship.helm else replace(later, helm=own)
