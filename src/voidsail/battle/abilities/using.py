"""When an ability can be used, and what using it costs (`ability.turn`)."""

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle import dying, harm
from voidsail.battle.abilities.landing import land
from voidsail.battle.abilities.reach import why_out_of_reach
from voidsail.battle.abilities.targets import Target, carrier, on_deck
from voidsail.battle.actions import table
from voidsail.battle.actions.monster import Breathe
from voidsail.battle.fight import Fight
from voidsail.battle.melee.fray import in_melee, require_turn, within_reach
from voidsail.errors import Refusal
from voidsail.events.abilities import CameOnDeck
from voidsail.model.abilities import Ability
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import first_aid
from voidsail.play.ship import helms
from voidsail.rules.combat import guns
from voidsail.rules.creature.abilities import from_breath, harms
from voidsail.rules.ship import helm
from voidsail.text.message import message
from voidsail.text.numbers import plural
from voidsail.world.world import World

RULE = "ability.turn"


class Use(Struct, frozen=True):
    """A creature's use of one of its abilities."""

    user: int
    ability: Ability
    targets: tuple[Target, ...]


def fighter_of(fight: Fight | None, thing: Ship | Creature) -> int | None:
    """The ship or monster on the map in whose turn the thing acts, if it is in the battle."""
    key = (thing.ship or thing.id) if isinstance(thing, Creature) else thing.id
    fighter = fight.fighters.get(key) if fight and not fight.over else None
    return key if fighter and fighter.out != "fled" else None


def in_fight(world: World, fight: Fight | None, thing: Ship | Creature) -> bool:
    return in_melee(world, thing.id) or fighter_of(fight, thing) is not None


def _is_breath(world: World, user: Creature, ability: Ability) -> bool:
    breath = user.present_traits.breath_weapon
    return breath is not None and ability == from_breath(breath, world.rules)


def _patients(fight: Fight | None, user: Creature) -> list[Creature]:
    """The dying whom the battle has stopped for, if the user is bound by its turns and can help no other."""
    key = fighter_of(fight, user)
    if fight is None or key is None or fight.fighters[key].out or in_melee(fight.world, user.id):
        return []
    return dying.awaiting_help(fight)


def check_user(world: World, fight: Fight | None, user: Creature, ability: Ability) -> None:
    """Refuse an ability that the creature cannot use now, whatever it is aimed at."""
    if not user.vitals.conscious:
        raise Refusal(f"{user.name} is {user.vitals.state}, and cannot use {ability.name}")
    if not helm.conditions_allow_work(user, world.rules.helm):
        unfit = next(name for name in user.present_conditions if name in world.rules.helm.fit.unfit)
        raise Refusal(f"{user.name} is {unfit}, and cannot use {ability.name}")
    if world.is_offstage(user):
        raise Refusal(message("{} is offstage; `ship reveal` or `monster reveal` comes first", user.name))
    if ability.concentration and helms.restrains(world, user):
        raise Refusal(f"{ability.name} needs concentration, and {user.name} is concentrating on the helm")
    if (melee := world.state.melee) and user.id in melee.sides:
        require_turn(world, user)
        if user.id in melee.winded and _is_breath(world, user, ability):
            raise Refusal(f"{user.name} has no breath to use now; choose another attack")
        return
    if fight is None or (key := fighter_of(fight, user)) is None:
        return
    if melee and not melee.resumes:
        raise Refusal(message("the ships wait for the melee; `melee join` brings {} into it", user.name))
    if fight.fighters[key].out:
        # A ship that is wrecked or has surrendered has no turns, and its people must still be able to help.
        if harms(ability, world.rules):
            raise Refusal(f"{fight.name(key)} is out of the battle, so {user.name} can attack nobody")
        return
    if patients := _patients(fight, user):
        if harms(ability, world.rules) or not ability.heal:
            raise Refusal(f"only healing can come before the death save, and {ability.name} is none")
        if not any(first_aid.has_a_chance(world, user, patient) for patient in patients):
            first_aid.require_chance(world, user, patients[0])
        return
    if fight.turn is None or fight.turn.ship != key:
        raise Refusal(message("it is not the turn of {}; `battle next` goes on", fight.name(key)))
    if user.id in fight.turn.done:
        names = user.name, fight.name(key)
        raise Refusal(message("{} has already acted in this turn of {}; `battle next` ends it", *names))
    if ability.estimated and not user.pc:
        raise Refusal(
            message("only a player character has the usual attack in a ship battle; see `ability add`")
        )


