"""An encounter with a ship, made ready to play."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.story.encounters import StagedNext
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.state import Encounter, Staged
from voidsail.model.traits import CrewQuality
from voidsail.model.values.combat import Difficulty
from voidsail.play.ship.fleet import hull_named
from voidsail.play.story import encounters
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.scenes import staging
from voidsail.scenes.enemies import choosing
from voidsail.text.message import message
from voidsail.text.names import choose, find
from voidsail.world.world import World


class StageEncounter(Command, frozen=True):
    """Prepare the last encounter's monster or ship offstage, with a crew, a cargo, a motive and a secret.

    It is chosen to suit the party as it is now, whose estimated odds are shown. If no encounter is
    waiting, one with a ship is rolled.
    """

    words = "encounter stage"
    example = "encounter stage --theme pirates --difficulty deadly"

    ship: finding.ShipFlag = None
    theme: Annotated[str | None, Arg("Stage this theme instead of the last encounter.", kind="theme")] = None
    hull: Annotated[str | None, Arg("Its hull, instead of one that suits.", kind="hull")] = None
    name: Annotated[str | None, Arg("Its name. It then comes alone.", kind="name")] = None
    quality: Annotated[CrewQuality | None, Arg("The quality of its crew.")] = None
    difficulty: Annotated[Difficulty, Arg("How hard a fight it is; fair if left out.")] = "fair"
    instead: Annotated[bool, Arg("Remove the enemy that was just staged, and stage its encounter anew.")] = (
        False
    )

    def _take_back(self, world: World) -> None:
        if not ((foes := staging.just_staged(world)) and world.state.staged):
            raise Refusal(
                "there is no enemy to replace; one is kept once time has passed, or you have made it your own"
            )
        staging.take_back(world, foes)
        world.update(encounter=world.state.staged.met)

    def _encounter_to_stage(self, world: World) -> Encounter:
        """The last encounter, or a new one if there is none, or a theme or another ship is named."""
        last, themes = world.state.encounter, world.rules.travel.encounter.themes
        if last is None or last.ship not in world.ships or self.theme or self.ship:
            ship = finding.onstage(world, self.ship)
            if self.theme or last is None or last.ship != ship.id:
                with_ships = [theme for theme in themes if theme.ship] or themes
                theme = find(self.theme, themes, "theme") if self.theme else pick_secretly(world, with_ships)
                # The hull is chosen to suit, so none is rolled.
                encounters.encounter(world, ship, replace(theme, ship=None), heave_to=False)
        assert world.state.encounter
        return world.state.encounter

    def _staged(self, world: World, met: Encounter, party: Ship) -> Sequence[Ship | Creature]:
        rules = world.rules
        if self.hull is None and met.theme in rules.combat.stage.monsters:
            kind = choose(rules.combat.stage.monsters[met.theme], rules.monsters, "kind of monster")
            monsters = choosing.monsters(world, party, kind, self.difficulty, alone=bool(self.name))
            return staging.stage_monsters(world, party, monsters, self.name)
        sorts = (theme.ship for theme in rules.travel.encounter.themes if theme.name == met.theme)
        if not (sort := hull_named(rules, self.hull) if self.hull else next(sorts, None)):
            raise Refusal(
                message(
                    "the encounter ({}) has no ship; give it one with --hull, or another --theme", met.theme
                )
            )
        wanted = choosing.Wanted(met.theme, sort, met.hull, met.count, self.quality)
        ships = choosing.ships(world, party, wanted, self.difficulty, alone=bool(self.name))
        return staging.stage_ships(world, met.theme, party, ships, self.name, storied=True)

    def run(self, world: World) -> None:
        if self.instead:
            self._take_back(world)
        met = self._encounter_to_stage(world)
        staged = self._staged(world, met, party := world.ships[met.ship])
        names = {foe.id: foe.name for foe in staged}
        world.update(encounter=None, staged=Staged(met, world.now, names, world.state.last_id))
        staging.note_odds(world, party, staged, self.difficulty)
        manned = not isinstance(staged[0], Ship) or bool(world.muster(staged[0]).conscious)
        side = ", ".join(foe.name for foe in staged) if len(staged) > 1 else ""
        world.note(staged[0], StagedNext(manned, side), staging.RULE, Attention.SECRET)
