"""Making a campaign file, and the files that a request reads on this computer."""

import os
import re
from collections.abc import Container, Mapping
from itertools import count
from typing import Any, BinaryIO

from voidsail.commands.request import Request, build, fields
from voidsail.dice.generator import new_secret
from voidsail.errors import Refusal, likely_misspelling, quoted
from voidsail.model.files.file import File, read_file, read_notes
from voidsail.model.state import State
from voidsail.model.values.rulebook import Rulebook
from voidsail.store.file import CampaignFile
from voidsail.text.names import slug

SUFFIX = ".voidsail"


def create(path: str | os.PathLike[str], rulebook: Rulebook, seed: int | None = None) -> CampaignFile:
    from voidsail.store import history

    file = CampaignFile(path)
    file.create(lambda db: history.begin(db, State(rulebook, new_secret(seed))))
    return file


def restore(path: str | os.PathLike[str], name: str, export: BinaryIO) -> CampaignFile:
    """Make a campaign from an export of any size, which is read as a stream. Refusals call it `name`."""
    from voidsail.store import backup

    file = CampaignFile(path)
    file.create(lambda db: backup.restore(db, name, export))
    return file


def named_file(path: str) -> CampaignFile:
    """The campaign file at a path. As with `new`, the ending may be left out."""
    return CampaignFile(path + SUFFIX if not os.path.isfile(path) and os.path.isfile(path + SUFFIX) else path)


def locate(named: str | None) -> CampaignFile | None:
    """The campaign that was named, else `$VOIDSAIL_CAMPAIGN`, else the only one in the current folder."""
    if path := named or os.environ.get("VOIDSAIL_CAMPAIGN"):
        return named_file(path)
    try:
        names = os.listdir()
    except OSError as error:
        raise Refusal(f"cannot look for a campaign in this folder: {error.strerror}") from None
    found = sorted(
        name
        for name in names
        if name.lower().endswith(SUFFIX) and not name.startswith(".") and not os.path.isdir(name)
    )
    if len(found) > 1:
        raise Refusal(f"there are several campaigns here ({', '.join(found[:5])}); choose one with -c FILE")
    return CampaignFile(found[0]) if found else None


def build_local(request: type[Request], values: Mapping[str, Any]) -> Request:
    """As `build`, but a field that takes a file may be given a path."""
    given = {
        key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in values.items()
    }
    for field in fields(request):
        for key, value in given.items():
            if field.type is File and key.rstrip("_") in (field.name, field.attribute) and value:
                if isinstance(value, str):
                    if "-".join(value.lower().split()) in field.arg.choices:
                        continue  # it names a file that comes with voidsail, such as a story
                    meant = likely_misspelling(value.lower(), field.arg.choices)
                    if meant and not os.path.exists(value):
                        raise Refusal(f"there is no file {quoted(value)}; did you mean {meant}?")
                paths = value if isinstance(value, list | tuple) else [value]
                files = [file for path in paths for file in _files_at(path, field.many)]
                given[key] = files if field.many else files[0]
    return build(request, given)


def _files_at(path: object, many: bool) -> list[File]:
    """The file at a path. Where several files may be given, a folder stands for its notes."""
    if isinstance(path, File):
        return [path]
    return read_notes(str(path)) if many and os.path.isdir(str(path)) else [read_file(str(path))]


def file_stem(title: str) -> str:
    """A name that any system allows for a file. Windows keeps some for its devices."""
    stem = slug(title)[:60]
    return "ours" if not stem or re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", stem) else stem


def unused_file(stem: str, folder: str | os.PathLike[str] = "", taken: Container[str] = ()) -> str:
    """The first of stem.voidsail, stem-2.voidsail and so on that is free. The stems in `taken` are not."""
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    names = (os.path.join(folder, free + SUFFIX) for free in stems if free not in taken)
    return next(name for name in names if not os.path.lexists(name))
