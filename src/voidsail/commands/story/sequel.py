"""The effects that follow a choice."""

from voidsail import clock
from voidsail.battle.fight import Fight
from voidsail.commands.base import Command
from voidsail.commands.battle.start import StartBattle
from voidsail.events.scenes import SceneIdle
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.story.drawing import RULE
from voidsail.scenes import foes, playing
from voidsail.scenes.playing import Sequel
from voidsail.world.world import World


class PlayOut(Command, frozen=True):
    """The part of a command that plays effects. A roll that must wait keeps those that are done."""

    words = "scene play-out"
    internal = True

    sequel: Sequel

    def run(self, world: World) -> None:
        sequel = self.sequel
        while sequel.effects or sequel.until is not None:
            clock.settle(world)
            world.bookmark(resume := PlayOut(sequel))
            sequel = playing.step(world, sequel, resume)
        if sequel.battle:
            clock.settle(world)
            world.bookmark(PlayOut(sequel))
            _fight(world, world.ships[sequel.ship], foes.able(world, sequel.cast))


def _fight(world: World, ship: Ship, enemies: list[Ship | Creature]) -> None:
    """The captain has the other side, but strikes no blow in this command."""
    if not enemies or not world.muster(ship).conscious or ship.wrecked or ship.fighting:
        world.note(ship, SceneIdle("there is nobody to fight a new battle"), RULE)
        return
    chosen: list[tuple[Ship | Creature | str, str | None]] = [(ship, None)]
    chosen += [(one, enemies[0].name) for one in enemies]
    StartBattle().between(world, chosen)
    assert world.state.battle
    fight = Fight(world, world.state.battle)
    for one in enemies:
        fight.change(one.id, auto=True)
    fight.save()
