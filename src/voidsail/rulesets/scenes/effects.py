"""A scene's effects, as a file writes them."""

import re
from collections.abc import Callable
from typing import Any, get_args

from voidsail import limits
from voidsail.dice.money import parse_money
from voidsail.errors import Refusal, quoted
from voidsail.model.attacks import parse_damage
from voidsail.model.calls import GROUPS, Call, parse_save, parse_skill
from voidsail.model.creature import Role
from voidsail.model.duties import DutyName
from voidsail.model.scenes import (
    ANY_GOOD,
    BEST,
    ROLLER,
    Aboard,
    Beast,
    Cargo,
    Chart,
    Chase,
    Coin,
    Critical,
    Delay,
    Effect,
    Fighting,
    FreshAir,
    HullDamage,
    Later,
    Mend,
    Next,
    Ordeal,
    Rations,
    Spirits,
    Stage,
)
from voidsail.model.traits import CONDITIONS, DAMAGE_TYPES, Station
from voidsail.model.values.book import Rules
from voidsail.rulesets.tables import Keys, listed, switch, text, whole, within, words
from voidsail.text.durations import parse_duration
from voidsail.text.money import parse_tons
from voidsail.text.names import choose, clean_name, slug

SHIPS = ("any", "armed", "same", "smaller", "larger")
POSTS = (BEST, *get_args(Station), *(name for name in get_args(DutyName) if name != "project"))
_POSTS = {"helm": "pilot", "helmsman": "pilot", "mate": "first-mate", "navigator": "navigate"}
_CONSEQUENCES = ("damage", "type", "half", "exhaustion", "condition", "for", "overboard", "group")


def post(value: object) -> str:
    return choose(text(value), POSTS, "station or duty", _POSTS)


def scene_id(value: object) -> str:
    if not (name := slug(clean_name(text(value)))):
        raise Refusal(f"{quoted(value)} cannot name a scene; use letters and figures")
    return name


def read_call(keys: Keys) -> Call:
    save = keys.get("save", lambda value: parse_save(text(value)), None)
    skill = keys.get("skill", lambda value: parse_skill(text(value)), None)
    if (save is None) == (skill is None):
        raise Refusal("give either a skill or a save")
    dice, kind = keys.get("damage", lambda value: parse_damage(text(value)), ("", ""))
    conditions = [name for name in CONDITIONS if name != "exhaustion"]
    call = Call(
        dc=keys.need("dc", whole(0, 100)),
        save=save,
        skill=skill,
        damage=dice or None,
        type=keys.get("type", lambda value: choose(text(value), DAMAGE_TYPES, "damage type"), kind or None),
        half=keys.get("half", switch, False),
        exhaustion=keys.get("exhaustion", whole(0, 20), 0),
        condition=keys.get(
            "condition",
            lambda value: choose(text(value), conditions, "condition", {"paralysed": "paralyzed"}),
            None,
        ),
        lasts=keys.get("for", _duration, None),
        overboard=keys.get("overboard", switch, False),
        group=keys.get("group", switch, False),
    )
    if ((call.half or call.type) and not dice) or (call.lasts and not call.condition):
        raise Refusal("half and type need damage, and for needs a condition")
    return call


def _duration(value: object) -> int:
    # Other effects take dice, so 2d6h could be either.
    if re.search(r"(?i)[0-9]d[0-9]", text(value)):
        raise Refusal(f'{quoted(value)} looks like dice, but a time is fixed; write it as in "2 days 6 h"')
    if not (seconds := parse_duration(text(value))):
        raise Refusal("that is no time at all")
    return seconds


def _signed(value: object) -> tuple[int, str]:
    given = text(value)
    return -1 if given.startswith(("-", "−")) else 1, given.lstrip("+-− ")


def _days(value: object) -> int:
    sign, rest = _signed(value)
    return sign * _duration(rest)


def _percent(value: object) -> int | None:
    match = re.fullmatch(r"(.*?) ?%", _signed(value)[1])
    return whole(1, 100)(match[1]) if match and "d" not in match[1].lower() else None


