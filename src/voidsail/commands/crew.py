"""Adding, changing, moving and removing creatures."""

from itertools import count, islice
from typing import Annotated, Any, get_args

from msgspec.structs import replace

from voidsail import limits
from voidsail.clock import creatures, drifters
from voidsail.clock.world import World
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg, adjustable, resolved, signed
from voidsail.commands.traits import TraitFlags, changed, condition_name, say_changes
from voidsail.dice.requests import Heed
from voidsail.errors import Refusal
from voidsail.model.base import Gravity
from voidsail.model.creature import Creature, Life, Vitals
from voidsail.model.names import choose, clean_name, find, fold, slug
from voidsail.model.ship import Ship
from voidsail.model.traits import HIT_POINTS, Station, Traits, parse_station
from voidsail.rules import air, helm, vitals
from voidsail.rules.moment import Moment


def enlist(world: World, ship: Ship, name: str, traits: Traits, **fields: Any) -> Creature:
    """Put a new creature aboard. The caller has checked its name, and checks the room when all are in."""
    creature = Creature(world.new_id(), name, traits, Vitals(traits.max_hp), ship=ship.id, **fields)
    world.put(creature)
    _check_spelling(world, creature)
    return creature


def numbered(world: World, name: str, number: int) -> list[str]:
    """Names for more of a group, passing over the numbers that are taken."""
    taken = {fold(creature.name) for creature in world.creatures.values()}
    names = (f"{name} {n}" for n in count(1))
    return list(islice((one for one in names if fold(one) not in taken), number))


def _check_spelling(world: World, creature: Creature) -> None:
    for typed, meant in helm.slips(creature.traits, world.rules.helm.rating).items():
        world.note(creature, "warn-class", "helm.rating", typed=typed, meant=meant)


def note_joined(world: World, ship: Ship, name: str, added: list[Creature], heed: Heed = Heed.PLAIN) -> None:
    """One line for a creature, or for a whole group under its `name`."""
    subject = added[0] if len(added) == 1 else replace(added[0], name=name)
    roll = world.hand(subject, ship.id, *(creature.id for creature in added[1:]))
    roll.note("joined", "", heed, other=ship.name, count=len(added))


def check_headcount(world: World, more: int = 0) -> None:
    limits.within(len(world.creatures) + more, 0, limits.CREATURES, "the number of creatures in a campaign")


def check_room(world: World, ship: Ship) -> None:
    check_headcount(world)
    air.require_room(ship.hull, world.muster(ship).draw.breathers, world.rules.air.supply, ship.name)


def check_newcomers(world: World, ship: Ship) -> None:
    """Refuse more than the ship can hold, and warn of more than it was built for."""
    check_room(world, ship)
    if (crew := world.muster(ship).living) > ship.hull.max_crew:
        world.note(ship, "warn-crowded", "air.supply", crew=crew, most=ship.hull.max_crew)


def retrait(world: World, creature: Creature, traits: Traits) -> Creature:
    """With new traits. It keeps its wounds and its fate: a new maximum neither drops it nor raises it."""
    v, after = creature.vitals, replace(creature, traits=traits)
    if traits.classes != creature.traits.classes:
        _check_spelling(world, after)
    gain = vitals.max_hp(v, after.present_traits, world.rules) - vitals.max_hp(
        v, creature.present_traits, world.rules
    )
    return replace(after, vitals=replace(v, hp=max(1, v.hp + gain)) if v.hp else v)


def cabin_name(text: str | None) -> str | None:
    """None is on deck."""
    return None if text is None or slug(text) in ("", "none", "deck", "on-deck") else fold(clean_name(text))


def _station(text: str) -> str:
    return "none" if slug(text) == "none" else parse_station(text)


class CrewFlags(TraitFlags, frozen=True, kw_only=True):
    pc: Annotated[bool | None, Arg("It is a player character.")] = None
    hidden: Annotated[
        bool | None, Arg("It is a stowaway: it breathes and eats, and players see nothing of it.")
    ] = None
    station: Annotated[
        str | None, Arg("Its station.", read=_station, choices=(*get_args(Station), "none"))
    ] = None
    cabin: Annotated[str | None, Arg("A cabin or hold to put it in, or deck.", kind="name")] = None
    exhaustion: Annotated[int | None, Arg("Its exhaustion level.", range=(0, 20))] = None
    current_hp: Annotated[int | None, Arg("Its hit points now.", range=(0, 100_000))] = None
    notes: Annotated[str | None, Arg("The game master's notes on it.", kind="long")] = None

    def post(self) -> dict[str, Any]:
        """What was given, as fields of `Creature`."""
        given = {name: getattr(self, name) for name in ("pc", "hidden", "station", "cabin", "notes")}
        fields = {name: value for name, value in given.items() if value is not None}
        if "cabin" in fields:
            fields["cabin"] = cabin_name(self.cabin)
        return fields | ({"station": None} if self.station == "none" else {})


def overrule(world: World, creature: Creature, hp: int | None, level: int | None, state: Life | None) -> None:
    """Set hit points, exhaustion or state by the game master's word."""
    if level is not None:
        limits.within(level, 0, world.rules.vitals.exhaustion.death, "exhaustion")
        if level and vitals.tireless(creature.present_traits):
            raise Refusal(f"{creature.name} is immune to exhaustion; lift that with --immune first")
    if state and hp is not None and (hp > 0) != (state in ("conscious", "unconscious")):
        raise Refusal(f"a creature cannot be {state} with {hp} hit points; give just one of them")
    if creature.vitals.dead and hp and not state:
        raise Refusal(f"{creature.name} is dead; `crew revive` brings them back")

    if state == "conscious" and "unconscious" in creature.present_conditions:
        effects = tuple(effect for effect in creature.effects if "unconscious" not in effect.conditions)
        conditions = tuple(name for name in creature.conditions if name != "unconscious")
        world.put(replace(creature, effects=effects, conditions=conditions))

    def rule(v: Vitals, m: Moment) -> Vitals:
        death = m.rules.vitals.exhaustion.death
        if v.dead and state not in (None, "dead"):
            v = vitals.raised(v, m)
        v = v if level is None else vitals.with_exhaustion(v, level)
        if v.dead or state == "dead" or v.exhaustion >= death:
            return v if v.dead else vitals.die(v, m, "vitals.dying" if state else "vitals.exhaustion")
        if hp is not None:
            limits.within(hp, 0, vitals.max_hp(v, m.traits, m.rules), f"the hit points of {creature.name}")
        if hp is None and state is None:
            return v
        points = hp if hp is not None else max(1, v.hp) if state in ("conscious", "unconscious") else 0
        knocked_out = v.knocked_out if state is None else "overruled" if state == "unconscious" else None
        v = replace(v, hp=points, stable=state == "stable", successes=0, failures=0, knocked_out=knocked_out)
        # One that still has no air starts again with a full breath.
        fresh = bool(points or v.stable) and (v.choked or v.suspended)
        return replace(v, choked=False, suspended=False, airless=False) if fresh else v

    creatures.affect(world, creature, rule)


class AddCrew(CrewFlags, Command, frozen=True):
    """Add a creature, or a numbered group, to a ship."""

    words = "crew add"
    example = 'crew add Ilsa --hp 52 --con 12 --classes "wizard 10" --station pilot --pc'

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    ship: finding.ShipFlag = None
    count: Annotated[int | None, Arg('How many: "NAME 1", "NAME 2"...', range=(1, limits.CREATURES))] = None

    def run(self, world: World) -> None:
        ship, name = finding.ship(world, self.ship), clean_name(self.name)
        traits = changed(Traits(), self.trait_changes())
        if self.count is None:
            names = [finding.unused(name, world.creatures.values(), "creature")]
        else:
            names = numbered(world, name, self.count)
        added = [enlist(world, ship, one, traits, **self.post()) for one in names]
        note_joined(world, ship, name, added)
        for creature in added if self.current_hp is not None or self.exhaustion is not None else ():
            overrule(world, creature, self.current_hp, self.exhaustion, None)
        check_newcomers(world, ship)


