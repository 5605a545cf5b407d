"""A creature's conditions and what each does, its countdowns, and the remedies for its dangers."""

from collections.abc import Iterator

from voidsail.model.base import Gravity
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.values.gravity import GravityRules
from voidsail.model.values.vitals import Exhaustion
from voidsail.play.crew import adapting, compartments, first_aid
from voidsail.play.overboard import drifters, falls
from voidsail.play.ship import helms, relief, wrecks
from voidsail.play.voyage import flights
from voidsail.rules.creature import aid, hazards
from voidsail.rules.creature.moment import exhaustion_reached
from voidsail.text.durations import say_duration, say_every
from voidsail.text.ids import Mention
from voidsail.text.message import message
from voidsail.views.status.shapes import Condition, Countdown, Remedy
from voidsail.world.world import World

_MEDICS = 12  # the most who are offered to give one player character first aid
_USUAL = {
    "poisoned": "disadvantage on attacks and checks",
    "prone": message(
        "it crawls, and attacks at disadvantage, until it stands[[ (`crew set --end-condition prone`)]]"
    ),
    "unconscious": "it cannot act or pilot, and fails Strength and Dexterity saves",
    "grappled": "no speed",
    "petrified": (
        "it cannot act or pilot, fails Strength and Dexterity saves, resists all damage, "
        "and cannot be poisoned"
    ),
    "restrained": "no speed; disadvantage on attacks and Dexterity saves",
}
_PILOTING = (
    "piloting: it is concentrating and cannot leave the seat; "
    "it has disadvantage on Dexterity saves, and attacks on it have advantage"
)


def exhaustion_effect(level: int, rule: Exhaustion) -> str:
    parts = [f"-{rule.d20_penalty * level} on d20 rolls"] if rule.d20_penalty else []
    parts += [f"-{rule.speed_penalty * level} ft of speed"] if rule.speed_penalty else []
    steps = (
        (rule.checks_from, "disadvantage on checks"),
        (0 if exhaustion_reached(level, rule.no_speed_from) else rule.half_speed_from, "half speed"),
        (rule.saves_from, "disadvantage on attacks and saves"),
        (rule.half_hp_from, "half the hit point maximum"),
        (rule.no_speed_from, "no speed"),
    )
    parts += [text for start, text in steps if exhaustion_reached(level, start)]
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


def _say_tiring(every: int) -> str:
    return f"a Con save {say_every(every)} against exhaustion"


def _derived_conditions(world: World, creature: Creature, gravity: Gravity) -> Iterator[Condition]:
    """The conditions that nobody gave the creature, but that follow from its state and surroundings."""
    health, rules, ship = creature.vitals, world.rules, world.ship_of(creature)
    if health.fouled and (foul := rules.air.foul):
        rolls = "attacks, checks and saves" if foul.hinders_saves else "attacks and checks"
        effect = f"disadvantage on {rolls}, until it has fresh air"
        yield Condition(foul.condition or "foul air", "air.foul", effect)
    if health.exposed:
        effect = "outside any air; ordinary fire goes out, and magical fire lights nothing"
        yield Condition("exposed", "air.fire", effect)
        if silence := rules.exposure.silence:
            effect = "heard only by touch" if silence.touch_carries else "no speech or sound"
            yield Condition("silenced", "exposure.silence", effect)
    if health.airless and not (health.choked or health.suspended):
        yield Condition("suffocating", "vitals.suffocation", "it has no air")
    if health.choked:
        yield Condition("choked", "vitals.suffocation", "it cannot heal or become stable until it has air")
    if health.suspended:
        yield Condition("suspended", "travel.flow", "unharmed, and needing nothing, until it has air")
    if health.sickened and (sickened := rules.exposure.sickened):
        yield Condition("sickened", "exposure.sickened", f"-{sickened.check_penalty} on skill checks")
    if health.chill_at is not None:
        yield Condition("freezing", "air.cold", f"{_say_tiring(rules.air.cold.every)}; a coat helps")
    if health.stale_at is not None and rules.air.stale:
        yield Condition("stale air", "air.stale", _say_tiring(rules.air.stale.every))
    if health.heat_at is not None:
        effect = f"{_say_tiring(rules.travel.heat.every)}, each harder than the last"
        yield Condition("sweltering", "travel.heat", effect)
    if taken := health.drained:
        yield Condition("drained", "helm.toll", f"the helm has taken {taken} from its hit point maximum")
    if creature.trapped:
        effect = "in a holed compartment, until it makes a Dex save or the hole is patched"
        yield Condition("trapped", "air.holed", effect)
    if creature.unseated:
        yield Condition("relieved", "helm.seat", "off the watch bill until it comes on deck")
    if adapting.space_sick(world, creature):
        yield Condition("space-sick", "travel.sickness", "harmless, and over within a day")
    if creature.attunes_at is not None and ship and creature.id in world.muster(ship).bill:
        effect = f"it can take this helm in {say_duration(creature.attunes_at - world.now)}"
        yield Condition("attuning", "helm.attune", effect)
    if creature.missed_meals:
        yield Condition("hungry", "vitals.food", "no long rest until it eats; in time, exhaustion each day")
    if creature.punctured:
        yield Condition("punctured suit", "exposure.suit", "it does not protect until it is patched")
    if creature.unattuned:
        yield Condition("unattuned", "helm.duel", "it cannot pilot until free of exhaustion")
    if gravity == "none":
        yield Condition("weightless", "gravity.weightless", gravity_effect(gravity, rules.gravity))
    elif gravity != "normal":
        yield Condition(f"{gravity} gravity", f"gravity.{gravity}", gravity_effect(gravity, rules.gravity))
    if helms.restrains(world, creature):
        yield Condition("restrained", "helm.pilot", _PILOTING)


