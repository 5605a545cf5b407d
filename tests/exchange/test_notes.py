"""Notes as game masters keep them."""

import json
import shutil
import textwrap

import pytest

from tests.exchange import notes, test_monsters
from tests.exchange.notes import BITE, BODY, CASES, EEL, HIT, SCORES, SHIP, TRAP, YAML, fenced, quoted
from tests.exchange.test_cases import cut_to
from tests.helpers import alone
from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange.reading import read_all, read_sheets
from voidsail.model.attacks import write_attacks
from voidsail.model.files.file import File
from voidsail.model.traits import Traits

EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
PLAIN_SCORES = "STR 14 DEX 12 CON 14 INT 6 WIS 12 CHA 7\n"
PLAIN_BITE = BITE.replace("*", "")
PLAIN = (
    f"Rope Eel\nLarge monstrosity, unaligned\nAC 13\nHP 33\nSpeed 30 ft.\n{PLAIN_SCORES}Actions\n{PLAIN_BITE}"
)
FIGURES = BODY.partition("\n")[2]
THE_EEL = ("Rope Eel", "large", "monstrosity", 13, 33, 12, "Bite +4 1d8+2 piercing")


def read(text, name="note.md", pick=()):
    return read_sheets(File(name, text.encode()), pick)


def traits(text):
    (sheet,) = read(text).creatures
    return sheet.applied_to(Traits())


def summary(sheets):
    found = ((sheet.name, sheet.applied_to(Traits())) for sheet in sheets.creatures)
    return [
        (name, t.size, t.type, t.ac, t.max_hp, t.dexterity, write_attacks(t.attacks)) for name, t in found
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_values(new, name):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    game.import_(CASES / name)
    right, found = EXPECTED[name]["right"], game.status()[EXPECTED[name]["list"]]
    assert cut_to(right, [thing for thing in found if thing["name"] != "Monarch"]) == right


@pytest.mark.parametrize("path", [*(CASES / name for name in EXPECTED), CASES.parent / "text/stat-block.txt"])
def test_encodings_and_line_endings_change_nothing(path):
    text = path.read_text(encoding="utf-8").replace("−", "-")
    for name in ("Rope Eel", "Gannet", "Ansa Reed", "Shell Grazer"):
        text = text.replace(name, "Señora Zoë’s Bête")
    right = read(text, path.name)
    assert (right.creatures + right.ships)[0].name.startswith("Señora Zoë")
    for encoding, ending in [
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r"),
        ("utf-16-be", "\n"),
        ("cp1252", "\r\n"),
    ]:
        found = read_sheets(File(path.name, text.replace("\n", ending).encode(encoding)))
        assert (found.creatures, found.ships, found.ignored) == (right.creatures, right.ships, right.ignored)


WAYS = {
    "GM Binder": f"<style>\n\n.a {{ b: c }}\n</style>\n<div class='wide'>\n___\n{quoted(EEL)}</div>\n{TRAP}",
    "a quotation": quoted(EEL) + TRAP,
    "two columns": quoted(EEL).replace("> ### Actions", "\n\\columnbreak\n\n___\n> ### Actions") + TRAP,
    "a callout": "# Deck\n> [!statblock|wide]- [[Beasts/Eel|Rope Eel]]\n" + quoted(BODY) + TRAP,
    "a callout with no title": "> [!info]\n" + quoted(EEL) + TRAP,
    "a fence in a callout": quoted(
        f"[!note] Stats\n```ad-statblock\ntitle: Rope Eel\ncollapse: open\n{BODY}```\n{TRAP}"
    ),
    "a fence under its name": f"# Rope Eel\nIt bites.\n## Stat Block\n```ad-statblock\n{BODY}```\n{TRAP}",
    "a chat's answer": f"Here it is:\n```markdown\n{EEL}```\n{TRAP}",
    "inner frames": "{{monster,frame\n"
    + EEL.replace("___\n- **Armor", "{{stats\n{{vitals\n**Armor")
    .replace("30 ft.\n", "30 ft.\n}}\n}}\n")
    .rstrip()
    + "}}\n"
    + TRAP,
    "no heading for actions": "{{monster\n" + EEL.replace("### Actions\n", "") + "}}\n" + TRAP,
    "a heading of its rank": f"{EEL}## The hold\n{TRAP}",
    "a heading beside its actions": f"{EEL}### The hold\n{TRAP}",
    "actions at its rank": EEL.replace("###", "##") + f"## The hold\n{TRAP}",
    "attacks as headings": EEL.replace("***Bite.*** ", "#### Bite\n"),
    "rules as hyphens": "---\n" + EEL.replace("___", "---"),
    "front matter": f"---\nac: 1\nhp: 2\n---\n{EEL}",
    "a link first": f"[[2024-05-01]] [[Index]]\n{EEL}",
    "comments": f"<!--\n{EEL}\n-->\n%%\n{EEL}\n%%\n" + EEL.replace("13", "%%9%%~~11~~ <!-- 12 -->13"),
    "a name in markup": f"## ![[eel.png|90]] [**Rope**](a b.md) ==`Eel`==[^1] <img> #eel ^top\n{BODY}",
    "a name in bold": f"**Rope&nbsp;Eel**\n{BODY}\n## The hold\n{TRAP}",
    "a subtitle and a picture": f"## Rope Eel\n*Terror of the shrouds*\n![eel](eel.png){{width:9px}}\n{BODY}",
    "a size as a heading": EEL.replace(
        "*Large monstrosity, unaligned*", "###### Large monstrosity, unaligned"
    ),
    "a misspelt size": PLAIN.replace("Large", "Lagre"),
    "size and type as labels": EEL.replace(
        "*Large monstrosity, unaligned*", "**Size:** Large\n**Type:** Monstrosity"
    ),
    "loose emphasis": EEL.replace("Class** ", "Class:**")
    .replace("Points** ", "Points **")
    .replace(".*** ", ".***"),
    "underscores": EEL.replace("***Bite.***", "__Bite__:").replace("**", "__"),
    "a dice roller": EEL.replace("33", "`dice: 6d8+6|text(33)`").replace(
        "+4", "`dice:1d20+4|noform|text(+4)`"
    ),
    "one line": PLAIN.replace("13\nHP 33\n", "13 | HP 33 (6d8 + 6), "),
    "figures as a table": f"# Rope Eel\nLarge monstrosity\n\n|AC|HP|\n|-|-|\n|13|33|\n\n"
    f"{SCORES}## Actions\n{BITE}",
    "scores in bold": PLAIN.replace(
        PLAIN_SCORES,
        "".join(f"- **{s[:3]}:** {s[3:]}\n" for s in ["STR14", "DEX12", "CON14", "INT6", "WIS12", "CHA7"]),
    ),
    "no-break spaces": EEL.replace(" ", "\xa0"),
    "HTML": "<h2>Rope Eel</h2><p><i>Large monstrosity</i></p><p><b>AC</b> 13<br><b>HP</b> 33</p>"
    f"<p>{PLAIN_SCORES}</p><h3>Actions</h3><p><b>Bite</b> {HIT}</p><h2>Hold</h2>{TRAP}",
    "indented": quoted(EEL, "      "),
    "a sum that is broken": PLAIN.replace(" + 2", "\n+ 2"),
    "an object in a sentence": PLAIN.replace(
        "Actions\n", "Actions\nWeb. It spins a web. The web is an object with\nAC 10; hp 5; and it burns.\n"
    ),
    "headings with no space": quoted(EEL.replace("# ", "#")),
    "tags": f"## Rope Eel #NPC\n#beast #Deep/Sea\n{BODY}",
    "Dataview's fields": f"# Rope Eel\nHome:: Rigging\nSize:: Large\nType:: Monstrosity\n"
    f"Owner:: [[Odo]]\n{FIGURES}",
    "icons and colours": f'## :dragon: $\\color{{red}}{{Rope Eel}}$ `rir:Skull` ![[an "eel".png]]\n{BODY}',
    "fields in brackets": EEL.replace("**Armor Class** 13", "[AC:: 13]"),
    "wounded": EEL.replace("33 (", "12/33 ("),
    "fields in bold": f"# Rope Eel\n**Home** Rigging\n{BODY}",
    "a name as a field": f"# Deck\n**Name:** Rope Eel\n**Home:** Rigging\n{BODY}",
    "a description": f"# Rope Eel\nA long grey thing in the shrouds\n{BODY}",
    "an infobox": "> [!infobox]\n> # Rope Eel\n> |||\n> |-|-|\n> |Size|Large|\n> |Type|Monstrosity|\n"
    f"> |Home|Rigging|\n> |AC|13|\n> |HP|33|\n\n{SCORES}## Actions\n{BITE}",
    "properties": "---\ncalled: Rope Eel\nac: 13\nhp: '33'\n---\n# `=this.called`\n"
    + BODY.replace("13", "`= this.ac`").replace("33", "`VIEW[{hp}]`"),
    "dice before their average": EEL.replace("33 (6d8 + 6)", "`dice: 6d8+6` (33)"),
    "scores in another order": EEL.replace("DEX|CON", "CON|DEX").replace(
        "12 (+1)|14 (+2)", "14 (+2)|12 (+1)"
    ),
    "YAML as front matter": "---\nstatblock: true\n"
    + YAML.partition("```statblock\n")[2].replace("```", "---"),
    "YAML in a callout": "> [!note]\n" + quoted(YAML.replace("name: Rope Eel", "image: ![[eel.png]]")),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_writing_gives_the_same_creature(way):
    assert summary(read(WAYS[way])) == [THE_EEL]


def test_a_block_with_no_name_takes_its_note_s():
    for heading in ("", "# `=this.file.name`\n"):
        assert summary(read(heading + BODY, "Rope Eel.md")) == [THE_EEL]


def test_what_is_passed_over_is_named_without_markup():
    broken = fenced("a: b: c").replace("Eel", '"[[Moths|**Moth**]]"')
    assert summary(read(f"# {{{{title}}}}\n{BODY}{EEL}")) == [THE_EEL]
    sheets = read(f"# <% tp.file.title %>\n{BODY}{broken}{EEL}", "Monster.md")
    assert summary(sheets) == [THE_EEL]
    assert [said[:25] for said in sheets.ignored] == [
        "Monster: it is a template",
        "Moth: it is not valid YAM",
    ]


BLADE = "Blade. Melee Weapon Attack: +8 to hit, reach 5 ft., one target. Hit: 22 (4d10) slashing damage.\n"
BOOM = PLAIN_BITE.replace("Bite", "Boom")
AFTER = {
    "a room": f"\nArea 3: The Hold\nIt is dark.\n{BOOM}",
    "a room with no blank line": f"B3. Lower Hold\n{BOOM}",
    "prose": f"\nWhoever lifts the hatch frees the boom.\n\n{BOOM}",
    "prose with no blank line": f"The hatch is trapped.\n{BOOM}",
    "a sentence": "\nWhen the hatch opens, a boom swings: +4 to hit, 6 (1d8 + 2) bludgeoning damage.",
    "its name": BOOM.replace("Boom", "Boom Trap"),
    "its figures": f"\n{BLADE}",
    "a rule": f"\n---\n**Blade.**{BLADE[6:]}",
    "a box": f"\n{{{{note\n{TRAP}}}}}",
    "a title in bold": f"\n**The hold**\n{TRAP}",
    "a small heading": f"\n###### Boom trap\n{HIT}",
    "half a block": f"\nStone Guard\nAC 17, 40 hit points\n{BOOM}",
}


@pytest.mark.parametrize("block", [PLAIN, EEL, f"```\n{PLAIN}"], ids=["plain", "Markdown", "fenced"])
@pytest.mark.parametrize("after", AFTER)
def test_a_trap_after_a_block_is_named_and_given_to_nobody(block, after):
    sheets = read(block + AFTER[after].replace("**", "" if block[0] == "`" else "**"))
    assert summary(sheets) == [THE_EEL]
    assert sheets.ignored[0].startswith("attacks that are in no block")


def test_a_name_in_a_link_may_hold_a_nickname():
    link = '[[People/Odo "Ropey" Flint]]'
    for text in (EEL.replace("Rope Eel", link), fenced("").replace("Eel", link)):
        assert summary(read(text))[0][0] == 'Odo "Ropey" Flint'


def test_a_trap_is_not_saved_by_a_like_name_or_a_missing_heading():
    twice = f"{PLAIN}Multiattack. It makes two Bite attacks.\n\nThe Hold\n\nIron {PLAIN_BITE}"
    assert write_attacks(traits(twice).attacks) == "Bite +4 1d8+2 piercing x2"
    assert summary(read("```\n" + PLAIN.replace("Actions\n", "\n") + f"\nThe Hold\n\n{BOOM}")) == [THE_EEL]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_wrapping_loses_no_attack(gap):
    actions = [
        PLAIN_BITE + "A Small target is swallowed. A swallowed creature is trapped and blinded.",
        "If the eel takes 30 damage or more on one turn from a creature inside it, it spits that one out.",
        BOOM,
        "Glare. Each creature near it must make a DC 16 Wisdom saving throw. Each Huge creature is immune.",
        BOOM.replace("Boom", "Tail (Eel Form Only)"),
    ]
    for width in range(34, 80, 3):
        text = PLAIN.replace(PLAIN_BITE, gap.join(textwrap.fill(action, width) for action in actions))
        assert [attack.name for attack in traits(text).attacks] == ["Bite", "Boom", "Tail"], width


def test_a_blank_line_ends_actions_that_have_none_between_them():
    assert summary(read(f"{PLAIN}Hiss. It hisses.\n\n{BOOM}")) == [THE_EEL]
    assert (
        traits(f"{PLAIN}\nThe Hold\nJet (Recharge 6). DC 12 Dex save, 2d6 fire damage.").breath_weapon is None
    )
    assert traits(f"{PLAIN}Jet (Recharge 6). DC 12 Dex save, 2d6 fire damage.").breath_weapon.dc == 12


@pytest.mark.parametrize(
    ("more", "doubted"),
    [
        (BOOM, False),
        (f"\n{BOOM}", True),
        (BLADE, True),
        (f"\nIf the eel dies, a swallowed creature is freed.\n\n{BOOM}", True),
        (f"Multiattack. It makes one bite and one blade attack.\n\nPAGE 12\n\n{BLADE}", False),
        (
            f"Spellcasting. It casts these:\nAt Will: Light\n1/Day Each: Sleep\n\nHiss. It hisses.\n{BOOM}",
            False,
        ),
        (
            "The target must succeed on a DC 12\nStrength saving throw or fall.\n"
            + BOOM.replace(", o", ",\no"),
            False,
        ),
    ],
)
def test_a_second_attack_is_kept_and_any_doubt_is_told(more, doubted):
    sheets = read(PLAIN + more)
    assert len(sheets.creatures[0].traits["attacks"]) == 2
    assert any("is its own" in said for said in sheets.assumed) == doubted


@pytest.mark.parametrize("name", ["Large Crab", "Speed Demon", "Crew Chief", "Giant Rat", "Oda, the Dragon"])
def test_a_name_may_look_like_a_size_or_a_label(name):
    found = summary(read(PLAIN + PLAIN.replace("Rope Eel", name)))
    assert found == [THE_EEL, (name, *THE_EEL[1:])]


@pytest.mark.parametrize("first", [PLAIN, EEL], ids=["plain", "Markdown"])
@pytest.mark.parametrize(
    "damage",
    [("AC 13\n", ""), ("HP 33\n", ""), (PLAIN_SCORES, ""), ("AC 13\nHP", "RK 13\nTP"), ("33", "6d8")],
)
def test_a_block_that_cannot_be_read_is_named_and_keeps_its_attacks(first, damage):
    sheets = read(first + "\n" + PLAIN.replace("Rope Eel", "Crab").replace("Bite", "Pinch").replace(*damage))
    assert summary(sheets) == [THE_EEL]
    assert sheets.ignored[-1].startswith("Crab: it gives no ")


def test_each_pair_is_a_creature_whatever_its_size_line():
    lines = ["Mittelgroßes Tier, neutral\n", "", "Colossal beast\n"]
    sheets = read("".join(PLAIN.replace("Large monstrosity, unaligned\n", line) for line in lines) + PLAIN)
    assert [(row[0], row[1], row[-1]) for row in summary(sheets)] == [
        (f"Rope Eel{number}", size, THE_EEL[-1])
        for number, size in [("", "medium"), (" (2)", "medium"), (" (3)", "medium"), (" (4)", "large")]
    ]


def test_an_adventure_gives_every_block_and_no_trap():
    sheets = read(notes.adventure(3))
    assert summary(sheets) == [(f"Eel {number}", *THE_EEL[1:]) for number in range(3)]
    assert sheets.ignored == ("attacks that are in no block: Boom",)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("two Bite attacks or three Tail attacks", [2, 0]),
        ("either two Bite attacks; or it can make three Tail attacks", [2, 0]),
        ("one Bite attack and two Tail attacks, three Tail attacks, or four Bite attacks", [1, 2]),
        ("three attacks: one with its bite, two with its tail, or three with its bite", [1, 2]),
        ("two Bite attacks, one Tail attack, and one Glare, or it uses Dive", [2, 1]),
        ("two Bite attacks, or uses Dive and makes one Tail attack", [2, 0]),
        ("two Bite attacks, and can replace one with a Tail attack", [2, 0]),
        ("two Bite or Tail attacks", [2, 0]),
        ("one Bite attack, two Tail attacks", [1, 2]),
    ],
)
def test_a_multiattack_takes_its_first_way(text, counts):
    eel = traits(f"{EEL}\n**Tail** {HIT}\n\n**Multiattack** It makes {text}.")
    assert [attack.count for attack in eel.attacks] == counts


