"""A picture's file is refused with its cause, or is kept as pixels and nothing else."""

import random
import subprocess
import sys
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tests.pictures.drawings import gif_claiming, jpeg_claiming, png_claiming, saved, webp_claiming
from voidsail import Refusal
from voidsail.exchange.pictures import read_picture
from voidsail.model.files.file import File

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
SECRET = "12 Acacia Avenue"


def kept(data, name="upload"):
    return Image.open(BytesIO(read_picture(File(name, data)).data))


def encoded(picture, format="PNG", **options):
    picture.save(data := BytesIO(), format, **options)
    return data.getvalue()


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_but_pixels_stays(format):
    exif, texts = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = SECRET
    exif.get_ifd(0x8825)[0x12] = SECRET
    texts.add_text("Comment", SECRET)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    hidden = {"exif": exif, "comment": SECRET, "xmp": SECRET.encode(), "pnginfo": texts}
    data = saved(format, size=(700, 20), icc_profile=profile, **hidden)
    assert SECRET.encode() in data
    image = read_picture(File("upload", data + SECRET.encode()))
    for form in (image.data, image.small):
        assert SECRET.encode() not in form
        assert all(key.startswith("jfif") for key in Image.open(BytesIO(form)).info)
    assert Image.open(BytesIO(image.data)).getpixel((5, 5)) == pytest.approx((0, 128, 128), abs=3)


def test_what_was_erased_is_gone():
    picture = Image.new("RGBA", (2, 1), (200, 10, 10, 0))
    picture.putpixel((1, 0), (1, 2, 3, 128))
    assert kept(encoded(picture)).tobytes() == bytes((0, 0, 0, 0, 1, 2, 3, 128))


def test_a_photo_is_turned_upright_and_scaled():
    photo, exif = Image.new("RGB", (5_120, 100), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2_560, 100))
    exif[0x0112] = 6  # the left edge of the stored pixels is the top
    upright = kept(encoded(photo, "JPEG", exif=exif))
    assert upright.size == (100 * 4_096 // 5_120, 4_096)
    assert upright.getpixel((40, 10)) == pytest.approx((255, 0, 0), abs=3)


@pytest.mark.parametrize(
    ("format", "mode", "colour", "seen"),
    [
        ("PNG", "I;16", 0x8000, (128, 128, 128)),
        ("PNG", "1", 1, (255, 255, 255)),
        ("PNG", "LA", (9, 99), (9, 9, 9, 99)),
        ("JPEG", "CMYK", (255, 0, 0, 0), (0, 255, 255)),
    ],
)
def test_every_kind_of_colour_is_read(format, mode, colour, seen):
    assert kept(saved(format, colour, mode=mode)).getpixel((1, 1)) == pytest.approx(seen, abs=2)


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG"])
def test_an_animation_keeps_only_its_first_frame(format):
    still = kept(saved(format, save_all=True, append_images=[Image.new("RGB", (60, 40), "red")]))
    assert getattr(still, "n_frames", 1) == 1
    assert still.getpixel((1, 1)) == pytest.approx((0, 128, 128), abs=8)


REFUSED = {
    "photo.heic": (b"\0\0\0\x18ftypheic", "export it from Photos as a JPEG"),
    "photo.jpg": (b"\0\0\0\x18ftypheic", "HEIC"),
    "map.png": (b'<?xml version="1.0"?><svg/>', "export it as a PNG"),
    "page.png": (b"<html><script>", "is not a PNG, JPEG, WebP or GIF"),
    "scan.tiff": (saved("TIFF"), "is not a PNG, JPEG, WebP or GIF"),
    "empty.gif": (b"", "is empty"),
    "named.png": (saved("JPEG"), "really a JPEG; rename it to end in .jpg"),
    "wide.png": (png_claiming(10_000, 5_001), "10,000 by 5,001 pixels"),
    "thread.png": (png_claiming(1, 40_000_000), "along a side"),
    "vast.png": (png_claiming(60_000, 60_000), "the limit is 50 million"),
    "vast.jpg": (jpeg_claiming(9_000, 9_000), "the limit is 50 million"),
    "screen.gif": (gif_claiming(9_000, 1, 50), "the limit is 50 million"),
    "frame.gif": (gif_claiming(1, 65_000), "the limit is 50 million"),
    "canvas.webp": (webp_claiming(16_000), "16,000 by 16,000 pixels"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(Refusal, match=cause):
        read_picture(File(name, data))


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_file_is_refused_and_a_scrambled_one_never_crashes(format):
    chance = random.Random(format)
    whole = encoded(Image.frombytes("RGB", (24, 24), chance.randbytes(24 * 24 * 3)), format)
    for length in (*range(1, 40), *range(40, len(whole) - 4, 37)):
        with pytest.raises(Refusal):
            read_picture(File("cut", whole[:length]))
    for _ in range(60):
        scrambled = bytearray(whole)
        scrambled[chance.randrange(30, 200)] = chance.randrange(256)
        with suppress(Refusal):
            assert kept(bytes(scrambled)).width


SHORT_OF_MEMORY = """
import resource, sys
from pathlib import Path
from voidsail import Refusal
from voidsail.exchange.pictures import read_picture
from voidsail.model.files.file import File

in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 25_000_000,) * 2)
for name in sys.argv[1:]:
    try:
        read_picture(File(name, Path(name).read_bytes()))
    except Refusal as refusal:
        print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_whole_picture_is_not_called_damaged_for_lack_of_memory(folder):
    plain = Image.new("RGB", (2_000, 2_000), "teal")
    webp, small = encoded(plain, "WEBP", method=0), saved("WEBP")
    files = {
        "whole.webp": webp,
        "whole.jpg": encoded(plain, "JPEG", progressive=True, subsampling=0),
        "cut.webp": webp[:-100],
        "scrambled.webp": small[:20] + bytes(6) + small[26:],
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    said = subprocess.check_output([sys.executable, "-c", SHORT_OF_MEMORY, *files], cwd=folder, text=True)
    assert [line.partition(";")[0] for line in said.splitlines()] == [
        "there is not enough memory to read whole.webp",
        "there is not enough memory to read whole.jpg",
        "cut.webp is cut short or damaged",
        "scrambled.webp is cut short or damaged",
    ]
