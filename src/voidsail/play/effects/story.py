"""Effects on the chart, and on what is to come."""

from collections.abc import Sequence
from typing import Self, final, get_args

from msgspec.structs import replace

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.events.chart import BodyRevealed, ChartChanged
from voidsail.events.story.scenes import SCENE_RULE, say_scene
from voidsail.model.chart.system import Body, System
from voidsail.model.ledger import MarketSize
from voidsail.model.state import Scheduled
from voidsail.model.story.memory import Faction
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Effect, Field, NoEffect, Occasion, Switch, named, own_ship
from voidsail.play.story import cast, factions, schedule
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.rulesets.scenes.values import duration, scene_id
from voidsail.rulesets.tables import switch, text, words
from voidsail.text.durations import say_duration
from voidsail.text.names import choose, fold
from voidsail.world.world import World


@final
class Chart(Switch, frozen=True, tag="chart"):
    """A hidden place of this system is revealed. If there is none, a small one is made, with a secret."""

    def _system_and_hidden_places(self, world: World, occasion: Occasion) -> tuple[System, list[Body]]:
        """The system to chart (where the ship is or is bound, if known), and the places it could reveal."""
        ship, systems = own_ship(world, occasion), world.state.systems
        here = ship.system
        if ship.beyond and ship.course:
            # Where the ship was ordered to, since where the Flow carries it is a secret.
            goal = (ship.course.wanted or ship.course.goal).id
            here = world.atlas.system[goal].id if goal in world.atlas.system else goal
        known = (systems[key] for key in (here, ship.system, *systems) if key in systems and world.knows(key))
        if (system := next(known, None)) is None:
            raise NoEffect("the party knows of no system to chart")
        places = list(system.places())
        hidden = [body for body, planet in places if body.hidden and (body is planet or not planet.hidden)]
        if not hidden and len(places) >= limits.BODIES:
            raise NoEffect(f"{system.name} has no room for another place")
        return system, hidden

    def words(self, world: World, occasion: Occasion) -> str:
        system, hidden = self._system_and_hidden_places(world, occasion)
        if len(hidden) == 1:
            return f"{hidden[0].name} is revealed"
        return f"a {'hidden' if hidden else 'new'} place in {system.name} is revealed"

    def do(self, world: World, occasion: Occasion) -> None:
        # Few scenes chart a place, and the others need not load the generator.
        from voidsail.play import charts
        from voidsail.rules.generator import uncharted

        system, hidden = self._system_and_hidden_places(world, occasion)
        if hidden:
            body = replace(pick_secretly(world, hidden), hidden=False)
            charts.save_body(world, body)
        else:
            taken = [thing.name for things in (world.atlas.bodies, world.ships) for thing in things.values()]
            body = uncharted.small_place(system, world.rules, pick_secretly(world, range(10**9)), taken)
            body = charts.save_system(world, replace(system, bodies=(*system.bodies, body))).bodies[-1]
        world.roller(None, body.id, body.id).note(BodyRevealed(body.name, "", veiled=False), SCENE_RULE)


