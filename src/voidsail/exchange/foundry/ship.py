"""Vehicles from Foundry VTT's dnd5e, and ships from its Wildjammer module, for which `wild` is true."""

import re

from voidsail import limits
from voidsail.exchange import figures
from voidsail.exchange.contents import WEAPONS, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.foundry.actor import Actor, feet
from voidsail.exchange.foundry.effects import system
from voidsail.exchange.foundry.items import has_property
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import ShipSheet
from voidsail.model.ship import Mounted

_WILDJAMMER_AC = {"tiny": 10, "small": 12, "medium": 14, "large": 15, "huge": 16, "gargantuan": 17}
_RAM_DICE = {"tiny": 1, "small": 1, "medium": 2, "large": 3, "huge": 4, "gargantuan": 0}
_WILDJAMMER_HEX = 500  # the reach of its rams, in feet


def is_wildjammer(document: Node) -> bool:
    return document["type"].word == "vehicle" and bool(document["flags.wjmais"])


def read_ship(document: Node, notices: Notices) -> ShipSheet:
    actor = Actor(document, notices)
    wild = is_wildjammer(document)
    hull = {"hp": actor.number("attributes.hp.max"), "threshold": actor.number("attributes.hp.dt")}
    hull["ac"] = _armour_class(actor)
    hull |= _wildjammer(actor) if wild else _vehicle(actor.system)
    items = [item for item in actor.items("weapon") if _mounted(item, wild)]
    limits.within(len(items), 0, WEAPONS, "the number of weapons")
    arms = [weapon for item in items for weapon in _weapons(item, actor, wild)]
    notices.ignored.append("what it carries, and its features")
    return figures.ship_sheet(document["name"].text, hull, arms, notices, in_hexes=wild)


def _mounted(item: Node, wild: bool) -> bool:
    """Whether an item is a ship's weapon: not a duplicate, marked (RSR), nor a hand weapon in the hold."""
    by_hand = wild and 0 < system(item)["range.value"].number() < _WILDJAMMER_HEX
    by_hand = by_hand and not has_property(item, "smw")
    return not (item["name"].text.endswith("(RSR)") or item["flags.dnd5e.vehicleCargo"].value or by_hand)


def _armour_class(actor: Actor) -> int:
    ac, method = actor.system["attributes.ac"], actor.word("attributes.ac.calc")
    if ac["override"]:
        return actor.number("attributes.ac.override")
    if method == "wildjammer":
        return _WILDJAMMER_AC[actor.size] + actor.bonus("attributes.ac.bonus")
    if method == "custom" and (stated := actor.plain(actor.latest("attributes.ac.formula"))):
        return stated + actor.bonus("attributes.ac.bonus")
    return int(actor.changed("attributes.ac.flat", (ac["flat"] or ac["value"]).number()))


def _vehicle(stated: Node) -> Figures:
    complement = stated["crew.max"].number() + stated["passengers.max"].number()
    dimensions = stated["traits.dimensions"].numbers_in_text()
    keel, beam = (
        feet(stated[f"traits.{key}.value"], stated[f"traits.{key}.units"]) for key in ("keel", "beam")
    )
    movement = stated["attributes.movement"]
    flying = movement["speeds.fly"] or movement["fly"]
    fly = feet(flying, movement["units"]) if flying.numeric else 0
    return {
        "max_crew": complement or sum(stated["attributes.capacity.creature"].numbers_in_text()),
        "cargo": _tons(stated["attributes.capacity.cargo"]),
        "keel": keel or next(iter(dimensions), 0),
        "beam": beam or next(iter(dimensions[1:]), 0),
        "fly": 0 if movement["units"].word in ("mi", "km") else fly,
    }


def _tons(cargo: Node) -> int:
    """A hold's size in tons. A bare number is tons; newer sheets give a weight with its unit."""
    if cargo.numeric:
        return cargo.number()
    in_a_ton = {"lb": 2_000, "kg": 1_000}.get(cargo["units"].word, 1)
    return cargo["value"].number() // in_a_ton if cargo["value"].numeric else 0


def _wildjammer(actor: Actor) -> Figures:
    flags = actor.document["flags.wjmais"]
    actor.notices.ignored.append("Bulwark Points, air and tactical speed")
    return {
        "max_crew": flags["crew.max"].number(),
        "min_crew": flags["crew.min"].number(),
        "cargo": _tons(flags["cargo"]),
        "medium_mounts": flags["hardpoints.sm"].number() + flags["hardpoints.med"].number(),
        "large_mounts": flags["hardpoints.lg"].number(),
    }


def _weapons(item: Node, actor: Actor, wild: bool) -> list[Mounted]:
    stated, name = system(item), item["name"].text
    if wild and "collide" in item["name"].word:
        actor.notices.ignored.append("its collision attack (any ship can crash)")
        return []
    damage, kind = _damage(stated)
    # A ship's weapon has no wielder whose modifier could be added.
    damage = re.sub(r"\+ ?@mod\b|\[[^\[\]]*\]", "", damage)
    if stated["damage.parts.1"] and not wild:
        actor.notices.ignored.append(figures.SECOND_DAMAGE)
    if "@ship.ram.dice" in damage:
        damage = re.sub(r"\(?@ship\.ram\.dice\)?", str(_RAM_DICE[actor.size]), damage)
    attacks = [stated["attackBonus"], stated["attack.bonus"]]
    attacks += [activity["attack.bonus"] for activity in stated["activities"].each()]
    reach = feet(stated["range.value"], stated["range.units"])
    crews = (hands for hands in range(1, 9) if has_property(item, f"cr{hands}"))  # `cr3` is a crew of 3
    weapon = {
        "mount": "large" if has_property(item, "hpl") else "medium",
        "ac": stated["armor.value"].number(),
        "hp": stated["hp.max"].number(),
        "attack": actor.plain(next(filter(None, attacks), Node(None))),
        "damage": damage,
        "damage_type": kind,
        "crew": next(crews, stated["crew.max"].number()),
        "range_ft": reach,
        "long_range_ft": feet(stated["range.long"], stated["range.units"]),
        "max_hexes": reach // _WILDJAMMER_HEX if wild else 0,
    }
    return figures.weapons(name, stated["quantity"].number(1), weapon, actor.notices)


def _damage(weapon: Node) -> tuple[str, str]:
    """A weapon's dice and type, from the first part only. A second is what a ram does to its own ship."""
    parts = [weapon["damage.base"], *(activity["damage.parts.0"] for activity in weapon["activities"].each())]
    base = next((part for part in parts if part["denomination"] or part["custom.enabled"].value), None)
    if base is None:
        return weapon["damage.parts.0.0"].text, weapon["damage.parts.0.1"].word
    formula = f"{base['number'].text}d{base['denomination'].text}+{base['bonus'].text}"
    formula = formula.removesuffix("+").replace("++", "+")
    return base["custom.formula"].text if base["custom.enabled"].value else formula, base["types.0"].word
