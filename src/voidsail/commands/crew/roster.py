"""Adding, changing, moving and removing creatures."""

from collections.abc import Container
from typing import Annotated, Any, get_args

from msgspec.structs import asdict, replace

from voidsail import limits
from voidsail.commands import finding
from voidsail.commands.amounts import Money
from voidsail.commands.base import Command
from voidsail.commands.crew.ticks import with_ticks
from voidsail.commands.crew.traits import TraitFlags, changed_traits, condition_name
from voidsail.commands.request import Arg, adjustable_arg, signed_changes, with_change_applied
from voidsail.commands.world.faction import FactionFlag, set_faction
from voidsail.dice.money import parse_money
from voidsail.errors import Refusal
from voidsail.events.crew import Found, Moved, Overruled, Removed
from voidsail.events.story.nights import Settled
from voidsail.model.attacks import with_attacks_as_text
from voidsail.model.base import Gravity, replace_by_name
from voidsail.model.chart.system import Body
from voidsail.model.creature import Creature, Life, Role
from voidsail.model.ship import Ship
from voidsail.model.traits import (
    HIT_POINTS,
    TICKS,
    TRAINABLE_SKILLS,
    Station,
    Traits,
    parse_station,
    write_classes,
)
from voidsail.play.crew import roster
from voidsail.play.ledger import morale
from voidsail.play.overboard import drifters
from voidsail.play.ship import helms
from voidsail.rules.creature import levels, vitals
from voidsail.text.changes import say_changes
from voidsail.text.message import message
from voidsail.text.money import say_money
from voidsail.text.names import choose, clean_name, find, fold, slug, unused_name
from voidsail.world.world import World


def _read_station(text: str) -> str:
    return "none" if slug(text) == "none" else parse_station(text)


def _read_wage(given: Money) -> int:
    if (wage := parse_money(0 if slug(str(given)) == "none" else given)).dice:
        raise Refusal(message("--wage: a wage is a fixed sum, with no dice"))
    return wage.copper


class CrewFlags(TraitFlags, frozen=True, kw_only=True):
    pc: Annotated[bool | None, Arg("It is a player character.")] = None
    hidden: Annotated[
        bool | None, Arg("It is a stowaway: it breathes and eats, and players see nothing of it.")
    ] = None
    station: Annotated[
        str | None, Arg("Its station.", read=_read_station, choices=(*get_args(Station), "none"))
    ] = None
    cabin: Annotated[str | None, Arg("A cabin or hold to put it in, or deck.", kind="name")] = None
    exhaustion: Annotated[int | None, Arg("Its exhaustion level.", range=(0, 20))] = None
    current_hp: Annotated[int | None, Arg("Its hit points now.", range=(0, 100_000))] = None
    notes: Annotated[str | None, Arg("The game master's notes on it.", kind="long")] = None
    role: Annotated[Role | None, Arg("Passengers and prisoners do no work, and draw no wage.")] = None
    wage: Annotated[Money | None, Arg("Its wage for a month, or usual.", kind="money")] = None
    description: Annotated[str | None, Arg("What players are told when they `meet` it.", kind="long")] = None
    faction: FactionFlag = None
    trained: Annotated[
        tuple[str, ...],
        Arg("A skill, or an ability for its save, to give one tick; none clears all first.", choices=TICKS),
    ] = ()
    expert: Annotated[
        tuple[str, ...],
        Arg("A skill to give two ticks; none first leaves each with one.", choices=TRAINABLE_SKILLS),
    ] = ()

    def creature_fields(self) -> dict[str, Any]:
        """The flags that were given, as fields of `Creature`."""
        fields = self.given("pc", "hidden", "station", "cabin", "notes", "role", "description")
        if self.wage is not None:
            fields["wage"] = None if slug(str(self.wage)) == "usual" else _read_wage(self.wage)
        if "cabin" in fields:
            fields["cabin"] = roster.cabin_name(self.cabin)
        return fields | ({"station": None} if self.station == "none" else {})


