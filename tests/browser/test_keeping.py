"""The page's side of keeping the reader's work: quick taps, held keys, refused values, Back and backups."""

import pytest
from playwright.sync_api import expect

from tests.books import excerpt
from tests.browser.presses import double_click, seen
from tests.browser.reader import (
    PATIENCE,
    Widget,
    at_rest,
    axe_findings,
    back_from_cache,
    fix_seeds,
    follow_link,
    live,
    sideways_scroll,
    store,
    stored,
    wait_for_snapshot,
)
from tests.commands import serving
from witless_widgets.kit import links

HARDER = "[minion]\nsuccess_on = 8\n"


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_tracker_takes_what_was_meant_and_nothing_else(regular):
    page = regular.open("minion/tracker")
    page.evaluate("navigator.storage.persist = async () => (window.askedToPersist = true); 0")
    tracker = Widget(page, "FightTracker")
    fix_seeds(page)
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
    tracker.idle()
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

    double_click(page.locator("#book-house-rules").get_by_role("button", name="Reset"))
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


def test_back_in_firefox_shows_the_newer_fight_and_a_tap_carries_on_from_it(firefox, site_url):
    tab, address = firefox, f"{site_url}minion/tracker.html"

    def log():
        return [line.get_property("textContent") for line in tab.find(".f-log li")]

    def press(selector):
        # After a WebDriver click that asks for persistent storage, Firefox does not use its Back cache.
        script = "navigator.storage.persist = undefined; document.querySelector(arguments[0]).click()"
        tab.driver.execute_script(script, selector)
        tab.settle()

    def spend_an_action():
        """An attack could end the fight, as its dice fall."""
        tab.driver.execute_script("document.querySelector('[name=what]').value = 'waits'")
        press("form:has([name=what]) [type=submit]")

    tab.open(address)
    # The service worker empties the Back cache when it takes the site over.
    tab.until(lambda: tab.driver.execute_script("return Boolean(navigator.serviceWorker.controller)"))
    tab.open(f"{address}?first")
    press(".f-start [type=submit]")
    older = log()
    # The cache takes no page that is still downloading.
    tab.until(lambda: tab.find("[data-snapshot-done]"))
    tab.driver.execute_script("document.body.dataset.older = true")
    tab.open(f"{address}?again")
    for _ in range(2):
        spend_an_action()
        press("[data-do*=next_turn]")
    newer = log()
    assert len(newer) > len(older)

    tab.driver.back()
    assert tab.find("[data-older]"), "The page did not come from the Back cache."
    tab.until(lambda: log() == newer)
    tab.settle()
    spend_an_action()
    tab.open(address)
    assert log()[1:] == newer


def never_answer(page):
    """Make Python too slow to answer anything that this page sends from now on."""
    page.evaluate("Worker.prototype.postMessage = () => {}; 0")


@pytest.mark.parametrize("leaving", ["link", "back", "reload"])
def test_a_house_rule_typed_without_enter_is_in_force_wherever_the_reader_goes(regular, leaving):
    page = regular.open("minion/attack")
    page.goto(f"{regular.url}workshop/house-rules.html")
    live(page)
    never_answer(page)
    page.locator('[name="minion.success_on"]').fill("8")
    if leaving == "link":
        follow_link(page.get_by_role("link", name="roll an attack"))
    else:
        page.go_back() if leaving == "back" else page.reload()
    live(page)
    assert "success_on = 8" in stored(page, "rules")
    expect(page.locator("[data-widget]").first).to_contain_text("Your house rules")
    assert page.locator("iframe").count() == 0


def test_a_typed_house_rule_reaches_a_page_that_returns_from_the_back_cache(caching_reader):
    page = caching_reader.open("minion/attack")
    # The cache drops a page that is still downloading.
    at_rest(page)
    wait_for_snapshot(page)
    page.evaluate("window.cached = true")
    page.goto(f"{caching_reader.url}workshop/house-rules.html")
    live(page)
    page.locator('[name="minion.success_on"]').fill("8")
    back_from_cache(page)
    page.wait_for_function("window.cached && document.querySelector('.m-steps').textContent.includes('8+')")


