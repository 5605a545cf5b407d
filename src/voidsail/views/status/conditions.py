"""What a creature is under, what each condition does, and its countdowns."""

from msgspec import Struct

from voidsail.model.base import Gravity
from voidsail.model.creature import Creature, Surroundings
from voidsail.model.values.gravity import GravityRules
from voidsail.model.values.vitals import Exhaustion
from voidsail.play.crew import drifters
from voidsail.play.ship import helms
from voidsail.rules.creature.moment import reached, skill
from voidsail.text.durations import ROUND
from voidsail.world.world import World


class Condition(Struct, frozen=True):
    name: str
    rule: str | None
    effect: str


_USUAL = {
    "poisoned": "disadvantage on attacks and checks",
    "prone": "it crawls, and attacks at disadvantage, until it stands (`crew set --end-condition prone`)",
    "unconscious": "it cannot act or pilot, and fails Strength and Dexterity saves",
    "grappled": "no speed",
    "restrained": "no speed; disadvantage on attacks and Dexterity saves",
}
_TIMERS = {
    "envelope_at": ("own air", "exposure.envelope"),
    "breath_at": ("breath", "vitals.suffocation"),
    "gasp_at": ("exhaustion in", "vitals.suffocation"),
    "choke_at": ("chokes in", "vitals.suffocation"),
    "frost_at": ("cold in", "exposure.cold"),
    "ebullism_at": ("vacuum save in", "exposure.ebullism"),
    "death_save_at": ("death save in", "vitals.dying"),
    "recover_at": ("comes round in", "vitals.dying"),
    "chill_at": ("cold save in", "air.cold"),
    "stale_at": ("stale air save in", "air.stale"),
    "strain_at": ("gravity save in", "gravity.strain"),
}


def exhaustion_effect(level: int, rule: Exhaustion) -> str:
    parts = [f"-{rule.d20_penalty * level} on d20 rolls"] if rule.d20_penalty else []
    parts += [f"-{rule.speed_penalty * level} ft of speed"] if rule.speed_penalty else []
    steps = (
        (rule.checks_from, "disadvantage on checks"),
        (0 if reached(level, rule.no_speed_from) else rule.half_speed_from, "half speed"),
        (rule.saves_from, "disadvantage on attacks and saves"),
        (rule.half_hp_from, "half the hit point maximum"),
        (rule.no_speed_from, "no speed"),
    )
    parts += [text for start, text in steps if reached(level, start)]
    return ", ".join(parts) + f"; level {rule.death} is death"


def gravity_effect(level: Gravity, rules: GravityRules) -> str:
    low, high, free = rules.low, rules.high, rules.weightless
    if level == "low":
        return (
            f"ranges ×{low.range:g}, jumps ×{low.jump:g}, falls ×{low.fall:g}, "
            f"bludgeoning weapons' damage ×{low.bludgeoning:g}"
        )
    if level == "high":
        return (
            f"ranges ×{high.range:g}, jumps ×{high.jump:g}, falls ×{high.fall:g}; "
            f"a Heavy weapon's first attack of a round needs a DC {high.heavy_dc} Athletics check, "
            f"or that round's attacks take -{high.heavy_penalty}"
        )
    if level == "normal":
        return "nothing changes"
    attacks = {
        "unhindered": "",
        "physical": "disadvantage on Str, Dex and Con attacks"
        + (" and saves; " if free.hinders_saves else "; "),
        "melee": "disadvantage on melee weapon attacks, unless they pierce or it can fly or swim; ",
    }
    return attacks[free.attacks] + "it moves only by flying or pushing off"


def conditions(world: World, c: Creature, around: Surroundings) -> list[Condition]:
    """Exhaustion aside, which has a field of its own."""
    v, rules, ship = c.vitals, world.rules, world.ship_of(c)
    if v.dead:
        return []
    given = dict.fromkeys(c.present_conditions)
    found = [Condition(name, None, _USUAL.get(name, "as the game master rules")) for name in given]

    def add(holds: object, name: str, rule: str, effect: str) -> None:
        if holds and name not in given:
            found.append(Condition(name, rule, effect))

    if v.fouled and (foul := rules.air.foul):
        rolls = "attacks, checks and saves" if foul.hinders_saves else "attacks and checks"
        add(
            True, foul.condition or "foul air", "air.foul", f"disadvantage on {rolls}, until it has fresh air"
        )
    if v.exposed:
        add(
            True,
            "exposed",
            "air.fire",
            "outside any air; ordinary fire goes out, and magical fire lights nothing",
        )
        if silence := rules.exposure.silence:
            add(
                True,
                "silenced",
                "exposure.silence",
                "heard only by touch" if silence.touch_carries else "no speech or sound",
            )
    add(v.airless and not (v.choked or v.suspended), "suffocating", "vitals.suffocation", "it has no air")
    add(v.choked, "choked", "vitals.suffocation", "it cannot heal or become stable until it has air")
    add(v.suspended, "suspended", "travel.flow", "unharmed, and needing nothing, until it has air")
    if v.sickened and rules.exposure.sickened:
        add(
            True, "sickened", "exposure.sickened", f"-{rules.exposure.sickened.check_penalty} on skill checks"
        )
    add(
        v.chill_at is not None,
        "freezing",
        "air.cold",
        "a Con save each hour against exhaustion; a coat helps",
    )
    add(v.stale_at is not None, "stale air", "air.stale", "a Con save each hour against exhaustion")
    add(c.missed_meals, "hungry", "vitals.food", "no long rest until it eats; in time, exhaustion each day")
    add(c.punctured, "punctured suit", "exposure.suit", "it does not protect until it is patched")
    add(c.unattuned, "unattuned", "helm.duel", "it cannot pilot until free of exhaustion")
    if around.gravity != "normal":
        name, key = (
            ("weightless",) * 2 if around.gravity == "none" else (f"{around.gravity} gravity", around.gravity)
        )
        add(True, name, f"gravity.{key}", gravity_effect(around.gravity, rules.gravity))
    if ship and ship.helm.pilot == c.id and rules.helm.pilot.restrained and helms.working(world, ship):
        bound = not helms.kind_of(world, ship).frees_pilot
        add(bound, "restrained", "helm.pilot", "piloting: it is concentrating, and cannot leave the seat")
    return found


