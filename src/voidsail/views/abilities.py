"""A creature's abilities, each with the targets that it can be used on now."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from voidsail.battle.abilities import sight, using
from voidsail.battle.abilities.targets import Target
from voidsail.battle.fight import Fight
from voidsail.battle.melee.fray import Fray, in_melee, within_reach
from voidsail.errors import Refusal
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.rules.creature.abilities import abilities_of, harms
from voidsail.text.ids import Mention
from voidsail.text.names import group_name, key_as_words, with_count
from voidsail.views.battle.document import fight_on_copy
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.melee.document import health
from voidsail.views.melee.targets import enemies_to_hit
from voidsail.views.status.shapes import AbilityStatus
from voidsail.world.world import World

# An ability has buttons for this many targets, and ticks for this many creatures.
_BUTTONS = 12
_TICKS = 40


class Aim(Document, kw_only=True):
    """One way to use an ability. `args` are the targets, as `ability use` takes them.

    It is `likely` if it harms an enemy or helps a friend.
    """

    label: str
    args: dict[str, Any]
    likely: bool


class UsableAbility(Document, kw_only=True):
    """`creatures` are those in reach, to pick from. With no aims and no creatures, `why_not` says why."""

    ability: AbilityStatus
    aims: list[Aim]
    creatures: list[str]
    why_not: str | None


def _label(world: World, user: Creature, target: Target) -> str:
    thing = target.thing(world)
    if isinstance(thing, Creature):
        return f"{thing.name} (self)" if thing.id == user.id else thing.name
    if target.weapon is not None:
        return f"{key_as_words(thing.weapons[target.weapon].name).capitalize()} of {thing.name}"
    return f"Deck of {thing.name}" if target.deck else f"Hull of {thing.name}"


def _aim(world: World, user: Creature, ability: Ability, target: Target, likely: bool) -> Aim:
    """An attack that has several targets makes every one of its rolls at this one."""
    thing = target.thing(world)
    times = ability.targets if ability.attack is not None and not target.deck else 1
    args: dict[str, Any] = {"targets": [Mention(thing.name, thing.id)] * times}
    if target.deck:
        args["deck"] = True
    if isinstance(thing, Ship) and target.weapon is not None:
        args["weapon"] = thing.weapons[target.weapon].name
    return Aim(label=with_count(_label(world, user, target), times), args=args, likely=likely)


def _stands_out(world: World, user: Creature, enemy: Creature) -> bool:
    """Whether an enemy gets a button. One on another ship does only if the ships touch and it is no
    numbered hand, such as `Pirate 3`. The button for that ship's deck covers the rest.
    """
    if enemy.ship in (None, user.ship):
        return True
    home = world.ship_of(user)
    touches = home is not None and any(ship.id == enemy.ship for ship in world.joined(home))
    return touches and group_name(enemy.name) == enemy.name


def _is_likely(world: World, fight: Fight | None, user: Creature, ability: Ability, target: Target) -> bool:
    """Whether the user probably means this target: an enemy to harm, or a friend who needs the help."""
    friend, thing = sight.is_friend(world, fight, user, target), target.thing(world)
    if in_melee(world, user.id) and (harms(ability, world.rules) or not in_melee(world, thing.id)):
        # The melee has buttons of its own for enemies.
        return False
    if harms(ability, world.rules):
        return not friend and (isinstance(thing, Ship) or _stands_out(world, user, thing))
    if isinstance(thing, Ship):
        return friend and bool(ability.mend) and not target.deck
    only_heals = ability.heal and not (ability.temp_hp or ability.condition or ability.advantage)
    if only_heals and health(world, thing) == "unhurt":
        return False
    return friend and (thing.pc or thing.id == user.id or bool(ability.heal and not thing.vitals.hp))


def _usable(
    world: World,
    fight: Fight | None,
    user: Creature,
    ability: Ability,
    targets: Sequence[Target],
    only_likely: bool,
) -> UsableAbility:
    """The ability with the targets that the rules allow. `only_likely` keeps just the likely buttons."""
    found = UsableAbility(ability=only_fields_of(AbilityStatus, ability), aims=[], creatures=[], why_not=None)
    try:
        using.check_user(world, fight, user, ability)
    except Refusal as refusal:
        found.why_not = refusal.message
        return found
    if ability.is_only_told:  # it is only logged, so needs no target
        found.aims.append(Aim(label="Use it", args={}, likely=True))
        return found
    if world.state.melee and within_reach(world, user.id) and harms(ability, world.rules):
        for label, enemies in islice(enemies_to_hit(Fray(world, world.state.melee), user, ability), _BUTTONS):
            names = [Mention(enemy.name, enemy.id) for enemy in enemies]
            found.aims.append(Aim(label=label, args={"targets": names}, likely=True))
    for target in targets:
        thing, likely = target.thing(world), _is_likely(world, fight, user, ability, target)
        ticked = isinstance(thing, Creature) and len(found.creatures) < _TICKS and not only_likely
        button = likely and len(found.aims) < _BUTTONS if only_likely or isinstance(thing, Creature) else True
        if not (ticked or button):
            continue
        try:
            using.check_target(world, fight, user, ability, target)
        except Refusal as refusal:
            found.why_not = found.why_not or (refusal.message if likely else None)
            continue
        if ticked:
            found.creatures.append(Mention(thing.name, thing.id))
        if button:
            found.aims.append(_aim(world, user, ability, target, likely))
    if any(aim.likely for aim in found.aims):
        found.why_not = None
    return found


def _all_targets(world: World, user: Creature) -> list[Target]:
    """All that the game master can aim at, with the user's shipmates before other creatures."""
    ships = [part for ship in world.onstage() for part in sight.parts_of(ship, range(len(ship.weapons)))]
    living = (creature for creature in world.creatures_onstage() if not creature.vitals.dead)
    shipmates_first = sorted(living, key=lambda creature: creature.ship != user.ship)
    return [*ships, *(Target(creature.id) for creature in shipmates_first)]


