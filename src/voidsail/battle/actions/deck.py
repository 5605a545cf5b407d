"""A player character's own attack, from the deck."""

from collections.abc import Iterator
from typing import Self

from voidsail.battle import harm
from voidsail.battle.actions.base import Aimed
from voidsail.battle.attacks import require_adjacent, roll_damage
from voidsail.battle.fight import Fight
from voidsail.errors import Refusal
from voidsail.events.battle.prizes import OwnAttackMade
from voidsail.model.attacks import parse_damage
from voidsail.text.message import message
from voidsail.text.names import short_list

RULE = "combat.deck"


def attackers(fight: Fight) -> list[int]:
    """The player characters on deck who have not acted in this turn."""
    turn = fight.acting
    if not fight.is_ship(turn.ship):
        return []
    company = fight.company(turn.ship)
    free = [hand for hand in company.hands if fight.world.creatures[hand].pc and hand not in turn.done]
    on_deck = harm.deck(fight, turn.ship) if free else []
    return [hand for hand in free if hand in on_deck]


class OwnAttack(Aimed, frozen=True):
    """A player character on deck attacks an adjacent enemy from their own sheet, and enters the damage."""

    name = "attack"
    station = None
    aliases = ("cast", "spell")

    by: int | None = None
    damage: str | int = 0
    type: str | None = None

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        enemies = fight.enemies(fight.acting.ship)
        return (cls((enemy.ship,), attacker) for attacker in attackers(fight) for enemy in enemies)

    def actor(self, fight: Fight) -> int:
        able = attackers(fight)
        if self.by is None and len(able) > 1:
            names = short_list(fight.world.creatures[attacker].name for attacker in able)
            raise Refusal(message("say who attacks, with --by: {}", names))
        if not able or self.by not in (None, *able):
            raise Refusal(
                "this attack needs a player character who is on deck, not at the helm, and has yet to act"
            )
        return self.by or able[0]

    def check(self, fight: Fight) -> None:
        self.actor(fight)
        require_adjacent(fight, self.target(fight))
        parse_damage(str(self.damage))

    def do(self, fight: Fight) -> None:
        # The attacker is the last in `done`, since `table.act` has just marked them as having acted.
        attacker, target = fight.world.creatures[fight.acting.done[-1]], self.target(fight).ship
        dice, kind = parse_damage(str(self.damage))
        amount = roll_damage(fight.world.roller(attacker), dice, RULE)
        harmed = fight.combatants[target].takes(amount, kind or self.type) > 0
        fight.seen(fight.acting.ship, OwnAttackMade(attacker.name, fight.name(target), amount, harmed), RULE)
        if amount:
            harm.damage(fight, target, amount, kind or self.type, RULE)

    def label(self, fight: Fight) -> str:
        target = fight.name(self.target(fight).ship)
        return f"{target}, by {fight.world.creatures[self.by].name}" if self.by else target
