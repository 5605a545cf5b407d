"""Adding, changing, hiding and removing planets and moons."""

from typing import Annotated, Any, get_args

from msgspec.structs import asdict, replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.chart.steps import campaign_dice
from voidsail.commands.request import Arg, Request
from voidsail.commands.world.faction import FactionFlag, set_faction
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.chart import (
    BodyAdded,
    BodyHidden,
    BodyKnown,
    BodyNoted,
    BodyRevealed,
    BodyRolled,
    ChartChanged,
    ChartRemoved,
)
from voidsail.model.base import Gravity, replace_by_name
from voidsail.model.chart.system import MOON, OPEN_FACTS, PRIVATE_FACTS, SUN, Beyond, Body, System, fact_word
from voidsail.model.chart.system_values import ORBITAL, new_body, read_facts, read_values
from voidsail.model.ledger import MarketSize
from voidsail.play import charts
from voidsail.rules.generator.reroll import LIFELESS, OF_ANY_ORBIT, STEPS, rolled_again
from voidsail.text.message import message
from voidsail.text.names import clean_text, find, slug
from voidsail.world.world import World

BodyName = Annotated[str, Arg("The body or port, or SYSTEM/BODY.", positional=True, kind="body")]
NewName = Annotated[str | None, Arg("A new name.", kind="name")]
Facts = Annotated[
    tuple[str, ...], Arg("Just this fact about it.", name="fact", choices=(*OPEN_FACTS, *PRIVATE_FACTS))
]
# The generator's step that rolls each field, where the two have different names.
_STEP_OF = {"orbit": "ring", "year_days": "period"}


class PlaceFlags(Request, frozen=True, kw_only=True):
    kind: Annotated[str | None, Arg("What it is, in a word or two.")] = None
    gravity: Annotated[Gravity | None, Arg("Its gravity.")] = None
    breathable: Annotated[bool | None, Arg("Whether its air can be breathed.")] = None
    description: Annotated[str | None, Arg("What players are told of it.", kind="long")] = None
    notes: Annotated[str | None, Arg('The game master\'s notes; "" removes them.', kind="long")] = None
    secret: Annotated[str | None, Arg("A secret for players to find out.", kind="long")] = None
    hidden: Annotated[bool | None, Arg("Players do not know of it.")] = None
    market: Annotated[str | None, Arg("Its market.", choices=(*get_args(MarketSize), "usual"))] = None
    exports: Annotated[
        tuple[str, ...], Arg("A good that it sells, or usual.", name="export", kind="good")
    ] = ()
    imports: Annotated[
        tuple[str, ...], Arg("A good that it pays more for, or usual.", name="import", kind="good")
    ] = ()

    def facts(self) -> dict[str, Any]:
        """The flags that were given for the place's own facts, except where it leads."""
        known = {*Body.__struct_fields__, "ring"} - {"leads_to"}
        return self.given(*(key for key in self.__struct_fields__ if key in known))

    def change(self, world: World, body: Body) -> None:
        self.require_change(given := self.facts())
        system = world.atlas.system.get(body.id)
        if system is None or body not in system.bodies:
            _refuse_orbit(body.name, given)
        charts.save_body(world, replace_by_name(body, read_values(given, world.rules)))
        world.note(body, ChartChanged(changes=charts.say_facts(given)))


LeadsTo = Annotated[
    str | None, Arg('Make it a portal to this place, or "off the map"; none closes it.', kind="body")
]
BothWays = Annotated[bool, Arg("Make the portal work in both directions.")]


def set_place(
    flags: PlaceFlags, world: World, body: Body, leads_to: str | None, both_ways: bool, faction: str | None
) -> None:
    """What `body set` and `port set` share: change the facts, the faction and where a portal leads."""
    if both_ways and not leads_to:
        raise Refusal(message("--both-ways needs --leads-to"))
    if flags.facts() or not (leads_to or faction is not None):
        flags.change(world, body)
    set_faction(world, body, faction)
    if not leads_to:
        return
    words = {"none": None} | {slug(end): end for end in get_args(Beyond)}
    end = None if slug(leads_to) in words else finding.body_named(world, leads_to)
    if end and end.id == body.id:
        raise Refusal(f"{body.name} cannot lead to itself; name another place")
    goal = end.id if end else words[slug(leads_to)]
    charts.save_body(world, replace(world.atlas.bodies[body.id], leads_to=goal, leads_to_name=""))
    changes = f"leads to {end.name if end else leads_to}"
    if end and both_ways:
        charts.save_body(world, replace(world.atlas.bodies[end.id], leads_to=body.id, leads_to_name=""))
        changes += ", both ways"
    world.note(body, ChartChanged(changes=changes))


