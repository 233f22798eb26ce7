"""What holds for every page of the built site."""

import pytest

from tests.books import ROOT
from tests.browser.reader import at_rest, axe_findings, sideways_scroll
from witless_widgets.site.source.project import Project

PARTS = Project.find(start=ROOT).contents
PAGES = PARTS | {"": [*PARTS[""], "search", "print"]}
# A theme changes nothing but colours, so the second one at each width needs only the checks of those.
COLOURS = ["color-contrast", "link-in-text-block"]
VIEWS = (1280, "light", None), (1280, "dark", COLOURS), (360, "dark", None), (360, "light", COLOURS)


@pytest.mark.parametrize("part", PAGES)
def test_every_page_is_accessible_and_fits_a_phone_and_a_desk_in_light_and_dark(regular, part):
    faults = []
    for name in PAGES[part]:
        page = regular.open(name)
        at_rest(page)
        faults += [f"{name}: {error}" for error in page.locator(".w-error, .cell-failure").all_inner_texts()]
        for width, theme, only in VIEWS:
            page.set_viewport_size({"width": width, "height": 800})
            if page.locator("html").get_attribute("data-theme") != theme:
                page.get_by_role("button", name="Switch between light and dark").click()
            found = axe_findings(page, only) + ["sideways scroll"] * (sideways_scroll(page) > 0)
            faults += [f"{name} at {width}, {theme}: {fault}" for fault in found]
        page.close()
    assert faults == []
