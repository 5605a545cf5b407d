"""Vehicles from Foundry VTT's dnd5e, and ships from its Wildjammer module."""

import re

from voidsail import limits
from voidsail.exchange import figures
from voidsail.exchange.contents import WEAPONS, Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.foundry_actor import Actor, system
from voidsail.exchange.tree import Node
from voidsail.model.sheets import ShipSheet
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
    items = [item for item in actor.items("weapon") if not item["name"].text.endswith("(RSR)")]
    limits.within(len(items), 0, WEAPONS, "the number of weapons")
    arms = [weapon for item in items for weapon in _weapons(item, actor, wild)]
    notices.ignored.append("cargo and features")
    return figures.ship_sheet(document["name"].text, hull, arms, notices, in_hexes=wild)


def _armour_class(actor: Actor) -> int:
    ac = actor.system["attributes.ac"]
    if ac["calc"].word == "wildjammer":
        return _WILDJAMMER_AC[actor.size]
    if ac["calc"].word == "custom" and (stated := actor.plain(ac["formula"])):
        return stated
    return actor.changed("attributes.ac.flat", (ac["flat"] or ac["value"]).number())


def _vehicle(stated: Node) -> Figures:
    complement = stated["crew.max"].number() + stated["passengers.max"].number()
    dimensions = stated["traits.dimensions"].numbers_in_text()
    movement = stated["attributes.movement"]
    fly = movement["fly"].number() if movement["fly"].numeric else 0
    return {
        "max_crew": complement or sum(stated["attributes.capacity.creature"].numbers_in_text()),
        "keel": stated["traits.keel.value"].number() or next(iter(dimensions), 0),
        "beam": stated["traits.beam.value"].number() or next(iter(dimensions[1:]), 0),
        "fly": 0 if movement["units"].word in ("mi", "km") else fly,
    }


def _wildjammer(actor: Actor) -> Figures:
    flags = actor.document["flags.wjmais"]
    actor.notices.ignored.append("Bulwark Points, air and tactical speed")
    return {
        "max_crew": flags["crew.max"].number(),
        "min_crew": flags["crew.min"].number(),
        "medium_mounts": flags["hardpoints.sm"].number() + flags["hardpoints.med"].number(),
        "large_mounts": flags["hardpoints.lg"].number(),
    }


def _weapons(item: Node, actor: Actor, wild: bool) -> list[Mounted]:
    stated, name = system(item), item["name"].text
    if wild and "collide" in item["name"].word:
        actor.notices.ignored.append("its collision attack (any ship can crash)")
        return []
    damage, kind = _damage(stated["damage"])
    if "@ship.ram.dice" in damage:
        damage = re.sub(r"\(?@ship\.ram\.dice\)?", str(_RAM_DICE[actor.size]), damage)
    attacks = [stated["attackBonus"], stated["attack.bonus"]]
    attacks += [activity["attack.bonus"] for activity in stated["activities"].each()]
    properties = stated["properties"]
    marks = properties.words
    if isinstance(properties.value, dict):
        marks = [key for key, on in properties.value.items() if on]
    reach = stated["range.value"].number()
    weapon = {
        "mount": "large" if "hpl" in marks else "medium",
        "ac": stated["armor.value"].number(),
        "hp": stated["hp.max"].number(),
        "attack": actor.plain(next(filter(None, attacks), Node(None))),
        "damage": damage,
        "damage_type": kind,
        "crew": next((hands for hands in range(1, 9) if f"cr{hands}" in marks), stated["crew.max"].number()),
        "range_ft": reach,
        "long_range_ft": stated["range.long"].number(),
        "max_hexes": reach // _WILDJAMMER_HEX if wild else 0,
    }
    return figures.weapons(name, stated["quantity"].number(1), weapon, actor.notices)


def _damage(damage: Node) -> tuple[str, str]:
    """The first part only: a second is what a ram does to its own ship."""
    base = damage["base"]
    if not base:
        return damage["parts.0.0"].text.replace("+ @mod", ""), damage["parts.0.1"].word
    formula = f"{base['number'].text}d{base['denomination'].text}+{base['bonus'].text}".removesuffix("+")
    return base["custom.formula"].text if base["custom.enabled"].value else formula, base["types.0"].word
