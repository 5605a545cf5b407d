"""Characters and monsters from Foundry VTT's dnd5e, versions 1 to 6."""

from voidsail import limits
from voidsail.exchange import figures, stat_lines
from voidsail.exchange.contents import Notices
from voidsail.exchange.figures import Figures
from voidsail.exchange.foundry.abilities import feature_names, read_abilities
from voidsail.exchange.foundry.actor import Actor, feet
from voidsail.exchange.foundry.armour import armour_class
from voidsail.exchange.foundry.attacks import read_attacks
from voidsail.exchange.foundry.effects import identifier, system
from voidsail.exchange.roster.cells import PHYSICAL
from voidsail.exchange.tree import Node
from voidsail.model.files.sheets import CreatureSheet
from voidsail.model.traits import ABILITIES, DAMAGE_TYPES, LEVELS, SKILLS, modifier, skill_field

_SHORT_SKILLS = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
_SKILLS = dict(zip(_SHORT_SKILLS.split(), SKILLS, strict=True))


def read_creature(document: Node, notices: Notices) -> CreatureSheet:
    actor = Actor(document, notices)
    pc = document["type"].word == "character"
    limits.within(len(actor.items("class")), 0, LEVELS[1], "the number of classes")
    classes = _classes(actor) if pc else []
    level = sum(part["level"] for part in classes) if pc else actor.number("details.cr")
    proficiency = int(actor.changed("attributes.prof", figures.proficiency(level)))
    actor.known |= dict.fromkeys(("prof", "attributes.prof"), proficiency)
    actor.known |= dict.fromkeys(("details.level", "details.cr"), level)
    actor.known |= {f"classes.{part['name'].replace(' ', '-')}.levels": part["level"] for part in classes}
    _read_scales(actor, level)
    scores = {short: max(1, actor.number(f"abilities.{short}.value", 10)) for short in ABILITIES}
    unstated = [short for short in ABILITIES if not actor.system[f"abilities.{short}.value"]]
    figures.check_scores(unstated, notices)
    mods = {short: modifier(score) for short, score in scores.items()}
    actor.mods, actor.proficiency = mods, proficiency
    actor.known |= {f"abilities.{short}.mod": mod for short, mod in mods.items()}
    actor.known |= {f"abilities.{short}.value": score for short, score in scores.items()}
    traits: Figures = {ABILITIES[short]: score for short, score in scores.items()}
    traits |= _rolls(actor) | _speeds(actor)
    traits |= {
        "max_hp": _hit_points(actor),
        "ac": armour_class(actor),
        "size": actor.size,
        "type": _type(actor, pc),
        "classes": classes,
        "proficiency": None if pc and proficiency == figures.proficiency(level) else proficiency,
        "evasion": "evasion" in feature_names(actor) or None,
    }
    resist, immune, vulnerable = (_unconditional(actor, key) for key in ("dr", "di", "dv"))
    traits |= figures.defences(resist, immune, actor.words("traits.ci.value"), vulnerable)
    casting = actor.word("attributes.spellcasting")
    if actor.items("spell") and casting in mods:
        traits["spell_attack"] = mods[casting] + proficiency + actor.bonus("bonuses.rsak.attack")
    if not pc and actor.items("spell"):
        caster_level = actor.number("attributes.spell.level") or actor.number("details.spellLevel")
        traits |= {"spellcaster": True, "caster_level": caster_level or None}
    if 0 < actor.system["attributes.hp.value"].number() < traits["max_hp"]:
        notices.ignored.append("its present wounds")
    traits |= {} if pc else read_attacks(actor)
    gathered = read_abilities(actor) if pc else None
    notices.ignored.append("other features" if pc else "spells and features")
    actor.report_unread()
    features = [system(item)["description.value"].text for item in actor.items("feat", "race")]
    sheet = figures.creature_sheet(document["name"].text, traits, notices, features, pc)
    return gathered.added_to(sheet) if gathered else sheet


