"""A story as it begins, in TOML, with everything that its plans and scenes name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from msgspec.structs import replace

from voidsail.commands.ship.flags import FEATURES, FIGURES
from voidsail.commands.stories.parts import TRAITS
from voidsail.commands.stories.places import kind_of
from voidsail.errors import Refusal, likely_misspelling
from voidsail.exchange.stories.figures import ability_keys, figure_keys, gear_keys, trait_keys
from voidsail.exchange.stories.layout import SECTIONS, Table, as_toml, without
from voidsail.exchange.stories.roles import with_roles_in_words
from voidsail.model.creature import Creature
from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.model.ship import Ship
from voidsail.model.story.memory import Faction, Plan, Role, Roles, Story
from voidsail.model.story.scenes import Outcome, Scene
from voidsail.model.traits import Traits
from voidsail.play.crew import monsters
from voidsail.play.effects import conditions, reading
from voidsail.play.story import cast, plans, telling
from voidsail.rulesets.scenes import library
from voidsail.scenes import table
from voidsail.scenes.writing import as_table, stated
from voidsail.text.durations import write_duration
from voidsail.text.ids import read_ids, write_id
from voidsail.text.names import clean_name, find, fold, group_name, short_list, slug
from voidsail.text.numbers import plural
from voidsail.world.world import Thing, World


def story_called(world: World, name: str) -> Story:
    """The story with this name; or else a new one, if any scene or plan belongs to none."""
    started = world.state.stories.values()
    loose = telling.loose_parts(world, library.house_scenes(world.state.rulebook))
    try:
        return find(name, started, "story")
    except Refusal:
        is_a_slip = likely_misspelling(fold(name), (fold(story.name) for story in started))
        if (loose.scenes or loose.plans) and not is_a_slip:
            return replace(loose, name=clean_name(name))
        if started:
            raise
    raise Refusal("there is no story to write: the campaign has no scene or plan of your own")


class StoryWriter:
    """Gathers a story's tables. Naming a thing adds it to the story, and so on until nothing is missing.

    `assumed` has the names of the party's own people and ships, which the file names but does not hold.
    `left_out` counts the effects and conditions that name something which has been removed.
    `unlisted` has the fittings and weapons that the file cannot name, since no rule lists them.
    """

    def __init__(self, world: World, story: Story) -> None:
        self.world, self.story = world, story
        self.house = library.house_scenes(world.state.rulebook)
        self.written: dict[int, tuple[str, Table]] = {}  # by id: a section, and the table as imported
        for other in (*world.state.stories.values(), story):
            self.written |= other.written
        self.roles = {role.id: key for key, role in story.places.items()}
        self.wanted = dict(story.wanted)  # the kind of place that each role asks for
        self.parts: dict[int, tuple[str, Table]] = {}  # by id: a section, and the table to write
        self.scenes: dict[str, Table] = {}
        self.assumed: list[str] = []
        self.left_out = 0
        self.unlisted: list[str] = []
        self._to_add = dict.fromkeys(story.written | dict.fromkeys(story.plans))
        self._scene_ids = dict.fromkeys(story.scenes)
        self._last_names: dict[int, Role] = {}  # from scenes' casts, for things since removed
        self._cast_keys = {
            (fold(key), role.id) for scene in self.house.values() for key, role in scene.cast.items()
        }

    def _role_of_place(self, key: int, name: str) -> str:
        """The role, as in `{anvil}`, that stands for the place with this id. One is made if it has none."""
        if key not in self.roles:
            taken = {role for role, played_by in self._cast_keys if played_by != key}
            taken.update(map(fold, self.wanted))
            stem = slug(name)[:90] or "place"
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            self.roles[key] = role = next(free for free in names if free not in taken)
            self.wanted[role] = kind_of(self.world, key) if key in self.world.atlas.bodies else "any"
        return self.roles[key]

    def _name(self, key: int) -> str:
        """What the file calls a thing, which it then must hold. Refuses a thing of which nothing is known."""
        thing, last = cast.with_id(self.world, key), self._last_names.get(key)
        if key in self.roles or key in self.world.atlas.bodies:
            return f"{{{self._role_of_place(key, thing.name if thing else '')}}}"
        if thing is None and key not in self.written:
            if last and last.setting:
                return f"{{{self._role_of_place(key, last.name)}}}"
            if last is None:
                raise Refusal("it has been removed")
            self.written[key] = "person", {"name": last.name}
        self._to_add[key] = None
        return thing.name if thing else str(self.written[key][1]["name"])

    def _swap(self, kind: str, text: str) -> str:
        return self._name(ids[0].start) if (ids := read_ids(text)) else text

    def _effects(self, tables: Iterable[Any]) -> tuple[Any, ...]:
        """The effects with names for their ids. The scenes that they lead to join the story."""
        rules, kept = self.world.rules, list[Any]()
        for written in tables:
            try:
                effects = reading.read_table(written, rules, table.kinds())
                kept += reading.with_names_swapped([written], rules, table.kinds(), self._swap)
                self._scene_ids |= dict.fromkeys(name for effect in effects for name in effect.sequels)
            except Refusal:
                self.left_out += 1
        return tuple(kept)

    def _when(self, tables: Iterable[Any]) -> tuple[Any, ...]:
        kept: list[Any] = []
        for written in tables:
            try:
                kept += conditions.with_names_swapped([written], self.world.rules, self._swap)
            except Refusal:
                self.left_out += 1
        return tuple(kept)

    def _scene(self, scene: Scene) -> Table:
        def outcome(written: Outcome) -> Outcome:
            return replace(written, effects=self._effects(written.effects))

        self._last_names |= {role.id: role for role in scene.cast.values()}
        names = {key: self._name(role.id) if role.id else role.name for key, role in scene.cast.items()}
        # A story's own places need no cast.
        roles = {key: Role(0, name) for key, name in names.items() if name != f"{{{key}}}"}
        choices = tuple(
            replace(
                choice,
                when=self._when(choice.when),
                success=outcome(choice.success),
                failure=outcome(choice.failure),
            )
            for choice in scene.choices
        )
        named = replace(scene, when=self._when(scene.when), cast=roles, choices=choices)
        return as_table(named)

    def _with_own_roles(self, value: Any, roles: Roles) -> Any:
        """Part of another story's plan, with this story's role for each of that one's places."""
        if isinstance(value, dict):
            return {key: self._with_own_roles(item, roles) for key, item in value.items()}
        if isinstance(value, list):
            return [self._with_own_roles(item, roles) for item in value]
        for key, role in roles.items() if isinstance(value, str) else ():
            value = value.replace(f"{{{key}}}", f"{{{self._role_of_place(role.id, key)}}}")
        return value

    def _plan(self, plan: Plan) -> Table:
        steps = [
            stated(
                after=write_duration(step.after),
                text=step.text,
                news=step.news,
                effects=self._effects(step.effects),
            )
            for step in plan.steps
        ]
        stories = [story for story in self.world.state.stories.values() if plan.id in story.plans]
        waits = plan.id in stories[0].waiting if stories else plans.is_unstarted(plan)
        found = stated(name=plan.name, of=self._name_if_known(plan.of)) | ({"start": False} if waits else {})
        return found | stated(
            step=steps if plan.cast == self.story.places else self._with_own_roles(steps, plan.cast)
        )

    def _name_if_known(self, key: int | None) -> str | None:
        with suppress(Refusal):
            return self._name(key) if key else None
        return None

    def _faction(self, faction: Faction, written: Table) -> Table:
        if not written:
            # A faction that was made at the table comes with the people and ships that wait for it.
            members = (key for key, held_by in self.world.state.members.items() if held_by == faction.id)
            self._to_add |= {
                key: None
                for key in members
                if key not in self.world.atlas.bodies and self._is_named_outsider(key)
            }
        beginning = written or stated(standing=faction.standing, public=not faction.hidden)
        return beginning | self._texts(written, description=faction.description, secret=faction.secret)

    def _is_named_outsider(self, key: int) -> bool:
        thing = self.world.ships.get(key) or self.world.creatures.get(key)
        return thing is not None and not self.world.of_party(thing) and group_name(thing.name) == thing.name

    def _texts(self, written: Table, **now: str) -> Table:
        """Each text as it is `now`; or, if unchanged, as it was `written`, with roles such as `{port}`."""
        was = {key: str(written.get(key, "")) for key in now}
        return {
            key: was[key] if cast.fill(self.world, was[key], self.story.places) == text else text
            for key, text in now.items()
        }

    def _creature(self, creature: Creature, written: Table) -> Table:
        kind = self.world.rules.monsters.get(creature.kind) if monsters.is_monster(creature) else None
        home = creature.body and write_id(creature.body)
        if not written and (ship := self.world.ship_of(creature)) and creature.station == "captain":
            self._to_add |= {ship.id: None} if self._is_named_outsider(ship.id) else {}
        beginning = without(written, *TRAITS, "abilities")
        return (
            (beginning or stated(kind=kind and creature.kind, at=home))
            | self._texts(written, description=creature.description, notes=creature.notes)
            | trait_keys(creature.traits, kind.traits() if kind else Traits())
            | stated(abilities=[ability_keys(ability) for ability in creature.abilities])
        )

    def _ship(self, ship: Ship, written: Table) -> Table:
        crew = self.world.crew(ship)
        captain = next((write_id(creature.id) for creature in crew if creature.station == "captain"), None)
        quality = next((hand.traits.quality for hand in reversed(crew) if hand.traits.quality), None)
        beginning = without(written, *FIGURES, *FEATURES, "fittings", "weapons")
        gear, unlisted = gear_keys(ship, self.world.rules)
        self.unlisted += unlisted
        now = stated(hull=ship.hull_name, captain=captain, crew=len(crew), quality=quality)
        return (beginning or now) | self._texts(written, notes=ship.notes) | figure_keys(ship) | gear

    def _part(self, key: int, thing: Thing | None) -> tuple[str, Table]:
        """A thing's section and table, laid over how its story's file had it. None is a removed thing."""
        section, written = self.written.get(key, ("", {}))
        if isinstance(thing, Plan):
            return "plan", self._plan(thing)
        if isinstance(thing, Faction):
            section, found = "faction", self._faction(thing, written)
        elif isinstance(thing, Creature):
            section = "monster" if monsters.is_monster(thing) else "person"
            found = self._creature(thing, written)
        elif isinstance(thing, Ship):
            section, found = "ship", self._ship(thing, written)
        else:
            found = dict(written)
        if held_by := self.world.state.members.get(key):
            found["faction"] = write_id(held_by)
        for link in sorted(found.keys() & {"faction", "captain", "at"}):
            found[link] = self._name_if_known(read_ids(found[link])[0].start)
        found = {"name": ""} | found | ({"name": thing.name} if thing else {})
        return section, {name: value for name, value in found.items() if value not in ("", None)}

    def _add(self, key: int) -> None:
        thing = cast.with_id(self.world, key)
        if thing and key not in self.written and self._is_pc_or_party_ship(thing):
            self.assumed.append(thing.name)
        elif thing or key in self.written:
            self.parts[key] = self._part(key, thing)

    def _gather(self) -> None:
        added: set[int] = set()
        while True:
            names = [name for name in self._scene_ids if name in self.house and name not in self.scenes]
            self.scenes |= {name: self._scene(self.house[name]) for name in names}
            keys = [key for key in self._to_add if key not in added]
            if not (names or keys):
                return
            added.update(keys)
            for key in keys:
                self._add(key)

    def _is_pc_or_party_ship(self, thing: Thing) -> bool:
        return thing.pc if isinstance(thing, Creature) else thing.id == self.world.state.party

    def _caveats(self) -> Iterator[str]:
        if self.left_out:
            lost = plural(self.left_out, "effect or condition", "effects or conditions")
            yield f"it leaves out {lost} on things that were removed"
        if self.unlisted:
            yield f"it leaves out {short_list(self.unlisted)}, which no rule lists"
        if self.assumed:
            yield f"it names {short_list(self.assumed)}, which another campaign must have"

    def summary(self) -> str:
        """What the file that `toml` gave holds, and what it lacks."""
        whole = f"the story {self.story.name}, with {plural(len(self.scenes), 'scene')}"
        return "; ".join([whole, *self._caveats()])

    def toml(self) -> str:
        self._gather()
        story = self.story
        places = self.wanted | story.described
        top = stated(name=story.name, about=story.about, pitch=story.pitch, tiers=story.tiers, places=places)
        for section in SECTIONS:
            if parts := [part for _, (own, part) in sorted(self.parts.items()) if own == section]:
                top[section] = parts
        bodies = self.world.atlas.bodies
        roles = {
            bodies[key].name: role
            for key, role in self.roles.items()
            if key in bodies and role not in self.story.places
        }
        names = (thing.name for thing in cast.things(self.world, "role").values())
        whole = with_roles_in_words(top | stated(scenes=self.scenes), roles, names)
        # A download has no answer, so the file itself says what it lacks.
        remarks = [SECRET_MARK, *(f"Note: {caveat}" for caveat in self._caveats())]
        return "".join(f"# {remark}.\n" for remark in remarks) + as_toml(whole)
