"""Notes in the ways that people write them, for tests and benchmarks."""

from pathlib import Path

CASES = Path(__file__).parent / "cases" / "notes"
SCORES = (
    "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|14 (+2)|12 (+1)|14 (+2)|6 (-2)|12 (+1)|7 (-2)|\n"
)
HIT = "*Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 6 (1d8 + 2) piercing damage."
BITE = f"***Bite.*** {HIT}\n"
TRAP = f"\n***Boom.*** {HIT}\n"
BODY = (
    "*Large monstrosity, unaligned*\n___\n- **Armor Class** 13\n- **Hit Points** 33 (6d8 + 6)\n"
    f"- **Speed** 30 ft.\n___\n{SCORES}___\n- **Challenge** 2 (450 XP)\n___\n### Actions\n{BITE}"
)
EEL = f"## Rope Eel\n{BODY}"
YAML = (CASES / "statblock-a.md").read_text(encoding="utf-8")
SHIP = (CASES / "ship-a.md").read_text(encoding="utf-8")
_PROSE = (
    "The *Gannet* lies on her side, and [[Odo Flint|the mate]] will not go below. A **DC 13** check finds "
    "the hatch, which leads to [the hold](#hold). It is dark there, and something has eaten the biscuit.\n\n"
)


def quoted(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


def adventure(blocks):
    """A chapter of 10 kB for each block, with a trap after the block."""
    return "".join(
        f"# Deck {number}\n\n{_PROSE * 47}{{{{monster,frame\n## Eel {number}\n{BODY}}}}}\n{TRAP}\n\\page\n\n"
        for number in range(blocks)
    )


def fenced(yaml):
    return f"```statblock\nname: Eel\nac: 13\nhp: 33\n{yaml}\n```\n"


def alias_bomb(form="[{}]"):
    levels = (f"k{n + 1}: &k{n + 1} " + form.format(", ".join([f"*k{n}"] * 9)) for n in range(30))
    return fenced("k0: &k0 {a: 1}\n" + "\n".join(levels))


def hostile(length):
    """Texts of about this length, in shapes that make a careless parser slow."""
    marks = [
        "[",
        "[[",
        "![",
        "[a](",
        "*",
        "*a ",
        "_a ",
        "`a``",
        "<a ",
        "<!--",
        "{{a ",
        "%%",
        "(",
        "a|",
        "&#",
        " ",
    ]
    shapes = {f"lines of {mark}": "a" + mark * (9_000 // len(mark)) + "\n" for mark in marks}
    shapes |= {
        "deep quotations": "> " * 500 + "a\n",
        "lazy quotations": "> # a heading\nand a line\n",
        "wide tables": "|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n",
        "small ships": "## Skiff\nArmor Class 15\nHit Points 50\nCrew 3\n",
        "deep lists": "- " * 500 + "a\n",
        "open frames": "{{monster,frame and a few more words\n",
        "open fences": "~~~ad-statblock\ntitle: A block that never closes\n",
        "references": "[a]: <the address of a link that never ends\n",
        "table rows": "|Name|HP|\n|-|-|\n|Ada of the long name|3|\n\n",
        "figures": "AC 13 (natural armour)\nHP 33 (6d8 + 6)\n",
        "attacks": TRAP,
        "plain actions": "Hiss. It hisses at the target.\nIt is loud.\n",
        "properties": "`=this.ac` $\\color{red}{a [a:: :a\n",
        "ships' parts": "### Ballista (Crew: 3)\nArmor Class 15\nHit Points 50\n",
        "deep YAML": fenced("a: " + "[" * 2_000),
        "alias bombs": alias_bomb(),
        "merge bombs": alias_bomb("{{<<: [{}]}}"),
    }
    texts = {name: shape * (length // len(shape)) for name, shape in shapes.items()}
    texts |= {f"one line of {mark}": mark * length for mark in "[*>"}
    return {name: (SHIP if "ship" in name else EEL) + text for name, text in texts.items()}
