"""A reader's edited code: what it needs, how it runs, and the chapter that it is saved as."""

import asyncio
import json
import sys

import pytest

from tests.books import small_book
from witless.rules.in_force import book_rules, this_python
from witless_widgets.site.bake.baking import bake_all
from witless_widgets.site.runtime.editor import MOST_CHARACTERS, EditorBridge
from witless_widgets.site.runtime.edits import Cell, as_chapter, needed_by
from witless_widgets.site.source.project import Project


@pytest.mark.parametrize(
    ("above", "is_needed"),
    [
        ("deck = []", True),
        ("def deck(): pass", True),
        ("from cards import *", True),
        ("deck[0] = 1", True),
        ("deck.append(1)", True),
        ("shuffle(deck)\n1", True),
        ("table(deck)", False),
        ("print(deck)\n1", False),
        ("[deck for deck in decks]", False),
        ("def deal():\n    deck = []", False),
        ("hand = []", False),
        ("while True: pass", False),
        ("not Python at all", False),
    ],
)
def test_a_cell_above_runs_first_only_if_it_may_set_a_name_that_is_used(above, is_needed):
    cells = [
        Cell(0, "import random", prepares=True),
        Cell(1, above),
        Cell(2, "hand = deck\nhand"),
        Cell(3, "deck = 1"),
    ]
    assert [cell.number for cell in needed_by([2], cells)] == ([0, 1, 2] if is_needed else [0, 2])


@pytest.fixture
def run(monkeypatch):
    """Runs the last of some cells as the editor's worker does, on a site without IPython."""

    def run(*sources, rules=""):
        async def answer():
            trial.hear(json.dumps({"type": "run", "ticket": 1, "number": len(sources) - 1, "cells": cells}))
            await trial.running

        cells = [{"number": number, "source": source} for number, source in enumerate(sources)]
        with monkeypatch.context() as patch:
            for name, value in (
                ("stdout", sys.stdout),
                ("stderr", sys.stderr),
                ("meta_path", [*sys.meta_path]),
            ):
                patch.setattr(sys, name, value)
            patch.setitem(sys.modules, "myst_nb", None)
            patch.setattr(this_python, "stand_in", None)
            trial = EditorBridge(
                {"archives": {}, "rulesInForce": rules},
                lambda text: sent.append(json.loads(text)),
            )
            asyncio.run(answer())
        return sent[-1]["reply"]

    sent = run.sent = []
    return run


@pytest.mark.parametrize(
    ("sources", "number", "line", "cause"),
    [
        (["x = 1", "x\n\ny"], 1, 3, "NameError"),
        (["\ndef f():\n    return 1 / 0", "f()"], 0, 3, "ZeroDivisionError"),
        (["x = 1", "x\nif x"], 1, 2, "not valid Python"),
        (["input()"], 0, 1, "explore"),
        (["import no_such_thing"], 0, 1, "no module named no_such_thing"),
        (["raise SystemExit"], 0, 1, "SystemExit"),
    ],
)
def test_a_fault_is_told_with_its_cell_and_its_line_there(run, sources, number, line, cause):
    fault = run(*sources)["fault"]
    assert (fault["number"], fault["line"]) == (number, line)
    assert cause in fault["cause"]


def test_any_value_is_shown_as_text_and_only_the_end_of_a_flood_is_kept(run):
    assert "[1, '&lt;b&gt;']" in run("print('above')\nx = 1", "[x, '<b>']")["markup"]
    assert "above" not in run.sent[-1]["reply"]["markup"]
    shown = run("for n in range(20_000): print(n)")["markup"]
    assert "left out" in shown
    assert "19999" in shown
    assert len(shown) < MOST_CHARACTERS + 100
    assert len(run.sent) < 100


def test_edited_code_follows_house_rules_that_can_be_read(run):
    code = "from witless_widgets import book_rules\nbook_rules().minion.wounds"
    for rules, wounds in ("minion.wounds = 13", 13), ("minion.wounds = ", book_rules().minion.wounds):
        reply = run(code, rules=rules)
        assert f">{wounds}<" in reply["markup"]
        assert reply["houseRules"] == (wounds == 13)


def test_a_saved_chapter_builds_whatever_state_the_edits_are_in(tmp_path):
    cells = [
        Cell(0, "from witless_widgets.minion import AttackRoller", prepares=True),
        Cell(1, "slow = 1 / 0"),
        Cell(2, "sides = 6"),
        Cell(3, 'print(sides * 7, """\n```\n""")\nAttackRoller()', edited=True),
        Cell(4, "while True: pass", edited=True, outcome="stopped"),
        Cell(5, "def half(", edited=True),
    ]
    chapter = as_chapter("Dice *and* $5", cells)
    shown = bake_all(Project.find(start=small_book(tmp_path, {"index": chapter})))["index"].outputs
    assert "slow" not in chapter
    assert "while True" in chapter
    assert ">42 \n```" in shown[2]
    assert "SyntaxError" in shown[3]
