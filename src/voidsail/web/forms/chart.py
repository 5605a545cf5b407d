"""Forms for systems, worlds, moons and towns."""

from typing import Any, get_args

from msgspec.structs import asdict, replace

from voidsail.commands import finding
from voidsail.model.base import Gravity
from voidsail.model.chart.system import Beyond, Body
from voidsail.model.ledger import MarketSize
from voidsail.text.distances import MILLION
from voidsail.text.ids import write_id
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, confirm, lines, named, number, pick, tick
from voidsail.world.world import World

_TOLD = lines("description", "What players are told of it")
_NOTES = lines("notes", "Your own notes")
_HIDDEN = tick("hidden", "Players do not know of it")
_SECRET = lines("secret", "A secret for them to find out")
_SECRETS = (_SECRET, _NOTES, _HIDDEN)
_ORBIT = Box("orbit", "Miles from the sun", "150M", help="M is for millions.")
_YEAR = Box("year_days", "Days in its year", "It stands still", wiped="none")
_ANGLE = number("angle", "Its angle on Day 1, in degrees", "0")
_KIND = Box("kind", "What it is", "planet")
_LOOKS = (
    Box("terrain", "Terrain", "earth, water", wiped=" "),
    Box("colour", "Colour in a spyglass", "blue", wiped=" "),
    Box("day_hours", "Hours in its day", "24", wiped="none"),
)


def _nature(world: World, usual: str) -> list[Box]:
    sizes = {str(letter): size.name.capitalize() for letter, size in world.rules.system.size.sizes.items()}
    markets = {"usual": "The usual for such a place"} | lists.words(get_args(MarketSize))
    return [
        pick("size", "Size", sizes, usual),
        pick("breathable", "Air", {"true": "Breathable", "false": "None to breathe"}, usual),
        pick("market", "Market", markets, value="usual"),
    ]


def _gravity_and_trade(world: World, usual: str) -> list[Box]:
    goods = lists.words(world.rules.goods)
    return [
        pick("gravity", "Gravity", lists.words(get_args(Gravity)), usual),
        Box("export", "It sells", shape="ticks", choices=goods, wiped="usual"),
        Box("import", "It pays more for", shape="ticks", choices=goods, wiped="usual"),
    ]


def system(world: World, given: Given) -> Form:
    ways = {"empty=true": "Nothing: I will add its worlds", "generate=true": "Worlds that are rolled"}
    return Form(
        "Start a star system",
        "Start it",
        [named("Name", "Lantern"), Box("way", "It starts with", "", "way", ways, "empty=true", True)],
        about="To load one that you have as a file, drop the file on any page.",
    )


def edit_system(world: World, given: Given) -> Form:
    found = finding.system(world, given.get("system"))
    return Form(
        f"Edit {found.name}",
        "Save",
        [named("Name", ""), _TOLD, _NOTES, _HIDDEN],
        [
            Box("edge", "Miles to its edge", "Twice the outermost orbit", wiped="none"),
            Box("temperature", "The temperature of its space, in °F", "Mild", wiped="none"),
        ],
        fixed={"system": write_id(found.id)},
        present=asdict(found) | {"edge": _miles(found.edge), "temperature": found.temperature_f},
    )


def sun(world: World, given: Given) -> Form:
    home = finding.system(world, given.get("system"))
    return Form(
        f"Add the sun of {home.name}",
        "Add the sun",
        [named("Name", "The Wick"), _TOLD],
        [replace(_KIND, hint="sun"), *_nature(world, "The usual"), *_SECRETS],
        fixed={"system": write_id(home.id), "primary": True},
        command="body add",
    )


def planet(world: World, given: Given) -> Form:
    home = finding.system(world, given.get("system"))
    return Form(
        f"Add a world to {home.name}",
        "Add the world",
        [
            named("Name", "Verdance"),
            replace(_ORBIT, required=True),
            _YEAR,
            *_nature(world, "The usual"),
            _TOLD,
        ],
        [
            _KIND,
            *_LOOKS,
            _ANGLE,
            *_gravity_and_trade(world, "The usual"),
            *_SECRETS,
            tick("generate", "Roll all that I leave blank, and any moons"),
        ],
        fixed={"system": write_id(home.id)},
    )


def moon(world: World, given: Given) -> Form:
    around = finding.body_named(world, given.get("moon_of", ""))
    home = world.atlas.system.get(around.id)
    return Form(
        f"Add a moon to {around.name}",
        "Add the moon",
        [named("Name", "Tallow"), *_nature(world, "The usual"), _TOLD],
        [*_LOOKS, *_gravity_and_trade(world, "The usual"), *_SECRETS],
        fixed={"moon_of": write_id(around.id), "system": home and write_id(home.id)},
        command="body add",
    )


def town(world: World, given: Given) -> Form:
    ground = finding.body_named(world, given.get("on", ""))
    return Form(
        f"Add a town on {ground.name}",
        "Add the town",
        [named("Name", "Highmarket"), _TOLD, *_SECRETS],
        about=f"It shares the air, gravity and market of {ground.name}.",
        fixed={"on": write_id(ground.id)},
        command="port add",
    )


def _miles(miles: int | None) -> str | int | None:
    return f"{miles // MILLION}M" if miles and not miles % MILLION else miles


def _facts(place: Body) -> dict[str, Any]:
    return asdict(place) | {
        "orbit": _miles(place.orbit),
        "terrain": ", ".join(place.terrain),
        "export": place.exports,
        "import": place.imports,
        "leads_to": write_id(place.leads_to) if isinstance(place.leads_to, int) else place.leads_to,
    }


def edit(world: World, given: Given) -> Form:
    field = "port" if "port" in given else "body"
    place = finding.body_named(world, given.get(field, ""))
    home, is_town = world.atlas.system.get(place.id), place.id in world.state.towns
    ends = {"none": "Nowhere"} | {end: end.capitalize() for end in get_args(Beyond)} | lists.places(world)
    del ends[write_id(place.id)]
    nature = [box for box in _nature(world, "") if field == "body" or box.name != "size"]
    more = [
        *([_ORBIT, _YEAR, _ANGLE] if home and place in home.bodies else []),
        *([_KIND, *_LOOKS] if field == "body" else [_KIND]),
        pick("leads_to", "It is a portal to", ends, value="none"),
        tick("both_ways", "The portal works both ways"),
        *_gravity_and_trade(world, ""),
    ]
    return Form(
        f"Edit {place.name}",
        "Save",
        [named("Name", ""), *([] if is_town else nature), lists.faction(world, place.id), _TOLD, _NOTES],
        [*([] if is_town else more), _SECRET, _HIDDEN],
        fixed={field: write_id(place.id)},
        present=_facts(place),
    )


def remove(world: World, given: Given) -> Form:
    field = "port" if "port" in given else "body"
    place = finding.body_named(world, given.get(field, ""))
    about = "Any moons and towns go with it." if field == "body" else "It is taken off the chart."
    return confirm(f"Remove {place.name}?", "Remove", about, **{field: write_id(place.id)})


FORMS: dict[str, Maker] = {
    "system add": system,
    "system set": edit_system,
    "sun": sun,
    "body add": planet,
    "moon": moon,
    "town": town,
    "body set": edit,
    "port set": edit,
    "body remove": remove,
    "port remove": remove,
}