def conditions(world: World, creature: Creature, gravity: Gravity) -> list[Condition]:
    """The creature's conditions, except exhaustion, which has a field of its own."""
    if creature.vitals.dead:
        return []
    given = dict.fromkeys(creature.present_conditions)
    found = [Condition(name, None, _USUAL.get(name, "as the game master rules")) for name in given]
    derived = _derived_conditions(world, creature, gravity)
    return found + [condition for condition in derived if condition.name not in given]


def countdowns(world: World, creature: Creature) -> list[Countdown]:
    """The creature's running timers, soonest first. Each comes from the function that the clock uses."""
    found: list[Countdown] = []

    def add(at: int | None, what: str, rule: str, *, welcome: bool = False) -> None:
        if at is not None:
            found.append(Countdown(what, rule, at - world.now, welcome))

    for timer, at in hazards.running(creature.vitals, creature.present_traits):
        add(at, timer.label, timer.rule, welcome=timer.welcome)
    if drift := creature.drift:
        add(drift.leaves_at, "leaves the air in", "overboard.drift")
        if (missed := drifters.misses_ship(world, creature)) is not None:
            add(missed, "finds the ship gone in", "overboard.drift")
        else:
            add(drift.enters_at, "back in the air in", "gravity.weightless", welcome=True)
            add(drift.aboard_at, "aboard in", drifters.WAYS_BACK[drift.by or "itself"], welcome=True)
    add(creature.climbs_at, "climbs back in", "overboard.climb", welcome=True)
    add(compartments.due(creature), "tries to get out in", "air.holed", welcome=True)
    add(flights.due(creature), "arrives in", "travel.thought", welcome=True)
    add(relief.wakes_at(creature), "wakes in", "helm.collapse", welcome=True)
    add(falls.lands_at(world, creature), "hits the ground in", "gravity.fall")
    if (ship := world.ship_of(creature)) and creature.on_ship and not creature.vitals.dead:
        add(falls.lands_at(world, ship), "hits the ground in", "gravity.ship_fall")
    return sorted(found, key=lambda countdown: countdown.seconds)


def wreck_remedies(world: World, ship: Ship) -> list[Remedy]:
    """The way to save a wreck: lash it up, or first mend its broken helm. None once lashing has begun."""
    if not ship.wrecked or ship.offstage:
        return []
    fighters = world.state.battle.fighters if world.state.battle and ship.fighting else ()
    if any(fighter.ship == ship.id and fighter.lashing for fighter in fighters):
        return []
    this_ship: dict[str, object] = {"ship": Mention(ship.name, ship.id)}
    if wrecks.cannot_lash(world, ship) is None:
        return [Remedy("lash up a ship from the wreck", "ship lash", this_ship)]
    if ship.helm.stopped == "broken":
        return [Remedy("mend the helm", "ship repair", this_ship | {"helm": True})]
    return []


def remedies(world: World, creature: Creature) -> list[Remedy]:
    """What can be done for the creature, each with its command's words and arguments."""
    health, rules, ship = creature.vitals, world.rules, world.ship_of(creature)
    found: list[Remedy] = []
    name = Mention(creature.name, creature.id)

    def offer(applies: object, text: str, words: str, **arguments: object) -> None:
        if applies:
            found.append(Remedy(text, words, arguments))

    offer(creature.where == "hanging", "climb back", "rescue", names=[name])
    if creature.where in ("overboard", "adrift"):
        barred = drifters.obstacles(world, creature)
        offer(not barred["fly"], "fly back", "rescue", names=[name], fly=True)
        text = f"throw a line (Dex save, DC {rules.overboard.line.dc})"
        offer(not barred["line"] and health.conscious, text, "rescue", names=[name], line=True)
        text = f"turn back (pilot's check, DC {rules.overboard.turn_back.dc})"
        offer(not barred["turn_back"], text, "rescue", names=[name], turn_back=True)
    if health.dead:
        return found
    if creature.punctured and health.conscious and creature.id not in aid.have_tried(creature, world.now):
        offer(True, f"patch the suit (DC {rules.exposure.suit.save_dc})", "patch", name=name)
    # Each player decides for their own character, but for a hand the best medic will do.
    for medic in first_aid.helpers(world, creature)[: _MEDICS if creature.pc else 1]:
        text = f"first aid by {medic.name} (DC {rules.vitals.dying.first_aid_dc})"
        offer(True, text, "crew stabilise", names=[name], by=Mention(medic.name, medic.id))
    suffers_from_air = health.exposed or health.airless or health.chill_at or health.stale_at
    if ship and creature.on_ship and (ship.fall or suffers_from_air):
        air, ship_name = ship.air, Mention(ship.name, ship.id)
        if (ship.fall or air.stalled_at is not None) and not (ship.helm.running or ship.wrecked):
            from voidsail.play.voyage import voyages

            offer(ship.helm.stopped == "broken", "mend the helm", "ship repair", ship=ship_name, helm=True)
            offer(not voyages.cannot_start(world, ship), "start the helm", "helm start", ship=ship_name)
        offer(air.breached or air.breached_cabins, "repressurise", "ship repressurise", ship=ship_name)
        found += wreck_remedies(world, ship)
    return found
