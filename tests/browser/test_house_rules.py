from playwright.sync_api import expect

from tests.browser.reader import PATIENCE, Widget, live
from witless import load_rules
from witless.compare.measures import compare
from witless.compare.words import before_and_after
from witless.rules import parse_rules

BOOK = load_rules()
HOUSE = BOOK.changed({"minion.success_on": 7, "minion.heavy_armor_loses_ties": False})


def shows(widget, text):
    expect(widget.root).to_contain_text(text, timeout=PATIENCE)


def test_house_rules_last_across_pages_and_travel_as_toml(regular, tmp_path):
    page = regular.open("workshop/house-rules", width=360)
    panel = Widget(page, "HouseRules")
    panel.set("minion.success_on", 7)
    panel.set("minion.heavy_armor_loses_ties", False)
    with page.expect_download() as download:
        panel.press("Export")
    download.value.save_as(saved := tmp_path / "house-rules.toml")
    assert load_rules(saved) == HOUSE

    panel.press("Reset all")
    shows(panel, "the book's own rules")
    panel.root.locator("input[type=file]").set_input_files(saved)
    shows(panel, "You have 2 house rules")
    (bad := tmp_path / "bad.toml").write_text("[minion]\nsucess_on = 8\n")
    panel.root.locator("input[type=file]").set_input_files(bad)
    shows(panel, "Did you mean 'success_on'")

    page.goto(f"{regular.url}reference/gm-sheet.html")
    live(page)
    shows(Widget(page, "GMSheet"), "Each 7+ is a success")

    page.goto(f"{regular.url}workshop/compare.html")
    live(page)
    warehouse = next(iter(compare(BOOK, HOUSE, workers=1).encounters.values()))
    shows(Widget(page, "RulesComparison"), before_and_after("wins", warehouse["wins"]))


def test_the_browser_plays_the_same_match_ups_as_the_package(regular):
    widget = Widget(regular.open("workshop/compare"), "RulesComparison")
    house = f"[arena.fighters.knight]\nagility = {BOOK.arena.fighters['knight'].agility + 3}"
    widget.set("source", "files")
    file = {"name": "knight.toml", "mimeType": "text/plain", "buffer": house.encode()}
    widget.root.get_by_label("Open a file for after").set_input_files(file)
    widget.set("duels", 100)
    report = compare(BOOK, parse_rules(house), duels=100, seed=1, workers=1)
    shows(widget, before_and_after("wins", report.fighters["knight"]["wins"]))
    assert before_and_after("rounds", report.matchups["knight v rogue"]["rounds"]) in widget.text
