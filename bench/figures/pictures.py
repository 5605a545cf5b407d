"""What 200 pictures cost a command and a backup, and what a hostile file costs before it is refused."""

import os
import resource
import shutil
import subprocess
from functools import cache, partial
from io import BytesIO

from bench.figures import VOIDSAIL, figure, scratch
from voidsail import Campaign

PICTURES = 200
# The address space that a command is allowed. To take more is to fail.
CAP_BYTES = 300 * 2**20


def cost(*words, status=0, cap=CAP_BYTES):
    """A whole command's seconds of CPU, and what it said on standard error."""
    limit = partial(resource.setrlimit, resource.RLIMIT_AS, (cap, cap))
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([VOIDSAIL, *map(str, words)], preexec_fn=limit, **pipes) as command:
        said = command.stderr.read()
        _, ended, used = os.wait4(command.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == status, said
    return used.ru_utime + used.ru_stime, said


@cache
def campaigns():
    """The demo, and a copy of it with over 200 MB of pictures, half of them shown."""
    from PIL import Image

    from voidsail.catalogue.demo import make_demo

    plain = make_demo(scratch("plain.voidsail")).path
    game, path = Campaign(shutil.copy(plain, scratch("pictured.voidsail"))), scratch("noise.jpg")
    noise = Image.frombytes("RGB", (1_400, 1_000), os.urandom(1_400 * 1_000 * 3))
    for number in range(PICTURES):
        # Each must differ, or it would be stored only once.
        noise.paste((0, 0, 0), (0, 0, number + 1, 8))
        noise.save(path, quality=90)
        id = game.picture.add(path, title=f"Picture {number}", of="Monarch" if number % 3 else None)["id"]
        if number % 2:
            game.picture.show(id)
    assert game.path.stat().st_size > 200_000_000
    # So that both have the same last few commands, to list and to undo.
    for campaign in (Campaign(plain), game):
        for number in range(30):
            campaign.note(f"Note {number}")
    return plain, game.path


def set_up():
    if hasattr(Campaign.new(scratch("trial.voidsail")), "picture"):
        campaigns()


def slowing(line):
    plain, pictured = (cost(*line.split(), "-c", path)[0] for path in campaigns())
    return pictured / plain


for line in ("status", "log", "note Ahoy", "advance 1h --dry-run", "undo --dry-run"):
    figure(f"{line}, with {PICTURES} pictures", "x", most=1.1, runs=15, new=True)(partial(slowing, line))


@figure(f"export and restore {PICTURES} pictures, in 300 MB of memory", "s", most=15, runs=1, new=True)
def backed_up():
    pictured, export, copy = campaigns()[1], scratch("all.json"), scratch("restored.voidsail")
    seconds = cost("export", export, "-c", pictured)[0] + cost("new", copy, "--from", export)[0]
    cost("export", again := scratch("again.json"), "-c", copy)
    assert subprocess.run(["cmp", export, again], check=False).returncode == 0
    return seconds


@cache
def hostile_files():
    from PIL import Image

    from tests.pictures import drawings

    files = {
        "vast.png": drawings.png_claiming(60_000, 60_000),
        "wide.png": drawings.png_claiming(13_000, 13_000),
        "vast.jpg": drawings.jpeg_claiming(13_000, 13_000),
        "screen.gif": drawings.gif_claiming(13_000, 13_000, 500_000),
        "frame.gif": drawings.gif_claiming(1, 13_000),
        "canvas.webp": drawings.webp_claiming(16_383),
        "zeros.png": bytes(19_000_000),
        "heavy.png": bytes(21_000_000),
    }
    largest = Image.new("L", (7_000, 7_000))
    for ending, options in {
        "png": {},
        "jpeg": {"progressive": True},
        "gif": {},
        "webp": {"method": 0},
    }.items():
        largest.save(whole := BytesIO(), ending, **options)
        files[f"cut.{ending}"] = whole.getvalue()[: whole.tell() * 9 // 10]
    for name, data in files.items():
        scratch(name).write_bytes(data)
    return list(map(scratch, files)), Campaign.new(scratch("empty.voidsail")).path


@figure("the slowest refusal of 12 hostile pictures, in 300 MB of memory", "s", most=0.6, runs=3, new=True)
def refusals():
    files, campaign = hostile_files()
    answers = [cost("picture", "add", path, "-c", campaign, status=2) for path in files]
    assert not [said for _, said in answers if "memory" in said or "Traceback" in said], answers
    return max(seconds for seconds, _ in answers)


@figure("picture add, a GIF of 500,000 frames, in 300 MB of memory", "s", most=0.6, runs=3, new=True)
def animation():
    from tests.pictures.drawings import gif_claiming

    scratch("long.gif").write_bytes(gif_claiming(1_000, 1, 500_000))
    return cost("picture", "add", scratch("long.gif"), "-c", hostile_files()[1])[0]


@figure("picture add, a photo of 48 million pixels, in 600 MB of memory", "s", most=4, runs=3, new=True)
def photo():
    from PIL import Image

    Image.effect_noise((800, 600), 60).convert("RGB").resize((8_000, 6_000)).save(scratch("photo.jpg"))
    return cost("picture", "add", scratch("photo.jpg"), "-c", hostile_files()[1], cap=2 * CAP_BYTES)[0]
