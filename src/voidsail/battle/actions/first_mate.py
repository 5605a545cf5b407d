"""The first mate's actions."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from voidsail.battle.actions.base import Action
from voidsail.battle.attacks import require_holder
from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.battle.stations import HandLent, Rallied
from voidsail.model.battle import Post
from voidsail.play.crew import creatures
from voidsail.rules.creature import vitals
from voidsail.text.message import message
from voidsail.text.names import key_as_words

RULE = "combat.first_mate"


class Rally(Action, frozen=True):
    """Gets everyone who is dying or stable back up."""

    name = "rally"
    station = "first-mate"

    def check(self, fight: Fight) -> None:
        if not fight.company(ship := fight.acting.ship).fallen:
            raise Refusal(f"nobody aboard {fight.name(ship)} is dying or stable; choose another action")

    def do(self, fight: Fight) -> None:
        world, ship = fight.world, fight.acting.ship
        fallen, points = fight.company(ship).fallen, fight.rules.first_mate.rally_hp
        fight.note(ship, Rallied(len(fallen)), RULE)
        for key in fallen:
            creatures.affect(world, world.creatures[key], partial(vitals.heal, amount=points, rule=RULE))
            fight.floor(ship, key, "prone")
        fight.settle()


class LendAHand(Action, frozen=True):
    """Makes another station's next action better: an attack or hail with advantage, or double the work."""

    name = "lend-a-hand"
    station = "first-mate"
    aliases = ("lend", "help")

    stations: tuple[Post, ...] = ("gunner",)

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        return (cls((post,)) for post in fight.company(fight.acting.ship).holders)

    def check(self, fight: Fight) -> None:
        if len(self.stations) > 1 or self.stations[0] == "first-mate":
            raise Refusal(
                message("the first mate lends a hand to one other station[[, as in --station gunner]]")
            )
        require_holder(fight, self.stations[0])

    def do(self, fight: Fight) -> None:
        fight.change(fight.acting.ship, helped=self.stations[0])
        fight.note(fight.acting.ship, HandLent(self.stations[0]), RULE, Attention.ROUTINE)

    def label(self, fight: Fight) -> str:
        return f"to the {key_as_words(self.stations[0])}"
