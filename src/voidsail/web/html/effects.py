"""The editor's lists of effects and conditions, which are drawn from what each one's class declares."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain

from msgspec import Struct

from voidsail.errors import Refusal
from voidsail.play.effects import conditions, memory, reading
from voidsail.play.effects.base import OTHER, Field, Targeted, targets
from voidsail.play.story import cast
from voidsail.rulesets.scenes import library
from voidsail.scenes import table
from voidsail.text.ids import write_id
from voidsail.text.names import fold, group_name, key_as_words
from voidsail.world.world import World


class Box(Struct, frozen=True):
    """A field with what can be picked in it, as the label of each value. `hints` can be typed over."""

    field: Field
    choices: Mapping[str, str] | None
    hints: Sequence[str]


class EffectForm(Struct, frozen=True):
    """An effect's or a condition's boxes. `targets` has the label of each target, with the default first."""

    name: str
    help: str
    boxes: Sequence[Box]
    targets: dict[str, str] = {}


class Pickings:
    """What the editor's boxes offer in one campaign."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.names = cache(self._names)

    def _names(self, kind: str) -> dict[str, str]:
        """Everything of one of `cast.KINDS`, but for numbered people such as deckhands."""
        left_out = () if kind == "monster" else self._numbered
        named = [thing for key, thing in cast.things(self.world, kind).items() if key not in left_out]
        return {write_id(thing.id): thing.name for thing in sorted(named, key=lambda thing: fold(thing.name))}

    @cached_property
    def _numbered(self) -> set[int]:
        return {key for key, person in self.world.creatures.items() if group_name(person.name) != person.name}

    @cached_property
    def scenes(self) -> dict[str, str]:
        """The house's own scenes, and then the shipped ones. Sequels share titles, so each has its id too."""
        book = self.world.state.rulebook
        every, own = library.all_scenes(book), library.house_scenes(book)
        return {
            name: f"{every[name].title} ({name})" if every[name].title else name
            for name in sorted(every, key=lambda name: (name not in own, every[name].title or name))
        }

    def _written_facts(self) -> Iterator[str]:
        state = self.world.state
        steps = (step.effects for plan in state.plans.values() for step in plan.steps)
        own = library.house_scenes(state.rulebook).values()
        for written in chain(*steps, *(end.effects for scene in own for end in scene.outcomes)):
            with suppress(Refusal):
                if "fact" in written:
                    yield memory.Fact.read(written["fact"], self.world.rules).name

    @cached_property
    def facts(self) -> list[str]:
        """The facts that are set, and those that a step or a scene will set."""
        spellings = {fold(name): name for name in (*self._written_facts(), *self.world.state.facts)}
        return sorted(spellings.values())

    def box(self, field: Field) -> Box:
        listed = {choice: key_as_words(choice) for choice in field.choices}
        if field.kind in cast.KINDS:
            return Box(field, self.names(field.kind) | listed, ())
        if field.kind == "scene":
            return Box(field, self.scenes, ())
        if field.kind == "newcomer":
            return Box(field, None, list(self.names("person").values()))
        return Box(field, listed or None, self.facts if field.kind == "fact" else ())

    @cached_property
    def _named_targets(self) -> dict[str, str]:
        return {write_id(target.id): target.name for target in targets(self.world)}

    def _targets(self, kind: type[Targeted], *, now: bool) -> dict[str, str]:
        """What an effect can be aimed at, the default first. A blank value means its usual target."""
        named = self._named_targets
        if not (now and any(ship.fighting for ship in self.world.ships.values())):
            return {"": kind.usual_target, OTHER: "What was staged last"} | named
        enemy = {OTHER: "The nearest enemy"}
        # In a battle, damage is seldom meant for the party's own ship.
        return enemy | named if kind.deals_harm else {"": kind.usual_target} | enemy | named

    def effects(self, *, now: bool = False, in_step: bool = False) -> list[EffectForm]:
        """With `now`, the effects are a ruling's, and so are aimed as any battle under way suggests."""
        return [
            EffectForm(
                name,
                kind.help(),
                [self.box(field) for field in kind.form(self.world.rules)],
                self._targets(kind, now=now) if issubclass(kind, Targeted) else {},
            )
            for name, kind in sorted((reading.step_kinds() if in_step else table.kinds()).items())
        ]

    def conditions(self) -> list[EffectForm]:
        return [
            EffectForm(name, kind.help(), [self.box(field) for field in kind.form(self.world.rules)])
            for name, kind in conditions.KINDS.items()
        ]


def effect_forms(world: World) -> list[EffectForm]:
    """The effects of a ruling."""
    return Pickings(world).effects(now=True)
