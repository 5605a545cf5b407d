"""The actions of the engineer, the first mate, the magic officer and the cook."""

from typing import get_args

from msgspec.structs import replace

from voidsail.battle import harm
from voidsail.battle.attacks import target_of, use_help, use_meal
from voidsail.battle.fight import ActionCall, Deed, Fight
from voidsail.dice.requests import Attention, Throw, edge
from voidsail.errors import Refusal
from voidsail.model.battle import Meal, Post, Sighting
from voidsail.model.traits import modifier
from voidsail.play.crew import creatures
from voidsail.rules.combat import crews, guns
from voidsail.rules.creature import vitals
from voidsail.rules.ship import hull
from voidsail.text.numbers import plural

ENGINEER, MATE, OFFICER, COOK = "combat.engineer", "combat.first_mate", "combat.magic_officer", "combat.cook"
SIGHTINGS: tuple[Sighting, ...] = get_args(Sighting)
# The stations that make a roll for a meal to add to.
ROLLERS: tuple[Post, ...] = ("gunner", "pilot", "magic-officer")
_QUARTERS = ("all but broken", "badly damaged", "damaged", "scarred", "sound")


def patch(fight: Fight, order: ActionCall) -> Deed:
    ship = fight.world.ships[fight.acting.ship]
    if not ship.holes:
        raise Refusal(f"{ship.name} has no hole to patch; choose another action")

    def deed() -> None:
        count = min(ship.holes, fight.rules.engineer.holes * (1 + use_help(fight, ship.id, "engineer")))
        fight.world.put(replace(ship, holes=ship.holes - count))
        fight.note(ship.id, "holes-patched", ENGINEER, count=count, holes=ship.holes - count)

    return deed


def batten_down(fight: Fight, order: ActionCall) -> Deed:
    ship = fight.acting.ship

    def deed() -> None:
        fight.change(ship, battened=True)
        fight.note(ship, "battened", ENGINEER, Attention.ROUTINE)

    return deed


def douse(fight: Fight, order: ActionCall) -> Deed:
    own = fight.fighters[fight.acting.ship]
    if not own.fires:
        raise Refusal(f"{fight.name(own.ship)} is not on fire; choose another action")

    def deed() -> None:
        throw = Throw(ENGINEER, "rounds of dousing", fight.rules.engineer.douse, own=True)
        needed = own.dousing or fight.dice(own.ship, "engineer").total(throw)
        left = max(0, needed - 1 - use_help(fight, own.ship, "engineer"))
        fight.change(own.ship, dousing=left or None, fires=own.fires if left else 0)
        fight.note(own.ship, "dousing", ENGINEER, rounds=left)
        if not left:
            fight.seen(own.ship, "fires-out", ENGINEER)

    return deed


def rally(fight: Fight, order: ActionCall) -> Deed:
    world, ship = fight.world, fight.acting.ship
    fallen, points = fight.company(ship).fallen, fight.rules.first_mate.rally_hp
    if not fallen:
        raise Refusal(f"nobody aboard {fight.name(ship)} is dying or stable; choose another action")

    def deed() -> None:
        fight.note(ship, "rallied", MATE, count=len(fallen))
        for one in fallen:
            creatures.affect(world, world.creatures[one], lambda v, m: vitals.heal(v, m, points, MATE))
            fight.floor(ship, one, "prone")
        fight.settle()

    return deed


def _manned(fight: Fight, ship: int, post: Post) -> None:
    if post not in fight.company(ship).holders:
        raise Refusal(f"{fight.name(ship)} has no {post.replace('-', ' ')}; name another --station")


def lend_a_hand(fight: Fight, order: ActionCall) -> Deed:
    ship, post = fight.acting.ship, order.stations[0] if order.stations else "gunner"
    if len(order.stations) > 1 or post == "first-mate":
        raise Refusal("the first mate lends a hand to one other station, as in --station gunner")
    _manned(fight, ship, post)

    def deed() -> None:
        fight.change(ship, helped=post)
        fight.note(ship, "hand-lent", MATE, Attention.ROUTINE, station=post)

    return deed


