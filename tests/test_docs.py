import re

import pytest

from tests.books import ROOT
from tests.docs import follow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These build a whole site, which the tests of an installed wheel do.
BUILDING = ("designer.md", "hosting.md", "your-game.md")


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