@pytest.mark.parametrize(
    ("rest", "extra"),
    [
        ("damage, or 7 (1d10 + 2) piercing damage if used with two hands plus 3 (1d6) fire damage", "1d6"),
        ("or slashing damage plus 3 (1d6) fire damage", "1d6"),
        ("damage plus 3 (1d6) fire damage, or 9 (2d8) piercing damage plus 7 (2d6) fire damage", "1d6"),
        ("damage, or 9 (2d8) piercing damage plus 7 (2d6) fire damage if it has charged", ""),
        ("damage, and it must make a saving throw or take 9 (2d8) cold damage plus 3 (1d6) fire damage", ""),
    ],
)
def test_extra_damage_and_an_or(rest, extra):
    (bite,) = traits(EEL.replace("piercing damage", f"piercing {rest}")).attacks
    assert (bite.damage, bite.extra) == ("1d8+2", extra)


@pytest.mark.parametrize(
    ("speed", "feet"),
    [
        ("fly 60 ft. (clumsy, but quick)", 60),
        ("fly 60 ft. (90 ft. in a dive)", 60),
        ("60 ft. flying", 60),
        ("fly 7,5 m", 25),
        ("fly 60 ft. (bat form only)", 0),
        ("fly 60 ft. (hover; while raging)", 0),
        ("fly 60 ft. in bat form", 0),
    ],
)
def test_a_remark_on_a_speed(speed, feet):
    eel = traits(EEL.replace("30 ft.", f"20 ft., {speed}"))
    assert (eel.speed, eel.fly) == (20, feet)


