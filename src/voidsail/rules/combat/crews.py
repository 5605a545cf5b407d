"""Who does what in a battle, and the sailors that a bare hull is given."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle

from voidsail.dice.notation import parse_dice
from voidsail.model.battle import Post
from voidsail.model.creature import Creature
from voidsail.model.traits import Attack, ClassLevel, CrewQuality, Traits, modifier
from voidsail.model.values.combat import CombatRules, Officer
from voidsail.model.values.rulebook import Rules
from voidsail.rules.creature.abilities import abilities_of, as_attack
from voidsail.rules.ship import helm

# The stations, in the order in which spare hands fill them.
STATIONS: tuple[Post, ...] = ("gunner", "engineer", "first-mate", "magic-officer", "cook")
QUALITIES: tuple[CrewQuality, ...] = ("green", "trained", "crack")


def stations(hands: Sequence[Creature]) -> dict[Post, int]:
    """Each station's holder among these fit hands. A vacancy goes to a spare player character first."""
    named = {hand.station: hand.id for hand in reversed(hands)}
    held = {named.get(station) for station in STATIONS}
    free = (hand for hand in hands if hand.id not in held)
    spare = iter(sorted(free, key=lambda hand: (not hand.pc, hand.station is not None)))
    found = {}
    for station in STATIONS:
        if station in named:
            found[station] = named[station]
        elif hand := next(spare, None):
            found[station] = hand.id
    return found


def spare_stations(hands: Sequence[Creature], holders: Mapping[Post, int]) -> dict[int, Post]:
    """The station that each player character who holds none may act for: its own, or the next in turn."""
    left, turns = (hand for hand in hands if hand.pc and hand.id not in holders.values()), cycle(STATIONS)
    own: dict[str | None, Post] = {post: post for post in STATIONS}
    return {hand.id: own.get(hand.station) or next(turns) for hand in left}


def mean_damage(attack: Attack) -> float:
    return parse_dice(attack.damage).mean + parse_dice(attack.extra or "0").mean


def attack_routine(traits: Traits) -> list[Attack]:
    """The attacks that a creature makes in a turn: its multiattack, or else its best attack."""
    several = [attack for attack in traits.attacks for _ in range(attack.count)]
    return several or sorted(traits.attacks, key=mean_damage)[-1:]


def melee_attack(creature: Creature, rules: Rules) -> Attack:
    """A creature's best attack that is at will, which may be the usual attack, or else a hand's cutlass."""
    at_will = (ability for ability in abilities_of(creature, rules) if ability.at_will and ability.damage)
    own = (ability for ability in at_will if ability.attack is not None)
    hands = rules.combat.hands
    cutlass = hands.green if creature.traits.quality == "green" else hands.other
    best = max(map(as_attack, own), key=mean_damage, default=None)
    return best or Attack("cutlass", cutlass.bonus, cutlass.damage)


def below_deck(creature: Creature, posts: Collection[str | None], rules: CombatRules) -> bool:
    """Whether a creature is in a cabin or at a station below. `posts` are its own and any that it fills."""
    return creature.cabin is not None or not set(posts).isdisjoint(rules.start.below)


def quality(crew: Sequence[Creature]) -> CrewQuality:
    """The best quality that more than half of the crew reach."""
    ranks = sorted(QUALITIES.index(hand.traits.quality or "green") for hand in crew)
    return QUALITIES[ranks[(len(ranks) - 1) // 2] if ranks else 0]


def initiative(pilot: Traits) -> int:
    return pilot.bonus("dexterity") if pilot.initiative is None else pilot.initiative


def monster_speed(traits: Traits, rules: CombatRules) -> int:
    return max(1, max(traits.fly, traits.swim) // rules.monster.feet_a_point)


def spell_attack(pilot: Traits | None, rules: Rules) -> int:
    if pilot and pilot.spell_attack is not None:
        return pilot.spell_attack
    if pilot and helm.spellcaster(pilot, rules.helm.rating):
        return pilot.proficiency_bonus + modifier(max(pilot.intelligence, pilot.wisdom, pilot.charisma))
    return rules.combat.ram.unskilled


def sailor(grade: CrewQuality, rules: CombatRules) -> Traits:
    own = getattr(rules.crew, grade)
    return Traits(
        own.hp,
        dexterity=own.dex,
        constitution=own.con,
        ac=own.ac,
        ship_proficient=own.proficient,
        quality=grade,
    )


def officer(rule: Officer, grade: CrewQuality, *, pilot: bool) -> Traits:
    return Traits(
        rule.hp,
        intelligence=rule.score if pilot else 10,
        charisma=10 if pilot else rule.score,
        classes=(ClassLevel(rule.class_name, rule.level),),
        spellcaster=pilot,
        ship_proficient=True,
        quality=grade,
    )
