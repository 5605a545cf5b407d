"""Taking a beaten ship, and sifting a wreck."""

from collections.abc import Sequence

from msgspec.structs import replace

from voidsail.events.battle.prizes import PrizeTaken, Salvaged, WarnStranded
from voidsail.events.ledger import say_lot
from voidsail.model.creature import Creature, Role
from voidsail.model.ship import Ship
from voidsail.play.crew import roster
from voidsail.play.ledger import hold, morale, purses, yard
from voidsail.play.ship import fleet, helms
from voidsail.play.voyage import convoys
from voidsail.text.money import in_tons
from voidsail.text.names import short_list
from voidsail.world import party, places
from voidsail.world.world import World

PRIZE, SALVAGE = "combat.prize", "combat.salvage"


def has_yielded(ship: Ship) -> bool:
    """Whether the ship has struck its colours. A prize that has been taken flies its captor's."""
    return ship.captor is not None and not ship.allegiance.prize


def cannot_plunder(world: World, ship: Ship) -> str | None:
    """Why a ship can neither take a prize nor salvage a wreck now, if it cannot."""
    battle = world.state.battle
    if ship.wrecked:
        return f"{ship.name} is a wreck itself"
    for other in world.onstage() if has_yielded(ship) else ():
        in_charge = other.id == ship.captor and not (other.wrecked or has_yielded(other))
        if in_charge and places.beside(world, ship, other):
            return f"{ship.name} has surrendered, and is in the hands of {other.name}"
    for fighter in battle.fighters if battle and battle.winner else ():
        if fighter.ship == ship.id and battle and fighter.side != battle.winner:
            return f"{ship.name} has lost the battle"
    return None


def can_take(world: World, captor: Ship, ship: Ship) -> bool:
    beaten = has_yielded(ship) or not world.muster(ship).fit
    # A captured ship of the party's joins no other fleet, so only its course shows that it was taken.
    led_away = ship.captor == captor.id and ship.leader == world.convoy(captor)[0].id
    return beaten and not (world.allied(captor, ship) or led_away or ship.wrecked or ship.offstage)


def can_salvage(ship: Ship) -> bool:
    return (ship.wrecked or ship.derelict) and not ship.sifted


def _spare_pilot(world: World, captor: Ship) -> list[Creature]:
    """One conscious pilot besides the captor's own, if it has any. A player character is sent last."""
    pilots = [world.creatures[key] for key in world.muster(captor).pilots]
    spare = [pilot for pilot in pilots if pilot.id != (captor.helm.pilot or pilots[0].id)]
    awake = [pilot for pilot in spare if pilot.vitals.conscious]
    return sorted(awake, key=lambda pilot: pilot.pc)[:1]


def _spare_hands(world: World, captor: Ship, prize: Ship, pilots: int) -> list[Creature]:
    """Hands to make up the prize's minimum crew with the `pilots` sent, while the captor keeps its own."""
    muster = world.muster(captor)
    hands = [world.creatures[key] for key in muster.fit if key in muster.hands and key not in muster.pilots]
    count = min(len(muster.fit) - pilots - captor.hull.min_crew, prize.hull.min_crew - pilots)
    return hands[::-1][: max(0, count)]


