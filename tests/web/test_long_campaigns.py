"""A page draws only the first of a long list, and only what has changed, but never anything stale."""

import re

from tests.seated import MASTER, Seated
from voidsail.text.ids import Mention
from voidsail.web.access.seats import Seat
from voidsail.web.html import render


def test_a_page_with_kept_pieces_is_the_same_as_one_drawn_afresh(game, monkeypatch):
    def pages():
        seated = Seated(game.path)
        return [seated.draw(who) for who in (MASTER, "Pip", "Ilsa Thornwood")]

    game.orders.set("on")
    pages()
    for change in (
        lambda: game.note("Who sent the letter?", public=True, open=True),
        lambda: game.duty.set("Pip", "project", work="A map", days=9),
        lambda: game.advance("1h"),
        lambda: game.crew.hurt("Ilsa Thornwood", 3),
        lambda: game.crew.add("Aaron", pc=True),
    ):
        change()
        kept = pages()
        with monkeypatch.context() as patch:
            patch.setattr(render, "_drawings", lambda key: [])
            assert pages() == kept


def test_a_piece_is_drawn_again_for_a_namesake_or_another_seat():
    piece = render._templates.from_string(
        '{% call unchanged("test", who) %}{{ seat.base }} {{ who.id }}{% endcall %}'
    )
    drawn = [
        piece.render(seat=Seat("player", base), who=Mention("Pip", key))
        for base, key in (("/a", 1), ("/a", 2), ("/b", 2))
    ]
    assert drawn == ["/a 1", "/a 2", "/b 2"]


def test_the_log_has_the_latest_checkpoints_and_a_link_to_the_rest(game):
    for number in range(14):
        game.checkpoint(f"Mark {number}")
    seated = Seated(game.path)

    def marks(**query):
        page = seated.draw(MASTER, "/log", **query)
        return list(map(int, re.findall(r'name="to" value="Mark (\d+)"', page))), "?checkpoints=60" in page

    assert marks() == ([*range(13, 1, -1)], True)
    assert marks(checkpoints=60) == ([*range(13, -1, -1)], False)


def test_a_phone_has_the_due_and_the_latest_threads_and_a_link_to_the_rest(game):
    game.note("Riddle 0", public=True, open=True, due="Day 300")
    for number in range(1, 15):
        game.note(f"Riddle {number}", public=True, open=True)
    seated = Seated(game.path)

    def threads(who, **query):
        panel = seated.draw(who, **query).partition('id="threads"')[2].partition("</section>")[0]
        return list(map(int, re.findall(r"Riddle (\d+)", panel))), 'href="?threads=60#threads"' in panel

    assert threads("Pip", threads=60) == ([0, *range(14, 0, -1)], False)
    assert threads("Pip") == threads("Ilsa Thornwood") == ([0, *range(14, 3, -1)], True)
