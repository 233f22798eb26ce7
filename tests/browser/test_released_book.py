"""A book as `witless new` made it in the first release. Its files are never to be changed."""

import shutil

from tests.books import ROOT, plain_host
from tests.browser.reader import Widget, settle, wait_for_snapshot
from tests.commands import witless
from witless_widgets.site.source.project import Project


def test_a_book_copied_from_the_release_builds_and_goes_live_unchanged(visit, tmp_path):
    book = shutil.copytree(ROOT / "tests" / "released" / "book-format-1", tmp_path / "copied")
    result = witless("build", "--out", "site", cwd=book)
    assert result.returncode == 0, result.stderr
    with plain_host(book / "site") as url:
        reader = visit(url)
        with reader.open("index") as page:
            wait_for_snapshot(page)
        live_pages = 0
        for name in Project.find(start=book).chapters:
            with reader.open(name) as page:
                live_pages += page.locator("html[data-witless=live]").count()
                assert page.locator(".w-error").all_inner_texts() == [], name
        assert live_pages == 27

        page = reader.open("minion/attack")
        settle(page)
        assert "for each 6 or more" in page.inner_text("article")
        assert page.locator('a.w-ruling[href$="rulings.html#rule-minion-success-on"]').count() == 1
        roller = Widget(page, "AttackRoller")
        roller.set("dice", 0)
        assert "0.0% of these attacks wound" in roller.text
        assert reader.open("index").locator(".doors li").count() == 3
