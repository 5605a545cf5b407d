"""How soon, and in how much memory, a file past a limit is refused; and how long notes take to read."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import cache, partial

from bench.figures import figure, scratch, timed
from tests.exchange.made_up import oversized
from voidsail.errors import Refusal
from voidsail.exchange.reading import read_sheets

# The peak is that of the reader plus that of the process which opens a workbook for it.
READ = """
import re, resource, sys
from voidsail.errors import Refusal
from voidsail.campaign.disk import read_file
from voidsail.exchange.reading import read_sheets
try:
    read_sheets(read_file(sys.argv[1]))
except Refusal:
    own = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
    print((own + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss) // 1000)
else:
    sys.exit("it was not refused")
"""


@cache
def files():
    paths = []
    for number, make in enumerate(oversized(bomb_megabytes=2_000).values()):
        paths.append(scratch(f"file-{number}"))
        paths[-1].write_bytes(make())
    return paths


def refuse(path):
    """The megabytes that it takes."""
    return int(subprocess.check_output([sys.executable, "-c", READ, path]))


# The memory is read as Linux counts it.
if sys.platform == "linux":

    @figure("refusing the slowest oversized file, whole", "s", most=2, runs=1)
    def slowest():
        return max(timed(refuse, path) for path in files())

    @figure("refusing the hungriest oversized file", "MB", most=300, runs=1)
    def hungriest():
        return max(map(refuse, files()))


def read_note(text):
    """The CPU seconds that a note takes, and how many creatures it gives."""
    from voidsail.model.files.file import File

    file, start, creatures = File("note.md", text.encode()), time.process_time(), ()
    with suppress(Refusal):
        creatures = read_sheets(file, ["*"]).creatures
    return time.process_time() - start, len(creatures)


def adventure(blocks):
    from tests.exchange import notes

    read_note(notes.YAML)
    seconds, creatures = read_note(notes.adventure(blocks))
    assert creatures == blocks
    return seconds


for blocks in (50, 100, 200):
    name = f"reading an adventure of {blocks / 100:g} MB with {blocks} blocks"
    figure(name, "s", most=blocks / 50, runs=3, new=True)(partial(adventure, blocks))


# Time that grows with the length gives 4, and with its square 16. A twentieth of a second hides the noise.
@figure("a hostile note four times as long, worst shape", "times", most=7, runs=1, new=True)
def growth():
    from tests.exchange import notes

    read_note(notes.YAML)
    short, long = notes.hostile(20_000), notes.hostile(80_000)
    return max(read_note(long[shape])[0] / max(0.05, read_note(short[shape])[0]) for shape in short)