class BodyFlags(PlaceFlags, frozen=True, kw_only=True):
    orbit: Annotated[int | None, Arg("Miles from the primary, as in 150M.", kind="miles")] = None
    ring: Annotated[int | None, Arg("Its orbit, as the number of a ring.")] = None
    angle: Annotated[float | None, Arg("Its angle on Day 1, in degrees.")] = None
    year_days: Annotated[
        str | None, Arg("Its year in days: negative for clockwise, none to stand still.")
    ] = None
    day_hours: Annotated[str | None, Arg("The hours of its own day, or none.")] = None
    size: Annotated[str | None, Arg("Its size, A to F.")] = None
    shape: Annotated[str | None, Arg("Its shape, such as sphere or flat.")] = None
    terrain: Annotated[str | None, Arg("Its main terrain and any other, as in earth,water.")] = None
    colour: Annotated[str | None, Arg("Its colour in a spyglass.")] = None
    features: Annotated[tuple[str, ...], Arg('Such as "a ring"; "" removes all.', name="feature")] = ()


def _refuse_orbit(name: str, given: dict[str, Any]) -> None:
    if moving := [key for key in ORBITAL if key in given]:
        raise Refusal(
            message("{} has no orbit of its own; leave out --{}", name, moving[0].replace("_", "-"))
        )


def _say_changes(old: Body, new: Body) -> str:
    keys = (key for key in Body.__struct_fields__ if getattr(new, key) != getattr(old, key))
    return charts.say_facts({key: getattr(new, key) for key in keys})


class BodyAdd(BodyFlags, Command, frozen=True):
    """Add a planet, a moon or a primary to a system."""

    words = "body add"
    example = "body add Pip --orbit 150M --year-days 400 --size B"

    name: Annotated[str, Arg("Its name.", positional=True, kind="name")]
    system: Annotated[str | None, Arg("The system; the party's if left out.", kind="system")] = None
    moon_of: Annotated[str | None, Arg("Make it a moon of this body.", kind="body")] = None
    primary: Annotated[bool, Arg("Put it at the centre.")] = False
    generate: Annotated[bool, Arg("Roll every fact that is not given.")] = False

    def run(self, world: World) -> None:
        system, values = finding.system(world, self.system), read_values(self.facts(), world.rules)
        if self.moon_of or self.primary:
            _refuse_orbit(self.name, self.facts())
        elif "orbit" not in values and not self.generate:
            raise Refusal(
                message("say where {} is, with --orbit 150M, --ring 3, --moon-of or --primary", self.name)
            )
        kind = MOON if self.moon_of else SUN if self.primary else "planet"
        body = replace(new_body(values, kind, world.rules), id=world.new_id())
        if self.moon_of:
            planet = self._require_planet(world, system, self.moon_of)
            charts.save_body(world, replace(planet, moons=(*planet.moons, body)))
        elif not self.primary:
            charts.save_system(world, replace(system, bodies=(*system.bodies, body)))
        elif system.primary:
            raise Refusal(
                message("{} is the primary; add a companion to it with --moon-of", system.primary.name)
            )
        else:
            charts.save_system(world, replace(system, primary=body))
        system, changes = world.atlas.system[body.id], ""
        if self.generate:
            given = {_STEP_OF.get(key, key) for key in values} | {"name"}
            wanted = OF_ANY_ORBIT if body.kind in LIFELESS else STEPS
            steps = [step for step in wanted if step not in given] if kind == "planet" else []
            roll, secret_dice, _ = campaign_dice(world, None)
            rolled = rolled_again(body, system, world.rules, roll, secret_dice, steps)  # [] rolls all
            charts.save_body(world, rolled := replace_by_name(rolled, values))
            changes = _say_changes(body, rolled) if rolled != body else ""
        world.note(body, BodyAdded(place=system.name, changes=changes))

    def _require_planet(self, world: World, system: System, name: str) -> Body:
        if self.primary:
            raise Refusal("a body is a moon or the primary, not both; leave one out")
        places = (body for body, _ in system.places())
        planet = find(name, places, "body") if self.system else finding.body_named(world, name)
        if world.atlas.orbiter.get(planet.id) != planet:
            raise Refusal(f"{planet.name} cannot have moons; name a planet or the primary")
        return planet


