"""What widgets and the build do for editions and playtests, without a browser."""

import html
import json
import re
from dataclasses import replace

import pytest

from tests.books import cell, small_book
from tests.playtests import duel, note, playtest
from tests.test_editions import RENAMED_THRICE, book, chase, renaming_entry
from tests.widgets.helpers import downloaded, markup, text_of
from witless import WitlessError, load_rules
from witless.arena.dungeon.bots import make_bot
from witless.editions.records import edition_toml, next_edition
from witless.jobs import finish
from witless.minion.fights.tracker.story import play_on
from witless.playtests import summary
from witless.playtests.inbox import Inbox
from witless.rules.in_force import this_python
from witless_widgets.arena import DuelTheatre
from witless_widgets.dungeon import PlayDungeon
from witless_widgets.fights import FightTracker
from witless_widgets.hosts.read import RuleEdits
from witless_widgets.kit import links
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.keeping.keeper import Keeper
from witless_widgets.playtests import Playtests
from witless_widgets.reference.rulings import reference
from witless_widgets.site.bake.passages import under_house_rules
from witless_widgets.site.pages.editions import History
from witless_widgets.site.source.project import Project
from witless_widgets.workshop import RulesComparison


@pytest.fixture(autouse=True)
def few_bot_games(monkeypatch):
    monkeypatch.setattr(summary, "_BOT_GAMES", (2, 2))


def handed_over(panel):
    return [json.loads(html.unescape(each)) for each in re.findall(r'data-playtest="([^"]*)"', markup(panel))]


def finished_dungeon():
    panel = PlayDungeon(party=1, pace="instant", seed=3)
    panel.do("deal")
    game = panel.game
    assert handed_over(panel) == []
    while not game.duel.over:
        game.play(*make_bot("leaver").decide(game.duel.view(0)))
    panel.restore(panel.saved())
    return panel, panel.replay.to_text()


def finished_fight():
    panel = FightTracker()
    panel.do("begin", {})
    assert handed_over(panel) == []
    return panel, play_on(panel.tracker).save()


@pytest.mark.parametrize("finished", [finished_dungeon, finished_fight])
def test_a_finished_game_is_handed_over_only_in_a_book_with_playtests(finished, monkeypatch):
    assert handed_over(finished()[0]) == []
    monkeypatch.setattr(this_python, "stand_in", replace(load_rules(), playtests=True))
    panel, saved = finished()
    (entry,) = handed_over(panel)
    assert entry["game"]["house_rules"] == ""
    games, rules = [entry["game"] | {"edition": ""}], {entry["game"]["rules"]: entry["rules"]}
    inbox = Inbox(load_rules())
    inbox.add("playtest.json", playtest("a", games=games, rules=rules))
    inbox.add("saved.json", saved.encode())
    found = finish(summary.summarize(inbox))
    assert (found.files, found.games) == (2, 1) and found.groups[0].rounds["bots"]


def test_the_workshop_panel_keeps_notes_as_text():
    panel = Playtests()
    panel.do("load", "a.json", playtest("a", [duel(1)], notes=[note("<script>x</script>")]))
    panel.do("load", "<b>.json", b"{")
    drawn = markup(panel)
    assert "<script>" not in drawn and "Skipped: <b>.json is damaged" in text_of(drawn)
    panel.do("save_notes")
    assert "<script>x</script>" in downloaded(panel).text


def test_a_links_choices_follow_a_rename(monkeypatch):
    def opened(kind, before, after, **values):
        monkeypatch.setattr(this_python, "stand_in", before)
        link = Keeper(kind(**values)).link()
        monkeypatch.setattr(this_python, "stand_in", after)
        reply = Conversation(panel := kind()).answer([{"type": "link", "text": link}])
        assert "w-error" not in reply["html"]
        return panel.values

    values = opened(
        RulesComparison, book(chase()), book(RENAMED_THRICE), rule="chase.mounts.horse.speed", value=5
    )
    assert (values["rule"], values["value"]) == ("pursuit.mounts.steed.speed", 5)
    renamed = renaming_entry("arena.fighters", "rogue", "thief", "rogue", 'arena.fighters.rogue = "none"')
    assert opened(DuelTheatre, load_rules(), renamed, a="rogue")["a"] == "thief"


