"""The JSON formats, on invented characters whose figures are worked out by hand."""

import json

import pytest

from tests.exchange import made_up, test_monsters
from tests.exchange.made_up import effect, grant
from voidsail.errors import Refusal
from voidsail.exchange.foundry.formulas import evaluate
from voidsail.exchange.reading import read_all, read_sheets
from voidsail.model.files.file import File
from voidsail.model.traits import ClassLevel, Traits
from voidsail.rules.combat.crews import initiative


def file(document):
    return File("it.json", json.dumps(document).encode())


def traits(document):
    (sheet,) = read_sheets(file(document)).creatures
    return sheet.applied_to(Traits())


def test_a_foundry_multiclass_character():
    tamsin = traits(made_up.foundry_character())
    assert tamsin.classes == (ClassLevel("fighter", 3), ClassLevel("wizard", 2))
    assert (tamsin.max_hp, tamsin.save("con"), tamsin.save("dex"), tamsin.size) == (30, 4, 2, "small")


def test_foundry_hit_points_are_at_least_one_a_level_before_bonuses():
    actor = made_up.foundry_character()
    actor["system"]["abilities"]["con"]["value"] = 6
    actor["system"]["attributes"]["hp"]["bonuses"] = {"level": "+1", "overall": "3"}
    actor["effects"] = [effect("system.attributes.hp.bonuses.level", 2, "2")]
    assert traits(actor).max_hp == (8 + 4 + 1 + 2 + 2) + 3 * 5 + 3


@pytest.mark.parametrize(
    ("state", "flags", "version", "constitution"),
    [
        ({"equipped": True, "attunement": "required", "attuned": True}, {}, "3.2.0", 19),
        ({"equipped": True, "attunement": 2}, {}, "3.0.0", 19),
        ({"properties": ["mgc"]}, {}, None, 19),
        ({"equipped": True, "attunement": 1}, {}, "3.0.0", 12),
        ({"equipped": True, "attunement": "required"}, {}, "3.2.0", 12),
        ({"equipped": False}, {}, "3.2.0", 12),
        ({}, {"disabled": True}, "3.2.0", 12),
        ({}, {"transfer": False}, "3.2.0", 12),
        ({}, {}, "2.4.1", 12),
    ],
)
def test_when_a_foundry_item_s_effect_counts(state, flags, version, constitution):
    actor = made_up.foundry_character() | {"_stats": {"systemVersion": version}}
    amulet = effect("system.abilities.con.value", 4, "19", **flags)
    actor["items"].append({"type": "equipment", "system": state, "effects": [amulet]})
    assert (traits(actor).constitution, traits(actor).max_hp) == (
        constitution,
        {19: 45, 12: 30}[constitution],
    )


def test_foundry_saves_count_plain_numbers_and_name_the_rest():
    actor = made_up.foundry_character()
    actor["system"]["abilities"]["dex"]["bonuses"] = {"save": "+2"}
    actor["effects"] = [effect("system.bonuses.abilities.save", 2, by) for by in ("+1", "1d4")]
    assert (traits(actor).save("con"), traits(actor).save("dex")) == (5, 5)
    assert "1d4" in read_sheets(file(actor)).ignored[0]


def test_foundry_defences_are_those_that_always_hold():
    actor = made_up.foundry_character()
    actor["system"]["traits"]["dr"] = {"value": ["slashing", "fire", "physical"], "bypasses": ["mgc"]}
    actor["effects"] = [
        effect("system.traits.dr.value", 2, "cold"),
        effect("data.traits.di.value", 2, "acid"),
    ]
    assert (traits(actor).resist, traits(actor).immune) == (("cold", "fire"), ("acid",))


def test_a_foundry_race_or_an_old_type_text_can_stop_breath():
    actor = made_up.foundry_character()
    actor["items"].append({"type": "race", "system": {"type": {"value": "construct"}}})
    assert not traits(actor).breathes
    old = made_up.foundry_character()["system"] | {"details": {"type": "Undead (shapechanger)", "cr": 9}}
    monster = traits({"name": "Wight", "type": "npc", "data": old})
    assert (monster.breathes, monster.eats, monster.save("con"), monster.classes) == (False, False, 5, ())


