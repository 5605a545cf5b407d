"""What happens in a battle."""

from voidsail.text.numbers import plural
from voidsail.views.wording import Facts, Phrase, told

OUT = {
    "wrecked": "is wrecked",
    "surrendered": "has surrendered",
    "silent": "has nobody conscious aboard",
    "fled": "has got away",
}
_EFFECTS = {
    "fire": "fire",
    "shaken": "it is shaken",
    "holed": "a hole",
    "slowed": "it loses way",
    "weapon": "a weapon is hit",
    "deck": "a hit on deck",
    "below": "a hit below deck",
    "shock": "a shock to the helm",
}
_STUNTS = {
    "back-off": "backs off to {hex}",
    "barrel-roll": "barrel-rolls to {hex}",
    "pivot": "pivots at {hex}",
    "hard-turn": "turns hard at {hex}",
    "sprint": "sprints to {hex}",
    "flyby": "lines up a flyby from {hex}",
}


def _plain(name: str) -> str:
    """A name from a rule file, fit to stand in a template."""
    return name.replace("-", " ").replace("{", "{{").replace("}", "}}")


def _rounds(facts: Facts) -> str:
    return plural(facts["rounds"], "round")


def _out(facts: Facts) -> str:
    if facts["why"] is None:
        return "{who} is back in the battle."
    return "{who} surrenders to {captor}." if facts["captor"] else "{who} " + OUT[facts["why"]] + "."


def _over(facts: Facts) -> str:
    if facts["why"] == "ended":
        return "The game master ends the battle in round {round}."
    if facts["winner"] is None:
        return "The battle is drawn in round {round}."
    return "{winner} wins the battle in round {round}."


def _hit(facts: Facts) -> str:
    how = " scores a critical hit on" if facts["critical"] else " hits"
    return f"The {_plain(facts['weapon'])} of {{who}}{how} {{other}}" + (
        "." if facts["harmed"] else ", to no effect."
    )


def _misses(facts: Facts) -> str:
    """The end of the sentence that opens an attack."""
    if "missed" not in facts:
        return "."
    if facts["missed"] == facts["shots"]:
        return ", and misses." if facts["shots"] == 1 else ", and every shot misses."
    return ", and misses with {missed} of {shots} shots."


def _hail_check(facts: Facts) -> str:
    if facts["passed"] is None:
        return "{who} makes {total} on the hail."
    return "The hail of {who} " + ("succeeds." if facts["passed"] else "fails.")


def say_cost(slots: int, level: int, ki: int) -> str:
    return f"{plural(slots, 'spell slot')} of level {level}, or {ki} ki"


def _staged(facts: Facts) -> str:
    crew = "Captain {captain} has {count} aboard, {quality}" if facts["captain"] else "Nobody is aboard"
    return (
        "{who} ({hull}) waits offstage. " + crew + ", and the air is {air}. It {motive}. Its secret: {secret}"
    )


