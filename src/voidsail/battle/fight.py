"""A battle while one command works on it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from voidsail import clock
from voidsail.dice.requests import Attention, Fact, Roller
from voidsail.model.base import Frozen
from voidsail.model.battle import Battle, Fighter, Hex, Out, Post, Sighting, Turn
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.ship import envelopes, helms
from voidsail.rules.combat import crews, guns, moves
from voidsail.rules.combat.guns import Gun
from voidsail.rules.ship import hull, watches
from voidsail.text.durations import DAY
from voidsail.world.world import World


class ActionCall(Frozen, frozen=True):
    """One action of a station. `weapon` is an index; what is left out gets the obvious choice."""

    action: str
    targets: tuple[int, ...] = ()
    weapon: int | None = None
    split: bool = False
    stations: tuple[Post, ...] = ()
    facts: tuple[Sighting, ...] = ()
    hexes: int | None = None
    facing: int | None = None
    agreed: bool = False
    temp_hp: bool = False
    message: str = ""
    check: str = ""
    bonus: int | None = None
    dc: int | None = None


# An action checks its order, changing nothing, and gives back the doing of it.
Deed = Callable[[], None]


class Company(Struct, frozen=True):
    """What a ship can do with those aboard. `hands` are the conscious who are not piloting."""

    pilots: tuple[int, ...]
    hands: tuple[int, ...]
    holders: dict[Post, int]
    fallen: tuple[int, ...]  # the dying and the stable
    steered: bool
    speed: int
    bonus: int
    guns: tuple[Gun, ...]
    rams: tuple[int, ...]


def _company(world: World, ship: Ship) -> Company:
    pilots = tuple(pilot.id for pilot in helms.seated(world, ship))
    aboard = [one for one in world.crew(ship) if one.at_hand]
    hands = [one for one in aboard if one.vitals.conscious and one.id not in pilots]
    return Company(
        pilots,
        tuple(hand.id for hand in hands),
        crews.stations(hands) | ({"pilot": pilots[0]} if pilots else {}),
        tuple(one.id for one in aboard if not (one.vitals.hp or one.vitals.dead or one.vitals.choked)),
        ship.helm.running and (bool(pilots) or helms.kind_of(world, ship).rating is not None),
        helms.speed(world, ship),
        helms.crack_bonus(world, ship),
        guns.battery(ship.weapons, world.rules),
        guns.rams(ship.weapons),
    )


class Fight:
    """A working copy of a `Battle`. Ships are named by id. `save` puts it back into the world."""

    def __init__(self, world: World, battle: Battle) -> None:
        self.world = world
        self.rules = world.rules.combat
        # A ship may have been removed since the battle was decided.
        self.fighters = {one.ship: one for one in battle.fighters if one.ship in world.ships}
        self.round = battle.round
        self.began_at = battle.began_at
        self.played = battle.played
        self.turn = battle.turn
        self.over = battle.over
        self.winner = battle.winner
        self.companies: dict[int, Company] = {}
        self.calm: int | None = None
        self.party_sides = {f.side for f in self.fighters.values() if world.of_party(world.ships[f.ship])}

    def save(self) -> None:
        fighters = tuple(self.fighters.values())
        self.world.update(
            battle=Battle(self.round, fighters, self.began_at, self.played, self.turn, self.over, self.winner)
        )

    @property
    def acting(self) -> Turn:
        assert self.turn
        return self.turn

    def change(self, ship: int, **changes: Any) -> None:
        self.fighters[ship] = replace(self.fighters[ship], **changes)

    def name(self, ship: int) -> str:
        return self.world.ships[ship].name

    def company(self, ship: int) -> Company:
        if ship not in self.companies:
            self.companies[ship] = _company(self.world, self.world.ships[ship])
        return self.companies[ship]

    def speed(self, ship: int) -> int:
        least = self.rules.critical.least_speed
        return moves.slowed(self.company(ship).speed, self.fighters[ship].slowed, least)

    def speed_left(self) -> int:
        turn = self.acting
        held = turn.moved_out or self.fighters[turn.ship].grappled
        return 0 if held else max(0, self.speed(turn.ship) - turn.spent)

    def ready(self, ship: int) -> tuple[Gun, ...]:
        """Its guns that are not out."""
        all_guns, jammed = self.company(ship).guns, self.fighters[ship].jammed
        if not jammed:
            return all_guns
        return tuple(gun for gun in all_guns if all(jam.what != gun.index for jam in jammed))

    def enemies(self, ship: int) -> list[Fighter]:
        side = self.fighters[ship].side
        return [one for one in self.fighters.values() if one.side != side and one.out is None]

    def others(self, ship: int) -> list[Fighter]:
        """All else that is on the map."""
        return [one for one in self.fighters.values() if one.ship != ship and one.out != "fled"]

    def occupied(self, ship: int) -> dict[Hex, str]:
        return {one.hex: self.name(one.ship) for one in self.others(ship)}

    def holder(self, ship: int, post: Post) -> Creature | None:
        return self.world.creatures.get(self.company(ship).holders.get(post, 0))

    def dice(self, ship: int, post: Post) -> Roller:
        """The dice of whoever holds a station, who is asked for them if they are a player character."""
        return self.world.roller(self.holder(ship, post) or self.world.ships[ship])

    def note(
        self, ship: int, kind: str, rule: str, attention: Attention = Attention.PLAIN, /, **facts: Fact
    ) -> None:
        """Something that only those aboard know of."""
        self.world.note(self.world.ships[ship], kind, rule, attention, **facts)

    def seen(
        self, ship: int | None, kind: str, rule: str, attention: Attention = Attention.PLAIN, /, **facts: Fact
    ) -> None:
        """Something that all in the battle see. Neither its facts nor its rolls may hold a ship's figures."""
        world = self.world
        world.note(None if ship is None else world.ships[ship], kind, rule, attention, **facts)
        world.events[-1] = replace(world.events[-1], party=bool(self.party_sides))

    def tell_misses(self, ship: int, event: int, missed: int, shots: int) -> None:
        """Add to the open event that began an attack, since players may not read another ship's rolls."""
        world = self.world
        if self.party_sides and not world.of_party(world.ships[ship]):
            told = world.events[event]
            world.events[event] = replace(told, facts=told.facts | {"missed": missed, "shots": shots})

    def pass_time(self, until: int, resume: object) -> bool:
        """Run the clock, giving whether it got there. If a roll must wait, `resume` carries on."""
        world = self.world
        if world.now < until < self.calm_until():
            clock.elapse(world, until - world.now)
            return True
        self.save()
        clock.run(world, until, through=True, resume=resume)
        self.settle()
        return world.now >= until

    def calm_until(self) -> int:
        """Before this time, the clock has nothing to play and no ship's company changes."""
        world = self.world
        if world.unsettled:
            return world.now
        if self.calm is None:
            times = [clock.next_due(world), world.now + DAY]
            for ship in self.fighters:
                # The clock does not wake for a second pilot of a shared helm, who comes and goes by the hour.
                for hours in helms.bill(world, world.ships[ship]).values():
                    times.append(watches.next_change({0: hours}, 0, True, world.rules.helm, world.now))
                    times.append(hours.fit_at if not watches.able(hours, world.now) else None)
            self.calm = min(time for time in times if time is not None)
        return self.calm

    def settle(self) -> None:
        """Take stock after any change to a crew or a helm, or a wreck."""
        self.reckon()
        if not self.over:
            clock.settle(self.world)
        self.companies.clear()
        self.calm = None

    def reckon(self) -> None:
        """Who is out, and whether that decides the battle."""
        if self.over:
            return
        for one, fighter in self.fighters.items():
            ship = self.world.ships[one]
            out: Out | None = fighter.out if fighter.out in ("surrendered", "fled") else None
            if ship.wrecked and out != "fled":
                out = "wrecked"
            elif fighter.out == "wrecked" and ship.temporary:
                continue
            elif out is None and not self.world.muster(ship).conscious:
                out = "silent"
            if out != fighter.out:
                self.drop_out(one, out)
        sides = {one.side for one in self.fighters.values() if one.out is None}
        if len(sides) < 2:
            self.finish(next(iter(sides), None), "decided")

    def drop_out(self, ship: int, out: Out | None, captor: str | None = None) -> None:
        self.change(ship, out=out)
        for enemy in self.enemies(ship) if out else ():
            self.change(enemy.ship, outlasted=True)
        self.seen(ship, "battle-out", "combat.end", Attention.NOTABLE, why=out, captor=captor)
        if out == "wrecked":
            self.change(ship, fires=0, dousing=None)
            for other in self.fighters[ship].grappled:
                self.release(ship, other)

    def finish(self, winner: str | None, why: str) -> None:
        """End the fighting. A ship with a course lies hove to, so that nobody is left behind."""
        self.over, self.winner, self.turn = True, winner, None
        self.seen(
            None, "battle-over", "combat.end", Attention.NOTABLE, winner=winner, why=why, round=self.round
        )
        self.stand_down()

    def stand_down(self) -> None:
        world = self.world
        for one in self.fighters:
            self.stand_up(one)
            self.change(one, fires=0, dousing=None, slowed=(), jammed=(), battened=False, rolling=False)
            self.change(one, helped=None, aimed=False, cooked=False, meals=(), lashing=False)
            ship = world.ships[one]
            world.put(replace(ship, fighting=False, melee=False, held=ship.course is not None))
            for creature in world.crew(ship):
                world.put(replace(creature, hurt_at=world.now))

    def floor(self, ship: int, creature: int, *conditions: str) -> None:
        """Give a creature conditions until the end of its ship's next turn."""
        one = self.world.creatures[creature]
        new = [
            name for name in conditions if name not in (*one.conditions, *one.present_traits.condition_immune)
        ]
        # Nothing on the clock follows from these conditions, so they need no settling.
        self.world.creatures[creature] = replace(one, conditions=(*one.conditions, *new))
        self.change(ship, floored=(*self.fighters[ship].floored, *((creature, name) for name in new)))

    def stand_up(self, ship: int) -> None:
        for creature, condition in self.fighters[ship].floored:
            if one := self.world.creatures.get(creature):
                rest = tuple(name for name in one.conditions if name != condition)
                self.world.creatures[creature] = replace(one, conditions=rest)
        self.change(ship, floored=())

    def bind(self, ship: int, other: int) -> None:
        """Grapple two ships, which puts them in contact."""
        world = self.world
        for one, two in ((ship, other), (other, ship)):
            self.change(one, grappled=(*self.fighters[one].grappled, two), pace=0)
        envelopes.join(world, world.ships[ship], world.ships[other])
        if heavier := hull.sets_down(world.joined(world.ships[ship]), world.rules):
            self.seen(heavier.id, "sets-down", "gravity.contact")

    def release(self, ship: int, other: int) -> None:
        world = self.world
        for one, two in ((ship, other), (other, ship)):
            self.change(one, grappled=tuple(held for held in self.fighters[one].grappled if held != two))
        # Ships touch only by way of the grapples that are left.
        group, groups = [one.id for one in world.joined(world.ships[ship])], []
        rest = [old for old in world.state.contacts if ship not in old]
        while group:
            linked = [group[0]]
            for one in linked:
                held = self.fighters[one].grappled if one in self.fighters else ()
                linked += [two for two in held if two not in linked]
            groups.append(tuple(one for one in group if one in linked))
            group = [one for one in group if one not in linked]
        world.update(contacts=(*rest, *(one for one in groups if len(one) > 1)))
        for one in (ship, other):
            if not self.fighters[one].grappled:
                world.put(replace(world.ships[one], melee=False))
