"""The gunner's actions."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from voidsail.battle.actions.base import Action, Aimed, Attack
from voidsail.battle.attacks import is_fed, named, require_adjacent, require_ship, use_meal
from voidsail.battle.fight import Fight
from voidsail.battle.volleys import Shot, gun_attack, volley, why_not
from voidsail.dice.requests import Attention, D20Test
from voidsail.errors import Refusal
from voidsail.events.battle.fight import BrokeFree, Grappled, GrappleRoll
from voidsail.events.battle.stations import AimTaken
from voidsail.model.battle import Fighter
from voidsail.rules.combat import guns
from voidsail.rules.combat.hexes import distance
from voidsail.text.message import message
from voidsail.text.names import key_as_words


def foreseen(fight: Fight, shot: Shot, *, at_will: bool, first: bool) -> Attack:
    """The attack roll that a shot would make. Help, a drill and a meal go only to a volley's `first` shot."""
    own, (gun, target) = fight.current, shot
    helped = first and (own.helped == "gunner" or own.drilled)
    test = gun_attack(fight, own.ship, gun, target, at_will=at_will, helped=helped)
    harms = guns.harms_hulls(gun.weapon, fight.world.rules) or not fight.is_ship(target)
    dice = gun.weapon.damage if harms else None
    fed = first and is_fed(own, "gunner")
    return Attack(gun.name, target, test, fed, dice, fight.combatants[target].threshold)


class _Shooting(Aimed, frozen=True):
    station = "gunner"
    at_will: ClassVar[bool] = False

    split: bool = False

    def shots(self, fight: Fight) -> list[Shot]:
        """Each gun that would fire, with its target. Refuses if none can."""
        raise NotImplementedError

    def check(self, fight: Fight) -> None:
        self.shots(fight)

    def do(self, fight: Fight) -> None:
        volley(fight, fight.acting.ship, self.shots(fight), self.at_will)

    def attacks(self, fight: Fight) -> list[Attack]:
        each = [(gun, target) for gun, target in self.shots(fight) for _ in range(gun.shots)]
        return [foreseen(fight, shot, at_will=self.at_will, first=not at) for at, shot in enumerate(each)]


class Fire(_Shooting, frozen=True):
    """Fires one weapon: the one named, or else the heaviest that can."""

    name = "fire"

    weapon: int | None = None
    shot: Literal["oil", "sewage"] | None = None

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        kinds = guns.one_of_each_kind(fight.ready(fight.acting.ship))
        for enemy in fight.enemies(fight.acting.ship):
            for gun in kinds:
                yield cls((enemy.ship,), gun.split, gun.index)
                if gun.name in fight.rules.shot.weapons and fight.is_ship(enemy.ship):
                    yield cls((enemy.ship,), False, gun.index, "oil")
                    yield cls((enemy.ship,), False, gun.index, "sewage")

    def do(self, fight: Fight) -> None:
        volley(fight, fight.acting.ship, self.shots(fight), False, self.shot)

    def attacks(self, fight: Fight) -> list[Attack]:
        found = super().attacks(fight)
        if self.shot is None:
            return found
        oiled = f"({found[0].dice})/{fight.rules.shot.oil_divide}"
        return [replace(found[0], dice=oiled if self.shot == "oil" and found[0].dice else None)]

    def shots(self, fight: Fight) -> list[Shot]:
        own, other = fight.current, self.target(fight)
        hexes, hands = distance(own.hex, other.hex), len(fight.company(own.ship).hands)
        chosen = [gun for gun in fight.company(own.ship).guns if self.weapon in (None, gun.index)]
        throwers = [gun.index for gun in chosen if gun.name in fight.rules.shot.weapons]
        if self.shot and not throwers:
            raise Refusal(message("only a trebuchet throws {}; leave out --shot", self.shot))
        for gun in fight.ready(own.ship):
            can_throw = not self.shot or gun.index in throwers
            wanted = self.weapon in (None, gun.index) and gun.split == self.split and can_throw
            if wanted and gun.reaches(hexes) and gun.crew <= hands:
                return [(gun, other.ship)]
        if not fight.world.ships[own.ship].weapons:
            raise Refusal(message("{} has no weapons; `ship arm` fits some", fight.name(own.ship)))
        # No gun can fire, so give the reason for the one that was most likely meant.
        if self.shot:
            index = throwers[0]
        elif self.weapon is not None:
            index = self.weapon
        else:
            index = max(chosen, key=lambda gun: gun.weapon.max_hexes).index if chosen else 0
        raise Refusal(why_not(fight, own.ship, index, self.split, hexes))

    def label(self, fight: Fight) -> str:
        weapon = fight.world.ships[fight.acting.ship].weapons[self.weapon or 0]
        split = ", split," if self.split else ""
        shot = f", with {self.shot}" if self.shot else ""
        return f"the {key_as_words(weapon.name)}{split} at {super().label(fight)}{shot}"


