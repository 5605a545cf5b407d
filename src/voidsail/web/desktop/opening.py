"""Starting the shelf, or finding the one that runs, and the page to open: a file's, if one was named."""

import hashlib
import json
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

from voidsail.errors import Refusal
from voidsail.store.file import CampaignFile
from voidsail.web.access.seats import true_path
from voidsail.web.desktop.instance import claim, taking_turns
from voidsail.web.desktop.server import ShelfServer
from voidsail.web.desktop.shelf import Shelf, Shelved
from voidsail.web.server import LOOPBACK, local_origin

_ANSWER_SECONDS = 60


def _copy_of(path: Path, shelf: Shelf) -> Shelved:
    """The shelf's copy of a file from elsewhere. Opened again, the file leads to the copy that was played."""
    file = CampaignFile(path)
    if not file.exists():
        raise Refusal(f"there is no file {path}")
    file.check()
    with taking_turns(shelf.folder) as own:
        with path.open("rb") as contents:
            record = own / f"copied-{hashlib.file_digest(contents, 'sha256').hexdigest()}"
        with suppress(FileNotFoundError, Refusal):
            return shelf.campaign(record.read_text(encoding="utf-8"))
        copy = shelf.from_file(path.stem, file)
        # Its name must never pass to another campaign, since the record holds nothing else.
        shelf.nights.reserve(copy)
        record.write_text(copy.name, encoding="utf-8")
    return shelf.campaign(copy.name)


def _table_at(port: int, campaign: Shelved) -> str:
    """Have the shelf that is running open the campaign, and return the table's link."""
    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=_ANSWER_SECONDS)) as shelf:
            shelf.request("POST", f"/open?{urlencode({'name': campaign.key})}")
            answer: dict[str, str] = json.load(shelf.getresponse())
    except (OSError, HTTPException):
        raise Refusal("voidsail is running, but does not answer; try again") from None
    if "error" in answer:
        raise Refusal(answer["error"])
    return answer["address"]


def start(folder: Path, port: int, file: Path | None) -> tuple[int, str, ShelfServer | None]:
    """The shelf's port, the link to open, and the server unless another process has it.

    A file on the shelf opens at its table. One from elsewhere is never played where it lies, which may be
    a synced or temporary folder: it opens at the shelf, which says that it was copied.
    """
    shelf, file = Shelf(true_path(folder)), file and true_path(file)
    campaign = next((campaign for campaign in shelf.campaigns() if campaign.path == file), None)
    query = f"?{urlencode({'copied': _copy_of(file, shelf).key})}" if file and not campaign else ""
    port, server = claim(folder, lambda lock: ShelfServer(shelf, port, lock))
    if campaign is None:
        return port, f"{local_origin(port)}/{query}", server
    if server is None:
        return port, _table_at(port, campaign), None
    try:
        return port, server.tables.open(campaign.path), server
    except Refusal:
        server.stop()
        server.socket.close()
        raise
