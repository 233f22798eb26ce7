"""The page's side of keeping the reader's work: quick taps, held keys, refused values, Back and backups."""

import pytest
from playwright.sync_api import expect

from tests.browser.presses import seen
from tests.browser.reader import PATIENCE, Widget, axe_findings, live, sideways_scroll
from witless_widgets.kit import links

HARDER = "[minion]\nsuccess_on = 8\n"


def stored(page, key):
    return page.evaluate("key => localStorage.getItem(`witless:${witless.root}:${key}`)", key)


def store(page, key, text):
    """Write as another tab would, without this page hearing of it."""
    page.evaluate(
        "([key, text]) => localStorage.setItem(`witless:${witless.root}:${key}`, text)", [key, text]
    )


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_tracker_takes_what_was_meant_and_nothing_else(regular):
    page = regular.open("minion/tracker")
    page.evaluate("navigator.storage.persist = async () => (window.askedToPersist = true); 0")
    tracker = Widget(page, "FightTracker")
    tracker.press("Start the fight")
    assert page.evaluate("window.askedToPersist")

    # A held key presses once, however long it is held.
    seen(page)
    tracker.root.locator(".f-main").focus()
    page.keyboard.down("Enter")
    tracker.idle()
    once = stored(page, "fight")
    seen(page)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    tracker.idle()
    assert stored(page, "fight") == once

    # A stepper takes every tap, whether or not Python has answered the one before.
    tracker.root.get_by_role("button", name="More for").first.click()
    amount = tracker.root.locator("[name=amount]")
    point = centre(tracker.root.get_by_role("button", name="Raise Wounds"))
    seen(page)
    for gap in 0, 5, 20, 60, 160, 160:
        page.mouse.click(*point, delay=gap)
    tracker.idle()
    assert amount.input_value() == "7"

    # A value that is refused leaves the box, and takes the press that came with it.
    log = tracker.root.locator(".f-log li").count()
    amount.fill("-3")
    tracker.press("Wound")
    expect(tracker.root.get_by_role("alert")).to_contain_text("not -3")
    assert (amount.input_value(), tracker.root.locator(".f-log li").count()) == ("7", log)
    amount.fill("-3")
    amount.press("Enter")
    expect(amount).to_have_value("7")

    # A press on a page that has fallen behind brings it up to date, and is not taken.
    amount.fill("2")
    tracker.press("Wound")
    newer = stored(page, "fight")
    tracker.press("Undo")
    store(page, "fight", newer)
    tracker.root.locator(".f-main").click()
    expect(tracker.host).to_contain_text("changed in another tab")
    tracker.idle()
    assert stored(page, "fight") == newer


def test_a_duel_is_behind_the_curtain_after_looking_up_a_rule(regular):
    page = regular.open("arena/play", 360)
    game = Widget(page, "PlayDuel")
    game.set("b_player", "person")
    game.press("Deal the cards")
    game.root.locator(".a-curtain button").click()
    hand = game.root.locator(".a-hand")
    cards = hand.inner_text()
    page.goto(f"{regular.url}minion/attack.html")
    page.go_back()
    live(page)
    expect(game.root.locator(".a-curtain")).to_be_visible(timeout=PATIENCE)
    assert hand.count() == 0
    game.root.locator(".a-curtain button").click()
    assert hand.inner_text() == cards


def test_an_example_outlasts_a_reload_and_a_link_and_back(regular):
    page = regular.open("minion/attack", 360)
    roller = Widget(page, "AttackRoller")
    dice = roller.root.locator("[name=dice]")
    roller.set("dice", 9)
    page.reload()
    live(page)
    assert (dice.input_value(), "As you left it" in roller.text) == ("9", True)
    link = links.pack({"widget": "AttackRoller", "values": {"dice": 2}, "seed": 5, "rules": HARDER})
    page.evaluate("hash => { location.hash = hash }", f"#w-AttackRoller-1-{link}")
    expect(dice).to_have_value("2")
    page.go_back()
    expect(dice).to_have_value("9")
    assert "The link's rules" not in roller.text


def test_the_pages_reset_is_undone_after_a_reload_and_a_backup_restores_everything(regular, tmp_path):
    page = regular.open("workshop/backup", 360)
    store(page, "rules", HARDER)
    page.reload()
    live(page)
    backup = Widget(page, "Backup")
    with page.expect_download() as download:
        backup.press("Save a backup")
    download.value.save_as(file := tmp_path / "backup.json")

    page.locator("#book-house-rules").get_by_role("button", name="Reset").dblclick()
    assert stored(page, "rules") is None
    page.reload()
    page.locator("#book-rules-removed").get_by_role("button", name="Undo").click()
    assert stored(page, "rules") == HARDER

    page.evaluate("localStorage.clear()")
    page.reload()
    live(page)
    backup.root.locator("[type=file]").set_input_files(file)
    expect(backup.root).to_contain_text("Restored house rules from backup.json.")
    expect(page.locator("#book-house-rules")).to_be_visible()
    assert stored(page, "rules") == HARDER
    assert (sideways_scroll(page), axe_findings(page)) == (0, [])


@pytest.mark.slow
def test_back_in_firefox_shows_the_newer_fight_and_a_tap_carries_on_from_it(firefox, site_url):
    tab, address = firefox, f"{site_url}minion/tracker.html"

    def log():
        return [line.get_property("textContent") for line in tab.find(".f-log li")]

    def press(selector):
        # After a WebDriver click that asks for persistent storage, Firefox does not use its Back cache.
        script = "navigator.storage.persist = undefined; document.querySelector(arguments[0]).click()"
        tab.driver.execute_script(script, selector)
        tab.settle()

    tab.open(address)
    # The service worker empties the Back cache when it takes the site over.
    tab.until(lambda: tab.driver.execute_script("return Boolean(navigator.serviceWorker.controller)"))
    tab.open(f"{address}?first")
    press(".f-start [type=submit]")
    older = log()
    tab.driver.execute_script("document.body.dataset.older = true")
    tab.open(f"{address}?again")
    for _ in range(3):
        press(".f-main")
    newer = log()
    assert len(newer) > len(older)

    tab.driver.back()
    assert tab.find("[data-older]"), "The page did not come from the Back cache."
    tab.until(lambda: log() == newer)
    tab.settle()
    press(".f-main")
    tab.open(address)
    assert log()[-len(newer) :] == newer