class AddCrew(CrewFlags, Command, frozen=True):
    """Add a creature or a numbered group, aboard or ashore. Its scores and hit points are 10 unless given.

    The first of its classes trains two saves.
    """

    words = "crew add"
    example = 'crew add Ilsa --hp 52 --con 12 --classes "wizard 10" --station pilot --pc'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    ship: finding.ShipFlag = None
    count: Annotated[int | None, Arg('How many: "NAME 1", "NAME 2"...', range=(1, limits.CREATURES))] = None
    at: Annotated[str | None, Arg("Instead: a world, town or port where it lives, ashore.", kind="body")] = (
        None
    )

    def run(self, world: World) -> None:
        if self.at and (self.ship or self.cabin):
            raise Refusal(message("a creature that lives --at a place has no --ship or --cabin"))
        home = finding.body_named(world, self.at) if self.at else None
        ship, name = None if home else finding.ship(world, self.ship), clean_name(self.name)
        traits = changed_traits(Traits(), self.trait_changes())
        traits = replace(traits, trained=levels.class_saves(traits.classes, world.rules))
        traits = with_ticks(traits, self.trained, self.expert)
        if self.count is None:
            names = [unused_name(name, world.creatures.values(), "creature")]
        else:
            names = roster.numbered_names(world, name, self.count)
        recruit = replace_by_name(roster.newcomer(ship, traits), self.creature_fields())
        if home:
            # A resident is used to the place's air and gravity, so it waits offstage, where neither harms it.
            recruit = replace(recruit, where="ashore", body=home.id, offstage=not self.pc)
        added = [roster.enlist_as(world, name, recruit) for name in names]
        if ship:
            roster.note_joined(world, ship, name, added)
        elif home:
            subject = added[0] if self.count is None else replace(added[0], name=name)
            world.roller(subject, home.id).note(Settled(home.name, len(added)))
        for creature in added:
            set_faction(world, creature, self.faction)
        for creature in added if self.current_hp is not None or self.exhaustion is not None else ():
            roster.overrule(world, creature, self.current_hp, self.exhaustion, None)
        if ship:
            roster.check_newcomers(world, ship)
        roster.check_headcount(world)


