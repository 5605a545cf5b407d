"""The cook's actions."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from voidsail.battle import harm
from voidsail.battle.actions.base import Action
from voidsail.battle.attacks import require_holder, use_help
from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention, Throw
from voidsail.errors import Refusal
from voidsail.events.battle.stations import Cooked, MealServed
from voidsail.model.battle import Meal, Post
from voidsail.play.crew import creatures
from voidsail.rules.creature import vitals
from voidsail.text.message import message
from voidsail.text.names import key_as_words

RULE = "combat.cook"
# The stations that make a roll for a meal to add to.
_ROLLERS: tuple[Post, ...] = ("gunner", "pilot", "magic-officer")


def _give_temp_hp(fight: Fight, ship: int, post: Post) -> None:
    """Give a meal's temporary hit points to a station's holder, with any other pilots or gun crews."""
    world, chef = fight.world, fight.holder(ship, "cook")
    assert chef
    throw = Throw(RULE, "temporary hit points", fight.rules.cook.temp_hp, own=True)
    amount = fight.dice(ship, "cook").total(throw) + chef.traits.level
    fight.note(ship, MealServed(station=post, dice=None), RULE)
    company = fight.company(ship)
    group = [company.holders[post], *(company.pilots if post == "pilot" else ())]
    group += [hand for crew in harm.gun_crews(fight, ship) for hand in crew] if post == "gunner" else []
    for eater in dict.fromkeys(group):
        creatures.affect(world, world.creatures[eater], partial(vitals.add_temp_hp, amount=amount, rule=RULE))


class Cook(Action, frozen=True):
    """Makes a meal, to serve in a later turn."""

    name = "cook"
    station = "cook"

    def check(self, fight: Fight) -> None:
        if fight.current.cooked:
            raise Refusal(message("a meal is ready already; `battle act serve` serves it"))

    def do(self, fight: Fight) -> None:
        fight.change(fight.acting.ship, cooked=True)
        fight.note(fight.acting.ship, Cooked(), RULE, Attention.ROUTINE)


class Serve(Action, frozen=True):
    """Gives a station a bonus on its next roll, or temporary hit points."""

    name = "serve"
    station = "cook"

    stations: tuple[Post, ...] = ("gunner",)
    temp_hp: bool = False

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        holders = fight.company(fight.acting.ship).holders
        return (cls((post,), temp_hp) for temp_hp in (False, True) for post in holders)

    def check(self, fight: Fight) -> None:
        own = fight.current
        if not own.cooked:
            raise Refusal(message("no meal is ready; `battle act cook` cooks one for the next turn"))
        if len(self.stations) > 1 + (own.helped == "cook"):
            raise Refusal("a meal serves one station, or two if the first mate lends a hand; name fewer")
        for post in self.stations:
            require_holder(fight, post)
            if not self.temp_hp and post not in _ROLLERS:
                raise Refusal(
                    message("the {} makes no roll for a meal to add to; add --temp-hp", key_as_words(post))
                )

    def do(self, fight: Fight) -> None:
        own = fight.current
        if len(self.stations) > 1:
            use_help(fight, own.ship, "cook")
        meals = () if self.temp_hp else tuple(Meal(post, fight.round + 1) for post in self.stations)
        fight.change(own.ship, cooked=False, meals=(*own.meals, *meals))
        for post in self.stations:
            if self.temp_hp:
                _give_temp_hp(fight, own.ship, post)
            else:
                fight.note(own.ship, MealServed(post, fight.rules.cook.bonus), RULE, Attention.ROUTINE)

    def label(self, fight: Fight) -> str:
        return f"the {key_as_words(self.stations[0])}" + (": temporary hit points" if self.temp_hp else "")
