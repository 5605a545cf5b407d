"""The backup that is kept from the start of each game night."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from voidsail.campaign.disk import SUFFIX
from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile
from voidsail.text.names import printable
from voidsail.web.table import Snapshot

NIGHTS_KEPT = 10
# What follows a campaign's name in that of its backups' folder.
NIGHTS = " nights"
_NAME = re.compile(r"night-([0-9]+)-([0-9]+)-([0-9a-f]{8})")


class NightBackup(NamedTuple):
    """What a backup's name says. `mark` tells the campaign from another that was put in its file's place."""

    revision: int
    number: int
    mark: str


def night_backup(path: Path) -> NightBackup | None:
    if path.parent.name.endswith(NIGHTS) and (name := _NAME.fullmatch(path.stem)):
        return NightBackup(int(name[2]), int(name[1]), name[3])
    return None


def _keep(file: CampaignFile, now: Snapshot, folder: Path) -> None:
    """Copy the file as its latest night's backup, and delete those of all but the last few nights."""
    nights, mark = now.state.nights, hashlib.sha256(repr(now.state.secret).encode()).hexdigest()[:8]
    latest = NightBackup(nights[-1].revision, len(nights), mark)
    backups = folder.glob(f"*{SUFFIX}")
    kept = {night: path for path in backups if (night := night_backup(path)) and night.mark == mark}
    # Undoing into an early night must not push out the backups of later ones.
    is_past = latest.revision != now.revision and any(night > latest for night in kept)
    if latest in kept or is_past:
        return
    file.copy_to(folder / f"night-{latest.number}-{latest.revision}-{mark}{SUFFIX}")
    newest_first = sorted(kept, key=lambda night: (kept[night].stat().st_mtime_ns, night), reverse=True)
    # A night that was undone and started again counts once.
    numbers = list(dict.fromkeys(night.number for night in (latest, *newest_first)))
    for night, path in kept.items():
        if night.number in numbers[NIGHTS_KEPT:]:
            path.unlink()


class Nights:
    """Each campaign that has had a table has a folder of its own, within `backups`."""

    def __init__(self, backups: Path) -> None:
        self._backups = backups
        # Why the latest night of a campaign has no backup, by the campaign's title.
        self.troubles: dict[str, str] = {}

    def played(self) -> list[str]:
        return [folder.name.removesuffix(NIGHTS) for folder in self._backups.glob(f"*{NIGHTS}")]

    def reserve(self, campaign: Path) -> Path:
        """Make the campaign's folder, which keeps its name from being given again."""
        folder = self._backups / f"{campaign.stem}{NIGHTS}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def keep(self, file: CampaignFile, now: Snapshot) -> None:
        """Back the campaign up if its latest night has no backup. If that fails, the game still goes on."""
        title = printable(file.path.stem)
        try:
            folder = self.reserve(file.path)
            if now.state.nights:
                _keep(file, now, folder)
            self.troubles.pop(title, None)
        except OSError as error:
            self.troubles[title] = f"cannot use {self._backups}: {error.strerror}"
        except Refusal as refusal:
            self.troubles[title] = str(refusal)
