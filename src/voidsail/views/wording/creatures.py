"""What happens to creatures."""

from voidsail.views.wording import Facts, Phrase, told

_CAUSES = {
    "air.cold": "the cold",
    "air.stale": "the stale air",
    "gravity.strain": "the high gravity",
    "helm.push": "another hour at the helm",
    "helm.duel": "the duel",
    "vitals.food": "hunger",
    "vitals.suffocation": "lack of air",
    "exposure.ebullism": "the vacuum",
    "combat.shock": "the shock",
}
_WAYS_BACK = {
    "line": "{who} is hauled aboard.",
    "ship": "{who} is picked up.",
    "itself": "{who} is back aboard.",
    "overruled": "{who} is rescued, by the game master's word.",
}


def _exhausted(facts: Facts) -> str:
    cause = _CAUSES.get(facts["rule"])
    return "{who} is at exhaustion {level}" + (f" from {cause}." if cause else ".")


def _moved(facts: Facts) -> str:
    if facts.get("within"):
        return "{who} goes into {cabin}." if facts["cabin"] else "{who} goes on deck."
    return "{who} goes to {place}" + (", into {cabin}." if facts.get("cabin") else ".")


def _death_save(facts: Facts) -> str:
    if facts["passed"] and not facts["successes"]:
        return "{who} passes a death save, which does not count while choked ({failures} failed)."
    verb = "passes" if facts["passed"] else "fails"
    return "{who} " + verb + " a death save ({successes} passed, {failures} failed)."


def _caught(facts: Facts) -> str:
    if facts["poisons"]:
        return "{who} catches {catch}, which would poison its eater for {poisons:duration}."
    return "{who} catches {catch}: food for {feeds}."


PHRASES = {
    "joined": told(
        lambda f: "{who} joins {other}." if f["count"] == 1 else "{who} (×{count}) joins {other}."
    ),
    "found": told("{who} comes out of hiding."),
    "removed": Phrase("{who} is removed from the campaign."),
    "moved": told(_moved),
    "overruled": Phrase("The game master changes {who}: {changes}."),
    "damage": told(
        lambda f: "{who} takes {amount} " + ("{type} " if f["type"] else "") + "damage ({hp} hp left)."
    ),
    "unhurt": told("{who} takes no damage."),
    "dropped": told("{who} drops to 0 hit points and is dying."),
    "wounded-dying": told("{who} is hurt while down (failed death saves: {failures})."),
    "death-save": told(_death_save),
    "stable": told("{who} is stable."),
    "first-aid": told(
        lambda f: "{who} gives first aid to {patient}" + ("." if f["passed"] else ", and fails.")
    ),
    "recovering": told("{who} will come round in {wait:duration}."),
    "healed": told("{who} regains {amount} hit points ({hp} hp)."),
    "came-round": told("{who} comes round with {hp} hp."),
    "bolstered": told("{who} has {amount} temporary hit points."),
    "died": told("{who} dies."),
    "revived": told("{who} lives again, with {hp} hp, by the game master's word."),
    "exhausted": told(_exhausted),
    "endured": told(lambda f: "{who} withstands " + _CAUSES.get(f["rule"], "it") + ".", "saves passed"),
    "rested": told("{who} has a long rest ({hp} hp, exhaustion {level}).", "long rests"),
    "rest-called": told("The game master calls a long rest for {count}."),
    "effect": Phrase("{who} has {effect} for {seconds:duration}."),
    "effect-ended": Phrase("{who} no longer has {effect}."),
    "holding-breath": told("{who} has no air, and can hold their breath for {seconds:duration}."),
    "breathless": told("{who} is out of breath."),
    "choked": told("{who} chokes, and is dying at 0 hit points."),
    "suspended": told("{who} is suspended in the Flow, unharmed, until there is air."),
    "breathing": told(
        lambda f: "{who} breathes again" + (", and sheds {levels} exhaustion." if f["levels"] else ".")
    ),
    "exposed": told("{who} is exposed to open space."),
    "sheltered": told("{who} is no longer exposed."),
    "envelope-gone": told("The air that {who} carried is gone."),
    "knocked-out": told("{who} is knocked out."),
    "woke": told("{who} wakes."),
    "punctured": told("The suit of {who} is punctured."),
    "suit-patch": told(
        lambda f: "{who} " + ("patches" if f["passed"] else "fails to patch") + " the suit of {patient}."
    ),
    "tethered": told("{who} goes over the side, and the tether holds. Climbing back costs {feet} ft."),
    "caught-rail": told("{who} goes over the side and catches the rail. Climbing back costs {feet} ft."),
    "overboard": told("{who} misses the rail and is overboard."),
    "climbed": told("{who} gets back over the rail."),
    "adrift": told(
        lambda f: "{who} is adrift" + (" in the Astral Sea." if f.get("at_sea") else ", outside the air.")
    ),
    "still-adrift": told("{who} is adrift already; the clocks run on."),
    "caught-line": told("{who} catches the line, and will be aboard in {seconds:duration}."),
    "missed-line": told("{who} misses the line."),
    "turning-back": told("{who} turns back; the pick-up is in {seconds:duration}."),
    "pushed-off": told(
        lambda f: "{who} moves {way} the ship at {feet} ft a round." if f["feet"] else "{who} stops drifting."
    ),
    "back-in-air": told("{who} is in the ship's air again."),
    "ship-gone": told("{who} reaches the place where the ship was; it has sailed on."),
    "picked-up": told(lambda f: _WAYS_BACK[f["by"]]),
    "falling": told("{who} is falling, from {feet:,} ft."),
    "fell": told("{who} falls {feet:,} ft."),
    "fishing": told("{who} starts to fish, for {seconds:duration} (tackle costs {cost:g} sp)."),
    "no-bite": told("{who} catches nothing."),
    "caught": told(_caught),
    "hooked": told("{who} hooks {catch}, and it is hostile. Once beaten, it is food for {feeds}."),
    "fishing-ended": told("{who} has to stop fishing."),
}
