"""Who has left or lost a melee, and what becomes of them and their ships."""

from collections.abc import Sequence

from msgspec.structs import replace

from voidsail import clock
from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.battle.melee.fray import Fray, is_standing, say_names, too_far_off
from voidsail.dice.requests import Attention
from voidsail.events.battle.fight import BattleOut
from voidsail.events.battle.melee import (
    BoardersGone,
    LeavesMelee,
    MeleeFell,
    MeleeOver,
    PrisonersTaken,
    SideLoses,
)
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import creatures, monsters
from voidsail.play.ledger import morale
from voidsail.play.ship import helms, prizes
from voidsail.play.voyage import fishing
from voidsail.rules.creature import vitals
from voidsail.rules.ship import air
from voidsail.world.world import World

RULE = "melee.end"


def battle_around(world: World) -> Fight | None:
    """The ship battle that is under way, if one is."""
    battle = world.state.battle
    return Fight(world, battle) if battle and not battle.over else None


def ships_of(fray: Fray, side: Sequence[Creature]) -> list[Ship]:
    """The ships that these creatures fight on."""
    keys = dict.fromkeys(creature.ship for creature in side if creature.ship in fray.melee.decks)
    return [fray.world.ships[key] for key in keys if key in fray.world.ships]


def _capture(fray: Fray, losers: Sequence[Creature], winners: Sequence[Creature]) -> None:
    """Have each of the losers' ships surrender to the winners, unless it has other fit hands."""
    world, fight = fray.world, battle_around(fray.world)
    on_map = [creature for creature in winners if fight and creature.id in fight.fighters]
    captors: list[Ship | Creature] = [*ships_of(fray, winners), *on_map]
    for ship in ships_of(fray, losers) if captors else ():
        beaten = {creature.id for creature in (*losers, *helms.seated_pilots(world, ship))}
        fights_on = not beaten.issuperset(world.muster(ship).fit)
        if fights_on or ship.id == captors[0].id or prizes.has_yielded(ship):
            continue
        if fight and not fight.over and {ship.id, captors[0].id} <= fight.fighters.keys():
            turns.surrender(fight, ship.id, captors[0].id)
            fight.save()
        else:
            world.amend(ship, captor=captors[0].id, allegiance=replace(ship.allegiance, prize=False))
            world.note(ship, BattleOut("surrendered", captors[0].name), "combat.prize", Attention.NOTABLE)
            if fray.melee.ours:
                world.tell_players()


def _has_room(world: World, ship: Ship) -> bool:
    most = air.max_breathers(ship.hull, world.rules.air.supply)
    return most is None or world.muster(ship).air_use.breathers < most


def _take_prisoners(fray: Fray, losers: Sequence[Creature], winners: Sequence[Creature]) -> None:
    """Imprison humanoid strangers, and losers of the winners' own ship. Another ship keeps its crew."""
    world, ships = fray.world, ships_of(fray, winners)
    shore = next((creature.body for creature in winners if creature.where == "ashore"), None)
    fight, taken = battle_around(world), []
    for creature in losers:
        if creature.pc or creature.vitals.dead or (fight and creature.id in fight.fighters):
            continue
        stranger = monsters.is_monster(creature) and creature.traits.type == "humanoid"
        if stranger and (brig := next((ship for ship in ships if _has_room(world, ship)), None)):
            world.amend(creature, role="prisoner", where="aboard", ship=brig.id, near=None)
        elif stranger and shore:
            world.amend(creature, role="prisoner", where="ashore", body=shore, near=None)
        elif any(creature.ship == ship.id for ship in ships):
            world.amend(creature, role="prisoner")
        else:
            continue
        taken.append(creature)
    if taken:
        fray.tell(PrisonersTaken(say_names(taken)), RULE, taken)


def send_off(fray: Fray, leaving: Sequence[Creature]) -> None:
    """Take creatures out of the melee. Boarders among them are gone for good, and monsters go offstage."""
    world, fight = fray.world, battle_around(fray.world)
    fray.remove(creature.id for creature in leaving)
    loose = filter(monsters.is_monster, (world.creatures[creature.id] for creature in leaving))
    strangers = [monster for monster in loose if not (fight and monster.id in fight.fighters)]
    world.keep_offstage_frozen()
    for stranger in strangers:
        if stranger.id in fray.melee.boarders:
            world.remove(stranger)
        elif not (stranger.vitals.dead or stranger.pc):
            world.amend(stranger, offstage=True)
    if fled := [stranger for stranger in strangers if stranger.vitals.hp and not stranger.pc]:
        fray.tell(BoardersGone(say_names(fled)), RULE, fled)


