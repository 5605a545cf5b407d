"""Quick answers from the rules, with or without a campaign."""

import re
from typing import Annotated, Any, get_args

from voidsail import limits
from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, RulesQuery
from voidsail.commands.crew.overboard import Feet
from voidsail.commands.request import Arg
from voidsail.dice.notation import parse_dice
from voidsail.errors import Refusal, quoted
from voidsail.model.base import Gravity
from voidsail.model.ship import Air
from voidsail.model.traits import Size, Traits, parse_classes, parse_size
from voidsail.play.ship.fleet import hull_named
from voidsail.rules.creature import gravity
from voidsail.rules.ship import air, helm, hull
from voidsail.rulesets import mixing
from voidsail.text.durations import say_duration
from voidsail.text.message import message
from voidsail.text.names import capital, choose
from voidsail.text.numbers import plural, refuse_ambiguous
from voidsail.views.page import Text
from voidsail.views.status.conditions import gravity_effect


def _read_gravity(text: str) -> Gravity:
    levels: tuple[Gravity, ...] = get_args(Gravity)
    return choose(text, levels, "gravity", {"light": "low"})


Level = Annotated[Gravity, Arg("The gravity.", read=_read_gravity)]


def _answer(data: dict[str, Any], *sentences: str) -> Answer:
    return Answer(data, lambda: [Text(sentence) for sentence in sentences if sentence])


def _tidy(number: float) -> float:
    return int(number) if float(number).is_integer() else round(number, 6)


class LookUpHelm(RulesQuery, frozen=True):
    """Give a pilot's caster level, the helm's rating and the ship's Speed."""

    words = "lookup helm"
    example = 'lookup helm --classes "bard 5 / barbarian 3" --helm major --hull tradesman'

    classes: Annotated[
        tuple[str, ...], Arg("A pilot's class levels; one for each pilot of a sequence helm.")
    ] = ()
    helm: Annotated[str | None, Arg("The kind of helm; the hull's own, or minor, if left out.")] = None
    hull: Annotated[str | None, Arg("The hull, for its Speed.", kind="hull")] = None
    exhaustion: Annotated[int, Arg("The pilot's exhaustion level.", range=(0, 20))] = 0

    def answer(self, context: Context) -> Answer:
        rules = self.rulebook(context).rules
        name = self.hull and hull_named(rules, self.hull)
        figures = rules.hulls[name] if name else None
        usual = figures.helm if figures else next(iter(rules.helm.kinds))
        kind = choose(self.helm or usual, rules.helm.kinds, "helm")
        pilots = [Traits(classes=parse_classes(text)) for text in self.classes or ("",)]
        levels = [helm.caster_level(pilot, rules.helm.rating) for pilot in pilots]
        slips = [
            f"Did you mean {meant}?"
            for pilot in pilots
            for meant in helm.misspelt_classes(pilot, rules.helm.rating).values()
        ]
        rating = helm.rating(rules.helm.kinds[kind], levels)
        speed = figures and helm.speed(
            rating, hull.manoeuvre(figures, rules), rules.helm, exhaustion=self.exhaustion
        )
        text = f"Caster level {levels[0]}; rating {rating} at a {kind} helm"
        text += f"; Speed {speed} in a {name}." if name else "."
        data = {"caster_level": levels[0], "rating": rating, "speed": speed, "helm": kind}
        return _answer(data, text, *slips)


class LookUpAir(RulesQuery, frozen=True):
    """Say how long a hull's fresh air lasts."""

    words = "lookup air"
    example = "lookup air --hull tradesman --breathers 30"

    hull: Annotated[str, Arg("The hull.", kind="hull")]
    breathers: Annotated[int, Arg("How many breathe it.", range=(0, limits.NUMBER))]
    size: Annotated[Size, Arg("Their size.", read=parse_size)] = "medium"

    def answer(self, context: Context) -> Answer:
        rules = self.rulebook(context).rules
        name, supply = hull_named(rules, self.hull), rules.air.supply
        figures, fresh, deadly = rules.hulls[name], None, None
        if supply:
            air.require_room(figures, self.breathers, supply, f"a {name}")
            full = air.measured(Air(), figures, self.breathers, supply, rules)
            rate = air.rate(figures, air.air_use([self.size], supply, self.breathers), supply)
            fresh, deadly = (air.seconds_until(full, rate, stage) for stage in air.STAGES[1:])
        if fresh is None or deadly is None:
            text = "The air stays fresh" + (" for as long as the helm runs." if rules.air.bubble else ".")
        else:
            text = f"The air turns foul after {say_duration(fresh)}, and deadly after {say_duration(deadly)}."
        crowded = self.breathers > figures.max_crew
        data = {"fresh_seconds": fresh, "deadly_seconds": deadly, "overcrowded": crowded}
        return _answer(data, text, f"That is over its complement of {figures.max_crew}." if crowded else "")


