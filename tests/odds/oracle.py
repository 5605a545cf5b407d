"""The hazard rules as icepool models. They share no code and no numbers with the product.

Time goes by in rounds, since every timer of a creature that starts in good air is a multiple of six seconds.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from icepool import Die, d4, d6, d20

PRESETS = {
    "bubble": {"vitals": "2024", "air": "bubble", "exposure": "bubble", "gravity": "bubble"},
    "spheres": {"vitals": "2014", "air": "spheres", "exposure": "spheres", "gravity": "spheres"},
    "astral": {"vitals": "2014", "air": "astral", "exposure": "astral", "gravity": "astral"},
    "vacuum": {"vitals": "2014", "air": "sealed", "exposure": "vacuum", "gravity": "bubble"},
}


class Body(NamedTuple):
    hp: int
    exhaustion: int = 0
    successes: int = 0
    failures: int = 0
    stable: bool = False
    out: bool = False
    dead: bool = False

    @property
    def conscious(self):
        return self.hp > 0 and not self.out


DEAD = Body(0, dead=True)


@cache
def _stepped(step, state, terms):
    return step(Body(*state), *terms)


def then(die, step, *terms):
    """`step` takes a Body and the terms, and gives a Body or a die of them."""
    return die.map(lambda state: _stepped(step, state, terms), star=False)


def chance(die, holds):
    return sum(ways for state, ways in die.items() if holds(Body(*state))) / die.denominator()


def standing(die):
    return chance(die, lambda b: b.conscious), chance(die, lambda b: not b.dead)


@cache
def d20_with(advantage, disadvantage):
    if advantage == disadvantage:
        return d20
    return d20.highest(2, 1) if advantage else d20.lowest(2, 1)


@dataclass(frozen=True)
class Sailor:
    vitals: str
    air: str
    exposure: str
    gravity: str
    hp: int = 10
    con: int = 10
    dex: int = 10
    con_save: int | None = None
    exhaustion: int = 0
    size: str = "medium"
    breath: bool = True
    construct: bool = False
    resist: str = ""
    immune: str = ""
    gear: str = ""

    @property
    def mod(self):
        return (self.con - 10) // 2

    @property
    def breathes(self):
        return self.breath and not self.construct

    def maximum(self, exhaustion):
        return max(1, self.hp // 2) if self.vitals == "2014" and exhaustion >= 4 else self.hp

    def fresh(self):
        return Die([Body(self.maximum(self.exhaustion), self.exhaustion)])

    def roll(self, b, advantage=False, floating=False):
        """The die that is kept, and what exhaustion takes off it."""
        tired = self.vitals == "2014" and b.exhaustion >= 3
        die = d20_with(advantage, tired or (floating and self.gravity == "spheres"))
        return die, 2 * b.exhaustion if self.vitals == "2024" else 0

    def con_total(self, b, **how):
        die, penalty = self.roll(b, **how)
        return die + (self.mod if self.con_save is None else self.con_save) - penalty

    def dex_passes(self, b, dc, **how):
        die, penalty = self.roll(b, **how)
        return die + (self.dex - 10) // 2 - penalty >= dc if b.conscious else Die([False])

    def tired(self, b):
        if b.dead or self.immune == "exhaustion":
            return b
        level = b.exhaustion + 1
        return DEAD if level == 6 else b._replace(exhaustion=level, hp=min(b.hp, self.maximum(level)))

    def failed(self, b, count):
        return DEAD if b.failures + count >= 3 else b._replace(failures=b.failures + count, stable=False)

    def damaged(self, b, amount):
        if b.dead or amount == 0:
            return b
        if amount - b.hp >= self.maximum(b.exhaustion):
            return DEAD
        return b._replace(hp=max(0, b.hp - amount)) if b.hp else self.failed(b, 1)

    def death_save(self, b, choked):
        if b.hp or b.stable or b.dead:
            return b
        die, penalty = self.roll(b)

        def result(face):
            if face == 1 or (face < 20 and face - penalty < 10):
                return self.failed(b, 2 if face == 1 else 1)
            if choked:
                return b
            if face == 20:
                return b._replace(hp=1, successes=0, failures=0)
            if b.successes == 2:
                return b._replace(stable=True, successes=0, failures=0)
            return b._replace(successes=b.successes + 1)

        return die.map(result).simplify()

    def cold(self, b):
        share = 2 if self.resist == "cold" else 1
        return (2 @ d6).map(lambda total: self.damaged(b, 0 if self.immune == "cold" else total // share))

    def ebullism(self, b):
        def failure(total):
            stunned = b._replace(out=True) if total <= 10 else b
            return d6.map(lambda damage: self.damaged(stunned, damage))

        total = self.con_total(b, floating=True).clip(10, 15)
        return b if b.dead else total.map(lambda total: b if total == 15 else failure(total))

    def exposed_round(self, die, t):
        """The round that ends `t` seconds after it was exposed."""
        if self.gear in ("charm", "suit") or (self.construct and self.exposure == "vacuum"):
            return die
        small = self.size in ("tiny", "small", "medium")
        envelope = {"astral": 60, "spheres": 300 if small else 600}.get(self.exposure, 0)
        breathless, held = envelope + max(30, 60 * (1 + self.mod)), max(2, self.mod)
        chokes = None
        if self.breathes and self.exposure == "vacuum":
            chokes = 6 * (held + 2)
        elif self.breathes and self.vitals == "2014":
            chokes = breathless + 6 * max(1, self.mod)
        die = then(die, self.death_save, chokes is not None and t > chokes)
        if self.exposure == "bubble" and t % 60 == 0:
            die = then(die, self.cold)
        if self.exposure == "vacuum" and t > 6 * held:
            die = then(die, self.ebullism)
        if t == chokes:
            die = then(die, lambda b: b if b.dead else b._replace(hp=0, stable=False, successes=0))
        if self.breathes and chokes is None and t > breathless:
            die = then(die, self.tired)
        return die

    def adrift(self, seconds):
        die, points = self.fresh(), []
        for t in range(6, seconds + 1, 6):
            die = self.exposed_round(die, t)
            points.append(standing(die))
        return points

    def stalled(self, hours):
        def endure(b, coat):
            return (self.con_total(b, advantage=coat) >= 10).map(
                lambda passed: b if passed else self.tired(b)
            )

        die, points = self.fresh(), []
        for hour in range(1, hours + 1):
            if hour >= 2 and "cold" not in (self.resist, self.immune):
                die = then(die, endure, self.gear == "coat")
            if hour >= 25 and self.breathes:
                die = then(die, endure, False)
            points.append(standing(die))
        return points

    def rescued(self, pilot, line, keel):
        """The chances of the rail, and of being conscious and alive when it is aboard again."""
        start = Body(self.maximum(self.exhaustion), self.exhaustion)
        rail = 1.0 if self.gear == "tether" else float(self.dex_passes(start, 15).probability(True))
        reach = 60 if self.air == "bubble" else keel
        leaves = {"bubble": 6, "spheres": 6 * reach // 5, "astral": 6 * reach}[self.gravity]
        leaves = 6 if self.air == "sealed" else leaves
        assert leaves % 6 == 0
        conscious = alive = rail
        minutes = (d20 + pilot >= 12).if_else(1, d4)
        for wait in minutes:
            back = self._brought_back(leaves, leaves + 60 * wait, line)
            share = (1 - rail) * float(minutes.probability(wait))
            conscious += share * back[0]
            alive += share * back[1]
        return rail, conscious, alive

    def _brought_back(self, leaves, picked_up, line):
        def feet(t):
            return {"bubble": 5 * (t - 6), "spheres": 5 * t / 6, "astral": t / 6}[self.gravity]

        def aboard(die):
            return chance(die, lambda b: b.hp > 0), chance(die, lambda b: not b.dead)

        def throw(state):
            return self.dex_passes(Body(*state), 10, floating=True).map(lambda caught: (caught, state))

        die, loose, results = self.fresh(), 1.0, []
        for t in range(6, picked_up + 1, 6):
            die = self.exposed_round(die, t - leaves) if t > leaves else die
            if line and feet(t) <= 50 and t < picked_up:
                thrown = die.map(throw, star=False)
                parts = {
                    caught: {state: ways for (took, state), ways in thrown.items() if took == caught}
                    for caught in (True, False)
                }
                share = sum(parts[True].values()) / thrown.denominator()
                if share:
                    held = Die(parts[True])
                    # A sailor who holds the line no longer drifts, and so stays in any air that it is in.
                    held = self.exposed_round(held, t + 6 - leaves) if t >= leaves else held
                    results.append((loose * share, aboard(held)))
                die, loose = Die(parts[False]), loose * (1 - share)
        results.append((loose, aboard(die)))
        return [sum(share * pair[index] for share, pair in results) for index in (0, 1)]
