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

    @property
    def signed_on(self) -> int:
        """How many belong to the ship, stowaways aside."""
        return len(self.crew) - len(self.stowaways)


def muster_key(creature: Creature) -> tuple[object, ...]:
    """Every field that `take_muster` reads. While these stay the same, a cached muster holds."""
    life = creature.vitals
    post = creature.ship, creature.where, creature.station, creature.role, creature.duty, creature.pc
    nature = creature.traits, creature.effects, creature.conditions, creature.hidden
    health = life.state, life.suspended, life.knocked_out, life.drained
    return post, nature, health, creature.unattuned, creature.unseated, creature.fall is None


def take_muster(ship: Ship, creatures: dict[int, Creature], rules: Rules) -> Muster:
    """Count a ship's crew. Every casualty has it counted again, so this uses lists, which beat generators."""
    crew = [creature for creature in creatures.values() if creature.ship == ship.id]
    living = [member for member in crew if not member.vitals.dead]
    active = [member for member in living if not (member.vitals.suspended or member.fall)]
    in_air = [(member, member.present_traits) for member in active if member.where != "adrift"]
    aboard = [member for member in living if member.is_available]
    awake = [member for member in aboard if member.vitals.conscious]
    serving = [member for member in aboard if member.role == "crew" or member.id in ship.helm.bill]
    fit = [hand for hand in serving if hand.vitals.conscious and helm.conditions_allow_work(hand, rules.helm)]
    bill = _bill(ship, serving, rules)
    eaters = [member for member, traits in in_air if member.on_ship and traits.eats]
    return Muster(
        crew=tuple([member.id for member in crew]),
        living=sum([member.on_ship for member in living]),
        conscious=sum([member.role != "prisoner" or member.id in ship.helm.bill for member in awake]),
        fit=tuple([member.id for member in fit]),
        on_duty=tuple([member.id for member in fit if member.duty]),
        hands=tuple([member.id for member in living if member.is_hand]),
        air_use=air.air_use([traits.size for _, traits in in_air if traits.breathes], rules.air.supply),
        hanging=tuple([member.id for member in living if member.where == "hanging"]),
        eaters=_needing_rations(eaters, awake, ship),
        stations=frozenset([member.station for member in fit if member.station]),
        bill=tuple(pilot.id for pilot in bill),
        stowaways=frozenset([member.id for member in crew if member.hidden]),
        pilots=tuple(pilot.id for pilot in bill if _can_be_counted_on(pilot, rules)),
    )


def _can_be_counted_on(pilot: Creature, rules: Rules) -> bool:
    """A route can count on a pilot who is back at a known time: one who has collapsed, or is stunned."""
    will_wake = pilot.vitals.conscious or pilot.vitals.knocked_out == "helm"
    return bool(pilot.vitals.hp) and will_wake and helm.able_at(pilot, rules.helm) is not None


def _needing_rations(eaters: list[Creature], awake: list[Creature], ship: Ship) -> tuple[int, ...]:
    """The ids of those who need a ration, once all conjured food is eaten. Nobody conjures for a stowaway."""
    conjured = sum(wonder.feeds for wonder in ship.magic)
    conjured += sum([(member.present_traits if member.effects else member.traits).feeds for member in awake])
    fed = set([eater.id for eater in eaters if not eater.hidden][:conjured]) if conjured else ()
    return tuple([eater.id for eater in eaters if eater.id not in fed])


def _bill(ship: Ship, aboard: list[Creature], rules: Rules) -> list[Creature]:
    """The watch bill: the one that was set, or else those stationed as pilots, or else the best caster."""
    if (kind := rules.helm.kinds[ship.helm.kind]).rating is not None:  # such a helm takes no pilot
        return []
    able = {
        pilot.id: pilot
        for pilot in aboard
        if not (pilot.unattuned or pilot.unseated)
        and helm.can_pilot(pilot.present_traits, rules.helm)
        and helm.has_life_for_helm(pilot, kind, rules.helm)
    }
    if ship.helm.bill:
        return [able[pilot] for pilot in ship.helm.bill if pilot in able]
    if stationed := [pilot for pilot in able.values() if pilot.station == "pilot"]:
        return stationed
    best = max(
        (pilot for pilot in able.values() if helm.able_at(pilot, rules.helm) is not None),
        key=lambda pilot: (
            helm.conditions_allow_work(pilot, rules.helm),
            helm.caster_level(pilot.present_traits, rules.helm.rating),
        ),
        default=None,
    )
    return [best] if best else []
