"""What the ship whose turn it is can still do, and the chances of its attacks."""

from typing import Any

from voidsail.battle import moving
from voidsail.battle.actions import gunner, table
from voidsail.battle.actions.table import ACTIONS
from voidsail.battle.attacks import is_fed
from voidsail.battle.fight import ActionCall, Fight
from voidsail.dice.requests import D20Test
from voidsail.model.battle import Hex
from voidsail.rules.combat import guns, moves
from voidsail.rules.combat.guns import Gun
from voidsail.rules.combat.hexes import FACINGS, distance, say_hex
from voidsail.text.numbers import plural
from voidsail.views.wording.battle import say_cost

# A ship faster than any in the rules is shown this much of its move at a time.
_MOST_POINTS = 20
_DIGITS = 6
_CHARGES = ("ram", "shear", "crash")
_DOES = {
    "grapple": "d20 + Speed against its own",
    "break-free": "d20 + Speed against its own",
    "patch": "mends a hole",
    "douse": "works on every fire",
    "batten-down": "no critical effects until the next turn",
    "rally": "the fallen get up",
    "lend-a-hand": "helps",
    "spyglass": "allows train-aim next turn, and shows",
    "train-aim": "the next hit is more often critical",
    "hail": "sends a --message",
    "cook": "makes a meal to serve",
    "serve": "a bonus on a roll, or hit points, for",
    "back-off": "astern, on top of the move",
    "barrel-roll": "the whole move; attacks on it have disadvantage",
    "pivot": "turns",
    "hard-turn": "ahead, then faces astern",
    "sprint": "ahead, on top of the move",
    "flyby": "may pass through one ship",
}


def moves_open(fight: Fight) -> list[dict[str, Any]]:
    """The cheapest way to each hex that it can reach."""
    turn = fight.acting
    own, points = fight.fighters[turn.ship], min(fight.speed_left(), _MOST_POINTS)
    found: dict[Hex, dict[str, Any]] = {}
    for (end, facing), path in moves.reach(
        own.hex, own.facing, points, fight.occupied(own.ship), turn.may_pass
    ).items():
        if end != own.hex and end not in found:
            said = moves.say_path(path)
            found[end] = {"hex": say_hex(end), "facing": FACINGS[facing], "cost": len(path), "path": said}
            found[end] |= {"command": "battle move", "args": {"path": said.split()}}
    return list(found.values())


def _chances(fight: Fight, test: D20Test, fed: bool, dice: str | None, threshold: int) -> dict[str, Any]:
    """`beats_threshold` is given a hit; `mean_damage` counts misses too."""
    hit = guns.chance_to_hit(test, fight.rules.cook.bonus if fed else "0")
    beats, mean = (0.0, 0.0) if dice is None else guns.against(dice, threshold)
    return {
        "hit": round(hit, _DIGITS),
        "beats_threshold": round(beats, _DIGITS),
        "mean_damage": round(hit * mean, 2),
    }


def _shot(
    fight: Fight, gun: Gun, target: int, *, at_will: bool, first: bool, chances: bool
) -> dict[str, Any]:
    own, found = fight.fighters[fight.acting.ship], {"weapon": gun.name, "target": fight.name(target)}
    if not chances:
        return found
    test = gunner.gun_attack(
        fight, own.ship, gun, target, at_will=at_will, helped=first and own.helped == "gunner"
    )
    dice = gun.weapon.damage if guns.harms_hulls(gun.weapon, fight.world.rules) else None
    return found | _chances(
        fight, test, first and is_fed(own, "gunner"), dice, fight.world.ships[target].hull.threshold
    )


def attacks(fight: Fight, *, chances: bool) -> list[dict[str, Any]]:
    """Each kind of weapon against each enemy, fired alone, whether or not it is in range yet."""
    own = fight.fighters[fight.acting.ship]
    return [
        _shot(fight, gun, other.ship, at_will=False, first=True, chances=chances)
        | {"number": gun.index + 1, "split": gun.split, "range": [gun.weapon.min_hexes, gun.weapon.max_hexes]}
        | {"distance": (hexes := distance(own.hex, other.hex)), "in_range": gun.reaches(hexes)}
        for other in fight.enemies(own.ship)
        for gun in guns.kinds(fight.ready(own.ship))
    ]