def test_the_srd_s_actions_and_options_add_together():
    drake = test_monsters.srd()
    options = [{"action_name": "Claw", "count": 1}, {"action_name": "Bite", "count": 1}]
    drake["actions"][0]["action_options"] = {"choose": 1, "from": {"options": options}}
    assert [attack.count for attack in traits(json.dumps(drake)).attacks] == [1, 3]


def test_yaml_in_another_language():
    sheets = read(
        fenced(
            "size: Groß\ntype: Untoter\nspeed: 9 Meter, fliegen 18 m\nstats: [14, 12, 14, 6, 12, 7]\n"
            "laune: übel\nskillsaves:\n  - name: Heimlichkeit\n    desc: '+3'\ndamage_resistances: Kälte\n"
            "actions:\n  - [Biss, '*Nahkampf:* +4 zum Treffen, 1,5 m. *Treffer:* 6 (1W8 + 2) Stichschaden.']"
        )
    )
    assert summary(sheets) == [("Eel", "large", "undead", 13, 33, 12, "Biss +4 1d8+2")]
    eel = sheets.creatures[0].applied_to(Traits())
    assert (eel.speed, eel.fly, eel.resist) == (30, 60, ("cold",))
    said = " ".join(sheets.assumed + sheets.ignored)
    assert all(word in said for word in ("laune", "Heimlichkeit", "Biss"))


