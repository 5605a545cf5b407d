"""What happens to ships, and to the campaign."""

from voidsail.views.wording import Facts, Phrase, told

STOPPAGES = {
    "stopped": "it was stopped",
    "broken": "it is broken",
    "spent": "its crystal is spent",
    "empty": "its seat is empty",
    "drained": "it was drained",
    "taken": "its bubble was taken",
    "out": "it is out for a while",
    "untended": "it needs its minimum crew, with a forgemaster among them",
}


def _air(facts: Facts) -> str:
    return {"none": "{who} has no air.", "fresh": "The air of {who} is fresh again."}.get(
        facts["quality"], "The air of {who} turns {quality}."
    )


def _encounter(facts: Facts) -> str:
    hull = " (hull: {hull}" + (", ×{count})" if facts["count"] > 1 else ")") if facts["hull"] else ""
    return "Encounter for {who}: {theme}" + hull + ". {prompt}"


def _breached(facts: Facts) -> str:
    if not facts["cabin"]:
        return "{who} is breached."
    return "{who} is breached at {cabin}" + (", where nobody is." if facts["empty"] else ".")


def _ship_fell(facts: Facts) -> str:
    return "{who} falls" + (", slowed by its pilot" if facts["slowed"] else "") + ": {feet:,} ft to go."


def _unseen(facts: Facts) -> str:
    return ", and {stowaways:,} in hiding" if facts.get("stowaways") else ""


PHRASES = {
    "ship-added": told("{who} ({hull}) lies {where} {place}."),
    "revealed": told("{who} comes into view."),
    "ship-damage": told(
        lambda f: "{who} takes {amount} " + ("{type} " if f["type"] else "") + "damage ({hp} hp left)."
    ),
    "ship-unhurt": told(
        lambda f: "{amount} " + ("{type} " if f["type"] else "") + "damage does {who} no harm."
    ),
    "holed": told("{who} is holed ({holes} of the {most} that break it up)."),
    "wrecked": told("{who} breaks up."),
    "repaired": told(
        lambda f: "{who} is repaired ({hp} hp)" + (", and its helm can be started." if f["helm"] else ".")
    ),
    "shocked": told("{who} reels from the shock, and cannot pilot for {seconds:duration}."),
    "air-changed": told(_air),
    "cold": told("Extreme cold sets in aboard {who}."),
    "warm": told("{who} is warm again."),
    "bubble-taken": told("The bubble of {who} is taken."),
    "cabin-airless": told("The air in {cabin} on {who} is used up."),
    "breached": told(_breached),
    "repressurised": told(lambda f: "{who} is repressurised" + (" at {cabin}." if f["cabin"] else ".")),
    "ships-joined": told("{who} comes alongside {other}."),
    "sets-down": told("The gravity plane of {who} now sets down for the ships that touch it."),
    "ships-parted": told("{who} parts from {other}."),
    "helm-stopped": told(lambda f: "The helm of {who} stops: " + STOPPAGES[f["why"]] + "."),
    "helm-started": told("The helm of {who} starts."),
    "helm-faltered": told("The helm of {who} coughs, and is out for {seconds:duration}."),
    "bill": told("The watch bill of {who} is {pilots}."),
    "took-helm": told("{pilot} takes the helm of {who}.", "changes of watch"),
    "pilot-rests": told("{who} waits while its pilot rests.", "pilot's rests"),
    "no-pilot": told("{who} has no pilot, and stops."),
    "collapsed": told("{who} passes out at the helm."),
    "duel-tie": told("The duel of {challenger} and {holder} is tied."),
    "duel": told("{winner} wins the helm of {who}; {loser} cannot attune until free of exhaustion."),
    "set-course": told(
        lambda f: (
            "{who} sets a course for {place}"
            + ("." if f["at"] is None else ": {seconds:duration}, arriving {at:date}.")
        )
    ),
    "course-dropped": told("{who} gives up its course."),
    "left-sky": told("{who} leaves the sky of {place}.", "take-offs"),
    "arrived": told("{who} arrives at {place}."),
    "secure-decks": told("The lower decks of {who} must be secured: the world's gravity turns them over."),
    "held": told("{who} heaves to."),
    "resumed": told("{who} sails on."),
    "becalmed": told("{who} cannot sail on: {why}."),
    "slowed": told("{who} drops out of cruise: its pilot senses {other}."),
    "weathered": told("{who} comes through the {weather}."),
    "crashed": told("{who} crashes in the {weather}."),
    "ship-falling": told("{who} is falling, from {feet:,} ft."),
    "ship-fell": told(_ship_fell),
    "fall-ended": told("{who} stops falling, at {feet:,} ft."),
    "ship-struck": told("{who} strikes {place}, as from {feet:,} ft."),
    "portal-search": Phrase("{who} will search {seconds:duration} for a portal."),
    "crossing-rolled": Phrase("{who} will take {seconds:duration} to cross the Flow."),
    "unguided": Phrase("{who} has no guide, and the Flow will carry it to {system}."),
    "entered-sea": told("{who} passes the silver haze, into the Astral Sea."),
    "entered-flow": told("{who} passes the crystal shell, into the Flow. Put out every flame."),
    "entered-system": told("{who} enters {place}."),
    "ate": told(lambda f: "{eaters:,} eat aboard {who}" + _unseen(f) + " ({left:,g} rations left).", "meals"),
    "last-ration": told("The last ration aboard {who} is eaten."),
    "hungry": told(lambda f: "{eaters:,} go hungry aboard {who}" + _unseen(f) + "."),
    "catch-landed": told("The catch is beaten: food for {feeds} aboard {who}."),
    "quiet-day": Phrase("{who} meets nothing today.", tally="quiet days"),
    "encounter": Phrase(_encounter),
    "scheduled": Phrase(
        lambda f: (
            "Scheduled for {at:date}" + (", and every {every:duration}" if f["every"] else "") + ": {text}"
        )
    ),
    "unscheduled": Phrase("No longer scheduled: {text}"),
    "plot": told("{text}"),
    "note": told("Note: {text}"),
    "rules-changed": Phrase("The rules change: {changes}."),
    "real-dice": told(
        lambda f: "Players roll their own dice." if f["on"] else "The campaign rolls all dice."
    ),
    "too-eventful": Phrase("The clock pauses at the limit of {limit:,} events for one command."),
}
