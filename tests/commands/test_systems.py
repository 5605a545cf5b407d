import math
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from tests.helpers import chart, pair, state_of
from voidsail import Refusal
from voidsail.commands.base import apply
from voidsail.commands.chart.system import ChartSystem
from voidsail.commands.crew.roster import AddCrew
from voidsail.commands.request import build
from voidsail.commands.ship.fleet import AddShip
from voidsail.commands.voyage.sail import Sail
from voidsail.dice.generator import new_secret
from voidsail.exchange.system_toml import as_in_file, write_system
from voidsail.model.course import Goal
from voidsail.model.state import State
from voidsail.play.voyage.plotting import Itinerary, plot
from voidsail.rules.generator.steps import FixedSteps
from voidsail.rules.generator.systems import from_seed
from voidsail.rulesets.mixing import rulebook
from voidsail.world.world import World

DAY = 86_400


def start(shell, rules="astral", name="a", system="{examples}/lantern.toml"):
    shell(f"new {name} --rules {rules} --seed 1")
    shell(f"system add {system} -c {name}.voidsail")
    shell(f"ship add Monarch --hull tradesman --min-crew 2 --at Verdance -c {name}.voidsail")
    shell(f"crew add Pilot --count 2 --station pilot --classes 'wizard 5' -c {name}.voidsail")
    return shell


@pytest.fixture
def lantern(shell):
    return start(shell)


def bodies(shell, flags=""):
    return {body["name"]: body for body in shell.json(f"system show {flags}")["bodies"]}


def test_a_seed_gives_one_system_printed_saved_or_added(shell, folder):
    made = shell.json("generate --seed 7 --out sky.toml --svg sky.svg")
    assert {"name", "kind", "primary", "edge", "bodies"} <= made.keys()
    assert made["edge"] == 2 * max(body["orbit"] for body in made["bodies"])
    assert made["bodies"][0]["name"] in "".join(ElementTree.parse(folder / "sky.svg").getroot().itertext())
    shell("new a")
    shell("system add --generate --seed 7")
    shell("system add sky.toml --name Copy")
    assert shell.json("system show Copy") | {"name": made["name"]} == shell.json("system show")
    assert list(bodies(shell)) == [body["name"] for body in made["bodies"]]


def test_generating_with_real_dice_and_rolling_again(shell):
    assert shell.json("generate --dice 8,9,37")["edge"] == 37 * 50_000_000
    assert "more than this rolls" in shell.refused("generate --dice 8,9,37,1")
    first, *rest = shell.json("generate --seed 7")["bodies"]
    again, *same = shell.json(f"generate --seed 7 --reroll '{first['name']}'")["bodies"]
    assert same == rest and again != first and again["orbit"] == first["orbit"]


def test_editing(lantern):
    lantern("body add Pip --ring 3 --year-days -400 --size large --terrain fire,air")
    lantern("body add Io --moon-of pip --generate")
    lantern("body set Pip --name Pippin --orbit 160M --feature 'a ring'")
    lantern("body note Pippin One")
    lantern("body note Pippin Two")
    pip = bodies(lantern)["Pippin"]
    assert (pip["orbit"], pip["year_days"], pip["size"], pip["breathable"]) == (160_000_000, -400, "D", False)
    assert (pip["notes"], pip["moons"][0]["name"], pip["moons"][0]["size"]) == ("One\nTwo", "Io", "B")
    lantern("body roll Pippin --step size --step ring --dice 9,1")
    assert (bodies(lantern)["Pippin"]["ring"], bodies(lantern)["Pippin"]["size"]) == (9, "A")
    lantern("body remove Io")
    assert bodies(lantern)["Pippin"]["moons"] == []
    lantern("system set --edge none --temperature -5")
    assert {"edge": 1_400_000_000, "temperature_f": -5}.items() <= lantern.json("system show").items()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("system add", "either a file, --generate or --empty"),
        ("system add {examples}/lantern.toml", "already a system called Lantern"),
        ("system add {examples}/lantern.toml --planets 3", "taken as it is"),
        ("system set --edge 100M", "beyond the edge"),
        ("system remove Lantern", "Monarch is at Verdance"),
        ("body add ANVIL --ring 9", "two bodies called"),
        ("body add Pip", "say where Pip is"),
        ("body add Pip --moon-of Anvil --ring 3", "no orbit of its own"),
        ("body set Anvil", "say what to change"),
        ("body set Anvil --angle nan", "--angle"),
        ("body hide Anvil --fact gravty", "did you mean gravity"),
        ("body remove Verdance", "Monarch is at Verdance"),
        ("depart --to Verdance", "already at Verdance"),
    ],
)
def test_refusals(lantern, line, message):
    assert message in lantern.refused(line)


