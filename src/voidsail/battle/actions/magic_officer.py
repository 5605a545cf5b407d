"""The magic officer's actions."""

from collections.abc import Iterator
from typing import Self, get_args

from msgspec.structs import replace

from voidsail.battle.actions.base import Action, Aimed
from voidsail.battle.attacks import use_help, use_meal
from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.battle.stations import AimTrained, HailCheck, Hailed, Sighted, Spied
from voidsail.model.battle import Sighting
from voidsail.model.creature import Creature
from voidsail.model.traits import CHECKS
from voidsail.play.crew import duties
from voidsail.play.crew.checks import check
from voidsail.rules.combat import crews, guns
from voidsail.text.message import message
from voidsail.text.names import key_as_words, slug
from voidsail.text.numbers import plural

RULE = "combat.magic_officer"
SIGHTINGS: tuple[Sighting, ...] = get_args(Sighting)
_HULL_STATES = ("all but broken", "badly damaged", "damaged", "scarred", "sound")
_WOUNDS = ("near death", "badly hurt", "hurt", "scratched", "unhurt")


def _facts_to_learn(fight: Fight, target: int) -> list[Sighting]:
    return [fact for fact in SIGHTINGS if fight.is_ship(target) or fact not in ("crew", "flags")]


def _monster_sight(monster: Creature, fact: Sighting) -> str:
    traits = monster.present_traits
    arms = (attack.name.lower() for attack in (*traits.attacks, traits.breath_weapon) if attack)
    seen = {
        "size": f"{traits.size} {traits.type}",
        "hull": _WOUNDS[min(4, 4 * monster.vitals.hp // traits.max_hp)],
        "weapons": ", ".join(arms),
    }
    return seen.get(fact) or "none"


def sight(fight: Fight, target: int, fact: Sighting) -> str:
    """What a spyglass shows of one fact about a ship or monster, in words."""
    if not fight.is_ship(target):
        return _monster_sight(fight.world.creatures[target], fact)
    world, ship = fight.world, fight.world.ships[target]
    if fact == "size":
        return duties.say_size(world, ship)
    if fact == "crew":
        awake = [hand for hand in world.crew(ship) if hand.is_available and hand.vitals.conscious]
        return f"{len(awake)} on their feet, {crews.quality(awake)}"
    if fact == "hull":
        holes = f", {plural(ship.holes, 'hole')}" if ship.holes else ""
        return _HULL_STATES[min(4, 4 * ship.hp // ship.hull.hp)] + holes
    if fact == "flags":
        side = fight.fighters[target].side
        return "its own" if side == ship.name else f"those of {side}"
    names = [key_as_words(mounted.name) for mounted in ship.weapons if guns.is_intact(mounted)]
    return ", ".join(plural(names.count(name), name) for name in dict.fromkeys(names)) or "none"


class Spyglass(Aimed, frozen=True):
    """Shows one fact about a ship, and lets the aim be trained next turn."""

    name = "spyglass"
    station = "magic-officer"

    facts: tuple[Sighting, ...] = ()

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        enemies = [enemy.ship for enemy in fight.enemies(fight.acting.ship)]
        return (cls((enemy,), (fact,)) for enemy in enemies for fact in _facts_to_learn(fight, enemy))

    def _most_facts(self, fight: Fight) -> int:
        return 1 + (fight.current.helped == "magic-officer")

    def check(self, fight: Fight) -> None:
        self.target(fight)
        if len(self.facts) > self._most_facts(fight):
            raise Refusal("a look shows one fact, or two if the first mate lends a hand; name fewer")

    def do(self, fight: Fight) -> None:
        """With no fact named, show the first that is not known yet, or else the state of the hull."""
        own, other = fight.current, self.target(fight)
        fight.change(own.ship, spied=fight.round)
        count = len(self.facts) or self._most_facts(fight)
        if count > 1:
            use_help(fight, own.ship, "magic-officer")
        name, known = fight.name(other.ship), dict(other.learned)
        if own.side not in fight.party_sides:  # only what the party learns is kept
            fight.note(own.ship, Spied(name), RULE, Attention.ROUTINE)
            return
        fresh = [fact for fact in _facts_to_learn(fight, other.ship) if fact not in known]
        fresh += ["hull", "size"]
        for fact in self.facts or fresh[:count]:
            seen = sight(fight, other.ship, fact)
            attention = Attention.ROUTINE if known.get(fact) == seen else Attention.PLAIN
            known[fact] = seen
            fight.seen(own.ship, Sighted(other=name, fact=fact, sight=seen), RULE, attention)
        fight.change(other.ship, learned=tuple(known.items()))

    def label(self, fight: Fight) -> str:
        return f"{super().label(fight)}: {', '.join(self.facts)}"


class TrainAim(Action, frozen=True):
    """Makes the ship's next hit more often critical."""

    name = "train-aim"
    station = "magic-officer"
    aliases = ("aim",)

    def check(self, fight: Fight) -> None:
        own = fight.current
        if own.aimed:
            raise Refusal("the aim is trained already, until the next hit; choose another action")
        if own.spied != fight.round - 1:
            raise Refusal(
                message("the aim is trained on the turn after a look; use `battle act spyglass` first")
            )

    def do(self, fight: Fight) -> None:
        ship = fight.acting.ship
        fight.change(ship, aimed=True)
        fight.note(ship, AimTrained(fight.rules.magic_officer.critical_from), RULE, Attention.ROUTINE)


class Hail(Aimed, frozen=True):
    """Sends a message to another ship, with a check: Charisma, unless the game master picks another."""

    name = "hail"
    station = "magic-officer"

    message: str = ""
    skill: str = ""
    bonus: int | None = None
    dc: int | None = None

    def check(self, fight: Fight) -> None:
        self.target(fight)

    def do(self, fight: Fight) -> None:
        ship, other = fight.acting.ship, self.target(fight)
        officer, roll = fight.holder(ship, "magic-officer"), fight.dice(ship, "magic-officer")
        assert officer
        fight.seen(ship, Hailed(other=fight.name(other.ship), message=self.message), RULE)
        what = slug(self.skill) if slug(self.skill) in CHECKS else "charisma"
        meal, helped = use_meal(fight, ship, "magic-officer"), use_help(fight, ship, "magic-officer")
        test = check(fight.world, officer, what, self.dc, RULE, advantage=helped, bonus=self.bonus)
        test = replace(test, label=f"{self.skill or 'Charisma'} check", bonus=test.bonus + meal)
        if self.dc is None:
            roll.note(HailCheck(total=roll.score(test), passed=None), RULE)
        else:
            roll.note(HailCheck(total=None, passed=roll.test(test).passed), RULE)
