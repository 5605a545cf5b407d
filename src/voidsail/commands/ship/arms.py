"""Arming, crewing and lashing up a ship."""

from typing import Annotated

from msgspec.structs import replace

from voidsail import clock, limits
from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.commands.rolled import Amount, DamageType, roll_amount
from voidsail.errors import Refusal
from voidsail.events.ship import Lashing, ShipArmed
from voidsail.model.creature import TimedEffect
from voidsail.model.ship import Mounted, Ship
from voidsail.model.traits import CrewQuality
from voidsail.play.ship import crewing, wrecks
from voidsail.rules.combat import guns
from voidsail.rules.ship import hull
from voidsail.text.message import message
from voidsail.text.names import choose
from voidsail.text.numbers import plural
from voidsail.world.world import World

Anyway = Annotated[bool, Arg("Fit them even if there are too few mounts.")]
_LASHING_EFFECT = "a ship to lash up"


def _ship_to_refit(world: World, name: str) -> Ship:
    ship = finding.ship(world, name)
    finding.refuse_if_fighting(ship)
    if ship.wrecked:
        raise Refusal(message("{} is a wreck; `ship repair` rebuilds it", ship.name))
    return ship


def _new_weapons(world: World, names: tuple[str, ...]) -> tuple[Mounted, ...]:
    known = world.rules.weapons
    return tuple(Mounted(name, known[name]) for name in (choose(text, known, "weapon") for text in names))


def _fit(world: World, ship: Ship, weapons: tuple[Mounted, ...], *, anyway: bool) -> None:
    frame, large = ship.hull, sum(mounted.weapon.mount == "large" for mounted in weapons)
    has_room = anyway or hull.mounts_hold(frame, [mounted.weapon for mounted in weapons])
    if len(weapons) > limits.SHIP_WEAPONS or not has_room:
        advice = message("see `ship disarm` and `ship refit`, or add --anyway")
        raise Refusal(
            f"{ship.name} has {frame.medium_mounts} medium and {plural(frame.large_mounts, 'large mount')}, "
            f"too few for {len(weapons) - large} medium and {large} large weapons; "
            + (f"the limit is {limits.SHIP_WEAPONS}" if anyway else advice)
        )
    world.put(replace(ship, weapons=weapons))
    world.note(ship, ShipArmed(weapons=", ".join(mounted.name for mounted in weapons)), "combat.armament")


class Arm(Command, frozen=True):
    """Add weapons to a ship's free mounts. For their names, see `rules show weapons`."""

    words = "ship arm"
    example = "ship arm Monarch piercing-ram --anyway"

    ship: finding.NamedShip
    weapons: Annotated[tuple[str, ...], Arg("The weapons to add.", positional=True, kind="weapon")]
    anyway: Anyway = False

    def run(self, world: World) -> None:
        ship = _ship_to_refit(world, self.ship)
        _fit(world, ship, ship.weapons + _new_weapons(world, self.weapons), anyway=self.anyway)


class Disarm(Command, frozen=True):
    """Take weapons off a ship."""

    words = "ship disarm"
    example = "ship disarm Monarch light-ballista"

    ship: finding.NamedShip
    weapons: Annotated[
        tuple[str, ...], Arg("Their names or numbers; all if left out.", positional=True, kind="weapon")
    ] = ()

    def run(self, world: World) -> None:
        ship, gone = _ship_to_refit(world, self.ship), set[int]()
        for text in self.weapons:
            left = [index for index in finding.weapons_named(ship, text, whole=True) if index not in gone]
            if not left:
                raise Refusal(f"{ship.name} has no more of {text}; name it fewer times")
            gone.add(left[-1])
        kept = tuple(mounted for index, mounted in enumerate(ship.weapons) if gone and index not in gone)
        _fit(world, ship, kept, anyway=True)


class Refit(Command, frozen=True):
    """Replace all of a ship's weapons with new ones. `ship set` changes its helm and its mounts."""

    words = "ship refit"
    example = "ship refit Monarch heavy-cannon blunt-ram"

    ship: finding.NamedShip
    weapons: Annotated[
        tuple[str, ...], Arg("Its weapons; those of a new ship if left out.", positional=True, kind="weapon")
    ] = ()
    anyway: Anyway = False

    def run(self, world: World) -> None:
        ship = _ship_to_refit(world, self.ship)
        weapons = _new_weapons(world, self.weapons) or hull.armament(ship.hull, world.rules)
        _fit(world, ship, weapons, anyway=self.anyway or not self.weapons)


