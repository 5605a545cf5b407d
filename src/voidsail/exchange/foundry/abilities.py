"""A Foundry character's weapons and spells."""

import re
from functools import partial

from voidsail import limits
from voidsail.dice.notation import parse_dice, repeat_dice
from voidsail.errors import Refusal, quoted
from voidsail.exchange import abilities
from voidsail.exchange.abilities import Gathered, LeftOut, Part, Rank, Spell
from voidsail.exchange.contents import DEPTH
from voidsail.exchange.foundry.actor import Actor, feet
from voidsail.exchange.foundry.effects import identifier, system
from voidsail.exchange.foundry.items import ATTACK_WAYS, Rolls, activities, first_activity, has_property
from voidsail.exchange.tree import Node
from voidsail.model.abilities import TOUCH, Ability
from voidsail.model.traits import DAMAGE_TYPES

_EXTRA_ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4}
_MILE = 5280


def feature_names(actor: Actor) -> set[str]:
    """Each feature's name, and its identifier, which a translation leaves in English."""
    feats = actor.items("feat")
    names = {abilities.name_key(item["name"].text) for item in feats}
    return names | {system(item)["identifier"].word for item in feats}


def read_abilities(actor: Actor) -> Gathered:
    gathered = Gathered(int(actor.known["details.level"]), actor.notices)
    items, attacks = actor.items("weapon", "spell"), _attacks_a_turn(actor)
    limits.within(len(items), 0, abilities.MOST_ITEMS, "the number of weapons and spells")
    for item in items:
        if item["type"].word == "weapon":
            rank = Rank.AT_HAND if system(item)["equipped"].value else Rank.CARRIED
            gathered.take(item["name"].text, rank, partial(_weapon, actor, item, attacks, gathered))
        else:
            gathered.take(item["name"].text, _spell_rank(item), partial(_spell, actor, item, gathered))
    for item in actor.items("feat", "consumable", "equipment"):
        if _harms_or_heals(system(item)) or any(map(_harms_or_heals, activities(item))):
            gathered.leave_out(item["name"].text, abilities.FEATURE)
    return gathered


def _harms_or_heals(source: Node) -> bool:
    return bool(source["damage.parts"] or source["healing"])


def _attacks_a_turn(actor: Actor) -> int:
    """Under the older rules a fighter's one feature stands for the third and fourth attacks too."""
    attacks = max(_EXTRA_ATTACKS.get(name, 1) for name in {"", *feature_names(actor)})
    fighter = actor.known.get("classes.fighter.levels", 0)
    return max(attacks, 2 + (fighter >= 11) + (fighter >= 20)) if attacks > 1 else 1


def _spell_rank(item: Node) -> Rank:
    data = system(item)
    if data["level"].text == "0":
        return Rank.AT_HAND
    needs_preparing = (data["method"] or data["preparation.mode"]).word in ("spell", "prepared")
    prepared = data["prepared"].value or data["preparation.prepared"].value
    return Rank.UNPREPARED if needs_preparing and not prepared else Rank.PREPARED


def _own(rolls: Rolls, key: str) -> Node:
    """The item's range or target, unless the activity overrides it."""
    return rolls.activity[key] if rolls.activity[key]["override"].value else rolls.data[key]


def _feet(actor: Actor, length: Node, units: Node) -> int:
    figure = actor.formula(length) or 0
    return int(figure * _MILE) if units.word == "mi" else feet(Node(figure), units)


def _with_bonus(rolls: Rolls) -> list[Part]:
    """The parts as plain dice, then the actor's bonuses to all healing, or to all attacks of this kind."""
    actor, parts = rolls.actor, [(rolls.dice(formula), kind) for formula, kind in rolls.parts]
    way = "heal" if parts and parts[0][1] == abilities.HEALING else rolls.way
    if not parts or way not in ("heal", *ATTACK_WAYS):
        return parts
    path = f"bonuses.{way}.damage"
    bonuses = [actor.at(path)]
    for mode, change in actor.changes(path)[:DEPTH]:
        bonuses = [change] if mode == "override" else [*bonuses, change]
    for bonus in filter(None, bonuses):
        label = re.search(rf"\[({'|'.join(DAMAGE_TYPES)})\]", bonus.text)
        try:
            parts.append((rolls.dice(bonus.text), label[1] if label else parts[0][1]))
        except Refusal:
            actor.notices.ignored.append(f"the formula {quoted(bonus.text)}")
    return parts


