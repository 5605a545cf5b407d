"""The shelf's page and its buttons. A button's answer has an `address` to go to, or the file it `made`."""

from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from voidsail import limits
from voidsail.errors import Refusal
from voidsail.store.backup import Backup
from voidsail.web import orders
from voidsail.web.desktop.nights import NIGHTS_KEPT
from voidsail.web.desktop.shelf import Shelf
from voidsail.web.desktop.tables import Tables
from voidsail.web.downloads import attachment
from voidsail.web.html.render import render


class Pages:
    def __init__(self, shelf: Shelf, tables: Tables) -> None:
        self.shelf, self.tables = shelf, tables

    def routes(self) -> list[Route]:
        buttons = {"/new": self.new, "/open": self.open, "/copy": self.copy, "/restore": self.restore}
        return [
            Route("/", self.show),
            Route("/download", self.download),
            # A campaign has no limit on its size, since it is read as a stream.
            Route("/add", self.add, methods=["POST"]),
            *(
                Route(path, button, methods=["POST"], max_body_size=limits.FORM_BYTES)
                for path, button in buttons.items()
            ),
        ]

    def show(self, request: Request) -> Response:
        copied = request.query_params.get("copied")
        campaigns = sorted(self.shelf.campaigns(), key=lambda campaign: campaign.key != copied)
        backups, faults = self.shelf.backups(), {campaign.key: campaign.fault() for campaign in campaigns}
        titles = {campaign.title for campaign in campaigns}
        servers = {campaign.key: self.tables.serving(campaign.path) for campaign in campaigns}
        page = render(
            "desktop/shelf.html",
            seat=None,
            folder=self.shelf.folder,
            campaigns=campaigns,
            nights=[backup for backup in backups if backup.night],
            others=[backup for backup in backups if not (backup.night and backup.title in titles)],
            nights_kept=NIGHTS_KEPT,
            on_network={key for key, server in servers.items() if server and server.table.lan},
            troubles=self.shelf.nights.troubles,
            faults=faults,
            first=next((key for key, fault in faults.items() if not fault), None),
            made=request.query_params.get("made"),
            copied=copied,
        )
        return HTMLResponse(page.encode(errors="replace"))

    def new(self, request: Request) -> Response:
        return JSONResponse({"address": self.tables.open(None)})

    def open(self, request: Request) -> Response:
        return JSONResponse({"address": self.tables.open(self.shelf.campaign(_key(request)).path)})

    def copy(self, request: Request) -> Response:
        return _made(self.shelf.copy(_key(request)))

    def restore(self, request: Request) -> Response:
        return _made(self.shelf.restore(_key(request)))

    def download(self, request: Request) -> Response:
        campaign = self.shelf.campaign(_key(request))
        return attachment(f"{campaign.title}.json", Backup(campaign.file))

    async def add(self, request: Request) -> Response:
        async with request.form(max_files=1) as form:
            if not (isinstance(upload := form.get("file"), UploadFile) and upload.filename):
                raise Refusal("choose a campaign's file, or the JSON file that it was downloaded as")
            name = orders.file_name(upload.filename)
            try:
                return _made(await run_in_threadpool(self.shelf.add, name, upload.file))
            except OSError as error:
                raise Refusal(f"cannot add {name}: {error.strerror}") from None


def _key(request: Request) -> str:
    return request.query_params.get("name", "")


def _made(path: Path) -> Response:
    return JSONResponse({"made": path.name})
