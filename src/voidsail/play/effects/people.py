"""Effects on the people aboard."""

from collections.abc import Sequence
from typing import Self, final, get_args

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.creature import Creature, Role
from voidsail.model.ship import Ship
from voidsail.model.story.called_checks import GROUPS, CalledCheck
from voidsail.model.story.scenes import ROLLER
from voidsail.model.traits import ABILITIES, CHECKS, DAMAGE_TYPES
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import called_checks, groups, monsters, roster
from voidsail.play.effects.base import Field, NoEffect, Occasion, Targeted
from voidsail.play.ship import crewing
from voidsail.play.story import cast, checks, people, stock, tiers
from voidsail.play.story.scenes import RULE
from voidsail.rules.combat import crews
from voidsail.rules.ship import air
from voidsail.rulesets.scenes.values import AFFLICTIONS, POSTS, read_call, station_or_duty
from voidsail.rulesets.tables import a_name, text, whole, words
from voidsail.text.ids import read_ids
from voidsail.text.names import choose
from voidsail.world.world import Thing, World

_WHO = (*GROUPS, ROLLER, *POSTS)
_GROUPS = {"@all": "everyone", "@deck": "all on deck", "@below": "all below"}


@final
class Check(Targeted, frozen=True, tag="check"):
    """A check, and what a failure brings. It is made by a group, a station, a duty or the `best` of the
    party; unless stated, by the `roller` of the choice's check.
    """

    who: str
    call: CalledCheck

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Who", "@deck", "who", _WHO),
            Field("Save", "dex", "save", tuple(ABILITIES)),
            Field("Or skill", "", "skill", CHECKS),
            Field("DC", "13", "dc"),
            Field("Damage", "2d6", "damage"),
            Field("Of type", "", "type", DAMAGE_TYPES),
            Field("Exhaustion", "", "exhaustion"),
            Field("Condition", "", "condition", AFFLICTIONS),
            Field("Which lasts", "", "for"),
            Field("Half on a success", "", "half", kind="tick"),
            Field("Overboard", "", "overboard", kind="tick"),
            Field("As a group", "", "group", kind="tick"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys(value, rules)
        who = keys.get("who", lambda name: station_or_duty(name, _WHO, "group or station"), ROLLER)
        return cls(who, read_call(keys))

    def _asked(self, world: World, occasion: Occasion) -> tuple[list[Creature], CalledCheck]:
        """Who must roll, and what. Damage is multiplied (`pc_times`) only if a player character rolls."""
        ship = self.ship(world, occasion)
        ours = ship.id == occasion.ship
        call = tiers.scaled_check(self.call, occasion.scale)
        call = checks.with_lookout_advantage(world, ship, call) if ours and occasion.first else call
        if self.who in GROUPS:
            asked = groups.members(world, ship, self.who)
        else:
            roller = world.creatures.get(occasion.roller or 0) if ours and self.who == ROLLER else None
            roller = roller or checks.who_rolls(world, ship, self.who, call)
            asked = [roller] if roller and roller.on_ship and not roller.vitals.dead else []
        if not asked:
            raise NoEffect(f"nobody is there to make the {call.label}")
        return asked, call if any(creature.pc for creature in asked) else replace(call, pc_times=1)

    def words(self, world: World, occasion: Occasion) -> str:
        asked, call = self._asked(world, occasion)
        who = _GROUPS.get(self.who, f"the {self.who[1:]}") if len(asked) > 1 else asked[0].name
        check = f"{checks.say_check(call)} for {who}"
        return f"{check}, or {call.stakes}" if call.stakes else check

    def do(self, world: World, occasion: Occasion) -> None:
        called_checks.roll_and_apply(world, *self._asked(world, occasion), RULE)
        occasion.first = False

    def rehearse(self, world: World, occasion: Occasion) -> None:
        occasion.first = False


@final
class Aboard(Targeted, frozen=True, tag="aboard"):
    """Someone comes aboard, as a passenger unless a `role` is given. One person is made only once, and is
    the same whenever they are named. A passenger leaves at the place `to`, or else at the next market.
    """

    name: str
    role: Role = "passenger"
    count: int = 1
    to: str = ""

    @classmethod
    def form(cls, rules: Rules) -> Sequence[Field]:
        return [
            Field("Name", "Wick", "name", kind="newcomer"),
            Field("As", "crew", "role", get_args(Role)),
            Field("How many", "", "count"),
            Field("Bound for", "", "to", kind="place"),
        ]

    @classmethod
    def read(cls, value: object, rules: Rules) -> Self:
        keys = cls.keys({"name": value} if isinstance(value, str) else value, rules)
        role: Role = keys.get("role", lambda role: choose(text(role), get_args(Role), "role"), "passenger")
        if "to" in keys.values and role != "passenger":
            raise Refusal("only a passenger is bound for a place")
        return cls(
            keys.need("name", lambda name: text(name) if read_ids(text(name)) else a_name(name)),
            role,
            keys.get("count", whole(1, 100), 1),
            keys.get("to", words, ""),
        )

    def _person(self, world: World, occasion: Occasion, ship: Ship) -> Creature | None:
        """The person who is named, or None if this effect must make them, or a group."""
        if self.count > 1 or not people.exists_or_did(world, self.name, occasion.roles):
            return None
        if (person := people.called(world, self.name, occasion.roles)) is None:
            raise NoEffect(f"{cast.name_of(world, self.name, occasion.roles)} is no longer in the campaign")
        if person.vitals.dead:
            raise NoEffect(f"{person.name} is dead")
        if person.ship == ship.id and person.is_available and person.role == self.role:
            raise NoEffect(f"{person.name} is aboard already")
        home = world.ship_of(person)
        in_transit = person.drift or person.fall or person.flight
        if in_transit or (home and home.fighting) or monsters.is_monster(person):
            raise NoEffect(f"{person.name} cannot come aboard now")
        return person

    def _bound_for(self, world: World, occasion: Occasion) -> Thing | None:
        return cast.exactly(world, "place", self.to, occasion.roles) if self.to else None

    def _joining(self, world: World, occasion: Occasion, ship: Ship) -> tuple[Creature | None, str, int]:
        """The `_person`, the name, and how many more the ship will carry, as far as its air has room."""
        person, roles = self._person(world, occasion, ship), occasion.roles
        name = person.name if person else cast.fill(world, cast.name_of(world, self.name, roles), roles)
        if person and person.ship == ship.id:
            return person, name, 0
        most = air.max_breathers(ship.hull, world.rules.air.supply)
        count = self.count if most is None else min(self.count, most - world.muster(ship).air_use.breathers)
        if count <= 0:
            raise NoEffect(f"{ship.name} has no room for {name}")
        return person, name, count

    def words(self, world: World, occasion: Occasion) -> str:
        ship = self.ship(world, occasion)
        _, name, count = self._joining(world, occasion, ship)
        said = f"{name if self.count == 1 else f'{name} ×{count}'} aboard, as {self.role}"
        if self.role == "passenger":
            place = self._bound_for(world, occasion)
            said += f" to {place.name if place else 'the next market'}"
        if world.muster(ship).living + count > ship.hull.max_crew:
            return f"{said} (past the ship's complement of {ship.hull.max_crew})"
        return said

    def do(self, world: World, occasion: Occasion) -> None:
        ship = self.ship(world, occasion)
        person, name, count = self._joining(world, occasion, ship)
        if person:
            added = [people.bring_aboard(world, person, ship, self.role)]
        else:
            added = self._made(world, ship, name, count)
        roster.note_joined(world, ship, name, added)
        if self.count == 1:
            if first_name := people.name_to_make(self.name, occasion.roles):
                people.remember(world, first_name, added[0])
            if world.of_party(ship):
                people.meet(world, added[0])
        if self.role == "passenger":
            place = self._bound_for(world, occasion)
            people.book_passage(world, ship, added, place.id if place else None)
        roster.check_newcomers(world, ship)

    def _made(self, world: World, ship: Ship, name: str, count: int) -> list[Creature]:
        if self.count > 1:
            names = roster.numbered_names(world, name, count)
        else:
            names = [crewing.unused_ship_name(world, name)]
        roster.check_headcount(world, count)
        traits = crews.sailor(world.rules.combat.bare.quality, world.rules.combat)
        entry = stock.unmade_person(world, name) if self.count == 1 else None
        made = [roster.enlist(world, ship, each, traits, role=self.role) for each in names]
        return [stock.describe(world, made[0], entry)] if entry else made
