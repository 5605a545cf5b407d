"""Using an ability."""

from typing import Annotated

from voidsail.battle.abilities import using
from voidsail.battle.abilities.targets import Target
from voidsail.battle.abilities.using import Use
from voidsail.battle.fight import Fight
from voidsail.commands import finding
from voidsail.commands.abilities.edit import AbilityName
from voidsail.commands.abilities.finding import ability_named
from voidsail.commands.base import Command
from voidsail.commands.battle.fights import open_fight
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.combat import guns
from voidsail.rules.creature.abilities import harms
from voidsail.text.ids import read_ids
from voidsail.text.message import message
from voidsail.text.names import find, fold
from voidsail.world.world import World


def battle_under_way(world: World) -> Fight | None:
    battle = world.state.battle
    return open_fight(world).unless_decided() if battle and not battle.over else None


def _things_named(world: World, text: str) -> list[Ship | Creature]:
    """A ship, or one or more creatures. Part of a name must not fit both a ship and a creature."""
    runs = read_ids(text)
    for ship in world.ships.values():
        if fold(ship.name) == fold(text) or any(ship.id in run for run in runs):
            return [ship]
    everything: list[Ship | Creature] = [*world.ships.values(), *world.creatures.values()]
    try:
        found = finding.creatures(world, [text])
    except Refusal:
        if text.startswith("@"):
            raise
        return [find(text, everything, "target called")]
    if any(fold(ship.name).startswith(fold(text)) for ship in world.onstage()):
        return [find(text, everything, "target called")]
    return [creature for creature in found if not creature.vitals.dead] or [*found]


class UseAbility(Command, frozen=True):
    """Use an ability on creatures, a monster, a hull, a ship's deck or one of its weapons.

    In a battle it takes the place of the user's station's action. With --dice, give the d20s first, target by
    target, and then the damage.
    """

    words = "ability use"
    example = "ability use Ilsa Fireball Shrike --deck"

    who: finding.CreatureName
    name: AbilityName
    targets: Annotated[
        tuple[str, ...],
        Arg(
            "Creatures, monsters or ships. If left out, harm goes to the nearest enemy in a battle, "
            "mending to the user's ship, and help to the user.",
            positional=True,
            kind="thing",
        ),
    ] = ()
    deck: Annotated[bool, Arg("Aim at creatures on the ship's deck, picked at random.")] = False
    weapon: Annotated[str | int | None, Arg("Aim at this weapon of the ship: its name or number.")] = None

    def _usual_things(
        self, world: World, fight: Fight | None, user: Creature, ability: Ability
    ) -> list[Ship | Creature]:
        """The targets when none is named. Harm has none unless the user is in a battle, during a turn."""
        if harms(ability, world.rules):
            if not (fight and fight.turn and using.fighter_of(fight, user)):
                return []
            return [fight.combatants[fight.nearest_enemy(fight.turn.ship).ship].thing]
        if self.deck or self.weapon is not None or (ability.mend and not ability.affects_creatures):
            return [world.ships[user.ship]] if user.ship else []
        return [] if ability.is_only_told else [user]

    def _target(self, thing: Ship | Creature, ability: Ability) -> Target:
        """What is aimed at. Of like weapons, mending takes the most damaged, and harm the first intact."""
        if not self.deck and self.weapon is None:
            return Target(thing.id)
        if not isinstance(thing, Ship):
            raise Refusal(message("{} is no ship; leave out --deck and --weapon", thing.name))
        if self.deck:
            return Target(thing.id, deck=True)
        named = finding.weapons_named(thing, str(self.weapon))
        if ability.mend:
            return Target(thing.id, weapon=max(named, key=lambda index: thing.weapons[index].damage))
        whole = (index for index in named if guns.is_intact(thing.weapons[index]))
        return Target(thing.id, weapon=next(whole, named[0]))

    def planned(self, world: World, fight: Fight | None) -> Use:
        """The use that the fields name, which is refused if it is not allowed."""
        if self.deck and self.weapon is not None:
            raise Refusal(message("give --deck or --weapon, not both"))
        user = finding.creature(world, self.who)
        ability = ability_named(world, user, self.name)
        using.check_user(world, fight, user, ability)
        things = [thing for text in self.targets for thing in _things_named(world, text)]
        things = things or self._usual_things(world, fight, user, ability)
        use = Use(user.id, ability, tuple(self._target(thing, ability) for thing in things))
        using.check(world, fight, use)
        return use

    def check(self, world: World) -> None:
        world = world.copy()
        self.planned(world, battle_under_way(world))

    def run(self, world: World) -> None:
        fight = battle_under_way(world)
        using.use(world, fight, self.planned(world, fight))
        if fight:
            fight.save()
