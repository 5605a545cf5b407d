"""A Foundry creature's armour class."""

from voidsail.errors import quoted
from voidsail.exchange.foundry.actor import Actor
from voidsail.exchange.foundry.effects import attuned, system

_AC = "attributes.ac."
_KINDS = ("light", "medium", "heavy", "natural", "shield")


def _worn(actor: Actor, dexterity: int) -> tuple[int | None, int, int]:
    """The armour class of what is worn, the Dexterity bonus that it allows, and the shield's bonus."""
    worn, dex_bonus, shield = None, dexterity, 0
    for item in map(system, actor.items("equipment")):
        kind, armour = (item["type.value"] or item["armor.type"]).word, item["armor"]
        if item["equipped"].value and kind in _KINDS and armour["value"]:
            magic = attuned(item) and (item["properties"].value is None or "mgc" in item["properties"].words)
            value = armour["value"].number() + (actor.plain(armour["magicalBonus"]) if magic else 0)
            if kind == "shield":
                shield = value
            else:
                worn, dex_bonus = value, 0 if kind == "heavy" else min(dexterity, armour["dex"].number(99))
    return worn, dex_bonus, shield


def armour_class(actor: Actor) -> int:
    """An override or flat figure; else the best of the actor's ways to work it out, plus its bonuses."""
    mods, method, calcs = actor.mods, actor.word(_AC + "calc"), actor.words(_AC + "calcs")
    worn, dex_bonus, shield = _worn(actor, mods["dex"])
    extra, least = actor.bonus(_AC + "bonus", _AC + "cover", _AC + "shield"), actor.bonus(_AC + "min")
    if (override := actor.latest(_AC + "override")) or method == "flat":
        return actor.plain(override) if override else actor.number(_AC + "flat", 10)
    if not (method or calcs or actor.at(_AC + "formulas") or actor.version >= 6):
        # Before 1.4 it was a bare figure, perhaps with a footnote, and armour was an effect on it.
        stated = (actor.at(_AC + "flat") or actor.at(_AC + "value")).first_number(10 + mods["dex"])
        return int(actor.changed(_AC + "value", stated)) + extra
    armour, bare = int(actor.changed(_AC + "armor", worn or 10)), 10 + mods["dex"]
    actor.known |= {
        _AC + "armor": armour,
        _AC + "dex": dex_bonus,
        _AC + "base": armour + dex_bonus,
        _AC + "flat": actor.number(_AC + "flat"),
    }
    # Each way to work it out, and whether dnd5e 6 allows it with what is worn.
    ways = {
        "default": (armour + dex_bonus, True),
        "armored": (armour + dex_bonus, worn is not None),
        "unarmored": (bare, worn is None),
        "natural": (actor.number(_AC + "flat", 10), True),
        "mage": (bare + 3, worn is None),
        "draconic": (bare + 3, worn is None),
        "unarmoredmonk": (bare + mods["wis"], worn is None and not shield),
        "unarmoredbarb": (bare + mods["con"], worn is None),
        "unarmoredbard": (bare + mods["cha"], worn is None and not shield),
    }
    actor.notices.ignored += [
        f"the armour class {quoted(way)}" for way in sorted({method, *calcs} - {*ways, "", "custom"})
    ]
    bases = [base for way, (base, allowed) in ways.items() if (way in calcs and allowed) or way == method]
    custom = [actor.latest(_AC + "formula")] if method == "custom" else []
    added = [change for _, change in actor.changes(_AC + "formulas")]
    custom += [change for change in added if not isinstance(change.value, dict)]
    has = {"armored": worn is not None, "shielded": bool(shield)}
    for listed in actor.at(_AC + "formulas").each() + added:
        if all(listed[need].value in (None, has[need]) for need in has):
            custom.append(listed["formula"])
    best = max(filter(None, [*bases, *map(actor.plain, custom)]), default=armour + dex_bonus)
    total = int(actor.changed(_AC + "base", best)) + shield + extra
    return int(actor.changed(_AC + "value", max(least, total)))