class FireAtWill(_Shooting, frozen=True):
    """Fires every crewed weapon, at disadvantage, on the ships named or else the nearest enemies in range."""

    name = "fire-at-will"
    aliases = ("at-will",)
    at_will = True

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        yield cls()
        if any(gun.split for gun in fight.ready(fight.acting.ship)):
            yield cls(split=True)

    def shots(self, fight: Fight) -> list[Shot]:
        own, most = fight.current, fight.rules.at_will.ships
        if len(self.targets) > most:
            raise Refusal(f"fire at will takes up to {most} ships, not {len(self.targets)}; name fewer")
        ready = fight.ready(own.ship)
        others = [named(fight, target) for target in self.targets] or fight.enemies(own.ship)
        ranges = {other.ship: distance(own.hex, other.hex) for other in others}
        if not self.targets:
            near = (ship for ship, hexes in ranges.items() if any(gun.reaches(hexes) for gun in ready))
            ranges = {ship: ranges[ship] for ship in sorted(near, key=ranges.__getitem__)[:most]}
        pairs = [(gun, ship) for gun in ready for ship, hexes in ranges.items() if gun.reaches(hexes)]
        crewed = guns.manned((gun for gun, _ in pairs), len(fight.company(own.ship).hands), self.split)
        shots = [(gun, ship) for gun, ship in pairs if gun in crewed]
        hit = {ship for _, ship in shots}
        for ship in self.targets or ([] if shots else [fight.nearest_enemy(own.ship).ship]):
            if ship not in hit:
                # Firing one weapon fails for the same reason, which it explains.
                Fire((ship,)).shots(fight)
                raise Refusal(
                    f"no weapon with a crew reaches {fight.name(ship)}; leave it out, or move first"
                )
        return shots

    def label(self, fight: Fight) -> str:
        names = dict.fromkeys(fight.name(target) for _, target in self.shots(fight))
        return f"on {', '.join(names)}" + (", split" if self.split else "")


def shot_in_range(fight: Fight) -> Shot | None:
    """Any weapon of the acting ship that is ready, has a crew and reaches an enemy, with that enemy."""
    own = fight.current
    hands, ready = len(fight.company(own.ship).hands), fight.ready(own.ship)
    for other in fight.enemies(own.ship):
        hexes = distance(own.hex, other.hex)
        for gun in ready:
            if gun.reaches(hexes) and gun.crew <= hands:
                return gun, other.ship
    return None


class TakeAim(Action, frozen=True):
    """Makes the ship's attacks better in its next turn. It is for when no weapon is in range."""

    name = "take-aim"
    station = "gunner"

    def check(self, fight: Fight) -> None:
        if shot := shot_in_range(fight):
            gun, enemy = shot
            weapon, target = key_as_words(gun.name), fight.name(enemy)
            raise Refusal(f"the {weapon} is in range of {target}; take aim only when no weapon is")

    def do(self, fight: Fight) -> None:
        ship = fight.acting.ship
        fight.change(ship, taking_aim=True)
        fight.note(ship, AimTaken(fight.rules.take_aim.bonus), "combat.take_aim", Attention.ROUTINE)


def _wins_tussle(fight: Fight, own: Fighter, other: Fighter, agreed: bool) -> bool:
    """Roll the contest to grapple or break free. A willing, friendly or beaten ship does not resist."""
    if agreed or other.side == own.side or other.out:
        return True
    scores = []
    for ship in (own.ship, other.ship):
        bonus = fight.speed(ship) + use_meal(fight, ship, "gunner")
        scores.append(fight.dice(ship, "gunner").score(D20Test("combat.grapple", "grapple", bonus)))
        fight.note(ship, GrappleRoll(total=scores[-1]), "combat.grapple")
    return scores[0] > scores[1]


class _Tussle(Aimed, frozen=True):
    station = "gunner"

    agreed: bool = False

    @classmethod
    def offers(cls, fight: Fight) -> Iterator[Self]:
        return (cls((other.ship,)) for other in fight.others(fight.acting.ship))


class Grapple(_Tussle, frozen=True):
    """Takes hold of a ship alongside, on d20 + Speed against its own."""

    name = "grapple"

    def check(self, fight: Fight) -> None:
        other = self.target(fight)
        require_ship(fight, other.ship, "grappled")
        if other.ship in fight.current.grappled:
            raise Refusal(message("{} is grappled already; `battle melee` boards it", fight.name(other.ship)))
        require_adjacent(fight, other)

    def do(self, fight: Fight) -> None:
        own, other = fight.current, self.target(fight)
        won = _wins_tussle(fight, own, other, self.agreed)
        fight.seen(own.ship, Grappled(other=fight.name(other.ship), passed=won), "combat.grapple")
        if won:
            fight.bind(own.ship, other.ship)
            fight.settle()


class BreakFree(_Tussle, frozen=True):
    """Cuts a grapple, on d20 + Speed against the other ship's."""

    name = "break-free"
    aliases = ("break",)

    def _require_grappler(self, fight: Fight) -> Fighter:
        own = fight.current
        if not own.grappled:
            raise Refusal(f"{fight.name(own.ship)} is not grappled; choose another action")
        other = self.target(fight) if self.targets else fight.fighters[own.grappled[0]]
        if other.ship not in own.grappled:
            raise Refusal(f"it is grappled by {fight.name(own.grappled[0])}, not {fight.name(other.ship)}")
        return other

    def check(self, fight: Fight) -> None:
        self._require_grappler(fight)

    def do(self, fight: Fight) -> None:
        own, other = fight.current, self._require_grappler(fight)
        won = _wins_tussle(fight, own, other, self.agreed)
        fight.seen(own.ship, BrokeFree(other=fight.name(other.ship), passed=won), "combat.grapple")
        if won:
            fight.release(own.ship, other.ship)
            fight.settle()