class BodySet(BodyFlags, Command, frozen=True):
    """Change a body. Ships that are sailing to it adjust their course."""

    words = "body set"
    example = 'body set Anvil --gravity normal --notes "The foundries are cold."'
    edits = "body"

    body: BodyName
    name: NewName = None
    leads_to: LeadsTo = None
    both_ways: BothWays = False
    faction: FactionFlag = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        return asdict(finding.body_named(world, names[0]))

    def run(self, world: World) -> None:
        body = finding.body_named(world, self.body)
        set_place(self, world, body, self.leads_to, self.both_ways, self.faction)


class BodyNote(Command, frozen=True):
    """Add a line to the game master's notes on a body or port."""

    words = "body note"
    example = 'body note Anvil "The harbour master takes bribes."'

    body: BodyName
    text: Annotated[str, Arg("The note.", positional=True, kind="long")]

    def run(self, world: World) -> None:
        body = finding.body_named(world, self.body)
        charts.save_body(world, replace(body, notes=clean_text(f"{body.notes}\n{self.text}")))
        world.note(body, BodyNoted(text=self.text, told="notes" in body.revealed_facts))


def _with_visibility(body: Body, facts: tuple[str, ...], told: bool) -> Body:
    """The body with these facts, or all of it if none is named, `told` to the players or hidden."""
    if not facts:
        return replace(body, hidden=not told)
    hidden = (fact for fact in OPEN_FACTS if (not told if fact in facts else fact in body.hidden_facts))
    revealed = (fact for fact in PRIVATE_FACTS if (told if fact in facts else fact in body.revealed_facts))
    return replace(body, hidden_facts=tuple(hidden), revealed_facts=tuple(revealed))


def _set_visibility(world: World, name: str, facts: tuple[str, ...], told: bool) -> tuple[Body, str]:
    body, facts = finding.body_named(world, name), read_facts(facts, (*OPEN_FACTS, *PRIVATE_FACTS))
    charts.save_body(world, _with_visibility(body, facts, told))
    return body, ", ".join(map(fact_word, facts))


class BodyHide(Command, frozen=True):
    """Keep a body or port from the players, or just some facts about it."""

    words = "body hide"
    example = "body hide Anvil --fact gravity"

    body: BodyName
    facts: Facts = ()

    def run(self, world: World) -> None:
        body, facts = _set_visibility(world, self.body, self.facts, told=False)
        world.note(body, BodyHidden(facts=facts))


class BodyReveal(Command, frozen=True):
    """Let the players know of a body or port, or of some facts about it, such as its secret."""

    words = "body reveal"
    example = 'body reveal "Drowned Bell"'

    body: BodyName
    facts: Facts = ()

    def run(self, world: World) -> None:
        body, facts = _set_visibility(world, self.body, self.facts, told=True)
        roll, still_hidden = world.roller(None, body.id, body.id), not world.knows(body.id)
        if not (facts or still_hidden or body.hidden):
            # The players know of it already, so only list the facts that they still do not.
            private = (
                fact for fact in PRIVATE_FACTS if getattr(body, fact) and fact not in body.revealed_facts
            )
            world.note(body, BodyKnown(facts=", ".join((*body.hidden_facts, *private))))
            return
        attention = Attention.SECRET if still_hidden else Attention.PLAIN
        roll.note(BodyRevealed(place=body.name, facts=facts, veiled=still_hidden), "", attention)


class BodyRoll(Command, frozen=True):
    """Roll a body again. It keeps its name, orbit and notes, unless --step says what to roll."""

    words = "body roll"
    example = "body roll Anvil --step terrain --step moons"

    body: BodyName
    steps: Annotated[tuple[str, ...], Arg("Roll just this.", name="step", choices=STEPS)] = ()

    def run(self, world: World) -> None:
        old = finding.body_named(world, self.body)
        if old.id in world.state.ports or old.id in world.state.towns:
            raise Refusal(
                message("{} is a port, which cannot be rolled; change it with `port set`", old.name)
            )
        roll, secret_dice, _ = campaign_dice(world, None)
        new = rolled_again(old, world.atlas.system[old.id], world.rules, roll, secret_dice, self.steps)
        charts.save_body(world, new)
        world.note(old, BodyRolled(changes=_say_changes(old, new)))


class BodyRemove(Command, frozen=True):
    """Remove a body with its moons, unless someone is there or on the way."""

    words = "body remove"
    example = "body remove Cinder"

    body: BodyName

    def run(self, world: World) -> None:
        body = finding.body_to_remove(world, self.body)
        charts.remove_body(world, body)
        world.note(body, ChartRemoved())
