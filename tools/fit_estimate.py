"""Fit the weights of `combat.estimate` to `odds battle`, after a change to the battle rules or the captain.

`python -m tools.fit_estimate FILE --more 500` stages that many fights for assorted parties, plays each, and
adds them to FILE, so that none is played twice. It prints the weights that suit all the fights in FILE.
Fights are staged by the present weights, so copy those to combat.toml and repeat until they settle.
"""

import argparse
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from msgspec.structs import replace

from tests.stage import Stage
from voidsail.dice.generator import new_secret
from voidsail.model.state import State
from voidsail.odds.sampled.battle import battle_odds, lined_up
from voidsail.rules.ship.hull import hulls_of_sort
from voidsail.rulesets import mixing
from voidsail.scenes import staging
from voidsail.scenes.enemies import choosing, estimate, forces
from voidsail.scenes.enemies.forces import Force

# Many short samples fit better than a few long ones.
RUNS = 50
# The benchmark's seeds are all below this.
FIRST_SEED = 1_000_000
HULLS = ("wasp", "tradesman", "galleon") * 4 + ("caravel", "dragonfly", "squid", "hammership", "nautiloid")
LEVELS = (3, 11, 17) * 3 + (1, 5, 8, 14)
PARTY = {"pilot": "wizard", "gunner": "fighter", "engineer": "rogue", "magic-officer": "cleric"}
RULES = mixing.rulebook("astral").rules


class Fought(msgspec.Struct):
    seed: int
    about: str
    ours: tuple[Force, ...]
    theirs: tuple[Force, ...]
    win: float
    draw: float
    rounds: int


@cache
def rulebook(preset):
    return mixing.rulebook(preset)


def party(pick, seed):
    """A party's world. One in four has other arms, a crack crew, wounds, a second ship or no heroes."""
    hull, level = pick.choice(HULLS), pick.choice(LEVELS)
    figures, odd = RULES.hulls[hull], pick.randrange(20)
    stage = Stage(State(rulebook(pick.choice(("astral", "spheres"))), new_secret(seed)))
    stage = stage.after("ship add", "Monarch", hull=hull)
    most = figures.max_crew - len(PARTY)
    hands = pick.choice((most, min(10, most), pick.randint(max(1, figures.min_crew - len(PARTY)), most)))
    stage = stage.after("ship hire", "Monarch", count=hands, quality="crack" if odd == 0 else "trained")
    for station, calling in PARTY.items():
        post = station if station == "pilot" or pick.random() < 0.8 else None
        stage = stage.after(
            "crew add", calling, pc=True, classes=f"{calling} {level}", hp=3 + 7 * level, station=post
        )
    if odd == 4:
        for calling in PARTY.values():
            stage = stage.amended(calling, pc=False)
    if odd == 1:
        stage = stage.after("ship set", "Monarch", current_hp=int(figures.hp * pick.uniform(0.4, 0.9)))
    if odd == 2:
        arms = pick.choice(
            (RULES.combat.difficulty.heavy, replace(RULES.combat.difficulty.heavy, large="heavy-trebuchet"))
        )
        stage = stage.amended("Monarch", weapons=choosing.armed_with(hull, arms, RULES))
    if odd == 3:
        stage = stage.after("ship add", "Lark", hull=pick.choice(HULLS)).after("ship set", "Lark", ours=True)
        stage = stage.after("ship hire", "Lark", count=stage["Lark"].hull.max_crew - 1)
        stage = stage.after("crew add", "mate", classes="wizard 5", station="pilot", ship="Lark")
        stage = stage.amended("Lark", leader=stage["Monarch"].id)
    return stage.world(), f"{hull} {level}"