def _weapon(actor: Actor, item: Node, attacks: int, gathered: Gathered) -> Ability:
    name = item["name"].text
    rolls = Rolls(actor, item, first_activity(item, "attack"))
    if rolls.way not in ATTACK_WAYS:
        raise LeftOut("no attack is stated")
    effects = item["effects"].each()
    if any(effect["type"].word == "enchantment" and not effect["disabled"].value for effect in effects):
        gathered.leave_part(name, "the enchantment")
    span = _own(rolls, "range")
    reach = max(_feet(actor, span[key], span["units"]) for key in ("value", "reach"))
    reach = reach or (2 * TOUCH if has_property(item, "rch") else TOUCH)
    once = has_property(item, "lod") or rolls.source["activation.type"].word in ("bonus", "reaction")
    return gathered.weapon(name, reach, rolls.to_hit, _with_bonus(rolls), 1 if once else attacks)


def _growth(rolls: Rolls, part: Node, dice: str, steps: int) -> str:
    """The dice that a cantrip's part has gained, after growing `steps` times with the caster's level."""
    scaling = part["scaling"] if rolls.activity else rolls.data["scaling"]
    steps = {"whole": steps, "cantrip": steps, "half": steps // 2}.get(scaling["mode"].word, 0)
    terms, more = parse_dice(dice or "0").terms, rolls.dice(scaling["formula"].text)
    if rolls.activity:
        count = scaling["number"].number(1)
        more = abilities.added_up(more, f"{count}d{terms[0].sides}" if terms and count else "")
    elif not more:
        more = "+".join(f"{term.count}d{term.sides}" for term in terms)
    return repeat_dice(more or "0", steps)


def _spell_parts(rolls: Rolls, caster_level: int) -> list[Part]:
    parts = _with_bonus(rolls)
    if rolls.data["level"].number() or abilities.fires_beams(identifier(rolls.item).text):
        return parts
    # Before activities, one scaling served the whole spell, and went on its first part.
    growing = rolls.stated_parts if rolls.activity else rolls.stated_parts[:1]
    steps = abilities.cantrip_steps(caster_level)
    return parts + [
        (_growth(rolls, part, dice, steps), kind) for part, (dice, kind) in zip(growing, parts, strict=False)
    ]


def _spell(actor: Actor, item: Node, gathered: Gathered) -> Ability:
    name, data = item["name"].text, system(item)
    # The first activity is read. Those of bare damage sort last, as they follow from an attack or a save.
    useful = sorted(filter(_harms_or_heals, activities(item)), key=lambda use: use["type"].word == "damage")
    rolls = Rolls(actor, item, useful[0] if useful else Node(None))
    if not rolls.stated_parts:
        raise LeftOut(abilities.NO_EFFECT)
    on_save = rolls.activity["damage.onSave"].word
    if on_save == "full":
        raise LeftOut(abilities.SOMETIMES)
    span, target = _own(rolls, "range"), _own(rolls, "target")
    area = target["template"] if rolls.activity else target
    reach = {"self": 0, "touch": TOUCH}.get(span["units"].word)
    spell = Spell(
        name,
        identifier(item).text,
        data["level"].number(),
        _spell_parts(rolls, gathered.level),
        _feet(actor, span["value"], span["units"]) if reach is None else reach,
        area["type"].word,
        _feet(actor, area["size"] or area["value"], area["units"]),
        has_property(item, "concentration"),
        data["description.value"].text,
        half=on_save == "half" if on_save else None,
        limited=data["uses.max"].text not in ("", "0"),
    )
    counted = re.match("creature|ally|enemy|willing|object|any", target["type"].word)
    count = target["value"] if counted else target["affects.count"]
    spell.count = int(parse_dice(rolls.dice(count.text) or "0").mean)
    if rolls.way in ATTACK_WAYS:
        spell.attack, spell.melee = rolls.to_hit, rolls.way.startswith("m")
    elif rolls.save in actor.mods:
        spell.save, spell.dc = rolls.save, rolls.dc
    ability = gathered.spell(spell)
    if useful[1:]:
        gathered.leave_part(name, "the rolls after the first")
    return ability
