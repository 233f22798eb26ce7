"""A game in one folder gets commands, house rules, marks and live widgets, with no change to Witless."""

import sys

from playwright.sync_api import expect

from tests.books import ROOT, cell, plain_host
from tests.browser.reader import Widget
from tests.commands import witless

# A new process, since the forked ones have already listed the games.
PROGRAM = (sys.executable, "-c", "from witless.cli.main import main; main()")


def test_a_third_game_plugs_in(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests" / "third_game"))
    book = tmp_path / "book"
    witless("new", book, "--blank")
    (book / "house-rules.toml").write_text('games = ["tug"]\ntug.pull_on = 5\n')
    assert witless("pull", cwd=book, program=PROGRAM).stdout.splitlines()[-1] == "33%"

    (book / "house-rules.toml").write_text('games = ["tug"]\n')
    with (book / "book" / "index.md").open("a") as chapter:
        chapter.write(
            cell("from witless.tug.panel import Rope\nfrom witless_widgets import mark, rule\nRope()")
        )
        chapter.write('\nPull on {eval}`rule("tug.pull_on")` {eval}`mark("tug.pull_on")`.\n')
    built = witless("build", "--out", tmp_path / "site", cwd=book, program=PROGRAM)
    assert built.returncode == 0, built.stderr

    with plain_host(tmp_path / "site") as url:
        reader = visit(url)
        page = reader.open("index")
        expect(page.locator(".tug-rope")).to_have_css("letter-spacing", "3px")
        expect(page.locator("article")).to_contain_text("Pull on 4 written")
        Widget(reader.open("workshop/house-rules"), "HouseRules").set("tug.pull_on", 2)
        expect(page.locator(".tug-rope")).to_have_text("A pull works 83% of the time.")
        expect(page.locator("article")).to_contain_text("Pull on 2 changed")
        page.locator("p .w-changed").click()
        expect(page.locator("tr:target")).to_contain_text("Changed from 4 to 2.")
        visit.close_pages()
