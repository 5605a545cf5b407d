"""Factions and the party's standing with each."""

from collections import defaultdict

from voidsail.events.story.world import say_standing
from voidsail.model.story.memory import Faction
from voidsail.play.story import cast
from voidsail.text.ids import Mention
from voidsail.text.names import short_list
from voidsail.views.documents import Document, only_fields_of
from voidsail.views.page import Heading, Page, Span, Text, marked
from voidsail.world.world import World

_REGARD = ("at war", "hostile", "wary", "neutral", "cordial", "friendly", "allied")


class KnownFaction(Document, kw_only=True):
    """A faction as players see it. `regard` is its standing in a word."""

    name: str
    description: str
    standing: int
    regard: str
    hidden: bool = False


class FactionStatus(KnownFaction, kw_only=True):
    id: int
    secret: str
    members: list[str]
    means: str  # what the standing does to the party now


def _regard(faction: Faction) -> str:
    return _REGARD[faction.standing + len(_REGARD) // 2]


def known_factions(world: World) -> list[KnownFaction]:
    """The factions that players know, by name. The order in which they were made is a secret."""
    by_name = sorted(world.state.factions.values(), key=lambda faction: faction.name.casefold())
    known = (faction for faction in by_name if not faction.hidden)
    return [only_fields_of(KnownFaction, faction, regard=_regard(faction)) for faction in known]


def _at_markets(world: World, faction: Faction) -> list[str]:
    """What the standing with a known faction does at its markets."""
    rules, parts = world.rules.faction, []
    if faction.standing <= rules.doors.closed:
        parts.append("it sells only rations and crystal, and its yards are closed")
    elif points := faction.standing * rules.prices.percent:
        parts.append(f"its prices are {abs(points)}% {'better' if points > 0 else 'worse'}")
    if faction.standing <= rules.doors.no_jobs:
        parts.append("it posts no jobs")
    return parts


def say_terms(world: World, faction: Faction) -> str:
    held = f"This market belongs to {faction.name} (standing {say_standing(faction.standing)})"
    return f"{held}: {'; '.join(parts)}." if (parts := _at_markets(world, faction)) else f"{held}."


def _meaning(world: World, faction: Faction) -> str:
    parts = ["it changes no price while it is hidden"] if faction.hidden else _at_markets(world, faction)
    if faction.standing <= world.rules.faction.hunters.standing:
        parts.append("its ships hunt the party")
    return "; ".join(parts)


def factions_status(world: World) -> list[FactionStatus]:
    members: defaultdict[int, list[str]] = defaultdict(list)
    for key, faction in world.state.members.items():
        if member := cast.with_id(world, key):
            members[faction].append(Mention(member.name, key))
    return [
        only_fields_of(
            FactionStatus,
            faction,
            regard=_regard(faction),
            members=members[faction.id],
            means=_meaning(world, faction),
        )
        for faction in world.state.factions.values()
    ]


def faction_page(faction: KnownFaction) -> Page:
    title = f"{faction.name}: {say_standing(faction.standing)}, {faction.regard}"
    page: Page = [Heading(marked(faction.hidden, title))]
    page += [Text(faction.description)] if faction.description else []
    if isinstance(faction, FactionStatus):
        page += [Text(marked(True, faction.secret))] if faction.secret else []
        page += [Text(f"Members: {short_list(faction.members, 20)}")] if faction.members else []
        page += [Text(Span(f"Now: {faction.means}.", "dim"))] if faction.means else []
    return page
