"""Which of a D&D Beyond character's listed modifiers are in force."""

import re
from collections import defaultdict

from voidsail.exchange.contents import Notices
from voidsail.exchange.tree import Node
from voidsail.model.traits import SKILLS
from voidsail.text.names import short_list

_SOURCES = ("race", "class", "background", "feat", "item")

# A modifier of these kinds, about these figures, is either applied or named in a notice.
_KINDS = re.compile(
    r"bonus|set|ignore|penalty|stacking-bonus|speed-\w+|resistance|immunity|vulnerability|.*(proficiency|expertise).*"
)
_FIGURES = re.compile(
    rf"{'|'.join(SKILLS)}|.*(score|saving-throws|ability-checks|armor|ac-|hit-points$|speed|movement"
    r"|initiative|proficiency-bonus).*"
)
# Proficiency with armour, and limits on its weight, change no figure.
_NO_EFFECT = re.compile(
    r"(light|medium|heavy)-armor.*|choose-.*|temporary-hit-points|.*-(climbing|burrowing)|.*-stealth"
)
_PROFICIENCY = 1  # among `bonusTypes`


class Modifiers:
    def __init__(self, character: Node, proficiency: int, notices: Notices) -> None:
        """Index the modifiers by kind (`bonus`) and what they are about (`speed`), if they always apply."""
        self._notices = notices
        self.proficiency = proficiency
        self.mods: dict[int, int] = {}  # by `statId`, once the scores are known
        self._read: set[tuple[str, str]] = set()  # what has been asked for, for `report_unread`
        self.sources: dict[Node, str] = {}
        self._by_kind: dict[str, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
        self.classes: dict[Node, Node] = {}  # the class that each modifier comes from, if one does
        features, levels = _class_features(character)
        self.features = features  # each one's class, by its id
        self.items = {item["definition.id"].text for item in character["inventory"].each() if _in_use(item)}
        options, origins = character["optionalClassFeatures"].each(), character["optionalOrigins"].each()
        replaced = {
            "class": {option["affectedClassFeatureId"].text for option in options} - {""},
            "race": {origin["affectedRacialTraitId"].text for origin in origins} - {""},
        }
        by_background = _background_gives_scores(character)
        for source in _SOURCES:
            for modifier in character["modifiers"][source].each():
                kind, about = modifier["type"].word, modifier["subType"].word
                giver = modifier["componentId"].text
                if (source == "item" and giver not in self.items) or giver in replaced.get(source, ()):
                    continue
                if source == "race" and by_background and kind == "bonus" and about.endswith("-score"):
                    continue  # a 2024 background raises the scores instead
                if source == "class" and giver in features:
                    self.classes[modifier] = features[giver]
                    if levels.get(giver, 0) > features[giver]["level"].number(1):
                        continue
                    second = not features[giver]["isStartingClass"].value
                    if second and kind == "proficiency" and modifier["availableToMulticlass"].value is False:
                        continue
                # On a score, the text only notes a maximum or a choice.
                if modifier["restriction"] and not about.endswith("-score"):
                    if _changes_figures(kind, about):
                        what = "speed" if "speed" in about else kind
                        notices.ignored.append(f"a conditional {what} ({about})")
                    continue
                self.sources[modifier] = source
                self._by_kind[kind][about].append(modifier)

    def of(self, kind: str, about: str) -> list[Node]:
        self._read.add((kind, about))
        return self._by_kind[kind].get(about, [])

    def kinds(self, kind: str) -> list[str]:
        """The subjects of all modifiers of one kind: for `resistance`, the damage types."""
        self._read.update((kind, about) for about in self._by_kind[kind])
        return list(self._by_kind[kind])

    def value(self, modifier: Node) -> int:
        """A number, with any ability modifier or proficiency bonus that it adds."""
        trained = _PROFICIENCY in [kind.value for kind in modifier["bonusTypes"].each()]
        number, ability = modifier["value"], modifier["statId"].number()
        if not (number or trained or ability in self.mods):
            self._notices.ignored.append(f"a bonus that is not a fixed number ({modifier['subType'].word})")
        return number.number() + self.mods.get(ability, 0) + trained * self.proficiency

    def total(self, kind: str, *abouts: str) -> int:
        return sum(self.value(modifier) for about in abouts for modifier in self.of(kind, about))

    def bonus(self, *abouts: str) -> int:
        return self.total("bonus", *abouts)

    def report_unread(self) -> None:
        every = ((kind, about) for kind, abouts in self._by_kind.items() for about in abouts)
        if rest := [" ".join(pair) for pair in every if pair not in self._read and _changes_figures(*pair)]:
            self._notices.ignored.append(f"modifiers that are not understood: {short_list(rest)}")


def _changes_figures(kind: str, about: str) -> bool:
    defence = kind in ("resistance", "immunity", "vulnerability")
    return defence or bool(
        _KINDS.fullmatch(kind) and _FIGURES.fullmatch(about) and not _NO_EFFECT.fullmatch(about)
    )


def _class_features(character: Node) -> tuple[dict[str, Node], dict[str, int]]:
    """The class that each feature, or option chosen within one, belongs to, and the level that it needs."""
    features, levels = {}, {}
    for part in character["classes"].each():
        for listed in part["classFeatures"].each() + part["subclassDefinition.classFeatures"].each():
            feature = listed["definition"] or listed
            features[feature["id"].text] = part
            levels[feature["id"].text] = feature["requiredLevel"].number()
    for option in character["options.class"].each():
        chosen, within = option["definition.id"].text, option["componentId"].text
        if within in features and chosen not in features:
            features[chosen], levels[chosen] = features[within], levels[within]
    return features, levels


def _in_use(item: Node) -> bool:
    attuned = item["isAttuned"].value or not item["definition.canAttune"].value
    worn = item["equipped"].value or (item["isAttuned"].value and item["definition.canEquip"].value is False)
    return bool(worn and attuned and not item["definition.isConsumable"].value)


def _background_gives_scores(character: Node) -> bool:
    """A 2024 background grants its score increases as a feat."""
    grants = character["background.definition.grantedFeats"].each()
    if any("ability-score" in grant["name"].word and grant["featIds"].each() for grant in grants):
        return True
    return any(
        given["type"].word == "bonus" and given["subType"].word.endswith("-score") and given["value"]
        for given in character["modifiers.background"].each()
    )
