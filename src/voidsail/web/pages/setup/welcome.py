"""The first run: the demo, a new campaign, or an export restored."""

from collections import Counter
from functools import cache
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from voidsail import limits
from voidsail.campaign import disk
from voidsail.campaign.disk import unused_file
from voidsail.campaign.query import Context
from voidsail.catalogue import fitting_out
from voidsail.catalogue.demo import make_demo
from voidsail.catalogue.running import do
from voidsail.errors import Refusal, Stale
from voidsail.model.files.file import File
from voidsail.model.traits import ABILITIES, Traits
from voidsail.rulesets import files, mixing
from voidsail.rulesets.origins import ExplainedRule, explain
from voidsail.rulesets.stories import shipped_names
from voidsail.rulesets.tables import prefix_refusals, text, whole
from voidsail.store.backup import Backup
from voidsail.store.file import CampaignFile
from voidsail.text.ids import write_id
from voidsail.text.names import choose
from voidsail.views.character import character_sheet
from voidsail.web import orders
from voidsail.web.html.render import render
from voidsail.web.receipts import CHANGED
from voidsail.web.table import Table
from voidsail.web.visit import Visit, master_visit
from voidsail.world.world import World

Form = dict[str, list[Any]]
_Differences = dict[str, dict[str, list[ExplainedRule]]]

_HULL = "tradesman"
# The fields of each character's sheet. The form sends every one of them for every character.
_BY_HAND = ("name", "classes", "hp", "ac", "station", *ABILITIES)
_BY_HAND += ("trained", "expert", "save", "skill", "ship_proficient")
# The boxes of a character whose figures are filled in.
_HERO = ("hero", "hero_class", "hero_level")
_BEST_STORY = "best"


@cache
def _differences() -> _Differences:
    """For each topic and rule set, the rules that not every set shares, the rarest first."""
    books = {name: explain(mixing.rulebook(name)) for name in files.presets()}
    shared = Counter(rule.about for rules in books.values() for rule in rules)
    found: _Differences = {topic: {name: [] for name in books} for topic in files.TOPICS}
    for name, rules in books.items():
        for rule in sorted(rules, key=lambda rule: shared[rule.about]):
            if rule.about and shared[rule.about] < len(books):
                found[files.topic_of(rule.key.partition(".")[0])][name].append(rule)
    return found


@cache
def _harshness(preset: str) -> dict[str, int | None]:
    """How long a common sailor has even odds of living in open space, and a full ship's air stays fresh."""
    points = do(Context(lambda: None), "odds exposure", rules=preset, for_="1h", every="6s")["points"]
    crew = files.shared_file("hulls")["hulls"][_HULL]["max_crew"]
    air = do(Context(lambda: None), "lookup air", rules=preset, hull=_HULL, breathers=crew)
    adrift = next((point["seconds"] for point in points if point["alive"] <= 0.5), None)
    return {"adrift": adrift, "air": air["fresh_seconds"]}


def show(visit: Visit) -> str:
    rules = mixing.rulebook(files.default_preset()).rules
    return render(
        "setup/welcome.html",
        seat=visit.seat,
        revision="",
        folder=visit.table.folder,
        shelf=visit.table.home and visit.table.home.link,
        presets=files.presets(),
        usual=files.default_preset(),
        usual_hull=_HULL,
        harshness={name: _harshness(name) for name in files.presets()},
        differences=_differences(),
        hulls=files.shared_file("hulls")["hulls"],
        sheet=character_sheet(Traits(), rules),
        party=fitting_out.party_table(),
        highest_level=fitting_out.HIGHEST_LEVEL,
        stories=fitting_out.stories_for(1),
        best_story=_BEST_STORY,
        first_levels=[*(tier.level for tier in rules.travel.scene.tiers), fitting_out.HIGHEST_LEVEL + 1],
    )


def _value(form: Form, name: str) -> Any:
    return form.get(name, [None])[0] or None