@pytest.mark.parametrize(
    ("title", "text", "bite", "claw", "immune"),
    [
        (
            "Mehrfachangriff",
            "Er führt drei Angriffe aus: einen mit seinem Biss und zwei mit seinen Klauen.",
            "Biss",
            "Klaue",
            "Feuer, Gift; Hieb und Stich durch nichtmagische Angriffe",
        ),
        (
            "Attaques multiples",
            "Il effectue une attaque de morsure et deux attaques de griffes.",
            "Morsure",
            "Griffes",
            "feu, poison ; contondant, perforant et tranchant d'attaques non magiques",
        ),
        (
            "Ataque múltiple",
            "Hace un ataque de mordisco y dos ataques de garra, o tres de garra.",
            "Mordisco",
            "Garra",
            "fuego y veneno; contundente, cortante y perforante de ataques no mágicos",
        ),
    ],
)
def test_a_multiattack_and_defences_in_another_language(title, text, bite, claw, immune):
    actions = [[title, text], [bite, "+4, 6 (1d8 + 2)"], [claw, "+4, 4 (1d4 + 2)"]]
    eel = traits(fenced(f"damage_immunities: {immune}\nactions: {json.dumps(actions)}"))
    assert ([attack.count for attack in eel.attacks], eel.immune) == ([1, 2], ("fire", "poison"))


