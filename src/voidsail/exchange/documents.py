"""Tell the JSON formats apart."""

from collections.abc import Callable
from functools import partial

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.exchange import srd
from voidsail.exchange.beyond.character import find_character, read_character
from voidsail.exchange.contents import READABLE, Contents, Entry, Notices, Sheet, number_namesakes
from voidsail.exchange.fivetools import bestiary
from voidsail.exchange.foundry.actor import is_actor
from voidsail.exchange.foundry.creature import read_creature
from voidsail.exchange.foundry.ship import is_wildjammer, read_ship
from voidsail.exchange.other_tools import CALENDARS, other_calendar, other_document
from voidsail.exchange.tree import Node, parse_json
from voidsail.text.message import message
from voidsail.text.names import short_list


def read_document(text: str, library: bestiary.Library) -> Contents:
    document = parse_json(text)
    if character := find_character(document):
        return Contents("D&D Beyond character", [_entry(character, read_character)])
    if is_actor(document):
        return Contents("Wildjammer ship" if is_wildjammer(document) else "Foundry actor", [_actor(document)])
    # An entry as the site's own button copies it, or a bare list of them.
    loose = document.each() if isinstance(document.value, list) else [document]
    if monsters := list(filter(srd.is_monster, loose)):
        entries = [_entry(node, srd.read_monster) for node in monsters]
        return Contents("SRD API monsters", entries, catalogue=isinstance(document.value, list))
    if any(map(bestiary.is_entry, loose)):
        vehicles = [node.value for node in loose if node["vehicleType"]]
        others = [node.value for node in loose if not node["vehicleType"]]
        document = Node({"vehicle": vehicles, "monster": others})
    elif isinstance(document.value, list):
        return _pack(document)
    lists = {key for key, value in document.value.items() if isinstance(value, list) and value}
    if lists.intersection(bestiary.LISTS):
        unread = sorted(key[: limits.NAME] for key in lists.difference(bestiary.LISTS))
        notices = Notices(ignored=[f"other lists: {short_list(unread)}"] if unread else [])
        return Contents("5etools file", bestiary.entries(document, library), notices, catalogue=True)
    raise _unknown_format(document)


def _pack(document: Node) -> Contents:
    """The actors of a Foundry pack. A pack appends each change, so the last line with an id is current."""
    latest = {node["_id"].text or node.path: node for node in document.each()}
    actors = [_actor(node) for node in latest.values() if is_actor(node)]
    if not actors:
        raise _unknown_format(document)
    return Contents("Foundry pack", number_namesakes(actors), catalogue=True)


def _actor(node: Node) -> Entry:
    return _entry(node, read_ship if node["type"].word == "vehicle" else read_creature)


def _entry(node: Node, read: Callable[[Node, Notices], Sheet]) -> Entry:
    return Entry(node["name"].text[: limits.NAME] or "(no name)", partial(read, node))


def _unknown_format(document: Node) -> Refusal:
    if document["format"].word.startswith("voidsail") or document["voidsail"]:
        return Refusal(
            message(
                "it is a whole campaign; use Restore on the web table's first page, "
                "or `voidsail new FILE --from`"
            )
        )
    if document["success"].value is False:
        return Refusal("it is an error page from D&D Beyond; make the character public and save it again")
    if calendar := other_calendar(document):
        return Refusal(f"it seems to be {calendar}, which cannot be read; {CALENDARS}")
    if document["calendars"] or document["calendar"]:
        return Refusal(message("it seems to be a calendar, which goes to `calendar set`"))
    return Refusal(f"it seems to be {other_document(document) or 'JSON of an unknown kind'}; {READABLE}")
