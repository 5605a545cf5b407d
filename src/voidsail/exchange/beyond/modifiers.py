"""Which of a D&D Beyond character's listed modifiers are in force."""

from collections import defaultdict

from voidsail.exchange.contents import Notices
from voidsail.exchange.tree import Node

_SOURCES = ("race", "class", "background", "feat", "item")


class Modifiers:
    def __init__(self, character: Node, notices: Notices) -> None:
        self._notices = notices
        self._by_kind: dict[str, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
        self._classes: dict[Node, Node] = {}
        features, levels = _class_features(character)
        items = {item["definition.id"].text for item in character["inventory"].each() if _in_use(item)}
        by_background = _background_gives_scores(character)
        for source in _SOURCES:
            for one in character["modifiers"][source].each():
                kind, about, giver = one["type"].word, one["subType"].word, one["componentId"].text
                if source == "item" and giver not in items:
                    continue
                if source == "race" and by_background and kind == "bonus" and about.endswith("-score"):
                    continue
                if source == "class" and giver in features:
                    self._classes[one] = features[giver]
                    if levels.get(giver, 0) > features[giver]["level"].number(1):
                        continue
                    second = not features[giver]["isStartingClass"].value
                    if second and kind == "proficiency" and one["availableToMulticlass"].value is False:
                        continue
                # On a score, the text only notes a maximum or a choice.
                if one["restriction"] and not about.endswith("-score"):
                    if kind in ("resistance", "immunity") or (kind == "bonus" and "saving" in about):
                        notices.ignored.append(f"a conditional {kind} ({about})")
                    elif kind in ("bonus", "set") and "speed" in about:
                        notices.ignored.append(f"a conditional speed ({about})")
                    continue
                self._by_kind[kind][about].append(one)

    def of(self, kind: str, about: str) -> list[Node]:
        return self._by_kind[kind].get(about, [])

    def kinds(self, kind: str) -> list[str]:
        """All that the modifiers of one kind, such as `resistance`, are about."""
        return list(self._by_kind[kind])

    def bonus(self, *abouts: str) -> int:
        found = [one for about in abouts for one in self.of("bonus", about)]
        self._notices.ignored += [
            f"a bonus that is not a fixed number ({one['subType'].word})" for one in found if not one["value"]
        ]
        return sum(one["value"].number() for one in found)

    def class_of(self, modifier: Node) -> Node | None:
        return self._classes.get(modifier)


def _class_features(character: Node) -> tuple[dict[str, Node], dict[str, int]]:
    """The class that each feature, or option chosen within one, belongs to, and the level that it needs."""
    features, levels = {}, {}
    for part in character["classes"].each():
        for listed in part["classFeatures"].each() + part["subclassDefinition.classFeatures"].each():
            feature = listed["definition"] or listed
            features[feature["id"].text] = part
            levels[feature["id"].text] = feature["requiredLevel"].number()
    for option in character["options.class"].each():
        own, within = option["definition.id"].text, option["componentId"].text
        if within in features and own not in features:
            features[own], levels[own] = features[within], levels[within]
    return features, levels


def _in_use(item: Node) -> bool:
    attuned = item["isAttuned"].value or not item["definition.canAttune"].value
    return bool(item["equipped"].value and attuned and not item["definition.isConsumable"].value)


def _background_gives_scores(character: Node) -> bool:
    """A 2024 background grants its score increases as a feat."""
    grants = character["background.definition.grantedFeats"].each()
    feats = {
        number.text
        for grant in grants
        if "ability-score" in grant["name"].word
        for number in grant["featIds"].each()
    }
    return bool(feats) or any(
        one["type"].word == "bonus" and one["subType"].word.endswith("-score") and one["value"]
        for one in character["modifiers.background"].each()
    )
