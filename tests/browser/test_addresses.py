"""Links that readers have kept still lead to their page and section."""

import re

from tests.books import ROOT


def test_every_released_page_and_section_is_still_there(site):
    lost = []
    for line in (ROOT / "tests/browser/links-format-1.txt").read_text("utf-8").splitlines():
        page, *sections = line.split()
        ids = set(re.findall(r' id="([^"]+)"', (site / page).read_text("utf-8")))
        lost += [f"{page}#{section}" for section in sections if section not in ids]
    assert lost == []
