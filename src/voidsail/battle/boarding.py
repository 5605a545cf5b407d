"""The hands' part of a boarding that is fought at the table, or that no player character is in."""

from collections.abc import Iterable

from voidsail.battle import turns
from voidsail.battle.fight import Fight
from voidsail.battle.melee import hands
from voidsail.battle.melee.hands import RULE
from voidsail.dice import lots
from voidsail.dice.requests import Attention
from voidsail.events.battle.prizes import Boarded, HandsFought
from voidsail.model.creature import Creature
from voidsail.rules.combat import crews


def _aboard(fight: Fight, ship: int) -> list[Creature]:
    crew = fight.world.crew(fight.world.ships[ship])
    return [hand for hand in crew if hand.is_available and hand.role == "crew"]


def might(fight: Fight, ship: int) -> int:
    """The total hit points of a ship's fit crew."""
    world = fight.world
    return sum(world.creatures[hand].vitals.hp for hand in world.muster(world.ships[ship]).fit)


def has_heroes(fight: Fight, ships: Iterable[int]) -> bool:
    return any(hand.pc and hand.vitals.conscious for ship in ships for hand in _aboard(fight, ship))


def melees(fight: Fight) -> list[dict[str, list[int]]]:
    """Each group of grappled ships in which enemies meet, as lists of ship ids by side."""
    found = []
    for group in fight.world.state.contacts:
        sides: dict[str, list[int]] = {}
        for fighter in (fight.fighters[key] for key in group if key in fight.fighters):
            if fighter.out is None:
                sides.setdefault(fighter.side, []).append(fighter.ship)
        found += [sides] if len(sides) > 1 else []
    return found


def _hands_of(fight: Fight, ships: list[int]) -> list[int]:
    """The fit crew of these ships, but for pilots and player characters."""
    fit = (fight.world.creatures[hand] for ship in ships for hand in fight.company(ship).hands)
    return [hand.id for hand in fit if not hand.pc and hand.role == "crew"]


def _exchange(fight: Fight, sides: dict[str, list[int]]) -> None:
    """One round of blows between the hands. All strike at once, so whoever falls still gets a blow in."""
    world, first_event = fight.world, len(fight.world.events)
    fighting = {side: _hands_of(fight, ships) for side, ships in sides.items()}
    for side, own in fighting.items():
        foes = [foe for other, theirs in fighting.items() if other != side for foe in theirs]
        for attacker in (world.creatures[hand] for hand in own):
            if foes := [foe for foe in foes if world.creatures[foe].vitals.hp]:
                victim = world.creatures[lots.pick(world.roller(attacker), foes, RULE)]
                hands.strike(world, attacker, crews.melee_attack(attacker, world.rules), victim, RULE)
    hands.fold(world, first_event)
    crew = {side: [hand for ship in ships for hand in _aboard(fight, ship)] for side, ships in sides.items()}
    down = {side: sum(not hand.vitals.conscious for hand in own) for side, own in crew.items()}
    fight.seen(None, HandsFought(", ".join(f"{count} of {side}" for side, count in down.items())), RULE)
    for side, ships in sides.items():
        theirs = (ship for other, own in sides.items() if other != side for ship in own)
        others = [ship for ship in theirs if fight.fighters[ship].out is None]
        if not others or fight.over:
            continue
        if hands.yields(world, crew[side], world.ships[ships[0]], spent=not fighting[side]):
            for ship in ships:
                turns.surrender(fight, ship, others[0])


def fight_round(fight: Fight) -> bool:
    """Fight one round of every melee, and return whether there was any."""
    knots = melees(fight)
    for sides in knots:
        if not fight.over:
            _exchange(fight, sides)
    fight.settle()
    return bool(knots)


def board(fight: Fight, ship: int, target: int) -> None:
    """Send boarders across. The table plays it if a player character is there; else a round is rolled."""
    table = has_heroes(fight, (ship, target))
    if not fight.fighters[ship].boarded:
        fight.change(ship, boarded=True)
        fight.seen(ship, Boarded(fight.name(target), table), "combat.boarders", Attention.NOTABLE)
    if table:
        for key in (ship, target):
            fight.world.amend(fight.world.ships[key], melee=True)
        return
    for _ in range(max(1, fight.rules.round.lasts // fight.rules.board.round)):
        if fight.over or not fight_round(fight):
            return