class SetCrew(CrewFlags, Command, frozen=True, kw_only=True):
    """Change creatures, or overrule what has happened to them.

    Changing --hp keeps the damage taken. A list such as --resist replaces the old one; `none` empties it.
    But --trained and --expert add to the ticks that are there.
    """

    words = "crew set"
    example = 'crew set "Deckhand*" --gear coat'
    edits = "names"

    names: finding.CreatureNames
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    state: Annotated[Life | None, Arg("Its state.")] = None
    hp: Annotated[int | None, adjustable_arg("Maximum hit points", HIT_POINTS)] = None
    current_hp: Annotated[int | None, adjustable_arg("Its hit points now", (0, 100_000))] = None
    temp_hp: Annotated[int | None, adjustable_arg("Its temporary hit points", (0, 100_000))] = None
    exhaustion: Annotated[int | None, adjustable_arg("Its exhaustion level", (0, 20))] = None
    relative: tuple[str, ...] = ()  # the fields above that were given as changes, such as +5
    condition: Annotated[tuple[str, ...], Arg("A condition to add; none ends them all.")] = ()
    end_condition: Annotated[tuple[str, ...], Arg("A condition to end.")] = ()
    gravity: Annotated[
        str | None, Arg("The gravity where it stands.", choices=(*get_args(Gravity), "usual"))
    ] = None
    ship: finding.Among = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        first, *others = finding.creatures(world, names)
        extra = {
            "hp": first.traits.max_hp,
            "current_hp": first.vitals.hp,
            "classes": write_classes(first.traits.classes),
        }
        return {} if others else asdict(first) | asdict(first.traits) | asdict(first.vitals) | extra

    def run(self, world: World) -> None:
        traits, fields = self.trait_changes(), self.creature_fields()
        if self.gravity:
            level = choose(self.gravity, (*get_args(Gravity), "usual"), "gravity", {"light": "low"})
            fields["gravity"] = None if level == "usual" else level
        changes = traits | fields | self.given("name", "state", "current_hp", "temp_hp", "exhaustion")
        changes |= self.given("condition", "end_condition", "trained", "expert")
        changes |= {"max_hp" if key == "hp" else key: change for key, change in signed_changes(self).items()}
        if "wage" in changes:
            changes["wage"] = "usual" if changes["wage"] is None else say_money(changes["wage"])
        if not changes and self.faction is None:
            raise Refusal(
                message("nothing to change[[; give a flag such as --hp 30 (see `crew set --help`)]]")
            )
        found = finding.creatures(world, self.names, self.ship)
        for creature in found:
            set_faction(world, creature, self.faction)
            if not changes:
                continue
            if self.name is not None:
                others = (other for other in world.creatures.values() if other.id != creature.id)
                fields["name"] = unused_name(self.name, others, "creature")
                fields["joined_as"] = creature.joined_as or creature.name
            world.note(creature, Overruled(changes=say_changes(with_attacks_as_text(changes))))
            absolute = self._with_absolute_values(world, creature)
            hp = {} if absolute.hp is None else {"max_hp": absolute.hp}
            new = with_ticks(changed_traits(creature.traits, traits | hp), self.trained, self.expert)
            after = self._with_conditions(replace_by_name(roster.with_traits(world, creature, new), fields))
            after = replace(after, punctured=after.punctured and not self.gear)
            if absolute.temp_hp is not None and not after.vitals.dead:
                after = replace(after, vitals=replace(after.vitals, temp_hp=absolute.temp_hp))
            world.put(after)
            if creature.hidden and not after.hidden:
                world.note(after, Found(after.vitals.dead))
            roster.overrule(world, after, absolute.current_hp, absolute.exhaustion, self.state)
        for ship in {creature.ship for creature in found if creature.ship and "breathes" in traits}:
            roster.check_room(world, world.ships[ship])

    def _with_absolute_values(self, world: World, creature: Creature) -> "SetCrew":
        """This command with each change, such as +5, turned into the value that results for this creature."""
        health, traits = creature.vitals, creature.present_traits
        command = with_change_applied(self, "hp", creature.traits.max_hp, *HIT_POINTS)
        command = with_change_applied(
            command, "exhaustion", health.exhaustion, 0, world.rules.vitals.exhaustion.death
        )
        gain = 0 if command.hp is None else command.hp - creature.traits.max_hp
        most = vitals.max_hp(health, replace(traits, max_hp=traits.max_hp + gain), world.rules)
        command = with_change_applied(command, "current_hp", health.hp, 0, most)
        return with_change_applied(command, "temp_hp", health.temp_hp, 0, HIT_POINTS[1])

    def _with_conditions(self, creature: Creature) -> Creature:
        """The creature after --condition and --end-condition. A timed condition ends as any other does."""
        added = [condition_name(name) for name in self.condition if fold(name) != "none"]
        for name in added:
            if name in creature.present_traits.condition_immune:
                raise Refusal(
                    message("{} is immune to being {}; lift that with --immune first", creature.name, name)
                )
        present = creature.present_conditions
        named = (name for name in map(fold, self.end_condition) if name != "none")
        ended = {name if name in present else condition_name(name) for name in named}
        ends_all = "none" in map(fold, self.condition)
        creature = _without_conditions(creature, present if ends_all else ended)
        gained = (name for name in added if name not in ended)
        conditions = tuple(dict.fromkeys((*creature.conditions, *gained)))
        unfelt = tuple(name for name in creature.unfelt if name not in added)  # hidden from its player
        return replace(creature, conditions=conditions, unfelt=unfelt)


