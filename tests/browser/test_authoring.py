"""What a designer sees while watching a chapter."""

from playwright.sync_api import expect

from tests.books import small_book
from tests.browser.reader import PATIENCE
from tests.commands import serving


def test_watching_reloads_on_a_save_and_shows_an_error_over_the_last_good_page(visit, tmp_path):
    small_book(
        tmp_path,
        {"index": "# Home\n\nSucceed on {eval}`__import__('witless_widgets').rule('minion.success_on')`.\n"},
    )
    chapter = tmp_path / "book" / "index.md"
    with serving("read", "--watch", cwd=tmp_path) as (url, _):
        page = visit(url).open(url)
        article, error = page.locator("article"), page.locator("#build-error")
        expect(article).to_contain_text("Succeed on 6.")
        (tmp_path / "house-rules.toml").write_text("[minion]\nsuccess_on = 8\n")
        expect(article).to_contain_text("Succeed on 8.", timeout=PATIENCE)
        chapter.write_text("# Home\n\nNow {eval}`1 / 0`.\n")
        expect(error).to_contain_text("book/index.md, line 3: ZeroDivisionError", timeout=PATIENCE)
        page.reload()
        expect(article).to_contain_text("Succeed on 8.")
        chapter.write_text("# Home\n\nNow {eval}`1 + 1`.\n")
        expect(article).to_contain_text("Now 2.", timeout=PATIENCE)
        expect(error).to_be_hidden()
        page.close()