def test_references_are_unique_and_outlast_renames():
    rules = load_rules()
    assert len({reference(each.key, rules) for each in rules.notes()}) == len(rules.notes())
    assert reference("pursuit.getaway_on", book(RENAMED_THRICE)) == reference(
        "chase.escape_on", book(chase())
    )


def test_changes_that_no_edition_records_are_shown_as_such(tmp_path):
    small_book(tmp_path, {"index": "# Home\n", "workshop/house-rules": "# Rules\n"})
    assert History(Project.find(start=tmp_path)).pages == []
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions" / "1.toml").write_text(edition_toml(next_edition([], "1", "", book(chase()))))
    (tmp_path / "house-rules.toml").write_text(chase(value=9))
    history = History(Project.find(start=tmp_path))
    ((_, values, _),) = history.extra_pages()
    assert history.title == "Edition 1, with later changes"
    assert "Since Edition 1 Roll to escape Was: 7 Now: 9" in text_of(values["history"])
    assert "escape_on = 7" in links.unpack(re.search(r'HouseRules-1-([^"]+)', values["history"])[1])["rules"]
    assert history.for_scripts("index")["edition"]["earlier"][0]["changed"] == "“Roll to escape”"
    small_book(tmp_path, {"index": "# Home\n", "what-changed": "# Mine\n"})
    with pytest.raises(WitlessError, match=r"book/what-changed\.md has the name"):
        History(Project.find(start=tmp_path))


def test_watching_lists_the_sentences_and_figures_that_an_edit_to_the_rules_changed(tmp_path):
    text = (
        "# Chases\n"
        + cell("from witless_widgets import *\nneed = book_rules().chase.escape_on", "remove-cell")
        + "\nIt is late. You **escape** on\n{eval}`need`, says [the law](index.md). Run.\n"
        + "\n- [It is hard.]{if need > 8}[It is easy.]{else}\n- Good luck.\n"
        + cell("table(['Who', 'Needs'], [['You', need], ['A cat', 2]], 'Rolls')")
        + cell("chart('Odds', bar('Need', [1], [need]), x='Who', y='Need')")
    )
    small_book(tmp_path, {"index": text})
    edits = RuleEdits()

    def report(rules):
        (tmp_path / "house-rules.toml").write_text(rules)
        return list(edits.report(Project.find(start=tmp_path)))

    assert report(chase()) == report(chase()) == []
    *lines, total = report(chase(value=9))
    assert lines[:7] == [
        "book/index.md",
        "  - You escape on 7, says the law.",
        "  + You escape on 9, says the law.",
        "  - It is easy.",
        "  + It is hard.",
        "  - Who: You; Needs: 7",
        "  + Who: You; Needs: 9",
    ]
    assert lines[7:] == ["  changed: Chart: Odds", "  - Who: 1; Need: 7", "  + Who: 1; Need: 9"]
    assert total == "The edit to the rules changed 5 sentences and figures, in 1 chapter."


def test_an_editions_note_and_reasons_are_markdown(tmp_path):
    small_book(tmp_path, {"index": "# Home\n"})
    (tmp_path / "house-rules.toml").write_text(chase(value=9))
    first = next_edition([], "1", "", book(chase()))
    second = next_edition([first], "2", "**Harder** <i>now</i>", book(chase(value=9)))
    (tmp_path / "editions").mkdir()
    for each in first, replace(second, why={"chase.escape_on": "It was *too* easy."}):
        (tmp_path / "editions" / each.file_name).write_text(edition_toml(each), encoding="utf-8")
    ((_, values, _),) = History(Project.find(start=tmp_path)).extra_pages()
    assert "<strong>Harder</strong> &lt;i&gt;now" in values["history"]
    assert "It was <em>too</em> easy." in values["history"]


def test_a_changed_figure_is_listed_once_and_with_its_headings(tmp_path):
    code = """from witless_widgets.dice import mechanic
@mechanic("d10", outcomes=["Caught", "Away"])
def run(total, rules):
    return "Away" if total >= rules.chase.escape_on else "Caught"
run.roller()"""
    small_book(tmp_path, {"index": "# Chases\n" + cell(code)})
    (tmp_path / "house-rules.toml").write_text(chase(value=9))
    (table,) = under_house_rules(Project.find(start=tmp_path), "chase.escape_on = 7", ["chase"])
    before = [was for was, _ in table.rows]
    assert sum("comes up" in each for each in before) == 1
    assert "Outcome: Away; Chance: 40.0%" in before