PHRASES = {
    "battle-started": told("A battle starts: {ships}."),
    "ship-crewed": Phrase("{who} is given a {quality} crew of {count}."),
    "initiative": told("{who} has initiative {total}."),
    "ship-turn": told("Round {round}: the turn of {who}."),
    "ship-moved": told("{who} moves to {hex}, facing {facing}."),
    "ship-drifted": told("{who} drifts to {hex}."),
    "stunt": told(lambda f: "{who} " + _STUNTS[f["how"]] + ", facing {facing}."),
    "stunt-cost": told(lambda f: "{who} spends " + say_cost(f["slots"], f["level"], f["ki"]) + "."),
    "ship-fires": told(
        lambda f: "{who} fires " + ("at will " if f["at_will"] else "") + "on {other}" + _misses(f)
    ),
    "shot-missed": told(lambda f: f"The {_plain(f['weapon'])} of {{who}} misses {{other}}."),
    "shot-hit": told(_hit),
    "deck-swept": told(lambda f: f"The {_plain(f['weapon'])} of {{who}} sweeps the deck of {{other}}."),
    "tangled": told(
        lambda f: "{who} keeps clear of the shot's chain." if f["passed"] else "{who} is prone and grappled."
    ),
    "sweep-carries": told(
        lambda f: "The shot " + ("carries on" if f["onward"] else "stops") + " aboard {who}."
    ),
    "ship-charges": told(
        lambda f: (
            "{who} makes to " + ("crash into" if f["how"] == "crash" else "{how}") + " {other}" + _misses(f)
        )
    ),
    "charge-missed": told("{who} misses {other}."),
    "charge-hit": told(lambda f: "{who} strikes {other}" + ("." if f["harmed"] else ", to no effect.")),
    "ship-halved": told("{who} is down to half its hit points."),
    "critical": told(lambda f: "A critical effect on {who}: " + _EFFECTS[f["effect"]] + "."),
    "critical-again": Phrase("That critical effect ({effect}) cannot happen to {who}, and is rolled again."),
    "critical-spared": told("{who} is battened down, and suffers no critical effect."),
    "ship-afire": told(lambda f: "{who} is on fire" + ("." if f["fires"] == 1 else " in {fires} places.")),
    "fires-out": told("The fires aboard {who} are out."),
    "ship-slowed": told(lambda f: "{who} is slowed to Speed {speed} for " + _rounds(f) + "."),
    "weapon-out": told(lambda f: f"A {_plain(f['weapon'])} of {{who}} is out for {_rounds(f)}."),
    "footing": told(
        lambda f: "{who} keeps their feet." if f["passed"] else "{who} falls prone.", "saves to stand"
    ),
    "ship-shaken": told("{who} is shaken, and {fell} fall prone."),
    "dodged": told("{who} dives clear."),
    "grapple-roll": told("{who} makes {total} in the grapple."),
    "grappled": told(lambda f: "{who} " + ("grapples" if f["passed"] else "fails to grapple") + " {other}."),
    "broke-free": told(
        lambda f: "{who} " + ("breaks" if f["passed"] else "fails to break") + " free of {other}."
    ),
    "holes-patched": told(lambda f: "{who} patches " + plural(f["count"], "hole") + " ({holes} left)."),
    "battened": told("{who} battens down.", "battening down"),
    "dousing": told(lambda f: "{who} fights its fires" + (f": {_rounds(f)} to go." if f["rounds"] else ".")),
    "rallied": told("The first mate of {who} rallies {count} of the fallen."),
    "hand-lent": told(
        lambda f: "The first mate of {who} lends the " + _plain(f["station"]) + " a hand.", "hands lent"
    ),
    "spied": Phrase("{who} studies {other} by spyglass.", tally="looks by spyglass"),
    "sighted": told("{who} sees the {fact} of {other}: {sight}.", "looks by spyglass"),
    "aim-trained": told("{who} trains its aim: its next hit is critical from {face} up.", "aims trained"),
    "hailed": told(lambda f: "{who} hails {other}" + (": {message}" if f["message"] else ".")),
    "hail-check": told(_hail_check),
    "cooked": told("The cook of {who} makes a meal.", "meals cooked"),
    "meal-served": told(
        lambda f: (
            "The cook of {who} serves the "
            + _plain(f["station"])
            + (": +{dice} on a roll." if f["dice"] else ".")
        ),
        "meals served",
    ),
    "melee": told(
        lambda f: "Hand-to-hand fighting on {ships}" + (f", for {_rounds(f)}." if f["rounds"] else ".")
    ),
    "melee-ended": told("The hand-to-hand fighting ends."),
    "battle-out": told(_out),
    "battle-over": told(_over),
    "battle-closed": told("The battle is put away."),
    "ship-armed": told(lambda f: "{who} now carries " + (_plain(f["weapons"]) or "no weapons") + "."),
    "weapon-damage": told(
        lambda f: f"The {_plain(f['weapon'])} of {{who}} takes {{amount}} damage ({{hp}} hp left)."
    ),
    "ship-hired": told("{who} signs on {count} {quality} crew, for {gp:,} gp a month."),
    "lashing": told(
        lambda f: (
            "The survivors of {who} are lashing up a ship, ready "
            + ("in {seconds:duration}." if f["seconds"] else "at the end of the round.")
        )
    ),
    "lashed-up": told(
        "{who} is a temporary ship of {tons} tons and {hp} hp. It can neither land nor take off."
    ),
    "lash-failed": told("Nobody is left to finish lashing up {who}."),
    "ship-staged": Phrase(_staged),
    "staged-odds": Phrase(
        "Against {other}, {who} wins {win:.0%} (give or take {margin:.0%}), loses {lose:.0%} and draws "
        "{draw:.0%}, usually in {rounds} rounds."
    ),
    "staged-next": Phrase(
        lambda f: (
            '`ship reveal "{who}"` brings it into view'
            + (', and `battle start "{who}" --auto "{who}"` into a fight.' if f["manned"] else ".")
        )
    ),
}
