"""The battle map, and the orders that the ship whose turn it is can give."""

from starlette.requests import Request
from starlette.responses import Response

from voidsail.web.pages import screen
from voidsail.web.visit import master


def show(request: Request) -> Response:
    return screen(master(request), "battle")
