"""Summing up the files that readers send."""

import csv
import json
import random
from dataclasses import replace

import pytest

from tests.books import ROOT, small_book
from tests.commands import refusal, witless
from tests.playtests import duel, note, playtest
from witless import load_rules
from witless.arena import Match
from witless.arena.bots import play_duel
from witless.arena.dungeon.bots import play_delve
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.playtests import dungeon_result
from witless.arena.dungeon.replay import DelveReplay
from witless.arena.first_release import first_release_rules
from witless.jobs import finish
from witless.minion.fights import Fighter, Roster, Tracker
from witless.minion.fights.tracker.story import play_on
from witless.playtests import summary, words
from witless.playtests.inbox import Inbox
from witless.stats import wilson

SIX_CARDS = load_rules().changed({"arena.hand_size": 6})


@pytest.fixture(autouse=True)
def few_bot_games(monkeypatch):
    monkeypatch.setattr(summary, "_BOT_GAMES", (4, 10))


def summed(*files, book_id="witless"):
    inbox = Inbox(load_rules(), book_id)
    for number, data in enumerate(files):
        inbox.add(f"file-{number}.json", data.encode() if isinstance(data, str) else data)
    return finish(summary.summarize(inbox))


def test_win_rates_lengths_and_unused_abilities_match_the_games():
    duels = [duel(seed, rules=first_release_rules()) for seed in range(100, 120)]
    found = summed(playtest("a", duels[:12]), playtest("b", duels[12:]))
    (group,) = found.groups
    (rate,) = group.win_rates
    wins = sum(each.events[-1].winners == (0,) for each in duels)
    assert (rate.name, rate.games, rate.wins, (rate.low, rate.high)) == ("Knight", 20, wins, wilson(wins, 20))
    match = Match(first_release_rules(), ["knight", "rogue"])
    assert rate.bots == sum(play_duel(match, seed).winners == (0,) for seed in range(10)) / 10
    assert group.rounds["mean"] == sum(each.events[-1].round for each in duels) / 20
    used = {e.ability for each in duels for e in each.events if e.kind == "ability" and e.seat == 0}
    unused = {*match.kits[0].fighter.abilities.values()} - used
    assert used and group.unused == {match.arena.abilities[key].name: 20 for key in unused} != {}
    assert group.readers == 2 and "concluded" not in words.headline(found)
    assert "Nothing can be concluded yet" in words.headline(summed(playtest("a", duels[1:])))


def test_opponents_and_rules_keep_games_apart():
    duels = [
        duel(1),
        duel(2, ("person", "person")),
        duel(3, ("person", "random")),
        duel(4, ("heuristic", "heuristic")),
        duel(5, rules=SIX_CARDS),
        # No duel is played by Minion's rules.
        duel(6, rules=load_rules().changed({"minion.wounds": 12})),
    ]
    found = summed(playtest("a", duels))
    assert {table.title for table in words.figure_tables(found)} == {
        "Duels, against bots (heuristic): Edition 1",
        "Duels, against bots (heuristic): Edition 1 with arena.hand_size = 6",
        "Duels, against bots (random): Edition 1",
        "Duels, between people: Edition 1",
        "Duels, between bots (heuristic): Edition 1",
        "The commonest house rules",
    }
    assert [group.games for group in found.groups] == [2, 1, 1, 1, 1]
    assert found.house_rules == [{"rule": "arena.hand_size = 6", "readers": 1, "games": 1}]


def test_whatever_is_sent_twice_counts_once_in_any_order():
    game, attempt = (
        duel(1, rules=SIX_CARDS),
        {"id": "1", "name": "arena.ties", "chapter": "a", "right": False},
    )
    exercises = [attempt | {"edition": "", "house_rules": ""}]
    files = [
        playtest("a", [game], notes=[note("First", id="n")], exercises=exercises),
        playtest("a", [game, duel(2)], notes=[note("Second", id="n", revision=2)], exercises=exercises),
        game.to_text(),
        game.to_text().replace("\n", "\r\n").encode("utf-16"),
    ]
    found = summed(*files)
    assert (found.files, found.games, [each["text"] for each in found.notes]) == (4, 2, ["Second"])
    assert found.exercises == [{"name": "arena.ties", "chapter": "a", "tried": 1, "wrong": 1}]
    assert summed(*reversed(files)) == found


def test_a_note_under_a_later_edition_leaves_the_earlier_one():
    files = [
        playtest("a", notes=[note("Too short", id="n")]),
        playtest("a", notes=[note("Fine now", id="n", revision=2, edition="Edition 2")]),
    ]
    for found in summed(*files), summed(*reversed(files)):
        notes = [(each["edition"], each["text"]) for each in found.notes]
        assert notes == [("Edition 1", "Too short"), ("Edition 2", "Fine now")]


