import math
from collections import Counter
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from voidsail.dice.generator import Generator, new_secret
from voidsail.dice.table import DiceSource, TableRoller
from voidsail.errors import Refusal
from voidsail.model.chart.system_values import check_system
from voidsail.rules.generator.dice import GivenFirst, SeededDice
from voidsail.rules.generator.reroll import rolled_again
from voidsail.rules.generator.steps import FixedSteps
from voidsail.rules.generator.systems import from_seed, generate
from voidsail.rules.voyage.orbits import angle_at, edge_miles
from voidsail.rulesets.mixing import rulebook

RULES = rulebook().rules
RING, DAY = 50_000_000, 86_400


@cache
def systems():
    return [from_seed(seed, RULES) for seed in range(3_000)]


def planets():
    return [body for system in systems() for body in system.bodies if body.kind == "planet"]


def assert_frequencies(results, weights):
    counts, whole = Counter(results), sum(weights.values())
    total = sum(counts.values())
    assert counts.keys() == weights.keys()
    for result, weight in weights.items():
        chance = weight / whole
        assert abs(counts[result] - total * chance) < 4 * math.sqrt(total * chance * (1 - chance)), result


def by_dice(*faces, **fixed):
    source = DiceSource(Generator(new_secret(1)), faces)
    system = generate(
        RULES, GivenFirst(TableRoller(source), SeededDice(1)), SeededDice(1), FixedSteps(**fixed)
    )
    assert not source.faces
    return system


def test_kinds_and_counts_have_the_frequencies_of_their_dice():
    kinds = {"standard": 70, "fixed": 6, "chaotic": 6, "semi-random": 6, "strange": 6, "void": 3, "nested": 3}
    assert_frequencies((system.kind for system in systems()), kinds)
    lit = [system for system in systems() if system.primary]
    counts = (sum(body.kind == "planet" for body in system.bodies) for system in lit)
    assert_frequencies(counts, Counter(map(sum, product(range(1, 11), repeat=2))))
    # One special primary in ten is several, each of which is a usual result.
    usual = {("fire",): 60 + 6 / 9, ("earth",): 10 + 1 / 9, ("air",): 10 + 1 / 9, ("water",): 10 + 1 / 9}
    primaries = (system.primary.terrain or system.primary.kind for system in lit)
    assert_frequencies(primaries, usual | {"portal": 8, "living world": 1})


