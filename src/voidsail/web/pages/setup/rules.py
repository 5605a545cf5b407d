"""The rules in force, searchable, with each value open to a house rule."""

import json
from typing import Any

from voidsail.rulesets import files
from voidsail.rulesets.origins import ExplainedRule, explain
from voidsail.text.names import fold
from voidsail.views.offers.records import for_rules
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit


def typed(value: Any, *, bare: bool = True) -> str:
    """A value on one line, as `rules set` reads it."""
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {typed(item, bare=False)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(typed(item, bare=False) for item in value) + "]"
    plain = bare and isinstance(value, str) and value and not value.isdecimal()
    return value if plain else json.dumps(value, ensure_ascii=False)


def _holds_words(rule: ExplainedRule, words: list[str]) -> bool:
    text = fold(" ".join((rule.key, rule.about, rule.ruling, *(setting.key for setting in rule.settings))))
    return all(word in text for word in words)


def _matching(rules: list[ExplainedRule], wanted: str) -> list[ExplainedRule]:
    """The rules under the key that is `wanted`, or else those that hold all of its words."""
    if wanted == "house":
        return [rule for rule in rules if rule.origin == "house"]
    if keyed := [rule for rule in rules if f"{rule.key}.".startswith(f"{wanted}.")]:
        return keyed
    return [rule for rule in rules if _holds_words(rule, wanted.split())]


def show(visit: Visit, given: Given) -> str:
    """The page for the URL's search `q`, or else its `topic`, or else the first topic."""
    book = visit.now.state.rulebook
    rules = visit.now.cached("rules", lambda: explain(book))
    topics = list(dict.fromkeys(rule.key.partition(".")[0] for rule in rules))
    wanted = given.get("q", "")
    topic = fold(wanted) or given.get("topic") or topics[0]
    return screen(
        visit,
        "setup/rules",
        for_rules(book),  # the buttons that change the rule set and reset a house rule
        book=book,
        rules=_matching(rules, topic),
        topics=topics,
        topic=topic,
        wanted=wanted,
        typed=typed,
        variants={name: files.variants(name) for name in files.TOPICS},
    )
