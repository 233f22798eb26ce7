"""Links that readers have kept still lead to their page, and to their section, rule, word or widget."""

import re
from collections import Counter

import pytest

from tests.books import ROOT


def fragments(page):
    """The ids in a page, and how the address of each widget's state begins."""
    widgets = Counter(re.findall(r' data-widget="([^"]+)"', page))
    states = (f"w-{name}-{n}-" for name, count in widgets.items() for n in range(1, count + 1))
    return {*re.findall(r' id="([^"]+)"', page), *states}


@pytest.mark.parametrize("sample", ["links-format-1.txt", "links-format-2.txt"])
def test_every_released_page_and_section_is_still_there(site, sample):
    lost = []
    for line in (ROOT / "tests/browser" / sample).read_text("utf-8").splitlines():
        page, *sections = line.split()
        present = fragments((site / page).read_text("utf-8"))
        lost += [f"{page}#{section}" for section in sections if section not in present]
    assert lost == []
