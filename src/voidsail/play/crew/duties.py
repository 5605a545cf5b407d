"""Duties on a voyage: who holds them, their checks, and what a success is worth."""

from msgspec.structs import replace

from voidsail.dice.requests import D20Test
from voidsail.dice.table import roll_purpose
from voidsail.events.story.play import DutyChecked, MadeOut, Mended
from voidsail.model.creature import Creature
from voidsail.model.duties import Duty, DutyName
from voidsail.model.ship import Ship
from voidsail.model.values.duty import Mend
from voidsail.play.crew.checks import check
from voidsail.play.ledger import morale, purses, wages
from voidsail.play.ship import helms
from voidsail.rules.combat import guns
from voidsail.rules.ship import hull
from voidsail.text.money import GOLD
from voidsail.text.names import group_name
from voidsail.text.numbers import plural
from voidsail.world import places
from voidsail.world.world import World

CHECKED: tuple[DutyName, ...] = ("navigate", "lookout", "mend", "drill", "hearten")
_PURPOSES = {
    "navigate": "to find a quicker way",
    "lookout": "to keep a sharp lookout",
    "mend": "to mend the hull",
    "drill": "to drill the hands",
    "hearten": "to keep spirits up",
}


def is_officer(creature: Creature) -> bool:
    """Whether a creature may hold a duty. A member of a numbered group, such as Sailor 3, is only a hand."""
    stands_out = creature.station is not None or group_name(creature.name) == creature.name
    return creature.pc or (creature.role == "crew" and stands_out)


def holders(world: World, ship: Ship, name: str) -> list[Creature]:
    """The fit creatures aboard who have this duty. The first to be given it comes first, and rolls."""
    crew = (world.creatures[key] for key in world.muster(ship).on_duty)
    holding = (holder for holder in crew if holder.duty and holder.duty.name == name)
    return sorted(holding, key=lambda holder: holder.duty.rank if holder.duty else 0)


def success_counts(world: World, ship: Ship, name: DutyName) -> bool:
    """Whether that duty's last success still counts."""
    return name in world.ships[ship.id].duties.passed and bool(holders(world, ship, name))


def test_of(world: World, creature: Creature, name: DutyName, *, helped: bool = False) -> D20Test:
    rule, traits = getattr(world.rules.duty, name), creature.present_traits
    bonus = traits.bonus(rule.check) + traits.proficiency_bonus * rule.proficient
    if (ship := world.ship_of(creature)) and name != "project":
        bonus += sum(wonder.duties.get(name, 0) for wonder in ship.magic)
    return check(world, creature, rule.check, rule.dc, f"duty.{name}", advantage=helped, bonus=bonus)


def assign(world: World, creature: Creature, name: DutyName | None) -> None:
    rank = 1 + max((other.duty.rank for other in world.creatures.values() if other.duty), default=0)
    if name != (creature.duty.name if creature.duty else None):
        world.amend(creature, duty=name and Duty(name, rank))


def may_check(world: World, ship: Ship, time: int) -> bool:
    last = ship.duties.rolled_at
    return last is None or time >= last + world.rules.duty.checks.apart


def make_checks(world: World, ship: Ship, *, at_sea: bool) -> None:
    """Roll each duty's check, unless the ship did so lately. Nobody navigates on the Astral Sea."""
    ship = world.ships[ship.id]
    if not may_check(world, ship, world.now):
        return
    posts = {name: own for name in CHECKED if (own := holders(world, ship, name))}
    if at_sea:
        posts.pop("navigate", None)
    rolls, passed = {own[0].id: name for name, own in posts.items()}, set[str]()

    def attempt(world: World, holder: Creature) -> None:
        name, roll = rolls[holder.id], world.roller(holder)
        with roll_purpose(_PURPOSES[name]):
            if roll.test(test_of(world, holder, name, helped=len(posts[name]) > 1)).passed:
                passed.add(name)
        roll.note(DutyChecked(name, name in passed), f"duty.{name}")

    world.together(rolls, attempt)
    kept, rolled_at = tuple(name for name in CHECKED if name in passed), world.now if rolls else None
    world.amend(ship, duties=replace(ship.duties, rolled_at=rolled_at, sailed=0, passed=kept))
    if "navigate" in (*kept, *ship.duties.passed):
        helms.replan(world, ship)
    if "mend" in passed:
        _mend(world, world.ships[ship.id])
    if "hearten" in passed:
        rule = world.rules.duty.hearten
        gain = max(0, min(rule.morale, rule.most - ship.morale.level))
        morale.change(world, ship, gain, "a heartened crew")