def test_planets_have_the_frequencies_of_their_dice():
    worlds = planets()
    assert_frequencies((body.orbit // RING for body in worlds), dict.fromkeys(range(1, 101), 1))
    assert_frequencies((body.angle // 60 for body in worlds), dict.fromkeys(range(6), 1))
    assert {body.angle for body in worlds} == set(range(360))
    assert_frequencies((body.size for body in worlds), dict.fromkeys("ABCDEF", 1))
    shapes = dict.fromkeys(["irregular", "cluster", "cube", "flat", "ellipse", "triangle", "belt"], 1)
    assert_frequencies((body.shape for body in worlds), shapes | {"sphere": 3})
    pairs = dict.fromkeys(product(["air", "earth", "water", "fire"], repeat=2), 1)
    assert_frequencies(((body.terrain[0], body.terrain[-1]) for body in worlds), pairs)
    colours = ["red", "orange", "yellow", "green", "blue", "violet", "black", "white"]
    assert_frequencies((body.colour for body in worlds), dict.fromkeys(colours, 1))
    truths = (body.secret.split()[4].rstrip(":") for body in worlds if body.colour == "black")
    assert_frequencies(truths, dict.fromkeys(colours[:6], 1))
    assert all(bool(body.secret) == (body.colour == "black") for body in worlds)
    assert all(body.breathable == (body.terrain[0] != "fire") for body in worlds)


def test_moons_have_the_frequencies_of_their_dice():
    def found(body):
        kinds = {"colony" if moon.kind == "mine" else moon.kind for moon in body.moons}
        return frozenset(kinds | ({"ring"} if body.features else set()))

    d12 = [None] * 7 + ["ring", "barren moon", "moon", "colony"]
    weights = Counter(frozenset({result} - {None}) for result in d12 for _ in range(64))
    weights.update(frozenset(set(pair) - {None}) for pair in product(d12[2:10], repeat=2))
    assert_frequencies(map(found, planets()), weights)
    moons = [moon for body in planets() for moon in body.moons]
    assert all(moon.breathable == (moon.kind != "barren moon") for moon in moons)


def test_no_two_share_a_ring_or_a_name():
    for system in systems():
        assert len({body.orbit for body in system.bodies}) == len(system.bodies)
        check_system(system)


def test_special_kinds():
    def years(kind):
        return [(b, b.year_days) for system in systems() if system.kind == kind for b in system.bodies]

    assert {year for kind in ("fixed", "strange") for _, year in years(kind)} == {None}
    assert_frequencies(
        ((year > 0, abs(year) > 800) for _, year in years("chaotic")),
        Counter(product((True, False), repeat=2)),
    )
    assert all(100 <= abs(year) <= 1_500 for _, year in years("chaotic"))
    factors = [year / (182.5 * math.ceil(body.orbit / RING / 25)) for body, year in years("semi-random")]
    assert (round(min(factors), 3), round(max(factors), 3)) == (0.5, 1.5)
    for system in systems():
        assert (system.kind == "void") == (system.primary is None) == (not system.bodies)
        assert [b.inner.kind for b in system.bodies if b.inner] == ["standard"] * (system.kind == "nested")
        assert system.kind != "strange" or system.description


def test_a_worked_system_by_real_dice():
    one = (30, 2, 4, 3, 4, 3, 9, 2, 5)  # ring, sector, size, shape, terrain twice, two barren moons, colour
    two = (30, 7, 6, 1, 10, 2, 2, 12, 6, 8, 3, 1, 4, 8)  # a taken ring; a ring and a habitable moon
    system = by_dice(7, 10, 1, 7, 1, 1, *one, *two)
    assert system.kind == "standard" and "Valhalla (chaotic good)" in system.primary.description
    near, far = system.bodies
    assert (far.orbit, far.angle // 60, far.size, far.shape) == (30 * RING, 1, "D", "cube")
    assert (far.terrain, far.breathable, far.colour, len(far.moons)) == (("fire", "water"), False, "blue", 2)
    assert (near.orbit, near.angle // 60, near.size, near.shape) == (7 * RING, 5, "A", "belt")
    assert (near.terrain, near.features, near.colour) == (("earth",), ("a ring",), "white")
    assert (near.moons[0].terrain, near.moons[0].colour) == (("water", "air"), "green")


def test_void_and_several_primaries_by_real_dice():
    assert edge_miles(by_dice(8, 9, 37), RULES.travel) == 37 * RING
    primary = by_dice(1, 10, 8, 3, 1, 7, 9, planets=0).primary
    assert [body.terrain for body in (primary, *primary.moons)] == [("fire",), ("earth",), ("water",)]


def test_the_nearest_free_ring():
    steps = {"size": "C", "shape": "flat", "terrain": "air", "moons": "none", "colour": "red", "angle": 0}
    system = by_dice(1, 1, 1, 1, 1, planets=3, nearest_ring=True, **steps)
    assert [body.orbit // RING for body in system.bodies] == [1, 2, 3]


def test_periods_by_ring():
    system = from_seed(1, RULES, FixedSteps(kind="standard", planets=4, rings=(25, 26, 75, 76)))
    assert [body.year_days for body in system.bodies] == [182.5, 365, 547.5, 730]
    assert {body.year_days for body in from_seed(1, RULES, FixedSteps(periods=False)).bodies} == {None}


def test_worlds_in_line_are_next_in_line_after_3000_days():
    body = from_seed(1, RULES, FixedSteps(angle=0)).bodies[0]
    worlds = [replace(body, year_days=days) for days in (125, 250, 375, 500, 1_000, 1_500)]
    assert next(d for d in range(1, 4_000) if all(angle_at(w, d * DAY) < 1e-6 for w in worlds)) == 3_000


def test_a_seed_decides_and_a_fixed_step_leaves_the_others():
    plain, fixed = from_seed(5, RULES), from_seed(5, RULES, FixedSteps(shape="FLAT", name=" Home "))
    assert plain == from_seed(5, RULES) != from_seed(6, RULES)
    assert fixed == replace(plain, name="Home", bodies=tuple(replace(b, shape="flat") for b in plain.bodies))


def test_fixed_planets_never_meet_a_void():
    for seed in range(150):
        system = from_seed(seed, RULES, FixedSteps(planets=3, asteroids=True, plane="duma", size="huge"))
        kinds = Counter(body.kind for body in system.bodies)
        assert (kinds["planet"], kinds["asteroid field"]) == (2, 1) and "Duma" in system.primary.description
        assert {body.size for body in system.bodies} == {"E"}


@pytest.mark.parametrize(
    ("fixed", "message"),
    [
        ({"kind": "caotic"}, "did you mean chaotic"),
        ({"kind": "void", "planets": 3}, "no primary or planets"),
        ({"planets": 101}, "limit is 0 to 100"),
        ({"planets": 100, "kind": "nested"}, "rings are taken"),
        ({"rings": (3, 3)}, "share a ring"),
        ({"rings": (1, 2), "planets": 1}, "too few planets"),
        ({"primary": "fire", "plane": "Duma"}, "only a portal"),
        ({"terrain": "air,fire,water"}, "number of terrains"),
        ({"year_days": 0.1}, "a year cannot be"),
    ],
)
def test_refusals(fixed, message):
    with pytest.raises(Refusal, match=message):
        from_seed(1, RULES, FixedSteps(**fixed))


def test_house_tables_are_used_and_short_name_lists_never_repeat():
    house = {"system.shape.table": ["torus"], "system.names.tongues": [{"starts": ["A"], "ends": ["b"]}]}
    system = from_seed(1, rulebook(house=house).rules, FixedSteps(planets=20, kind="standard"))
    assert {body.shape for body in system.bodies} == {"torus"}
    check_system(system)


def test_rolling_one_body_again():
    system = from_seed(3, RULES, FixedSteps(planets=20, colour="black"))
    old = replace(system.bodies[0], notes="mine", secret=system.bodies[0].secret + "\nA tomb.", id=9)
    system = replace(system, bodies=(old, *system.bodies[1:]))
    sizes = set()
    for seed in range(60):
        dice = SeededDice(seed)
        new = rolled_again(old, system, RULES, dice, dice)
        assert (new.name, new.id, new.orbit, new.angle, new.notes) == (
            old.name,
            9,
            old.orbit,
            old.angle,
            "mine",
        )
        assert "A tomb." in new.secret and ("true colour" in new.secret) == (new.colour == "black")
        check_system(replace(system, bodies=(new, *system.bodies[1:])))
        sizes.add(new.size)
        moved = rolled_again(old, system, RULES, dice, dice, ["ring"])
        assert moved.orbit not in {body.orbit for body in system.bodies} and moved.terrain == old.terrain
    assert sizes == set("ABCDEF")


@pytest.mark.parametrize(
    ("before", "rolled", "after"),
    [(None, "system-portal", "another system"), ("another system", "living", None), (7, "system-portal", 7)],
)
def test_a_primary_rolled_again_leads_where_the_roll_says_unless_it_was_set(before, rolled, after):
    system, dice = from_seed(3, RULES), SeededDice(1)
    system = replace(system, primary=replace(system.primary, leads_to=before))
    new = rolled_again(system.primary, system, RULES, dice, dice, fixed=FixedSteps(primary=rolled))
    assert new.leads_to == after


def test_a_result_that_cannot_stand_is_rolled_again_on_the_same_die():
    assert by_dice(8, 10, planets=1).kind == "nested"
    assert by_dice(8, 9, 3, planets=1).kind == "chaotic"
    primary = by_dice(1, 10, 8, 2, 10, 7, 9, planets=0).primary
    assert [body.terrain for body in (primary, *primary.moons)] == [("earth",), ("water",)]


def test_a_fixed_step_changes_no_kind_but_a_void():
    for seed in range(100):
        assert from_seed(seed, RULES).kind in ("void", from_seed(seed, RULES, FixedSteps(shape="flat")).kind)