def _shortlist(world: World, targets: Sequence[Target]) -> list[Target]:
    """Ships and player characters, and then as many of each ship's company as a list has room for.

    The most badly hurt come first.
    """
    others = [found for target in targets if (found := world.creatures.get(target.id)) and not found.pc]
    by_ship: dict[int | None, list[Target]] = {creature.ship: [] for creature in others}
    others.sort(key=lambda creature: (creature.vitals.dead, creature.vitals.hp / creature.traits.max_hp))
    for creature in others:
        by_ship[creature.ship].append(Target(creature.id))
    first = [target for target in targets if target.id in world.ships or world.creatures[target.id].pc]
    return first + [target for company in by_ship.values() for target in company[:_TICKS]]


def usable_abilities(
    world: World, fight: Fight | None, user: Creature, *, player: bool, only_likely: bool = False
) -> list[UsableAbility]:
    """`fight` is from `fight_on_copy`. For a `player`, only what players can see is a target."""
    abilities = abilities_of(user, world.rules)
    if not abilities:
        return []
    if fight:  # the command, too, sees the ships as they are once the battle is up to date
        world, fight = fight.world, fight.unless_decided()
    targets = sight.visible_targets(world, fight, user) if player else _all_targets(world, user)
    targets = _shortlist(world, targets)
    return [_usable(world, fight, user, ability, targets, only_likely) for ability in abilities]


def in_this_turn(world: World) -> list[tuple[Creature, list[UsableAbility]]]:
    """For the game master: those who can still use an ability in the turn of a ship or a monster."""
    fight = fight_on_copy(world)
    if fight is None or fight.turn is None:
        return []
    key = fight.turn.ship
    present = world.crew(world.ships[key]) if fight.is_ship(key) else [world.creatures[key]]
    waiting = (user for user in present if user.id not in fight.turn.done and user.vitals.conscious)
    # A monster's own attacks and breath have their buttons among its actions.
    users = [user for user in waiting if user.abilities or (user.pc and abilities_of(user, world.rules))]
    listed = sorted(users, key=lambda user: not user.pc)[:_BUTTONS]
    return [(user, usable_abilities(world, fight, user, player=False, only_likely=True)) for user in listed]
