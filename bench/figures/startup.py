"""Start-up: a short command as a whole process, against `python -c pass`."""

import shutil
import subprocess
import sys
from functools import cache, partial

from bench.figures import figure, scratch, timed, whole
from voidsail import Campaign, ask

LIMIT, RUNS = 11, 15
# How the demo is brought to each situation, and the commands that are timed in it.
SITUATIONS = {
    "on a voyage": (
        lambda game: None,
        "--help; status; status --json; history; log; route --to Cinder; system show; rules show air;"
        "note hi --dry-run; advance 1h --dry-run; undo --dry-run; crew hurt Pip 1 --dry-run;"
        "scene draw --theme pirates --dry-run",
    ),
    "with a roll waiting": (lambda game: game.overboard("Ilsa", ask=True), "answer --dry-run"),
    "with a scene open": (
        lambda game: game.scene.draw(theme="pirates"),
        "status; scene show; scene choose 1 --dry-run",
    ),
    "in a battle": (
        lambda game: game.battle.start("Monarch", "squid"),
        "status; battle show; battle next --dry-run",
    ),
}


@cache
def demo():
    return ask("demo", scratch("demo.voidsail"))["file"]


@cache
def campaign(situation):
    path = shutil.copy(demo(), scratch(f"{situation}.voidsail"))
    SITUATIONS[situation][0](Campaign(path))
    return str(path)


@figure("python -c pass", "ms", runs=21, ratio=None)
def bare_python():
    return 1000 * timed(subprocess.run, [sys.executable, "-c", "pass"], check=True)


def against_bare_python(line, situation, **environment):
    return 1000 * whole(*line.split(), VOIDSAIL_CAMPAIGN=campaign(situation), **environment) / bare_python()


@cache
def slowest_to_start():
    """The command that loads the most modules. Timings vary too much to pick it by."""
    from voidsail.catalogue import lookup

    def modules_loaded(module):
        script = f"import sys, voidsail.cli.entry, {module}; print(len(sys.modules))"
        return int(subprocess.check_output([sys.executable, "-c", script]))

    commands = {entry.__module__: words for words, entry in lookup.entries().items()}
    return commands[max(commands, key=modules_loaded)]


@figure("the command that loads the most, by its --help", "x", most=LIMIT, runs=RUNS, ratio=None, new=True)
def any_command():
    return against_bare_python(f"{slowest_to_start()} --help", "on a voyage")


for situation, (_, lines) in SITUATIONS.items():
    for line in map(str.strip, lines.split(";")):
        sample = partial(against_bare_python, line, situation)
        figure(f"{line}, {situation}", "x", most=LIMIT, runs=RUNS, ratio=None)(sample)

for situation in ("on a voyage", "with a scene open"):
    sample = partial(against_bare_python, "status", situation, FORCE_COLOR="1")
    figure(f"status in colour, {situation}", "x", most=LIMIT, runs=RUNS, ratio=None)(sample)
