"""Start-up, long voyages and a long history."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.timing import VOIDSAIL, medians, process, report
from voidsail import Campaign, ask

CREW, DAYS, COMMANDS = 300, 240, 5_000
# Prints the peak memory of the command in its arguments, in kilobytes (bytes on macOS).
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def citadel(path, crew, days):
    """A citadel under way for all of those days, with food for them."""
    game = Campaign.new(path, rules="bubble", seed=1)
    far = path.with_suffix(".toml")
    far.write_text(f'name = "Far"\n[[body]]\nname = "End"\norbit = "{days * 101}M"\n', encoding="utf-8")
    game.system.add(far)
    game.ship.add("Bastion", hull="citadel", rations=crew * days)
    game.crew.add("Smith", station="forgemaster")
    game.crew.add("Dwarf", count=crew - 1)
    game.sail(to="End", set_course=True)
    return game


def start_up(folder):
    demo = ask("demo", folder / "demo.voidsail")["file"]
    status = (VOIDSAIL, "status", "-c", demo)
    bare, as_json, plain, colour = medians(
        41,
        process(sys.executable, "-c", "pass"),
        process(*status, "--json"),
        process(*status),
        process(*status, FORCE_COLOR="1"),
    )
    print(f"python -c pass takes {bare * 1000:.0f} ms")
    report("status --json, against that", as_json / bare, 8, "x")
    report("status rendered for a pipe", plain / bare, 13, "x")
    report("status rendered in colour", colour / bare, 13, "x")
    lines = (
        "--help",
        "history",
        "answer --dry-run",
        "log",
        "note hi --dry-run",
        "advance 1h --dry-run",
        "route --to Cinder",
        "system show",
        "rules show air",
        "undo --dry-run",
        "crew hurt Pip 1 --dry-run",
    )
    waiting = shutil.copy(demo, folder / "waiting.voidsail")
    Campaign(waiting).overboard("Ilsa", ask=True)
    others = [
        process(VOIDSAIL, *line.split(), VOIDSAIL_CAMPAIGN=str(waiting if "answer" in line else demo))
        for line in lines
    ]
    bare, *times = medians(31, process(sys.executable, "-c", "pass"), *others)
    for line, seconds in zip(lines, times, strict=True):
        report(line, seconds / bare, 8, "x")


def long_voyage(folder):
    game = citadel(folder / "citadel.voidsail", CREW, DAYS)
    copy = folder / "copy.voidsail"
    command = (VOIDSAIL, "advance", f"{DAYS}d", "--through", "-c", copy)

    def whole():
        shutil.copy(game.path, copy)
        process(*command)()

    report(f"{DAYS} days with {CREW} creatures, whole process", medians(5, whole)[0], 1, "s")
    after = Campaign(copy).status()
    assert after["seconds"] == DAYS * 86_400 and after["ships"][0]["crew"] == CREW
    if os.name == "posix":
        shutil.copy(game.path, copy)
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
        report("  its peak memory", peak / (1e6 if sys.platform == "darwin" else 1e3), 150, "MB")

    def sailing(name, crew, days):
        other = citadel(folder / f"{name}.voidsail", crew, days)
        return lambda: other.advance(f"{days}d", through=True, dry_run=True)

    base, crowded, long = medians(
        5, sailing("base", CREW, DAYS), sailing("crowded", 10 * CREW, DAYS), sailing("long", CREW, 10 * DAYS)
    )
    report(f"  ten times the crew, against {base * 1000:.0f} ms in process", crowded / base, 12, "x")
    report("  ten times the days", long / base, 12, "x")
    return game


def long_history(folder, game):
    young = shutil.copy(game.path, folder / "young.voidsail")
    for count in range(COMMANDS):
        name = f"Dwarf {count % (CREW - 1) + 1}"
        match count % 4:
            case 0:
                game.crew.hurt(name, 1)
            case 1:
                game.note(f"Entry {count}")
            case 2:
                game.advance("1h", through=True)
            case 3:
                game.crew.heal(name)
    report(f"the file after {COMMANDS:,} small commands", game.path.stat().st_size / 1e6, 25, "MB")
    before, after = medians(15, *(process(VOIDSAIL, "status", "-c", path) for path in (young, game.path)))
    report("  status, against before them", after / before, 1.5, "x")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start_up(folder)
        long_history(folder, long_voyage(folder))


if __name__ == "__main__":
    main()
