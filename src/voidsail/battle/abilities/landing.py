"""An ability lands: the d20s first, target by target, and then the damage and the rest (`ability.use`)."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle import blows, harm
from voidsail.battle.abilities.targets import Target, on_deck
from voidsail.battle.fight import Fight
from voidsail.battle.melee.fray import in_melee
from voidsail.dice import lots
from voidsail.dice.requests import Grade, Throw
from voidsail.dice.table import roll_purpose
from voidsail.events.abilities import AbilityRolled, AbilitySeen, AbilityUsed, Favoured, WeaponMended
from voidsail.events.battle.prizes import Struck
from voidsail.events.ship import Repaired
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.model.story.called_checks import CalledCheck
from voidsail.play.crew import called_checks, creatures
from voidsail.play.crew.monsters import is_monster
from voidsail.rules.combat import guns
from voidsail.rules.creature import vitals
from voidsail.rules.creature.abilities import as_attack
from voidsail.rules.creature.moment import damage_after_save
from voidsail.rules.ship import hull
from voidsail.text.names import key_as_words, short_list
from voidsail.world.world import World

RULE = "ability.use"
# Who is caught on a deck has its own dice, so that the faces given for a use begin with its d20s.
_DECK_DICE = "deck"


class _Mark(Struct):
    """One creature, hull or weapon that a use is aimed at. `named` is the user's choice: it, or its deck."""

    target: Target
    named: Target
    lands: bool = True  # the attack hit, or the save failed
    critical: bool = False
    damage: blows.Parts = []
    dealt: int = 0
    fell: bool = False
    afflicted: bool = False  # it now has the ability's condition


