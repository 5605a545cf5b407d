"""Changes to systems, bodies and ports."""

from voidsail.views.wording import Facts, Phrase, told


def _added(facts: Facts) -> str:
    seed = " from seed {seed}" if facts["seed"] else ""
    return "{who} is charted" + seed + (": {bodies}." if facts["bodies"] else ". Nothing orbits in it.")


def _revealed(facts: Facts) -> str:
    if facts["veiled"]:
        return "{place} is still out of the players' sight: it, its planet or its system is hidden."
    return "More is known of {place}: {facts}." if facts["facts"] else "{place} is now on the party's chart."


PHRASES = {
    "system-added": Phrase(_added),
    "body-added": Phrase(
        lambda f: "{who} is charted in {place}" + (": {changes}." if f.get("changes") else ".")
    ),
    "chart-changed": Phrase("{who} is changed: {changes}."),
    "chart-removed": Phrase("{who} is removed from the charts."),
    "body-noted": Phrase(
        lambda f: "Noted on {who}" + (", for players too" if f["told"] else "") + ": {text}"
    ),
    "body-rolled": Phrase("{who} is rolled again: {changes}."),
    "body-hidden": Phrase(
        lambda f: (
            "Hidden from the players about {who}: {facts}."
            if f["facts"]
            else "{who} is hidden from the players."
        )
    ),
    "body-known": Phrase(
        lambda f: "{who} was not hidden." + (" --fact reveals what is: {facts}." if f["facts"] else "")
    ),
    "body-revealed": told(_revealed),
}
