"""An encounter with a ship, made ready to play."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec.structs import replace

from voidsail.clock import story
from voidsail.clock.places import alongside
from voidsail.clock.world import World
from voidsail.commands import battle_fleet, finding
from voidsail.commands.base import Command
from voidsail.commands.crew import enlist
from voidsail.commands.request import Arg
from voidsail.commands.ship import berth, hull_named, launch
from voidsail.dice.requests import Heed
from voidsail.errors import Refusal
from voidsail.model.names import find, fold, slug
from voidsail.model.ship import Ship
from voidsail.model.state import Encounter
from voidsail.model.traits import CrewQuality
from voidsail.rules import air
from voidsail.rules.combat import crews, guns

RULE = "combat.stage"
_RUNS = 200
_TENTHS = 10
T = TypeVar("T")


def _pick(world: World, choices: Sequence[T]) -> T:
    """By a secret die that the log has no need of."""
    return choices[world.cup.generator.face(len(choices), story.STREAM) - 1]


def _crew(world: World, ship: Ship, grade: CrewQuality, *, undead: bool) -> str:
    """Crew it, giving its captain's name."""
    rule, most = world.rules.combat.stage, ship.hull.max_crew
    total = _pick(
        world, range(min(most, max(1, ship.hull.min_crew, most * rule.least_crew_percent // 100)), most + 1)
    )
    used = {word for one in world.creatures.values() for word in one.name.split()}
    parts = ([one for one in names if one not in used] or names for names in (rule.forenames, rule.surnames))
    name = battle_fleet.free_name(world, " ".join(_pick(world, names) for names in parts))
    # A captain who sails alone is the pilot too.
    battle_fleet.man(world, ship, grade, max(1, total - 1))
    if total > len(world.crew(ship)):
        enlist(world, ship, name, crews.officer(rule.captain, grade, pilot=False), station="captain")
    else:
        world.put(replace(world.crew(ship)[0], name=name))
    for one in world.crew(ship) if undead else ():
        world.put(replace(one, traits=replace(one.traits, type="undead", breathes=False, eats=False)))
    return name


class StageEncounter(Command, frozen=True):
    """Make the last encounter's ship: offstage, with a captain, a crew, air, a motive and a secret.

    It gives the party's odds against it. With no encounter waiting, it rolls one that has a ship.
    """

    words = "encounter stage"
    example = "encounter stage --theme pirates"

    ship: finding.ShipFlag = None
    theme: Annotated[str | None, Arg("Stage this theme instead of the last encounter.")] = None
    hull: Annotated[str | None, Arg("Its hull, instead of the one that was rolled.", kind="hull")] = None
    name: Annotated[str | None, Arg("Its name.", kind="name")] = None
    quality: Annotated[CrewQuality | None, Arg("The quality of its crew.")] = None

    def _encounter(self, world: World) -> Encounter:
        last, themes = world.state.encounter, world.rules.travel.encounter.themes
        if last is None or last.ship not in world.ships or self.theme or self.ship:
            ship = finding.onstage(world, self.ship)
            if self.theme or last is None or last.ship != ship.id:
                with_ships = [theme for theme in themes if theme.ship] or themes
                theme = find(self.theme, themes, "theme") if self.theme else _pick(world, with_ships)
                name = hull_named(world.rules, self.hull) if self.hull else None
                story.encounter(world, ship, replace(theme, ship=None) if name else theme, heave_to=False)
        assert world.state.encounter
        last = world.state.encounter
        if self.hull is None and last.hull is None:
            raise Refusal(
                f"the encounter ({last.theme}) has no ship; give it one with --hull, or another --theme"
            )
        return replace(last, hull=hull_named(world.rules, self.hull or last.hull or ""))

    def run(self, world: World) -> None:
        met = self._encounter(world)
        party = world.ships[met.ship]
        staged = [
            self._stage(world, met, party, self.name if not number else None) for number in range(met.count)
        ]
        world.update(encounter=None)
        for ship in staged:
            if world.muster(ship).conscious and world.muster(party).conscious and not party.wrecked:
                _weigh(world, party, ship)
        manned = bool(world.muster(staged[0]).conscious)
        world.note(staged[0], "staged-next", RULE, Heed.SECRET, manned=manned)

    def _stage(self, world: World, met: Encounter, party: Ship, name: str | None) -> Ship:
        assert met.hull
        rule, figures = world.rules.combat.stage, world.rules.hulls[met.hull]
        # A ship is a place to sail to, so it must not pass for a body.
        taken = {fold(one.name) for things in (world.ships, world.atlas.bodies) for one in things.values()}
        names = [one for one in rule.ships if fold(one) not in taken] or rule.ships
        secrets = [one for one in rule.secrets if all(one not in old.notes for old in world.ships.values())]
        ship = launch(world, name or battle_fleet.free_name(world, _pick(world, names)), met.hull)
        motive = _pick(world, rule.motives_by_theme.get(slug(met.theme), rule.motives))
        secret, deserted, undead = (
            _pick(world, secrets or rule.secrets),
            met.theme in rule.deserted,
            met.theme in rule.undead,
        )
        # Its air is counted in tenths of a stage, and is sometimes foul.
        used = (
            _TENTHS * air.STAGES.index("deadly") if deserted or undead else _pick(world, range(_TENTHS + 2))
        )
        ship = replace(
            alongside(world, ship, party),
            air=replace(ship.air, used=used, stage=_TENTHS, stated=True),
            offstage=True,
            near=party.id,
            notes=f"{met.theme.capitalize()}. It {motive}. Its secret: {secret}",
        )
        ship = berth(world, ship)
        grades = [
            one for one in rule.qualities if one != "green" or not guns.is_warship(figures, world.rules)
        ]
        grade = self.quality or _pick(world, grades or rule.qualities)
        captain = None if deserted else _crew(world, ship, grade, undead=undead)
        facts = {"hull": met.hull, "captain": captain, "quality": grade, "motive": motive, "secret": secret}
        world.note(
            ship, "ship-staged", RULE, Heed.SECRET, count=len(world.crew(ship)), air=ship.air.quality, **facts
        )
        return ship


def _weigh(world: World, party: Ship, ship: Ship) -> None:
    from voidsail.odds.battle import battle_odds, staged

    seed = _pick(world, range(10**6))
    odds = battle_odds(staged(world, [party.id], [ship.id]), _RUNS, seed, progress=world.progress)
    facts = {name: getattr(odds, name) for name in ("win", "lose", "draw", "margin", "rounds")}
    world.note(party, "staged-odds", RULE, Heed.SECRET, other=ship.name, **facts)