def test_a_bonus_to_all_checks_reaches_initiative(new):
    game = new()
    game.ship.add("Monarch", hull="tradesman")
    game.import_(File("crew.md", b"|Name|DEX|Check Bonus|Initiative|\n|-|-|-|-|\n|Ada|14|1||\n|Bo|14|1|2|"))
    assert [creature["initiative"] for creature in game.status()["creatures"]] == [3, 2]


def test_yaml_s_other_spellings():
    eel = traits(
        fenced(
            "speed: {walk: 10, fly: 40}\nmodifier: 4\nsaves: {con: 5}\n"
            "damage_immunities: &same [fire, cold]\n"
            "damage_resistances: *same\ncondition_immunities: [[Rules#Prone]], stunned\n"
            "skillsaves:\n  - name: '[Stealth](skills.md#Stealth)'\n    desc: '+6'\n"
            f"actions:\n  0: {{name: Bite., desc: '{HIT}'}}"
        )
    )
    assert (eel.fly, eel.initiative, eel.con_save, eel.stealth, eel.attacks[0].name) == (40, 4, 5, 6, "Bite")
    assert (eel.resist, eel.condition_immune) == (("cold", "fire"), ("prone", "stunned"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (notes.alias_bomb(), "aliases written out"),
        (notes.alias_bomb("{{<<: [{}]}}"), "aliases written out"),
        (fenced("a: &a [*a]"), "aliases written out"),
        (fenced("a: " + "[ " * 120 + " ]" * 120), "nested too deeply"),
        (fenced("a: !!python/object/apply:os.getcwd []"), "not valid YAML at line 5"),
        (fenced("a: Hit: 5"), "not valid YAML at line 5"),
        (fenced("a: 2024-13-45"), "cannot be read"),
        (fenced("cr: 0x" + "f" * 5_000), "too long"),
        (fenced("stats: [+2, +1, +2, -2, +1]"), "six scores"),
        (fenced("layout: Basic Pathfinder 2e Layout"), "another game"),
        (fenced("monster: Crab"), "from 'Crab' in the plug-in's bestiary"),
    ],
    ids=lambda value: value[-20:],
)
def test_yaml_that_is_refused(text, why):
    with pytest.raises(Refusal, match=f"note.md: Eel: .*{why}"):
        read(text)


