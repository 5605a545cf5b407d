"""Format 2 kept a scene's effects parsed, field by field. Format 3 keeps them as its TOML writes them."""

import re
import sqlite3

import msgspec

from voidsail.store.delta import Tree
from voidsail.store.migrations.rewriting import rewrite_states


def _time(seconds: int) -> str:
    """A duration with a space between its units, since a scene refuses `1d6h` for looking like dice."""
    parts, left = [], abs(seconds)
    for unit, size in (("d", 86_400), ("h", 3_600), ("m", 60), ("s", 1)):
        count, left = divmod(left, size)
        parts += [f"{count}{unit}"] if count else []
    return ("-" if seconds < 0 else "") + " ".join(parts)


def _unambiguous(text: str) -> str:
    """1.500 gp was read as 1.5 gp, and is now refused as ambiguous. Another zero keeps its worth."""
    return re.sub(r"\.[0-9]{3}(?![0-9])", r"\g<0>0", text)


def _in_toml(effect: Tree) -> object:
    rest = {key: value for key, value in effect.items() if key != "effect"}
    time = _time(rest.pop("seconds", 0))
    match effect["effect"]:
        case "delay" | "rations" | "air":
            return time
        case "hull" | "mend":
            return rest.get("dice") or f"{rest['percent']}%"
        case "coin":
            return ("-" if rest.get("lost") else "+") + _unambiguous(rest["sum"])
        case "cargo":
            return {"good": rest["good"], "tons": rest["tenths"] / 10}
        case "check":
            call = rest["call"]
            lasts = {"for": _time(call.pop("lasts"))} if "lasts" in call else {}
            return {"who": rest["who"]} | call | lasts
        case "schedule":
            return rest | {"in": time}
        case "aboard" | "chase":
            return rest
    return next(iter(rest.values()), True)


def _rewritten(scene: Tree) -> Tree:
    for choice in scene["choices"]:
        for outcome in (choice.get("success", {}), choice.get("failure", {})):
            if "effects" in outcome:
                outcome["effects"] = [{effect["effect"]: _in_toml(effect)} for effect in outcome["effects"]]
    return scene


def _play_out(sequel: Tree) -> Tree:
    """The rest of a scene that awaits a roll. A begun delay and a coming battle were fields, now effects."""
    effects = [
        effect | {"sum": _unambiguous(effect["sum"])} if "sum" in effect else effect
        for effect in sequel.pop("effects")
    ]
    if (until := sequel.pop("until", None)) is not None:
        effects.insert(0, {"effect": "delay", "seconds": 0, "until": until})
    if sequel.pop("battle", False):
        effects.append({"effect": "battle"})
    effects.sort(key=lambda effect: effect["effect"] == "battle")  # the battle comes last
    return {"occasion": {"reason": "on the voyage"} | sequel, "effects": effects}


def write_out(db: sqlite3.Connection) -> None:
    def convert(tree: Tree) -> None:
        if scene := tree.get("scene"):
            scene["text"] = msgspec.json.encode(_rewritten(msgspec.json.decode(scene["text"]))).decode()
        if house := tree["rulebook"].get("scenes"):
            scenes = {key: _rewritten(scene) for key, scene in msgspec.json.decode(house).items()}
            tree["rulebook"]["scenes"] = msgspec.json.encode(scenes).decode()
        if (pending := tree.get("pending")) and pending["words"] == "scene play-out":
            pending["command"] = _play_out(pending["command"]["sequel"])

    rewrite_states(db, ("scene", "rulebook", "pending"), convert)