def test_what_someone_needs_is_not_removed(lantern):
    lantern("body add Io --moon-of Cinder")
    lantern("crew add Hermit")
    lantern("crew move Hermit --to Io")
    assert "Hermit is on Io" in lantern.refused("body remove Cinder")
    assert "Hermit is on Io" in lantern.refused("body roll Cinder")
    lantern("port add Lamp --kind outpost")
    lantern("sail --to Lamp --crossing 1d --set-course")
    assert "Monarch is bound for Lamp" in lantern.refused("port remove Lamp")
    lantern("sail --through")
    lantern("crew remove Hermit")
    lantern("system remove Lantern")
    lantern("port set Lamp --name Beacon")
    assert lantern.json("status")["ships"][0]["place"] == "Beacon"
    assert lantern.json("system list")["systems"] == []


def test_a_ship_aims_again_when_its_goal_is_moved(lantern):
    lantern("sail --to Anvil --set-course")
    lantern("advance 5h --through")
    lantern("body set Anvil --ring 12")
    lantern("sail --through")
    (ship,), anvil = lantern.json("system show")["ships"], bodies(lantern)["Anvil"]["position"]
    assert (ship["x"], ship["y"]) == (anvil["x"], anvil["y"])


def test_hiding_and_revealing(lantern):
    assert "The Drowned Bell" not in bodies(lantern, "--players")
    lantern("body hide Anvil --fact gravity --fact size")
    lantern("body reveal drowned")
    known = bodies(lantern, "--players")
    assert (known["Anvil"]["size"], known["Anvil"]["gravity"]) == (None, None)
    assert "pirate" not in lantern("system show --players")
    lantern("body reveal drowned --fact notes")
    lantern("body reveal Anvil --fact size")
    known = bodies(lantern, "--players")
    assert "pirate" in known["The Drowned Bell"]["notes"]
    assert (known["Anvil"]["size"], known["Anvil"]["gravity"]) == ("D", None)


def test_a_system_behind_a_hidden_body_is_hidden_and_goes_with_it(lantern):
    lantern("system add --generate --seed 1 --kind nested --name Outer")
    inner = lantern.json("system list")["systems"][-1]
    assert inner["within"] == "Outer"
    lantern(f"body hide 'Outer/{inner['name']}'")
    assert inner["name"] not in lantern("system list --players") + lantern("system show Outer --players")
    lantern(f"body remove 'Outer/{inner['name']}'")
    assert [system["name"] for system in lantern.json("system list")["systems"]] == ["Lantern", "Outer"]


@pytest.mark.parametrize("goal", ["edge", "Far"])
def test_the_players_chart_is_the_same_wherever_a_hidden_world_is(shell, folder, goal):
    charts = []
    for name, ring, angle in (("a", 30, 10), ("b", 90, 200)):
        far = f"[body.Far]\nring = {ring}\nangle = {angle}\nhidden = true"
        moons = "\nmoons = ['Io']" * (name == "b")
        (folder / "sky.toml").write_text(f"{far}{moons}\n[body.Verdance]\nring = 2", encoding="utf-8")
        start(shell, name=name, system="sky.toml")
        shell(f"ship add Lurker --hull tradesman --at Far -c {name}.voidsail")
        shell(f"sail --to {goal} --set-course -c {name}.voidsail")
        for when in ("0s", "12h", "40d", "200d"):
            shown = shell.json(f"system show --players --in {when} --svg x.svg --replace -c {name}.voidsail")
            charts.append((shown, (folder / "x.svg").read_text(encoding="utf-8")))
    assert charts[:4] == charts[4:] and all("Monarch" in svg and "Lurker" not in svg for _, svg in charts)


