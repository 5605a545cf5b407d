"""The public surface, a name on each line. `python -m tools.surface` adds what is new to tests/public.txt."""

import inspect
import tempfile
from pathlib import Path

import voidsail
from voidsail.campaign import catalogue
from voidsail.campaign.demo import make_demo
from voidsail.commands.request import fields
from voidsail.rulesets import files, mixing
from voidsail.rulesets.origins import explain

SNAPSHOT = Path(__file__).parent.parent / "tests" / "public.txt"
# Run in order on the demo campaign, to see the fields of their JSON.
SAMPLES = [
    ("overboard", ["Ilsa"], {"dice": 1}),
    ("crew effect", ["Ilsa"], {"for": "1h", "fly": 30}),
    ("status", [], {}),
    ("rescue", ["Ilsa"], {"now": True}),
    ("overboard", ["Odo"], {"ask": True}),
    ("undo", [], {}),
    ("log", [], {}),
    ("history", [], {}),
    ("route", [], {"to": "Cinder"}),
    ("roll", ["d6"], {}),
    ("rules show", ["air.fire"], {}),
    ("rules show", ["air.object.times"], {}),
    ("rules list", [], {}),
    ("rules hulls", [], {}),
    ("lookup helm", [], {}),
    ("lookup air", [], {"hull": "wasp", "breathers": 3}),
    ("lookup envelope", ["1x2"], {}),
    ("lookup envelope", [], {"size": "huge"}),
    ("lookup fall", [10], {}),
    ("lookup gravity", ["low"], {}),
    ("odds exposure", ["Pip"], {"for": "1m"}),
    ("odds stalled", [], {"for": "3h", "rules": "bubble"}),
    ("odds rescue", ["Ilsa"], {}),
    ("odds duel", [], {"bonus": 1, "against": 2}),
    ("odds battle", ["wasp", "caravel"], {"runs": 2}),
    ("compare", [], {"for": "1m"}),
    ("generate", [], {"seed": 2}),
    ("system list", [], {}),
    ("system show", [], {}),
    ("ship add", ["Shrike"], {"hull": "wasp"}),
    ("crew add", ["Raider"], {"ship": "Shrike", "count": 9}),
    ("battle start", ["Monarch", "Shrike"], {}),
    ("battle show", [], {}),
]


def _paths(value, path):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in ("classes", "checkpoints", "arguments"):
                yield from _paths(item, f"{path}.{key}")


def surface():
    found = {f"python {name}" for name in voidsail.__all__}
    for name, member in vars(voidsail.Campaign).items():
        if not name.startswith("_"):
            found.add(f"python Campaign.{name}")
            member = getattr(voidsail.Campaign, name)
            found |= {
                f"python Campaign.{name}({one})"
                for one in (inspect.signature(member).parameters if callable(member) else ())
            }
    for words, entry in catalogue.entries().items():
        found.add(f"command {words}")
        for index, field in enumerate(fields(entry)):
            found.add(f"command {words} {f'{index}:' if field.arg.positional else ''}{field.flag}")
    for topic in files.TOPICS:
        for variant in files.variants(topic):
            found.add(f"variant {topic}={variant}")
            for rule in explain(mixing.rulebook(use=[f"{topic}={variant}"])):
                found |= {f"rule {rule.key}", *(f"rule {setting.key}" for setting in rule.settings)}
    with tempfile.TemporaryDirectory() as folder:
        game = make_demo(Path(folder) / "demo.voidsail")
        for words, args, options in SAMPLES:
            found |= set(_paths(game.do(words, *args, **options), f"json {words} "))
    return found


if __name__ == "__main__":
    old = SNAPSHOT.read_text(encoding="utf-8").splitlines() if SNAPSHOT.exists() else []
    SNAPSHOT.write_text("\n".join(sorted({*old, *surface()})) + "\n", encoding="utf-8", newline="\n")
