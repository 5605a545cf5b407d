"""Reading the rules."""

from typing import Annotated, Any

from msgspec import to_builtins
from msgspec.structs import replace

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery
from voidsail.commands.request import Arg
from voidsail.errors import Refusal, unknown_name
from voidsail.model.values.rulebook import Rulebook
from voidsail.rules.ship import hull
from voidsail.rulesets import files
from voidsail.rulesets.origins import ExplainedRule, explain
from voidsail.text.message import message
from voidsail.views import rulebook as view
from voidsail.views.page import Drawing, Heading, Page, Table, Text


def _rules_under_key(book: Rulebook, key: str | None) -> list[ExplainedRule]:
    """The rules, or else single settings, under a key. A refusal names a variant that has it, if any."""
    if key is None:
        return explain(book)
    wanted = key.lower().rstrip(".*")
    section = wanted.partition(".")[0]
    rules = explain(book, section) if section in book.values else []
    found = [rule for rule in rules if f"{rule.key}.".startswith(f"{wanted}.")]
    for rule in rules if not found else ():
        settings = [
            setting for setting in rule.settings if f"{setting.key.lower()}.".startswith(f"{wanted}.")
        ]
        if settings:
            found.append(replace(rule, settings=tuple(settings)))
    if found:
        return found
    topic = files.topic_of(section)
    for variant in files.variants(topic) if topic in files.TOPICS else ():
        if wanted in files.split(files.variant_file(topic, variant))[1]:
            now, other = f"{topic}={book.variants[topic]}", f"{topic}={variant}"
            raise Refusal(message("{} is not in force under {}; see it with --use {}", wanted, now, other))
    keys = [name for rule in explain(book) for name in (rule.key, *(each.key for each in rule.settings))]
    raise unknown_name("rule", key, [*dict.fromkeys(name.partition(".")[0] for name in keys), *keys])


class ShowRules(RulesQuery, frozen=True):
    """Show rules with their values, and whether each is from its source, a ruling or a house rule."""

    words = "rules show"
    example = "rules show air.supply"

    key: Annotated[str | None, Arg("A topic or a rule's key; all if left out.", positional=True)] = None
    toml: Annotated[bool, Arg("Print them as TOML, to start a house rule file from.")] = False

    def answer(self, context: Context) -> Answer:
        book = self.rulebook(context)
        rules = _rules_under_key(book, self.key)
        data: dict[str, Any] = {
            "preset": book.preset,
            "variants": book.variants,
            "rules": list(map(view.rule_json, rules)),
        }
        settings = (setting for rule in rules for setting in rule.settings)
        data["values"] = [{"key": each.key, "value": each.value, "origin": each.origin} for each in settings]
        if self.toml:
            data["toml"] = view.as_toml(rules)
            return Answer(data, lambda: [Drawing(data["toml"].splitlines())])
        # The hulls and weapons have a table of their own.
        shown = rules if self.key else [rule for rule in rules if rule.about or rule.ruling]
        return Answer(data, lambda: view.rules_page(shown))


class ListRules(RulesQuery, frozen=True):
    """List the rule sets, and the variants that can be mixed."""

    words = "rules list"
    example = "rules list"

    def answer(self, context: Context) -> Answer:
        book, presets = self.rulebook(context), files.presets()
        data = {
            "preset": book.preset,
            "variants": book.variants,
            "presets": [
                {"name": name, "about": preset["about"], "variants": preset["use"]}
                for name, preset in presets.items()
            ],
            "dormant": list(book.dormant),
            "topics": {topic: files.variants(topic) for topic in files.TOPICS},
        }

        def page() -> Page:
            rows = [
                [name, *(preset["use"][topic] for topic in files.TOPICS)] for name, preset in presets.items()
            ]
            choices = [
                [topic, book.variants[topic], ", ".join(files.variants(topic))] for topic in files.TOPICS
            ]
            blocks: Page = [
                Table((), [[name, preset["about"]] for name, preset in presets.items()]),
                Heading("What each is made of"),
                Table(("Rule set", *files.TOPICS), rows),
                Heading(f"In force: {book.preset}"),
                Table(("Topic", "Variant", message("Choices for --use")), choices),
            ]
            if book.house:
                blocks.append(Text(f"House rules: {', '.join(book.house)}."))
            if book.dormant:
                blocks.append(Text(f"Dormant, with no such rule in force: {', '.join(book.dormant)}."))
            return blocks

        return Answer(data, page)


class ListMonsters(RulesQuery, frozen=True):
    """List the kinds of monster, with their figures."""

    words = "rules monsters"
    example = "rules monsters"

    def answer(self, context: Context) -> Answer:
        kinds, rows = self.rulebook(context).rules.monsters, []
        for name, kind in kinds.items():
            attacks = "; ".join(text for text in (kind.attacks, kind.breath) if text not in ("", "none"))
            rows.append([name, f"{kind.hp:,}", str(kind.ac), f"{kind.fly} ft", attacks])
        table = Table(("Kind", "HP", "AC", "Flies", "Attacks"), rows, (1, 2, 3))
        data = [{"name": name} | to_builtins(kind) for name, kind in kinds.items()]
        return Answer({"monsters": data}, lambda: [table])


class ListHulls(RulesQuery, frozen=True):
    """List the hulls and the ship weapons."""

    words = "rules hulls"
    example = "rules hulls"

    def answer(self, context: Context) -> Answer:
        book = self.rulebook(context)
        rules, layers = book.rules, {"imported": book.imported, "house": book.house}
        origins = {tuple(key.split(".")[:2]): origin for origin, keys in layers.items() for key in keys}

        def listed(section: str, name: str, thing: Any) -> dict[str, Any]:
            figures = {field: to_builtins(getattr(thing, field)) for field in thing.__struct_fields__}
            return {"name": name, **figures, "origin": origins.get((section, name), "source")}

        hulls = [
            listed("hulls", name, figures)
            | {"complement": figures.max_crew}
            | {"tons": hull.tons(figures, rules), "keel": hull.keel(figures, rules)}
            | {"mr": hull.manoeuvre(figures, rules), "fly": hull.flying_speed(figures, rules)}
            | {"weapons": [mounted.name for mounted in hull.armament(figures, rules)]}
            for name, figures in rules.hulls.items()
        ]
        weapons = [listed("weapons", name, weapon) for name, weapon in rules.weapons.items()]
        return Answer({"hulls": hulls, "weapons": weapons}, lambda: view.hulls_page(hulls, weapons))
