"""The commands by topic, for the help and for the web table."""

_OTHERS = "The campaign"
_FIRST_WORDS = {
    "Start here": "desktop demo serve new status",
    "Voyage": "advance sail route depart helm encounter schedule fish rest",
    "Ships and crew": "ship crew import overboard expose rescue patch fall push puncture",
    "Playing": "scene arrival check ability duty orders answer real-dice",
    "Money and trade": "purse cargo good market job yard",
    "Battle": "battle melee monster",
    "Charts": "system body port generate",
    "The story": "night recap calendar note thread log story faction villain plan fact meet news picture",
    "Odds and rules": "odds compare lookup rules roll",
}
TOPICS = (*_FIRST_WORDS, _OTHERS)


def topic_of(words: str) -> str:
    first = words.split()[0]
    return next((topic for topic, firsts in _FIRST_WORDS.items() if first in firsts.split()), _OTHERS)
