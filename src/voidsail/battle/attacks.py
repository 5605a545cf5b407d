"""What the gunner's and the pilot's attacks share: targets, the roll, and what may add to it."""

from msgspec.structs import replace

from voidsail.battle.fight import Fight
from voidsail.dice.notation import parse_dice
from voidsail.dice.requests import D20, D20Test, Grade, Roller, Throw
from voidsail.dice.table import MustAsk
from voidsail.errors import Refusal
from voidsail.model.battle import Fighter, Post
from voidsail.rules.combat.hexes import distance
from voidsail.text.message import message
from voidsail.text.names import key_as_words
from voidsail.world.world import World


def named(fight: Fight, target: int) -> Fighter:
    """The fighter that an order names. Refuses unless it is another one, still on the map and whole."""
    other = fight.fighters.get(target)
    if other is None or other.out == "fled":
        raise Refusal(
            message("{} is not in this battle; `battle show` lists the ships that are", fight.name(target))
        )
    if target == fight.acting.ship:
        raise Refusal(
            message(
                "it is the turn of {}, which cannot be its own target; see `battle show`", fight.name(target)
            )
        )
    if fight.combatants[target].broken:
        raise Refusal(
            f"{fight.name(target)} is {'a wreck' if fight.is_ship(target) else 'slain'}; name another ship"
        )
    return other


def use_help(fight: Fight, ship: int, post: Post) -> bool:
    """Use up the first mate's help for this station, and return whether there was any."""
    helped = fight.fighters[ship].helped == post
    if helped:
        fight.change(ship, helped=None)
    return helped


def is_fed(fighter: Fighter, post: Post) -> bool:
    return any(meal.station == post for meal in fighter.meals)


def use_meal(fight: Fight, ship: int, post: Post) -> int:
    """Use up this station's meal, and return what it adds to the roll: 0 if there is none."""
    own = fight.fighters[ship]
    if not (own.meals and is_fed(own, post)):
        return 0
    fight.change(ship, meals=tuple(meal for meal in own.meals if meal.station != post))
    return fight.dice(ship, post).total(Throw("combat.cook", "meal", fight.rules.cook.bonus, own=True))


def critical_from(fight: Fight, ship: int) -> int:
    return fight.rules.magic_officer.critical_from if fight.fighters[ship].aimed else D20


def roll_with_hidden_ac(world: World, roll: Roller, test: D20Test) -> Grade:
    """Roll an attack, leaving the armour class out of the question to its player and out of the log."""
    try:
        grade = roll.test(test)
    except MustAsk as asked:
        question = asked.questions[0]
        raise MustAsk(replace(question, test=replace(question.test or test, dc=None))) from None
    world.dice.rolled[-1:] = [replace(rolled, dc=None) for rolled in world.dice.rolled[-1:]]
    return grade


def roll_attack(fight: Fight, ship: int, post: Post, target: int, test: D20Test) -> Grade:
    """Roll an attack, using up any meal, drill or trained aim.

    Players see their own attack rolls, so the armour class of another side's ship is left out of them.
    """
    if extra := use_meal(fight, ship, post):
        test = replace(test, bonus=test.bonus + extra)
    roll = fight.dice(ship, post)
    hide_ac = fight.party_sides and fight.of_party(ship) and not fight.of_party(target)
    grade = roll_with_hidden_ac(fight.world, roll, test) if hide_ac else roll.test(test)
    if fight.fighters[ship].drilled:
        fight.change(ship, drilled=False)
    if grade > 0 and fight.fighters[ship].aimed:
        fight.change(ship, aimed=False)
    return grade


def standing(fight: Fight, target: int) -> bool:
    """Whether the battle goes on and the target is not yet wrecked or slain."""
    return not (fight.over or fight.combatants[target].broken)


def require_holder(fight: Fight, post: Post) -> None:
    if post not in fight.company(ship := fight.acting.ship).holders:
        raise Refusal(message("{} has no {}; name another --station", fight.name(ship), key_as_words(post)))


def roll_damage(roll: Roller, dice: str, rule: str, *, doubled: bool = False) -> int:
    """Roll damage. `doubled`, for a critical hit, rolls the dice again but adds their bonus only once."""
    amount = roll.total(Throw(rule, "damage", dice, own=True))
    if doubled:
        amount += roll.total(Throw(rule, "critical damage", dice, own=True)) - parse_dice(dice).bonus
    return max(0, amount)


def require_adjacent(fight: Fight, other: Fighter) -> None:
    if (hexes := distance(fight.current.hex, other.hex)) > 1:
        raise Refusal(f"{fight.name(other.ship)} is {hexes} hexes away; move next to it first")


def require_ship(fight: Fight, target: int, what: str) -> None:
    if not fight.is_ship(target):
        raise Refusal(f"{fight.name(target)} is no ship, and cannot be {what}; choose another action")
