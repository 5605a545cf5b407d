"""The campaigns in a folder, and their backups. A name only ever picks from what the folder lists."""

import shutil
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

from msgspec import Struct

from voidsail.campaign import disk
from voidsail.errors import Refusal, quoted
from voidsail.store import history
from voidsail.store.backup import Backup
from voidsail.store.file import BACKUPS, CampaignFile
from voidsail.store.state import read_state
from voidsail.text.names import fold, printable
from voidsail.web.desktop.nights import NIGHTS, NightBackup, Nights, night_backup


class Shelved(Struct, frozen=True):
    """A campaign or a backup. `key` is its path within the folder; `night` is the night that it starts."""

    key: str
    path: Path
    title: str
    saved: datetime
    night: NightBackup | None = None

    @property
    def file(self) -> CampaignFile:
        return CampaignFile(self.path, self.key)

    def fault(self) -> str | None:
        """Why it cannot be opened, as far as a quick look shows."""
        try:
            self.file.check()
        except Refusal as refusal:
            return str(refusal)
        return None


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.nights = Nights(folder / BACKUPS)
        self._naming = threading.Lock()

    def _listed(self, pattern: str) -> list[Shelved]:
        """The files that match, newest first. A link could lead out of the folder, so it is left out."""
        found = []
        for path in self.folder.glob(pattern):
            is_ours = path.suffix.lower() == disk.SUFFIX and not path.name.startswith(".")
            # An old backup may be removed at any moment.
            with suppress(FileNotFoundError):
                if is_ours and path.is_file() and path.resolve() == path:
                    key, night = printable(path.relative_to(self.folder).as_posix()), night_backup(path)
                    title = printable(path.parent.name.removesuffix(NIGHTS) if night else path.stem)
                    saved = datetime.fromtimestamp(max(0, path.stat().st_mtime))
                    found.append(Shelved(key, path, title, saved, night))
        return sorted(found, key=lambda file: (file.saved, file.night or (), file.key), reverse=True)

    def campaigns(self) -> list[Shelved]:
        return self._listed("*")

    def backups(self) -> list[Shelved]:
        return self._listed(f"{BACKUPS}/*{NIGHTS}/*") + self._listed(f"{BACKUPS}/*")

    def campaign(self, key: str) -> Shelved:
        return _picked(key, self.campaigns())

    def _unused(self, title: str) -> Path:
        """A name that differs by more than its case from any other, and that no table has ever had.

        Players' links go by the name, so one that was given again would lead them to the wrong campaign.
        """
        taken = {fold(stem) for stem in (*(file.title for file in self.campaigns()), *self.nights.played())}
        return Path(disk.unused_file(disk.file_stem(title), self.folder, taken))

    def _copy(self, source: Shelved, ending: str) -> Path:
        with source.file.transaction() as db:
            read_state(db)  # a damaged file is refused here
        with self._naming:
            path = self._unused(f"{source.title[:45]} {ending}")
            source.file.copy_to(path)
        return path

    def copy(self, key: str) -> Path:
        return self._copy(self.campaign(key), "copy")

    def restore(self, key: str) -> Path:
        """Make a new campaign from a backup, and leave both that and its campaign as they are."""
        backup = _picked(key, self.backups())
        if backup.night is None:
            return self._copy(backup, "restored")
        file = CampaignFile(self._copy(backup, f"night {backup.night.number}"))
        # A night that began away from the shelf's table was backed up later, so undo back to its start.
        with file.transaction(write=True) as db:
            _, head, _ = read_state(db)
            if head != backup.night.revision:
                history.move(db, history.step_named(db, str(backup.night.revision)))
        return file.path

    def add(self, name: str, upload: BinaryIO) -> Path:
        """Shelve an export or a campaign's file."""
        if Path(name).suffix.lower() != disk.SUFFIX:
            return self.from_export(Path(name).stem, name, upload).path
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "upload")
            with path.open("wb") as copy:
                shutil.copyfileobj(upload, copy)
            return self.from_file(Path(name).stem, CampaignFile(path, name))

    def from_file(self, title: str, file: CampaignFile) -> Path:
        """Shelve a campaign by way of its export, which checks all of it."""
        with TemporaryFile() as export:
            export.writelines(Backup(file))
            export.seek(0)
            return self.from_export(title, file.called, export).path

    def from_export(self, title: str, name: str, export: BinaryIO) -> CampaignFile:
        with self._naming:
            return disk.restore(self._unused(title), name, export)


def _picked(key: str, files: list[Shelved]) -> Shelved:
    if (found := next((file for file in files if file.key == key), None)) is None:
        raise Refusal(f"{quoted(key)} is not on the shelf")
    return found
