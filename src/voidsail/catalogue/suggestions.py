"""The values that a field is likely to take, for completion and for forms. They include secrets."""

from collections.abc import Mapping, Sequence

from voidsail.commands.request import Field
from voidsail.model.chart.atlas import Atlas
from voidsail.model.state import State
from voidsail.rulesets import files
from voidsail.text.ids import Mention
from voidsail.world.world import Thing


def _mentions(things: Mapping[int, Thing]) -> list[Mention]:
    return [Mention(thing.name, thing.id) for thing in things.values()]


def suggest(field: Field, state: State | None) -> list[str]:
    """Likely values for a field. A ship, creature, place or system comes as a `Mention`, with its id."""
    kind = field.arg.kind
    if field.name == "rules":
        return list(files.presets())
    if field.name == "use":
        return [f"{topic}={variant}" for topic in files.TOPICS for variant in files.variants(topic)]
    if kind == "hull":
        return list(state.rulebook.rules.hulls if state else files.shared_file("hulls")["hulls"])
    if field.choices or state is None:
        return list(field.choices)
    rules = state.rulebook.rules
    if kind in ("good", "weapon"):
        return list(rules.goods if kind == "good" else rules.weapons)
    if kind == "monster":
        in_space = (creature for creature in state.creatures.values() if creature.where == "space")
        return [*rules.monsters, *(monster.name for monster in in_space if not monster.kind)]
    if kind == "theme":
        return [theme.name for theme in rules.travel.encounter.themes] + list(field.arg.also)
    if kind == "scene":
        from voidsail.rulesets.scenes.library import all_scenes

        return list(all_scenes(state.rulebook))
    bodies = _mentions(Atlas(state.systems, state.ports, state.towns).bodies)
    ships, creatures = _mentions(state.ships), _mentions(state.creatures)
    systems, factions = _mentions(state.systems), _mentions(state.factions)
    named: dict[str, Sequence[str]] = {
        "ship": ships,
        "creature": creatures,
        "body": bodies,
        "system": systems,
        "place": [*bodies, "edge", *systems, *ships],
        "lot": list(dict.fromkeys(lot.name for ship in state.ships.values() for lot in ship.hold)),
        "fact": sorted(state.facts),
        "faction": factions,
        "plan": _mentions(state.plans),
        "someone": [*factions, *creatures],
        "thing": [*creatures, *ships, *bodies],
    }
    return [*named.get(kind, []), *field.arg.also]
