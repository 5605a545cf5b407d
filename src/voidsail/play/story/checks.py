"""Who makes a scene's checks, and their chances."""

from msgspec.structs import replace

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.called_checks import CalledCheck
from voidsail.model.story.scenes import Choice, Scene
from voidsail.play.crew import called_checks, duties
from voidsail.play.story import tiers
from voidsail.play.story.scenes import RULE
from voidsail.world.world import World


def chance(world: World, creature: Creature | None, call: CalledCheck) -> float:
    return called_checks.chance_for(world, creature, call, RULE) if creature else 0.0


def say_check(call: CalledCheck) -> str:
    return f"{call.label} {call.dc}" + (", with advantage" if call.edge > 0 else "")


def with_lookout_advantage(world: World, ship: Ship, call: CalledCheck) -> CalledCheck:
    """A lookout whose last check passed gives advantage on a scene's first check."""
    return replace(call, edge=1) if duties.success_counts(world, ship, "lookout") else call


def who_rolls(world: World, ship: Ship, by: str, call: CalledCheck) -> Creature | None:
    """Whoever has the duty or station `by`, or else the best at the check of the party, or of the crew."""
    fit = [world.creatures[key] for key in world.muster(ship).fit]
    if own := duties.holders(world, ship, by)[:1]:
        return own[0]
    seated = [member for member in fit if by == "pilot" and member.id == ship.helm.pilot]
    stationed = [member for member in fit if member.station == by]
    able = seated or stationed or [member for member in fit if member.pc] or fit
    # Hands are many and alike, so only one of each kind is weighed.
    unlike = {(who.present_traits, who.vitals.exhaustion, who.present_conditions): who for who in able[::-1]}
    return max(reversed(unlike.values()), key=lambda member: chance(world, member, call), default=None)


def check_of(
    world: World, ship: Ship, scene: Scene, choice: Choice
) -> tuple[Creature | None, CalledCheck] | None:
    if choice.check is None:
        return None
    call = with_lookout_advantage(world, ship, tiers.scaled_check(choice.check, tiers.of_scene(world, scene)))
    return who_rolls(world, ship, choice.by, call), call
