"""Which of a Foundry actor's active effects are in force, and the changes that they make."""

from collections import defaultdict
from collections.abc import Iterator

from voidsail import limits
from voidsail.exchange.foundry import paths
from voidsail.exchange.tree import Node

# Up to Foundry 13 a change's `mode` is a place in this list; from 14 its `type` is the word.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")

Changes = dict[str, list[tuple[str, Node]]]


def system(document: Node) -> Node:
    """A document's game data, which was under `data` before dnd5e 2.0."""
    return document["system"] or document["data"]


def identifier(item: Node) -> Node:
    """An item's name in English, which a translation leaves alone, or else the name that it has."""
    return system(item)["identifier"] or item["name"]


def changes(actor: Node) -> Changes:
    """The mode and value of each change, by the path that it changes, in the order that they are made."""
    found = []
    for effect in _in_force(actor):
        for change in (effect["changes"] or effect["system.changes"]).each():
            mode = change["type"].word or dict(enumerate(_MODES)).get(change["mode"].number(), "custom")
            usual_priority = 10 * _MODES.index(mode if mode in _MODES else "add")
            found.append((change["priority"].number(usual_priority), mode, change))
    by_path: Changes = defaultdict(list)
    for _, mode, change in sorted(found, key=lambda entry: entry[0]):
        by_path[paths.standard_path(change["key"].text[: 2 * limits.NAME])].append((mode, change["value"]))
    return by_path


def _in_force(actor: Node) -> Iterator[Node]:
    on_actor, items = actor["effects"].each(), actor["items"].each()
    # Before 3.0 an item's effects are copied to the actor, where they stay when it is taken off.
    idle = {item["_id"].text for item in items if not _in_use(item) and item["type"].word != "consumable"}
    for effect in on_actor:
        if not effect["disabled"].value and not (_origin_id(effect) and _origin_id(effect) in idle):
            yield effect
    if not _transfers(actor):
        return
    copied = {(_origin_id(effect), _name(effect)) for effect in on_actor if effect["origin"]}
    for item in filter(_in_use, items):
        for effect in item["effects"].each():
            twice = (item["_id"].text, _name(effect)) in copied
            if effect["transfer"].value and not effect["disabled"].value and not twice:
                yield effect


def _origin_id(effect: Node) -> str:
    return effect["origin"].text.rpartition(".")[2]


def _name(effect: Node) -> str:
    return (effect["name"] or effect["label"]).text


def _transfers(actor: Node) -> bool:
    """Whether effects stay on their items, as from 3.0. The stated version may be missing or stale."""
    return (
        actor["_stats.systemVersion"].first_number() >= 3
        or system(actor)["traits.dm"].value is not None
        or any(isinstance(system(item)["properties"].value, list) for item in actor["items"].each())
    )


def _in_use(item: Node) -> bool:
    return system(item)["equipped"].value is not False and attuned(system(item))


def attuned(item: Node) -> bool:
    """Whether an item's magic works: it is attuned, or need not be. In old files, 1 is not yet attuned."""
    return item["attunement"].word != "1" and (
        item["attunement"].word != "required" or bool(item["attuned"].value)
    )