def _sight(fight: Fight, target: int, fact: Sighting) -> str:
    world, ship = fight.world, fight.world.ships[target]
    if fact == "size":
        warship = ", a warship" if guns.is_warship(ship.hull, world.rules) else ""
        return f"{ship.hull_name}, {plural(hull.tons(ship.hull, world.rules), 'ton')}{warship}"
    if fact == "crew":
        awake = [one for one in world.crew(ship) if one.at_hand and one.vitals.conscious]
        return f"{len(awake)} on their feet, {crews.quality(awake)}"
    if fact == "hull":
        holes = f", {plural(ship.holes, 'hole')}" if ship.holes else ""
        return _QUARTERS[min(4, 4 * ship.hp // ship.hull.hp)] + holes
    if fact == "flags":
        side = fight.fighters[target].side
        return "its own" if side == ship.name else f"those of {side}"
    names = [one.name.replace("-", " ") for one in ship.weapons if guns.whole(one)]
    return ", ".join(plural(names.count(name), name) for name in dict.fromkeys(names)) or "none"


def spyglass(fight: Fight, order: ActionCall) -> Deed:
    """With no fact named, it is the first that is not known yet, or else the state of the hull."""
    own, other = fight.fighters[fight.acting.ship], target_of(fight, order)
    most = 1 + (own.helped == "magic-officer")
    if len(order.facts) > most:
        raise Refusal("a look shows one fact, or two if the first mate lends a hand; name fewer")

    def deed() -> None:
        fight.change(own.ship, spied=fight.round)
        count = len(order.facts) or most
        if count > 1:
            use_help(fight, own.ship, "magic-officer")
        name, known = fight.name(other.ship), dict(other.learned)
        if own.side not in fight.party_sides:
            fight.note(own.ship, "spied", OFFICER, Attention.ROUTINE, other=name)
            return
        fresh: list[Sighting] = [*(fact for fact in SIGHTINGS if fact not in known), "hull", "crew"]
        for fact in order.facts or fresh[:count]:
            sight = _sight(fight, other.ship, fact)
            attention = Attention.ROUTINE if known.get(fact) == sight else Attention.PLAIN
            known[fact] = sight
            fight.seen(own.ship, "sighted", OFFICER, attention, other=name, fact=fact, sight=sight)
        fight.change(other.ship, learned=tuple(known.items()))

    return deed


def train_aim(fight: Fight, order: ActionCall) -> Deed:
    own = fight.fighters[fight.acting.ship]
    if own.aimed:
        raise Refusal("the aim is trained already, until the next hit; choose another action")
    if own.spied != fight.round - 1:
        raise Refusal("the aim is trained on the turn after a look; use `battle act spyglass` first")

    def deed() -> None:
        fight.change(own.ship, aimed=True)
        fight.note(
            own.ship, "aim-trained", OFFICER, Attention.ROUTINE, face=fight.rules.magic_officer.critical_from
        )

    return deed


def hail(fight: Fight, order: ActionCall) -> Deed:
    """The check is Charisma unless the game master gives its bonus."""
    ship, other = fight.acting.ship, target_of(fight, order)

    def deed() -> None:
        officer = fight.holder(ship, "magic-officer")
        assert officer
        fight.seen(ship, "hailed", OFFICER, other=fight.name(other.ship), message=order.message)
        bonus = modifier(officer.present_traits.charisma) if order.bonus is None else order.bonus
        bonus += use_meal(fight, ship, "magic-officer")
        label, roll = f"{order.check or 'Charisma'} check", fight.dice(ship, "magic-officer")
        test = creatures.check(fight.world, officer, label, bonus, order.dc, OFFICER)
        test = replace(test, edge=edge(use_help(fight, ship, "magic-officer"), test.edge < 0))
        if order.dc is None:
            roll.note("hail-check", OFFICER, total=roll.score(test), passed=None)
        else:
            roll.note("hail-check", OFFICER, total=None, passed=roll.test(test).passed)

    return deed


def cook(fight: Fight, order: ActionCall) -> Deed:
    own = fight.fighters[fight.acting.ship]
    if own.cooked:
        raise Refusal("a meal is ready already; `battle act serve` serves it")

    def deed() -> None:
        fight.change(own.ship, cooked=True)
        fight.note(own.ship, "cooked", COOK, Attention.ROUTINE)

    return deed


def _bolster(fight: Fight, ship: int, post: Post) -> None:
    world, chef = fight.world, fight.holder(ship, "cook")
    assert chef
    throw = Throw(COOK, "temporary hit points", fight.rules.cook.temp_hp, own=True)
    amount = fight.dice(ship, "cook").total(throw) + chef.traits.level
    fight.note(ship, "meal-served", COOK, station=post, dice=None)
    company = fight.company(ship)
    group = [company.holders[post], *(company.pilots if post == "pilot" else ())]
    group += [one for crew in harm.gun_crews(fight, ship) for one in crew] if post == "gunner" else []
    for one in dict.fromkeys(group):
        creatures.affect(world, world.creatures[one], lambda v, m: vitals.bolster(v, m, amount, COOK))


def serve(fight: Fight, order: ActionCall) -> Deed:
    own, posts = fight.fighters[fight.acting.ship], order.stations or ("gunner",)
    if not own.cooked:
        raise Refusal("no meal is ready; `battle act cook` cooks one for the next turn")
    if len(posts) > 1 + (own.helped == "cook"):
        raise Refusal("a meal serves one station, or two if the first mate lends a hand; name fewer")
    for post in posts:
        _manned(fight, own.ship, post)
        if not order.temp_hp and post not in ROLLERS:
            raise Refusal(f"the {post.replace('-', ' ')} makes no roll for a meal to add to; add --temp-hp")

    def deed() -> None:
        if len(posts) > 1:
            use_help(fight, own.ship, "cook")
        meals = () if order.temp_hp else tuple(Meal(post, fight.round + 1) for post in posts)
        fight.change(own.ship, cooked=False, meals=(*own.meals, *meals))
        for post in posts:
            if order.temp_hp:
                _bolster(fight, own.ship, post)
            else:
                fight.note(
                    own.ship,
                    "meal-served",
                    COOK,
                    Attention.ROUTINE,
                    station=post,
                    dice=fight.rules.cook.bonus,
                )

    return deed
