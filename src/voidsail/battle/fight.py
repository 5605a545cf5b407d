"""A battle while one command works on it."""

from typing import Any

from msgspec.structs import replace

from voidsail.battle.combatants import Companies, combatant
from voidsail.dice.requests import Attention, Roller
from voidsail.events.base import EventKind
from voidsail.events.battle.fight import BattleOut, BattleOver
from voidsail.events.ship import SetsDown
from voidsail.model.base import FieldOf
from voidsail.model.battle import Battle, Fighter, Hex, Out, Post, Turn
from voidsail.model.creature import Creature
from voidsail.model.event import facts_of
from voidsail.play.ledger import morale
from voidsail.play.ship import envelopes, helms
from voidsail.play.voyage import fishing
from voidsail.rules.combat import moves
from voidsail.rules.combat.guns import Gun
from voidsail.rules.combat.hexes import distance
from voidsail.rules.combat.order import TurnOrder
from voidsail.rules.ship import hull, watches
from voidsail.text.durations import DAY
from voidsail.world.world import World

NO_TURN = Turn(ship=0)  # `Fight.acting` between turns, so that an action need not allow for None


class Fight(TurnOrder[Fighter]):
    """A working copy of a `Battle`. Combatants are named by id. `save` puts it back into the world."""

    # Whether every action is known to be legal, and so need not be checked.
    trusting = False

    def __init__(self, world: World, battle: Battle) -> None:
        fighters = {fighter.ship: fighter for fighter in battle.fighters}
        super().__init__(fighters, battle.round, battle.played, battle.began_at)
        self.world = world
        self.rules = world.rules.combat
        self.combatants = {key: found for key in fighters if (found := combatant(world, key))}
        self.acting = battle.turn or NO_TURN
        self.over = battle.over
        self.winner = battle.winner
        self.stopped_for = battle.stopped_for
        self.companies = Companies(self.combatants)
        self.company = self.companies.__getitem__  # `company(ship)`, which is quicker than a method
        self.batteries: dict[object, Any] = {}  # the cache of `gunnery.battery`, which `settle` empties
        self.calm: int | None = None  # the cache of `calm_until`
        self.stand_in: int | None = None  # a creature that acts in the place of a station's holder
        self._forget_what_is_gone()
        self.party_sides = {fighter.side for key, fighter in self.fighters.items() if self.of_party(key)}

    def _forget_what_is_gone(self) -> None:
        """The clock and other commands can take away a ship, a monster or a weapon that the battle names."""
        world = self.world
        for key, fighter in list(self.fighters.items()):
            if key not in world.ships and key not in world.creatures:
                self._forget(key)
            elif fighter.jammed:
                weapons = len(world.ships[key].weapons)
                self.change(key, jammed=tuple(jam for jam in fighter.jammed if jam.what < weapons))

    def _forget(self, key: int) -> None:
        self.strike_out(key)
        if self.acting.ship == key:
            self.acting = NO_TURN
        self.fighters = {
            other: replace(fighter, grappled=tuple(held for held in fighter.grappled if held != key))
            for other, fighter in self.fighters.items()
        }
        self.combatants.pop(key, None)

    def save(self) -> None:
        fighters = tuple(self.fighters.values())
        order = self.round, fighters, self.began_at, self.played
        self.world.update(battle=Battle(*order, self.turn, self.over, self.winner, self.stopped_for))

    def unless_decided(self) -> "Fight | None":
        """The fight, or None if it is over. Another command may have decided it, so its end is saved."""
        if not self.over:
            return self
        self.save()
        return None

    @property
    def turn(self) -> Turn | None:
        """The turn that is being played, or None between turns."""
        return self.acting if self.acting.ship else None

    @property
    def current(self) -> Fighter:
        """The ship or monster whose turn it is."""
        return self.fighters[self.acting.ship]

    def change(self, ship: int, **changes: FieldOf[Fighter]) -> None:
        self.fighters[ship] = replace(self.fighters[ship], **changes)

    def name(self, ship: int) -> str:
        return self.combatants[ship].thing.name

    def is_ship(self, key: int) -> bool:
        return key in self.world.ships

    def of_party(self, ship: int) -> bool:
        return self.world.of_party(self.combatants[ship].thing)

    def speed(self, ship: int) -> int:
        speed, turn = self.company(ship).speed, self.acting
        if losses := self.fighters[ship].slowed:
            speed = moves.slowed(speed, losses, self.rules.critical.least_speed)
        return speed + turn.speed_bonus if speed and turn.ship == ship else speed

    def speed_left(self) -> int:
        turn = self.acting
        held = turn.moved_out or turn.unmanned or self.fighters[turn.ship].grappled
        return 0 if held else max(0, self.speed(turn.ship) - turn.spent)

    def ready(self, ship: int) -> tuple[Gun, ...]:
        """The ship's guns that are not jammed."""
        all_guns, jammed = self.company(ship).guns, self.fighters[ship].jammed
        if not jammed:
            return all_guns
        return tuple(gun for gun in all_guns if all(jam.what != gun.index for jam in jammed))

    def enemies(self, ship: int) -> list[Fighter]:
        side = self.fighters[ship].side
        return [other for other in self.fighters.values() if other.side != side and other.out is None]

    def nearest_enemy(self, ship: int) -> Fighter:
        here = self.fighters[ship].hex
        return min(self.enemies(ship), key=lambda other: distance(here, other.hex))

    def others(self, ship: int) -> list[Fighter]:
        """All else that is on the map."""
        return [other for other in self.fighters.values() if other.ship != ship and other.out != "fled"]

    def occupied(self, ship: int) -> dict[Hex, str]:
        return {other.hex: self.name(other.ship) for other in self.others(ship)}

    def held_by(self, ship: int, post: Post) -> int:
        """The id of whoever acts for a station, or 0. A deputy may stand in."""
        company = self.company(ship)
        if self.stand_in and company.deputies.get(self.stand_in) == post:
            return self.stand_in
        return company.holders.get(post, 0)

    def holder(self, ship: int, post: Post) -> Creature | None:
        return self.world.creatures.get(self.held_by(ship, post))

    def dice(self, ship: int, post: Post) -> Roller:
        """The dice of whoever holds a station, who is asked for them if they are a player character."""
        return self.world.roller(self.holder(ship, post) or self.combatants[ship].thing)

    def dice_of(self, ship: int) -> Roller:
        """The dice for what befalls a ship, which no player is asked for."""
        return self.world.roller(self.world.ships[ship])

    def note(
        self, ship: int, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN
    ) -> None:
        """Log an event that only those aboard the ship know of."""
        self.world.note(self.combatants[ship].thing, what, rule, attention)

    def seen(
        self, ship: int | None, what: EventKind, rule: str = "", attention: Attention = Attention.PLAIN
    ) -> None:
        """Log an event that everyone in the battle sees. Its facts and rolls must hold no ship's figures."""
        world = self.world
        world.note(None if ship is None else self.combatants[ship].thing, what, rule, attention)
        world.events[-1] = replace(world.events[-1], party=bool(self.party_sides))

    def tell_misses(self, ship: int, event: int, opening: EventKind) -> None:
        """Put the misses into the public event that began an attack, since players cannot see those rolls."""
        if self.party_sides and not self.of_party(ship):
            self.world.events[event] = replace(self.world.events[event], facts=facts_of(opening))

    def pass_time(self, until: int, resume: object) -> bool:
        """Run the clock, and return whether it reached `until`. If a roll must wait, `resume` carries on."""
        # The clock loads every mechanic, which drawing a battle has no need of.
        from voidsail import clock

        world = self.world
        if world.now < until < self.calm_until():  # nothing can happen, so only the time need move
            clock.elapse(world, until - world.now)
            return True
        self.save()
        clock.run(world, until, through=True, resume=resume)
        self.settle()
        return world.now >= until

    def calm_until(self) -> int:
        """The time before which the clock has nothing to play, and no ship's company changes."""
        from voidsail import clock

        world = self.world
        if world.unsettled:
            return world.now
        if self.calm is None:
            times = [clock.next_due(world), world.now + DAY]
            for ship in filter(self.is_ship, self.fighters):
                # The clock does not wake for a second pilot of a shared helm, who comes and goes by the hour.
                # So ask when each pilot's watch would end, as if they were seated alone under the id 0.
                for hours in helms.watch_bill(world, world.ships[ship]).values():
                    times.append(watches.next_change({0: hours}, 0, True, world.rules.helm, world.now))
                    times.append(hours.fit_at if not watches.has_recovered(hours, world.now) else None)
            self.calm = min(time for time in times if time is not None)
        return self.calm

    def settle(self) -> None:
        """Take stock after a change to a crew, a helm or a hull: see who is out, and empty the caches."""
        from voidsail import clock

        self._forget_what_is_gone()
        self.reckon()
        if not self.over:
            clock.settle(self.world)
        self.companies.clear()
        self.batteries.clear()
        self.calm = None

    def reckon(self) -> None:
        """Work out who is out of the fight, and end the battle if fewer than two sides are left."""
        if self.over:
            return
        for key, fighter in self.fighters.items():
            out = self.combatants[key].out()
            if fighter.out == "fled" or (fighter.out == "surrendered" and out != "wrecked"):
                continue
            if fighter.out == "wrecked" and key in self.world.ships and self.world.ships[key].temporary:
                continue
            if out != fighter.out:
                self.drop_out(key, out)
        sides = {fighter.side for fighter in self.fighters.values() if fighter.out is None}
        if len(sides) < 2:
            self.finish(next(iter(sides), None), "decided")

    def drop_out(self, ship: int, out: Out | None, captor: int | None = None) -> None:
        """Put a fighter out of the battle for the reason `out`, or back into it if that is None."""
        self.change(ship, out=out)
        for enemy in self.enemies(ship) if out else ():
            self.change(enemy.ship, outlasted=True)
        yielded_to = self.name(captor) if captor else None
        self.seen(ship, BattleOut(why=out, captor=yielded_to), "combat.end", Attention.NOTABLE)
        holders = [enemy.ship for enemy in self.enemies(ship) if ship in enemy.grappled]
        if out == "silent" and holders:  # nobody aboard is conscious, so a grappler takes it
            captor = holders[0]
        if captor:
            beaten = self.world.ships[ship]
            self.world.amend(beaten, captor=captor, allegiance=replace(beaten.allegiance, prize=False))
        elif out is None and (freed := self.world.ships.get(ship)) and not freed.allegiance.prize:
            self.world.amend(freed, captor=None)  # it fights again, so a grappler has not taken it after all
        if out == "wrecked":
            self.change(ship, fires=0, dousing=None)
            for other in self.fighters[ship].grappled:
                self.release(ship, other)

    def finish(self, winner: str | None, why: str) -> None:
        """End the fighting. A ship with a course lies hove to, so that nobody is left behind."""
        self.over, self.winner, self.acting = True, winner, NO_TURN
        self.seen(None, BattleOver(winner=winner, why=why, round=self.round), "combat.end", Attention.NOTABLE)
        self.stand_down()
        for fighter in self.fighters.values():
            if fighter.side == winner and (ship := self.world.ships.get(fighter.ship)):
                morale.raise_for_victory(self.world, ship)

    def stand_down(self) -> None:
        """Clear all that lasts only for a battle, from every ship and monster in it."""
        world = self.world
        for key in self.fighters:
            self.stand_up(key)
            self.change(key, fires=0, dousing=None, slowed=(), jammed=(), battened=False, rolling=False)
            self.change(key, helped=None, aimed=False, cooked=False, meals=(), lashing=False)
            self.change(key, taking_aim=False, trimming=False)
            if (ship := world.ships.get(key)) is None:
                self._leave(world.creatures[key])
                continue
            helm = replace(ship.helm, lapsed=False)
            world.put(replace(ship, fighting=False, melee=False, held=ship.course is not None, helm=helm))
            for creature in world.crew(ship):
                world.put(replace(creature, hurt_at=world.now))

    def _leave(self, monster: Creature) -> None:
        """Take a monster out of the battle.

        A hooked one becomes rations if slain, and is lost if it flees.
        """
        world = self.world
        world.put(replace(monster, hurt_at=world.now))
        for ship in [world.ships[key] for key in self.fighters if self.is_ship(key)]:
            if monster.kind in ship.hooked and not monster.vitals.hp:
                fishing.add_beaten_catch(world, ship)
            elif monster.kind in ship.hooked and self.fighters[monster.id].out:
                world.put(replace(ship, catch=None, hooked=()))

    def floor(self, ship: int, creature: int, *conditions: str) -> None:
        """Give a creature conditions until the end of its ship's next turn."""
        victim = self.world.creatures[creature]
        spared = (*victim.conditions, *victim.present_traits.condition_immune)
        new = [name for name in conditions if name not in spared]
        # Nothing on the clock follows from these conditions, so they need no settling.
        self.world.creatures[creature] = replace(victim, conditions=(*victim.conditions, *new))
        self.change(ship, floored=(*self.fighters[ship].floored, *((creature, name) for name in new)))

    def stand_up(self, ship: int) -> None:
        """Remove the conditions that `floor` gave to the ship's crew."""
        for creature, condition in self.fighters[ship].floored:
            if victim := self.world.creatures.get(creature):
                rest = tuple(name for name in victim.conditions if name != condition)
                self.world.creatures[creature] = replace(victim, conditions=rest)
        self.change(ship, floored=())

    def bind(self, ship: int, other: int) -> None:
        """Grapple two ships, which puts them in contact."""
        world = self.world
        for first, second in ((ship, other), (other, ship)):
            self.change(first, grappled=(*self.fighters[first].grappled, second), pace=0)
        envelopes.join(world, world.ships[ship], world.ships[other])
        if heavier := hull.ship_setting_gravity(world.joined(world.ships[ship]), world.rules):
            self.seen(heavier.id, SetsDown(), "gravity.contact")

    def release(self, ship: int, other: int) -> None:
        """End the grapple between two ships, and work out which ships are still in contact."""
        world = self.world
        for first, second in ((ship, other), (other, ship)):
            self.change(first, grappled=tuple(key for key in self.fighters[first].grappled if key != second))
        # Ships touch only by way of the grapples that are left.
        unsorted, groups = [joined.id for joined in world.joined(world.ships[ship])], []
        rest = [old for old in world.state.contacts if ship not in old]
        while unsorted:
            linked = [unsorted[0]]
            for key in linked:
                grappled = self.fighters[key].grappled if key in self.fighters else ()
                linked += [held for held in grappled if held not in linked]
            groups.append(tuple(key for key in unsorted if key in linked))
            unsorted = [key for key in unsorted if key not in linked]
        world.update(contacts=(*rest, *(group for group in groups if len(group) > 1)))
        for key in (ship, other):
            if not self.fighters[key].grappled:
                world.put(replace(world.ships[key], melee=False))
