"""What an import read, assumed and ignored. All of it is for the game master alone."""

from voidsail.text.numbers import plural
from voidsail.views.wording import Facts, Phrase


def _imported(facts: Facts) -> str:
    parts = [plural(facts["ships"], "ship")] if facts["ships"] else []
    parts += [
        f"{plural(facts[key], 'creature')} {key}" for key in ("added", "updated", "unchanged") if facts[key]
    ]
    return "Read {file} ({format}): " + (", ".join(parts) or "nothing was taken from it") + "."


def _figures(facts: Facts) -> str:
    return (
        "{who}: {sort}, "
        + ("{classes}, " if facts["classes"] else "")
        + "{hp} hit points, AC {ac}; {scores}; saves Con {con_save:+}, Dex {dex_save:+}"
        + ("; resists {resist}" if facts["resist"] else "")
        + ("; immune to {immune}." if facts["immune"] else ".")
    )


def _hull(facts: Facts) -> str:
    return (
        "{who}: {hp:,} hit points, AC {ac}, threshold {threshold}, complement {complement:,}, "
        + plural(facts["weapons"], "weapon")
        + ". More can be built with --hull {hull}"
        + (", as the name {taken} is in use." if facts.get("taken") else ".")
    )


def _refitted(facts: Facts) -> str:
    return "{who} is updated, and keeps its damage." if facts["changed"] else "{who} is unchanged."


PHRASES = {
    "imported": Phrase(_imported),
    "import-figures": Phrase(_figures, tally="sheets read"),
    "import-updated": Phrase("{who} is updated: {changes}.", tally="updated"),
    "import-hull": Phrase(_hull),
    "import-refitted": Phrase(_refitted),
    "import-assumed": Phrase("Assumed: {text}."),
    "import-ignored": Phrase("Ignored: {text}."),
}
