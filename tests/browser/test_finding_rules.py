"""The doors on the front page, the marks in the text, and the page of rulings that they lead to."""

import re

from playwright.sync_api import expect

from tests.books import ROOT
from witless_widgets.site.source.project import Project

# The words before each mark that begins a line of a paragraph, other than its first.
STRANDED = """marks => marks.flatMap((mark) => {
    const before = document.createRange();
    before.setStart(mark.closest('p'), 0);
    before.setEndBefore(mark);
    const last = [...before.getClientRects()].findLast((box) => box.width > 5);
    return last && last.bottom <= mark.getBoundingClientRect().top + 2 ? [before.toString().slice(-40)] : [];
})"""


def test_each_game_has_a_door_on_a_phones_first_screen(regular):
    for title in "Witless Minion", "The arena duel":
        page = regular.open("index", 360)
        page.set_viewport_size({"width": 360, "height": 560})
        door = page.locator(".games li", has_text=title)
        expect(door).to_be_in_viewport(ratio=1)
        door.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
        page.wait_for_function("document.querySelector('article img')?.naturalWidth > 0")


def test_no_line_begins_with_a_mark(visit, site_url):
    reader = visit(site_url, java_script_enabled=False)
    page, stranded = reader.open("index", wait=False), []
    for name, text in Project.find(start=ROOT).chapters.items():
        if "`mark(" in text:
            page.goto(f"{site_url}{name}.html")
            for width in 320, 360, 390, 1280:
                page.set_viewport_size({"width": width, "height": 800})
                stranded += page.locator("article p a.w-mark:visible").evaluate_all(STRANDED)
    assert stranded == []


def test_the_rulings_are_short_on_a_phone_and_narrow_by_game_and_mark(regular):
    page = regular.open("reference/rulings", 360)
    assert page.evaluate("document.body.scrollHeight") < 5000
    page.get_by_role("button", name="Arena duel", exact=True).click()
    page.get_by_role("button", name="Rulings", exact=True).click()
    shown = page.locator("tr[data-game]:visible").evaluate_all(
        "rows => rows.map(({dataset}) => `${dataset.game}, ${dataset.marks}`)"
    )
    assert set(shown) == {"Arena duel, ruling"}
    row = page.locator("#rule-arena-ace-in-a-clash")
    expect(row.locator("td")).to_be_hidden()
    row.get_by_role("button", name=re.compile("^Reason")).click()
    expect(row.locator("td")).to_be_visible()
    page.get_by_role("button", name="Changed", exact=True).click()
    expect(page.get_by_text("No rule here has that mark.")).to_be_visible()


def test_a_link_opens_a_rule_that_the_filter_would_hide(regular):
    page = regular.open(f"{regular.url}reference/rulings.html#rule-arena-dungeon-light", 360)
    expect(page.locator(":target > td")).to_be_in_viewport()
    page.evaluate("location.hash = 'rule-minion-wounds'")
    expect(page.locator("#rule-minion-wounds > td")).to_be_in_viewport()
