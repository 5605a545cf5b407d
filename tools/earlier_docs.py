"""Runs the examples in each earlier release's docs on today's code, with that release's example files.

A page's `console` and `python` blocks run in order. Wording and dice may change between releases, so a line
that is no longer printed is listed, and is no failure.

A lone command, as in the list of commands, needs a campaign that suits it. So the earlier release plays
STAGES, and tries the command after each line. Today's code must then run it on the file on which it first
succeeded. A command that suited no stage need only parse.
"""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

from tools.examples import Failed, blocks, play, run

RELEASES = {"1.0": "fc239c5", "2.0": "973b48f"}
ROOT = Path(__file__).parent.parent
# The command that reads a page's unnamed TOML block.
READERS = {"systems.md": "system add", "battles.md": "rules set --house"}
# A line that a release refuses, such as `purse open` in 1.0, makes no stage there.
STAGES = """
new ours.voidsail --rules spheres --seed 1
system add examples/lantern.toml
ship add Monarch --hull tradesman --at Verdance --rations 600
import examples/crew.csv
purse open 90,000gp
body set Verdance --market city --export iron
market buy iron 3
port add "Last Lamp"
checkpoint before-the-storm
ship add Shrike --hull wasp --at Verdance --offstage
ship reveal Shrike
ship hurt Monarch 60
ship arm Monarch heavy-ballista --anyway
ship arm Monarch light-ballista --anyway
crew hurt Pip 1
crew hurt Pip 1
undo 2
monster add Old-Ember --kind dragon --near Monarch
calendar set gregorian
duty set Ilsa navigate
yard fit frame
yard cancel
note "One thread" --open
note "Another" --open
orders set propose
orders propose "One idea" --by Pip
orders propose "Another" --by Pip
orders propose "A third" --by Pip
sail Monarch --to Anvil --set-course
advance 1h
scene draw needle-rain
scene reveal
scene skip
ship hold Monarch
helm stop Monarch
helm start Monarch
rules set --use air=bubble
rules set --use air=sealed
ship breach Monarch --cabin hold
ship repressurise Monarch
rules set --use air=astral
crew set Ilsa --gear suit
puncture Ilsa
real-dice on
overboard Ilsa
answer 1
real-dice off
advance 1m
rescue Ilsa --now
crew set Pip --current-hp 1
crew hurt Pip 2
crew hurt Pip 500
battle start Monarch Shrike --dice 20,1
battle next
battle end
battle start Monarch Shrike --at Monarch=10,10,E --at Shrike=11,10,W --dice 20,1
battle act grapple Shrike --agreed
battle surrender Shrike --to Monarch
battle end
ship hurt Shrike 999
ship hurt Monarch 999
"""


def pages(release):
    return [release / "README.md", *sorted((release / "docs").glob("*.md"))]


def lines(release, program):
    """Each line of an `sh` block that starts this program, less its comment or redirection."""
    text = "".join(text for page in pages(release) for language, _, text in blocks(page) if language == "sh")
    return list(dict.fromkeys(re.findall(rf"^{program} (.*?)(?: +#.*| >>.*)?$", text, re.MULTILINE)))


@contextmanager
def inside_copy(folder):
    with tempfile.TemporaryDirectory() as name, chdir(shutil.copytree(folder, name, dirs_exist_ok=True)):
        yield


def find_stages(release):
    """Print the stage that suits each lone command. The earlier release's own code runs this."""
    stages = [release / "start"]
    commands = [command for command in lines(release, "voidsail") if not command.startswith("serve")]
    for page in pages(release):
        for language, name, text in blocks(page):
            if language == "toml" and not name:
                (stages[0] / f"{page.stem}.toml").write_text(text, encoding="utf-8")
                commands.append(f"{READERS[page.name]} {page.stem}.toml")
    for number, line in enumerate(STAGES.strip().splitlines()):
        with inside_copy(stages[-1]), suppress(Failed):
            run(line)
            stages.append(shutil.copytree(".", release / f"stage-{number}"))
    found = dict.fromkeys(commands)
    for command in commands:
        for stage in stages:
            with inside_copy(stage), suppress(Failed):
                run(command)
                found[command] = stage.name
                # Commands are listed by family, so the next is likely to suit the same stage.
                stages.insert(0, stages.pop(stages.index(stage)))
                break
    print(json.dumps(found))


def parse(command):
    from voidsail.cli.arguments import command_at_start, read_values

    read_values(*command_at_start(shlex.split(command)))


def check_pages(release, counts):
    for page in pages(release):
        with inside_copy(release / "start"), counting_failure(counts, page.name):
            for example, unprinted in play(page):
                counts["examples of the pages ran"] += 1
                for line in unprinted:
                    print(f"  {page.name}, {example}: no longer prints: {line.strip()}")


def check_commands(release, counts):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "-c", "constraints.txt"]
    subprocess.run([*install, "--target", "installed", "."], cwd=release, check=True)
    earlier = os.environ | {"PYTHONPATH": str(release / "installed")}
    finder = [sys.executable, "-m", "tools.earlier_docs", release]
    found = json.loads(subprocess.check_output(finder, cwd=ROOT, env=earlier))
    for command, stage in (dict.fromkeys(lines(release, "voidsail")) | found).items():
        with counting_failure(counts, command):
            if stage is None:
                parse(command)
                print(f"  only parsed: {command}")
                counts["lone commands only parsed"] += 1
            else:
                with inside_copy(release / stage):
                    run(command)
                counts["lone commands ran"] += 1


def check_requests(release, counts):
    serve = [sys.executable, "-m", "voidsail", "serve", "--no-open", "--port", "0", "--json"]
    # This stage is the first with a crew.
    with inside_copy(release / "stage-3"), subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            shutil.copy("examples/crew.csv", ".")
            port = next(found[1] for line in server.stdout if (found := re.search(rb'"port": ?(\d+)', line)))
            for line in lines(release, "curl"):
                words = shlex.split(line.replace(":8643/", f":{port.decode()}/"))
                with counting_failure(counts, line):
                    subprocess.check_output(["curl", "--silent", "--fail", "--noproxy", "*", *words])
                    counts["HTTP requests ran"] += 1
        finally:
            server.terminate()


@contextmanager
def counting_failure(counts, subject):
    try:
        yield
    except Exception as error:
        print(f"  FAILED {subject}: {error!r}")
        counts["failed"] += 1


def main():
    failed = 0
    for version, commit in RELEASES.items():
        print(f"The docs of {version}:")
        counts = Counter(failed=0)
        archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
        with tempfile.TemporaryDirectory() as name:
            release = Path(name)
            zipfile.ZipFile(io.BytesIO(archive)).extractall(release)
            shutil.copytree(release / "examples", release / "start" / "examples")
            for check in (check_pages, check_commands, check_requests):
                check(release, counts)
        print(f"{version}: {', '.join(f'{count} {what}' for what, count in counts.items())}")
        failed += counts["failed"]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(find_stages(Path(sys.argv[1])) if sys.argv[1:] else main())
