from pathlib import Path

from playwright.sync_api import expect

from tests.browser.reader import Widget, axe_findings, live, sideways_scroll, store
from witless import load_rules
from witless.arena.dungeon import DelveReplay, DungeonMatch, play_delve, tell
from witless_widgets.dungeon import DungeonEditor

BOARD = DungeonMatch(load_rules(), ["knight"]).board
SQUARES = {BOARD.label(square): square for square in range(BOARD.size)}
# The player's fighter gets out with its treasure, whatever numbers the book gives it.
STURDY = "arena.fighters.knight = { wounds = 900, move = 8 }"


def tap(game, target):
    target.tap()
    game.idle()


def walk_until(game, goals, shown):
    """Make for some squares until `shown` is there. The table is read only while it awaits the player."""
    while True:
        game.root.locator(".a-awake, .a-result").first.wait_for()
        box, latest = (game.root.locator(part).bounding_box() for part in (".a-commentary", ".a-latest"))
        assert latest["y"] >= box["y"]
        if game.root.locator(shown).count():
            return
        assert not game.root.locator(".a-result").count(), game.text
        step_towards(game, goals)


def step_towards(game, goals):
    """One tap of a player who makes for the nearest of some squares, and fights only when it must."""
    root = game.root
    actions = {each.inner_text(): each for each in root.locator(".a-actions > [aria-pressed=false]").all()}
    lit = root.locator(".a-lit [aria-label^='Go to']").evaluate_all("all => all.map(each => each.ariaLabel)")
    if (last := root.locator(".a-endings button")).count():
        tap(game, last.last)
    elif way_out := (goals == BOARD.exits and actions.get("Leave")) or actions.get("Withdraw"):
        tap(game, way_out)
    elif lit and not root.locator(".a-chosen").count():
        walks = [BOARD.walks(goal) for goal in goals]
        best = min(lit, key=lambda label: min(steps[SQUARES[label.split()[2].strip(",")]] for steps in walks))
        square = root.get_by_role("button", name=best, exact=True)
        assert square.bounding_box()["width"] >= 24
        tap(game, square)
    else:
        tap(game, root.locator(".a-pick[aria-disabled=false]").first)


def test_a_dungeon_is_played_to_its_end_by_tapping_on_a_phone(visit, site_url):
    reader = visit(site_url, has_touch=True)
    store(reader.open("search"), "rules", STURDY)
    page = reader.open("dungeon/play", 360)
    game = Widget(page, "PlayDungeon")
    for name, value in {"party": 2, "pace": "instant", "deal": 5}.items():
        game.set(name, value)
    tap(game, game.root.get_by_role("button", name="Light the torch"))
    walk_until(game, BOARD.chests, ".d-pack .d-haul")

    assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
    game.root.locator(".d-pack").scroll_into_view_if_needed()
    expect(game.root.locator(".a-seats")).to_be_in_viewport(ratio=1)
    table = game.root.locator(".a-game").inner_text()
    page.reload()
    live(page)
    expect(game.root.locator(".a-game")).to_have_text(table, use_inner_text=True)
    walk_until(game, BOARD.exits, ".a-result")

    with page.expect_download() as download:
        tap(game, game.root.get_by_role("button", name="Save replay"))
    replay = DelveReplay.from_text(Path(download.value.path()).read_text("utf-8"))
    assert replay.events[-1].purses[0].place == "left"
    assert tell(replay.events[-1], replay.match) in game.text
    tap(game, game.root.get_by_role("button", name="Review with all cards up"))
    expect(game.root.locator(".a-seats")).to_be_in_viewport(ratio=1)


def test_a_phone_says_which_of_four_seats_is_yours(regular):
    game = Widget(regular.open("dungeon/play", 360), "PlayDungeon")
    game.set("party", 4)
    game.press("Light the torch")
    expect(game.root.locator(".a-seat-0").get_by_text("You", exact=True)).to_be_in_viewport(ratio=1)


def test_a_phone_shows_the_weapons_before_the_cards_that_attack_with_them(visit, site_url):
    reader = visit(site_url)
    den = 'arena.dungeon.dungeons.den = { name = "Den", rows = ["aK....$>"] }'
    store(reader.open("search"), "rules", den)
    game = Widget(reader.open("dungeon/play", 360), "PlayDungeon")
    game.set("dungeon", "den")
    game.press("Ranger")
    game.press("Light the torch")
    weapons, hand = (game.root.locator(part).bounding_box() for part in (".a-chips", ".a-hand"))
    assert weapons["y"] + weapons["height"] <= hand["y"]


def test_the_editor_plays_the_same_game_as_cpython_and_paints_where_a_mouse_is_dragged(regular):
    editor = Widget(regular.open("dungeon/editor"), "DungeonEditor")
    editor.press("Watch a game")
    editor.press("Last step")
    game = play_delve(DungeonMatch(load_rules(), ["knight", "rogue"], DungeonEditor().drawn), 1)
    story = editor.root.locator(".a-story").text_content()
    assert all(tell(event, game.match) in story for event in game.events)

    editor.press("Back to the editor")
    editor.set("source", "an empty room")
    editor.root.get_by_role("button", name="b2, Floor").hover()
    editor.page.mouse.down()
    for square in "c2", "d2":
        editor.root.get_by_role("button", name=f"{square}, Floor").hover()
        editor.idle()
    editor.page.mouse.up()
    expect(editor.root.get_by_role("button", name=", Wall")).to_have_count(3)