def countdowns(world: World, c: Creature) -> list[dict[str, object]]:
    times = [(label, rule, getattr(c.vitals, name)) for name, (label, rule) in _TIMERS.items()]
    times = [timer for timer in times if timer[1] != "exposure.envelope" or c.present_traits.breathes]
    if drift := c.drift:
        times.append(("leaves the air in", "overboard.drift", drift.leaves_at))
        if (missed := drifters.misses_ship(world, c)) is not None:
            times.append(("finds the ship gone in", "overboard.drift", missed))
        else:
            times.append(("back in the air in", "gravity.weightless", drift.enters_at))
            times.append(("aboard in", drifters.WAYS_BACK[drift.by or "itself"], drift.aboard_at))
    if c.vitals.knocked_out == "helm":
        times.append(("wakes in", "helm.collapse", c.helm_time.fit_at))
    ship = world.ship_of(c)
    if fall := c.fall or (ship.fall if ship and c.on_ship and not c.vitals.dead else None):
        pace = (world.rules.gravity.fall if c.fall else world.rules.gravity.ship_fall).feet_per_round
        rounds = -(-(fall.height - fall.fallen) // pace)
        rule = "gravity.fall" if c.fall else "gravity.ship_fall"
        times.append(("hits the ground in", rule, fall.next_at + (rounds - 1) * ROUND))
    return [
        {"what": what, "rule": rule, "seconds": at - world.now} for what, rule, at in times if at is not None
    ]


def _medic(world: World, patient: Creature) -> Creature | None:
    """The best at Medicine of those who are awake and can reach it."""
    if patient.fall or patient.drift:
        return None
    ship = world.ship_of(patient)
    if ship and not world.muster(ship).conscious:
        return None
    near = world.crew(ship) if ship else (c for c in world.creatures.values() if c.body == patient.body)
    able = (c for c in near if c.vitals.conscious and (c.at_hand or c.where == "ashore"))
    return max(able, key=lambda c: (skill(c.traits.medicine, c.traits.wisdom), c.pc), default=None)


def remedies(world: World, c: Creature) -> list[dict[str, object]]:
    """What can be done for it, each with the command's words and its arguments."""
    v, rules, ship = c.vitals, world.rules, world.ship_of(c)
    found: list[dict[str, object]] = []

    def offer(holds: object, text: str, words: str, **arguments: object) -> None:
        if holds:
            found.append({"text": text, "command": words, "arguments": arguments})

    offer(c.where == "hanging", "climb back", "rescue", names=[c.name])
    if c.where in ("overboard", "adrift"):
        barred = drifters.obstacles(world, c)
        offer(not barred["fly"], "fly back", "rescue", names=[c.name], fly=True)
        offer(
            not barred["line"] and v.conscious,
            f"throw a line (Dex save, DC {rules.overboard.line.dc})",
            "rescue",
            names=[c.name],
            line=True,
        )
        offer(
            not barred["turn_back"],
            f"turn back (pilot's check, DC {rules.overboard.turn_back.dc})",
            "rescue",
            names=[c.name],
            turn_back=True,
        )
    if v.dead:
        return found
    offer(c.punctured, f"patch the suit (DC {rules.exposure.suit.save_dc})", "patch", name=c.name)
    if v.state == "dying" and not v.choked and (medic := _medic(world, c)):
        text = f"first aid by {medic.name} (DC {rules.vitals.dying.first_aid_dc})"
        offer(True, text, "crew stabilise", names=[c.name], by=medic.name)
    if ship and c.on_ship and (ship.fall or v.exposed or v.airless or v.chill_at or v.stale_at):
        own, air = ship.helm, ship.air
        stalled = (
            (ship.fall or air.stalled_at is not None)
            and own.stopped
            and own.back_at is None
            and not ship.wrecked
        )
        offer(stalled and own.stopped == "broken", "mend the helm", "ship repair", ship=ship.name, helm=True)
        offer(
            stalled and own.stopped != "broken" and own.crystal != 0,
            "start the helm",
            "helm start",
            ship=ship.name,
        )
        offer(air.breached or air.breached_cabins, "repressurise", "ship repressurise", ship=ship.name)
    return found