class _Landing:
    def __init__(self, world: World, fight: Fight | None, user: Creature, ability: Ability) -> None:
        self.world, self.fight, self.user, self.ability = world, fight, user, ability
        self.call = CalledCheck(
            dc=ability.dc or 0,
            save=ability.save,
            condition=ability.condition,
            lasts=ability.lasts,
            why=f"against {ability.name}",
        )

    def marks(self, named: Target) -> list[_Mark]:
        """The named target; or for a deck, as many there as the ability takes, chosen by lot."""
        if not named.deck:
            return [_Mark(named, named)]
        left = on_deck(self.world, self.fight, named.id, self.user)
        if len(left) > self.ability.targets:
            left = lots.pick_several(self.world.roller(stream=_DECK_DICE), left, self.ability.targets, RULE)
            self.world.dice.rolled.clear()
        return [_Mark(Target(key), named) for key in left]

    def _seen_as(self, mark: _Mark) -> str:
        """Players do not learn the names on a stranger's deck."""
        if mark.named.deck and not self.world.of_party(mark.target.thing(self.world)):
            return f"someone on {mark.named.words(self.world)}"
        return mark.target.words(self.world)

    def roll_attacks(self, marks: list[_Mark]) -> None:
        world, fight = self.world, self.fight
        for mark in marks:
            thing, weapon, seen = mark.target.thing(world), mark.target.weapon, self._seen_as(mark)
            fighter = fight.fighters.get(thing.id) if fight else None
            evading = bool(fighter and fighter.rolling)
            test = blows.strike_test(world, self.user, self.ability.attack or 0, thing, RULE, evading=evading)
            if isinstance(thing, Ship) and weapon is not None:
                test = replace(test, dc=thing.weapons[weapon].weapon.ac)
            with roll_purpose(f"{self.ability.name}, at {seen}", self.user.id):
                grade = blows.roll_to_hit(world, self.user, thing, test)
            mark.lands, mark.critical = grade > 0, grade is Grade.CRITICAL and isinstance(thing, Creature)
            world.roller(self.user, thing.id).note(Struck(self.ability.name, seen, mark.lands), RULE)

    def roll_saves(self, marks: list[_Mark]) -> None:
        """A hull or a weapon fails with no roll."""
        saving = [creature for mark in marks if (creature := self.world.creatures.get(mark.target.id))]
        passed = called_checks.roll_all(self.world, saving, self.call, RULE)
        for mark in marks:
            mark.lands = not passed.get(mark.target.id, False)

    def _roll_damage(self, critical: bool) -> blows.Parts:
        roll = self.world.roller(self.user)
        parts = blows.roll_parts(roll, as_attack(self.ability), RULE, doubled=critical)
        roll.note(AbilityRolled(sum(amount for amount, _ in parts), "damage"), RULE)
        return parts

    def roll_damage(self, marks: list[_Mark]) -> None:
        """Roll each attack's damage separately. Any other ability rolls once for all its targets."""
        hurt = [mark for mark in marks if mark.lands or self.ability.half]
        shared = self._roll_damage(False) if hurt and self.ability.attack is None else None
        for mark in hurt:
            mark.damage = shared or self._roll_damage(mark.critical)

    def roll_amount(self, dice: str | None, what: str, marks: list[_Mark]) -> int:
        """Roll `what` once for all the marks. Return 0 if there are no such dice, or no marks."""
        if not (dice and marks):
            return 0
        roll = self.world.roller(self.user)
        amount = max(0, roll.total(Throw(RULE, what, dice, own=True)))
        roll.note(AbilityRolled(amount, what), RULE)
        return amount

    def hurt_ship(self, mark: _Mark) -> None:
        world, fight, ship = self.world, self.fight, self.world.ships[mark.target.id]
        if ship.wrecked:
            return
        amount, kind = blows.as_one_hit(mark.damage, world.rules.combat.threshold.harmless)
        roll = world.roller(ship)
        if (index := mark.target.weapon) is not None:
            world.put(after := hull.damage_weapon(ship, index, amount, kind, RULE, world.rules, roll))
            mark.dealt = after.weapons[index].damage - ship.weapons[index].damage
            mark.fell = bool(mark.dealt) and not guns.is_intact(after.weapons[index])
        elif fight and ship.id in fight.fighters:
            mark.dealt = harm.damage(fight, ship.id, amount, kind, RULE)
        else:
            world.put(after := hull.damage(ship, amount, kind, RULE, world.rules, roll))
            mark.dealt = ship.hp - after.hp

    def hurt_creature(self, mark: _Mark) -> None:
        world, before, parts = self.world, self.world.creatures[mark.target.id], mark.damage
        if self.ability.half:
            moment, save = creatures.moment_of(world, before), self.ability.save
            parts = [
                (damage_after_save(before.vitals, moment, amount, save, passed=not mark.lands), kind)
                for amount, kind in parts
            ]
        after = blows.wound(world, before, parts, RULE, critical=mark.critical)
        if is_monster(after) and not (after.vitals.hp or after.vitals.dead):
            creatures.affect(world, after, partial(vitals.die, rule="combat.monster"))
        mark.dealt = before.vitals.hp + before.vitals.temp_hp - after.vitals.hp - after.vitals.temp_hp
        mark.fell = bool(before.vitals.hp) and not after.vitals.hp

    def mend(self, mark: _Mark, points: int) -> None:
        world, ship = self.world, self.world.ships[mark.target.id]
        if (index := mark.target.weapon) is not None:
            old = ship.weapons[index]
            new = replace(old, damage=max(0, old.damage - points))
            world.put(replace(ship, weapons=(*ship.weapons[:index], new, *ship.weapons[index + 1 :])))
            world.note(ship, WeaponMended(key_as_words(new.name), new.weapon.hp - new.damage), RULE)
        elif not ship.wrecked:
            world.put(ship := hull.mended(ship, points, world.rules))
            world.note(ship, Repaired(hp=ship.hp, helm=False), RULE)

    def touch(self, mark: _Mark, healing: int, temp_hp: int) -> None:
        """Everything but damage that the ability does to a creature."""
        world, creature = self.world, self.world.creatures[mark.target.id]
        if creature.vitals.dead:
            return
        if healing:
            creatures.affect(world, creature, partial(vitals.heal, amount=healing, rule=RULE))
        if temp_hp:
            creatures.affect(world, creature, partial(vitals.add_temp_hp, amount=temp_hp, rule=RULE))
        if self.ability.condition:
            called_checks.afflict(world, world.creatures[creature.id], self.call, RULE)
            mark.afflicted = self.ability.condition in world.creatures[creature.id].present_conditions
        if self.ability.advantage:
            world.update(favoured=tuple(sorted({*world.state.favoured, creature.id})))
            world.note(creature, Favoured(), RULE)

    def tell_onlookers(self, named: Target, marks: list[_Mark]) -> None:
        """Players may not read a stranger's own events, so they are told what anyone would see."""
        world, ability = self.world, self.ability
        if ability.attack is not None:
            marks = [mark for mark in marks if mark.lands]
        if not (marks and (ability.damage or ability.condition or ability.save)):
            return
        if in_melee(world, named.id) and any(mark.fell for mark in marks):
            # The melee names all who fell in one line.
            return
        saved, fell = sum(not mark.lands for mark in marks), sum(mark.fell for mark in marks)
        afflicted = sum(mark.afflicted for mark in marks)
        struck = (mark for mark in marks if mark.damage or (mark.lands and ability.condition))
        unhurt = sum(not (mark.dealt or mark.afflicted) for mark in struck)
        if not named.deck:
            # Several hits on one target are told as one.
            unhurt = int(unhurt == len(marks))
        if named.deck or saved or fell or unhurt or afflicted or (ability.damage and ability.attack is None):
            caught = len(marks) if named.deck else None
            seen = AbilitySeen(named.words(world), caught, saved, fell, unhurt, afflicted, ability.condition)
            world.roller(self.user, named.id).note(seen, RULE)


