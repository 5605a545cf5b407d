"""What ten times the size costs: 3,000 creatures and ten years of log, against 300 and one year."""

import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

from bench.timing import VOIDSAIL, medians, process, report
from voidsail import Campaign

STEPS, IDLE_SECONDS = 300, 8


def campaign(path, crew, years):
    """Each month brings a wound to a tenth of the crew, a note, and the rest that heals them."""
    game = Campaign.new(path, rules="bubble", seed=1)
    game.ship.add("Bastion", hull="citadel", rations=str(crew * years * 400))
    game.crew.add("Smith", station="forgemaster")
    game.crew.add("Guard", count=crew // 10)
    game.crew.add("Dwarf", count=crew - crew // 10 - 1)
    for month in range(12 * years):
        game.crew.hurt("Guard*", 1)
        game.note(f"Month {month}", public=True)
        game.advance("30d", through=True)
    game.checkpoint("then")
    for step in range(STEPS):
        game.crew.hurt(f"Dwarf {step % 200 + 1}", 1)
    return game.path


def idle_share(path):
    """The part of a core that the server uses for one open page, as Linux counts it."""
    command = [VOIDSAIL, "serve", "-c", path, "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:

        def busy():
            counts = (task / "schedstat" for task in Path(f"/proc/{server.pid}/task").iterdir())
            return sum(int(count.read_bytes().split()[0]) for count in counts) / 1e9

        try:
            link = json.loads(b"".join(iter(server.stdout.readline, b"}\n")) + b"}")["game_master"]
            with urlopen(f"{link}api/events") as stream:
                stream.readline()
                time.sleep(3)
                before = busy()
                time.sleep(IDLE_SECONDS)
                return (busy() - before) / IDLE_SECONDS
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as name:
        small, large = (campaign(Path(name, f"{size}.voidsail"), 300 * size, size) for size in (1, 10))
        for words in ("log", "log --players --last 60", "log --about Smith"):
            base, grown = medians(
                11, *(process(VOIDSAIL, *words.split(), "-c", path) for path in (small, large))
            )
            report(f"{words} at ten times the size, against {base * 1000:.0f} ms", grown / base, 1.5, "x")

        def undo(path):
            copy = path.with_suffix(".copy")
            shutil.copy(path, copy)
            return process(VOIDSAIL, "undo", "--to", "then", "--dry-run", "-c", copy)

        base, grown = medians(11, undo(small), undo(large))
        report(f"undo --to, {STEPS} steps back, against {base * 1000:.0f} ms", grown / base, 2, "x")
        if Path("/proc/self/schedstat").exists():
            report("one idle page on the larger, of a core", 100 * idle_share(large), 0.5, "%")


if __name__ == "__main__":
    main()