class _Draft:
    """A new campaign, made from the first page's form by the commands that a user could give."""

    def __init__(self, path: Path, form: Form) -> None:
        do(Context(lambda: None), "new", file=str(path), rules=_value(form, "rules"))
        self.file, self.form = CampaignFile(path), form

    @property
    def world(self) -> World:
        return Context(lambda: self.file).world

    def give(self, step: str, words: str, /, **values: Any) -> None:
        with prefix_refusals(step):
            do(Context(lambda: self.file), words, **values)

    def rows(self, names: tuple[str, ...]) -> list[dict[str, Any]]:
        """What is filled in on each row that has these boxes."""
        rows = list(zip_longest(*(self.form.get(name, ()) for name in names)))
        limits.within(len(rows), 0, 100, "the number of characters typed in")
        return [{name: value for name, value in zip(names, row, strict=True) if value} for row in rows]

    def system(self) -> None:
        file = _value(self.form, "system")
        self.give("the system", "system add", file=file, generate=not file, compact=not file)
        if not next(iter(self.world.state.systems.values())).hidden:
            self.give("the system", "system stock")

    def ship(self) -> None:
        name, hull, rations, purse = (_value(self.form, box) for box in ("ship", "hull", "rations", "purse"))
        at = write_id(home.id) if (home := fitting_out.home_port(self.world)) else None
        self.give("the ship", "ship add", name=name, hull=hull, rations=rations, at=at)
        if purse:
            self.give("the purse", "purse open", amount=purse)

    def party(self) -> None:
        if "crew" in self.form:
            self.give("the crew", "import", files=self.form["crew"])
        for row in (row for row in self.rows(_HERO) if "hero" in row):
            with prefix_refusals(step := f"the character {row['hero']}"):
                if len(row) < len(_HERO):
                    raise Refusal("choose a class and a level")
                with prefix_refusals("level"):
                    level = whole(1, fitting_out.HIGHEST_LEVEL)(row["hero_level"])
                figures = fitting_out.ready_made(text(row["hero_class"]), level, self.world.rules)
            if any(member.station == figures["station"] for member in self.world.creatures.values()):
                figures["station"] = "gunner"  # the class's usual station is taken
            self.give(step, "crew add", name=row["hero"], pc=True, **figures)
        for row in filter(None, self.rows(_BY_HAND)):
            self.give(f"the character {row.get('name', 'with no name')}", "crew add", pc=True, **row)

    def hands(self) -> None:
        """Give the ship a pilot, and the deckhands that were asked for, or else as many as it needs."""
        match fitting_out.pilot_needed(self.world):
            case True, None:  # there is no pilot, and no character who could be one
                hired = fitting_out.party_table()["hired_pilot"]
                self.give("the pilot", "crew add", station="pilot", **hired)
            case True, int(ablest):
                self.give("the pilot", "crew set", names=write_id(ablest), station="pilot")
        world = self.world
        short = sum(max(0, ship.hull.min_crew - len(world.crew(ship))) for ship in world.ships.values())
        if (count := _value(self.form, "hands") or str(short)) != "0":
            self.give("the deckhands", "crew add", name="Deckhand", count=count)

    def opening(self) -> None:
        if story := _value(self.form, "story"):
            name = fitting_out.best_story(self.world) if story == _BEST_STORY else story
            shipped = File(choose(text(name), shipped_names(), "story"), b"")  # no bytes: it goes by name
            self.give("the story", "story start", file=shipped)
        if any(ship.place for ship in self.world.ships.values()):
            self.give("the first port", "arrival open")

    def fill(self) -> None:
        for step in (self.system, self.ship, self.party, self.hands, self.opening):
            step()


def _open_restored(table: Table, title: str, name: str, export: BinaryIO) -> None:
    """Restore an export to a file that is named after `title`, and serve it."""
    with table.starting:
        if table.locate():
            raise Stale("there is a campaign here already")
        if table.named:
            disk.restore(table.named.path, name, export)
        elif table.home:
            table.named = table.home.restore(title, name, export)
        else:
            table.named = disk.restore(unused_file(disk.file_stem(title), table.folder), name, export)


def _start(table: Table, how: str, form: Form) -> None:
    """Make the campaign in a temporary folder first, so that a refused step leaves nothing behind."""
    if how not in ("demo", "new"):
        raise HTTPException(404)
    with TemporaryDirectory() as folder:
        draft = Path(folder, "draft" + disk.SUFFIX)
        if how == "demo":
            make_demo(draft, fresh_dice=True)
        else:
            _Draft(draft, form).fill()
        export = BytesIO(b"".join(Backup(CampaignFile(draft))))
    _open_restored(table, "demo" if how == "demo" else _value(form, "ship"), draft.name, export)


async def restore(request: Request) -> Response:
    """Start from an uploaded export. The upload waits in a temporary file, and is never held in memory."""
    table = master_visit(request).table
    async with request.form(max_files=1) as form:
        if not (isinstance(upload := form.get("export"), UploadFile) and upload.filename):
            raise Refusal("choose the JSON file that the campaign was downloaded as")
        name = orders.file_name(upload.filename)
        await run_in_threadpool(_open_restored, table, Path(name).stem, name, upload.file)
    await request.app.state.lookout.look()
    return JSONResponse({}, headers=CHANGED)


async def start(request: Request) -> Response:
    visit, form = master_visit(request), Form()
    for name, value in await orders.form_pairs(request):
        form.setdefault(name, []).append(value)
    await run_in_threadpool(_start, visit.table, request.path_params["how"], form)
    await request.app.state.lookout.look()
    return JSONResponse({}, headers=CHANGED)
