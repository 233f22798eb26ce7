from playwright.sync_api import expect

from tests.browser.presses import double_click
from tests.browser.reader import PATIENCE, Widget, live
from witless import load_rules
from witless.compare import compare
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
    shows(Widget(page, "RulesComparison"), before_and_after(warehouse["wins"]))


def test_the_browser_plays_the_same_match_ups_as_the_package(regular):
    widget = Widget(regular.open("workshop/compare"), "RulesComparison")
    house = f"[arena.fighters.knight]\nagility = {BOOK.arena.fighters['knight'].agility + 3}"
    widget.set("source", "files")
    file = {"name": "knight.toml", "mimeType": "text/plain", "buffer": house.encode()}
    widget.root.get_by_label("Open a file for after").set_input_files(file)
    widget.set("duels", 100)
    report = compare(BOOK, parse_rules(house), duels=100, seed=1, workers=1)
    shows(widget, before_and_after(report.fighters["knight"]["wins"]))
    widget.idle()
    assert before_and_after(report.matchups["knight v rogue"]["rounds"]) in widget.text


def test_the_first_house_rule_leaves_its_control_under_the_finger_and_typed_text_lasts(regular):
    page = regular.open("workshop/house-rules", width=360)
    panel = Widget(page, "HouseRules")
    plus = panel.root.locator('[data-key="minion.success_on"] [data-nudge="1"]')
    plus.scroll_into_view_if_needed()
    top = plus.bounding_box()["y"]
    plus.click()
    shows(panel, "You have 1 house rule")
    assert abs(plus.bounding_box()["y"] - top) < 2

    box = panel.root.get_by_label("House rules as TOML")
    panel.root.get_by_text("Edit as text").click()
    box.fill(typed := "[minion]\nwounds = 120")
    panel.set("minion.heavy_armor_loses_ties", False)
    panel.press("Apply")
    shows(panel, "from 1 to 50, not 120")
    page.reload()
    live(page)
    expect(box).to_have_value(typed)
    box.fill(typed[:-1])
    panel.press("Apply")
    shows(panel, "kept what you changed while writing it")
    assert parse_rules(box.input_value()) == BOOK.changed(
        {"minion.wounds": 12, "minion.heavy_armor_loses_ties": False}
    )
    panel.press("Undo: Applied the text, and kept what you changed while writing it.")
    shows(panel, "You have 2 house rules")
    assert parse_rules(box.input_value()) == HOUSE

    # Here Python never starts.
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} }")
    page.reload()
    expect(panel.host).to_have_attribute("inert", "")
    assert panel.host.get_attribute("data-pending")


def test_a_friends_rules_join_mine_once_and_the_link_is_gone_after_a_reload(regular):
    page = regular.open("workshop/house-rules")
    panel = Widget(page, "HouseRules")
    panel.set("minion.success_on", 7)
    link, _ = panel.link()
    panel.press("Reset all")
    panel.set("minion.heavy_armor_loses_ties", False)
    page.goto(link)
    shows(panel, "This link has 1 house rule")
    double_click(panel.root.get_by_role("button", name="Make them mine"))
    shows(panel, "You have 2 house rules")
    page.reload()
    live(page)
    shows(panel, "You have 2 house rules")
    assert "#" not in page.url
