"""Who is on a ship, counted once for all the rules that ask."""

from msgspec import Struct

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.book import Rules
from voidsail.rules.ship import air, helm


class Muster(Struct, frozen=True):
    """`crew` is everyone who belongs to the ship, the dead and the adrift too.

    `bill` is the watch bill, and `pilots` those on it who could serve, hours aside.
    """

    crew: tuple[int, ...]
    living: int
    conscious: int
    draw: air.Draw
    eaters: tuple[int, ...]
    stations: frozenset[str]
    bill: tuple[int, ...]
    pilots: tuple[int, ...]
    stowaways: frozenset[int]


def standing(creature: Creature) -> tuple[object, ...]:
    """All that a muster reads of a creature."""
    c, v = creature, creature.vitals
    own = c.ship, c.where, c.traits, c.effects, c.station, c.unattuned, c.hidden
    return *own, v.state, v.suspended, v.knocked_out


def call(ship: Ship, creatures: dict[int, Creature], rules: Rules) -> Muster:
    crew = [creature for creature in creatures.values() if creature.ship == ship.id]
    in_air = [c for c in crew if c.where != "adrift" and not (c.vitals.dead or c.vitals.suspended or c.fall)]
    aboard = [c for c in crew if c.at_hand and not c.vitals.dead]
    awake = [c for c in aboard if c.vitals.conscious]
    bill = _bill(ship, aboard, rules)
    return Muster(
        crew=tuple(c.id for c in crew),
        living=sum(c.on_ship and not c.vitals.dead for c in crew),
        conscious=len(awake),
        draw=air.draw((t.size for c in in_air if (t := c.present_traits).breathes), rules.air.supply),
        eaters=tuple(c.id for c in in_air if c.on_ship and c.present_traits.eats),
        stations=frozenset(c.station for c in awake if c.station),
        bill=tuple(c.id for c in bill),
        stowaways=frozenset(c.id for c in crew if c.hidden),
        # One who collapsed at the helm wakes at a known time, so a route can count on them.
        pilots=tuple(
            c.id for c in bill if c.vitals.hp and (c.vitals.conscious or c.vitals.knocked_out == "helm")
        ),
    )


def _bill(ship: Ship, aboard: list[Creature], rules: Rules) -> list[Creature]:
    if rules.helm.kinds[ship.helm.kind].rating is not None:
        return []
    able = {c.id: c for c in aboard if not c.unattuned and helm.can_pilot(c.present_traits, rules.helm)}
    if ship.helm.bill:
        return [able[pilot] for pilot in ship.helm.bill if pilot in able]
    if stationed := [c for c in able.values() if c.station == "pilot"]:
        return stationed
    best = max(
        able.values(), key=lambda c: helm.caster_level(c.present_traits, rules.helm.rating), default=None
    )
    return [best] if best else []
