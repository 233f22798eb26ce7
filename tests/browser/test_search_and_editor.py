"""Search, the contents, and editing a chapter's code."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.books import small_book
from tests.browser.reader import (
    NOTE_JOBS,
    PATIENCE,
    Widget,
    at_rest,
    axe_findings,
    follow_link,
    live,
    sideways_scroll,
)
from witless_widgets.site.bake.baking import bake_all
from witless_widgets.site.source.project import Project

QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))
FIRST_THREE = """queries => queries.map(query => {
    const box = document.querySelector("form.search input");
    box.value = query;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    const links = [...document.querySelectorAll("#search-results a")].slice(0, 3);
    return links.map(link => link.getAttribute("href").replace(".html", ""));
})"""


def test_what_players_type_finds_its_section_among_the_first_three(regular):
    page = regular.open("search")
    wanted = {query: places for listed in QUERIES.values() for query, places in listed.items()}
    found = dict(zip(wanted, page.evaluate(FIRST_THREE, list(wanted)), strict=True))
    missed = {query: places for query, places in found.items() if not {*places} & {*wanted[query]}}
    assert {query: places for query, places in missed.items() if query in QUERIES["required"]} == {}
    for name, share in ("further", 0.85), ("untuned", 0.75):
        assert len(QUERIES[name].keys() - missed.keys()) >= share * len(QUERIES[name]), missed
    assert found["heavy armor ties"][0].startswith("minion/")
    assert page.evaluate(FIRST_THREE, ["", "?!", "xyzzy", "__proto__"]) == [[], [], [], []]


def test_a_result_names_its_game_quotes_the_rule_and_is_still_there_after_back(regular):
    page = regular.open("reference/credits", 360)
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("searchbox", name="Search the book").fill("parry")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?q=parry")
    result = page.locator("#search-results li", has_text="Making an attack")
    expect(result).to_contain_text("Witless Minion")
    expect(result).to_contain_text("Nobody parries a ranged weapon")

    page.get_by_role("searchbox").fill("armour")
    page.get_by_role("button", name="The arena duel").click()
    assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
    follow_link(page.locator("#search-results a").first)
    expect(page.locator(":target > h2")).to_contain_text("Armor")
    assert "arena/attacks" in page.url
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("armour")
    expect(page.locator("#search-results li").first).to_contain_text("The arena duel")


def test_every_part_and_the_search_box_stay_in_sight_and_the_outline_follows_the_reader(regular):
    page = regular.open("search")
    for name in "arena/setup", "reference/rulings":
        page.goto(f"{regular.url}{name}.html")
        at_rest(page)
        for each in page.locator("#book-contents :is(input, summary, a.current):visible").all():
            expect(each).to_be_in_viewport(ratio=1)
    link = page.get_by_role("navigation", name="On this page").get_by_role("link", name="The arena duel")
    link.click()
    expect(link).to_have_attribute("aria-current", "location")


class Editor:
    def __init__(self, page, nth):
        self.fold = page.locator("details.code").nth(nth)
        if self.fold.get_attribute("open") is None:
            self.fold.locator("> summary").click()
        self.box = self.fold.get_by_label("Python code")
        self.box.wait_for()
        self.result = self.fold.locator(".trial")

    def press(self, label):
        self.fold.locator("button:not([data-unseen])").get_by_text(label, exact=True).first.click()

    def says(self, words):
        expect(self.fold.locator(".trial-status")).to_contain_text(words, timeout=PATIENCE)

    def run(self, code):
        self.box.fill(code)
        self.press("Run")


def test_edited_code_runs_stops_outlasts_a_reload_and_is_saved_as_a_chapter_that_builds(regular, tmp_path):
    page = regular.context.new_page()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.add_init_script(NOTE_JOBS)
    page.goto(f"{regular.url}minion/attack.html")
    live(page)
    assert [url for url in fetched if any(name in url for name in ("editor.", "search", "_code/"))] == []
    roller = Widget(page, "AttackRoller")
    roller.set("dice", 11)
    link = roller.link()

    # An endless loop leaves the page's own widgets answering, and Stop takes nothing from them.
    loop = Editor(page, 1)
    loop.run("print('one')\nprint('two')\nwhile True: pass")
    expect(loop.result).to_have_text("one two", timeout=PATIENCE)
    roller.set("defense", 2)
    loop.press("Stop")
    loop.says("Stopped")
    roller.set("defense", 5)

    mine = Editor(page, 0)
    mine.run('print(shot.dice * 7)\nAttackRoller(dice=3, title="My own")')
    mine.says("Done")
    tried = Widget(page, "AttackRoller")
    tried.set("dice", 0)
    assert "My own" in tried.text
    assert "Chance to hit 0.0%" in tried.text
    assert "Copy link" not in tried.text
    assert (Widget(page, "AttackRoller", 1).link(), page.url) == (link, f"{regular.url}minion/attack.html")
    page.set_viewport_size({"width": 360, "height": 800})
    assert (axe_findings(page), sideways_scroll(page)) == ([], 0)

    page.reload()
    live(page)
    expect(page.get_by_text("Show your edited code")).to_have_count(2, timeout=PATIENCE)
    mine = Editor(page, 0)
    expect(mine.box).to_contain_text("My own")
    expect(mine.result).to_be_empty()
    assert [job for job in page.evaluate("jobs") if job != "snapshot"] == ["page"], "no edited code has run"

    mine.press("Reset code")
    expect(mine.box).to_have_text("steps_html(example)")
    mine.press("Undo")
    with page.expect_download() as download:
        mine.press("Save as a chapter")
    chapter = Path(download.value.path()).read_text("utf-8")
    assert "```python\nprint('one')" in chapter
    shown = "".join(bake_all(Project.find(start=small_book(tmp_path, {"index": chapter})))["index"].outputs)
    assert ">42\n" in shown
    assert "My own" in shown


def test_kept_edits_find_their_cells_after_the_book_has_changed(regular):
    stored = Path(__file__).with_name("edits-format-1.json").read_text("utf-8")
    page = regular.open("search")
    page.evaluate(
        "text => localStorage.setItem('witless:/some/book/:edited-code#minion/attack', text)", stored
    )
    page.goto(f"{regular.url}minion/attack.html")
    live(page)
    expect(Editor(page, 0).box).to_have_text("print('moved')")
    orphan = Editor(page, -1)
    expect(orphan.box).to_have_text("print('orphan')")
    orphan.says("own code has changed")