def take(world: World, captor: Ship, prize: Ship, named: Sequence[Creature] = ()) -> None:
    """Make a prize of a beaten ship: take its coin, imprison its crew, send the `named` or spare hands."""
    purses.take_coin_of(world, captor, prize, f"the coin of {prize.name}", PRIZE)
    # A ship that is home to the party stays theirs, and so must learn nothing of its captor's purse.
    lost_by_party = world.of_party(prize)
    keeps_colours = prize.id in party.homes(world.state)
    beaten = [foe for foe in world.living(prize) if not (foe.pc or foe.hidden or foe.role == "passenger")]
    for prisoner in beaten:
        if prisoner not in named:
            world.amend(prisoner, role="prisoner")
    tows = (
        convoys.can_tow(world, captor, prize)
        and not captor.tug
        and all(member.tug != captor.id for member in world.convoy(captor))
    )
    # Nobody is sent, unasked, into air that kills or onto a ship that must be left behind.
    livable = prize.air.quality not in ("deadly", "none")
    self_steering = helms.kind_of(world, prize).rating is not None
    wants_pilot = livable and prize.helm.running and not (named or self_steering)
    pilot = _spare_pilot(world, captor) if wants_pilot else []
    steered = pilot or (prize.helm.running and self_steering)
    spare = [*pilot, *_spare_hands(world, captor, prize, len(pilot))] if livable and (steered or tows) else []
    crew = [*named] or spare
    morale.carry_over(world, crew, prize)
    for hand in crew:
        helms.unseat(world, hand, None)
        world.amend(hand, ship=prize.id, body=None, where="aboard", cabin=None, drift=None, role="crew")
        if hand.station == "pilot" or hand in pilot:
            world.amend(hand, station="pilot")
    if not keeps_colours:
        fleet.add_to_fleet(world, prize, captor, prize=True)
        if prize.rations is None and captor.rations is not None:
            # Ships of a fleet share food, so one that did not count it would feed the rest for ever.
            world.amend(prize, rations=0)
    helm = replace(world.ships[prize.id].helm, bill=(), pilot=None)
    convoys.disband(world, prize)
    world.amend(
        prize,
        captor=captor.id,
        helm=helm,
        boards=False,
        derelict=prize.derelict and prize.helm.stopped == "broken",
        course=None,
        position=places.position(world, prize),
    )
    officers = short_list(hand.name for hand in crew if hand.pc or hand in pilot or hand.station)
    world.roller(captor, prize.id).note(PrizeTaken(prize.name, len(beaten), len(crew), officers), PRIZE)
    if lost_by_party:
        world.tell_players()
    prize = world.ships[prize.id]
    sails = prize.helm.running and (self_steering or bool(world.muster(prize).pilots))
    if sails or tows:
        convoys.join(world, prize, world.ships[captor.id], towed=not sails)
    else:
        world.note(prize, WarnStranded(), "travel.tow")
    roster.check_newcomers(world, world.ships[prize.id])


def salvage(world: World, ship: Ship, wreck: Ship, role: Role | None = None) -> None:
    """Take a wreck's survivors, coin and helm, and the share of its cargo that survives and fits."""
    found, allied, lost_by_party = [], world.allied(ship, wreck), world.of_party(wreck)
    strangers: Role = role or ("prisoner" if wreck.wrecked and not wreck.derelict else "passenger")
    living = [creature for creature in world.living(wreck) if not creature.fall]
    morale.carry_over(world, living, ship)
    for creature in living:
        new_role = creature.role if allied else "crew" if creature.pc and world.of_party(ship) else strangers
        world.amend(creature, ship=ship.id, where="aboard", cabin=None, drift=None, role=new_role)
    spare = [] if wreck.helm.stopped == "missing" else [yard.spare_helm(wreck.helm.kind)]
    for lot in (*wreck.hold, *spare):
        tenths = min(lot.tenths * world.rules.combat.salvage.percent // 100, hold.free_tenths(world, ship))
        if tenths or not lot.tenths:  # what weighs nothing is always saved
            saved = replace(hold.part_of(lot, tenths), job=None, paid=0, bought=None)
            hold.transship(world, wreck, ship, saved)
            found.append(say_lot(lot.name, in_tons(tenths)))
    helm = replace(wreck.helm, stopped="missing", running=False)
    world.amend(wreck, hold=(), jobs=(), helm=helm, sifted=True)
    seen = sum(not creature.hidden for creature in living)
    world.roller(ship, wreck.id).note(Salvaged(wreck.name, short_list(found), seen), SALVAGE)
    if lost_by_party:
        world.tell_players()
    purses.take_coin_of(world, ship, wreck, f"the coin of {wreck.name}", SALVAGE)
    roster.check_newcomers(world, world.ships[ship.id])
