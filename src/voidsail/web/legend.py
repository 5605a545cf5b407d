"""The orrery's small print, as text that a page can set at a size to read."""

from functools import lru_cache
from xml.etree.ElementTree import fromstring

from msgspec import Struct


class Legend(Struct, frozen=True):
    """`key` holds words, each with the colour of its dot if it has one."""

    scale: list[str]
    key: list[tuple[str, str | None]]


@lru_cache(maxsize=2)  # every phone has the same chart
def legend(svg: str) -> Legend:
    """It is read from the drawing, so it tells nobody more than their own chart does."""
    parts = {part.get("class"): part for part in fromstring(svg)}
    sentences = [text.text or "" for text in parts["orrery-scale"].findall("{*}text")[-2:]]
    key: list[tuple[str, str | None]] = []
    for part in parts["orrery-key"]:
        if part.text:
            key.append((part.text, None))
        else:
            key[-1] = key[-1][0], part.get("fill")
    return Legend(sentences, key)
