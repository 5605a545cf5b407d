"""The campaigns in a folder, and their backups. A name only ever picks from what the folder lists."""

import hashlib
import re
import shutil
import threading
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

from msgspec import Struct

from voidsail.campaign import disk
from voidsail.errors import Refusal, quoted
from voidsail.store.backup import Backup
from voidsail.store.file import BACKUPS, CampaignFile
from voidsail.text.names import printable
from voidsail.web.table import Snapshot

NIGHTS_KEPT = 10
_NIGHTS = " nights"
# The night, its revision, and a mark of the campaign, since a later campaign may take the same name.
_NIGHT = re.compile(r"night-([0-9]+)-([0-9]+)-([0-9a-f]{8})")


class Shelved(Struct, frozen=True):
    """A campaign or a backup. `key` is its path within the folder; `night` is the night that it starts."""

    key: str
    path: Path
    title: str
    saved: datetime
    night: int | None = None


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Why the latest night of a campaign has no backup, by the campaign's title.
        self.troubles: dict[str, str] = {}
        self._naming = threading.Lock()

    def _listed(self, pattern: str) -> list[Shelved]:
        """The files that match, newest first. A link could lead out of the folder, so it is left out."""
        found = []
        for path in self.folder.glob(pattern):
            is_ours = path.suffix.lower() == disk.SUFFIX and not path.name.startswith(".")
            if is_ours and path.is_file() and path.resolve() == path:
                night = _NIGHT.fullmatch(path.stem) if path.parent.name.endswith(_NIGHTS) else None
                found.append(
                    Shelved(
                        printable(path.relative_to(self.folder).as_posix()),
                        path,
                        printable(path.parent.name.removesuffix(_NIGHTS) if night else path.stem),
                        datetime.fromtimestamp(path.stat().st_mtime),
                        int(night[1]) if night else None,
                    )
                )
        return sorted(found, key=lambda file: (file.saved, file.night or 0, file.key), reverse=True)

    def campaigns(self) -> list[Shelved]:
        return self._listed("*")

    def backups(self) -> list[Shelved]:
        return self._listed(f"{BACKUPS}/*{_NIGHTS}/*") + self._listed(f"{BACKUPS}/*")

    def campaign(self, key: str) -> Shelved:
        return _picked(key, self.campaigns())

    def _unused(self, title: str) -> Path:
        return Path(disk.unused_file(disk.file_stem(title), self.folder))

    def _copy(self, source: Shelved, ending: str) -> Path:
        with self._naming:
            path = self._unused(f"{source.title[:45]} {ending}")
            CampaignFile(source.path, source.key).copy_to(path)
        return path

    def copy(self, key: str) -> Path:
        return self._copy(self.campaign(key), "copy")

    def restore(self, key: str) -> Path:
        """Make a new campaign from a backup, and leave both that and its campaign as they are."""
        backup = _picked(key, self.backups())
        return self._copy(backup, f"night {backup.night}" if backup.night else "restored")

    def add(self, name: str, upload: BinaryIO) -> Path:
        """Shelve an export or a campaign's file. The file is exported first, which checks all of it."""
        if Path(name).suffix.lower() != disk.SUFFIX:
            return self._from_export(name, upload)
        with TemporaryDirectory() as scratch, TemporaryFile() as export:
            path = Path(scratch, "upload")
            with path.open("wb") as copy:
                shutil.copyfileobj(upload, copy)
            export.writelines(Backup(CampaignFile(path, name)))
            export.seek(0)
            return self._from_export(name, export)

    def _from_export(self, name: str, export: BinaryIO) -> Path:
        with self._naming:
            return disk.restore(self._unused(Path(name).stem), name, export).path

    def keep_night(self, file: CampaignFile, now: Snapshot) -> None:
        """Back the campaign up if a night has just started. If that fails, the game still goes on."""
        nights = now.state.nights
        if not nights or nights[-1].revision != now.revision:
            return
        mark = hashlib.sha256(repr(now.state.secret).encode()).hexdigest()[:8]
        folder, title = self.folder / BACKUPS / f"{file.path.stem}{_NIGHTS}", printable(file.path.stem)
        path = folder / f"night-{len(nights)}-{now.revision}-{mark}{disk.SUFFIX}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                file.copy_to(path)
            ours = [
                (other.stat().st_mtime_ns, int(night[2]), other)
                for other in folder.glob(f"*{disk.SUFFIX}")
                if (night := _NIGHT.fullmatch(other.stem)) and night[3] == mark and other != path
            ]
            for *_, oldest in sorted(ours, reverse=True)[NIGHTS_KEPT - 1 :]:
                oldest.unlink()
            self.troubles.pop(title, None)
        except OSError as error:
            self.troubles[title] = f"cannot use {folder}: {error.strerror}"
        except Refusal as refusal:
            self.troubles[title] = str(refusal)


def _picked(key: str, files: list[Shelved]) -> Shelved:
    if (found := next((file for file in files if file.key == key), None)) is None:
        raise Refusal(f"{quoted(key)} is not on the shelf")
    return found