class HurtWeapon(Command, frozen=True):
    """Deal damage to one of a ship's weapons. At 0 hit points it is useless until `ship repair`."""

    words = "ship hurt-weapon"
    example = "ship hurt-weapon Monarch heavy-ballista 8d6 --type fire"

    ship: finding.NamedShip
    weapon: Annotated[str | int, Arg("Its name or number.", positional=True, kind="weapon")]
    amount: Amount
    type: DamageType = None

    def run(self, world: World) -> None:
        ship, rule = finding.ship(world, self.ship), "combat.threshold"
        named = finding.weapons_named(ship, str(self.weapon))
        if not (intact := [index for index in named if guns.is_intact(ship.weapons[index])]):
            raise Refusal(
                message("that weapon of {} is destroyed already; `ship repair` mends it", ship.name)
            )
        roll = world.roller(ship)
        amount = roll_amount(self.amount, "damage", rule, roll)
        world.put(hull.damage_weapon(ship, intact[0], amount, self.type, rule, world.rules, roll))


class Hire(Command, frozen=True):
    """Sign on sailors with the usual figures for their quality."""

    words = "ship hire"
    example = "ship hire Monarch --count 6 --quality crack"

    ship: finding.ShipName = None
    count: Annotated[int | None, Arg("How many; enough to fill the ship if left out.", range=(1, 10_000))] = (
        None
    )
    quality: Annotated[CrewQuality, Arg("How good they are; trained if left out.")] = "trained"
    called: Annotated[str | None, Arg("The name of their group.", kind="name")] = None

    def run(self, world: World) -> None:
        ship = finding.ship(world, self.ship)
        aboard = sum(hand.on_ship and not (hand.hidden or hand.vitals.dead) for hand in world.crew(ship))
        count = self.count or ship.hull.max_crew - aboard
        if count <= 0:
            raise Refusal(
                message(
                    "{} has its full crew of {}; give --count to crowd more in", ship.name, ship.hull.max_crew
                )
            )
        crewing.hire(world, ship, count, self.quality, self.called, "combat.crew")


class Lash(Command, frozen=True):
    """Lash up a temporary ship from a wreck, which takes its survivors a minute.

    In a battle, it is ready at the end of the round. If the clock stops early, lash up again.
    """

    words = "ship lash"
    example = "ship lash Monarch"

    ship: finding.ShipName = None
    now: Annotated[bool, Arg("Finish at once, without running the clock.")] = False

    def run(self, world: World) -> None:
        # Every `ship` command loads this module, and few need the battle's.
        from voidsail.battle import turns
        from voidsail.battle.fight import Fight

        ship = finding.onstage(world, self.ship)
        if why := wrecks.cannot_lash(world, ship):
            raise Refusal(why)
        if self.now:
            turns.lash_up(world, ship)
        elif ship.fighting and world.state.battle:
            fight = Fight(world, world.state.battle)
            fight.change(ship.id, lashing=True)
            fight.save()
            world.note(ship, Lashing(seconds=None), "combat.wreck")
        else:
            # The work is stored as a timed effect, so that it survives a stop of the clock. `FinishLashing`
            # removes the effect a second before it would end, so that its ending is not logged.
            begun = (
                effect.ends_at - 1
                for member in world.crew(ship)
                for effect in member.effects
                if effect.name == _LASHING_EFFECT
            )
            if (until := next(begun, None)) is None:
                until = world.now + world.rules.combat.wreck.work
                worker = wrecks.worker(world, ship)
                assert worker
                world.amend(worker, effects=(*worker.effects, TimedEffect(_LASHING_EFFECT, until + 1, {})))
            world.note(ship, Lashing(seconds=until - world.now), "combat.wreck")
            FinishLashing(ship.id, until).run(world)


class FinishLashing(Command, frozen=True):
    """The part of `ship lash` that runs the clock."""

    words = "ship finish-lashing"
    internal = True

    ship: int
    until: int

    def run(self, world: World) -> None:
        from voidsail.battle import turns

        clock.run(world, self.until, through=True, resume=self)
        if world.now >= self.until and self.ship in world.ships:
            for member in world.crew(world.ships[self.ship]):
                others = tuple(effect for effect in member.effects if effect.name != _LASHING_EFFECT)
                world.amend(member, effects=others)
            turns.lash_up(world, world.ships[self.ship])
