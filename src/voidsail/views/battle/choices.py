"""What the ship whose turn it is can still do, and the chances of its attacks."""

from typing import Any

from msgspec.structs import replace

from voidsail.battle.actions import gunner, table
from voidsail.battle.actions.base import Action, Attack
from voidsail.battle.fight import Fight
from voidsail.commands.battle.act import Act
from voidsail.commands.request import fields
from voidsail.model.battle import Fighter, Hex
from voidsail.rules.combat import guns, moves
from voidsail.rules.combat.guns import Gun
from voidsail.rules.combat.hexes import FACINGS, distance, say_hex
from voidsail.text.ids import Mention
from voidsail.views.battle.shapes import ActionStatus, Chances, Move, Reach
from voidsail.views.documents import only_fields_of

# At most this much Speed is shown as moves at a time. No ship in the rules is faster.
_MOST_POINTS = 20
_DIGITS = 6


def _move(end: Hex, facing: str, cost: int, path: str) -> Move:
    args = {"path": path.split()}
    return Move(hex=say_hex(end), facing=facing, cost=cost, path=path, command="battle move", args=args)


def moves_open(fight: Fight) -> list[Move]:
    """The cheapest path to each hex that the acting ship or monster can reach."""
    mover, points = fight.current, min(fight.speed_left(), _MOST_POINTS)
    occupied = fight.occupied(mover.ship)
    if not fight.is_ship(mover.ship):
        costs = moves.costs_without_facing(mover.hex, points, occupied)
        return [_move(end, "", cost, say_hex(end)) for end, cost in costs.items() if cost]
    found: dict[Hex, Move] = {}
    paths = moves.reach(mover.hex, mover.facing, points, occupied, fight.acting.may_pass)
    for (end, facing), path in paths.items():
        if end != mover.hex and end not in found:
            found[end] = _move(end, FACINGS[facing], len(path), moves.say_path(path))
    return list(found.values())


def _guessed_ac(fight: Fight, target: int) -> int:
    """What players would expect, since the real armour class of another's ship is a secret."""
    rules, ship = fight.world.rules, fight.world.ships.get(target)
    known_hull = ship and "size" in dict(fight.fighters[target].learned) and rules.hulls.get(ship.hull_name)
    return known_hull.ac if known_hull else rules.crew.orders.usual_ac


def _chances(fight: Fight, attack: Attack, *, shown: bool, guessed: bool = False) -> Chances:
    """An attack's chances: against a `guessed` armour class, else the true ones if `shown`, else none."""
    found = Chances(weapon=attack.weapon, target=fight.name(attack.target))
    meal = fight.rules.cook.bonus if attack.fed else "0"
    if guessed:
        found.if_ac = _guessed_ac(fight, attack.target)
        found.hit = round(guns.chance_to_hit(replace(attack.test, dc=found.if_ac), meal), _DIGITS)
    elif shown:
        hit, beats, mean = guns.chance_to_hit(attack.test, meal), 0.0, 0.0
        if attack.dice is not None:
            beats, mean = guns.damage_against_threshold(attack.dice, attack.threshold)
        found.hit, found.beats_threshold = round(hit, _DIGITS), round(beats, _DIGITS)
        found.mean_damage = round(hit * mean, 2)
    return found


def _reach(fight: Fight, gun: Gun, enemy: Fighter, *, chances: bool) -> Reach:
    attack = gunner.foreseen(fight, (gun, enemy.ship), at_will=False, first=True)
    hexes = distance(fight.current.hex, enemy.hex)
    return only_fields_of(
        Reach,
        _chances(fight, attack, shown=chances),
        number=gun.index + 1,
        split=gun.split,
        range=[gun.weapon.min_hexes, gun.weapon.max_hexes],
        distance=hexes,
        in_range=gun.reaches(hexes),
    )


def attacks(fight: Fight, *, chances: bool) -> list[Reach]:
    """Each kind of weapon against each enemy, fired alone, whether or not it is in range yet."""
    enemies, kinds = fight.enemies(fight.acting.ship), guns.one_of_each_kind(fight.ready(fight.acting.ship))
    return [_reach(fight, gun, enemy, chances=chances) for enemy in enemies for gun in kinds]


def _args(fight: Fight, action: Action) -> dict[str, Any]:
    """The arguments of `battle act` that take this action."""
    given: dict[str, Any] = {"action": action.name}
    for field in fields(Act):
        value = getattr(action, field.attribute, None)
        if field.attribute == "targets":
            value = [Mention(fight.name(target), target) for target in value or ()]
        elif field.attribute == "by" and value:
            value = Mention(fight.world.creatures[value].name, value)
        elif field.attribute == "weapon" and value is not None:
            value = str(value + 1)
        if value:
            given[field.name] = list(value) if field.many else value
    return given


def as_typed(args: dict[str, Any]) -> str:
    """The action as typed in a shell. A name that double quotes cannot protect is cut to its longest word."""
    words = [args["action"]]
    for name in args.get("targets", ()):
        if set(name) & set('"$`\\!%') or name.startswith("-"):
            plain = "".join(char if char.isalnum() else " " for char in name)
            name = max(plain.split(), key=len, default="SHIP")
        words.append(name if name.isalnum() else f'"{name}"')
    for key, value in list(args.items())[1:]:
        if key == "targets":
            continue
        words.append("--" + key.replace("_", "-"))
        if isinstance(value, list):
            words += value
        elif value is not True:
            words.append(f'"{value}"' if " " in value else value)
    return " ".join(words)


def actions(fight: Fight, *, chances: bool, player: int | None = None) -> list[ActionStatus]:
    """Every action open now, or those of the character `player`. True `chances` are for the game master."""
    return [
        ActionStatus(
            station=action.station or ("deck" if fight.is_ship(fight.acting.ship) else "monster"),
            action=action.name,
            command=Act.words,
            args=(args := _args(fight, action)),
            title=action.title(),
            detail=(detail := action.label(fight)),
            label=f"{action.title()} {detail}".strip(),
            line=f"{Act.words} {as_typed(args)}",
            does=action.help(),
            cost=action.cost(fight),
            attacks=[
                _chances(fight, attack, shown=chances, guessed=bool(player))
                for attack in action.attacks(fight)
            ],
        )
        for action in (table.own_options(fight, player) if player else table.options(fight))
    ]
