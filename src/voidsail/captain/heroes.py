"""What player characters' at-will abilities are worth, and the captain's use of them (`ability.captain`)."""

from collections.abc import Iterator, Mapping
from math import inf

from voidsail.battle.abilities.reach import why_out_of_reach
from voidsail.battle.abilities.targets import Target
from voidsail.battle.abilities.using import Use
from voidsail.battle.combatants import Hero
from voidsail.battle.fight import Fight
from voidsail.captain.firepower import ability_worth
from voidsail.captain.gunnery import mark_of
from voidsail.model.battle import Post
from voidsail.rules.combat.hexes import distance


def _uses(fight: Fight, hero: Hero, enemy: int, hexes: int) -> Iterator[tuple[float, Use]]:
    """Each use that a character can make on an enemy from where the ship lies, with its worth."""
    world, target = fight.world, Target(enemy)
    user = world.creatures[hero.id]
    for ability, reach in hero.abilities:
        if hexes <= reach or (hexes == 1 and not why_out_of_reach(world, fight, user, ability, target)):
            times = 1 if ability.attack is None else ability.targets
            yield ability_worth(ability, mark_of(fight, enemy)), Use(hero.id, ability, (target,) * times)


def strikes(fight: Fight, stations: Mapping[Post | None, float]) -> Iterator[Use]:
    """The best use by each character yet to act, if it beats what `stations` says their own post is worth."""
    own = fight.current
    ranges = {enemy.ship: distance(own.hex, enemy.hex) for enemy in fight.enemies(own.ship)}
    nearest = min(ranges.values())
    for hero in fight.company(own.ship).heroes:
        to_beat = stations.get(hero.post, 0.0)
        if nearest > hero.reach or to_beat == inf or hero.id in fight.acting.done:
            continue
        # An earlier use may have put an enemy out of the battle.
        left = (enemy for enemy in ranges if fight.fighters[enemy].out is None)
        uses = (use for enemy in left for use in _uses(fight, hero, enemy, ranges[enemy]))
        worth, use = max(uses, key=lambda pair: pair[0], default=(0.0, None))
        if use and worth > to_beat:
            yield use
