"""A melee while one command works on it."""

from collections import Counter
from collections.abc import Iterable, Set

from msgspec.structs import replace

from voidsail.battle.fight import Fight
from voidsail.dice.requests import Attention
from voidsail.errors import Refusal
from voidsail.events.base import EventKind
from voidsail.model.base import FieldOf
from voidsail.model.creature import Creature
from voidsail.model.melee import Melee, Slot
from voidsail.rules.combat.order import TurnOrder
from voidsail.rules.ship import helm
from voidsail.text.message import message
from voidsail.text.names import group_name, short_list
from voidsail.world import places
from voidsail.world.world import World


def is_present(creature: Creature) -> bool:
    """Whether the creature is where it can strike and be struck, and not overboard or flying off."""
    return creature.where in ("aboard", "ashore", "space") and not (creature.flight or creature.fall)


def is_standing(creature: Creature) -> bool:
    return creature.vitals.conscious and is_present(creature)


def can_act(world: World, creature: Creature) -> bool:
    return is_standing(creature) and helm.conditions_allow_work(creature, world.rules.helm)


def in_melee(world: World, key: int) -> bool:
    return world.state.melee is not None and key in world.state.melee.sides


def within_reach(world: World, *keys: int) -> bool:
    """Whether all of these are in the thick of a melee, where everyone can reach everyone."""
    return all(in_melee(world, key) and is_present(world.creatures[key]) for key in keys)


def require_turn(world: World, creature: Creature, *targets: int) -> None:
    """Refuse a deed by or for someone in a melee, unless the creature that does it has the turn."""
    melee = world.state.melee
    if melee is None or creature.id in melee.whose_turn:
        return
    if creature.id in melee.sides:
        raise Refusal(f"{creature.name} is in a melee, and must wait for their turn")
    if any(target in melee.sides for target in targets):
        raise Refusal(message("{} is not in the melee; `melee join` brings them in", creature.name))


def _are_together(world: World, first: Creature, second: Creature) -> bool:
    """Whether two creatures can fight: on one ship or two that are close, or on one world."""
    here, there = world.ship_of(first), world.ship_of(second)
    if here and there:
        if here.fighting or there.fighting:
            return any(ship.id == there.id for ship in world.joined(here))
        return here.id == there.id or there in world.joined(here) or places.beside(world, here, there)
    grounds = [here.place if here else first.body, there.place if there else second.body]
    return None not in grounds and len({world.atlas.world_of(ground or 0) for ground in grounds}) == 1


def too_far_off(world: World, everyone: Iterable[Creature]) -> list[Creature]:
    """Those whose ship or shore is apart from where most of them are. A monster is wherever it is wanted."""
    spots: dict[tuple[int | None, int | None], list[Creature]] = {}
    for creature in everyone:
        if creature.where != "space":
            spots.setdefault((creature.ship, creature.body), []).append(creature)
    most = max(spots.values(), key=len, default=[])
    apart = (spot for spot in spots.values() if not _are_together(world, most[0], spot[0]))
    return [creature for spot in apart for creature in spot]


def say_names(creatures: Iterable[Creature]) -> str:
    """Names for a sentence, with a numbered group counted: `Ilsa, Pirate (×6)`."""
    names = [creature.name for creature in creatures]
    counts = Counter(map(group_name, names))
    counted = {group: f"{group} (×{count})" for group, count in counts.items() if count > 1}
    return short_list(counted.get(group_name(name), name) for name in names)


class Fray(TurnOrder[Slot]):
    """A working copy of a `Melee`. `melee` holds all but its order. `save` puts it back into the world."""

    def __init__(self, world: World, melee: Melee) -> None:
        super().__init__({slot.id: slot for slot in melee.order}, melee.round, melee.played, melee.began_at)
        self.world = world
        self.melee = melee
        self.over = False
        self.forget_what_is_gone()

    def forget_what_is_gone(self) -> None:
        """The clock and other commands can remove a creature, or put it out of sight."""
        world = self.world
        if gone := {key for key in self.melee.sides if not (key in world.creatures and world.knows(key))}:
            self._drop(gone)

    def change(self, **changes: FieldOf[Melee]) -> None:
        self.melee = replace(self.melee, **changes)

    def save(self) -> None:
        order = tuple(self.fighters.values())
        self.change(order=order, round=self.round, played=self.played, began_at=self.began_at)
        self.world.update(melee=None if self.over else self.melee)

    @property
    def acting(self) -> Slot | None:
        return self.fighters.get(self.melee.turn or 0)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(self.melee.sides.values()))

    def members(self, slot: Slot) -> list[Creature]:
        return [self.world.creatures[key] for key in slot.members]

    def everyone(self) -> list[Creature]:
        return [self.world.creatures[key] for key in self.melee.sides]

    def of_side(self, side: str) -> list[Creature]:
        return [self.world.creatures[key] for key, own in self.melee.sides.items() if own == side]

    def enemies_of(self, creature: int) -> list[Creature]:
        side = self.melee.sides[creature]
        return [self.world.creatures[key] for key, own in self.melee.sides.items() if own != side]

    def name(self, slot: Slot) -> str:
        first = self.world.creatures[slot.members[0]].name
        return group_name(first) if len(slot.members) > 1 else first

    def tell(
        self,
        what: EventKind,
        rule: str,
        about: Iterable[Creature] = (),
        attention: Attention = Attention.PLAIN,
    ) -> None:
        """Note something that all in the melee see. Players hear of it only if the party is there."""
        self.world.roller(None, *(creature.id for creature in about)).note(what, rule, attention)
        self.world.events[-1] = replace(self.world.events[-1], party=bool(self.melee.ours))

    def _drop(self, gone: Set[int]) -> None:
        for slot in list(self.fighters.values()):
            if left := tuple(key for key in slot.members if key not in gone):
                self.fighters[slot.id] = replace(slot, members=left)
            else:
                self.strike_out(slot.id)
        self.change(
            sides={key: side for key, side in self.melee.sides.items() if key not in gone},
            turn=self.melee.turn if self.acting else None,
        )
        # A dying character's saves go back to the clock.
        self.world.unsettled.update(gone & self.world.creatures.keys())

    def remove(self, keys: Iterable[int]) -> None:
        """Take creatures out of the melee. If the turn was theirs alone, it is over."""
        self._drop(set(keys))
        self.save()


def is_engaged(fight: Fight, key: int) -> bool:
    """Whether a ship or monster of the battle is in the melee, and so takes no turn on the map."""
    melee = fight.world.state.melee
    if melee is None:
        return False
    everyone = filter(None, map(fight.world.creatures.get, melee.sides))
    return any(key in (creature.id, creature.ship) for creature in everyone)


def holds_the_ships(fight: Fight) -> bool:
    """Whether the battle must wait for a melee. A melee paused for the ships goes on at `resumes`."""
    world, melee = fight.world, fight.world.state.melee
    if melee is None or (melee.resumes and (fight.round, fight.played) < melee.resumes):
        return False
    fray = Fray(world, melee)
    fray.change(resumes=None)
    fray.save()
    return True
