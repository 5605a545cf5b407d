"""Damage to a ship in battle, and critical effects."""

from msgspec.structs import replace

from voidsail.battle.fight import Fight
from voidsail.dice import lots
from voidsail.dice.requests import Attention, Throw
from voidsail.dice.table import roll_purpose
from voidsail.events.battle.fight import (
    CriticalAgain,
    CriticalRolled,
    CriticalSpared,
    Dodged,
    FiresOut,
    Footing,
    ShipAfire,
    ShipHalved,
    ShipShaken,
    ShipSlowed,
    WeaponOut,
)
from voidsail.model.battle import Lasting
from voidsail.model.creature import Creature, Vitals
from voidsail.model.ship import Ship
from voidsail.model.values.combat import CriticalEffect
from voidsail.play.crew import creatures
from voidsail.play.ship import mishaps
from voidsail.rules.combat import crews, guns
from voidsail.rules.creature import vitals
from voidsail.rules.creature.moment import Moment, save
from voidsail.rules.ship import hull
from voidsail.world import places
from voidsail.world.world import World

RULE = "combat.critical"


def damage(
    fight: Fight, ship: int, amount: int, kind: str | None, rule: str, *, threshold: bool = True
) -> int:
    """Damage a ship or a monster, and return the hit points that it lost."""
    if not fight.is_ship(ship):
        return _damage_monster(fight, fight.world.creatures[ship], amount, kind, rule)
    world, before = fight.world, fight.world.ships[ship]
    after = hull.damage(before, amount, kind, rule, world.rules, world.roller(before), threshold=threshold)
    world.put(after)
    _aftermath(fight, before, after)
    return max(0, before.hp - after.hp)


def _damage_monster(fight: Fight, monster: Creature, amount: int, kind: str | None, rule: str) -> int:
    world, now = fight.world, creatures.moment_of(fight.world, monster)
    after = vitals.hurt(monster.vitals, now, amount, kind, rule)
    if after.hp:
        # Nothing on the clock follows from a monster's wounds, so they need no settling.
        world.creatures[monster.id] = replace(monster, vitals=after)
    else:
        world.put(replace(monster, vitals=after if after.dead else vitals.die(after, now, "combat.monster")))
        fight.settle()
    return monster.vitals.hp - after.hp


def _aftermath(fight: Fight, before: Ship, after: Ship) -> None:
    """After damage: take stock of a wreck, or roll a critical for a ship first brought to half."""
    if after.wrecked:
        fight.settle()
    elif hull.first_halved(before, after, fight.world.rules):
        fight.world.put(replace(after, halved=True))
        fight.note(after.id, ShipHalved(), "combat.half")
        critical(fight, after.id, before.hp - after.hp)


def hole(fight: Fight, ship: int) -> None:
    world = fight.world
    if mishaps.hole(world, world.ships[ship], 1).wrecked or world.rules.air.holed:
        fight.settle()


def crash(fight: Fight, *ships: int) -> None:
    world = fight.world
    before = [world.ships[key] for key in ships]
    for ship in before:
        mishaps.crash(world, ship, _next_round_for(fight, ship.id))
    fight.settle()
    for ship in before:
        if not fight.over:
            _aftermath(fight, ship, world.ships[ship.id])


def _next_round_for(fight: Fight, ship: int) -> int:
    """When the round begins in which the ship next has a turn."""
    done = list(fight.fighters).index(ship) < fight.played
    return fight.began_at + done * fight.rules.round.lasts


def can_burn(ship: Ship | None) -> bool:
    return ship is not None and hull.burns(ship) and ship.air.quality != "none" and not ship.wrecked


def ignite(fight: Fight, ship: int) -> None:
    fight.change(ship, fires=fight.fighters[ship].fires + 1)
    fight.seen(ship, ShipAfire(fires=fight.fighters[ship].fires), RULE)


def burn(fight: Fight, ship: int) -> None:
    """Deal a round's damage for each fire aboard, or put them all out if the ship can no longer burn."""
    world, own = fight.world, fight.world.ships[ship]
    if not can_burn(own):
        fight.change(ship, fires=0, dousing=None)
        fight.seen(ship, FiresOut(), "air.fire")
        return
    roll, fire = world.roller(own), Throw(RULE, "fire damage", fight.rules.critical.fire)
    amount = sum(roll.total(fire) for _ in range(fight.fighters[ship].fires))
    flow = world.rules.travel.flow if places.realm(world, own.beyond) == "flow" else None
    rule = "travel.flow" if flow else RULE
    damage(fight, ship, amount * (flow.flame_times if flow else 1), "fire", rule, threshold=False)


def _roll_rounds(fight: Fight, ship: int) -> int:
    return max(1, fight.dice_of(ship).total(Throw(RULE, "rounds", fight.rules.critical.rounds)))


def slow(fight: Fight, ship: int) -> None:
    speed_lost = max(0, fight.dice_of(ship).total(Throw(RULE, "Speed lost", fight.rules.critical.speed_loss)))
    loss = Lasting(speed_lost, _roll_rounds(fight, ship))
    fight.change(ship, slowed=(*fight.fighters[ship].slowed, loss))
    fight.note(ship, ShipSlowed(speed=fight.speed(ship), rounds=loss.turns), RULE)


def shake(fight: Fight, ship: int) -> None:
    fell = []

    def brace(world: World, creature: Creature) -> None:
        now = creatures.moment_of(world, creature)
        passed = save(creature.vitals, now, "dex", fight.rules.critical.dc, RULE).passed
        now.roll.note(Footing(passed=passed), RULE, Attention.PLAIN if creature.pc else Attention.ROUTINE)
        if not passed:
            fight.floor(ship, creature.id, "prone")
            fell.append(creature.id)

    with roll_purpose("to keep their feet"):
        fight.world.together(fight.company(ship).hands, brace)
    fight.note(ship, ShipShaken(fell=len(fell)), RULE)


