import re

import pytest

from tests.books import ROOT
from tests.docs import follow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These build a whole site, which the tests of an installed wheel do.
BUILDING = ("write-a-book.md", "publish.md", "your-game.md")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name not in BUILDING], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    follow(page, tmp_path)


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    links = {
        page: re.findall(r"\]\((?!\w+:)([^)#]+)", re.sub(r"`[^`\n]+`", "", page.read_text("utf-8")))
        for page in PAGES
    }
    assert [link for page in PAGES for link in links[page] if not (page.parent / link).exists()] == []
    assert {ROOT / link for link in links[PAGES[0]]} >= set(PAGES[1:])


def test_every_link_to_a_section_finds_its_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []
