"""Characters and monsters from Foundry VTT's dnd5e, versions 1 to 5."""

from voidsail import limits
from voidsail.exchange import figures
from voidsail.exchange.contents import Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.foundry.actor import Actor, feet
from voidsail.exchange.foundry.effects import system
from voidsail.exchange.roster.cells import PHYSICAL
from voidsail.exchange.tree import Node
from voidsail.model.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, LEVELS, modifier


def read_creature(document: Node, notices: Notices) -> CreatureSheet:
    actor = Actor(document, notices)
    pc = document["type"].word == "character"
    scores = {short: max(1, actor.number(f"abilities.{short}.value", 10)) for short in ABILITIES}
    figures.check_scores(
        [short for short in ABILITIES if not actor.system[f"abilities.{short}.value"]], notices
    )
    mods = {short: modifier(score) for short, score in scores.items()}
    limits.within(len(actor.items("class")), 0, LEVELS[1], "the number of classes")
    classes = _classes(actor) if pc else []
    level = sum(part["level"] for part in classes) if pc else actor.number("details.cr")
    proficiency = figures.proficiency(level)
    actor.known = {"prof": proficiency, "attributes.prof": proficiency, "details.level": level}
    actor.known |= {f"abilities.{short}.mod": mod for short, mod in mods.items()}
    actor.known |= {f"classes.{part['name'].replace(' ', '-')}.levels": part["level"] for part in classes}

    def save(short: str) -> int:
        trained = actor.has("diamondSoul") or actor.number(f"abilities.{short}.proficient")
        bonus = actor.bonus(f"abilities.{short}.bonuses.save", "bonuses.abilities.save", formulas=False)
        return mods[short] + trained * proficiency + bonus

    def skill(short: str) -> int:
        stated = actor.system[f"skills.{short}.value"].fraction()
        trained = actor.changed(f"skills.{short}.value", int(stated)) or stated
        bonuses = (f"skills.{short}.bonuses.check", "bonuses.abilities.skill", "bonuses.abilities.check")
        return mods["wis"] + int(trained * proficiency) + actor.bonus(*bonuses)

    traits: Figures = {ABILITIES[short]: score for short, score in scores.items()}
    traits |= {
        "max_hp": _hit_points(actor, mods["con"]),
        "con_save": save("con"),
        "dex_save": save("dex"),
        "ac": _armour_class(actor, mods),
        "size": actor.size,
        "type": _type(actor, pc),
        "classes": classes,
        "initiative": mods["dex"] + actor.bonus("attributes.init.bonus", "bonuses.abilities.check"),
        "proficiency": None if pc else proficiency,
        "survival": skill("sur"),
        "medicine": skill("med"),
    }
    traits |= _speeds(actor)
    traits |= figures.defences(_always(actor, "dr"), _always(actor, "di"), actor.words("traits.ci.value"))
    casting = actor.word("attributes.spellcasting")
    if actor.items("spell") and casting in mods:
        traits["spell_attack"] = mods[casting] + proficiency + actor.bonus("bonuses.rsak.attack")
    if not pc and actor.items("spell"):
        caster_level = actor.number("attributes.spell.level") or actor.number("details.spellLevel")
        traits |= {"spellcaster": True, "caster_level": caster_level or None}
    if 0 < actor.system["attributes.hp.value"].number() < traits["max_hp"]:
        notices.ignored.append("its present wounds")
    notices.ignored.append("attacks, spells and features")
    features = [system(item)["description.value"] for kind in ("feat", "race") for item in actor.items(kind)]
    return figures.creature_sheet(document["name"].text, traits, pc, notices, features)


def _classes(actor: Actor) -> list[Figures]:
    subclasses = {system(item)["classIdentifier"].word: item["name"].text for item in actor.items("subclass")}
    found = []
    for item in actor.items("class"):
        name = system(item)["identifier"] or item["name"]
        subclass = subclasses.get(name.word, system(item)["subclass"].text)
        found.append(figures.class_level(name.text, system(item)["levels"].number(1), subclass))
    return found


def _hit_points(actor: Actor, constitution: int) -> int:
    if actor.system["attributes.hp.max"].number():
        return actor.number("attributes.hp.max")
    rolls = [roll for item in actor.items("class") for roll in _hit_dice(system(item), actor.notices)]
    level = sum(system(item)["levels"].number(1) for item in actor.items("class"))
    total = sum(max(1, roll + constitution) for roll in rolls)
    total += actor.bonus("attributes.hp.bonuses.level") * level + actor.bonus("attributes.hp.bonuses.overall")
    return actor.changed("attributes.hp.max", total)