class SetCrew(CrewFlags, Command, frozen=True, kw_only=True):
    """Change creatures, or overrule what has happened to them.

    A new maximum keeps their wounds. A list such as --resist replaces the old one; `none` empties it.
    """

    words = "crew set"
    example = 'crew set "Deckhand*" --gear coat'

    names: finding.CreatureNames
    name: Annotated[str | None, Arg("A new name.", kind="name")] = None
    state: Annotated[Life | None, Arg("Its state.")] = None
    hp: Annotated[int | None, adjustable("Maximum hit points", HIT_POINTS)] = None
    current_hp: Annotated[int | None, adjustable("Its hit points now", (0, 100_000))] = None
    temp_hp: Annotated[int | None, adjustable("Its temporary hit points", (0, 100_000))] = None
    exhaustion: Annotated[int | None, adjustable("Its exhaustion level", (0, 20))] = None
    relative: tuple[str, ...] = ()  # those of them that were given as changes
    condition: Annotated[tuple[str, ...], Arg("A condition to add; none ends them all.")] = ()
    end_condition: Annotated[tuple[str, ...], Arg("A condition to end.")] = ()
    gravity: Annotated[
        str | None, Arg("The gravity of its own spot.", choices=(*get_args(Gravity), "usual"))
    ] = None

    def run(self, world: World) -> None:
        traits, fields = self.trait_changes(), self.post()
        if self.gravity:
            level = choose(self.gravity, (*get_args(Gravity), "usual"), "gravity", {"light": "low"})
            fields["gravity"] = None if level == "usual" else level
        flags = ("name", "state", "current_hp", "temp_hp", "exhaustion", "condition", "end_condition")
        said = (
            traits | fields | {key: value for key in flags if (value := getattr(self, key)) not in (None, ())}
        )
        said |= {"max_hp" if key == "hp" else key: change for key, change in signed(self).items()}
        if not said:
            raise Refusal("nothing to change; give a flag such as --hp 30 (see `crew set --help`)")
        found = finding.creatures(world, self.names)
        for creature in found:
            if self.name is not None:
                others = (other for other in world.creatures.values() if other.id != creature.id)
                fields["name"] = finding.unused(self.name, others, "creature")
                fields["joined_as"] = creature.joined_as or creature.name
            world.note(creature, "overruled", "", changes=say_changes(said))
            own = self._levels(world, creature)
            new = changed(creature.traits, traits | ({} if own.hp is None else {"max_hp": own.hp}))
            after = replace(retrait(world, creature, new), **fields)
            after = replace(
                after, conditions=self._conditions(after), punctured=after.punctured and not self.gear
            )
            if own.temp_hp is not None and not after.vitals.dead:
                after = replace(after, vitals=replace(after.vitals, temp_hp=own.temp_hp))
            world.put(after)
            if creature.hidden and not after.hidden:
                world.note(after, "found", "")
            overrule(world, after, own.current_hp, own.exhaustion, self.state)
        for ship in {creature.ship for creature in found if creature.ship and "breathes" in traits}:
            check_room(world, world.ships[ship])

    def _levels(self, world: World, creature: Creature) -> "SetCrew":
        """This command with each change, such as +5, turned into the level that it comes to."""
        v, traits = creature.vitals, creature.present_traits
        own = resolved(self, "hp", creature.traits.max_hp, *HIT_POINTS)
        own = resolved(own, "exhaustion", v.exhaustion, 0, world.rules.vitals.exhaustion.death)
        gain = 0 if own.hp is None else own.hp - creature.traits.max_hp
        most = vitals.max_hp(v, replace(traits, max_hp=traits.max_hp + gain), world.rules)
        return resolved(resolved(own, "current_hp", v.hp, 0, most), "temp_hp", v.temp_hp, 0, HIT_POINTS[1])

    def _conditions(self, creature: Creature) -> tuple[str, ...]:
        added = list(map(condition_name, self.condition))
        for name in added:
            if name in creature.present_traits.condition_immune:
                raise Refusal(f"{creature.name} is immune to being {name}; lift that with --immune first")
        ended = {"none", *map(fold, self.end_condition)}
        kept = () if "none" in added else creature.conditions
        return tuple(name for name in dict.fromkeys((*kept, *added)) if name not in ended)


def dismiss(world: World, creature: Creature) -> None:
    world.remove(creature)
    if creature.drift:
        drifters.update_wait(world, creature.ship)


class RemoveCrew(Command, frozen=True):
    """Take creatures out of the campaign."""

    words = "crew remove"
    example = 'crew remove "Deckhand 12"'

    names: finding.CreatureNames

    def run(self, world: World) -> None:
        for creature in finding.creatures(world, self.names, whole=True):
            world.note(creature, "removed", "")
            dismiss(world, creature)


class MoveCrew(Command, frozen=True):
    """Move creatures to a ship, ashore, into a cabin or on deck."""

    words = "crew move"
    example = "crew move Ilsa Pip --to Verdance"

    names: finding.CreatureNames
    to: Annotated[str | None, Arg("A ship, a body or a port.", kind="place")] = None
    cabin: Annotated[str | None, Arg("A cabin or hold aboard, or deck.", kind="name")] = None

    def run(self, world: World) -> None:
        if self.to is None and self.cabin is None:
            raise Refusal("say where: --to a ship or a body, or --cabin NAME, or --cabin deck")
        there = (
            None
            if self.to is None
            else find(self.to, [*world.ships.values(), *self._bodies(world)], "ship or place")
        )
        ships = set()
        for creature in finding.creatures(world, self.names):
            place = there or (world.ship_of(creature) if creature.on_ship else None)
            if isinstance(place, Ship):
                moved = replace(
                    creature, ship=place.id, body=None, where="aboard", cabin=cabin_name(self.cabin)
                )
                if creature.ship != place.id or not creature.on_ship:
                    ships.add(place.id)
            elif place is None or self.cabin:
                raise Refusal(
                    f"{creature.name} would not be aboard, so cannot be in a cabin; give --to a ship"
                )
            else:
                moved = replace(creature, ship=None, body=place.id, where="ashore", cabin=None)
            within = creature.where == "aboard" and creature.ship == moved.ship
            world.put(replace(moved, drift=None, fall=None, fishing=None))
            world.hand(moved, place.id).note("moved", "", place=place.name, cabin=moved.cabin, within=within)
            if creature.drift:
                drifters.update_wait(world, creature.ship)
        for ship in ships:
            check_newcomers(world, world.ships[ship])

    def _bodies(self, world: World) -> list[Any]:
        """The body that it could mean, which is looked for first in the party's system."""
        party = world.party_ship
        try:
            body = finding.body(world, self.to or "", party.system if party else None)
        except Refusal:
            return list(world.atlas.bodies.values())
        return [replace(body, name=self.to) if "/" in (self.to or "") else body]
