"""Picture files, sound and hostile, made as they are needed."""

import struct
import zlib
from io import BytesIO

from PIL import Image


def saved(format="PNG", colour="teal", size=(60, 40), mode="RGB", **options):
    Image.new(mode, size, colour).save(data := BytesIO(), format, **options)
    return data.getvalue()


def written(folder, name, data=None):
    (path := folder / name).write_bytes(saved() if data is None else data)
    return path


def _chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_claiming(width, height):
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", zlib.compress(bytes(999))) + _chunk(b"IEND", b"")


def jpeg_claiming(width, height):
    data = saved("JPEG")
    size_at = data.index(b"\xff\xc0") + 5
    return data[:size_at] + struct.pack(">HH", height, width) + data[size_at + 4 :]


def gif_claiming(screen, frame, frames=1):
    """An animation whose screen and frames are squares with these sides."""
    start = b"GIF89a" + struct.pack("<HHBBB", screen, screen, 0x80, 0, 0) + bytes(3) + b"\xff" * 3
    clearing = b"\x21\xf9\x04\x08\0\0\0\0"
    picture = b"," + struct.pack("<HHHHB", 0, 0, frame, frame, 0) + b"\x02\x02\x44\x01\0"
    return start + (clearing + picture) * frames + b";"


def webp_claiming(side):
    """An animation of two small frames on a square canvas."""
    data = saved("WEBP", save_all=True, append_images=[Image.new("RGB", (60, 40), "red")])
    return data[:24] + (side - 1).to_bytes(3, "little") * 2 + data[30:]
