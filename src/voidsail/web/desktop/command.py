"""Opening the shelf."""

from pathlib import Path
from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.query import Context, Query
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.views.page import Drawing, Page, Span, Text


class Desktop(Query, frozen=True):
    """Open a shelf of your campaigns in a browser, from which all else is done with no terminal.

    If the folder's shelf is running already, that one is opened. Quit, on its page, stops it.
    """

    words = "desktop"
    example = "desktop --shortcut"
    local = True

    file: Annotated[
        str | None, Arg("A campaign to open. One from another folder is copied onto the shelf.", True, "path")
    ] = None
    folder: Annotated[str | None, Arg("The campaigns' folder: ~/voidsail unless given.")] = None
    port: Annotated[int | None, Arg("The shelf's port: any free one unless given.", range=(0, 65_535))] = None
    no_open: Annotated[bool, Arg("Do not open a browser.")] = False
    shortcut: Annotated[bool, Arg("Only add voidsail to the applications, on Linux or macOS.")] = False

    def answer(self, context: Context) -> Answer:
        # `desktop --help` has no need of these.
        from voidsail.web.desktop import mishap, shortcut

        if not self.shortcut:
            with mishap.shown(in_browser=not self.no_open):
                return self._open()
        if self.file or self.port is not None or self.no_open:
            raise Refusal("--shortcut goes only with --folder")
        path = shortcut.add(self._folder() if self.folder else None)
        return Answer({"shortcut": str(path)}, lambda: [Text(f"voidsail is in your applications: {path}")])

    def _folder(self) -> Path:
        try:
            return Path(self.folder or "~/voidsail").expanduser().absolute()
        except RuntimeError:
            raise Refusal("cannot find that home folder; give the whole path with --folder") from None

    def _open(self) -> Answer:
        import webbrowser

        from voidsail.web.desktop import mishap
        from voidsail.web.desktop.opening import start

        port, link, server = start(self._folder(), self.port or 0, Path(self.file) if self.file else None)

        def page() -> Page:
            more = "Quit, on the shelf, or Ctrl-C stops it." if server else "It was running already."
            return [Drawing([["voidsail is at ", Span(link, "accent")]]), Text(more)]

        def then() -> None:
            if server:
                with mishap.shown(in_browser=not self.no_open):
                    server.run(link=None if self.no_open else link)
            elif not self.no_open:
                webbrowser.open(link)

        return Answer({"port": port, "game_master": link}, page, then=then)
