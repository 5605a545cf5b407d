"""Seeded nonsense for every parser that we wrote. Each must answer, or refuse in one line.

VOIDSAIL_FUZZ=20 runs twenty times as much.
"""

import json
import os
import random
from datetime import date
from pathlib import Path

import pytest
import yaml
from msgspec import convert, to_builtins

from tests.exchange import heroes, made_up, notes, test_monsters, test_notes
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal
from voidsail.exchange.foundry.formulas import evaluate
from voidsail.exchange.reading import read_sheets
from voidsail.exchange.roster.columns import HEADINGS
from voidsail.model.abilities import Ability
from voidsail.model.attacks import parse_attacks, parse_breath, write_attacks, write_breath
from voidsail.model.files.file import File
from voidsail.model.traits import Traits, parse_classes, write_classes
from voidsail.text.distances import parse_miles
from voidsail.text.durations import parse_duration, write_duration
from voidsail.text.names import clean_name, fold, printable
from voidsail.text.numbers import parse_whole

EFFORT = int(os.environ.get("VOIDSAIL_FUZZ", "1"))
CREW = (Path(__file__).parents[2] / "examples" / "crew.csv").read_bytes()
PIECES = [
    *"0123456789dDkhl%+-−–.,;:/()&|_ \t\n\"'eE*²½\u0663\uff14\u00a0\x00\x1bİß",
    *(
        "adv",
        "dis",
        "with",
        "days",
        "h",
        "m",
        "M",
        "million",
        "and",
        "level",
        "th",
        "bard",
        "ft",
        "none",
        "yes",
    ),
    *("cold", "fly", "from", "000", "9" * 30, "1e99", "nan", "inf", "9" * 5000),
]
ODD_VALUES = [None, True, 0, -1, 2.5, 10**30, 1e308, float("nan"), "", "x", "\ud800\x1b", "9" * 5000, [], {}]
ODD_VALUES += [[None], [[1]], {"value": {}}, {"0": "1d6"}, "-7", 999_999_999, "a\nb"]
ODD_VALUES += ["@mod d6", "(@prof / 0)d6", "900d6 + 900d6", "4d6kh3", "-1d4", "*", "id:3"]


def mangled(rng, text, pieces=PIECES):
    parts = list(text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(parts))
        parts[at : at + rng.choice([0, 0, 1, 4])] = rng.choices(pieces, k=rng.randint(0, 2))
    return "".join(parts)


def answers(parse, inputs):
    """What was accepted. Unless some are and some are not, the inputs tell nothing."""
    accepted, refused = [], 0
    for given in inputs:
        try:
            accepted.append(parse(given))
        except Refusal as refusal:
            message = str(refusal)
            assert "\n" not in message and printable(message) == message and len(message) < 800, given
            refused += 1
    assert accepted and refused
    return accepted


def texts(*examples):
    rng = random.Random(7)
    return (mangled(rng, rng.choice(examples)) for _ in range(1_000 * EFFORT))


def test_dice():
    for dice in answers(
        parse_dice,
        texts("2D6 + 3", "4d6kh3", "d%", "d20 adv", "1d20+-5", "(2d6+2)/2", "4d6dl1x10", "7 (2d6)"),
    ):
        assert all(term.sides >= 1 and abs(term.keep) <= term.count for term in dice.terms)


def test_durations():
    for seconds in answers(parse_duration, texts("90s", "3 rounds", "2d12h", "1.5 days", "1,000 h")):
        assert parse_duration(write_duration(seconds)) == seconds


def test_distances_and_numbers():
    assert min(answers(parse_miles, texts("150M", "1.5 billion miles", "150,000,000"))) >= 0
    assert {type(number) for number in answers(parse_whole, texts("12", "-1,200"))} == {int}


def test_classes():
    examples = ("bard 5 / barbarian 3", "Rogue 7 (Arcane Trickster)", "5th-level wizard", "monk (2) cleric 1")
    for classes in answers(parse_classes, texts(*examples)):
        assert parse_classes(write_classes(classes)) == classes


def read(data):
    sheets = read_sheets(File("file", data))
    assert all(sheet.applied_to(Traits()).max_hp >= 1 and sheet.name for sheet in sheets.creatures)
    assert all(sheet.hull.hp >= 1 and sheet.name for sheet in sheets.ships)
    json.dumps([sheet.traits for sheet in sheets.creatures], ensure_ascii=False).encode()
    for sheet in sheets.creatures:
        abilities = convert(to_builtins(sheet.abilities or ()), list[Ability])
        assert len({fold(ability.name) for ability in abilities}) == len(abilities)
        json.dumps(sheet.left_out, ensure_ascii=False).encode()
        for ability in abilities:
            assert clean_name(ability.name) == ability.name and 1 <= ability.targets <= 10
            assert parse_dice(ability.damage or ability.heal or ability.temp_hp)
            assert (ability.save is None) == (ability.dc is None)