def _read_scales(actor: Actor, level: int) -> None:
    """Tell the actor the number or the dice that each `@scale.class.name` has reached."""
    levels = {identifier(item).word: system(item)["levels"].number(1) for item in actor.items("class")}
    for item in actor.items("class", "subclass", "race", "background", "feat"):
        owner = identifier(item).word
        reached = min(levels.get(system(item)["classIdentifier"].word or owner, level), LEVELS[1])
        for step in system(item)["advancement"].each():
            if step["type"].word != "scalevalue":
                continue
            name = f"scale.{owner}.{(step['configuration.identifier'] or step['title']).word}"
            rows = [step[f"configuration.scale.{number}"] for number in range(reached, -1, -1)]
            if step["configuration.type"].word != "dice":
                if (value := next(filter(None, (row["value"] for row in rows)), Node(0))).numeric:
                    actor.known |= dict.fromkeys((name, f"{name}.value"), value.fraction())
            elif row := next((row for row in rows if row["faces"] or row["die"]), None):
                die = "d" + (row["faces"] or row["die"]).word[:4]
                actor.dice |= {name: (row["number"] or row["n"]).word[:4] + die, f"{name}.die": die}


# What an item says of the books that it comes from. It has no bearing on our own rule sets.
_NEWER_BOOKS = "2024"


def _modern(actor: Actor) -> bool:
    """Whether the actor uses the 2024 rules. That is a setting of its world, so only its items can tell."""
    feats = [item for item in actor.items("feat") if item["name"].word == "alert"]
    stated = (system(item)["source.rules"].text for item in feats + actor.items("class", "feat"))
    if (rules := next(filter(None, stated), None)) is None and actor.version >= 4:
        actor.notices.assumed.append("the 2024 rules for its initiative")
    return rules == _NEWER_BOOKS if rules else actor.version >= 4


