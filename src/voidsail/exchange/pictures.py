"""Reading a user's picture and saving it anew, so that nothing but its pixels is kept."""

import os
import struct
import threading
import warnings
from contextlib import suppress
from io import BytesIO
from math import prod

from PIL import Image as Pillow
from PIL import ImageChops, ImageCms, ImageOps

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.model.files.file import File
from voidsail.model.files.image import Image, Media

_SIGNATURES = {"PNG": b"\x89PNG\r\n\x1a\n", "JPEG": b"\xff\xd8\xff", "GIF": b"GIF8", "WebP": b"RIFF"}
_ENDINGS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".webp": "WebP"}
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SMALL_SIDE = 640
# JPEG's own limit. Each row costs memory, so a picture one pixel wide would cost several times its area.
_LONGEST_SIDE = 65_535
# A camera writes about ten, and each one is a pass over the whole picture.
_MOST_SCANS = 100
# A PNG or GIF up to this size is likely a map or a drawing, and is kept without loss.
_LOSSLESS_BYTES = 2_000_000
_SAVING: dict[Media, tuple[str, dict[str, int]]] = {
    "image/png": ("PNG", {"compress_level": 3}),
    "image/jpeg": ("JPEG", {"quality": 88}),
    "image/webp": ("WEBP", {"quality": 88, "method": 1}),
}
# The most that reading takes, which is for a WebP with clear parts.
_BYTES_FOR_A_PIXEL = 20
# The largest picture takes hundreds of MB, so several that are dropped at once take turns.
_reading = threading.Lock()


def _format_of(file: File) -> str:
    data, ending = file.data, os.path.splitext(file.name)[1].lower()
    found = next((name for name, start in _SIGNATURES.items() if data.startswith(start)), None)
    if found and (found != "WebP" or data[8:12] == b"WEBP"):
        if _ENDINGS.get(ending, found) != found:
            right = next(ending for ending, name in _ENDINGS.items() if name == found)
            raise Refusal(f"{file.name} is really a {found}; rename it to end in {right}")
        return found
    if ending in (".heic", ".heif") or (data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS):
        raise Refusal(
            f"{file.name} is an iPhone's HEIC photo, which most browsers cannot show; export it from Photos "
            "as a JPEG, or take a screenshot of it"
        )
    if ending in (".svg", ".svgz") or b"<svg" in data[:2_000]:
        raise Refusal(
            f"{file.name} is an SVG drawing, which can hold scripts and hidden layers; export it as a PNG, "
            "or take a screenshot of it"
        )
    what = "is not a PNG, JPEG, WebP or GIF picture" if data else "is empty"
    raise Refusal(f"{file.name} {what}; save the picture as a PNG or a JPEG")


def _refuse_if_huge(file: File, width: int, height: int) -> None:
    if width * height > limits.PIXELS or max(width, height) > _LONGEST_SIDE:
        raise Refusal(
            f"{file.name} is {width:,} by {height:,} pixels; the limit is {limits.PIXELS // 1_000_000} "
            f"million in all, and {_LONGEST_SIDE:,} along a side, so scale it down"
        )


def _webp_size(data: bytes) -> tuple[int, int]:
    """The size in a WebP's header. Pillow sets aside memory for every pixel before it tells the size."""
    if data[12:16] == b"VP8X":
        return 1 + int.from_bytes(data[24:27], "little"), 1 + int.from_bytes(data[27:30], "little")
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return 1 + (bits & 0x3FFF), 1 + (bits >> 14 & 0x3FFF)
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _open_whole(file: File, format: str) -> Pillow.Image:
    """Open a picture, having checked its size and that it has an end, without decoding a pixel."""
    data, source = file.data, BytesIO(file.data)
    if format == "WebP":
        _refuse_if_huge(file, *_webp_size(data))
        if len(data) < 8 + int.from_bytes(data[4:8], "little"):
            raise EOFError
    elif format == "GIF":
        _refuse_if_huge(file, *struct.unpack_from("<HH", data, 6))
        # Some programs add a few bytes after the end.
        if b"\0;" not in data[-256:]:
            raise EOFError
    picture = Pillow.open(source, formats=[format.upper()])
    _refuse_if_huge(file, *picture.size)
    if format == "JPEG":
        start = source.tell()
        end = data.find(b"\xff\xd9", start)  # the marker that ends a JPEG; FF DA starts a scan
        if end < 0 or data.count(b"\xff\xda", start, end) > _MOST_SCANS:
            raise EOFError
    elif format == "PNG":
        picture.verify()  # which leaves it unfit to load
        return Pillow.open(BytesIO(data), formats=["PNG"])
    return picture


