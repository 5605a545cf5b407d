"""Effects on a hull, in a battle or out of one."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self, final

from voidsail.dice.requests import Throw
from voidsail.errors import Refusal
from voidsail.events.ship import Repaired
from voidsail.model.attacks import parse_damage
from voidsail.model.battle import Battle, Fighter
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Field, NoEffect, Occasion, Switch, Targeted
from voidsail.play.ship import helms
from voidsail.play.story.scenes import RULE
from voidsail.rules.ship import hull
from voidsail.rulesets.scenes.values import signed
from voidsail.rulesets.tables import text, whole
from voidsail.world.world import World

# A battle's rules are imported where they are used, since a card needs none of them.
if TYPE_CHECKING:
    from voidsail.battle.fight import Fight


def _percent(value: object) -> int | None:
    """The number in a share such as `10%`, or None for anything else, such as the dice `1d%`."""
    match = re.fullmatch(r"(.*?) ?%", signed(value)[1])
    return whole(1, 100)(match[1]) if match and "d" not in match[1].lower() else None


def _require_hit_points(target: Ship | Creature) -> tuple[int, int]:
    """A ship's or monster's hit points and maximum. Raises `NoEffect` for a wreck or a slain monster."""
    if isinstance(target, Ship):
        if target.wrecked:
            raise NoEffect(f"{target.name} is a wreck")
        return target.hp, target.hull.hp
    if target.vitals.dead:
        raise NoEffect(f"{target.name} is slain")
    return target.vitals.hp, target.traits.max_hp


def _is_fighting(world: World, target: Ship | Creature) -> bool:
    return any(fighter.ship == target.id and fighter.out != "fled" for fighter in world.state.fighting)


def _fight_of(world: World, target: Ship | Creature) -> "Fight":
    """The target's battle. Outside one, a finished battle with only the target, which must not be saved."""
    from voidsail.battle.fight import Fight

    alone = Battle(1, (Fighter(target.id, target.name, (0, 0), 0),), world.now, over=True)
    return Fight(world, world.state.battle if world.state.battle and _is_fighting(world, target) else alone)


@final
class Hull(Targeted, frozen=True, tag="hull"):
    """Damage, whatever the threshold: a share of the maximum, which never wrecks a ship, or dice."""

    deals_harm = True

    percent: int = 0
    dice: str = ""

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("A share, or dice", "10%")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        if text(value).startswith("+"):
            raise Refusal('it is damage; to mend the hull, write mend = "10%"')
        percent = _percent(value)
        return cls(percent) if percent else cls(dice=parse_damage(signed(value)[1])[0])

    def _share(self, target: Ship | Creature) -> int:
        left, most = _require_hit_points(target)
        if left <= 1:
            raise NoEffect(f"{target.name} is at 1 hit point, and takes no more")
        return min(left - 1, max(1, most * self.percent // 100))

    def words(self, world: World, occasion: Occasion) -> str:
        target = self.find_target(world, occasion)
        left, _ = _require_hit_points(target)
        unsure, what = "hull" in occasion.unsure, "hull" if isinstance(target, Ship) else "hit points"
        if self.dice:
            return f"{self.dice} damage to the {what}" + ("" if unsure else f" (now {left})")
        points = self._share(target)
        return f"up to −{points} {what}" if unsure else f"−{points} {what} (then {left - points})"

    def do(self, world: World, occasion: Occasion) -> None:
        target = self.find_target(world, occasion)
        _require_hit_points(target)
        roll = world.roller(target)
        amount = max(0, roll.total(Throw(RULE, "damage", self.dice))) if self.dice else self._share(target)
        occasion.dealt = 0
        if not amount:
            raise NoEffect(f"{target.name} takes no damage")
        fighting = _is_fighting(world, target)
        if isinstance(target, Ship) and not fighting:
            world.put(after := hull.damage(target, amount, None, RULE, world.rules, roll, threshold=False))
            occasion.dealt = max(0, target.hp - after.hp)
            return
        from voidsail.battle import harm

        fight = _fight_of(world, target)
        occasion.dealt = harm.damage(fight, target.id, amount, None, RULE, threshold=False)
        if fighting:
            fight.save()

    def rehearse(self, world: World, occasion: Occasion) -> None:
        if self.dice:  # a card's preview must not roll, so it leaves the hit points unknown
            occasion.unsure += ("hull",)
        else:
            self.do(world, occasion)


@final
class Mend(Targeted, frozen=True, tag="mend"):
    """The hull regains a share of its maximum."""

    percent: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("A share", "10%")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        if not (percent := _percent(value)):
            raise Refusal('give a share of the maximum, as in "10%"')
        return cls(percent)

    def _share(self, ship: Ship) -> int:
        return max(1, _require_hit_points(ship)[1] * self.percent // 100)

    def _mended(self, world: World, ship: Ship) -> Ship:
        after = hull.mended(ship, self._share(ship), world.rules)
        if after.hp == ship.hp:
            raise NoEffect("nothing to mend")
        return after

    def words(self, world: World, occasion: Occasion) -> str:
        ship = self.ship(world, occasion)
        if "hull" in occasion.unsure:
            return f"up to +{self._share(ship)} hull"
        after = self._mended(world, ship)
        return f"+{after.hp - ship.hp} hull (then {'whole' if after.hp == ship.hull.hp else after.hp})"

    def do(self, world: World, occasion: Occasion) -> None:
        world.put(ship := self._mended(world, self.ship(world, occasion)))
        world.note(ship, Repaired(ship.hp, helm=False), RULE)


@final
class Critical(Switch, Targeted, frozen=True, tag="critical"):
    """A roll on `combat.critical`. Outside a battle, its result lasts one round."""

    deals_harm = True

    def words(self, world: World, occasion: Occasion) -> str:
        _require_hit_points(self.ship(world, occasion))
        return "a critical effect"

    def do(self, world: World, occasion: Occasion) -> None:
        from voidsail.battle import harm

        ship = self.ship(world, occasion)
        _require_hit_points(ship)
        fighting, fight = _is_fighting(world, ship), _fight_of(world, ship)
        harm.critical(fight, ship.id, occasion.dealt)
        if fighting:
            fight.save()
            return
        if fight.fighters[ship.id].fires:
            harm.burn(fight, ship.id)
        fight.stand_up(ship.id)
        helms.replan(world, ship)

    def rehearse(self, world: World, occasion: Occasion) -> None:
        occasion.unsure += ("hull",)
