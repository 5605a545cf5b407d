"""What a route warns of."""

from voidsail.views.wording import Facts, Phrase


def _rations(facts: Facts) -> str:
    if facts.get("empty"):
        return "There are no rations, and the next meal is in {seconds:duration}."
    if facts.get("enough"):
        return "The rations run out after {seconds:duration}, though nobody misses a meal before arrival."
    return "The rations run out after {seconds:duration}, {short:duration} before arrival."


def _rests(facts: Facts) -> str:
    return (
        "A lone pilot ({pilot}) must rest" if facts["pilots"] == 1 else "The pilots must rest"
    ) + ", which adds {seconds:duration}."


PHRASES = {
    "warn-bad-air": Phrase("The air is {quality} already."),
    "warn-air": Phrase("The air turns {quality} after {seconds:duration}, {short:duration} before arrival."),
    "warn-rations": Phrase(_rations),
    "warn-crystal": Phrase("The crystal runs out after {seconds:duration}, {short:duration} before arrival."),
    "warn-crew": Phrase("Too few crew: {crew} of the {least} needed, so Speed in battle suffers."),
    "warn-crowded": Phrase("{who} is overcrowded, with a crew of {crew} in room for {most}."),
    "warn-rests": Phrase(_rests),
    "warn-stray": Phrase("It will not reach {wanted}: with no guide, it strays in the Flow to {place}."),
    "warn-push": Phrase(
        lambda f: (
            "A pilot with no relief stays on past {watch:duration}, and then saves against exhaustion "
            "every {every:duration} (DC {dc}, and 1 more each hour)"
            + (". After {collapse:duration} without a break they pass out." if f["collapse"] else ".")
        )
    ),
    "warn-no-push": Phrase("Pushing makes no difference: no pilot of this ship has to rest."),
    "warn-weather": Phrase("Weather makes no difference under these rules."),
    "warn-primary": Phrase("The line passes within {miles:miles} of the primary."),
    "warn-airless": Phrase("{place} has no breathable air."),
    "warn-gravity": Phrase("{place} has high gravity."),
    "warn-decks": Phrase("Secure the lower decks before landing."),
    "warn-raft": Phrase(
        "A temporary ship breaks up in the sky of {place}. Stop short with `ship hold`, and `crew move` them."
    ),
    "warn-left": Phrase("It would leave behind {names}."),
    "warn-class": Phrase("The class {typed} of {who} counts as no caster's; did you mean {meant}?"),
    "warn-hindered": Phrase("It cannot sail yet: {why}."),
}