def _without_conditions(creature: Creature, ended: Container[str]) -> Creature:
    """The creature without these conditions, and without any effect that brought nothing else."""
    effects = []
    for effect in creature.effects:
        left = tuple(name for name in effect.conditions if name not in ended)
        if left or effect.changes or not effect.conditions:
            effects.append(replace(effect, conditions=left))
    conditions = tuple(name for name in creature.conditions if name not in ended)
    return replace(creature, conditions=conditions, effects=tuple(effects))


class RemoveCrew(Command, frozen=True):
    """Take creatures out of the campaign."""

    words = "crew remove"
    example = 'crew remove "Deckhand 12"'

    names: finding.CreatureNames
    ship: finding.Among = None

    def _leavers(self, world: World) -> list[Creature]:
        found = finding.creatures(world, self.names, self.ship, whole=True)
        for creature in found:
            finding.refuse_if_on_the_map(world, creature)
        return found

    def check(self, world: World) -> None:
        self._leavers(world)

    def run(self, world: World) -> None:
        for creature in self._leavers(world):
            world.note(creature, Removed())
            roster.dismiss(world, creature)


class MoveCrew(Command, frozen=True):
    """Move creatures to a ship, ashore, into a cabin or on deck."""

    words = "crew move"
    example = "crew move Ilsa Pip --to Verdance"

    names: finding.CreatureNames
    to: Annotated[str | None, Arg("A ship, a body or a port.", kind="place")] = None
    cabin: Annotated[str | None, Arg("A cabin or hold aboard, or deck.", kind="name")] = None
    ship: finding.Among = None

    def run(self, world: World) -> None:
        if self.to is None and self.cabin is None:
            raise Refusal(message("say where: --to a ship or a body, or --cabin NAME, or --cabin deck"))
        destination = None if self.to is None else _ship_or_place(world, self.to)
        ships = set()
        movers = finding.creatures(world, self.names, self.ship)
        if isinstance(destination, Ship):
            morale.carry_over(world, movers, destination)
        for creature in movers:
            finding.refuse_if_on_the_map(world, creature)
            place = destination or (world.ship_of(creature) if creature.on_ship else None)
            if isinstance(place, Ship):
                moved = replace(
                    creature, ship=place.id, body=None, where="aboard", cabin=roster.cabin_name(self.cabin)
                )
                if creature.ship != place.id or not creature.on_ship:
                    ships.add(place.id)
            elif place is None or self.cabin:
                raise Refusal(
                    message(
                        "{} would not be aboard, so cannot be in a cabin; give --to a ship", creature.name
                    )
                )
            else:
                moved = replace(creature, ship=None, body=place.id, where="ashore", cabin=None)
            within = creature.where == "aboard" and creature.ship == moved.ship
            if moved.cabin or not within:
                helms.unseat(world, creature, moved.cabin if within else None)
            unseated = world.creatures[creature.id].unseated and moved.cabin is not None
            moved = replace(
                moved, drift=None, fall=None, fishing=None, flight=None, trapped=None, unseated=unseated
            )
            world.put(moved := replace(moved, offstage=False))
            world.roller(moved, place.id).note(Moved(place=place.name, cabin=moved.cabin, within=within))
            if creature.drift:
                drifters.update_wait(world, creature.ship)
        for ship in ships:
            roster.check_newcomers(world, world.ships[ship])


def _ship_or_place(world: World, name: str) -> Ship | Body:
    """A place in the party's system wins over any elsewhere."""
    party = world.party_ship
    try:
        body = finding.body(world, name, party.system if party else None)
        bodies = [replace(body, name=name) if "/" in name else body]
    except Refusal:
        bodies = list(world.atlas.bodies.values())
    choices: list[Ship | Body] = [*world.ships.values(), *bodies]
    return find(name, choices, "ship or place")
