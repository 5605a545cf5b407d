"""Running an entry of the catalogue for a form or for the JSON API."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from voidsail import limits
from voidsail.campaign.answer import Answer, files_of
from voidsail.campaign.query import Options
from voidsail.catalogue import lookup
from voidsail.catalogue.running import submit
from voidsail.commands.request import Request, build, fields
from voidsail.dice.table import parse_faces
from voidsail.errors import Refusal, quoted
from voidsail.model.files.file import File
from voidsail.text.message import message
from voidsail.text.names import printable
from voidsail.web.downloads import attachment
from voidsail.web.visit import visit_of

Values = dict[str, Any]


class _RunOptions(msgspec.Struct):
    """What any request may carry beside its own fields."""

    dice: str | int | tuple[int, ...] = ()
    dry_run: bool = False
    ask: bool = False
    auto_roll: bool = False
    revision: int | None = None


def web_requests() -> lookup.Entries:
    return {words: entry for words, entry in lookup.entries().items() if not entry.local}


def entry_at(path: str) -> type[Request]:
    """The entry that `ship/add` stands for."""
    if (found := web_requests().get(path.strip("/").replace("/", " "))) is None:
        raise HTTPException(404, f"there is no command {quoted(path)}; /api/ lists them")
    return found


def file_name(path: str) -> str:
    # This kind of path splits at both kinds of slash.
    return printable(" ".join(PureWindowsPath(path).name.split())) or "file"


def _gathered(pairs: Iterable[tuple[str, Any]]) -> Values:
    """The values by name. A blank counts as not given, and a repeated name becomes a list."""
    lists: dict[str, list[Any]] = {}
    for name, value in pairs:
        if value != "":
            lists.setdefault(name, []).append(value)
    return {name: items[0] if len(items) == 1 else items for name, items in lists.items()}


async def form_pairs(request: HttpRequest) -> list[tuple[str, Any]]:
    pairs: list[tuple[str, Any]] = []
    async with request.form(max_files=limits.FOLDER_NOTES) as form:
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                pairs.append((name, value))
            elif value.filename:
                pairs.append((name, File(file_name(value.filename), await value.read())))
    return pairs


async def read_values(request: HttpRequest) -> Values:
    """The request's values, from its query string and from a form or a JSON object."""
    pairs = request.query_params.multi_items()
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        return _gathered([*pairs, *await form_pairs(request)])
    body = (await request.body()).strip()
    if len(body) > limits.SMALL_FILE_BYTES:
        raise HTTPException(413, "that request is too large; the limit is 1 MB, apart from uploads")
    # curl calls a body a form unless it is told otherwise, so the body decides.
    if not body.startswith(b"{") and "json" not in request.headers.get("content-type", ""):
        return _gathered([*pairs, *await form_pairs(request)])
    try:
        return _gathered(pairs) | msgspec.json.decode(body or b"{}", type=Values)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"the body must be one JSON object ({error})") from None


def options_from(entry: type[Request], values: Values) -> Options:
    """Remove the options that any request takes, such as `dry_run`, from `values`, and return them."""
    own_fields = {field.name for field in fields(entry)}
    if "dry-run" in values:
        values["dry_run"] = values.pop("dry-run")
    given = {name: values.pop(name, None) for name in _RunOptions.__struct_fields__ if name not in own_fields}
    given = {name: value for name, value in given.items() if value is not None}
    try:
        how = msgspec.convert(given, _RunOptions, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(str(error).replace("`", "").replace("$.", "")) from None
    dice = how.dice if isinstance(how.dice, tuple) else parse_faces(str(how.dice))
    if dice and not entry.takes_dice:
        raise Refusal(message("`{}` takes no dice", entry.words))
    return Options(dice, how.dry_run, how.ask, how.revision, auto_roll=how.auto_roll)


async def carry_out(request: HttpRequest, entry: type[Request], values: Values) -> Answer:
    """Run a request, and tell the open pages. The caller has checked that this seat may give it."""
    context = visit_of(request).table.context(options_from(entry, values))
    answer = await run_in_threadpool(lambda: submit(build(entry, values), context))
    await request.app.state.lookout.look()
    return answer


def download(answer: Answer) -> Response | None:
    """The file that an answer has made, or a zip of several. Nothing is written on this computer."""
    files = {file_name(name): data for name, data in files_of(answer).items()}
    if len(files) > 1:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data if isinstance(data, bytes) else b"".join(data))
        files = {"voidsail.zip": packed.getvalue()}
    return attachment(*files.popitem()) if files else None