def _charge(fight: Fight, order: ActionCall, chances: bool) -> dict[str, Any]:
    own, target = fight.fighters[fight.acting.ship], moving.rammed(fight, order).ship
    found = {"weapon": order.action, "target": fight.name(target)}
    if not chances:
        return found
    ram, threshold, dice = (
        moving.ram_of(fight, own.ship, order.weapon),
        fight.world.ships[target].hull.threshold,
        None,
    )
    if order.action == "crash" or moving.must_crash(fight, own.ship, target):
        found["weapon"], dice, threshold = "crash", fight.rules.crash.damage, 0
    elif ram and order.action == "ram" and ram.special != "grappling-ram":
        dice = moving.ram_dice(fight, own.ship, ram, fight.acting.straight)
    return found | _chances(
        fight, moving.ram_attack(fight, own.ship, target), is_fed(own, "pilot"), dice, threshold
    )


def _attacks_of(fight: Fight, order: ActionCall, chances: bool) -> list[dict[str, Any]]:
    if order.action in _CHARGES:
        return [_charge(fight, order, chances)]
    if order.action not in ("fire", "fire-at-will"):
        return []
    at_will = order.action == "fire-at-will"
    shots = (gunner.shots_at_will if at_will else gunner.shots_of_fire)(fight, order)
    each = [shot for shot in shots for _ in range(shot[0].shots)]
    return [
        _shot(fight, gun, target, at_will=at_will, first=not number, chances=chances)
        for number, (gun, target) in enumerate(each)
    ]


def _args(fight: Fight, order: ActionCall) -> dict[str, Any]:
    given = {
        "action": order.action,
        "targets": [fight.name(one) for one in order.targets],
        "weapon": None if order.weapon is None else str(order.weapon + 1),
        "split": order.split,
        "station": list(order.stations),
        "fact": list(order.facts),
        "temp_hp": order.temp_hp,
        "face": None if order.facing is None else FACINGS[order.facing],
    }
    return {key: value for key, value in given.items() if value}


def _typed(args: dict[str, Any]) -> str:
    """Double quotes work in every shell. A name that they cannot protect is cut to its longest word."""
    words = ["battle act", args["action"]]
    for name in args.get("targets", ()):
        if set(name) & set('"$`\\!%') or name.startswith("-"):
            name = max(
                "".join(char if char.isalnum() else " " for char in name).split(), key=len, default="SHIP"
            )
        words.append(name if name.isalnum() else f'"{name}"')
    for key, value in list(args.items())[1:]:
        if key != "targets":
            words += [
                "--" + key.replace("_", "-"),
                *(() if value is True else value if isinstance(value, list) else [value]),
            ]
    return " ".join(words)


def _label(fight: Fight, order: ActionCall, args: dict[str, Any]) -> str:
    words = [order.action.replace("-", " ").capitalize()]
    if order.weapon is not None:
        name = fight.world.ships[fight.acting.ship].weapons[order.weapon].name.replace("-", " ")
        words.append(
            f"with the {name}" if order.action == "ram" else f"the {name}{', split,' * order.split} at"
        )
    words += args.get("targets", [])
    details = [*order.stations, *order.facts, args.get("face"), "temporary hit points" * order.temp_hp]
    said = ", ".join(filter(None, [*details, "split" * (order.split and order.weapon is None)]))
    return " ".join(words) + (f": {said.replace('-', ' ')}" if said else "")


def _cost(fight: Fight, order: ActionCall) -> str | None:
    if order.action == "crash":
        crash = fight.rules.crash
        return f"{crash.damage} damage, {plural(crash.holes, 'hole')} and a shock to your own ship too"
    if ACTIONS[order.action].check is not moving.stunt:
        return None
    cost = moving.price(fight, fight.acting.ship, order.action)
    dice = moving.psychic_dice(fight, fight.acting.ship, cost)
    return f"{dice} psychic damage" if dice else say_cost(cost.slots, cost.level, cost.ki)


def actions(fight: Fight, *, chances: bool) -> list[dict[str, Any]]:
    return [
        {
            "station": ACTIONS[order.action].station,
            "action": order.action,
            "command": "battle act",
            "args": (args := _args(fight, order)),
            "label": _label(fight, order, args),
            "line": _typed(args),
            "does": _DOES.get(order.action),
            "cost": _cost(fight, order),
            "attacks": _attacks_of(fight, order, chances),
        }
        for order in table.options(fight)
    ]