SHOT = "*Ranged Weapon Attack:* +6 to hit, range 120/480 ft., one target. *Hit:* 16 (3d10) piercing damage.\n"
TWO = SHIP.replace("Ballista (Crew: 3)", "2 Ballistae (Crew: 3 each)")
SHIPS = {
    "headings": TWO + "## The hold\n" + TRAP,
    "plain": TWO.replace("*", "").replace("#", "").replace("\n\n", "\n"),
    "plain, with a trap": TWO.replace("*", "").replace("#", "") + f"\nThe Hold\n{BLADE}",
    "rooms": f"{TWO}### Cabin\n{TRAP}### Hold\nA mimic hides here. {BITE}",
    "a guard": f"{TWO}### Stone Guard\nAC 17\nHP 40\n{TRAP}",
    "two columns": "# Gannet\n|||\n|-|-|\n|**Armor Class:** 13 (wood)|**Cargo:** 10 tons|\n"
    "|**Hit Points:** 250|**Crew:** 12|\n"
    "|**Damage Threshold:** 15|**Keel/Beam:** 120 ft./25 ft.|\n"
    "|**Speed:** fly 45 ft. (5 mph)|**Cost:** 9,000 gp|\n\n"
    f"# Ballistas x2 (Crew: 3)\nAC 15, HP 50\n\n{SHOT}",
    "in parts": "## Gannet\n*Gargantuan vehicle (120 ft. by 25 ft.)*\n\n"
    "**Creature Capacity** 4 crew, 8 passengers\n"
    f"**Cargo Capacity** 10 tons\n\n{SCORES}### Actions\n**Fire.** It fires.\n### Hull\n**Armor Class** 13\n"
    "**Hit Points** 250 (damage threshold 15)\n### Movement: Sails\n**Armor Class** 12\n**Hit Points** 90\n"
    "**Speed (air)** 45 ft.\n### Weapons: Ballistas (2)\n**Armor Class** 15\n"
    f"**Hit Points** 50 each\n**Crew** 3\n\n{SHOT}",
}


@pytest.mark.parametrize("way", SHIPS)
def test_a_ship_and_the_creature_after_it(way):
    sheets = read(f"{SHIPS[way]}\n{EEL}")
    ((name, hull, weapons),) = [(ship.name, ship.hull, ship.weapons) for ship in sheets.ships]
    assert (name, hull.ac, hull.hp, hull.threshold, hull.max_crew) == ("Gannet", 13, 250, 15, 12)
    assert (hull.cargo, hull.keel, hull.beam, hull.fly) == (10, 120, 25, 45)
    assert [
        (arm.name, w.ac, w.hp, w.crew, w.attack, w.damage, w.range_ft, w.long_range_ft)
        for arm in weapons
        for w in [arm.weapon]
    ] == [("Ballista", 15, 50, 3, 6, "3d10", 120, 480)] * 2
    assert summary(sheets) == [THE_EEL]


