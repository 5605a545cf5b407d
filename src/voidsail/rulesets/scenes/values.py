"""The values that a scene's choices and effects are written with."""

import re
from collections.abc import Iterable
from typing import get_args

from voidsail.errors import Refusal, quoted
from voidsail.model.attacks import parse_damage
from voidsail.model.duties import DutyName
from voidsail.model.story.called_checks import CalledCheck, parse_save, parse_skill
from voidsail.model.story.scenes import BEST
from voidsail.model.traits import CONDITIONS, DAMAGE_TYPES, Station
from voidsail.rulesets.tables import Keys, a_name, switch, text, whole
from voidsail.text.durations import parse_duration
from voidsail.text.names import choose, slug

POSTS = (BEST, *get_args(Station), *(name for name in get_args(DutyName) if name != "project"))
_POSTS = {"helm": "pilot", "helmsman": "pilot", "mate": "first-mate", "navigator": "navigate"}
AFFLICTIONS = tuple(name for name in CONDITIONS if name != "exhaustion")


def station_or_duty(value: object, among: Iterable[str] = POSTS, what: str = "station or duty") -> str:
    return choose(text(value), among, what, _POSTS)


def scene_id(value: object) -> str:
    if not (name := slug(a_name(value))):
        raise Refusal(f"{quoted(value)} cannot name a scene; use letters and figures")
    return name


def read_call(keys: Keys) -> CalledCheck:
    """The check or save that a scene calls for, with what a failure brings."""
    save = keys.get("save", lambda value: parse_save(text(value)), None)
    skill = keys.get("skill", lambda value: parse_skill(text(value)), None)
    if (save is None) == (skill is None):
        raise Refusal("give either a skill or a save")
    dice, kind = keys.get("damage", lambda value: parse_damage(text(value)), ("", ""))
    call = CalledCheck(
        dc=keys.need("dc", whole(0, 100)),
        save=save,
        skill=skill,
        damage=dice or None,
        type=keys.get("type", lambda value: choose(text(value), DAMAGE_TYPES, "damage type"), kind or None),
        half=keys.get("half", switch, False),
        exhaustion=keys.get("exhaustion", whole(0, 20), 0),
        condition=keys.get(
            "condition",
            lambda value: choose(text(value), AFFLICTIONS, "condition", {"paralysed": "paralyzed"}),
            None,
        ),
        lasts=keys.get("for", duration, None),
        overboard=keys.get("overboard", switch, False),
        group=keys.get("group", switch, False),
    )
    if ((call.half or call.type) and not dice) or (call.lasts and not call.condition):
        raise Refusal("'half' and 'type' need 'damage', and 'for' needs a 'condition'")
    return call


def duration(value: object) -> int:
    # Other effects take dice, so 2d6h could be either.
    if re.search(r"(?i)[0-9]d[0-9]", text(value)):
        raise Refusal(f'{quoted(value)} looks like dice, but a time is fixed; write it as in "2 days 6 h"')
    if not (seconds := parse_duration(text(value))):
        raise Refusal("that is no time at all")
    return seconds


def signed(value: object) -> tuple[int, str]:
    given = text(value)
    return -1 if given.startswith(("-", "−")) else 1, given.lstrip("+-− ")


def signed_duration(value: object) -> int:
    sign, rest = signed(value)
    return sign * duration(rest)
