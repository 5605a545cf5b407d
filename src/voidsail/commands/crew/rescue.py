"""Getting someone back aboard, and patching a suit."""

from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew.overboard import set_drift_pace
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.crew import SuitPatch
from voidsail.events.overboard import Climbed
from voidsail.model.creature import Creature
from voidsail.play.crew import creatures
from voidsail.play.crew.checks import check, turning_check
from voidsail.play.overboard import drifters
from voidsail.play.ship import helms
from voidsail.rules.creature import aid, overboard
from voidsail.rules.creature.moment import save
from voidsail.text.message import message
from voidsail.world import places
from voidsail.world.world import World


class Rescue(Command, frozen=True):
    """Start to get creatures back aboard; `advance` then runs the time that it takes.

    With no way named, the first way that is possible is used: climbing, flying, a line, or turning back.
    """

    words = "rescue"
    example = "rescue Ilsa --turn-back"

    names: finding.CreatureNames
    line: Annotated[bool, Arg("Throw a line.")] = False
    turn_back: Annotated[bool, Arg("Turn the ship back for them.")] = False
    fly: Annotated[bool, Arg("They fly back.")] = False
    now: Annotated[bool, Arg("Put them aboard at once, with no roll.")] = False
    ship: finding.Among = None

    def run(self, world: World) -> None:
        asked = [way for way in ("line", "turn_back", "fly", "now") if getattr(self, way)]
        if len(asked) > 1:
            raise Refusal(message("choose one way: --line, --turn-back, --fly or --now"))
        found = finding.creatures(world, self.names, self.ship)
        lost = [creature for creature in found if creature.where not in ("aboard", "ashore", "space")]
        if not lost:
            raise Refusal(f"{found[0].name} is {found[0].where}, and needs no rescue")
        turned: dict[int | None, int] = {}

        def rescue_creature(world: World, creature: Creature) -> None:
            if creature.where == "hanging":
                world.put(replace(creature, where="aboard"))
                tethered = "tether" in creature.present_traits.gear
                world.note(creature, Climbed(), "overboard.tether" if tethered else "overboard.rail")
            elif self.now:
                drifters.bring_back(world, creature, "overruled", "")
            else:
                self._start(world, creature, asked[0] if asked else None, turned)

        world.together([creature.id for creature in lost], rescue_creature)

    def _start(
        self, world: World, creature: Creature, way: str | None, turned: dict[int | None, int]
    ) -> None:
        """Begin a rescue. `turned` holds, by ship, the seconds that its one turn back was rolled to take."""
        barred = drifters.obstacles(world, creature)
        way = way or next((option for option, why in barred.items() if why is None), "turn_back")
        if why := barred[way]:
            raise Refusal(message("cannot rescue {} that way: {}; --now overrules", creature.name, why))
        if creature.fall:
            drifters.bring_back(world, creature, "itself", "overboard.drift")
        elif way == "fly":
            set_drift_pace(world, creature, -drifters.flying_speed(world, creature))
        elif way == "line":
            assert creature.drift
            if overboard.catches_line(creature.vitals, creatures.moment_of(world, creature)):
                world.put(replace(creature, drift=overboard.hauled(creature.drift, world.now, world.rules)))
            else:
                world.put(replace(creature, drift=replace(creature.drift, missed_at=world.now)))
        else:
            # The ship turns once for everyone named, but each creature is its own distance back.
            back = overboard.way_back(drifters.cruised_since(world, creature), world.rules)
            if creature.ship not in turned:
                turned[creature.ship] = _turn_back(world, creature) - back
            seconds = turned[creature.ship] + back
            assert creature.drift
            world.amend(creature, drift=replace(creature.drift, aboard_at=world.now + seconds, by="ship"))
        drifters.update_wait(world, creature.ship)


def _turn_back(world: World, creature: Creature) -> int:
    """Turn the ship back for a creature, and return the seconds until the creature is aboard."""
    ship = world.ships[creature.ship or 0]
    pilot = helms.turning_pilot(world, ship)
    test = turning_check(world, pilot)
    roll = world.roller(pilot or ship, creature.id)
    if ship.place is not None:
        # The ship has to leave its world again, and ends up in open space beside it.
        here = places.position(world, ship)
        world.put(replace(ship, place=None, position=here, course=None, held=False))
    return overboard.turn_back(test, drifters.cruised_since(world, creature), world.rules, roll)


def _whereabouts(world: World, creature: Creature) -> tuple[object, int]:
    """The spot that a creature is at or drifts from, and how many feet from it the creature is."""
    spot = creature.ship, creature.body, drifters.cruised_since(world, creature)
    return spot, overboard.distance(creature.drift, world.now) if creature.drift else 0


class Patch(Command, frozen=True):
    """Try to patch a punctured suit, as an action."""

    words = "patch"
    example = "patch Ilsa --by Pip"

    name: finding.Group
    by: Annotated[str | None, Arg("Someone next to the wearer who does it.", kind="creature")] = None
    mechanics: Annotated[bool, Arg("Make a Mechanics check instead of a Dexterity save.")] = False
    ship: finding.Among = None

    def run(self, world: World) -> None:
        found = finding.creatures(world, [self.name], self.ship)
        world.together([wearer.id for wearer in found if wearer.punctured] or [found[0].id], self._patch)

    def _patch(self, world: World, wearer: Creature) -> None:
        rule, key = world.rules.exposure.suit, "exposure.suit"
        if not wearer.punctured:
            raise Refusal(message("{} has no punctured suit; `puncture` tears one", wearer.name))
        helper = finding.conscious(world, self.by or wearer.name)
        (here, gap), (there, other_gap) = _whereabouts(world, helper), _whereabouts(world, wearer)
        if here != there or abs(gap - other_gap) > rule.feet:
            raise Refusal(
                f"{helper.name} is not within {rule.feet} ft of {wearer.name}, and cannot reach the suit"
            )
        moment = creatures.moment_of(world, helper, wearer.id)
        if self.mechanics:
            grade = moment.roll.test(check(world, helper, "mechanics", rule.mechanics_dc, key))
        else:
            grade = save(helper.vitals, moment, "dex", rule.save_dc, key)
        moment.roll.note(SuitPatch(patient=wearer.name, passed=grade.passed), key)
        world.put(
            replace(wearer, punctured=False) if grade.passed else aid.after_failure(wearer, helper, world.now)
        )
