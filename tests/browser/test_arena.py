from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.arena.helpers import turns_to_collect
from tests.browser.presses import seen
from tests.browser.reader import Widget, axe_findings, fix_seeds, sideways_scroll, until
from witless import load_rules
from witless.arena import Card, Duel, Match, clash, describe, make_bot, play_duel
from witless.arena.bots import BOTS
from witless.arena.cards import NAME
from witless.arena.combo_odds import combo_chances
from witless.arena.commentary import beats, outcome, tell
from witless.arena.engine.moves import FOCUS, Move
from witless.arena.replay import Replay
from witless.rules import rules_toml
from witless.words import signed
from witless_widgets import percent
from witless_widgets.arena.combo_explorer import TRIALS
from witless_widgets.kit import card_words, links

RULES = load_rules()


def saved_replay(widget):
    with widget.page.expect_download() as download:
        widget.press("Save replay")
    return Path(download.value.path()).read_text("utf-8")


def clipped(boxes):
    """The text of each box that is too small for it."""
    too_small = "box => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1"
    return boxes.evaluate_all(f"boxes => boxes.filter({too_small}).map(box => box.textContent)")


@pytest.mark.parametrize("chapter", ["actions", "fighters", "good-play"])
def test_a_phone_shows_every_column_of_a_chapters_tables(regular, chapter):
    tables = regular.open(f"arena/{chapter}", 360).locator(".w-scroll, table.docutils")
    assert tables.count() and clipped(tables) == []


def test_a_phone_shows_every_column_of_the_table_of_turns_to_collect(regular):
    turns = Widget(regular.open("arena/combos", 360), "ComboExplorer", 1)
    turns.idle()
    turns.root.get_by_text("Show as a table").click()
    expect(turns.root.locator(".w-scroll")).to_be_visible()
    assert clipped(turns.root.locator(".w-scroll")) == []


def test_the_small_widgets_show_what_the_package_says(regular):
    cards = Widget(regular.open("arena/attacks"), "CardClash")
    cards.set("attack", "9♠")
    cards.set("defense", "10♦")
    assert clash(Card.parse("9♠"), Card.parse("10♦"), attack_bonus=2, defense_bonus=1).reason in cards.text

    page = regular.open("arena/combos")
    ladder, turns = Widget(page, "ComboExplorer"), Widget(page, "ComboExplorer", 1)
    assert "out of order" in ladder.text
    ladder.set("straight_length", 5)
    assert "is in order" in ladder.text
    ladder.set("cards", 8)
    chances = combo_chances(8, RULES.changed({"arena.straight_length": 5}))
    assert ladder.root.locator(".a-chance b").all_inner_texts() == [percent(c, 3) for c in chances.values()]
    turns.set("plan", "swap")
    medians = [str(c.median) for c in turns_to_collect(5, RULES, plan="swap", trials=TRIALS, seed=1).values()]
    assert turns.root.locator(".w-stat strong").all_inner_texts() == medians

    ground = Widget(regular.open("arena/terrain", 360), "BoardExplorer")
    ground.press("j1")
    match = Match(RULES, ["ranger", "knight"], map_id="ruins")
    shot = match.shots(0, 1, match.board.square(9, 0), match.board.square(9, 2))[0]
    assert " ".join(map(signed, (shot.attack, shot.defense, shot.damage))) in ground.text

    gallery = Widget(regular.open("arena/fighters"), "FighterCards")
    gallery.set("fighter", "wizard")
    expect(gallery.root.locator(".a-fighter")).to_have_count(1)
    for ability in Match(RULES, ["wizard"] * 2).kits[0].abilities.values():
        assert describe.ability_text(ability, RULES.arena) in gallery.text


def test_the_theatre_shows_the_packages_duel_for_every_bot(regular):
    page = regular.open("arena/watch")
    theatre = Widget(page, "DuelTheatre")
    theatre.set("a", "wizard")
    fix_seeds(page)

    def long_duel():
        """A duel that plays for long enough to be paused."""
        theatre.press("New duel")
        duel = play_duel(Match(RULES, ["wizard", "ranger"]), theatre.link()[1]["seed"])
        return len(beats(duel.events)) > 24 and duel

    duel = until(page, long_duel)
    told = [[tell(event, duel.match) for event in beat] for beat in beats(duel.events)]
    now = theatre.root.locator(".a-now")
    theatre.set("step", 8)
    theatre.press("Step back")
    assert now.all_inner_texts() == told[7]
    theatre.set("pace", "quick")
    theatre.press("Play")
    page.wait_for_function("document.querySelector('[name=step]').value > 8")
    theatre.press("Pause")
    assert now.all_inner_texts() == told[int(theatre.root.locator("[name=step]").input_value())]
    theatre.press("Last step")
    assert now.all_inner_texts() == told[-1]
    wounds = [max(0, standing.wounds) for standing in duel.events[-1].scene]
    assert [trace["y"][-1] for trace in theatre.figure()["data"]] == wounds

    copied = theatre.link()[1]
    quick = [bot for bot in BOTS if bot != "search"]
    for bots, rounds in (quick, 20), (["search", "plain"], 5):
        rules = RULES.changed({"arena.round_limit": rounds})
        fighters = ["barbarian", "rogue", "cleric", "knight"][: len(bots)]
        values = {"map": "pillars", "c": ""}
        for seat, fighter, bot in zip("abcd", fighters, bots, strict=False):
            values |= {seat: fighter, f"{seat}_player": bot}
        link = copied | {"values": values, "seed": 77, "rules": rules_toml(rules)}
        page.evaluate("hash => { location.hash = hash }", f"#w-DuelTheatre-1-{links.pack(link)}")
        expect(theatre.root.locator(".a-seat")).to_have_count(len(bots))
        theatre.idle()
        here = play_duel(Match(rules, fighters, map_id="pillars"), 77, bots)
        assert Replay.from_text(saved_replay(theatre)).events == tuple(here.events)

    text = Replay.of(duel, ["heuristic"] * 2).to_text()
    for content, message in (text, "A saved replay"), (text[:-99], "is damaged"):
        file = {"name": "duel.json", "mimeType": "application/json", "buffer": content.encode()}
        theatre.root.locator("[type=file]").set_input_files(file)
        expect(theatre.root).to_contain_text(message)
        assert now.all_inner_texts() == told[0]


