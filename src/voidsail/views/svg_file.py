"""A drawing as a file. A file can be passed around, so it must say if it is for the game master alone."""

from voidsail.model.files.secrecy import SECRET_MARK
from voidsail.views.orrery.styles import PAPER, rect, tag, text

_BAND = 0.05  # of the drawing's width, so that it reads alike on a map of any size


def svg_file(svg: str, *, secret: bool) -> bytes:
    """The file's bytes. A secret drawing gains a warning band above it, which covers none of the drawing."""
    if not secret:
        return svg.encode()
    from xml.dom.minidom import parseString

    root = parseString(svg).getElementsByTagName("svg")[0]
    left, top, width, height = map(float, root.getAttribute("viewBox").split())
    band = width * _BAND
    top -= band
    ground = rect(left, top, width, band, fill=PAPER.secret)
    words = text(SECRET_MARK, left + width / 2, top + band * 0.68, band / 2, PAPER.ground)
    mark = tag("g", ground + words, class_="secret-mark", text_anchor="middle", font_weight="bold")
    root.setAttribute("viewBox", f"{left:g} {top:g} {width:g} {height + band:g}")
    root.setAttribute("aria-label", f"{SECRET_MARK}. {root.getAttribute('aria-label')}")
    root.appendChild(parseString(mark).getElementsByTagName("g")[0])
    return root.toxml().encode()