def _hit_dice(item: Node, notices: Notices) -> list[int]:
    """What each level of a class gave, before Constitution."""
    die = next(iter((item["hd.denomination"] or item["hitDice"]).numbers_in_text()), 6)
    level = item["levels"].number(1)
    limits.within(level, *LEVELS, "a class level")
    chosen = next(
        (step["value"] for step in item["advancement"].each() if step["type"].word == "hitpoints"), None
    )
    if not chosen:
        notices.assumed.append("average hit points for a class that records none")
        return [die // 2 + 1] * level
    rolls = [chosen[str(number)] for number in range(1, level + 1)]
    if not all(rolls):
        notices.assumed.append("no hit points for a level that records none")
    fixed = {"max": die, "avg": die // 2 + 1}
    return [fixed[roll.word] if roll.word in fixed else roll.number() for roll in rolls if roll]


def _type(actor: Actor, pc: bool) -> str:
    if pc:
        stated = next((system(race)["type"] for race in actor.items("race")), Node(None))
    else:
        stated = actor.system["details.type"]
    custom = stated["value"].word == "custom"
    return figures.type_in((stated["custom"] if custom else stated["value"] or stated).text)


def _always(actor: Actor, key: str) -> set[str]:
    """The damage types under `dr` or `di` that nothing gets past."""
    kinds = actor.words(f"traits.{key}.value")
    if actor.words(f"traits.{key}.bypasses") or "physical" in kinds:
        actor.notices.ignored.append("defences that only some weapons meet")
    if actor.system[f"traits.{key}.custom"]:
        actor.notices.ignored.append("defences in free text")
    return kinds.difference(PHYSICAL) if actor.words(f"traits.{key}.bypasses") else kinds


def _speeds(actor: Actor) -> Figures:
    own = actor.system["attributes.movement"]
    race = next((system(item)["movement"] for item in actor.items("race")), Node(None))
    units = own["units"] or race["units"]
    speeds = {}
    for trait, way in (("speed", "walk"), ("fly", "fly"), ("swim", "swim")):
        stated, path = own[way] or race[way], f"attributes.movement.{way}"
        actor.known[path] = actor.changed(path, stated.number() if stated.numeric else actor.plain(stated))
        if speed := actor.known[path]:
            # The fraction matters in metres.
            fraction = stated.fraction() % 1 if stated.numeric else 0
            speed += actor.bonus("attributes.movement.bonus")
            speeds[trait] = max(0, feet(Node(speed + fraction), units))
        elif stated.numeric:
            speeds[trait] = 0
    return speeds


def _armour_class(actor: Actor, mods: dict[str, int]) -> int:
    stated, method = actor.system["attributes.ac"], actor.word("attributes.ac.calc")
    if method in ("flat", ""):
        flat = (stated["flat"] or stated["value"]).number(10 + mods["dex"])
        return actor.changed("attributes.ac.flat", flat)
    worn, agility, shield = 10, mods["dex"], 0
    for item in map(system, actor.items("equipment")):
        kind, armour = (item["type.value"] or item["armor.type"]).word, item["armor"]
        if item["equipped"].value and kind in ("light", "medium", "heavy", "shield"):
            value = armour["value"].number() + actor.plain(armour["magicalBonus"])
            if kind == "shield":
                shield = value
            else:
                worn, agility = value, 0 if kind == "heavy" else min(mods["dex"], armour["dex"].number(99))
    actor.known |= {"attributes.ac.armor": worn, "attributes.ac.dex": agility}
    bases = {
        "natural": actor.number("attributes.ac.flat", 10),
        "mage": 13 + mods["dex"],
        "draconic": 13 + mods["dex"],
        "unarmoredmonk": 10 + mods["dex"] + mods["wis"],
        "unarmoredbarb": 10 + mods["dex"] + mods["con"],
        "unarmoredbard": 10 + mods["dex"] + mods["cha"],
    }
    if method == "custom":
        bases[method] = actor.plain(actor.latest("attributes.ac.formula")) or worn + agility
    return bases.get(method, worn + agility) + shield + actor.bonus("attributes.ac.bonus")
