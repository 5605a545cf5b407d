"""Encounters on the way. With `world.through` the clock runs on past them, and no scene opens."""

from itertools import takewhile

from voidsail.dice.requests import Attention, Roller, Throw
from voidsail.events.story.encounters import Encountered, QuietDay
from voidsail.events.voyage import Arrived, HoveTo
from voidsail.model.ship import Ship
from voidsail.model.state import Encounter
from voidsail.model.story.scenes import Scene
from voidsail.model.values.rulebook import Rules
from voidsail.model.values.travel import Theme
from voidsail.play.ship import helms
from voidsail.play.story import cast, telling
from voidsail.play.story.deck import ashore
from voidsail.play.story.secret_dice import STREAM
from voidsail.rules.creature.rest import next_daily
from voidsail.rules.ship import hull
from voidsail.text.durations import DAY
from voidsail.text.names import slug
from voidsail.world.world import World

RULE = "travel.encounter"
DIE = 100


def _is_daily(world: World) -> bool:
    """Whether a day under way can bring anything: an encounter, or a story's scene."""
    may_tell = telling.is_telling(world) and not (world.through or world.story_sought)
    return may_tell or world.rules.travel.encounter.percent > 0


def due(world: World) -> int | None:
    if _is_daily(world) and any(ship.course and ship.course.watch is not None for ship in world.onstage()):
        return next_daily(world.now, world.rules.travel.encounter.at)
    return None


def rolls_encounter(roll: Roller, rules: Rules) -> bool:
    return roll.total(Throw(RULE, "encounter chance", f"1d{DIE}")) <= rules.travel.encounter.percent


def tick(world: World) -> None:
    rule = world.rules.travel.encounter
    if telling.is_telling(world):
        _tell_on_arrival(world)
    if _is_daily(world) and world.now % DAY == rule.at:
        for ship in world.onstage():
            if not ship.leader and helms.cruising(world, ship):
                _day_under_way(world, ship)


def _day_under_way(world: World, ship: Ship) -> None:
    """Open a story's scene if one is overdue, or else roll for the day's encounter."""
    # A scene that is open is never pushed aside.
    playable = not (world.through or world.state.scene)
    if playable and world.of_party(ship) and (told := telling.overdue_scene(world, ship, arriving=False)):
        encounter(world, ship, heave_to=True, playable=True, scene=told)
    elif world.rules.travel.encounter.percent:
        roll = world.roller(ship, stream=STREAM)
        if rolls_encounter(roll, world.rules):
            encounter(world, ship, heave_to=not world.through, playable=playable)
        else:
            roll.note(QuietDay(), RULE, Attention.ROUTINE)


def _tell_on_arrival(world: World) -> None:
    """Open a story's overdue scene, if the party's ship has arrived somewhere in this very second."""
    ship = world.party_ship
    if ship is None or ship.place is None or ship.course or not telling.is_overdue(world):
        return
    latest = takewhile(lambda event: event.seconds == world.now, reversed(world.events))
    has_arrived = any(event.is_a(Arrived) and event.about[0] == ship.id for event in latest)
    if has_arrived and (told := telling.overdue_scene(world, ship, arriving=True)):
        from voidsail.play.story import scenes

        scenes.open_scene(world, ship, told)


def settle(world: World, ship: Ship) -> None:
    """Keep the party's stay up to date, and the open scene's choices in line with their conditions."""
    ashore.settle(world, ship)
    if (current := world.state.scene) and current.whole and current.ship == ship.id:
        from voidsail.play.story import scenes

        scenes.review_choices(world)


def encounter(
    world: World,
    ship: Ship,
    theme: Theme | None = None,
    *,
    heave_to: bool,
    playable: bool = False,
    scene: Scene | None = None,
) -> None:
    """Roll an encounter for a ship. If it is `playable` and the ship is the party's, a scene opens.

    The `scene`, be it given, a story's or the deck's, brings its own theme.
    """
    roll, themes = world.roller(ship, stream=STREAM), world.rules.travel.encounter.themes
    stated = theme is not None
    theme = theme or themes[roll.total(Throw(RULE, "theme", f"1d{len(themes)}")) - 1]
    if playable and scene is None:
        scene = telling.takes_the_turn(world, ship, theme.name, stated=stated)
    if playable and world.of_party(ship):
        # Most runs of the clock open no scene, so the code for scenes is loaded only here.
        from voidsail.play.story import scenes
        from voidsail.play.story.deck import drawing

        scene = scene or drawing.draw(world, ship, theme.name, stated=stated)
    if scene:
        theme = next((other for other in themes if slug(other.name) == slug(scene.theme or "")), theme)
    name = fitting_hull(world, ship, theme.ship, roll) if theme.ship else None
    count = max(1, roll.total(Throw(RULE, "ships", theme.count)))
    world.update(encounter=Encounter(ship.id, theme.name, name, count))
    prompt = cast.fill(world, scene.read, scene.cast) if scene else theme.prompt
    roll.note(Encountered(theme=theme.name, prompt=prompt, hull=name, count=count), RULE, Attention.NOTABLE)
    if heave_to:
        world.amend(world.convoy(ship)[0], held=True)
        world.note(ship, HoveTo(), "travel.hold")
    if scene:
        scenes.open_scene(world, ship, scene)


def fitting_hull(world: World, ship: Ship, wanted: str, roll: Roller) -> str:
    """A random hull of the `wanted` sort, such as `smaller` than this ship."""
    names = hull.hulls_of_sort(wanted, ship.hull, world.rules)
    return names[roll.total(Throw(RULE, "hull", f"1d{len(names)}")) - 1]
