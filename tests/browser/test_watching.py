"""`witless read --watch`, as a new chapter is begun."""

from playwright.sync_api import expect

from tests.books import small_book
from tests.browser.reader import PATIENCE
from tests.commands import serving


def test_a_chapter_that_the_contents_leave_out_is_named_until_it_is_listed(visit, tmp_path):
    small_book(tmp_path, {"index": "# Home\n"})
    (tmp_path / "book" / "chase.md").write_text("# The chase\n")
    with serving("read", "--watch", cwd=tmp_path) as (url, _):
        reader = visit(url)
        page = reader.open(url)
        assert page.goto(f"{url}nowhere.html").status == 404
        assert "no such page" in page.inner_text("body")
        assert page.goto(f"{url}chase.html").status == 404
        assert "To publish it, add `- file: chase`" in page.inner_text("body")
        small_book(tmp_path, {"index": "# Home\n", "chase": "# The chase\n"})
        expect(page.get_by_role("heading", name="The chase")).to_be_visible(timeout=PATIENCE)
        page.close()
        reader.problems[:] = [problem for problem in reader.problems if "404" not in problem]
