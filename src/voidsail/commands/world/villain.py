"""A villain, with a crewed ship."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew.roster import SetCrew
from voidsail.commands.request import Arg, build
from voidsail.commands.world.faction import AddFaction, FactionFlag, set_faction
from voidsail.errors import Refusal
from voidsail.model.traits import CrewQuality
from voidsail.play.ship.fleet import hull_named
from voidsail.play.story import factions, people
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.text.names import fold, unused_name
from voidsail.world.world import World


class AddVillain(Command, frozen=True):
    """Add a villain as the captain of a ship, with a crew, stores and a cargo.

    They wait offstage, unknown to the players, until a scene stages the ship or `ship reveal` does.
    """

    words = "villain add"
    example = 'villain add "Captain Vex" --ship Grudge --hull wasp --new-faction "The Red Sails"'

    name: Annotated[str, Arg("Their name.", positional=True, kind="name")]
    hull: Annotated[str, Arg("The hull of their ship.", kind="hull")]
    ship: Annotated[str | None, Arg("The name of their ship.", kind="name")] = None
    quality: Annotated[CrewQuality | None, Arg("The quality of its crew.")] = None
    faction: FactionFlag = None
    new_faction: Annotated[str | None, Arg("Instead: the name of a new, hidden faction.", kind="name")] = None
    description: Annotated[str | None, Arg("What players are told when they meet.", kind="long")] = None
    classes: Annotated[str | None, Arg('Their classes, as in "rogue 6".')] = None
    hp: Annotated[int | None, Arg("Their hit points.", range=(1, 100_000))] = None

    def run(self, world: World) -> None:
        from voidsail.scenes import staging
        from voidsail.scenes.enemies import choosing

        if self.new_faction and fold(self.faction or factions.NONE) != factions.NONE:
            raise Refusal(message("give --faction or --new-faction, not both"))
        name = unused_name(self.name, world.creatures.values(), "creature")
        party = finding.ship(world, None)
        if self.new_faction:
            AddFaction(self.new_faction).run(world)
        wanted = choosing.Wanted("a villain's ship", hull_named(world.rules, self.hull), quality=self.quality)
        usual = choosing.usual_ship(world, wanted, wanted.sort)
        ship = staging.stage_ship(world, wanted.theme, party, usual, self.ship, storied=False, captain=name)
        villain = next(creature for creature in world.crew(ship) if creature.name == name)
        people.remember(world, name, villain)
        sheet = {"description": self.description, "classes": self.classes, "hp": self.hp}
        if any(sheet.values()):
            build(SetCrew, {"names": write_id(villain.id), **sheet}).run(world)
        for member in (world.creatures[villain.id], ship):
            set_faction(world, member, self.new_faction or self.faction)