def test_rosters():
    rng = random.Random(7)
    answers(read, (mangled(rng, CREW.decode()).encode() for _ in range(80 * EFFORT)))


def test_stat_blocks():
    rng = random.Random(7)
    blocks = (rng.choice((test_monsters.OLD, test_monsters.NEW)) for _ in range(200 * EFFORT))
    answers(read, (mangled(rng, mangled(rng, block)).encode() for block in blocks))


MARKUP = [
    *"*_`#>|[]<{}&!~-:\\\n",
    "**",
    "[[",
    "]]",
    "{{a ",
    "}}",
    "```",
    "%%",
    "<div>",
    "</b>",
    "<!--",
    "\n\n",
    "---",
]
MARKUP += [
    "&a ",
    "*a ",
    "<<: ",
    "!!set ",
    "!!binary ",
    "? ",
    "- ",
    ": ",
    "\n  ",
    "AC 9",
    "Crew: 0",
    "[!a]",
    "<h2>",
]


@pytest.mark.parametrize(
    "examples",
    [
        list(test_notes.WAYS.values()),
        list(test_notes.SHIPS.values()),
        [notes.YAML, notes.fenced("a: &a [{name: b, desc: c}]\nactions: *a\nsaves: *a")],
        [(notes.CASES / "roster-a.md").read_text(encoding="utf-8")],
    ],
    ids=["creatures", "ships", "YAML", "tables"],
)
def test_notes(examples):
    rng = random.Random(7)

    def spoiled():
        lines = mangled(rng, mangled(rng, rng.choice(examples)), MARKUP).split("\n")
        at = rng.randrange(len(lines))
        lines[at : at + rng.randint(0, 2)] = rng.choices(lines, k=rng.randint(0, 2))
        return "\n".join(lines).encode()

    answers(read, (spoiled() for _ in range(50 * EFFORT)))


def test_values_in_yaml():
    rng = random.Random(7)
    block = yaml.safe_load(notes.YAML.split("```")[1].removeprefix("statblock"))

    def spoiled():
        document = json.loads(json.dumps(block))
        for holder, key in rng.sample(list(places(document)), 2):
            holder[key] = rng.choice([*ODD_VALUES, {1: 2}, date(2024, 5, 1), b"a", {"a"}])
        return f"```statblock\n{yaml.safe_dump(document)}```".encode()

    answers(read, (spoiled() for _ in range(40 * EFFORT)))


def test_attacks_and_breaths():
    for attacks in answers(
        lambda text: parse_attacks([text]), texts("Bite +8 3d8+5 piercing plus 1d6 fire x2; Slap -1 1")
    ):
        assert parse_attacks([write_attacks(attacks)]) == attacks
    for breath in answers(parse_breath, texts("Frost Breath Con 15 8d8 cold recharge 5")):
        assert parse_breath(write_breath(breath)) == breath


def test_formulas():
    values = [evaluate(text, {"prof": 3}) for text in texts("max(10 + @prof, floor(7 / 2)) * 2")]
    assert None in values and 26 in values


def test_roster_cells():
    rng = random.Random(7)
    headings = [words.partition(",")[0] for words in [*HEADINGS.values(), "Count", "Level", "Subclass"]][1:]

    def roster():
        cells = [
            mangled(rng, rng.choice(["14 (+2)", "7/9", "bard", "cold", ""])).replace('"', '""') for _ in "ab"
        ]
        return 'Name,{},{}\nAda,"{}","{}"'.format(*rng.sample(headings, 2), *cells).encode()

    answers(read, (roster() for _ in range(400 * EFFORT)))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize(
    "make",
    [
        heroes.foundry_hero,
        made_up.foundry_ship,
        heroes.beyond_hero,
        made_up.bestiary,
        test_monsters.srd,
        test_monsters.foundry,
        test_monsters.fivetools,
    ],
)
def test_importers(make):
    rng = random.Random(7)

    def spoiled():
        document = json.loads(json.dumps(make()))
        for holder, key in rng.sample(list(places(document)), rng.randint(1, 4)):
            holder[key] = rng.choice(ODD_VALUES)
        text = json.dumps(document)
        return (mangled(rng, text) if rng.random() < 0.1 else text).encode()

    answers(read, (spoiled() for _ in range(80 * EFFORT)))


def test_workbooks():
    rng = random.Random(7)
    rows = [["Name", "HP"], ["Ada", 5]]
    books = [made_up.xlsx(Crew=rows), made_up.xls(rows), made_up.ods(rows)]

    def spoiled(book):
        data = bytearray(book)
        for _ in range(rng.choice([1, 20])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        return bytes(data)

    answers(read, (spoiled(book) for book in books * 6 * EFFORT))
