"""A ship or monster as the estimate sees it: one that is in the campaign, or one that might be staged."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle import combatants
from voidsail.battle.combatants import Hero
from voidsail.model.creature import Creature
from voidsail.model.ship import Mounted, Ship
from voidsail.model.traits import Attack, Breath, CrewQuality, Traits
from voidsail.model.values.rulebook import Rules
from voidsail.play.crew import roster
from voidsail.play.ship import crewing, helms
from voidsail.rules.combat import crews, guns
from voidsail.rules.combat.guns import Gun
from voidsail.rules.ship import helm, hull
from voidsail.world.world import World


class Force(Struct, frozen=True, cache_hash=True):
    """`might` is the hit points of the fit crew, and `blows` the damage that its hands deal in a melee."""

    hp: int
    max_hp: int
    ac: int
    speed: int
    harmless: tuple[str, ...]  # the types of damage that cannot hurt it
    is_ship: bool = True
    threshold: int = 0
    guns: tuple[Gun, ...] = ()
    has_ram: bool = False
    hands: int = 0
    bonus: int = 0  # to hit with its guns
    heroes: tuple[Hero, ...] = ()  # its player characters
    might: int = 0
    blows: float = 0.0
    morale: int = 0
    boards: bool = False
    attacks: tuple[Attack, ...] = ()
    breath: Breath | None = None
    resists: tuple[str, ...] = ()


class ShipPlan(Struct, frozen=True):
    """A ship that is yet to be made. Its `crew` counts the captain and the pilots."""

    hull: str
    quality: CrewQuality
    crew: int
    weapons: tuple[Mounted, ...]
    motive: str


class _AtQuarters(combatants.Vessel):
    """A ship with the pilot that it would have in a battle."""

    def __init__(self, world: World, ship: Ship) -> None:
        super().__init__(world, ship.id)
        pilot = helms.pilot_at_quarters(world, ship) or next(iter(helms.fit_pilots(world, ship)), None)
        self._ship = replace(ship, helm=replace(ship.helm, pilot=pilot))

    @property
    def thing(self) -> Ship:
        return self._ship


def _blow(creature: Creature, rules: Rules) -> int:
    """The damage that a creature can expect to deal a trained hand, in hundredths."""
    attack = crews.melee_attack(creature, rules)
    hits = guns.chance_to_hit(guns.attack(attack.bonus, rules.combat.crew.trained.ac))
    return round(100 * hits * min(crews.mean_damage(attack), rules.combat.crew.trained.hp))


def of_ship(world: World, ship: Ship) -> Force:
    company, everyone = _AtQuarters(world, ship).company(), world.creatures
    hands = [everyone[key] for key in company.hands if everyone[key].role == "crew"]
    alike = {(hand.traits, hand.abilities): hand for hand in hands}
    blows = {key: _blow(hand, world.rules) for key, hand in alike.items()}
    return Force(
        ship.hp,
        ship.hull.hp,
        ship.hull.ac,
        company.speed,
        world.rules.combat.threshold.harmless,
        threshold=ship.hull.threshold,
        guns=company.guns,
        has_ram=bool(company.rams),
        hands=len(company.hands),
        bonus=company.bonus,
        heroes=company.heroes,
        might=sum(everyone[key].vitals.hp for key in world.muster(ship).fit),
        blows=sum(blows[hand.traits, hand.abilities] for hand in hands) / 100,
        morale=ship.morale.level,
        boards=ship.boards,
    )


def of_traits(traits: Traits, rules: Rules) -> Force:
    """An unhurt monster."""
    return Force(
        traits.max_hp,
        traits.max_hp,
        traits.ac,
        crews.monster_speed(traits, rules.combat),
        traits.immune,
        is_ship=False,
        attacks=traits.attacks,
        breath=traits.breath_weapon,
        resists=traits.resist,
    )


def of_things(world: World, things: Iterable[Ship | Creature]) -> tuple[Force, ...]:
    return tuple(
        of_ship(world, thing)
        if isinstance(thing, Ship)
        else replace(of_traits(thing.present_traits, world.rules), hp=thing.vitals.hp)
        for thing in things
    )


def captain_traits(grade: CrewQuality, rules: Rules) -> Traits:
    rule = rules.combat.stage
    sword = Attack("Sword", rule.captain_attack.bonus, rule.captain_attack.damage, "slashing")
    return replace(crews.officer(rule.captain, grade, pilot=False), ac=rule.captain_ac, attacks=(sword,))


class Planner:
    """Gives the force of ships that are yet to be made, and remembers what they have in common."""

    def __init__(self, rules: Rules) -> None:
        self.rules, combat = rules, rules.combat
        self.pilot_level = helm.caster_level(
            crews.officer(combat.bare.pilot, "trained", pilot=True), rules.helm.rating
        )
        self.captain_blow = _blow(roster.newcomer(None, captain_traits("trained", rules)), rules)
        self.sailors = {grade: crews.sailor(grade, combat) for grade in crews.QUALITIES}
        self.blows = {grade: _blow(roster.newcomer(None, own), rules) for grade, own in self.sailors.items()}

    def force(self, plan: ShipPlan) -> Force:
        """The ship as `staging.stage_ship` would make it, unhurt."""
        rules, combat, figures = self.rules, self.rules.combat, self.rules.hulls[plan.hull]
        kind = rules.helm.kinds[figures.helm]
        pilots = min(crewing.seats(kind, combat), max(1, plan.crew - 1))
        captains = min(1, plan.crew - pilots)
        sailors = plan.crew - pilots - captains
        bonus = rules.helm.speed.crack_without_mate if plan.quality == "crack" else 0
        rating = helm.rating(kind, [self.pilot_level] * pilots)
        might = pilots * combat.bare.pilot.hp + captains * combat.stage.captain.hp
        return Force(
            figures.hp,
            figures.hp,
            figures.ac,
            helm.speed(rating, hull.manoeuvre(figures, rules), rules.helm, bonus=bonus),
            combat.threshold.harmless,
            threshold=figures.threshold,
            guns=guns.ways_to_fire(plan.weapons, rules),
            has_ram=bool(guns.rams(plan.weapons)),
            hands=sailors + captains,
            bonus=bonus,
            might=might + sailors * self.sailors[plan.quality].max_hp,
            blows=(captains * self.captain_blow + sailors * self.blows[plan.quality]) / 100,
            boards=plan.motive in combat.stage.grasping,
        )
