"""A draft goes out, two readers send their playtests, and a second edition comes back to them."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.books import cell, plain_host, small_book
from tests.browser.presses import HOLD_TIMERS
from tests.browser.reader import Widget, at_rest, axe_findings, follow_link, live, sideways_scroll, store
from tests.commands import witless
from witless.arena.replay import Replay

RULES = """games = ["arena"]
playtests = true
send_playtests_to = "the club's <b>forum</b>"
arena.round_limit = 5
[chase.{key}]
title = "Roll to escape"
value = 7
low = 2
high = 12
mark = "written"
reason = "Two dice."
[chase.head_start]
value = {start}
low = 0
high = 9
mark = "ruling"
reason = "The quarry moves first."
"""
RENAMED = '[renamed]\n"chase.escape_on" = "chase.getaway_on"\n'
NOTE = "=1+1 <img src=x onerror=alert(1)> What is a “head start”? 🐎"


def publish(book, edition, key, start, more=""):
    rules = "from witless_widgets import book_rules, rule\n"
    exercise = "def spaces(rules, rng):\n    return exercise('How far?', 3, wrong={4: 'Count again.'})\n"
    chapters = {
        "index": "# Chases\n"
        + cell(f"{rules}from witless_widgets.exercises import YourTurn, exercise\n{exercise}", "remove-cell")
        + f'\nYou escape on {{eval}}`rule("chase.{key}")`.\n'
        + '\nThe quarry starts {eval}`rule("chase.head_start")` spaces ahead. It runs first.\n'
        + cell("YourTurn(spaces)"),
        "play": "# Play\n" + cell("from witless_widgets.arena import PlayDuel\nPlayDuel(pace='instant')"),
        "workshop/house-rules": "# House rules\n"
        + cell("from witless_widgets.workshop import HouseRules\nHouseRules(game='chase')"),
        "workshop/playtests": "# Playtests\n"
        + cell("from witless_widgets.playtests import Playtests\nPlaytests()"),
        "reference/rulings": "# Rulings\n"
        + cell(f"{rules}from witless_widgets.reference import own_rulings\nown_rulings(book_rules())"),
    }
    small_book(book, chapters)
    (book / "house-rules.toml").write_text(RULES.format(key=key, start=start) + more)
    for command in ("edition", edition, "--note", f"Draft <i>{edition}</i>."), ("build",):
        result = witless(*command, cwd=book)
        assert result.returncode == 0, result.stderr


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label, exact=True).click()
    return Path(download.value.path()).read_bytes()


def write_note(page, text):
    page.get_by_label("Your note").fill(text)
    page.get_by_role("button", name="Done").click()


def note_paragraph(page, words, text):
    at_rest(page)
    page.get_by_label("Write a note for the author").click()
    page.locator("article p", has_text=words).click()
    write_note(page, text)


def play_duel(page, deal):
    game = Widget(page, "PlayDuel")
    game.set("deal", deal)
    game.press("Deal the cards")
    while True:
        game.root.locator(".a-awake, .a-result").wait_for()
        if game.root.locator(".a-result").count():
            return game
        picked = game.root.locator(".a-pick[aria-pressed=true]").count()
        game.root.locator(".a-ending, .a-square" if picked else ".a-pick[aria-disabled=false]").last.click()
        game.idle()


def test_the_loop_from_one_edition_to_the_next(visit, tmp_path):
    book, sent = tmp_path / "book", tmp_path / "sent"
    sent.mkdir()
    publish(book, "1", "escape_on", 2)
    with plain_host(book / "_build" / "site") as url:
        first, second = visit(url, permissions=["clipboard-read", "clipboard-write"]), visit(url)

        # The first reader has a phone and a house rule.
        Widget(first.open("workshop/house-rules"), "HouseRules").set("chase.escape_on", 9)
        old_link = Widget(first.context.pages[0], "HouseRules").link()[0]
        rulings = first.open("reference/rulings")
        cited = rulings.locator("tr", has_text="Roll to escape").locator(".r-reference")
        at_rest(rulings)
        # The news would go again after a few seconds.
        rulings.evaluate(HOLD_TIMERS, 1000)
        cited.click()
        expect(rulings.locator("#book-news")).to_have_text("Link copied")
        citation, reference = rulings.evaluate("navigator.clipboard.readText()"), cited.text_content()
        assert citation == f"{url}reference/rulings.html#{reference}"
        page = first.open("index", 360)
        expect(page.locator("footer")).to_contain_text("Edition 1")
        expect(page.locator("#book-edition-news")).to_be_hidden()
        store(page, "diary", "A secret.")
        note_paragraph(page, "The quarry starts", NOTE)
        note_paragraph(page, "You escape", "Never mind.")
        Widget(page, "YourTurn").press("4")
        page = first.open("play", 360)
        game = play_duel(page, 11)
        game.root.get_by_role("button", name="Add a note for the author").click()
        write_note(page, "Over too soon.")
        (sent / "replay.json").write_bytes(replay := downloaded(page, "Save replay"))
        follow_link(game.root.get_by_role("button", name="Send my playtest"))
        page.get_by_label("Never mind.").uncheck()
        expect(page.locator("article")).to_contain_text("The file holds 2 notes, 1 game and 1 answer.")
        expect(page.locator("article")).to_contain_text("the club's <b>forum</b>")
        assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
        (sent / "first.json").write_bytes(file := downloaded(page, "Save the file"))
        assert b"secret" not in file and b"Never mind" not in file
        page.get_by_role("button", name="Clear my playtest").click()
        expect(page.get_by_role("button", name="Save the file")).to_be_disabled()
        page.get_by_role("button", name="Undo").click()
        assert downloaded(page, "Save the file") == file

        page = second.open("index")
        note_paragraph(page, "The quarry starts", "Ahead of whom?")
        page.reload()
        expect(page.locator("[data-noted]")).to_contain_text("The quarry starts")
        play_duel(second.open("play"), 12)
        (sent / "second.json").write_bytes(downloaded(second.open("playtest"), "Save the file"))
        (sent / "third.json").write_bytes(file[:-20])

        summary = json.loads(witless("playtests", sent, "--json", cwd=book).stdout)
        (group,) = summary["groups"]
        assert (summary["games"], summary["readers"], len(summary["skipped"])) == (2, 2, 1)
        assert (group["editions"], group["house_rules"], group["enough"]) == (["Edition 1"], [], False)
        assert Replay.from_text(replay.decode()).events[-1].round in group["rounds"].values()
        assert {note["text"] for note in summary["notes"][:2]} == {NOTE, "Ahead of whom?"}
        assert summary["notes"][0]["paragraph"] == summary["notes"][1]["paragraph"]
        assert summary["exercises"] == [{"name": "spaces", "chapter": "index", "tried": 1, "wrong": 1}]
        assert summary["house_rules"] == [{"rule": "chase.escape_on = 9", "readers": 1, "games": 0}]
        page = second.open("workshop/playtests", 360)
        panel = Widget(page, "Playtests")
        panel.root.locator("[type=file]").set_input_files(sorted(sent.iterdir()))
        for words in (
            "third.json is damaged",
            "2 games and 3 notes, in 3 files. Nothing can be concluded",
            NOTE,
        ):
            expect(panel.root).to_contain_text(words)
        assert (axe_findings(page), sideways_scroll(page)) == ([], 0)

        visit.close_pages()
        publish(book, "2", "getaway_on", 3, RENAMED)

        page = first.open("index", 360)
        news = page.locator("#book-edition-news")
        expect(news).to_contain_text("Edition 2 has come out")
        expect(page.locator("article")).to_contain_text("You escape on 9.")
        news.get_by_role("button", name="Highlight changes").click()
        expect(page.locator("[data-revised]")).to_have_text("3")
        expect(page.locator("[data-revised]")).to_have_attribute("title", "Edition 1 had: 2")
        expect(page.locator("[data-changed]")).to_have_text("9")
        news.get_by_role("button", name="Stop highlighting").click()
        page.reload()
        live(page)
        expect(news).to_be_hidden()
        note_paragraph(page, "The quarry starts", "Clear now.")
        notes = json.loads(downloaded(first.open("playtest"), "Save the file"))["notes"]
        assert {("Edition 1", NOTE), ("Edition 2", "Clear now.")} <= {
            (each["edition"], each["text"]) for each in notes
        }
        expect(visit(url).open("what-changed").locator("#book-edition-news")).to_be_hidden()

        for address in citation, f"{url}reference/rulings.html#rule-chase-escape-on":
            expect(first.open(address).locator("tr:has(:target)")).to_contain_text(reference)
        linked = Widget(second.open(old_link), "HouseRules")
        expect(linked.root.locator('[name="chase.getaway_on"]')).to_have_value("9")

        page = first.open("what-changed", 360)
        for words in (
            "Draft <i>2</i>.",
            "Was: 2Now: 3",
            "chase.escape_on is now chase.getaway_on",
            "The quarry starts 2 spaces ahead.",
        ):
            expect(page.locator("#edition-2")).to_contain_text(words)
        expect(page.locator("#edition-2")).not_to_contain_text("Before the change")
        assert (axe_findings(page), sideways_scroll(page)) == ([], 0)
        follow_link(page.get_by_role("link", name="Play by Edition 1"))
        Widget(page, "HouseRules").press("Make them mine")
        article = first.open("index").locator("article")
        expect(article).to_contain_text("The quarry starts 2 spaces")
        expect(article).to_contain_text("You escape on 9.")
        expect(second.open("print").locator(".title-page")).to_contain_text("Edition 2")
        visit.close_pages()