def test_a_foundry_ship_and_both_ways_of_writing_a_weapon():
    (ship,) = read_sheets(file(made_up.foundry_ship())).ships
    hull = ship.hull
    assert (hull.hp, hull.threshold, hull.ac, hull.max_crew, hull.keel, hull.fly) == (210, 10, 14, 30, 80, 40)
    arms = [(m.name, m.weapon.attack, m.weapon.damage, m.weapon.long_range_ft) for m in ship.weapons]
    assert arms == [("Bolter", 6, "3d10+2", 480)] * 2 + [("Lobber", 5, "5d10", 1200)]


def test_a_wildjammer_ship_goes_by_its_size_and_flags():
    document = made_up.foundry_ship() | {"flags": {"wjmais": {"crew": {"min": 4, "max": 12}}}}
    document["system"]["attributes"]["ac"]["calc"] = "wildjammer"
    ram = {"damage": {"parts": [["(@ship.ram.dice)d10", "piercing"]]}}
    gun = {"damage": {"parts": [["2d8", "fire"]]}, "properties": ["cr3", "hpl"], "range": {"value": 2000}}
    arms = {"Ram": ram, "Ram (RSR)": ram, "Gun": gun}
    document["items"] = [{"name": name, "type": "weapon", "system": stated} for name, stated in arms.items()]
    (ship,) = read_sheets(file(document)).ships
    assert (ship.hull.ac, ship.hull.max_crew, ship.hull.keel, ship.hull.fly) == (16, 12, None, None)
    ram, gun = (mounted.weapon for mounted in ship.weapons)
    assert (ram.damage, ram.special, gun.crew, gun.mount, gun.max_hexes) == (
        "4d10",
        "piercing-ram",
        3,
        "large",
        4,
    )


def test_the_last_line_for_an_actor_in_a_pack_holds():
    lines = [
        made_up.foundry_ship() | {"_id": key, "name": name} for key, name in zip("aba", "XYZ", strict=True)
    ]
    pack = File("ships.db", "\n".join(map(json.dumps, lines)).encode())
    assert [ship.name for ship in read_sheets(pack).ships] == ["Z", "Y"]


def test_a_namesake_in_a_pack_takes_no_other_actor_s_name():
    names = ["Guard", "Guard", "Guard (2)"]
    lines = [made_up.foundry_ship() | {"_id": str(key), "name": name} for key, name in enumerate(names)]
    pack = File("ships.db", "\n".join(map(json.dumps, lines)).encode())
    assert [ship.name for ship in read_sheets(pack).ships] == ["Guard", "Guard (3)", "Guard (2)"]


@pytest.mark.parametrize("wrap", [lambda it: it, lambda it: {"data": it}, lambda it: {"character": it}])
def test_a_second_class_gives_no_saves_on_beyond(wrap):
    quill = traits(wrap(made_up.beyond_character()))
    assert (quill.max_hp, quill.save("dex"), quill.save("con"), quill.size) == (25, 5, 1, "small")


def test_beyond_hit_points():
    character = made_up.beyond_character() | {"preferences": {"hitPointType": 1}, "bonusHitPoints": 2}
    character["modifiers"]["class"].append(grant("bonus", "hit-points-per-level", 1, source=2))
    character["modifiers"]["feat"].append(grant("bonus", "hit-points-per-level", 2))
    assert traits(character).max_hp == (8 + 5 + 5 + 4 + 4) + 5 + 2 + 2 + 10
    assert traits(character | {"overrideHitPoints": 77}).max_hp == 77


def test_beyond_scores():
    character = made_up.beyond_character() | {"bonusStats": [{"id": 6, "value": 1}]}
    character["modifiers"]["race"] = [grant("bonus", "charisma-score", 6), grant("set", "dexterity-score", 9)]
    character["modifiers"]["feat"] = [grant("set", "strength-score", 19), grant("set", "wisdom-score", 19)]
    quill = traits(character | {"overrideStats": [{"id": 5, "value": 7}]})
    assert (quill.charisma, quill.dexterity, quill.strength, quill.wisdom) == (21, 14, 19, 7)
    character["background"] = {"definition": {"grantedFeats": [{"name": "Ability Scores", "featIds": [9]}]}}
    assert traits(character).charisma == 17


@pytest.mark.parametrize(
    ("equipped", "attuned", "restriction", "save"),
    [(True, True, "", 6), (False, True, "", 5), (True, False, "", 5), (True, True, "against spells", 5)],
)
def test_when_a_beyond_item_counts(equipped, attuned, restriction, save):
    character = made_up.beyond_character()
    character["inventory"] = [
        {"equipped": equipped, "isAttuned": attuned, "definition": {"id": 7, "canAttune": True}}
    ]
    character["modifiers"]["item"] = [grant("bonus", "saving-throws", 1, source=7, restriction=restriction)]
    assert traits(character).save("dex") == save