def test_a_ship_is_charted_where_it_will_be(shell):
    start(shell, "spheres")
    shell("crew remove 'Pilot 2'")
    shell("sail --to Mère --set-course")
    foreseen = [shell.json(f"system show --at {days}d")["ships"] for days in (3, 6, 30)]
    for days, ships in zip((3, 3, 24), foreseen, strict=True):
        shell(f"advance {days}d --through")
        assert shell.json("system show")["ships"] == ships
    assert foreseen[0] != foreseen[1] and shell.json("system show --at 1d")["ships"] == []


def test_times_agree_with_a_plain_search_and_the_worked_case(shell):
    start(shell, "spheres")
    row = shell.json("system times --at 10d")["times"]["The Drowned Bell"]
    bell = (420e6 * math.cos(math.pi / 4), 420e6 * math.sin(math.pi / 4))

    def met(second):
        angle = math.radians(200 + 360 * (10 * DAY + second) / (88 * DAY))
        return second * 100e6 / DAY >= round(
            math.dist(bell, (50e6 * math.cos(angle), 50e6 * math.sin(angle)))
        )

    assert row["Cinder"] == next(filter(met, range(319_000, 407_000))) and row["The Drowned Bell"] == 0
    assert (
        shell.json("system times --from Verdance --ship Monarch")["times"]["Verdance"]["Mère-de-Glace"]
        == 580_385
    )


def test_the_best_day_is_what_waiting_and_sailing_give(lantern):
    best = lantern.json("depart --to Cinder --within 100d")
    assert len(best["departures"]) == 101 and best["departures"][0]["seconds"] == 127_918
    # Cinder gains 3.1 degrees a day on Verdance, and starts 160 behind.
    assert best["leaves_in"] // DAY in (50, 51, 52) and 43_200 < best["seconds"] < 45_000
    lantern(f"advance {best['leaves_in']}s --through")
    assert lantern.json("sail --to Cinder --through")["seconds"] == best["leaves_in"] + best["seconds"]


def test_every_generated_system_can_be_sailed():
    book, kinds = rulebook("astral", house={"travel.encounter.percent": 0}), set()
    for seed in range(42):
        fixed = FixedSteps(kind=list(book.rules.system.kind.kinds)[seed % 7])
        state = apply(State(book, new_secret(seed)), ChartSystem(fixed=fixed, seed=seed)).state
        outer = next(iter(state.systems.values()))
        assert write_system(as_in_file(outer, state.systems)) == write_system(
            from_seed(seed, book.rules, fixed)
        )
        state = apply(state, build(AddShip, {"name": "Monarch", "hull": "tradesman"})).state
        state = apply(
            state, build(AddCrew, {"name": "Pilot", "count": 2, "classes": "wizard 5", "breath": False})
        ).state
        world = World(state)
        goals = [Goal("body", one) for one in world.atlas.bodies] + [Goal("edge", outer.id)]
        arrivals = [plot(world, world.ships[state.party], Itinerary((goal,))).arrives_at for goal in goals]
        place = list(world.atlas.bodies.values())[-1].name if outer.bodies else "edge"
        sailed = apply(state, build(Sail, {"to": place, "through": True})).state
        assert sailed.seconds in arrivals[-2:] and sailed.ships[state.party].course is None
        kinds.add(outer.kind)
    assert len(kinds) == 7


def test_a_generated_body_says_what_was_rolled_and_a_field_has_no_people(lantern):
    # Ring 30 and the second sector; then size, shape, terrain twice, moons and colour.
    said = lantern.json("body add Gem --generate --dice 30,2,4,3,2,3,1,5")["events"][0]["text"]
    assert all(words in said for words in ("1,500 million", "size D", "cube", "earth/water", "blue"))
    lantern("body add Shoal --generate --kind 'asteroid field'")
    field = next(body for body in lantern.json("system show")["bodies"] if body["name"] == "Shoal")
    assert field["orbit"] and not any(field.get(key) for key in ("shape", "terrain", "colour", "moons"))


