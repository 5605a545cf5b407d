"""The creature that the odds are about: one in the campaign, one made from flags, or both."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import limits
from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, House, Query, RuleSet, RulesQuery, Use
from voidsail.commands import finding
from voidsail.commands.crew.traits import TraitFlags, changed_traits
from voidsail.commands.request import Arg, output_arg
from voidsail.model.creature import Creature, Vitals
from voidsail.model.traits import Traits
from voidsail.model.values.rulebook import Rulebook
from voidsail.odds.exact.budget import MOST_POINTS, require_hit_points
from voidsail.odds.exact.curve import require_points
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.play.crew.roster import overrule, with_traits
from voidsail.text.durations import DAY, HOUR, MINUTE
from voidsail.views.odds.report import Report
from voidsail.views.page import Text
from voidsail.world.world import World

_LONG = (1, limits.DAYS * DAY)


def duration_arg(usual: str) -> Arg:
    return Arg(f"How much time to cover ({usual} unless given).", name="for", kind="duration", range=_LONG)


def interval_arg(usual: str) -> Arg:
    return Arg(
        f"The time between the moments that are listed ({usual} unless given).", kind="duration", range=_LONG
    )


def interval(seconds: int, every: int | None, usual: int) -> int:
    """The time between points: as given, or else the usual one, lengthened if there would be too many."""
    if every is None:
        steps = (step for step in (usual, MINUTE, HOUR, DAY) if step >= usual)
        return next(step for step in steps if seconds // step <= MOST_POINTS)
    require_points(seconds, every)
    return every


class CreatureOdds(TraitFlags, Query, frozen=True, kw_only=True):
    name: Annotated[
        str | None,
        Arg("A creature in the campaign; the rest changes only a copy.", positional=True, kind="creature"),
    ] = None
    exhaustion: Annotated[int | None, Arg("Its exhaustion level.", range=(0, 20))] = None
    current_hp: Annotated[int | None, Arg("Its hit points now.", range=(0, 100_000))] = None
    pc: Annotated[bool | None, Arg("It is a player character, which changes no odds.")] = None
    svg: Annotated[str | None, output_arg("Draw the curves to this SVG file.", ".svg")] = None
    rules: RuleSet = None
    use: Use = ()
    house: House = None

    def rulebook(self, context: Context) -> Rulebook:
        return RulesQuery(rules=self.rules, use=self.use, house=self.house).rulebook(context)

    def sandbox(self, context: Context, rulebook: Rulebook) -> Sandbox:
        """A scratch world under `rulebook`, with the named creature or a default one, flags applied."""
        if self.name is None:
            anyone = Creature(1, "a creature", Traits(), Vitals(Traits().max_hp))
            return self.altered(Sandbox.bare(rulebook, anyone))
        world = World(context.state)
        if rulebook != world.state.rulebook:
            from voidsail.commands.setup.rules import SetRules

            SetRules(rulebook, changes="").run(world)  # also fits vitals and ships to the new rules
        return self.altered(Sandbox(world, finding.creature(world, self.name)))

    def altered(self, sandbox: Sandbox) -> Sandbox:
        """Apply the flags to the sandbox's creature, which is a copy. Refuses too many hit points."""
        world, creature = sandbox.world, sandbox.creature
        if changes := self.trait_changes():
            creature = with_traits(world, creature, changed_traits(creature.traits, changes))
            world.put(replace(creature, punctured=creature.punctured and not self.gear))
        if self.current_hp is not None or self.exhaustion is not None:
            overrule(world, sandbox.creature, self.current_hp, self.exhaustion, None)
        require_hit_points(sandbox.creature.vitals.hp + sandbox.creature.vitals.temp_hp)
        return sandbox

    def answered(self, context: Context, report: Report) -> Answer:
        if not self.svg:
            return Answer(report.data, report.page)
        from voidsail.views.svg_file import svg_file

        # The chart gives its subject's name and figures, and players know only their own.
        secret = self.name is not None and not finding.creature(context.world, self.name).pc
        files = {self.svg: svg_file(report.svg(), secret=secret)}
        return Answer(report.data, lambda: [*report.page(), Text(f"Wrote {self.svg}.")], files)