def _hull(value: object) -> Effect:
    if text(value).startswith("+"):
        raise Refusal('it is damage; to mend the hull, write mend = "10%"')
    percent = _percent(value)
    return HullDamage(percent) if percent else HullDamage(dice=parse_damage(_signed(value)[1])[0])


def _mend(value: object) -> Effect:
    if not (percent := _percent(value)):
        raise Refusal('give a share of the maximum, as in "10%"')
    return Mend(percent)


def _check(value: object) -> Effect:
    keys = Keys(value, ("who", "save", "skill", "dc", *_CONSEQUENCES))
    names = (*GROUPS, ROLLER, *POSTS)
    return Ordeal(
        keys.get("who", lambda who: choose(text(who), names, "group or station", _POSTS), ROLLER),
        read_call(keys),
    )


def _coin(value: object) -> Effect:
    sign, rest = _signed(value)
    parse_money(rest)
    return Coin(rest, sign < 0)


def _aboard(value: object) -> Effect:
    keys = Keys({"name": value} if isinstance(value, str) else value, ("name", "role", "count"))
    return Aboard(
        keys.need("name", lambda name: clean_name(text(name))),
        keys.get("role", lambda role: choose(text(role), get_args(Role), "role"), "passenger"),
        keys.get("count", whole(1, 100), 1),
    )


class EffectReader:
    """Names are checked against these `rules`, and those of other scenes by `scene`."""

    def __init__(self, rules: Rules, scene: Callable[[object], str]) -> None:
        self.rules, self.scene = rules, scene
        self.readers: dict[str, Callable[[Any], Effect | None]] = {
            "delay": lambda value: Delay(_duration(value)),
            "hull": _hull,
            "mend": _mend,
            "critical": lambda value: Critical() if switch(value) else None,
            "check": _check,
            "rations": lambda value: Rations(_days(value)),
            "air": lambda value: FreshAir(_days(value)),
            "coin": _coin,
            "cargo": self._cargo,
            "morale": lambda value: Spirits(whole(-10, 10)(value)),
            "aboard": _aboard,
            "chart": lambda value: Chart() if switch(value) else None,
            "schedule": self._schedule,
            "stage": lambda value: Stage(choose(text(value), (*SHIPS, *rules.hulls), "ship or hull")),
            "monster": lambda value: Beast(choose(text(value), rules.monsters, "monster")),
            "battle": lambda value: Fighting() if switch(value) else None,
            "chase": self._chase,
            "next": lambda value: Next(scene(value)),
        }

    def read(self, given: object) -> tuple[Effect, ...]:
        """A list of tables. One may hold several effects, which happen in the order written."""
        found: list[Effect | None] = []
        for number, table in enumerate(listed(given), 1):
            with within(f"number {number}"):
                keys = Keys(table, self.readers, "effect")
                found += [keys.need(name, self.readers[name]) for name in keys.values]
            limits.within(len(found), 0, limits.EFFECTS, "the number of effects")
        effects = tuple(effect for effect in found if effect is not None)
        if sum(isinstance(effect, Next | Chase) for effect in effects) > 1:
            raise Refusal("only one scene can follow; keep one next or chase")
        return effects

    def _cargo(self, value: object) -> Effect:
        keys = Keys(value, ("good", "tons"))
        tenths = keys.need("tons", lambda tons: _signed(tons)[0] * parse_tons(_signed(tons)[1]))
        goods = (*self.rules.goods, *[ANY_GOOD] * (tenths < 0))
        return Cargo(keys.need("good", lambda good: choose(text(good), goods, "good")), tenths)

    def _schedule(self, value: object) -> Effect:
        keys = Keys(value, ("text", "in", "scene"))
        return Later(keys.need("text", words), keys.need("in", _duration), keys.get("scene", self.scene, ""))

    def _chase(self, value: object) -> Effect:
        keys = Keys(value, ("escape", "caught"))
        return Chase(keys.need("escape", self.scene), keys.need("caught", self.scene))