def test_dungeon_replays_and_finished_fights_are_games_too():
    rules = load_rules()
    delve = DelveReplay.of(play_delve(DungeonMatch(rules, ["knight"]), 1), ["person"])
    hero = Fighter(side="Crew", name="A", combat=7, agility=5, physique=5, weapon="unarmed", armor="clothing")
    roster = Roster([hero, replace(hero, side="Guards", name="B", combat=2, count=2)])
    fight = play_on(Tracker(roster, rules, seed=1))
    old_duel = (ROOT / "tests" / "arena" / "replay_format_1.json").read_bytes()
    found = summed(delve.to_text(), fight.save(), Tracker(roster, rules).save(), old_duel)
    assert found.skipped == ["file-2.json holds a fight that has not ended."]
    _, dungeon, fights = found.groups
    assert (dungeon.place, dungeon.opponents) == (delve.match.dungeon.name, "played alone")
    assert dungeon_result(DelveReplay.from_text(delve.to_text())) == dungeon_result(delve)
    assert [rate.wins for rate in fights.win_rates] == [fight.winner == "Crew", fight.winner == "Guards"]
    assert sum(rate.bots for rate in fights.win_rates) == 1


def test_damaged_and_foreign_files_are_named_and_skipped():
    good = playtest("a", [duel(1)], notes=[note("Good")])
    bad = {
        good[:-40]: "damaged",
        b"\x89PNG\r\n": "not a playtest or a saved game",
        b"": "not a playtest or a saved game",
        b'{"kind": "witless-backup"}': "not a playtest or a saved game",
        playtest("b", book="another", title="Heists"): "another book, 'Heists'",
        playtest("b", format=2): "newer Witless",
        playtest("b", [duel(2)], notes=[note("x" * 2001)]): "limit of 2,000 characters",
        playtest("b", padding="x" * 4_000_000): "limit",
        playtest("b", [duel(2)]).replace(b'"duel"', b'"chess"'): "does not have: 'chess'",
        playtest("b", [duel(2)]).replace(b'\\"knight', b'\\"nobody'): "Unknown fighter",
    }
    found = summed(*bad, good)
    assert (found.files, found.games, len(found.notes)) == (1, 1, 1)
    for number, (message, cause) in enumerate(zip(found.skipped, bad.values(), strict=True)):
        assert message.startswith(f"file-{number}.json") and cause in message


def test_no_damaged_value_stops_the_summary():
    text, rng = playtest("a", [duel(1)], notes=[note("Good")]), random.Random(1)
    for _ in range(150):
        data = json.loads(text)
        holder = rng.choice([data, data["games"][0], data["games"][0]["sides"][0], data["notes"][0]])
        holder[rng.choice(list(holder))] = rng.choice([None, -1, 1.5, "", "{}", "\ud800", [], [[]], {}, True])
        found = summed(json.dumps(data))
        assert found.files + len(found.skipped) == 1
        "".join([*map(str, words.figure_tables(found)), words.notes_csv(found)]).encode()


def test_the_stored_sample_opens():
    found = summed((ROOT / "tests" / "playtest-format-1.json").read_bytes())
    assert (found.skipped, found.games, len(found.notes), found.exercises[0]["wrong"]) == ([], 1, 2, 1)
    assert found.groups[0].without_winner == 1 and found.groups[0].editions == ["Edition 1"]
    assert found.house_rules == [{"rule": "chase.escape_on = 9", "readers": 1, "games": 0}]


def test_the_command_keeps_notes_as_text(tmp_path):
    folder = small_book(tmp_path, {"index": "# Book\n"}) / "sent" / "by post"
    folder.mkdir(parents=True)
    text = "=SUM(A1) [bold]x[/bold] \x1b[2J :smile:"
    notes = [note("Later", paragraph="b", position=5, quote="Draw."), note(text, position=1)]
    (folder / "a.json").write_bytes(playtest("a", [duel(1)], notes=notes))
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    (folder / ".DS_Store").write_bytes(b"\0")
    result = witless("playtests", "sent", "--csv", "notes.csv", cwd=tmp_path)
    assert result.stderr.count("Skipped") == 1 and "photo.jpg" in result.stderr
    assert text.replace("\x1b", "\\x1b") in result.stdout
    assert result.stdout.index("“Deal.”") < result.stdout.index("“Draw.”")
    rows = list(csv.DictReader((tmp_path / "notes.csv").read_text("utf-8-sig").splitlines()))
    assert [row["note"] for row in rows] == [f"'{text}", "Later"]
    assert json.loads(witless("playtests", tmp_path / "sent", "--json").stdout)["games"] == 1
    assert "a playtest of 1 game and 2 notes" in witless("check", folder / "a.json").stdout
    assert "no folder" in refusal("playtests", tmp_path / "absent")