def deck(fight: Fight, ship: int, *, below: bool = False) -> list[int]:
    """The living who are on deck, or below it. A stowaway is not among them, since the die would count it."""
    world, company, came_up = fight.world, fight.company(ship), fight.fighters[ship].on_deck
    posts = {holder: post for post, holder in company.holders.items()}
    posts |= dict.fromkeys(company.pilots, "pilot")
    found = []
    for hand in world.crew(world.ships[ship]):
        if hand.is_available and not hand.vitals.dead:
            belongs_below = crews.below_deck(hand, (hand.station, posts.get(hand.id)), fight.rules)
            if below == (belongs_below and hand.id not in came_up):
                found.append(hand.id)
    return found


def gun_crews(fight: Fight, ship: int) -> list[list[int]]:
    """Who is at each weapon. Plain hands on deck serve before officers and those below."""
    company, everyone, below = fight.company(ship), fight.world.creatures, deck(fight, ship, below=True)
    officers = set(company.holders.values())
    hands = sorted(company.hands, key=lambda hand: (hand in below, hand in officers, everyone[hand].pc))
    found = []
    for gun in guns.manned(company.guns, len(hands)):
        found.append(hands[: gun.crew])
        del hands[: gun.crew]
    return found


def _those_near(fight: Fight, ship: int, victim: int, below: bool) -> list[int]:
    """Who shares a victim's danger: those in the same cabin below, or at the same weapon on deck."""
    everyone = fight.world.creatures
    if below:
        cabin = everyone[victim].cabin
        return [hand for hand in deck(fight, ship, below=True) if cabin and everyone[hand].cabin == cabin]
    crew = next((crew for crew in gun_crews(fight, ship) if victim in crew), [])
    gunner = fight.company(ship).holders.get("gunner")
    group = [*crew, gunner] if crew and gunner and gunner not in crew else crew
    on_deck = deck(fight, ship)
    return [hand for hand in group if hand in on_deck]


def _wound(fight: Fight, ship: int, dealt: int, below: bool) -> None:
    """A critical hit wounds one creature, by no more than was `dealt` to the hull. Those near it save."""
    world, rule, roll = fight.world, fight.rules.critical, fight.dice_of(ship)
    victim = lots.pick(roll, deck(fight, ship, below=below), RULE)
    group = [hand for hand in _those_near(fight, ship, victim, below) if hand != victim]
    amount = min(dealt, roll.total(Throw(RULE, "wound", rule.wound)))

    def wounded(life: Vitals, moment: Moment) -> Vitals:
        return vitals.hurt(life, moment, amount, None, RULE)

    def dodged(life: Vitals, moment: Moment) -> Vitals:
        if not save(life, moment, "dex", rule.dc, RULE).passed:
            return wounded(life, moment)
        moment.roll.note(Dodged(), RULE)
        return life

    creatures.affect(world, world.creatures[victim], wounded)
    world.together(group, lambda world, hand: creatures.affect(world, hand, dodged))
    fight.settle()


def _working_weapons(fight: Fight, ship: int) -> list[int]:
    out = {jam.what for jam in fight.fighters[ship].jammed}
    weapons = fight.world.ships[ship].weapons
    return [at for at, mounted in enumerate(weapons) if guns.is_intact(mounted) and at not in out]


def _possible(fight: Fight, ship: int, effect: CriticalEffect) -> bool:
    if effect == "fire":
        return can_burn(fight.world.ships[ship])
    if effect == "slowed":
        return fight.speed(ship) > fight.rules.critical.least_speed
    if effect == "weapon":
        return bool(_working_weapons(fight, ship))
    return effect not in ("deck", "below") or bool(deck(fight, ship, below=effect == "below"))


def critical(fight: Fight, ship: int, dealt: int) -> None:
    """Roll on the critical table against a ship that has just taken this damage."""
    world, table = fight.world, fight.rules.critical.table
    if not fight.is_ship(ship):
        return
    if fight.fighters[ship].battened:
        fight.seen(ship, CriticalSpared(), "combat.engineer")
        return
    if not any(_possible(fight, ship, effect) for effect in table):
        return
    roll, die = fight.dice_of(ship), Throw(RULE, "critical effect", f"1d{len(table)}")
    while not _possible(fight, ship, effect := table[roll.total(die) - 1]):
        # Only the ship's own side hears this, since a result that cannot apply gives away its figures.
        roll.note(CriticalAgain(effect=effect), RULE)
    fight.seen(ship, CriticalRolled(effect=effect), RULE)
    if effect == "weapon":
        weapon = lots.pick(roll, _working_weapons(fight, ship), RULE, "which weapon")
        jam = Lasting(weapon, _roll_rounds(fight, ship))
        fight.change(ship, jammed=(*fight.fighters[ship].jammed, jam))
        fight.note(ship, WeaponOut(weapon=world.ships[ship].weapons[weapon].name, rounds=jam.turns), RULE)
    elif effect == "shock":
        mishaps.shock(world, world.ships[ship], dealt, _next_round_for(fight, ship))
        fight.settle()
    elif effect in ("deck", "below"):
        _wound(fight, ship, dealt, effect == "below")
    else:
        {"fire": ignite, "shaken": shake, "holed": hole, "slowed": slow}[effect](fight, ship)
