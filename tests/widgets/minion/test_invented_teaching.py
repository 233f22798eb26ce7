"""Chapters, exercises, lessons and comparisons under invented rules."""

import re
from functools import cache
from random import Random

import pytest

import witless_widgets
from tests.books import ROOT
from tests.minion.invented.helpers import HERE, RULES, invented, only, random_rules
from tests.widgets.helpers import text_of
from tests.widgets.tabs import Browser
from witless import load_rules
from witless.minion.comparison import _attacks
from witless.minion.invented.examples import example_attack
from witless.minion.invented.in_play import rules_in_attack
from witless.rules import rules_toml
from witless_widgets.kit import join
from witless_widgets.lessons import GuidedAttack
from witless_widgets.minion.exercises import KINDS

ALL_TEN = load_rules(HERE / "ten-rules.toml")
HARSH = invented(
    dice={"all": {"cancel": [1, 10]}},
    modifiers={
        "few": {"name": "Few", "change": "attack_dice", "by": -9},
        "many": {"name": "Many", "change": "defense_dice", "by": 3},
    },
)
CHAPTERS = "dice", "attack", "damage", "wounds", "ranks", "turns", "complications", "abilities"


@cache
def chapter_parts(name):
    """The code of each cell that runs for a reader, and each quoted value, in order."""
    text = (ROOT / "book" / "minion" / f"{name}.md").read_text(encoding="utf-8")
    found = re.findall(r"```\{code-cell\}[^\n]*\n(.*?)\n```|\{eval\}`(.*?)`", text, re.S)
    return [
        re.sub(r"^:.*\n", "", cell, flags=re.M) or value for cell, value in found if "build-only" not in cell
    ]


@pytest.mark.parametrize("rules", [ALL_TEN, HARSH], ids=["ten", "harsh"])
@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_runs_and_lists_the_rules_that_touch_it(name, rules, monkeypatch):
    monkeypatch.setattr(witless_widgets, "book_rules", lambda: rules)
    names = {}
    for code in chapter_parts(name):
        exec(code, names)
    (call,) = [code.splitlines()[-1] for code in chapter_parts(name) if "invented_rules(" in code]
    touching = [rule for rule in rules.invented_rules() if name in rule.topics]
    assert touching or rules is HARSH
    assert all(rule.sentence in text_of(eval(call, names)) for rule in touching)


@pytest.mark.parametrize("kind", KINDS)
def test_every_exercise_can_be_answered_under_invented_rules(kind):
    for rules in ALL_TEN, HARSH, *map(random_rules, range(4)):
        case = KINDS[kind](rules, Random(1))
        if case is None:
            assert rules is HARSH
            continue
        for question in filter(None, [case.question, *(step.question for step in case.steps)]):
            assert set(question.right) <= set(question.options)


def test_an_exercise_shows_the_rule_that_changes_its_answer():
    seen = set()
    for seed in range(12):
        plain, desperate = (KINDS["last-wound"](rules, Random(seed)) for rules in (RULES, only("desperate")))
        assert int(desperate.question.right[0]) == int(plain.question.right[0]) + 2
        assert "2 more dice" in desperate.facts["Desperate"]
        assert "Desperate gives +2." in desperate.steps[-1].reason
        case = KINDS["successes"](invented(dice={"test": {"cancel": [1, 2]}}), Random(seed))
        faces = [int(face) for face in re.findall(r">(\d+)</text>", join(case.facts["Her roll"]))]
        assert int(case.question.right[0]) == max(0, sum((face >= 6) - (face <= 2) for face in faces))
        seen.add(case.facts["Cancelling 1s and 2s"])
    assert seen == {"On tests, each 1 or 2 cancels a success."}


def test_a_lesson_names_the_invented_rule_that_it_leaves_out():
    tab = Browser({"rules": rules_toml(only("desperate"))}).open(GuidedAttack)
    assert "Desperate: in yours, but not here" in tab.text


@pytest.mark.parametrize("rules", [ALL_TEN, *map(random_rules, range(8))])
def test_every_rule_of_an_attack_has_an_example_to_which_it_applies(rules):
    for rule in rules.invented_rules():
        if rule.key.startswith("minion.modifiers") or rules.value(rule.key).when:
            attack = example_attack(rules, rule.key)
            assert rule in rules_in_attack(attack, rules) if attack else "triggers" in rule.key


@pytest.mark.parametrize("key", ["steady-aim", "desperate", "weak-spot", "on-fire", "glancing-shot"])
def test_a_comparison_shows_an_attack_that_the_rule_changes(key):
    (rule,) = only(key).invented_rules()
    change = _attacks(RULES, only(key)).cases[f"Where {rule.name} applies"]["wounds"]
    assert abs(change.after - change.before) > 0.05