def test_beyond_hand_edits():
    edits = [(38, "2", 9), (41, "3", 3), (39, "3", 1), (40, "3", 2)]
    values = [{"typeId": kind, "valueId": about, "value": value} for kind, about, value in edits]
    quill = traits(made_up.beyond_character() | {"characterValues": values})
    assert (quill.save("dex"), quill.save("con")) == (9, 1 + 3 + 1 + 2)


def test_5etools_copies_and_a_missing_base():
    sheets = read_sheets(file(made_up.bestiary()))
    elder, drowned, imp = (sheet.applied_to(Traits()) for sheet in sheets.creatures)
    assert (imp.type, imp.size, imp.save("dex"), imp.ac, imp.breathes) == ("fey", "small", 6, 13, True)
    assert (drowned.save("dex"), drowned.resist, drowned.breathes) == (2, ("cold",), False)
    assert (elder.max_hp, elder.resist, elder.breathes) == (18, ("acid", "cold"), False)
    assert "Stray: it is a copy of 'Far Imp'" in sheets.ignored[-1]
    (skua,) = sheets.ships
    darter = skua.weapons[1].weapon
    assert (skua.hull.max_crew, darter.attack, darter.long_range_ft, darter.damage_type) == (
        8,
        4,
        1200,
        "fire",
    )


def test_a_copy_finds_its_base_in_another_file():
    with pytest.raises(Refusal, match="import both files"):
        read_sheets(file(made_up.bestiary()), ["stray"])
    other = {"monster": [{"name": "Far Imp", "source": "Y", "hp": {"special": "40 + 10 for each level"}}]}
    first, second = read_all([file(made_up.bestiary()), file(other)], ["stray"])
    assert ([sheet.traits["max_hp"] for sheet in first.creatures], second.creatures) == ([40], ())


def test_a_copy_finds_its_base_however_it_is_spelt():
    copy = {"name": "Twin", "_copy": {"name": "far\u00a0IMP", "source": "y."}}
    monsters = [copy, {"name": "Far Imp", "source": "Y", "hp": {"average": 9}}]
    assert read_sheets(file({"monster": monsters}), ["twin"]).creatures[0].traits["max_hp"] == 9