def test_a_plus_pressed_before_python_starts_outlasts_a_reload(regular):
    page = regular.context.new_page()
    page.add_init_script("if (!sessionStorage.started) Worker.prototype.postMessage = () => {}")
    page.goto(f"{regular.url}workshop/house-rules.html")
    page.get_by_role("button", name="Raise Face that succeeds").click()
    page.evaluate("sessionStorage.started = true")
    page.reload()
    live(page)
    assert page.locator('[name="minion.success_on"]').input_value() == "7"
    assert "success_on = 7" in stored(page, "rules")


def test_notes_being_typed_outlast_their_tab(regular):
    page = regular.open("minion/characters")
    library = Widget(page, "CharacterLibrary")
    library.press("Make a character")
    never_answer(page)
    library.root.evaluate("root => root.querySelectorAll(`details`).forEach(fold => fold.open = true)")
    library.root.locator("[name=notes]").fill("Afraid of geese")
    page.goto("about:blank")
    page.close()
    page = regular.open("minion/characters")
    assert "Afraid of geese" in stored(page, "characters")


def test_a_tap_just_before_a_reload_is_taken_once_and_a_full_storage_loses_no_fight(regular):
    page = regular.open("minion/tracker", 360)
    tracker = Widget(page, "FightTracker")
    fix_seeds(page)
    tracker.press("Start the fight")
    log = tracker.root.locator(".f-log li")
    before = log.count()
    never_answer(page)
    tracker.root.locator(".f-main").click()
    page.reload()
    live(page)
    assert (after := log.count()) > before

    fill = """() => { for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`other ${n++}`, "x".repeat(size)) } catch { size >>= 1 } } }"""
    page.evaluate(fill)
    page.reload()
    live(page)
    assert log.count() == after
    tracker.root.locator(".f-main").click()
    warning = page.locator(".w-unsaved")
    expect(warning).to_be_in_viewport(ratio=1)
    tracker.idle()
    latest = log.all_inner_texts()
    page.reload()
    live(page)
    assert log.all_inner_texts() == latest
    expect(warning).to_be_in_viewport(ratio=1)
    page.evaluate("localStorage.removeItem('other 0'); dispatchEvent(new Event('focus'))")
    expect(warning).to_have_count(0)


def test_apply_keeps_a_switch_changed_meanwhile_and_the_pages_reset_asks_about_a_weapon(regular):
    page = regular.open("workshop/house-rules", 360)
    panel = Widget(page, "HouseRules")
    panel.root.get_by_text("Edit as text").click()
    panel.root.locator("textarea").fill('[minion.weapons.net]\nname = "Net"\ndice = 1')
    panel.set("minion.success_on", 8)
    panel.press("Apply")
    rules = stored(page, "rules")
    assert "success_on = 8" in rules and "Net" in rules
    expect(panel.root.locator("textarea")).to_have_value(rules)

    page.locator("#book-house-rules").get_by_role("button", name="Reset").click()
    question = page.locator("#book-rules-question")
    expect(question).to_contain_text("Net")
    assert (stored(page, "rules"), sideways_scroll(page)) == (rules, 0)
    question.get_by_role("button", name="Delete all").click()
    assert stored(page, "rules") is None


def test_under_voila_a_typed_house_rule_is_in_force_on_the_next_page(visit, tmp_path):
    excerpt(tmp_path, ["workshop/house-rules", "minion/attack"])
    with serving("apps", cwd=tmp_path) as (url, _):
        page = visit(url).open(url, wait=False)
        follow_link(page.get_by_role("link", name="House rules").first)
        Widget(page, "HouseRules").idle()
        page.evaluate("WebSocket.prototype.send = () => {}; 0")
        page.locator('[name="minion.success_on"]').fill("8")
        page.get_by_role("link", name="roll an attack").click()
        expect(Widget(page, "AttackRoller").root).to_contain_text("needing 8+")
        assert "success_on = 8" in stored(page, "rules")
        page.close()