def fight(seed):
    pick = Random(seed)
    world, about = party(pick, seed)
    ship, difficulty = world.party_ship, pick.choice(("easy", "fair", "fair", "deadly", "deadly"))
    if pick.random() < 0.25:
        kind = pick.choice((*RULES.monsters, *RULES.combat.stage.monsters.values()))
        foes = staging.stage_monsters(world, ship, choosing.monsters(world, ship, kind, difficulty))
    else:
        themes = [
            t for t in RULES.travel.encounter.themes if t.ship and t.name not in RULES.combat.stage.wrecks
        ]
        theme = pick.choice(themes + [t for t in themes if t.name == "pirates"] * 4)
        wanted = choosing.Wanted(theme.name, theme.ship, count=pick.choice((1,) * 12 + (2, 3, 4)))
        enemy = choosing.ships(world, ship, wanted, difficulty)
        if pick.random() < 0.12:
            # A ship of the campaign comes as it is, and a pirate with a full crew may board.
            hull = pick.choice(hulls_of_sort("armed", ship.hull, RULES))
            enemy = choosing.usual_ship(world, choosing.Wanted("pirates", hull), hull)
            difficulty = "unsuited"
        foes, kind = staging.stage_ships(world, theme.name, ship, enemy, storied=False), enemy.plan.hull
    side = [own.id for own in (ship, *choosing.escorts(world, ship))]
    odds = battle_odds(lined_up(world, side, [foe.id for foe in foes]), RUNS, seed, cores=1)
    ours, theirs = choosing.party_forces(world, ship), forces.of_things(world, foes)
    return Fought(seed, f"{about}, {difficulty} {kind}", ours, theirs, odds.win, odds.draw, odds.rounds)


def flat(table):
    """The weights of a table, by key and inner key. `error` is a result of the fit, and no weight."""
    inner = ((key, value if isinstance(value, dict) else {"": value}) for key, value in table.items())
    return {(key, part): weight for key, parts in inner for part, weight in parts.items() if key != "error"}


def nested(weights):
    table = {}
    for (key, part), weight in weights.items():
        table[key] = table.get(key, {}) | {part: float(weight)} if part else float(weight)
    return table


def estimates(fights, weights):
    rules = replace(
        RULES.combat, estimate=msgspec.convert(nested(weights) | {"error": 0}, type(RULES.combat.estimate))
    )
    return np.array([estimate.Matchup(fought.ours, fought.theirs, rules).log_odds() for fought in fights])


def fitted(fights, steps):
    """Damped least squares, on the arcsine of the share of wins, whose sampling error is even."""
    start = flat(msgspec.to_builtins(RULES.combat.estimate))
    first = np.array(list(start.values()))
    seen = np.arcsin(np.sqrt([fought.win for fought in fights]))

    def misses(values):
        odds = estimates(fights, dict(zip(start, np.clip(values, -19, 19), strict=True)))
        off = np.arcsin(np.sqrt([estimate.chance(own) for own in odds])) - seen
        # A few wild misses must not outweigh the rest, and a weight that the fights leave open stays put.
        return np.concatenate([np.sign(off) * np.sqrt(np.log1p((off / 0.2) ** 2)), 0.7 * (values - first)])

    values, damping = first, 0.01
    for _ in range(steps):
        now = misses(values)
        slopes = np.array([(misses(values + 1e-3 * step) - now) / 1e-3 for step in np.eye(len(values))])
        curve = slopes @ slopes.T
        while damping < 1e3:
            tried = values - np.linalg.solve(curve + damping * np.diag(np.diag(curve)), slopes @ now)
            if (misses(tried) ** 2).sum() < (now**2).sum():
                values, damping = tried, damping / 3
                break
            damping *= 5
    return dict(zip(start, values.round(3), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--more", type=int, default=0)
    parser.add_argument("--steps", type=int, default=8)
    given = parser.parse_args()
    with given.file.open("ab+") as file:
        file.seek(0)
        fights = msgspec.json.Decoder(Fought).decode_lines(file.read())
        for _ in range(given.more):
            fights.append(fight(FIRST_SEED + len(fights)))
            file.write(msgspec.json.encode(fights[-1]) + b"\n")
            file.flush()
    weights = fitted(fights, given.steps)
    seen = [estimate.log_odds_of((RUNS * fought.win + 0.5) / (RUNS + 1)) for fought in fights]
    off = np.abs(np.clip(estimates(fights, weights), -4, 4) - np.clip(seen, -4, 4))
    print(f"error = {np.quantile(off, 0.8):.2f}")
    for key, value in nested(weights).items():
        parts = ", ".join(f"{part} = {own}" for part, own in value.items()) if isinstance(value, dict) else ""
        print(f"{key} = " + (f"{{ {parts} }}" if parts else str(value)))


if __name__ == "__main__":
    main()
