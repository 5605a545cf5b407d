"""Who is on a ship, counted once for all the rules that ask."""

from msgspec import Struct

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.rules.ship import air, helm


class Muster(Struct, frozen=True):
    """`crew` is everyone who belongs to the ship, the dead and the adrift too.

    `bill` is the watch bill, and `pilots` those on it who could serve, hours aside. `fit` are those
    who can be put to work. Prisoners are not among the `conscious`, since they fight for nobody.
    """

    crew: tuple[int, ...]
    living: int
    conscious: int
    air_use: air.AirUse
    eaters: tuple[int, ...]
    stations: frozenset[str]
    bill: tuple[int, ...]
    pilots: tuple[int, ...]
    stowaways: frozenset[int]
    fit: tuple[int, ...]
    hands: tuple[int, ...]
    hanging: tuple[int, ...]
    on_duty: tuple[int, ...]


def muster_key(creature: Creature) -> tuple[object, ...]:
    """Every field that `take_muster` reads. While these stay the same, a cached muster holds."""
    c, v = creature, creature.vitals
    own = c.ship, c.where, c.traits, c.effects, c.station, c.unattuned, c.hidden, c.role, c.pc, c.unseated
    return *own, c.duty, v.state, v.suspended, v.knocked_out, v.drained, c.conditions


def take_muster(ship: Ship, creatures: dict[int, Creature], rules: Rules) -> Muster:
    crew = [creature for creature in creatures.values() if creature.ship == ship.id]
    in_air = [c for c in crew if c.where != "adrift" and not (c.vitals.dead or c.vitals.suspended or c.fall)]
    aboard = [c for c in crew if c.is_available and not c.vitals.dead]
    serving = [c for c in aboard if c.role == "crew" or c.id in ship.helm.bill]
    fit = [c for c in serving if c.vitals.conscious and helm.conditions_allow_work(c, rules.helm)]
    bill = _bill(ship, serving, rules)
    return Muster(
        crew=tuple(c.id for c in crew),
        living=sum(c.on_ship and not c.vitals.dead for c in crew),
        conscious=sum(
            c.vitals.conscious and (c.role != "prisoner" or c.id in ship.helm.bill) for c in aboard
        ),
        fit=tuple(c.id for c in fit),
        on_duty=tuple(c.id for c in fit if c.duty),
        hands=tuple(c.id for c in crew if c.is_hand),
        air_use=air.air_use((t.size for c in in_air if (t := c.present_traits).breathes), rules.air.supply),
        hanging=tuple(c.id for c in crew if c.where == "hanging" and not c.vitals.dead),
        eaters=_needing_rations([c for c in in_air if c.on_ship and c.present_traits.eats], aboard, ship),
        stations=frozenset(c.station for c in fit if c.station),
        bill=tuple(c.id for c in bill),
        stowaways=frozenset(c.id for c in crew if c.hidden),
        # One who collapsed at the helm, or is stunned for a while, is back at a known time, which a route
        # can count on.
        pilots=tuple(
            c.id
            for c in bill
            if c.vitals.hp
            and helm.able_at(c, rules.helm) is not None
            and (c.vitals.conscious or c.vitals.knocked_out == "helm")
        ),
    )


def _needing_rations(eaters: list[Creature], aboard: list[Creature], ship: Ship) -> tuple[int, ...]:
    """The ids of those who need a ration, once all conjured food is eaten. Nobody conjures for a stowaway."""
    conjured = sum(wonder.feeds for wonder in ship.magic) + sum(
        c.traits.feeds if not c.effects else c.present_traits.feeds for c in aboard if c.vitals.conscious
    )
    fed = {c.id for c in [c for c in eaters if not c.hidden][:conjured]} if conjured else ()
    return tuple(c.id for c in eaters if c.id not in fed)


def _bill(ship: Ship, aboard: list[Creature], rules: Rules) -> list[Creature]:
    """The watch bill: the one that was set, or else those stationed as pilots, or else the best caster."""
    if (kind := rules.helm.kinds[ship.helm.kind]).rating is not None:
        return []
    able = {
        c.id: c
        for c in aboard
        if not (c.unattuned or c.unseated)
        and helm.can_pilot(c.present_traits, rules.helm)
        and helm.has_life_for_helm(c, kind, rules.helm)
    }
    if ship.helm.bill:
        return [able[pilot] for pilot in ship.helm.bill if pilot in able]
    if stationed := [c for c in able.values() if c.station == "pilot"]:
        return stationed
    best = max(
        (c for c in able.values() if helm.able_at(c, rules.helm) is not None),
        key=lambda c: (
            helm.conditions_allow_work(c, rules.helm),
            helm.caster_level(c.present_traits, rules.helm.rating),
        ),
        default=None,
    )
    return [best] if best else []