def _announce(world: World, user: Creature, ability: Ability, targets: Sequence[Target]) -> None:
    """Players hear of a use by one of theirs, and of a known stranger's use on them."""
    keys = [target.id for target in targets]
    names = short_list(dict.fromkeys(target.words(world) for target in targets), 10)
    world.roller(user, *keys).note(AbilityUsed(ability.name, names), RULE)
    on_party = any(world.of_party(target.thing(world)) for target in targets)
    if on_party and world.events and all(map(world.knows, (user.id, *keys))):
        world.tell_players()


def land(
    world: World, user: Creature, ability: Ability, targets: Sequence[Target], fight: Fight | None = None
) -> None:
    """Roll an ability and apply it. Whether it may be used now, and reaches, is for the caller to check."""
    landing = _Landing(world, fight, user, ability)
    _announce(world, user, ability, targets)
    marks = [mark for target in targets for mark in landing.marks(target)]
    if ability.attack is not None:
        landing.roll_attacks(marks)
    elif ability.save:
        landing.roll_saves(marks)
    on_ships = [mark for mark in marks if mark.lands and mark.target.id in world.ships]
    on_creatures = [mark for mark in marks if mark.lands and mark.target.id in world.creatures]
    with roll_purpose(ability.name, user.id):
        if ability.damage:
            landing.roll_damage(marks)
        healing = landing.roll_amount(ability.heal, "healing", on_creatures)
        temp_hp = landing.roll_amount(ability.temp_hp, "temporary hit points", on_creatures)
        mending = landing.roll_amount(ability.mend, "mending", on_ships)
    for mark in marks:
        if mark.damage:
            (landing.hurt_ship if mark.target.id in world.ships else landing.hurt_creature)(mark)
    for mark in on_creatures:
        landing.touch(mark, healing, temp_hp)
    for mark in on_ships if mending else ():
        landing.mend(mark, mending)
    for named in dict.fromkeys(targets) if world.of_party(user) else ():
        if not world.of_party(named.thing(world)):
            landing.tell_onlookers(named, [mark for mark in marks if mark.named == named])
    if fight and (ability.condition or healing or any(mark.fell for mark in marks) or world.blows):
        fight.settle()
