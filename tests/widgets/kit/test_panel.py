import re

from tests.books import ROOT
from witless_widgets.kit import Panel


def test_the_public_members_of_a_panel_are_those_that_the_manual_gives_its_authors():
    members = {name for name in dir(Panel()) if not name.startswith("_")}
    manual = (ROOT / "docs/reference/widgets.md").read_text("utf-8").partition("## What you write")[2]
    assert members - set(re.findall(r"`(?:self\.)?(\w+)", manual)) == set()