def mend_rule(world: World, ship: Ship) -> Mend:
    rule = world.rules.duty.mend
    return replace(rule, gp=0, most_percent=100) if any(wonder.mends_free for wonder in ship.magic) else rule


def _mend(world: World, ship: Ship) -> None:
    """Mend the hull for a successful duty, as far as the purse can pay after the next payday."""
    rule, key, most = mend_rule(world, ship), "duty.mend", ship.hull.hp
    wanted = points = max(0, min(most * rule.percent // 100, most * rule.most_percent // 100 - ship.hp))
    if (purse := purses.purse_of(world, ship)) and rule.gp:
        spare = purse.balance - purse.arrears - wages.wages_due(world, ship)
        points = max(0, min(points, spare // (rule.gp * GOLD)))
        cost = points * rule.gp * GOLD
        purses.spend(world, ship, cost, "duty", f"timber for {plural(points, 'hit point')}", key)
    world.put(ship := hull.mended(world.ships[ship.id], points, world.rules))
    why = "the purse is needed for payday" if wanted else "the rest is work for a yard"
    if ship.hp < most or points:
        world.note(ship, Mended(points, ship.hp, "" if points else why), key)


def say_size(world: World, ship: Ship) -> str:
    warship = ", a warship" if guns.is_warship(ship.hull, world.rules) else ""
    return f"{ship.hull_name}, {plural(hull.tons(ship.hull, world.rules), 'ton')}{warship}"


def lookout_sighting(world: World, ship: Ship, other: Ship) -> str | None:
    """What the ship's lookout makes out of another ship, or None unless the lookout's last check passed."""
    if not success_counts(world, ship, "lookout"):
        return None
    sight = say_size(world, other)
    if not any(event.is_a(MadeOut) and event.about == (ship.id, other.id) for event in world.events):
        world.roller(ship, other.id).note(MadeOut(other.name, sight), "duty.lookout")
    return sight


def next_check(world: World, ship: Ship) -> int:
    """When the duties are next checked, if the ship stays under way from now on."""
    return world.now + max(1, world.rules.duty.checks.every - ship.duties.sailed)


def due(world: World, ship: Ship) -> int | None:
    return next_check(world, ship) if helms.wants_to_move(world, ship) else None


def elapsed(world: World, ship: Ship, later: Ship, seconds: int) -> Ship:
    if not helms.wants_to_move(world, ship):
        return later
    return replace(later, duties=replace(ship.duties, sailed=ship.duties.sailed + seconds))


def tick(world: World, ship: Ship) -> None:
    if ship.duties.sailed and ship.duties.sailed >= world.rules.duty.checks.every:
        world.amend(ship, duties=replace(ship.duties, sailed=0))
        if ship.course:
            make_checks(world, ship, at_sea=places.realm(world, ship.beyond) == "sea")


def settle(world: World, ship: Ship) -> None:
    """Plan the course again when a navigator's success starts or stops counting, as `swift` records."""
    duties = ship.duties
    if (duties.passed or duties.swift) and duties.swift != success_counts(world, ship, "navigate"):
        world.amend(ship, duties=replace(ship.duties, swift=not ship.duties.swift))
        helms.replan(world, ship)
