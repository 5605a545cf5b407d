"""A Foundry monster's attacks, multiattack and breath."""

import re
from collections.abc import Iterable

from voidsail.errors import Refusal, quoted
from voidsail.exchange import actions
from voidsail.exchange.abilities import Part
from voidsail.exchange.contents import DEPTH
from voidsail.exchange.figures import Figures
from voidsail.exchange.foundry.actor import Actor
from voidsail.exchange.foundry.effects import system
from voidsail.exchange.foundry.items import ATTACK_WAYS, Rolls, first_activity, written
from voidsail.exchange.tree import Node
from voidsail.model.traits import DAMAGE_TYPES, Attack, Breath


def _damage(rolls: Rolls, parts: Iterable[Part], ability_mod: int) -> list[Part]:
    found = []
    for formula, kind in parts:
        try:
            if plain := rolls.dice(formula, ability_mod):
                found.append((plain, kind if kind in DAMAGE_TYPES else ""))
        except Refusal:
            rolls.actor.notices.ignored.append(f"the damage {quoted(formula)}")
    return found


def _attack(actor: Actor, item: Node) -> Attack | None:
    rolls = Rolls(actor, item, first_activity(item, "attack"))
    if rolls.way not in ATTACK_WAYS:
        return None
    damage = _damage(rolls, rolls.parts, rolls.mod)
    return actions.attack(item["name"].text, rolls.to_hit, damage, actor.notices)


def _breath(actor: Actor, item: Node) -> Breath | None:
    rolls = Rolls(actor, item, first_activity(item, "save"))
    recovery = rolls.data["uses.recovery.0"] or rolls.source["uses.recovery.0"]
    recharge_on = rolls.data["recharge.value"].number() or (
        recovery["formula"].number(6) if recovery["period"].word == "recharge" else 0
    )
    if rolls.save not in actor.mods or not (recharge_on or actions.is_breath(item["name"].text)):
        return None
    damage = _damage(rolls, map(written, rolls.stated_parts[:1]), actor.mods.get(rolls.dc_ability, 0))
    return actions.breath(item["name"].text, rolls.save, rolls.dc, damage[0], recharge_on) if damage else None


def read_attacks(actor: Actor) -> Figures:
    items = actor.items("weapon", "feat")[: 2 * DEPTH]
    names = {item["_id"].text: item["name"].text for item in items}
    attacks = list(filter(None, (_attack(actor, item) for item in items)))
    text = next(
        (system(item)["description.value"].text for item in items if item["name"].word == "multiattack"), ""
    )
    text = re.sub(
        r"\[\[/item \.?([^\]]{1,99})\]\](?:\{[^}]{0,99}\})?", lambda link: names.get(link[1], link[1]), text
    )
    attacks = actions.with_multiattack(attacks, re.sub(r"<[^<>]*+>|&nbsp;", " ", text), actor.notices)
    return actions.as_traits(attacks, (_breath(actor, item) for item in items), actor.notices)
