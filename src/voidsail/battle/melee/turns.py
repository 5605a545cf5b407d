"""A melee's turns and rounds, and the attacks of those who are not player characters."""

from collections.abc import Sequence

from voidsail import clock
from voidsail.battle import blows
from voidsail.battle.melee import ending, hands
from voidsail.battle.melee.fray import Fray, can_act, is_engaged, is_present, is_standing, say_names
from voidsail.dice import lots
from voidsail.dice.table import roll_purpose
from voidsail.events.battle.melee import MeleeAttacks, MeleeTurn, ShipsMove
from voidsail.model.creature import Creature
from voidsail.model.melee import Slot
from voidsail.model.traits import Attack
from voidsail.play.crew import creatures
from voidsail.rules.combat import crews
from voidsail.rules.creature import vitals
from voidsail.world.world import World

RULE = "melee.turn"


def routine(world: World, creature: Creature) -> list[Attack]:
    """The attacks that a creature makes in one turn: its multiattack, or else its best attack."""
    several = [blow for blow in creature.present_traits.attacks for _ in range(blow.count)]
    return several or [crews.melee_attack(creature, world.rules)]


def attack(fray: Fray, chosen: Sequence[Creature] = ()) -> None:
    """Those whose turn it is attack the `chosen`, and any enemy once those have fallen or if none is chosen.

    They strike one who is down only if they were told to.
    """
    world, slot = fray.world, fray.acting
    assert slot
    attackers = [creature for creature in fray.members(slot) if can_act(world, creature)]
    enemies = [enemy.id for enemy in fray.enemies_of(slot.members[0]) if is_standing(enemy)]
    wanted = [target.id for target in chosen if target.vitals.conscious] or [target.id for target in chosen]
    opening, hits, struck = len(world.events), list[bool](), dict[int, Creature]()
    for attacker, blow in ((hand, own) for hand in attackers for own in routine(world, hand)):
        if not (wanted or enemies):
            break
        victim = world.creatures[lots.pick(world.roller(attacker), wanted or enemies, RULE)]
        with roll_purpose(f"{blow.name}, at {victim.name}", attacker.id):
            hits.append(hands.strike(world, attacker, blow, victim, RULE))
        struck[victim.id], after = victim, world.creatures[victim.id].vitals
        if after.dead or (victim.vitals.hp and not after.hp):
            wanted, enemies = ([key for key in keys if key != victim.id] for keys in (wanted, enemies))
    if len(attackers) > 1:
        hands.fold(world, opening)
    if hits and (len(attackers) > 1 or not world.of_party(attackers[0])):
        # The rolls are folded away or secret, so one line ahead of them says how it went.
        fray.tell(MeleeAttacks(say_names(attackers), say_names(struck.values()), sum(hits), len(hits)), RULE)
        world.events.insert(opening, world.events.pop())
    fray.change(attacked=True)
    ending.take_stock(fray)


def _must_save(creature: Creature) -> bool:
    return creature.pc and creature.vitals.state == "dying" and not creature.vitals.suspended


def about_to_save(fray: Fray) -> list[Creature]:
    """Between turns, the characters and their friends whose death saves the next step would roll."""
    if fray.acting or fray.melee.resumes:
        return []
    if later := list(fray.fighters.values())[fray.played :]:
        return list(filter(_must_save, fray.members(later[0])))
    world, melee = fray.world, fray.melee
    dying = (creature for creature in world.creatures.values() if creature.vitals.death_save_at is not None)
    return [friend for friend in dying if world.of_party(friend) or melee.sides.get(friend.id) == melee.ours]


def _begin_turn(fray: Fray, slot: Slot) -> None:
    """A slot has no turn if all in it are down or away, but a dying player character has one to save in."""
    members = fray.members(slot)
    standing, saves = list(filter(is_standing, members)), any(map(_must_save, members))
    if not (standing or saves):
        return
    fray.change(turn=slot.id, attacked=False, owes_save=saves)
    fray.tell(MeleeTurn(say_names(standing or members), fray.round), "melee.order")
    for creature in standing:
        if creature.id in fray.melee.winded and blows.recharges(fray.world, creature):
            fray.change(winded=tuple(key for key in fray.melee.winded if key != creature.id))


def roll_death_save(fray: Fray) -> None:
    """The save that the dying character whose turn it is owes, unless help has come first."""
    for creature in filter(_must_save, fray.members(fray.acting) if fray.acting else ()):
        creatures.affect(fray.world, creature, vitals.death_save)
    fray.change(owes_save=False)
    ending.take_stock(fray)


def _check_morale(fray: Fray) -> None:
    for name in fray.sides:
        side = [creature for creature in fray.of_side(name) if is_present(creature)]
        ship = next(iter(ending.ships_of(fray, side)), None)
        if len(fray.sides) > 1 and hands.yields(fray.world, side, ship):
            ending.lose(fray, name, yielded=True)


def _end_round(fray: Fray, resume: object) -> None:
    """Run the clock through the round. If a peril stops it sooner, the round is not over yet."""
    world = fray.world
    until = fray.began_at + world.rules.combat.board.round
    clock.run(world, until, through=True, resume=resume)
    ending.take_stock(fray)
    if fray.over or world.now < until:
        return
    _check_morale(fray)
    ending.take_stock(fray)
    if fray.over:
        return
    fight = ending.battle_around(world)
    if fight and fray.round % world.rules.melee.end.ships_after == 0:
        fray.change(resumes=(fight.round + 1, fight.played))
        if any(fighter.out is None and not is_engaged(fight, key) for key, fighter in fight.fighters.items()):
            fray.tell(ShipsMove(), ending.RULE)
    fray.begin_round(world.now)


def step(fray: Fray, resume: object = None) -> None:
    """Between turns, call the next in the order, or else end the round."""
    if not fray.played:
        # The other ships' turns may have taken time.
        fray.began_at = fray.world.now
    if slot := fray.call_next():
        _begin_turn(fray, slot)
    else:
        _end_round(fray, resume)


def end_turn(fray: Fray) -> None:
    fray.change(turn=None, attacked=False, owes_save=False)
