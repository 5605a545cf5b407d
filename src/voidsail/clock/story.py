"""Encounters, and the game master's own events."""

from msgspec.structs import replace

from voidsail.clock import helms
from voidsail.clock.world import World
from voidsail.dice.requests import Heed, Roller, Throw
from voidsail.model.base import earliest
from voidsail.model.hull import Hull
from voidsail.model.rules.travel import Theme
from voidsail.model.ship import Ship
from voidsail.model.state import Encounter
from voidsail.model.units import DAY
from voidsail.rules import hull
from voidsail.rules.rest import next_daily

RULE = "travel.encounter"
STREAM = "encounter"


def due(world: World) -> int | None:
    rule = world.rules.travel.encounter
    sailing = rule.percent and any(ship.course and ship.course.watch is not None for ship in world.onstage())
    plots = (plot.due_at for plot in world.state.plots.values())
    return earliest(next_daily(world.now, rule.at) if sailing else None, *plots)


def tick(world: World, *, through: bool) -> None:
    rule = world.rules.travel.encounter
    if rule.percent and world.now % DAY == rule.at:
        for ship in world.onstage():
            if not helms.cruising(world, ship):
                continue
            roll = world.hand(ship, stream=STREAM)
            if roll.total(Throw(RULE, "encounter chance", "1d100")) > rule.percent:
                roll.note("quiet-day", RULE, Heed.ROUTINE)
            else:
                encounter(world, ship, heave_to=not through)
    for plot in world.state.plots.values():
        if plot.due_at == world.now:
            world.hand(None, plot.id).note(
                "plot", "", Heed.NOTABLE | Heed.SECRET if plot.secret else Heed.NOTABLE, text=plot.text
            )
            plots = {one: other for one, other in world.state.plots.items() if one != plot.id or plot.every}
            if plot.every:
                plots[plot.id] = replace(plot, due_at=world.now + plot.every)
            world.update(plots=plots)


def encounter(world: World, ship: Ship, theme: Theme | None = None, *, heave_to: bool) -> None:
    roll, themes = world.hand(ship, stream=STREAM), world.rules.travel.encounter.themes
    theme = theme or themes[roll.total(Throw(RULE, "theme", f"1d{len(themes)}")) - 1]
    name = fitting_hull(world, ship, theme.ship, roll) if theme.ship else None
    count = max(1, roll.total(Throw(RULE, "ships", theme.count)))
    world.update(encounter=Encounter(ship.id, theme.name, name, count))
    roll.note("encounter", RULE, Heed.NOTABLE, theme=theme.name, prompt=theme.prompt, hull=name, count=count)
    if heave_to:
        world.put(replace(ship, held=True))
        world.note(ship, "held", "travel.hold")


def fitting_hull(world: World, ship: Ship, wanted: str, roll: Roller) -> str:
    rules = world.rules
    ours = hull.tons(ship.hull, rules)

    def fits(other: Hull) -> bool:
        theirs = hull.tons(other, rules)
        alike = ours <= 2 * theirs and theirs <= 2 * ours
        armed = alike and bool(hull.armament(other, rules))
        return {"smaller": theirs < ours, "larger": theirs > ours, "same": alike, "armed": armed}.get(
            wanted, True
        )

    names = [name for name, other in rules.hulls.items() if fits(other)]
    names = names or [min(rules.hulls, key=lambda name: abs(hull.tons(rules.hulls[name], rules) - ours))]
    return names[roll.total(Throw(RULE, "hull", f"1d{len(names)}")) - 1]
