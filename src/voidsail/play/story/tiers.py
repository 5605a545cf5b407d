"""The party's tier, and what it does to a scaled scene."""

from msgspec.structs import replace

from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.story.scenes import Scene
from voidsail.model.values.travel import TierFigures
from voidsail.world.world import World

AS_WRITTEN = TierFigures(level=1, dc=0, damage=1, coin=1)


def by_level(world: World) -> int:
    """The tier that the mean level of the living player characters has reached."""
    party = (hero for hero in world.creatures.values() if hero.pc and not (hero.vitals.dead or hero.offstage))
    levels = [creature.traits.level for creature in party if creature.traits.level]
    mean = sum(levels) // len(levels) if levels else 1
    return max(1, sum(mean >= tier.level for tier in world.rules.travel.scene.tiers))


def tier(world: World) -> int:
    """The party's tier, from 1 to 4."""
    fixed = world.rules.travel.scene.tier
    return by_level(world) if fixed == "auto" else fixed


def figures(world: World) -> TierFigures:
    return world.rules.travel.scene.tiers[tier(world) - 1]


def of_scene(world: World, scene: Scene) -> TierFigures:
    return figures(world) if scene.scale else AS_WRITTEN


def scaled_check(call: CalledCheck, scale: TierFigures) -> CalledCheck:
    return replace(call, dc=call.dc + scale.dc, pc_times=scale.damage)


def awaits_switch(world: World) -> bool:
    """Whether the tier is fixed only because the campaign is of an earlier release."""
    return world.rules.travel.scene.tier != "auto" and "travel.scene.tier" not in world.state.rulebook.house
