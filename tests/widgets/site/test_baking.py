import pytest

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.baking import bake_all
from witless_widgets.site.project import Project

ROLLER = "from witless_widgets.minion import AttackRoller\nAttackRoller()"


def baked(folder, text):
    return bake_all(Project.find(start=small_book(folder, {"index": text})))["index"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import numpy as np", "does not ship numpy.*build-only"),
        ("import plotly.express as px", "does not ship plotly.express.*graph_objects"),
        ("import tkinter", "does not ship tkinter"),
        ("%matplotlib inline", "Magics.*plain Python"),
        ("files = !ls", "Magics and shell"),
        ("from ipywidgets import Output", "Output needs a kernel.*explore"),
        ("import ipywidgets as w; w.interact(abs, x=1)", "interact needs a kernel.*explore"),
        ("def f(:", "not valid Python"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_what_cannot_run_fails_with_its_chapter_line_and_remedy(tmp_path, source, words):
    with pytest.raises(WitlessError, match=rf"^book/index.md, line 7: .*{words}"):
        baked(tmp_path, "# Title\n" + cell(f"x = 1\n{source}", "remove-input"))


def test_an_output_widget_is_found_however_it_was_made(tmp_path):
    with pytest.raises(WitlessError, match="line 4: Output needs a kernel"):
        baked(tmp_path, "# Title\n" + cell("from ipywidgets import *\nVBox([Output()])"))


def test_prose_quotes_rules_and_results_but_not_examples(tmp_path):
    (tmp_path / "house-rules.toml").write_text("[minion]\nsuccess_on = 9")
    text = (
        "# T\n"
        + cell("x = '<b>'")
        + "{rule}`minion.success_on` {eval}`x` `` {eval}`no` ``\n\n```md\n{eval}`no`\n```\n"
    )
    assert baked(tmp_path, text).outputs[1:] == [
        '<span class="w-quote">9</span>',
        '<span class="w-quote">&lt;b&gt;</span>',
    ]


def test_a_misspelt_rule_in_prose_is_found_by_its_line(tmp_path):
    with pytest.raises(WitlessError, match=r"line 3: Unknown rule.*'minion.success_on'"):
        baked(tmp_path, "# T\n\n{rule}`minion.sucess_on`")


def test_the_browser_skips_build_only_cells_and_pages_without_widgets(tmp_path):
    slow = cell("import yaml", "build-only")
    assert [each["source"] for each in baked(tmp_path, "# T\n" + slow + cell(ROLLER)).cells] == [ROLLER]
    assert baked(tmp_path, "# T\n" + cell("x = 1")).cells == []


def test_a_widget_may_not_lean_on_a_build_only_cell(tmp_path):
    with pytest.raises(WitlessError, match="n comes from a build-only cell"):
        baked(tmp_path, "# T\n" + cell("n = 3", "build-only") + cell(ROLLER.replace("()", "(dice=n)")))


def test_kept_results_give_way_to_a_changed_module_or_rules_file(tmp_path):
    text = "# T\n" + cell("import mine") + "{eval}`mine.N` {rule}`minion.wounds`"
    small_book(tmp_path, {"index": text})

    def quoted(module, rules):
        (tmp_path / "book" / "mine.py").write_text(module)
        (tmp_path / "house-rules.toml").write_text(rules)
        return [output.split(">")[1].split("<")[0] for output in baked(tmp_path, text).outputs[1:]]

    assert quoted("N = 1", "") == ["1", "10"]
    assert quoted("N = 22", "") == ["22", "10"]
    assert quoted("N = 22", "minion.wounds = 12") == ["22", "12"]


def test_kept_results_give_way_to_any_changed_data_file(tmp_path):
    text = "# T\n\n{eval}`open('notes.dat').read()`"
    small_book(tmp_path, {"index": text})
    for notes in "first", "second":
        (tmp_path / "book" / "notes.dat").write_text(notes)
        assert notes in baked(tmp_path, text).outputs[0]


def test_an_unshipped_import_is_found_behind_other_modules(tmp_path):
    small_book(tmp_path, {"index": ""})
    (tmp_path / "book" / "zz.py").write_text("import aa", encoding="utf-8-sig")
    (tmp_path / "book" / "aa.py").write_text("import yaml")
    with pytest.raises(WitlessError, match=r"^book/aa.py, line 1: The site does not ship yaml"):
        baked(tmp_path, "# T\n" + cell("import zz"))