class LookUpEnvelope(RulesQuery, frozen=True):
    """Give the size of the air around an object or a creature."""

    words = "lookup envelope"
    example = "lookup envelope 1x2x3"

    sides: Annotated[
        tuple[str, ...],
        Arg("An object's sides in feet or miles, as in 1x2x3 or 5000 miles.", positional=True),
    ] = ()
    size: Annotated[Size | None, Arg("A creature's size instead.", read=parse_size)] = None

    def answer(self, context: Context) -> Answer:
        rules = self.rulebook(context).rules
        if bool(self.sides) == bool(self.size):
            raise Refusal(message("give an object's sides, as in 1x2x3, or a creature's --size"))
        if self.size:
            # A set in which creatures carry no air has no figure of its own.
            rule = rules.exposure.envelope or mixing.rulebook().rules.exposure.envelope
            assert rule
            cube = _tidy(rule.cube[self.size])
            aside = "" if rules.exposure.envelope else "Under these rules, though, it takes no air with it."
            return _answer({"cube": cube}, f"A {self.size} creature's air is a cube {cube} ft across.", aside)
        text = " ".join(self.sides)
        refuse_ambiguous(text)
        unit = "miles" if (miles := "mi" in text.lower()) else "ft"
        numbers = re.sub(rf"\s*({'mi|miles?' if miles else 'ft|feet|foot'})\b\.?", "", text.lower())
        parts = re.split(r"\s*[x×*]\s*", numbers.replace(",", ""))
        if len(parts) > 3 or not all(
            re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,6})?", part) and float(part) for part in parts
        ):
            raise Refusal(
                f"cannot read the sides {quoted(text)}; "
                "give up to three lengths, all in feet or all in miles, as in 1x2x3"
            )
        envelopes = air.envelopes(list(map(float, parts)), rules.air.object)
        tripled, longest = (list(map(_tidy, sides)) for sides in envelopes)
        return _answer(
            {"tripled": tripled, "longest": longest, "unit": unit},
            f"With each side multiplied by {rules.air.object.times}: {' x '.join(map(str, tripled))} {unit}.",
            f"Reaching out by its longest side: {' x '.join(map(str, longest))} {unit}.",
        )


class LookUpFall(RulesQuery, frozen=True):
    """Give the damage of a fall."""

    words = "lookup fall"
    example = "lookup fall 60 --gravity high"

    feet: Feet
    gravity: Level = "normal"

    def answer(self, context: Context) -> Answer:
        rules = self.rulebook(context).rules.gravity
        dice = gravity.fall_dice(self.feet, self.gravity, rules)
        mean = _tidy(parse_dice(dice).mean)
        said = [
            f"{dice} bludgeoning damage, {mean} on average, and it lands prone." if mean else "No damage."
        ]
        data = {"dice": dice, "mean": mean, "fire_rounds": 0, "fire_dice": None, "fire_mean": 0}
        rounds = sum(
            gravity.burns(feet, True, rules) for feet in gravity.rounds_of(self.feet, self.gravity, rules)
        )
        if rules.burn and rounds:
            fire = _tidy(rounds * parse_dice(rules.burn.damage).mean)
            data |= {"fire_rounds": rounds, "fire_dice": rules.burn.damage, "fire_mean": fire}
            said.append(
                f"In air, and out of control, it also takes {rules.burn.damage} fire damage a round for "
                f"{plural(rounds, 'round')}, {fire} on average."
            )
        return _answer(data, *said)


class LookUpGravity(RulesQuery, frozen=True):
    """Say what a level of gravity does to a weapon's range, a jump or an attack."""

    words = "lookup gravity"
    example = "lookup gravity low --range 80/320 --jump 15"

    level: Annotated[Gravity, Arg("Normal, low, high or none.", positional=True, read=_read_gravity)]
    range: Annotated[str | int | None, Arg("A weapon's range in feet, as in 80/320.")] = None
    jump: Annotated[int | None, Arg("A jump in feet.", range=(0, limits.NUMBER))] = None
    damage: Annotated[int | None, Arg("A bludgeoning weapon's damage.", range=(0, limits.NUMBER))] = None
    heavy: Annotated[bool, Arg("The attack is with a Heavy weapon.")] = False

    def answer(self, context: Context) -> Answer:
        rules = self.rulebook(context).rules.gravity
        scaled, effect = gravity.level(self.level, rules), gravity_effect(self.level, rules)
        data: dict[str, Any] = {"gravity": self.level, "effect": effect}
        data |= dict.fromkeys(("range", "jump", "damage", "heavy_dc"))
        said = [capital(effect) + "."]
        if self.range is not None:
            if not re.fullmatch(r"[0-9]{1,6}(/[0-9]{1,6})?", str(self.range)):
                raise Refusal(f"cannot read the range {quoted(self.range)}; write it like 60 or 80/320")
            data["range"] = [
                int(int(feet) * (scaled.range if scaled else 1)) for feet in str(self.range).split("/")
            ]
            said.append(f"The range is {'/'.join(map(str, data['range']))} ft.")
        if self.jump is not None and self.level == "none":
            said.append("A jump does not come down: it is a push-off.")
        elif self.jump is not None:
            data["jump"] = int(self.jump * (scaled.jump if scaled else 1))
            said.append(f"The jump is {data['jump']} ft.")
        if self.damage is not None:
            data["damage"] = int(self.damage * (rules.low.bludgeoning if self.level == "low" else 1))
            said.append(f"The blow deals {data['damage']}.")
        if self.heavy:
            data["heavy_dc"] = rules.high.heavy_dc if self.level == "high" else None
            if data["heavy_dc"]:
                said.append(f"The Heavy weapon needs a DC {data['heavy_dc']} check.")
            else:
                said.append("A Heavy weapon is no worse than another.")
        return _answer(data, *said)