def _land_catch(fray: Fray, losers: Sequence[Creature], winners: Sequence[Creature]) -> None:
    slain = {creature.kind for creature in losers if creature.vitals.dead}
    for ship in ships_of(fray, winners):
        if slain.intersection(ship.hooked) and not ship.fighting:
            fishing.add_beaten_catch(fray.world, ship)


def lose(fray: Fray, side: str, *, yielded: bool) -> None:
    """One side is beaten, by the first other side that has anyone standing."""
    losers = fray.of_side(side)
    others = (fray.of_side(other) for other in fray.sides if other != side)
    winners = next((other for other in others if any(map(is_standing, other))), [])
    fray.tell(SideLoses(side, yielded), RULE, losers)
    _capture(fray, losers, winners)
    _take_prisoners(fray, losers, winners)
    _land_catch(fray, losers, winners)
    send_off(fray, losers)


def finish(fray: Fray, winner: str | None) -> None:
    """End the melee, and hand back to the battle or the voyage."""
    world = fray.world
    ships = ships_of(fray, fray.of_side(winner)) if winner else []
    fray.tell(MeleeOver(winner, fray.round), RULE, fray.everyone(), Attention.NOTABLE)
    send_off(fray, fray.everyone())
    fray.over = True
    fray.save()
    if fight := battle_around(world):
        fight.settle()
        fight.save()
    # A battle rewards its own winners.
    for ship in () if world.state.battle else ships:
        morale.raise_for_victory(world, world.ships[ship.id], "melee")


def _send_away(fray: Fray, leaving: Sequence[Creature]) -> bool:
    if leaving:
        fray.tell(LeavesMelee(say_names(leaving)), RULE, leaving)
        fray.remove(creature.id for creature in leaving)
    return bool(leaving)


def _drop_the_parted(fray: Fray) -> bool:
    """Take out a wrecked ship's crew, and all who are now too far off. Return whether anyone went."""
    wrecks = {ship.id for ship in ships_of(fray, fray.everyone()) if ship.wrecked}
    wrecked = _send_away(fray, [creature for creature in fray.everyone() if creature.ship in wrecks])
    return _send_away(fray, too_far_off(fray.world, fray.everyone())) or wrecked


def _lay_down_arms(fray: Fray) -> None:
    """Take out of the melee the crew of each ship that has surrendered."""
    manned = ships_of(fray, list(filter(is_standing, fray.everyone())))
    surrendered = {ship.id for ship in manned if prizes.has_yielded(ship)}
    _send_away(fray, [creature for creature in fray.everyone() if creature.ship in surrendered])


def _tell_of_the_fallen(fray: Fray) -> None:
    """Let dying monsters die, and name the newly fallen, since players cannot read an enemy's own events."""
    world = fray.world
    down = [creature for creature in fray.everyone() if not creature.vitals.conscious]
    for beast in down:
        if monsters.is_monster(beast) and beast.vitals.state == "dying" and not beast.pc:
            creatures.affect(world, beast, lambda life, moment: vitals.die(life, moment, "combat.monster"))
    told = set(fray.melee.down)
    if fallen := [creature for creature in down if creature.id not in told and not creature.pc]:
        fray.tell(MeleeFell(say_names(fallen)), "melee.turn", fallen)
    fray.change(down=tuple(creature.id for creature in down))


def take_stock(fray: Fray) -> None:
    """Bring the melee into line with all that has happened to its creatures and ships, which may end it."""
    if fray.over:
        return
    fray.forget_what_is_gone()
    _lay_down_arms(fray)
    parted = _drop_the_parted(fray)
    _tell_of_the_fallen(fray)
    for side in fray.sides:
        if len(fray.sides) > 1 and not any(map(is_standing, fray.of_side(side))):
            lose(fray, side, yielded=False)
    if len(fray.sides) < 2:
        won = not parted and any(map(is_standing, fray.everyone()))
        finish(fray, fray.sides[0] if won else None)
    elif fray.melee.resumes and not battle_around(fray.world):
        fray.change(resumes=None)
    fray.save()
    clock.settle(fray.world)