def test_a_large_bestiary_needs_a_pick():
    many = file({"monster": [{"name": f"Imp {number}", "hp": {"average": 5}} for number in range(300)]})
    with pytest.raises(Refusal, match="--pick"):
        read_sheets(many)
    with pytest.raises(Refusal, match="did you mean"):
        read_sheets(many, ["Ipm 7"])
    assert [sheet.name for sheet in read_sheets(many, ["imp 7"]).creatures] == ["Imp 7"]
    assert len(read_sheets(many, ["*"]).creatures) == 300


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "x",\n}', "not valid JSON at line [12]"),
        ('{"spell": [1]}', "seems to be"),
        ('{"monster": [{"name": "A", "con": "lots"}]}', "A: 'monster.0.con' should be a number"),
        ('{"monster": [{"name": "A", "_copy": {"name": "A"}}]}', "copy of itself"),
        ('{"vehicle": [{"name": "A", "vehicleType": "INFWAR"}]}', "not a ship"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(Refusal, match=message):
        read_sheets(File("it.json", text.encode()))


def test_effects_as_foundry_14_writes_them():
    actor = made_up.foundry_character()
    changes = [
        ("abilities.con.value", "upgrade", 19),
        ("abilities.con.value", "add", 2),
        ("bonuses.abilities.save", "subtract", "1"),
        ("traits.dr.value", "add", "cold"),
        ("traits.dr.value", "subtract", "fire"),
    ]
    made = [{"key": f"system.{key}", "type": mode, "value": value} for key, mode, value in changes]
    actor["effects"] = [{"system": {"changes": made}}]
    tamsin = traits(actor)
    assert (tamsin.constitution, tamsin.max_hp, tamsin.save("con"), tamsin.resist) == (19, 45, 6, ("cold",))


@pytest.mark.parametrize(("equipped", "save"), [(True, 5), (False, 4)])
def test_an_effect_copied_from_an_old_item_ends_when_it_is_taken_off(equipped, save):
    actor = made_up.foundry_character() | {"_stats": {"systemVersion": "2.4.1"}}
    actor["items"].append({"_id": "ring", "type": "equipment", "system": {"equipped": equipped}})
    actor["effects"] = [effect("system.bonuses.abilities.save", 2, "+ 1", origin="Actor.me.Item.ring")]
    assert traits(actor).save("con") == save


@pytest.mark.parametrize(
    "more",
    [
        {"flags": {"dnd5e": {"diamondSoul": True}}},
        {"effects": [effect("flags.dnd5e.diamondSoul", 5, "true")]},
    ],
)
def test_a_foundry_monk_s_flag_trains_every_save(more):
    tamsin = traits(made_up.foundry_character() | more)
    assert (tamsin.save("con"), tamsin.save("dex")) == (1 + 3, 2 + 3)


def test_foundry_formulas_count_as_on_the_sheet():
    actor = made_up.foundry_character()
    actor["system"]["attributes"]["movement"] = {"walk": 25, "swim": "@attributes.movement.walk - 5"}
    actor["effects"] = [
        effect("system.attributes.hp.bonuses.overall", 2, "@classes.wizard.levels + 2 * @details.level"),
        effect("system.attributes.ac.calc", 5, "custom"),
        effect("system.attributes.ac.formula", 5, "13 + @abilities.dex.mod + @abilities.str.mod"),
        effect("system.attributes.movement.fly", 4, "@attributes.movement.walk"),
        effect("system.attributes.movement.bonus", 2, "10"),
        effect("system.bonuses.abilities.save", 2, "@abilities.cha.mod"),
    ]
    tamsin = traits(actor)
    assert (tamsin.max_hp, tamsin.ac, tamsin.save("con")) == (30 + 2 + 10, 13 + 2 - 1, 7)
    assert (tamsin.speed, tamsin.fly, tamsin.swim) == (35, 35, 30)


def test_metres_become_feet():
    actor, ship = made_up.foundry_character(), made_up.foundry_ship()
    actor["system"]["attributes"]["movement"] = {"walk": 7.5, "units": "m"}
    ship["system"]["attributes"]["movement"] = {"fly": 12, "units": "m"}
    ship["system"]["traits"]["keel"] = {"value": 27, "units": "m"}
    ship["items"][0]["system"]["range"] = {"value": 36, "long": 144, "units": "m"}
    (sheet,) = read_sheets(file(ship)).ships
    assert (traits(actor).speed, sheet.hull.fly, sheet.hull.keel) == (25, 40, 90)
    assert (sheet.weapons[0].weapon.range_ft, sheet.weapons[0].weapon.long_range_ft) == (120, 480)


def test_an_actor_of_another_game_is_refused():
    with pytest.raises(Refusal, match="'pf2e'; only dnd5e"):
        traits(made_up.foundry_character() | {"_stats": {"systemId": "pf2e"}})


def test_a_ship_s_weapons_however_their_damage_is_written_and_not_its_cargo():
    ship = made_up.foundry_ship()
    part = {"number": 2, "denomination": 6, "bonus": "+1", "types": ["fire"]}
    arms = [
        {"damage": {"parts": [["3d8[cold]+@mod", "cold"], ["1d6", "acid"]]}},
        {
            "damage": {"base": {"number": None, "types": []}},
            "activities": {"a": {"damage": {"parts": [part]}}},
        },
        {"damage": {"parts": [["1d4", "piercing"]]}, "quantity": 500},
    ]
    ship["items"] = [{"name": "Gun", "type": "weapon", "system": stated} for stated in arms]
    ship["items"][2]["flags"] = {"dnd5e": {"vehicleCargo": True}}
    sheets = read_sheets(file(ship))
    assert [mounted.weapon.damage for mounted in sheets.ships[0].weapons] == ["3d8", "2d6+1"]
    assert "+0 to hit" in sheets.assumed[0] and "after its first" in sheets.ignored[0]


@pytest.mark.parametrize("ac", [{"calc": "wildjammer"}, {"calc": "custom", "formula": "16"}])
def test_a_wildjammer_s_plating_counts_and_its_pistols_do_not(ac):
    document = made_up.foundry_ship() | {"flags": {"wjmais": {"crew": {"max": 12}}}}
    document["system"]["attributes"]["ac"] = ac
    document["effects"] = [effect("data.attributes.ac.bonus", 2, "2")]
    document["items"][1]["system"]["properties"] = {"smw": True}
    (ship,) = read_sheets(file(document)).ships
    assert (ship.hull.ac, [mounted.name for mounted in ship.weapons]) == (18, ["Lobber"])


def test_namesakes_stay_apart():
    pack = [made_up.foundry_character() | {"_id": key} for key in "ab"]
    assert [sheet.name for sheet in read_sheets(file(pack)).creatures] == ["Tamsin", "Tamsin (2)"]
    books = [file({"monster": [{"name": "Imp", "source": key, "hp": {"average": 9}}]}) for key in "XY"]
    assert [sheets.creatures[0].name for sheets in read_all(books)] == ["Imp", "Imp (Y)"]
    assert [len(sheets.creatures) for sheets in read_all(books, ["imp"])] == [1, 0]


def test_beyond_features_above_the_class_s_level_do_not_count():
    character = made_up.beyond_character()
    for feature, level in ((8, 3), (9, 4)):
        character["classes"][0]["classFeatures"].append(
            {"definition": {"id": feature, "requiredLevel": level}}
        )
        character["modifiers"]["class"].append(grant("bonus", "strength-score", level, source=feature))
    assert traits(character).strength == 8 + 3


def test_a_beyond_bonus_may_name_a_higher_maximum():
    character = made_up.beyond_character()
    character["modifiers"]["feat"] = [grant("bonus", "charisma-score", 7, restriction="Maximum of 22")]
    assert traits(character).charisma == 22


def test_beyond_speeds_and_a_shell():
    character = made_up.beyond_character()
    character["modifiers"]["race"] = [
        grant("set", "innate-speed-walking", 35),
        grant("set", "innate-speed-flying"),
        grant("set", "innate-speed-swimming", 20),
        grant("bonus", "speed-walking", 5),
        grant("set", "unarmored-armor-class", 7),
        grant("ignore", "unarmored-dex-ac-bonus"),
    ]
    quill = traits(character)
    assert (quill.speed, quill.fly, quill.swim, quill.ac) == (40, 40, 20, 17)
    assert traits(character | {"customSpeeds": [{"movementId": 4, "distance": 15}]}).fly == 15


@pytest.mark.parametrize("speed", ["20 ft., fly 20 ft.", {"walk": 20, "fly": True}])
def test_a_bare_list_of_5etools_monsters(speed):
    imp = traits([made_up.bestiary()["monster"][2] | {"speed": speed, "initiative": 7}])
    assert (imp.max_hp, imp.speed, imp.fly, imp.initiative) == (18, 20, 20, 7)


def test_missing_figures_and_a_feature_about_air_are_named():
    text = "Bilge folk don't need to eat or breathe."
    imp = made_up.bestiary()["monster"][2] | {"trait": [{"entries": [text]}], "wis": None}
    actor, quill = made_up.foundry_character(), made_up.beyond_character() | {"baseHitPoints": None}
    actor["items"].append({"type": "feat", "system": {"description": {"value": text}}})
    quill["race"]["racialTraits"] = [{"definition": {"description": text}}]
    for document, more in ((imp, "10 for Wis"), (actor, ""), (quill, "")):
        (assumed,) = read_sheets(file(document)).assumed
        assert traits(document).breathes and "needing no breath" in assumed and more in assumed


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("sign(-@prof) + Math.sign(0)", -1),
        ("pow(2, @prof) + sqrt(16)", 12),
        ("trunc(-7 / 2)", -3),
        ("clamp(@prof, 4, 6) + Math.clamped(9, 1, 2)", 6),
        ("-7 % @prof", -1),
        ("7 % -@prof", 1),
        ("max(@prof)", 3),
        ("sqrt(-1)", None),
        ("1 % 0", None),
        ("pow(9, pow(9, 9))", None),
    ],
)
def test_foundry_s_formulas_give_what_javascript_gives(formula, value):
    assert evaluate(formula, {"prof": 3}) == value


def test_foundry_s_speed_is_walking_and_a_bonus_to_checks_counts_once():
    changes = {
        "system.attributes.movement.speed": (2, "10"),
        "system.attributes.movement.swim": (4, "@attributes.movement.speed"),
        "system.bonuses.abilities.check": (2, "+2"),
    }
    drake = test_monsters.foundry()
    drake["effects"] = [
        {"changes": [{"key": key, "mode": mode, "value": value} for key, (mode, value) in changes.items()]}
    ]
    found = read_sheets(file(drake)).creatures[0].applied_to(Traits())
    assert (found.speed, found.swim, found.save("str"), initiative(found)) == (40, 40, 5, 3)
    checks = ("strength", "athletics", "perception", "piloting", "mechanics")
    assert [found.bonus(check) for check in checks] == [7, 7, 6, 3, 1]