def test_revealing_a_known_body_says_what_is_still_hidden(lantern):
    lantern("body hide Anvil --fact gravity")
    assert "gravity, notes" in lantern("body reveal Anvil")
    assert "Anvil" not in lantern("log --players")


def test_a_ship_is_listed_at_its_moon_unless_that_is_hidden(lantern):
    lantern("body add Io --moon-of Anvil")
    lantern("ship set Monarch --at Io")
    assert "At Io." in lantern("system show --players")
    lantern("body hide Io")
    assert "At Io." in lantern("system show")
    assert "At Anvil." in lantern("system show --players")


def test_a_planet_rolled_again_keeps_the_fixed_steps(shell):
    line = "generate --seed 3 --planets 4 --shape flat --size C"
    before = shell.json(line)["bodies"]
    after = shell.json(line + "".join(f' --reroll "{body["name"]}"' for body in before))["bodies"]
    assert after != before
    assert {(body["shape"], body["size"]) for body in after} == {("flat", "C")}


def test_a_whole_year_is_logged_without_a_fraction(shell):
    start(shell)
    assert shell("body set Cinder --year-days 365").strip().endswith("year 365.")


@pytest.fixture
def settled(new):
    """Towns on a planet, on a moon and in a nested system, and a portal to one of them."""
    game = new()
    chart(game, pair() + '[body.system]\nname = "Within"\n[[body.system.body]]\nname = "Core"\nring = 1')
    game.body.add("Pip", moon_of="Near")
    game.port.add("Highmarket", on="Near", description="Stalls.", notes="Bribes", secret="Smugglers")
    game.port.add("Thieves' Rest", on="Near", hidden=True)
    game.port.add("Craterside", on="Pip")
    game.port.add("Deepdown", on="Core")
    game.body.reveal("Highmarket", fact="notes")
    game.body.set("Near", leads_to="Craterside")
    return game


def _towns(game):
    atlas = World(state := state_of(game)).atlas
    return {atlas.bodies[t.on].name + "/" + t.name: replace(t, id=0, on=0) for t in state.towns.values()}


def test_towns_and_portals_come_back_from_a_systems_file(settled, new):
    settled.export("pair.toml", system="Pair")
    other = new()
    other.system.add("pair.toml")
    assert list(_towns(settled)) == [
        "Near/Highmarket",
        "Near/Thieves' Rest",
        "Pip/Craterside",
        "Core/Deepdown",
    ]
    assert _towns(other) == _towns(settled)
    places = {body.name: body for body in World(state_of(other)).atlas.bodies.values()}
    assert places["Near"].leads_to == places["Craterside"].id
    assert not any(body.towns or body.leads_to_name for body in places.values())


def test_the_players_file_holds_only_the_towns_that_they_know(settled, folder):
    settled.body.hide("Pip")
    settled.export("known.toml", system="Pair", players=True)
    text = (folder / "known.toml").read_text(encoding="utf-8")
    words = ("Highmarket", "Stalls", "Bribes", "Smugglers", "Thieves", "Craterside")
    assert [word for word in words if word in text] == ["Highmarket", "Stalls", "Bribes"]


def test_a_body_cannot_take_the_name_of_a_town(settled):
    """The system's file could not be read back."""
    with pytest.raises(Refusal, match="town called Highmarket"):
        settled.body.set("Pip", name="Highmarket")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('towns = ["Near"]', "already a place called Near"),
        ('[[body.town]]\nname = "Spire"\ngravity = "low"', "town 'Spire': a town takes its gravity from its"),
        ('[[body.town]]\nnotes = "Hm"', "town 1: it needs a name"),
        ('[[town]]\nname = "Spire"', r"head it \[\[body.town\]\]"),
        ('leads_to = "Naer"', "did you mean Near"),
    ],
)
def test_a_town_or_portal_that_cannot_be_charted_is_refused(new, lines, cause):
    with pytest.raises(Refusal, match=cause):
        chart(new(), pair() + lines)
