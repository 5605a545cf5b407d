"""Effects on what the world remembers: facts, standings, plans, news, meetings and threads."""

from collections.abc import Sequence
from typing import Self, final

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.events.story.world import say_standing
from voidsail.model.creature import Creature
from voidsail.model.story import memory
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Effect, Field, NoEffect, Occasion, named
from voidsail.play.story import cast, factions, facts, news, people, plans, stock, threads
from voidsail.rulesets.scenes.values import duration
from voidsail.rulesets.tables import a_name, switch, whole, words
from voidsail.text.durations import say_duration
from voidsail.world.world import World

_WHOLE_SCALE = memory.BEST_STANDING - memory.WORST_STANDING


@final
class Fact(Effect, frozen=True, tag="fact"):
    """A fact is `set` to a number, or has one to `add`. Players never see facts."""

    name: str
    number: int
    adds: bool = False

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Fact", "famine", "name", kind="fact"),
            Field("Set it to", "1", "set"),
            Field("Or add", "", "add"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        if (adds := "add" in keys.values) == ("set" in keys.values):
            raise Refusal('give either set or add, as in { name = "famine", set = 1 }')
        number = keys.need("add" if adds else "set", whole(-limits.NUMBER, limits.NUMBER))
        return cls(keys.need("name", a_name), number, adds)

    def _result(self, world: World) -> int:
        total = self.number + (facts.value(world, self.name) if self.adds else 0)
        return max(-limits.NUMBER, min(limits.NUMBER, total))

    def words(self, world: World, occasion: Occasion) -> str:
        return facts.say(facts.spelling(world, self.name)) + f" becomes {self._result(world):,}"

    def do(self, world: World, occasion: Occasion) -> None:
        facts.change(world, self.name, self._result(world))


@final
class Standing(Effect, frozen=True, tag="standing"):
    """The party's standing with a faction moves. In a scene's outcome, this also reveals the faction."""

    faction: str
    by: int

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Faction", "The Guild", "faction", kind="faction"), Field("Change", "-1", "by")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        return cls(keys.need("faction", words), keys.need("by", whole(-_WHOLE_SCALE, _WHOLE_SCALE)))

    def _faction(self, world: World, occasion: Occasion) -> memory.Faction:
        if unmade := stock.unmade_faction(world, self.faction):
            return memory.Faction(0, unmade.name)
        return world.state.factions[named(world, occasion, "faction", self.faction)]

    def words(self, world: World, occasion: Occasion) -> str:
        faction = self._faction(world, occasion)
        after = factions.standing_after(faction, self.by)
        moves = "stays at" if after == faction.standing else "rises to" if self.by > 0 else "falls to"
        line = f"standing with {faction.name} {moves} {say_standing(after)}"
        if not faction.hidden:
            return line
        return f"{line}, and the players learn of it" if occasion.reveals else f"{line}, in secret"

    def do(self, world: World, occasion: Occasion) -> None:
        if unmade := stock.unmade_faction(world, self.faction):
            stock.make_faction(world, unmade)
        if occasion.reveals:
            factions.reveal(world, self._faction(world, occasion))
        factions.change_standing(world, self._faction(world, occasion), self.by)


@final
class Plan(Effect, frozen=True, tag="plan"):
    """A plan that has never run is started, or one is delayed or foiled."""

    name: str
    start: bool = False
    delay: int = 0
    foil: bool = False

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Plan", "The blockade", "name", kind="plan"),
            Field("Delay it by", "7d", "delay"),
            Field("Or start it", "", "start", kind="tick"),
            Field("Or foil it", "", "foil", kind="tick"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        start, foil = keys.get("start", switch, False), keys.get("foil", switch, False)
        delay = keys.get("delay", duration, 0)
        if start + foil + bool(delay) != 1:
            raise Refusal('give just one of start = true, delay = "7d" and foil = true')
        return cls(keys.need("name", words), start, delay, foil)

    def _plan(self, world: World, occasion: Occasion) -> memory.Plan:
        """The plan, if this effect can do anything to it."""
        plan = world.state.plans[named(world, occasion, "plan", self.name)]
        if plan.state in ("done", "foiled"):
            raise NoEffect(f"the plan {plan.name} is {plan.state} already")
        if self.start and not plans.is_unstarted(plan):
            raise NoEffect(f"the plan {plan.name} has started already")
        if self.delay and plans.is_unstarted(plan):
            raise NoEffect(f"the plan {plan.name} has not started, so is not delayed")
        return plan

    def words(self, world: World, occasion: Occasion) -> str:
        change = f"is delayed by {say_duration(self.delay)}" if self.delay else "is foiled"
        return f"the plan {self._plan(world, occasion).name} {'starts' if self.start else change}"

    def do(self, world: World, occasion: Occasion) -> None:
        plan = self._plan(world, occasion)
        if self.start:
            plans.start(world, plan)
        elif self.delay:
            plans.delay(world, plan, self.delay)
        else:
            plans.foil(world, plan)


@final
class News(Effect, frozen=True, tag="news"):
    """News spreads. The party hears it when it next lies at a market, or at once if it does now."""

    text: str

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("The news", "Bread has doubled in price.")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(words(value))

    def words(self, world: World, occasion: Occasion) -> str:
        heard = "at once" if news.is_in_earshot(world) else "at the next market"
        return f"news, heard {heard}: {cast.fill(world, self.text, occasion.roles)}"

    def do(self, world: World, occasion: Occasion) -> None:
        news.spread(world, cast.fill(world, self.text, occasion.roles))


@final
class Meet(Effect, frozen=True, tag="meet"):
    """The players meet a person, or learn of a faction. They are told its name and description."""

    name: str

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Person or faction", "The Guild", kind="someone")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(words(value))

    def _stranger(self, world: World, occasion: Occasion) -> Creature | memory.Faction:
        key = named(world, occasion, "someone", self.name)
        if faction := world.state.factions.get(key):
            if not faction.hidden:
                raise NoEffect(f"the players know of {faction.name} already")
            return faction
        if people.has_met(world, person := world.creatures[key]):
            raise NoEffect(f"the players have met {person.name} already")
        return person

    def _home(self, world: World, occasion: Occasion) -> int:
        if (home := stock.home_near(world, world.ships.get(occasion.ship))) is None:
            raise NoEffect(f"the campaign has no place for {self.name} to live")
        return home

    def words(self, world: World, occasion: Occasion) -> str:
        if unmade := stock.unmade_faction(world, self.name):
            return f"the players learn of {unmade.name}"
        if unmade := stock.unmade_person(world, self.name):
            home = world.atlas.bodies[self._home(world, occasion)]
            return f"the players meet {unmade.name}, who lives at {home.name}"
        stranger = self._stranger(world, occasion)
        return f"the players {'meet' if isinstance(stranger, Creature) else 'learn of'} {stranger.name}"

    def do(self, world: World, occasion: Occasion) -> None:
        if unmade := stock.unmade_faction(world, self.name):
            stock.make_faction(world, unmade)
        elif unmade := stock.unmade_person(world, self.name):
            stock.make_resident(world, unmade, self._home(world, occasion))
        stranger = self._stranger(world, occasion)
        if isinstance(stranger, Creature):
            people.meet(world, stranger)
        else:
            factions.reveal(world, stranger)


@final
class Thread(Effect, frozen=True, tag="thread"):
    """A thread opens, which the players see until the game master closes it."""

    text: str

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("The thread", "Who bought up the grain?")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(words(value))

    def _text(self, world: World, occasion: Occasion) -> str:
        filled = cast.fill(world, self.text, occasion.roles)
        if any(note.public and note.text == filled for note in threads.open_threads(world.state)):
            raise NoEffect(f"this thread is open already: {filled}")
        return filled

    def words(self, world: World, occasion: Occasion) -> str:
        return f"a thread opens: {self._text(world, occasion)}"

    def do(self, world: World, occasion: Occasion) -> None:
        threads.write_note(world, self._text(world, occasion), public=True, thread=True)
