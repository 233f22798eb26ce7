"""Two people at one screen, in a browser whose Back cache is on, as it is for real readers."""

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Widget, at_rest, back_from_cache, wait_for_snapshot

# Notes, before anything is drawn, whether the page came from the cache and whether a hand was in it.
NOTE_RETURN = """addEventListener("pageshow", ({ persisted }) => {
    window.returned = { persisted, hands: document.querySelectorAll(".a-hand, .d-pack").length };
})"""
GAMES = {
    "arena/play": ("PlayDuel", {"b_player": "person"}, "Deal the cards"),
    "dungeon/play": ("PlayDungeon", {"people": 3}, "Light the torch"),
}


@pytest.mark.parametrize("chapter", GAMES)
def test_back_returns_to_a_shared_game_with_no_hand_showing(caching_reader, chapter):
    name, values, start = GAMES[chapter]
    page = caching_reader.open(chapter)
    game = Widget(page, name)
    for control, value in values.items():
        game.set(control, value)
    game.press(start)
    show = game.root.get_by_role("button", name="show my cards")
    show.click()
    expect(game.root.locator(".a-hand")).to_be_visible()

    # The cache drops a page that is still downloading.
    at_rest(page)
    wait_for_snapshot(page)
    page.evaluate(NOTE_RETURN)
    page.goto(f"{caching_reader.url}search.html")
    back_from_cache(page)
    assert page.wait_for_function("window.returned").json_value() == {"persisted": True, "hands": 0}
    expect(show).to_be_visible()
    assert not game.root.locator(".a-hand").count()
    show.click()
    expect(game.root.locator(".a-hand")).to_be_visible()
