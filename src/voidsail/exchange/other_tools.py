"""JSON that people try, and that no reader here takes."""

from voidsail.exchange.tree import Node

CALENDARS = "write the calendar as TOML, or export it from Simple Calendar"
# Each by keys that it has, at the top or in the first member of a list.
_CALENDARS = {
    "static.months": "a calendar from Calendarium",
    "calendars.0.static": "a calendar from Calendarium",
    "days.daysPerYear metadata": "a calendar from Calendaria",
    "days.daysPerYear festivals": "a calendar from Calendaria",
    "days.values years": "a calendar from Calendaria, or from Foundry itself",
    "months.values": "a calendar from Calendaria, or from Foundry itself",
    "calendarData.days": "a calendar from Calendaria",
    "static_data": "a calendar from Fantasy Calendar",
    "translations months": "a calendar from Seasons & Stars",
    "year_len": "a calendar from donjon",
}
_OTHERS = {
    "results count": "a list of links from an API, not the monsters themselves",
    "slug hit_points": "an Open5e monster",
    "build.ancestry": "a Pathfinder character",
    "schema_version": "a Roll20 export",
    "pages _stats": "a Foundry journal",
    "type system": "a Foundry item, or an actor that is no creature",
    "spell": "5etools spells",
    "item": "5etools items",
    "HP.Value AC.Value": "a creature from Improved Initiative",
    "stats.abilityScores": "a creature from CritterDB",
    "strPoints": "a creature from Tetra-cube",
    "nodes.0.id": "an Obsidian canvas",
}


def _first_match(document: Node, kinds: dict[str, str]) -> str | None:
    first = document["0"] or document
    return next((what for keys, what in kinds.items() if all(first[key] for key in keys.split())), None)


def other_calendar(document: Node) -> str | None:
    """What a calendar is, if it comes from a tool that is not read."""
    return _first_match(document, _CALENDARS)


def other_document(document: Node) -> str | None:
    """What a document is, if it is known to be of a kind that is not read."""
    return other_calendar(document) or _first_match(document, _OTHERS)
