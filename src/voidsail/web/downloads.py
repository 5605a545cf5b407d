"""The addresses that give bytes instead of a page: a picture, and the whole campaign."""

from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from voidsail.campaign.answer import Contents
from voidsail.store import images
from voidsail.store.backup import Backup
from voidsail.web.visit import master_visit, visit_of


def attachment(name: str, contents: Contents) -> Response:
    """A file for the browser to save. It is sent piece by piece, and its length shows if it was cut short."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Length": str(len(contents)),
    }
    pieces = [contents] if isinstance(contents, bytes) else contents
    return StreamingResponse(pieces, media_type="application/octet-stream", headers=headers)


def backup(request: Request) -> Response:
    file = master_visit(request).file
    return attachment(f"{file.path.stem}.json", Backup(file))


def picture(request: Request) -> Response:
    """A picture's image; with `size=small`, at a size for lists. To players, a secret one does not exist."""
    visit = visit_of(request)
    is_master = visit.seat.role == "master"
    visible = (picture for picture in visit.now.state.pictures.values() if picture.shown or is_master)
    hashes = visit.now.cached(("images", is_master), lambda: {seen.id: seen.image for seen in visible})
    if (hash := hashes.get(request.path_params["id"])) is None:
        raise HTTPException(404, "there is no such picture")
    with visit.file.transaction() as db:
        if request.query_params.get("size") == "small":
            media, data = images.read_small(db, hash)
        else:
            image = images.read(db, hash)
            media, data = image.media, image.data
    # An id is made from its image, so a browser may keep what it was sent. A shared cache may not.
    return Response(data, media_type=media, headers={"Cache-Control": "private, max-age=86400"})