@final
class Place(Effect, frozen=True, tag="place"):
    """A place's `market`, `faction` or `description` changes, or it is `hidden` or revealed."""

    name: str
    market: MarketSize | None = None
    faction: str | None = None
    description: str | None = None
    hidden: bool | None = None

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Place", "Anvil", "name", kind="place"),
            Field("Its market", "village", "market", get_args(MarketSize)),
            Field("Its faction", "", "faction", (factions.NONE,), "faction"),
            Field("Its description", "", "description"),
            Field("Hidden", "", "hidden", ("yes", "no")),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        if keys.values.keys() <= {"name"}:
            raise Refusal("say what changes: its market, faction, description or hidden")
        return cls(
            keys.need("name", words),
            keys.get("market", lambda size: choose(text(size), get_args(MarketSize), "size of market"), None),
            keys.get("faction", words, None),
            keys.get("description", text, None),
            keys.get("hidden", switch, None),
        )

    def _new_faction(self, world: World, occasion: Occasion) -> Faction | None:
        if self.faction is None or fold(self.faction) == factions.NONE:
            return None
        try:
            return world.state.factions[named(world, occasion, "faction", self.faction)]
        except NoEffect:
            # The faction has been removed. The place's other changes still happen.
            return None

    def _changes(self, world: World, occasion: Occasion) -> tuple[Body, list[str]]:
        """The place as it is now, and each change to it in words."""
        body, changes = world.atlas.bodies[named(world, occasion, "place", self.name)], []
        if self.market:
            changes.append("has no market" if self.market == "none" else f"has a {self.market}'s market")
        if self.faction is not None:
            faction = self._new_faction(world, occasion)
            changes.append(f"belongs to {faction.name if faction else 'no faction'}")
        if self.description is not None:
            changes.append("has a new description")
        if self.hidden is not None and self.hidden != body.hidden:
            changes.append("is hidden" if self.hidden else "is revealed")
        if not changes:
            raise NoEffect(f"{body.name} is {'hidden' if body.hidden else 'known'} already")
        return body, changes

    def words(self, world: World, occasion: Occasion) -> str:
        body, changes = self._changes(world, occasion)
        return f"{body.name} {', and '.join(changes)}"

    def do(self, world: World, occasion: Occasion) -> None:
        from voidsail.play import charts

        old, _ = self._changes(world, occasion)
        body = replace(old, hidden=old.hidden if self.hidden is None else self.hidden)
        if self.description is not None:
            body = replace(body, description=cast.fill(world, self.description, occasion.roles))
        if body != old:
            charts.save_body(world, body)
        if self.market:
            # A town shares the market of its world.
            ground = world.atlas.bodies[world.atlas.world_of(body.id) or body.id]
            charts.save_body(world, replace(ground, market=self.market))
        if self.faction is not None:
            factions.join(world, body, self._new_faction(world, occasion))
        description = self.description and body.description
        facts = {"market": self.market, "description": description, "hidden": self.hidden}
        if changed := {key: value for key, value in facts.items() if value is not None}:
            world.note(body, ChartChanged(charts.say_facts(changed)))
        if old.hidden and world.knows(body.id):
            world.roller(None, body.id, body.id).note(BodyRevealed(body.name, "", veiled=False), SCENE_RULE)


@final
class Schedule(Effect, frozen=True, tag="schedule"):
    """A secret event is put on the clock. It can open a `scene`."""

    text: str
    seconds: int
    scene: str = ""

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("What happens", "The bailiff calls.", "text"),
            Field("In", "14d", "in"),
            Field("Its scene", "", "scene", kind="scene"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        return cls(keys.need("text", words), keys.need("in", duration), keys.get("scene", scene_id, ""))

    @property
    def sequels(self) -> tuple[str, ...]:
        return (self.scene,) if self.scene else ()

    def words(self, world: World, occasion: Occasion) -> str:
        return f"in {say_duration(self.seconds)}: {cast.fill(world, self.text, occasion.roles)}"

    def do(self, world: World, occasion: Occasion) -> None:
        due_at, said = world.now + self.seconds, cast.fill(world, self.text, occasion.roles)
        schedule.add(world, Scheduled(world.new_id(), said, due_at, secret=True, scene=self.scene))


@final
class Next(Effect, frozen=True, tag="next"):
    """Another scene opens, and waits for its choice."""

    scene: str

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [Field("Scene", "pirates-alongside", kind="scene")]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        return cls(scene_id(value))

    @property
    def sequels(self) -> tuple[str, ...]:
        return (self.scene,)

    def words(self, world: World, occasion: Occasion) -> str:
        from voidsail.play.story import scenes
        from voidsail.rulesets.scenes import library

        if why := scenes.why_cannot_open(world, world.ships[occasion.ship], self.scene):
            return why
        return "then the scene " + say_scene(self.scene, library.title_of(world.state.rulebook, self.scene))

    def do(self, world: World, occasion: Occasion) -> None:
        # The steps of plans load this module, and open no scene.
        from voidsail.play.story import scenes

        scenes.open_named(world, world.ships[occasion.ship], self.scene, occasion.theme, occasion.cast)