def test_a_duel_is_played_to_its_end_by_tapping_on_a_phone(regular):
    page = regular.open("arena/play", 360)
    game = Widget(page, "PlayDuel")
    game.press("Barbarian")
    game.set("b", "knight")
    game.set("pace", "instant")
    game.set("deal", 11)
    page.set_viewport_size({"width": 360, "height": 640})
    game.press("Deal the cards")
    for part in ".a-seats", ".a-board", ".a-hand":
        expect(game.root.locator(part)).to_be_in_viewport(ratio=1)
    checked = False
    while True:
        game.root.locator(".a-awake, .a-result").wait_for()
        assert clipped(game.root.locator(".a-commentary")) == []
        latest = game.root.locator(".a-latest")
        assert "".join(latest.inner_text().split()) == "".join(latest.text_content().split())
        if game.root.locator(".a-result").count():
            break
        if not checked and "safe" in game.text:
            checked = True
            assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
            game.root.locator(".a-ladder").first.scroll_into_view_if_needed()
            expect(game.root.locator(".a-seats")).to_be_in_viewport(ratio=1)
        picked = game.root.locator(".a-pick[aria-pressed=true]").count()
        game.root.locator(".a-ending, .a-square" if picked else ".a-pick[aria-disabled=false]").last.click()
        game.idle()
    events = Replay.from_text(saved_replay(game)).events
    match = Match(RULES, ["barbarian", "knight"])
    assert checked and events[:3] == tuple(Duel(match, 11).events)[:3]
    assert outcome(events[-1].winners, events[-1].round, match) in game.text
    shown = game.root.locator(".a-seat .a-wounds b").all_inner_texts()
    assert shown == [str(max(0, standing.wounds)) for standing in events[-1].scene]
    page.reload()
    expect(game.root).to_contain_text(f"Against the {make_bot('heuristic').title} bot", timeout=90_000)


def test_two_people_play_by_keyboard_and_neither_finds_the_others_cards(regular):
    page = regular.open("arena/play")
    game, seed = Widget(page, "PlayDuel"), 918273645
    game.set("b_player", "person")
    game.set("deal", seed)
    game.press("Deal the cards")
    duel = Duel(Match(RULES, ["knight", "ranger"]), seed)

    def leaked(looking):
        """The secrets that are anywhere in the page or its storage, but for twins of cards in sight."""
        everything = page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        views = [duel.view(seat) for seat in (0, 1)]
        visible = {c for view in views for c in [*view.me.discards, *view.cards * (view.seat == looking)]}
        hidden = [NAME[card] for view in views for card in view.cards if card not in visible]
        assert hidden
        words = [str(seed), *hidden, *map(card_words, hidden)]
        return [word for word in words if word in everything]

    def key(name):
        seen(page)
        page.keyboard.press(name)
        game.idle()

    for turn in range(4):
        view = duel.view(duel.waiting)
        key("Enter")
        assert leaked(None) == []
        key("Tab")
        key("Enter")
        hand = game.root.locator(".a-pick .w-card").evaluate_all("cards => cards.map(c => c.dataset.key)")
        assert sorted(hand) == sorted(NAME[card] for card in view.cards)
        game.press("Advice")
        assert leaked(view.seat) == []
        game.press("Focus" if turn < 2 else "Move")
        game.root.locator(".a-pick").first.focus()
        key("ArrowRight")
        key("Enter")
        card = sorted(view.hand)[1]
        if turn < 2:
            duel.play(Move(FOCUS, card))
        else:
            key("ArrowDown")
            key("Enter")
            duel.play(Move("move", card, view.me.square + duel.match.board.width))
        assert game.root.locator(".a-now").all_inner_texts() == [tell(duel.events[-1], duel.match)]
