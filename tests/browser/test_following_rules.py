"""Under a kernel, ordinary ipywidgets follow a house rule. test_installed.py holds the same for the site."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.books import ROOT, cell, small_book
from tests.browser.reader import PATIENCE, Widget
from tests.commands import serving

HEADER = (ROOT / "book" / "index.md").read_text("utf-8").partition("\n# ")[0]
FOLLOWER = """from ipywidgets import interact
from witless_widgets import reader_rules
from witless_widgets.workshop import HouseRules

@interact(rules=reader_rules())
def needed(rules):
    print("You need", rules.chase.escape_on)"""


@pytest.mark.parametrize("host", ["apps", "lab"])
def test_interact_follows_a_books_own_rule(visit, tmp_path, host):
    # Voilà can miss a cell's reply while it serves an Output, and it takes a few to be sure of that.
    cells = [FOLLOWER, 'HouseRules(game="chase")', *["_ = interact(lambda n: print(n), n=1)"] * 10]
    small_book(tmp_path, {"index": f"{HEADER}\n# Chase\n" + "".join(map(cell, cells))})
    shutil.copy(ROOT / "tests" / "rules" / "chase.toml", tmp_path / "house-rules.toml")
    (tmp_path / "harder.toml").write_text("chase.escape_on = 9\n")
    environment = {"JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
    with serving(host, "--rules", "harder.toml", cwd=tmp_path, environment=environment) as (url, _):
        page = visit(url).open(url if host == "lab" else f"{url}voila/render/index.ipynb")
        if host == "lab":
            page.set_viewport_size({"width": 1280, "height": 2000})
        expect(page.get_by_text("You need 9")).to_be_visible(timeout=PATIENCE)
        Widget(page, "HouseRules").set("chase.escape_on", 11)
        expect(page.get_by_text("You need 11")).to_be_visible(timeout=PATIENCE)
        page.close()
