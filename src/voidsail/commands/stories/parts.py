"""Making a story's factions, people, ships and monsters. Each maker gives the id and the table to keep."""

from itertools import chain
from typing import Any

from msgspec.structs import replace

from voidsail import limits
from voidsail.commands.crew.traits import TraitFlags, changed_traits
from voidsail.commands.request import fields
from voidsail.commands.ship.flags import FEATURES, FIGURES, ShipFlags, berthed
from voidsail.commands.stories.outfit import flag_values, outfitted, read_abilities
from voidsail.commands.stories.places import home_system
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.stories import PartShared
from voidsail.model.base import replace_by_name
from voidsail.model.creature import Creature
from voidsail.model.story.memory import BEST_STANDING, WORST_STANDING, Roles
from voidsail.model.traits import Traits
from voidsail.play.crew import monsters, roster
from voidsail.play.ship import crewing, fleet
from voidsail.play.story import cast, factions, people
from voidsail.rules.combat.crews import QUALITIES
from voidsail.rulesets.tables import Keys, a_name, prefix_refusals, switch, text, whole, words
from voidsail.scenes import staging
from voidsail.scenes.binding import Binder
from voidsail.text.ids import write_id
from voidsail.text.names import choose, unused_name
from voidsail.world.world import Thing, World

Made = tuple[int, dict[str, Any]]
TRAITS = {field.name: field for field in fields(TraitFlags)}
_CREATURE = "faction", "description", "notes", "abilities", *TRAITS


def _traits(keys: Keys, base: Traits) -> Traits:
    """`base` with the traits in the table. Each is first tried alone, so that a refusal names its key."""
    given = flag_values(keys, TRAITS.values())
    for field in (field for field in TRAITS.values() if field.attribute in given):
        with prefix_refusals(field.name):
            TraitFlags(**{field.attribute: given[field.attribute]}).trait_changes()
    return changed_traits(base, TraitFlags(**given).trait_changes())


class Parts:
    """Makes one story's parts. `places` gives each role its place. A known faction or person is reused."""

    def __init__(self, world: World, places: Roles) -> None:
        self.world, self.places = world, places

    def _named(self, keys: Keys, key: str, kind: str) -> Thing | None:
        """What a key names, if it is given. The table keeps its id from then on."""
        binder = Binder(self.world, tuple)  # `tuple` gives no names of people who are yet to be made
        thing = keys.get(key, lambda name: binder.thing(kind, words(name), self.places), None)
        if thing:
            keys.values[key] = write_id(thing.id)
        return thing

    def _words(self, keys: Keys, key: str) -> str:
        cast.refuse_misspelt_roles({key: (written := keys.get(key, text, ""))}, self.places)
        return cast.fill(self.world, written, self.places)

    def _join(self, keys: Keys, thing: Thing) -> None:
        if faction := self._named(keys, "faction", "faction"):
            factions.join(self.world, thing, self.world.state.factions[faction.id])

    def _home(self, keys: Keys) -> int:
        """The place that `at` names; or else the story's first, or else the first of its system."""
        if place := self._named(keys, "at", "place"):
            return place.id
        system = home_system(self.world)
        bodies = (body.id for body in (*system.bodies, system.primary) if body)
        if home := next(chain((role.id for role in self.places.values()), bodies), None):
            return home
        raise Refusal(f"{system.name} has no place for it; give the story one under [places]")

    def faction(self, table: object) -> Made:
        keys = Keys(table, ("name", "description", "secret", "standing", "public"))
        name, public = keys.need("name", a_name), keys.get("public", switch, False)
        standing = keys.get("standing", whole(WORST_STANDING, BEST_STANDING), 0)
        description, secret = self._words(keys, "description"), self._words(keys, "secret")
        if known := cast.exactly(self.world, "faction", name, {}):
            self.world.note(known, PartShared())
            return known.id, keys.values
        faction = factions.add(self.world, name, description, secret, standing)
        if public:
            factions.reveal(self.world, faction)
        return faction.id, keys.values

    def person(self, table: object) -> Made:
        keys = Keys(table, ("name", "at", *_CREATURE), secret="notes", ability="abilities")
        name, traits, home = keys.need("name", a_name), _traits(keys, Traits()), self._home(keys)
        description, notes = self._words(keys, "description"), self._words(keys, "notes")
        abilities = read_abilities(keys)
        if known := people.called(self.world, name, {}):
            self._named(keys, "faction", "faction")
            self.world.note(known, PartShared(), attention=Attention.SECRET)
            return known.id, keys.values
        name = unused_name(name, self.world.creatures.values(), "creature")
        roster.check_headcount(self.world, 1)
        person = roster.enlist(
            self.world, None, name, traits, where="ashore", body=home, description=description, notes=notes
        )
        self.world.amend(person, abilities=abilities)
        people.remember(self.world, name, person)
        self._join(keys, person)
        return person.id, keys.values

    def monster(self, table: object) -> Made:
        keys = Keys(table, ("name", "kind", *_CREATURE), secret="notes", ability="abilities")
        kinds = self.world.rules.monsters
        kind = keys.get("kind", lambda given: choose(text(given), kinds, "kind of monster"), "")
        traits = _traits(keys, kinds[kind].traits() if kind else Traits())
        monster = monsters.spawn(self.world, keys.need("name", a_name), kind, traits, None)
        self.world.amend(
            monster,
            description=self._words(keys, "description"),
            notes=self._words(keys, "notes"),
            abilities=read_abilities(keys),
        )
        self._join(keys, monster)
        return monster.id, keys.values

    def _captain(self, keys: Keys) -> Creature | None:
        if (named := self._named(keys, "captain", "person")) is None:
            return None
        person = self.world.creatures[named.id]
        if person.where != "ashore" or not person.offstage:
            home = self.world.ship_of(person)
            raise Refusal(f"captain: {person.name} is {f'aboard {home.name}' if home else 'in play'} already")
        return person

    def ship(self, table: object) -> Made:
        """A ship that waits offstage, with its captain aboard, a crew, and stores."""
        world, own = self.world, ("name", "hull", "captain", "faction", "at", "crew", "quality", "notes")
        keys = Keys(table, (*own, "fittings", "weapons", *FIGURES, *FEATURES), secret="notes")
        hull = keys.need("hull", lambda name: fleet.hull_named(world.rules, text(name)))
        figures = ShipFlags(**flag_values(keys, FIGURES.values())).figures(world.rules)
        ship = fleet.new_ship(world, keys.need("name", a_name), hull, figures)
        captain = self._captain(keys)
        home = captain.body if captain and "at" not in keys.values else None
        ship = replace_by_name(ship, flag_values(keys, FEATURES.values()))
        ship = replace(ship, offstage=True, notes=self._words(keys, "notes"))
        ship = fleet.add_ship(world, berthed(world, outfitted(world, ship, keys), home or self._home(keys)))
        if captain:
            world.keep_offstage_frozen()
            world.amend(captain, ship=ship.id, body=None, where="aboard", offstage=False)
            world.amend(captain, station="captain")
        usual = world.rules.combat.bare.quality
        grade = keys.get("quality", lambda given: choose(text(given), QUALITIES, "quality"), usual)
        with prefix_refusals("crew"):
            total = whole(0, limits.CREATURES)(keys.values.get("crew", ship.hull.max_crew))
            if total > len(world.crew(ship)):
                crewing.fill_crew(world, ship, grade, total)
        staging.provision(world, world.ships[ship.id], "")
        self._join(keys, world.ships[ship.id])
        return ship.id, keys.values
