"""A battle as data, for the game master and for players. The page and the chart are drawn from this alone."""

from string import ascii_uppercase
from typing import Any

from voidsail.battle.fight import Fight
from voidsail.model.battle import Fighter
from voidsail.rules.combat import guns
from voidsail.rules.combat.hexes import FACINGS, say_hex
from voidsail.rules.ship import hull
from voidsail.text.names import fold
from voidsail.text.numbers import plural
from voidsail.views.battle import choices
from voidsail.world.world import World

View = dict[str, Any]


def _fight(world: World) -> Fight | None:
    """On a copy, since other commands may have changed its ships, and taking stock changes the world."""
    if world.state.battle is None:
        return None
    fight = Fight(World(world.freeze()), world.state.battle)
    fight.reckon()
    return fight


def _summary(fight: Fight) -> str:
    if fight.over:
        return (
            f"{fight.winner} won in round {fight.round}."
            if fight.winner
            else f"Drawn in round {fight.round}."
        )
    if fight.turn is None:
        return f"Round {fight.round}, between turns."
    return f"Round {fight.round}: the turn of {fight.name(fight.turn.ship)}."


def standing(world: World) -> View | None:
    """Whether the battle is decided, and where it stands."""
    fight = _fight(world)
    return {"over": fight.over, "summary": _summary(fight)} if fight else None


def _letters(fight: Fight) -> dict[int, str]:
    """One for each ship on the map: its initial, if that is free."""
    found: dict[int, str] = {}
    for ship in sorted(fight.fighters):
        wanted = (
            letter for letter in fold(fight.name(ship)).upper() + ascii_uppercase if letter in ascii_uppercase
        )
        found[ship] = next((letter for letter in wanted if letter not in found.values()), "#")
    return found


def _visible(fight: Fight, one: Fighter, letter: str) -> View:
    """What anyone can see of a ship, and what the party has learned."""
    ship = fight.world.ships[one.ship]
    notes = [f"on fire (×{one.fires})"] if one.fires else []
    notes += [f"grappled to {fight.name(other)}" for other in one.grappled if other in fight.fighters]
    notes += ["in melee"] * ship.melee + ["rolling: attacks on it have disadvantage"] * one.rolling
    return {
        "id": ship.id,
        "name": ship.name,
        "letter": letter,
        "side": one.side,
        "hex": say_hex(one.hex),
        "facing": FACINGS[one.facing],
        "ours": fight.world.of_party(ship),
        "out": one.out,
        "fires": one.fires,
        "grappled": [fight.name(other) for other in one.grappled if other in fight.fighters],
        "learned": dict(one.learned),
        "notes": notes + ["a temporary ship"] * ship.temporary,
    }


def _inside(fight: Fight, one: Fighter) -> list[str]:
    ship, company = fight.world.ships[one.ship], fight.company(one.ship)
    notes = (
        []
        if company.steered or one.out
        else [f"no working helm: drifts {plural(one.pace, 'hex', 'hexes')} a turn"]
    )
    notes += [f"Speed -{loss.what} for {plural(loss.turns, 'turn')}" for loss in one.slowed]
    notes += [f"{ship.weapons[jam.what].name} out for {plural(jam.turns, 'turn')}" for jam in one.jammed]
    notes += [f"{mounted.name} destroyed" for mounted in ship.weapons if not guns.whole(mounted)]
    notes += [f"{plural(one.dousing, 'round')} of dousing to go"] if one.dousing else []
    notes += [f"{len(company.fallen)} down"] if company.fallen else []
    if one.out is None:
        notes += ["battened down"] * one.battened + ["aim trained"] * one.aimed + ["meal ready"] * one.cooked
    notes += [f"first mate helps the {one.helped}"] if one.helped else []
    notes += [f"{meal.station} has +{fight.rules.cook.bonus}" for meal in one.meals]
    return notes + ["lashing up a ship"] * one.lashing


def _whole(fight: Fight, one: Fighter, letter: str) -> View:
    world, ship, seen = fight.world, fight.world.ships[one.ship], _visible(fight, one, letter)
    out = {jam.what for jam in one.jammed}
    return seen | {
        "notes": seen["notes"] + _inside(fight, one),
        "hull": ship.hull_name,
        "hp": ship.hp,
        "max_hp": ship.hull.hp,
        "ac": ship.hull.ac,
        "threshold": ship.hull.threshold,
        "speed": fight.speed(ship.id),
        "holes": ship.holes,
        "most_holes": hull.holes_to_break(ship.hull, world.rules),
        "crew": world.muster(ship).conscious,
        "initiative": one.initiative,
        "auto": one.auto,
        "weapons": [
            {
                "number": index + 1,
                "name": mounted.name,
                "range": [mounted.weapon.min_hexes, mounted.weapon.max_hexes],
                "ac": mounted.weapon.ac,
                "hp": mounted.weapon.hp - mounted.damage,
                "damage": mounted.weapon.damage,
                "ready": guns.whole(mounted) and index not in out,
            }
            for index, mounted in enumerate(ship.weapons)
        ],
    }


def _view(fight: Fight, *, players: bool) -> View:
    world, turn, letters = fight.world, fight.turn, _letters(fight)

    def open_to_reader(ship: int) -> bool:
        return not players or world.of_party(world.ships[ship])

    view: View = {
        "round": fight.round,
        "over": fight.over,
        "winner": fight.winner,
        "summary": _summary(fight),
        "turn": turn
        and {"id": turn.ship, "ship": fight.name(turn.ship), "side": fight.fighters[turn.ship].side},
        "ships": [
            (_whole if open_to_reader(one.ship) else _visible)(fight, one, letters[one.ship])
            for one in fight.fighters.values()
            if not (players and world.ships[one.ship].offstage)
        ],
        "moves": [],
        "actions": [],
        "attacks": [],
    }
    if turn and open_to_reader(turn.ship):
        holders = fight.company(turn.ship).holders
        view["turn"] |= {
            "speed": fight.speed(turn.ship),
            "speed_left": fight.speed_left(),
            "acted": list(turn.acted),
            "stations": {post: world.creatures[one].name for post, one in holders.items()},
        }
        if fight.fighters[turn.ship].out is None:
            view["moves"] = choices.moves_open(fight)
            view["actions"] = choices.actions(fight, chances=not players)
            view["attacks"] = choices.attacks(fight, chances=not players)
    return view


def battle_view(world: World) -> View | None:
    fight = _fight(world)
    return _view(fight, players=False) if fight else None


def players_view(world: World) -> View | None:
    """None unless the party is in the battle."""
    fight = _fight(world)
    return _view(fight, players=True) if fight and fight.party_sides else None
