"""Where dnd5e keeps a creature's figures. Paths are under `system`, except for flags."""

import re

NEWEST = 6
# Where dnd5e 6 moved things to, and where they were. They go by their old paths here.
_MOVED = (
    (r"attributes\.movement\.speeds\.(\w+)", r"attributes.movement.\1"),
    (r"attributes\.movement\.speed", "attributes.movement.walk"),
    (r"rolls\.ability\.(save|check|skill)\.bonus", r"bonuses.abilities.\1"),
    (r"abilities\.(\w+)\.(save|check)\.roll\.bonus", r"abilities.\1.bonuses.\2"),
    (r"skills\.(\w+)\.roll\.bonus", r"skills.\1.bonuses.check"),
    (r"rolls\.(attack|damage)\.(\w+)\.bonus", r"bonuses.\2.\1"),
    (r"attributes\.(init|death)\.roll\.bonus", r"attributes.\1.bonus"),
)
# What is stored under these is read, or is `IDLE`, or is named in a notice. So is every effect's change.
WATCHED = (
    "abilities",
    "skills",
    "bonuses",
    "rolls",
    "attributes.ac",
    "attributes.hp",
    "attributes.init",
    "attributes.movement",
    "attributes.speed",
    "attributes.death",
    "traits.dr",
    "traits.di",
    "traits.dv",
    "traits.dm",
    "traits.ci",
)
# The paths that cannot change a figure that is kept. Some are totals that old versions stored.
IDLE = re.compile(
    "|".join(
        (
            r"abilities\.\w+\.(max|min|mod|save|prof|saveBonus|checkBonus|dc|attack|label)",
            r"skills\.\w+\.(bonuses\.passive|passive|mod|prof|total|bonus|label)",
            r".*\.roll\.(min|max|mode)|rolls\..*\.(min|max|mode)|rolls\.(damage|spell)\..*",
            r"bonuses\.(m[ws]ak|r[ws]ak|spell|heal|weapon|All-\w+)\b.*",
            r"attributes\.hp\.(value|temp|tempmax|min|formula)|attributes\.init\.(mod|prof|total)",
            r"attributes\.ac\.(label|flat|formula|value)|attributes\.death\.(success|failure)",
            r"attributes\.movement\.(burrow|climb|jump|hover|special|ignoredDifficultTerrain)",
            r"attributes\.(senses|encumbrance|attunement|concentration|inspiration|exhaustion|spelldc|spell|hd)\b.*",
            r"(traits\.(languages|weaponProf|armorProf|toolProf|senses)|tools|spells|resources|currency|scale)\b.*",
            r".*\.(label|type)|(ATL|token|macro|StatusEffect|img|name|activities)\b.*",
            r"flags\.dnd5e\.(show\w+|\w*[cC]ritical\w*|elvenAccuracy|halflingLucky|halflingNimbleness|initiativeAdv"
            r"|observantFeat|powerfulBuild|reliableTalent|savageAttacks|tavernBrawlerFeat|enhancedDualWielding|spellSniper"
            r"|summon\b.*|last\b.*)",
            r"flags\.(?!dnd5e\.).*(advantage|Advantage|onUse).*",
        )
    )
)


def standard_path(path: str) -> str:
    path = re.sub(r"^(system|data)\.", "", path)
    return next((re.sub(new, old, path) for new, old in _MOVED if re.fullmatch(new, path)), path)
