"""Reading a scene's card as a game master would, and what came of it from the log."""

import re
from collections import Counter

from voidsail.events.story.scenes import say_fortune
from voidsail.play.story.scenes import RULE

_DICE = re.compile(r"\dd\d|^up to |or all that there is")
# The kind of event that each of these phrases promises.
_TOLD = {r"is revealed$": "body-revealed", r"(^|: )an? (easy|fair|deadly) battle": "battle-started"}


def promised(lines):
    """The changes that a card states for certain, such as `−3 days of rations`."""
    found = Counter()
    for line in lines:
        if (match := re.match(r"(?:[^:]*: )?([+−].*?)(?: \(.*)?$", line)) and not _DICE.search(line):
            found.update(match[1].split(", "))
        found.update(kind for words, kind in _TOLD.items() if re.search(words, line))
        if match := re.search(r" appears(?:, with (\d+) more)?$", line):
            found["appears"] += 1 + int(match[1] or 0)
        found["joined"] += " aboard, as " in line
    return +found


def brought(start, events):
    """The same, from what happened after the state `start`. A battle's first round is no part of it."""
    found, hp = Counter(), {ship.id: ship.hp for ship in start.ships.values()}
    for event in events:
        facts, amount, what = event.facts, 0, ""
        if event.kind == "fortune":
            amount, what = facts["amount"], say_fortune(facts["what"], abs(facts["amount"]))
        elif event.kind == "entry" and facts["category"] == "scene":
            amount, what = facts["amount"], say_fortune("coin", abs(facts["amount"]))
        elif event.kind == "morale" and facts["why"] in _reasons(events):
            amount, what = facts["by"], f"{abs(facts['by'])} morale"
        elif event.kind in ("ship-damage", "repaired") and event.about[0] in hp:
            amount, hp[event.about[0]] = facts["hp"] - hp[event.about[0]], facts["hp"]
            amount, what = amount if event.rule == RULE else 0, f"{abs(amount)} hull"
        elif event.kind in ("revealed", "monster-revealed"):
            found["appears"] += 1
        elif event.kind in (*_TOLD.values(), "joined"):
            found[event.kind] += 1
        if amount:
            found[("+" if amount > 0 else "−") + what] += 1
        if event.kind == "battle-started":
            break
    return found


def _reasons(events):
    chosen = next(event.facts for event in events if event.kind == "scene-chosen")
    return {chosen["title"], chosen["label"], "on the voyage", "in port", "ashore"}


def assert_true(lines, start, events):
    """All that the card promised came, and nothing else did but for what it left to the dice."""
    stated, came = promised(lines), brought(start, events)
    rolled = sum(bool(_DICE.search(line)) for line in lines)
    # A plan's step may fall in the hours that a choice takes, and has effects of its own.
    steps = {event.seconds for event in events if event.kind == "plan-step"} - {start.seconds}
    planned = brought(start, [e for e in events if e.seconds in steps or e.kind == "scene-chosen"])
    unstated = came - stated - planned
    assert not stated - came and unstated.total() <= rolled, f"the card said {lines}, but {came} came"
