"""Reinforcements."""

from typing import Annotated

from voidsail.battle import gathering, turns
from voidsail.battle.fight import Fight
from voidsail.battle.turns import Entry
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import undecided_fight
from voidsail.commands.battle.sides import identify
from voidsail.commands.battle.start import parse_place
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.text.names import clean_name, fold, slug
from voidsail.world.world import World


class JoinBattle(Command, frozen=True):
    """Bring a ship or a monster into the battle that is under way. It rolls initiative."""

    words = "battle join"
    example = "battle join dragon --auto"

    name: Annotated[str, Arg("A ship, a hull, a monster or its kind.", positional=True, kind="ship")]
    side: Annotated[
        str | None, Arg("Its side, or one who is on it; a new name makes a new side.", kind="name")
    ] = None
    at: Annotated[str | None, Arg("Its hex, and its facing if you like: 22,18,SW.")] = None
    auto: Annotated[bool, Arg("The captain plays its turns.")] = False

    def run(self, world: World) -> None:
        fight = undecided_fight(world)
        (chosen,) = identify(world, [self.name])
        if not isinstance(chosen, str) and chosen.id in fight.fighters:
            if slug(self.name) not in (*world.rules.hulls, *world.rules.monsters):
                raise Refusal(f"{chosen.name} is in this battle already")
            chosen = slug(self.name)
        meeting = next((world.ships[key] for key in fight.combatants if fight.is_ship(key)), None)
        (new,) = gathering.gather(world, [chosen], meeting)
        spot, facing = parse_place(self.at) if self.at else (None, None)
        turns.reinforce(fight, Entry(new.id, self._side_for(fight, new), spot, facing), auto=self.auto).save()

    def _side_for(self, fight: Fight, new: Ship | Creature) -> str:
        """The side named, or else its allies', or else the party's enemies'. If unclear, a new side."""
        if self.side:
            known = {fold(fight.name(key)): fighter.side for key, fighter in fight.fighters.items()}
            known |= {fold(fighter.side): fighter.side for fighter in fight.fighters.values()}
            return known.get(fold(self.side)) or clean_name(self.side)
        fighting = [fighter for fighter in fight.fighters.values() if fighter.out is None]
        usual = {ally.side for ally in fighting if fight.world.allied(new, fight.combatants[ally.ship].thing)}
        if not usual and not fight.world.of_party(new):
            usual = {fighter.side for fighter in fighting} - fight.party_sides
        return usual.pop() if len(usual) == 1 else new.name