def _in_plain_colours(picture: Pillow.Image) -> Pillow.Image:
    """The picture as RGB or RGBA. A palette goes, since its unused colours could hold anything."""
    if picture.mode.startswith("I"):  # 16-bit grey
        picture = picture.point(lambda level: level / 256).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _pixels(picture: Pillow.Image) -> Pillow.Image:
    """The first frame, scaled, upright and in sRGB, with nothing beside its pixels."""
    profile, largest = picture.info.get("icc_profile"), (limits.PICTURE_SIDE, limits.PICTURE_SIDE)
    picture.load()
    picture = _in_plain_colours(picture)
    picture.thumbnail(largest, reducing_gap=1.0)
    ImageOps.exif_transpose(picture, in_place=True)
    if profile:
        # A profile that is broken, or is for another kind of colour, is no reason to refuse the picture.
        with suppress(ImageCms.PyCMSError, OSError):
            ImageCms.profileToProfile(picture, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    if picture.mode == "RGBA":
        alpha = picture.getchannel("A")
        if alpha.getextrema() == (255, 255):
            picture = picture.convert("RGB")
        else:
            # What has been erased from a map is often still there, under pixels that are clear.
            picture.paste((0, 0, 0, 0), mask=ImageChops.invert(alpha.point(lambda level: level and 255)))
    return Pillow.frombytes(picture.mode, picture.size, picture.tobytes())


def _saved(picture: Pillow.Image, media: Media) -> bytes:
    format, options = _SAVING[media]
    picture.save(saved := BytesIO(), format, **options)
    return saved.getvalue()


def _has_room_for(size: tuple[int, int]) -> bool:
    """Whether there is the memory to read a picture. The bytes are only set aside, and never touched."""
    try:
        bytes(prod(size) * _BYTES_FOR_A_PIXEL)
    except MemoryError:
        return False
    return True


def read_picture(file: File) -> Image:
    format, size = _format_of(file), (0, 0)
    no_room = f"there is not enough memory to read {file.name}; scale it down"
    damaged = f"{file.name} is cut short or damaged; save or download it again"
    with _reading, warnings.catch_warnings(action="ignore"):
        try:
            if format == "WebP":
                size = _webp_size(file.data)
            picture = _open_whole(file, format)
            size = picture.size
            picture = _pixels(picture)
            media: Media = "image/webp" if picture.mode == "RGBA" else "image/jpeg"
            if format in ("PNG", "GIF") and len(file.data) <= _LOSSLESS_BYTES:
                media = "image/png"
            data = _saved(picture, media)
            if max(picture.size) <= _SMALL_SIDE:
                return Image(media, data)
            picture.thumbnail((_SMALL_SIDE, _SMALL_SIDE))
            return Image(media, data, _saved(picture, media))
        except Pillow.DecompressionBombError:
            raise Refusal(
                f"{file.name} has too many pixels; the limit is {limits.PIXELS // 1_000_000} million, "
                "so scale it down"
            ) from None
        except MemoryError:
            raise Refusal(no_room) from None
        except (OSError, ValueError):
            # The WebP and JPEG libraries report a lack of memory in the same way as a damaged file.
            raise Refusal(damaged if _has_room_for(size) else no_room) from None
        except (EOFError, SyntaxError, TypeError, IndexError, struct.error):
            raise Refusal(damaged) from None