def _check_ship(world: World, fight: Fight | None, user: Creature, ability: Ability, target: Target) -> None:
    ship = world.ships[target.id]
    if target.deck:
        if not on_deck(world, fight, ship.id, user):
            raise Refusal(message("nobody is on the deck of {}; leave out --deck", ship.name))
    elif ship.wrecked:
        raise Refusal(f"{ship.name} is a wreck; choose another target")
    elif not (ability.affects_hulls or ability.is_only_told):
        raise Refusal(message("{} does nothing to a ship; name a creature, or add --deck", ability.name))
    elif target.weapon is not None and not (ability.mend or guns.is_intact(ship.weapons[target.weapon])):
        raise Refusal(f"{target.words(world)} is destroyed already; choose another target")


def check_target(world: World, fight: Fight | None, user: Creature, ability: Ability, target: Target) -> None:
    thing = target.thing(world)
    if thing.offstage or (isinstance(thing, Creature) and world.is_offstage(thing)):
        raise Refusal(message("{} is offstage; `ship reveal` or `monster reveal` comes first", thing.name))
    require_turn(world, user, target.id)
    if patients := _patients(fight, user):
        if not isinstance(thing, Creature) or thing not in patients:
            raise Refusal(
                f"before the death save, only a dying character can be healed, and not {thing.name}"
            )
        first_aid.require_chance(world, user, thing)
    in_the_thick = within_reach(world, user.id, target.id)
    if not in_the_thick and (why := why_out_of_reach(world, fight, user, ability, target)):
        raise Refusal(f"{why}; that is out of reach")
    if isinstance(thing, Ship):
        _check_ship(world, fight, user, ability, target)
    elif thing.vitals.dead and not ability.is_only_told:
        raise Refusal(f"{thing.name} is dead; choose another target")
    if (target.deck or isinstance(thing, Creature)) and ability.mend and not ability.affects_creatures:
        raise Refusal(f"{ability.name} only mends a hull or a weapon; name a ship")


def _breath_on_the_map(world: World, fight: Fight | None, use: Use) -> Breathe | None:
    """The battle action that stands for this use, if it is the breath of a monster on the map."""
    on_map = fight and use.user in fight.fighters and not in_melee(world, use.user)
    if not (on_map and _is_breath(world, world.creatures[use.user], use.ability)):
        return None
    aimed_at = (carrier(world, target.thing(world)).id for target in use.targets)
    return Breathe(tuple(dict.fromkeys(aimed_at)))


def check(world: World, fight: Fight | None, use: Use) -> None:
    """Refuse a use that is not allowed, changing nothing."""
    user, ability, targets = world.creatures[use.user], use.ability, use.targets
    check_user(world, fight, user, ability)
    if not (targets or ability.is_only_told):
        raise Refusal(f"name a target for {ability.name}")
    if len(targets) > ability.targets:
        most = plural(ability.targets, "target")
        raise Refusal(f"{ability.name} takes {most}, not {len(targets)}; name fewer")
    if len(targets) > 1 and any(target.deck for target in targets):
        raise Refusal(f"a deck takes all the targets of {ability.name}; name just one ship")
    if ability.attack is None and len(set(targets)) < len(targets):
        raise Refusal(f"only an attack can name a target twice, and {ability.name} is none")
    for target in targets:
        check_target(world, fight, user, ability, target)
    if fight and (breath := _breath_on_the_map(world, fight, use)):
        table.check(fight, breath)


def _come_on_deck(fight: Fight, user: Creature) -> None:
    ship = user.ship
    if ship and user.id not in fight.company(ship).pilots and user.id in harm.deck(fight, ship, below=True):
        fight.change(ship, on_deck=(*fight.fighters[ship].on_deck, user.id))
        fight.world.note(user, CameOnDeck(), RULE)


def use(world: World, fight: Fight | None, use: Use) -> None:
    """Carry out a use that has been checked. In a ship battle it is the creature's action for the turn."""
    user = world.creatures[use.user]
    if fight and (breath := _breath_on_the_map(world, fight, use)):
        table.act(fight, breath)
        return
    if (melee := world.state.melee) and user.id in melee.sides:
        winded = (*melee.winded, user.id) if _is_breath(world, user, use.ability) else melee.winded
        # The rest of a group can still attack.
        alone = melee.whose_turn == (user.id,)
        world.update(melee=replace(melee, winded=winded, attacked=melee.attacked or alone))
    elif fight and fight.turn and fight.turn.ship == fighter_of(fight, user):
        table.use_up(fight, user.id)
        _come_on_deck(fight, user)
    elif _patients(fight, user):
        for target in use.targets:
            first_aid.use_chance(world, user, world.creatures[target.id])
    land(world, user, use.ability, use.targets, fight)
