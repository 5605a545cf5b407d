"""A page as a terminal shows it: in colour, and wrapped to its width."""

import pytest

from voidsail.cli.terminal import paint
from voidsail.views.page import SECRET, Drawing, Heading, Span, Table, Text


@pytest.fixture
def painted(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")

    def painted(width, *page, colour=False):
        monkeypatch.setenv("COLUMNS", str(width))
        monkeypatch.setenv("NO_COLOR", "" if colour else "1")
        paint(list(page))
        return capsys.readouterr().out.splitlines()

    return painted


def test_a_tone_follows_its_words_onto_the_next_line(painted):
    page = Text(["Air ", Span("turns foul", "warn"), " soon"]), Heading([SECRET, "X"])
    assert painted(10, *page, colour=True) == [
        "Air \x1b[33mturns\x1b[0m",
        "\x1b[33mfoul\x1b[0m soon",
        "",
        "\x1b[1;35m[secret] \x1b[0m\x1b[1mX\x1b[0m",
    ]


def test_text_keeps_its_own_lines_and_breaks_only_a_word_that_cannot_fit(painted):
    lines = painted(6, Text("  a bc def\n\nMonarchist"), Text("星の海を行く"), Drawing(["a b c d e"]))
    assert lines == ["  a bc", "def", "", "Monarc", "hist", "星の海", "を行く", "a b c d e"]


def test_a_table_wraps_its_widest_column_and_stays_aligned(painted):
    table = Table(["Who", "hp", "Doing"], [["星海", "7", "hauls on a line"], ["Zoe\u0308", "112", ""]], [1])
    assert painted(20, table, Table([], [])) == [
        "Who    hp  Doing",
        "星海    7  hauls on",
        "           a line",
        "Zoe\u0308   112",
    ]
    assert sorted("".join(painted(1, table)).replace(" ", "")) == sorted(
        "".join(painted(80, table)).replace(" ", "")
    )


@pytest.mark.parametrize("columns", ["wide", 0, -3])
def test_a_width_that_makes_no_sense_is_taken_as_eighty(painted, columns):
    assert painted(columns, Text("x" * 81)) == ["x" * 80, "x"]
