"""Conditional prose."""

import pytest
from playwright.sync_api import expect

from tests.books import cell, plain_host, small_book
from tests.browser.reader import store
from tests.browser.samples import CHOICES
from witless import WitlessError
from witless_widgets.site.build import build, check
from witless_widgets.site.source.project import Project

GLOSSARY = (
    "# Glossary\n" + cell("n = 2") + "\n```{glossary}\npool\n  [Two dice.]{if n == 2}[Some.]{else}\n```\n"
)


def test_a_page_shows_the_branch_that_the_rules_in_force_pick(visit, tmp_path):
    small_book(tmp_path, {"index": "# Home\n" + CHOICES, "glossary": GLOSSARY})
    with plain_host(build(Project.find(start=tmp_path))) as url:
        reader = visit(url)
        page = reader.open("index")
        crowd, example = page.locator("section > p").all()[:2]
        expect(crowd).to_have_text(
            "A crowd wears you down: your pool loses 1, and 6 attacks empty it. Go on."
        )
        expect(example).to_have_text("Write [this]{if that}.")
        expect(page.locator("li .w-quote")).to_have_text("It’s a long sentence.")
        crowd.get_by_role("link", name="pool").hover()
        expect(page.get_by_role("tooltip")).to_contain_text("Two dice.")
        expect(page.get_by_role("tooltip")).not_to_contain_text("Some.")

        store(page, "rules", "minion.gang_up_penalty = 0")
        page.reload()
        expect(crowd).to_have_text("A crowd is no trouble written. Go on.")
        expect(crowd.locator("[data-changed] em")).to_have_text("no")
        page.locator("#book-house-rules").get_by_role("button", name="Reset").click()
        expect(crowd.locator("strong")).to_have_text("down")

        store(page, "rules", "minion.gang_up_penalty = 2")
        page.reload()
        expect(crowd.locator("[data-changed]")).to_have_text(["2", "3"])
        visit.close_pages()


@pytest.mark.parametrize(
    ("prose", "message"),
    [
        ("[Alone.]{else}", "This conditional text cannot be read"),
        ("[One [inside]{if 1} another.]{if 1}", "This conditional text cannot be read"),
        ("[Words.]{if rulez}", "NameError"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, prose, message):
    small_book(tmp_path, {"index": f"# Home\n\n{prose}\n"})
    with pytest.raises(WitlessError, match=f"book/index.md, line 3: {message}"):
        check(Project.find(start=tmp_path))