def test_a_roster_among_other_tables():
    table = "| Name | HP | Notes |\n|-|-|-|\n| {} | 9 | a \\| b<br>snake_case 2*3 |\n\n"
    text = "|Item|Cost|\n|-|-|\n|Rope|1|\n\n" + table.format("[[People/Odo|Odo Flint]]") + "## Hands\n"
    crew = read(text + table.format("[Ada](ada.md)")).creatures
    assert [(sheet.name, sheet.traits["max_hp"]) for sheet in crew] == [("Odo Flint", 9), ("Ada", 9)]
    assert crew[0].notes == "a | b snake_case 2*3"
    assert read("|Name|Class|\n|-|\n|**Ada**|*Bard 2*|").creatures[0].name == "Ada"
    sheets = read(text + table.format("~~Ada~~"))
    assert (len(sheets.creatures), sheets.ignored) == (1, ("rows that are struck out: Ada",))
    with pytest.raises(Refusal, match="row 12, column B"):
        read(text + table.format("Ada").replace("9", "lots"))


def test_a_folder_of_notes(new, folder, monkeypatch):
    vault = folder / "vault"
    written = {
        "Beasts/Eel.md": YAML,
        "Beasts/Old/Eel.MD": EEL,
        "Beasts/Broken.md": fenced("a: b: c"),
        "Gannet.txt": SHIP,
        "Shops.md": "|Name|Type|\n|-|-|\n|The Keg|Inn|",
        "Empty.md": "",
        "map.png": "no note",
        ".trash/Crab.md": EEL.replace("Rope Eel", "Crab"),
    }
    for name, text in written.items():
        (vault / name).parent.mkdir(parents=True, exist_ok=True)
        (vault / name).write_text(text, encoding="utf-8")
    shutil.copy(CASES / "roster-a.md", vault)
    game = new()
    said = str(game.import_(vault))
    status = game.status()
    assert {c["name"] for c in status["creatures"]} == {"Ansa Reed", "Odo Flint", "Rope Eel", "Rope Eel (2)"}
    assert [ship["name"] for ship in status["ships"]] == ["Gannet"]
    assert "2 notes with no stat block: Empty.md, Shops.md" in said and "Eel: it is not valid YAML" in said
    assert "2 creatures unchanged" in str(game.import_(vault / "Beasts"))
    monkeypatch.setattr(limits, "FOLDER_NOTES", 3)
    with pytest.raises(Refusal, match="the limit is 3 notes"):
        game.import_(vault)


def test_picking_from_notes_and_notes_with_nothing():
    files = [File(f"{name}.md", EEL.replace("Rope Eel", name).encode()) for name in ("Ada", "Bo")]
    assert [sheet.name for sheet in read_all(files, ["Bo"])[0].creatures] == ["Bo"]
    with pytest.raises(Refusal, match="none of these 2 notes has a stat block"):
        read_all([File("a.md", b"Rain."), File("b.txt", b"More rain.")])


@pytest.mark.parametrize(
    ("document", "tool"),
    [
        ({"calendars": [{"name": "A", "static": {"months": [{"length": 30}]}}]}, "Calendarium"),
        ([{"name": "A", "static": {"months": [{"length": 30}]}}], "Calendarium"),
        ({"months": {"values": {}}, "days": {"daysPerYear": 365}, "metadata": {"id": "a"}}, "Calendaria"),
        ({"static_data": {"year_data": {}}}, "Fantasy Calendar"),
    ],
)
def test_another_tool_s_calendar_is_refused_as_that(new, document, tool):
    game = alone(new())
    for command in (game.import_, game.calendar.set):
        with pytest.raises(Refusal, match=f"a calendar from {tool}, which cannot be read"):
            command(File("year.json", json.dumps(document).encode()))
