"""Every request, by its words. The command line, the web table and the Python API are all built from this."""

import os
from functools import cache
from importlib import import_module

from voidsail.campaign.query import Prepared, Query
from voidsail.commands.request import Request
from voidsail.errors import unknown

_PACKAGES = ("voidsail.commands", "voidsail.campaign.requests")

Entries = dict[str, type[Request]]


@cache
def _scan(prefix: str) -> Entries:
    found: Entries = {}
    for package in _PACKAGES:
        for file in sorted(os.listdir(import_module(package).__path__[0])):
            if file.endswith(".py") and file.startswith(prefix):
                for thing in vars(import_module(f"{package}.{file[:-3]}".removesuffix(".__init__"))).values():
                    if isinstance(thing, type) and issubclass(thing, Request) and "words" in vars(thing):
                        known = found.get(thing.words)
                        # A prepared request shares its words with the command that it issues.
                        if known is None or not issubclass(known, Prepared):
                            found[thing.words] = thing
    return found


def entries() -> Entries:
    return {words: entry for words, entry in sorted(_scan("").items()) if not entry.internal}


def under(first: str) -> Entries:
    """The requests that start with this word. Modules named after it are tried first, to start quickly."""
    for prefix in (first.replace("-", "_"), ""):
        found = {words: entry for words, entry in _scan(prefix).items() if words.split()[0] == first}
        if found := {words: entry for words, entry in found.items() if not entry.internal}:
            return found
    return {}


def entry(words: str) -> type[Request]:
    found = under(words.partition(" ")[0]).get(words)
    if found is None:
        raise unknown("command", words, entries())
    return found


def any_entry(words: str) -> type[Request]:
    """As `entry`, but it may be an internal one."""
    return _scan("")[words]


def writes(request: type[Request]) -> bool:
    return request.writes if issubclass(request, Query) else True


def takes_dice(request: type[Request]) -> bool:
    return request.rolls if issubclass(request, Query) else True


def summary(request: type[Request]) -> str:
    return " ".join((request.__doc__ or "").strip().split("\n\n")[0].split())
