"""The examples in the README and the docs run, and show what they really print."""

import re
import shutil

import pytest

from tests.helpers import EXAMPLES, ROOT
from tools import examples, index, reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUNNABLE = [p for p in PAGES if {"console", "python"} & {language for language, _, _ in examples.blocks(p)}]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_examples(page, folder):
    shutil.copytree(EXAMPLES, folder / "examples")
    played = list(examples.play(page))
    assert played
    assert [(example, unprinted) for example, unprinted in played if unprinted] == []


@pytest.mark.parametrize("name", reference.PAGES)
def test_generated_pages_have_not_drifted(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == reference.PAGES[name](), "run: make docs"


@pytest.mark.parametrize("name", index.FILES)
def test_the_index_and_the_stub_have_not_drifted(name):
    assert (index.SOURCE / name).read_text(encoding="utf-8") == index.formatted(name), "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