def _rolls(actor: Actor) -> Figures:
    """The actor's saves, skills and initiative. One who `dabbles` adds half proficiency when untrained."""
    mods, proficiency = actor.mods, actor.proficiency
    jack, athlete, alert = map(actor.has, ("jackOfAllTrades", "remarkableAthlete", "initiativeAlert"))
    modern = (jack or athlete or alert) and _modern(actor)

    def check(ability: str, training: float, *, dabbles: bool) -> int:
        share = int(training * proficiency)
        if training < 1 and athlete and not modern and ability in ("str", "dex", "con"):
            share = -(-proficiency // 2)
        elif training < 1 and dabbles:
            share = proficiency // 2
        bonus = actor.bonus(f"abilities.{ability}.bonuses.check", "bonuses.abilities.check")
        return mods[ability] + share + bonus

    def ability(path: str, usual: str) -> str:
        return stated if (stated := actor.word(path)) in mods else usual

    found: Figures = {"save_bonus": actor.bonus("bonuses.abilities.save")}
    found["check_bonus"] = actor.bonus("bonuses.abilities.check")
    plain = {short: check(short, 0, dabbles=jack and not modern) for short in mods}
    if own := [short.title() for short in mods if plain[short] != mods[short] + found["check_bonus"]]:
        actor.notices.ignored.append(f"more on a plain check of {', '.join(own)}, which its skills have")
    for short, mod in mods.items():
        trained = max(actor.has("diamondSoul"), actor.fraction(f"abilities.{short}.proficient"))
        bonus = actor.bonus(f"abilities.{short}.bonuses.save")
        found[f"{short}_save"] = mod + int(trained * proficiency) + bonus
    for short, skill in _SKILLS.items():
        path = f"skills.{short}"
        base = check(ability(f"{path}.ability", SKILLS[skill]), actor.fraction(f"{path}.value"), dabbles=jack)
        found[skill_field(skill)] = base + actor.bonus(f"{path}.bonuses.check", "bonuses.abilities.skill")
    init = check(ability("attributes.init.ability", "dex"), alert and modern, dabbles=jack and not modern)
    # Before 2.0 the player's own bonus was `value`, and `bonus` a total that held it.
    extra = actor.bonus("attributes.init.bonus")
    extra = actor.bonus("attributes.init.value") or extra
    return found | {"initiative": init + extra + 5 * (alert and not modern)}


def _classes(actor: Actor) -> list[Figures]:
    subclasses = {system(item)["classIdentifier"].word: item["name"].text for item in actor.items("subclass")}
    found = []
    for item in actor.items("class"):
        name = identifier(item)
        subclass = subclasses.get(name.word, system(item)["subclass"].text)
        found.append(figures.class_level(name.text, system(item)["levels"].number(1), subclass))
    return found


def _hit_points(actor: Actor) -> int:
    if actor.system["attributes.hp.max"].number():
        # A stated maximum replaces the bonuses. They are read only so that no notice calls them unread.
        actor.bonus("attributes.hp.bonuses.level", "attributes.hp.bonuses.overall")
        return actor.number("attributes.hp.max")
    rolls = [roll for item in actor.items("class") for roll in _hit_dice(system(item), actor.notices)]
    level = sum(system(item)["levels"].number(1) for item in actor.items("class"))
    total = sum(max(1, roll + actor.mods["con"]) for roll in rolls)
    total += actor.bonus("attributes.hp.bonuses.level") * level + actor.bonus("attributes.hp.bonuses.overall")
    return int(actor.changed("attributes.hp.max", total))


def _hit_dice(item: Node, notices: Notices) -> list[int]:
    """What each level of a class gave, before Constitution."""
    die = (item["hd.denomination"] or item["hitDice"]).first_number(6)
    level = item["levels"].number(1)
    limits.within(level, *LEVELS, "a class level")
    steps = item["advancement"].each()
    chosen = next((step["value"] for step in steps if step["type"].word == "hitpoints"), None)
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
    return figures.creature_type_in((stated["custom"] if custom else stated["value"] or stated).text)


def _unconditional(actor: Actor, key: str) -> set[str]:
    """The damage types that always count under `dr`, `di` or `dv`: resistance, immunity, vulnerability."""
    kinds, bypasses = actor.words(f"traits.{key}.value"), actor.words(f"traits.{key}.bypasses")
    if bypasses or "physical" in kinds:
        actor.notices.ignored.append("defences that only some weapons meet")
    if actor.at(f"traits.{key}.custom"):
        actor.notices.ignored.append("defences in free text")
    kinds = set(DAMAGE_TYPES) if "all" in kinds else kinds
    return kinds.difference(PHYSICAL) if bypasses else kinds


def _speeds(actor: Actor) -> Figures:
    if not actor.system["attributes.movement"] and actor.system["attributes.speed"]:
        texts = (actor.at(f"attributes.speed.{part}").text for part in ("value", "special"))
        return stat_lines.speeds(", ".join(filter(None, texts)), actor.notices)
    race = next((system(item)["movement"] for item in actor.items("race")), Node(None))
    units = actor.at("attributes.movement.units") or race["units"]
    times = actor.fraction("attributes.movement.multiplier", 1)
    bonus, speeds = actor.bonus("attributes.movement.bonus"), {}
    for trait, way in (("speed", "walk"), ("fly", "fly"), ("swim", "swim")):
        path = f"attributes.movement.{way}"
        stated = actor.at(path) or race["speeds"][way] or race[way]
        speed = actor.changed(path, actor.formula(stated) or 0)
        actor.known[path] = actor.known[f"attributes.movement.speeds.{way}"] = speed
        actor.known.setdefault("attributes.movement.speed", speed)
        if speed or stated.numeric or way != "walk":
            speeds[trait] = max(0, feet(Node((speed + bonus) * times), units)) if speed else 0
    return speeds
