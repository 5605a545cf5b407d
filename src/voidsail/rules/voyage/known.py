"""What the players know of a system. Each field is copied by name, so a new one starts out secret."""

from functools import lru_cache

from msgspec.structs import replace

from voidsail.model.chart.atlas import Atlas
from voidsail.model.chart.system import OPEN_FACTS, PRIVATE_FACTS, VOID, Body, System, Town
from voidsail.model.state import State
from voidsail.model.values.rulebook import Rules
from voidsail.rules.voyage.orbits import angle_at
from voidsail.text.names import Named

UNCHARTED_SYSTEM, UNCHARTED = "An uncharted system", "an uncharted place"
# Every body has these, so a default in their place would be a lie: players see that they are unknown.
_ALWAYS_THERE = ("size", "gravity", "breathable", "year_days")


@lru_cache(maxsize=64)
def known(system: System, seconds: int = 0) -> System:
    """The system as if nothing hidden had ever been in it.

    A body whose year is hidden stands where it is at `seconds`, which should be now.
    """
    if system.hidden:
        return System(UNCHARTED_SYSTEM, id=system.id)
    primary = system.primary
    return System(
        system.name,
        tuple(known_body(body, seconds) for body in system.bodies if not body.hidden),
        None if primary is None or primary.hidden else known_body(primary, seconds),
        # Any other kind would tell of hidden years, or of a hidden system inside this one.
        VOID if system.kind == VOID else "standard",
        system.edge,
        system.temperature_f,
        system.description,
        id=system.id,
    )


def charted(state: State) -> dict[int, System]:
    """Every system that players know of, as they know it. One behind a hidden body is hidden too."""
    found: dict[int, System] = {}
    # The known bodies that a system can be nested in. None stands for not being nested.
    gates: set[int | None] = {None}
    for system in state.systems.values():  # an outer system always joins before those inside it
        if not system.hidden and system.within in gates:
            found[system.id] = known(system, state.seconds)
            gates |= {body.id for body, _ in found[system.id].places()}
    return found


def known_ports(state: State) -> list[Body]:
    return [known_body(port) for port in state.ports.values() if not port.hidden]


def known_places(state: State) -> set[int]:
    """The ids of the systems, bodies and ports that players can name."""
    systems = charted(state)
    bodies = [body for system in systems.values() for body, _ in system.places()] + known_ports(state)
    places = {*systems, *(body.id for body in bodies)}
    return places | {town.id for town in state.towns.values() if town.on in places and not town.hidden}


def known_towns(state: State) -> list[Town]:
    places = known_places(state)
    return [_known_town(town) for town in state.towns.values() if town.id in places]


def _known_town(town: Town) -> Town:
    told = {fact: getattr(town, fact) for fact in town.revealed_facts if getattr(town, fact)}
    return Town(town.id, town.name, town.on, town.description, revealed_facts=tuple(told), **told)


def known_body(body: Body, seconds: int = 0) -> Body:
    """The body with only the facts that players know. If its year is hidden, it stands as at `seconds`."""
    told = {fact: getattr(body, fact) for fact in OPEN_FACTS if fact not in body.hidden_facts}
    told |= {fact: getattr(body, fact) for fact in PRIVATE_FACTS if fact in body.revealed_facts}
    told["moons"] = tuple(known_body(moon) for moon in told.get("moons", ()) if not moon.hidden)
    return Body(
        body.name,
        body.orbit,
        body.angle if "year_days" in told else round(angle_at(body, seconds), 3),
        hidden_facts=tuple(fact for fact in _ALWAYS_THERE if fact in body.hidden_facts),
        revealed_facts=tuple(fact for fact in PRIVATE_FACTS if told.get(fact)),
        inner=None if body.inner is None or body.inner.hidden else known(body.inner, seconds),
        id=body.id,
        **told,
    )


def known_things(state: State) -> set[int]:
    """The ids of the places and ships that players can name."""
    return known_places(state) | {ship.id for ship in state.ships.values() if not ship.offstage}


def with_reveals(before: State, after: State) -> State:
    """The later state, with a record of each place or ship that was hidden and no longer is."""
    hidden = {ship.id for ship in before.ships.values() if ship.offstage}
    if (
        before.systems is not after.systems
        or before.ports is not after.ports
        or before.towns is not after.towns
    ):
        places = Atlas(before.systems, before.ports, before.towns).bodies
        hidden |= {*before.systems, *places} - known_places(before)
    if not hidden or not (shown := hidden & known_things(after)):
        return after
    places = Atlas(after.systems, after.ports, after.towns).bodies
    things: dict[int, Named] = {**after.ships, **after.systems, **places}
    names = {thing: (*after.revealed.get(thing, ()), things[thing].name) for thing in sorted(shown)}
    return replace(after, revealed=dict(sorted((after.revealed | names).items())))


def felt_temperature(system: System, rules: Rules) -> int | None:
    """The temperature that players are told. A mild one is left out if open space freezes by the rules."""
    degrees = system.temperature_f
    misleads = degrees is not None and rules.exposure.cold and degrees > rules.travel.temperature.cold_f
    return None if misleads else degrees
