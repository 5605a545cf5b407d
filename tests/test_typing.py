"""Slips that strict mypy must catch, with the project's own settings."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

# mypy must refuse each line that has a comment, with those words, and no other line.
SLIPS = """
from typing import Any, final
from msgspec.structs import replace
from voidsail.events.battle.fight import BattleOver
from voidsail.model.creature import Creature
from voidsail.model.event import Event
from voidsail.model.ship import Ship
from voidsail.model.values.rulebook import Rules
from voidsail.play.effects.base import Effect, Occasion
from voidsail.world.world import World

def change(world: World, ship: Ship, either: Ship | Creature, loose: dict[str, Any], unknown: Any) -> None:
    world.update(scene=None)
    world.update(sceen=None)  # Unexpected keyword argument "sceen"
    world.update(scene=3)  # Argument "scene" to "update" of "WorkingState" has incompatible type "int"
    world.amend(ship, offstage=True)
    world.amend(ship, ofstage=3)  # Unexpected keyword argument "ofstage"
    world.amend(ship, offstage=3)  # incompatible type "int"; expected "bool"
    world.amend(ship, pc=True)  # Unexpected keyword argument "pc"
    world.amend(either, offstage=True)
    world.amend(either, pc=True)  # Argument "pc"
    replace(ship.helm, lapsed=True)
    replace(ship.helm, lapsd=True)  # Unexpected keyword argument "lapsd"
    replace(ship, **loose)  # Name each field that changes
    replace(unknown, lapsd=True)  # its fields cannot be checked
    world.withhold(BattleOver, winner=None)
    world.withhold(BattleOver, victor=None)  # Unexpected keyword argument "victor"

def read(event: Event) -> None:
    event.facts["victor"]  # Invalid index type "str"
    event.facts.get("victor")  # No overload variant of "get"
    if over := event.read(BattleOver):
        print(over.winner)
        print(over.victor)  # has no attribute "victor"
        print(over.round + "s")  # Unsupported operand types
"""
EFFECT_PARTS = {
    "form": "@classmethod\n    def form(cls, rules: Rules) -> list[Any]: return []",
    "read": "@classmethod\n    def read(cls, value: object, rules: Rules) -> Any: pass",
    "words": "def words(self, world: World, occasion: Occasion) -> str: return ''",
    "do": "def do(self, world: World, occasion: Occasion) -> None: pass",
}


def effect_without(lacking):
    body = "\n    ".join(text for part, text in EFFECT_PARTS.items() if part != lacking)
    refusal = f'  # has abstract attributes "{lacking}"' if lacking in EFFECT_PARTS else ""
    return f"@final\nclass Lacks_{lacking}(Effect, frozen=True):{refusal}\n    {body}\n"


def test_slips_in_changes_facts_and_effects_fail_mypy(tmp_path):
    source = SLIPS + "".join(map(effect_without, (*EFFECT_PARTS, "nothing")))
    (tmp_path / "slips.py").write_text(source, encoding="utf-8")
    # From the project's folder, mypy uses the cache that `make lint` keeps.
    command = [sys.executable, "-m", "mypy", tmp_path / "slips.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    errors = [(int(line), text) for line, text in re.findall(r"slips\.py:(\d+): error: (.*)", said)]
    lines = enumerate(source.splitlines(), 1)
    expected = {number: line.partition("  # ")[2] for number, line in lines if "  # " in line}
    assert {number for number, _ in errors} == expected.keys(), said
    assert {number for number, text in errors if expected[number] in text} == expected.keys(), said
