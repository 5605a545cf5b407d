"""The words of a stat block that bear on its figures, in German, French, Spanish, Italian and Portuguese."""

import re
from collections.abc import Mapping

from voidsail import limits
from voidsail.text.names import fold


def _glossary(text: str) -> dict[str, str]:
    """From entries such as `fly fliegen vol`, parted by commas, each with its English word first."""
    entries = (fold(entry).split() for entry in text.split(","))
    return {word: english for english, *words in entries for word in words}


SPEEDS = _glossary(
    """fly fliegen fliegend flug vol volar volando vuelo volare volo voo voar,
    swim schwimmen schwimmend nage nadar nadando nado nuotare nuoto natação,
    climb klettern escalade trepar trepando escalar scalare escalada,
    burrow graben creusement fouissement excavar excavando scavare escavação"""
)
SIZES = _glossary(
    """tiny winzig tp diminuto diminuta minuscolo minuscola miúdo miúda,
    small klein p petit petite pequeño pequeña piccolo piccola,
    medium mittelgroß mittel m moyen moyenne mediano mediana medio media,
    large groß g grand grande, huge riesig tg enorme,
    gargantuan gigantisch gig gigantesque gargantuesco gargantuesca mastodontico mastodontica imenso"""
)
TYPES = _glossary(
    """undead untot untoter untote mort-vivant no-muerto muerto-viviente non-morto morto-vivo,
    construct konstrukt artificiel artificielle autómata constructo costrutto construto"""
)
DEFENCES = _glossary(
    """acid säure acide ácido, bludgeoning wucht contondant contondants contundente contundenti concussão,
    cold kälte froid frío freddo, fire feuer feu fuego fuoco fogo, force energie fuerza forza energia,
    lightning blitz foudre relámpago fulmine elétrico, necrotic nekrotisch nécrotique nécrotiques necrótico,
    piercing stich perforant perforants perforante perforanti perfurante, poison gift veneno veleno,
    psychic psychisch psychique psychiques psíquico psichico,
    radiant gleißend strahlend radiants radiante radioso,
    slashing hieb tranchant tranchants cortante tagliente taglienti,
    thunder schall tonnerre trueno tuono trovão,
    poisoned vergiftet empoisonné envenenado avvelenato,
    exhaustion erschöpft erschöpfung épuisement cansancio agotamiento indebolimento exaustão,
    frightened verängstigt effrayé asustado spaventato amedrontado,
    charmed bezaubert charmé hechizado affascinato enfeitiçado,
    paralyzed gelähmt paralysé paralizado paralizzato paralisado, and und et y e"""
)
MULTIATTACK = _glossary(
    """multiattack mehrfachangriff attaques-multiples ataque-múltiple multiataque multiattacco
    ataques-múltiplos,
    one ein eine einen un une uno una um uma, two zwei deux dos due dois duas, three drei trois tres tre,
    four vier quatre cuatro quattro quatro, five fünf cinq cinco cinque,
    attack angriff attaque ataque attacco, attacks angriffe attaques ataques attacchi,
    with mit avec con com de di, and und et y e, or oder ou o oppure,
    its seinem seiner seinen ihrem ihrer ihren dem der sa son ses su sus il la gli sua suas seu seus"""
)


def in_english(text: str, glossary: Mapping[str, str]) -> str:
    """The text with each word that the glossary has in English. The rest stays, to be named as not read."""
    if whole := glossary.get("-".join(fold(text[: limits.NAME]).split())):
        return whole
    return re.sub(r"[^\W\d]+", lambda word: glossary.get(fold(word[0]), word[0]), text)
