import pytest

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.bake.baking import bake_all, rewrite
from witless_widgets.site.source import wheels
from witless_widgets.site.source.chapter import snippets_of
from witless_widgets.site.source.project import Project

ROLLER = "from witless_widgets.minion import AttackRoller\nAttackRoller()"


def baked(folder, text):
    return bake_all(Project.find(start=small_book(folder, {"index": text})))["index"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_thing", "No module named 'no_such_thing'.*packages.txt"),
        ("def f(:", "not valid Python"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_what_cannot_run_fails_with_its_chapter_line_and_remedy(tmp_path, source, words):
    with pytest.raises(WitlessError, match=rf"^book/index.md, line 7: .*{words}"):
        baked(tmp_path, "# Title\n" + cell(f"x = 1\n{source}", "remove-input") + cell(ROLLER))


def test_widgets_whose_script_the_site_lacks_are_refused(tmp_path):
    with pytest.raises(WitlessError, match=r"line 4: .*no script.*bqplot.*anywidget"):
        baked(tmp_path, "# T\n" + cell("import ipywidgets\nipywidgets.DOMWidget(_view_module='bqplot')"))


def test_no_host_is_told_to_install_anything(tmp_path):
    chapter = baked(tmp_path, "# T\n" + cell(f"%pip install -q icepool\nif 1:\n    !pip install x\n{ROLLER}"))
    assert chapter.cells[0]["source"] == f"pass\nif 1:\n    pass\n{ROLLER}"


def test_any_import_will_do_where_the_browser_never_needs_it(tmp_path):
    assert baked(tmp_path, "# T\n" + cell("import yaml, socket")).libraries == []
    optional = cell("try:\n    import yaml\nexcept ImportError:\n    pass")
    assert baked(tmp_path, "# T\n" + optional + cell(ROLLER)).cells


def test_a_listed_package_is_known_by_its_module_and_a_bad_list_by_its_line(tmp_path, monkeypatch):
    text = "# T\n" + cell("import yaml") + cell(ROLLER)
    monkeypatch.setattr(wheels, "has_wheel", lambda _: True)
    (tmp_path / "packages.txt").write_text("# For foes\r\nPyYAML >= 6\r\n", encoding="utf-8-sig")
    assert "yaml" in baked(tmp_path, text).libraries
    (tmp_path / "packages.txt").write_text("icepool\nicepool, numpy\n")
    with pytest.raises(WitlessError, match=r"^packages.txt, line 2: .*one package a line"):
        baked(tmp_path, text)


def test_files_are_utf8_whatever_the_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "POSIX")
    monkeypatch.setenv("PYTHONUTF8", "0")
    small_book(tmp_path, {"index": ""})
    (tmp_path / "book" / "names.txt").write_text("Zoë", encoding="utf-8")
    assert "Zoë" in baked(tmp_path, "# T\n" + cell("open('names.txt').read()")).outputs[0]


def test_a_semicolon_hides_the_last_value_even_before_a_comment(tmp_path):
    outputs = baked(tmp_path, "# T\n" + cell("'é';  # quiet") + cell("1  # loud;")).outputs
    assert [bool(output) for output in outputs] == [False, True]


def test_prose_quotes_rules_and_results_but_not_examples(tmp_path):
    (tmp_path / "house-rules.toml").write_text("[minion]\nsuccess_on = 9")
    text = (
        "# T\n"
        + cell("from witless_widgets import rule\nx = '<b>'")
        + "{eval}`rule('minion.success_on')` {eval}`x` `` {eval}`no` ``\n\n```md\n{eval}`no`\n```\n"
    )
    assert baked(tmp_path, text).outputs[1:] == [
        '<span class="w-quote">9</span>',
        '<span class="w-quote">&lt;b&gt;</span>',
    ]


def test_a_misspelt_rule_in_prose_is_found_by_its_line(tmp_path):
    with pytest.raises(WitlessError, match=r"line 7: Unknown rule.*'minion.success_on'"):
        baked(
            tmp_path,
            "# T\n" + cell("from witless_widgets import rule") + "\n{eval}`rule('minion.sucess_on')`",
        )


def test_the_browser_skips_build_only_cells_and_pages_without_widgets(tmp_path):
    slow = cell("import yaml", "build-only")
    assert [each["source"] for each in baked(tmp_path, "# T\n" + slow + cell(ROLLER)).cells] == [ROLLER]
    assert baked(tmp_path, "# T\n" + cell("x = 1")).cells == []


def test_a_widget_may_not_lean_on_a_build_only_cell(tmp_path):
    with pytest.raises(WitlessError, match="n comes from a build-only cell"):
        baked(tmp_path, "# T\n" + cell("n = 3", "build-only") + cell(ROLLER.replace("()", "(dice=n)")))


def test_what_a_build_only_cell_feeds_keeps_its_built_result(tmp_path):
    slow = cell("n = 3\nrolls.append(n)", "build-only")
    text = "# T\n" + cell("rolls = []") + slow + cell("n + 1") + cell("len(rolls)") + cell(ROLLER)
    cells = {each["source"]: each["checksum"] for each in baked(tmp_path, text).cells}
    assert list(cells) == ["rolls = []", "len(rolls)", ROLLER]
    assert cells["len(rolls)"] is None


def test_kept_results_give_way_to_a_changed_module_or_rules_file(tmp_path):
    text = (
        "# T\n"
        + cell("import mine\nfrom witless_widgets import rule")
        + "{eval}`mine.N` {eval}`rule('minion.wounds')`"
    )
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
    (tmp_path / "book" / "aa.py").write_text("import socket")
    with pytest.raises(WitlessError, match=r"^book/aa.py, line 1: A widget needs socket"):
        baked(tmp_path, "# T\n" + cell("import zz") + cell(ROLLER.replace("()", "(seed=zz and 1)")))


def test_text_follows_house_rules_unless_it_needs_what_the_browser_skips(tmp_path):
    small_book(tmp_path, {"index": ""})
    (tmp_path / "house-rules.toml").write_text("minion.success_on = 9")
    module = "from witless_widgets import book_rules\nRULES = book_rules().minion"
    (tmp_path / "book" / "mine.py").write_text(module)
    quotes = (
        "RULES.wounds",
        "RULES.success_on",
        "slow",
        "len(rolls)",
        "yaml.__name__",
        "1 // (RULES.wounds - 4)",
    )
    chapter = baked(
        tmp_path,
        "# T\n\n{eval}`'before the rules'`\n"
        + cell("from mine import RULES\nrolls = []", "remove-cell", "text-only")
        + cell("slow = 1\nrolls.append(6)", "remove-cell", "build-only")
        + cell("import yaml", "remove-cell")
        + " ".join(f"{{eval}}`{each}`" for each in quotes),
    )
    assert (chapter.plan.following, chapter.plan.measured) == ([4, 5, 9], [6, 7, 8])
    news = rewrite(Project.find(start=tmp_path), {"index": chapter}, "minion.wounds = 4")
    told = [each.get("markup") or each.get("failed") for each in news]
    assert told == ['<span class="w-quote">4</span>', None, True]


@pytest.mark.parametrize(
    ("options", "tags"),
    [
        (":name: remove-input-demo\n", ()),
        (':tags: ["remove-input", not-build-only]\n\n', ("not-build-only", "remove-input")),
        (":tags: remove-input\n", ("remove-input",)),
        ("---\nname: build-only\ntags:\n  - show-input\n---\n\n", ("show-input",)),
    ],
)
def test_only_a_cells_tags_are_its_tags(options, tags):
    (step,) = snippets_of(f"# T\n```{{code-cell}} ipython3\n{options}x = 1\n\nx\n\n```\n")
    assert (step.tags, step.source, step.line) == (tags, "x = 1\n\nx", 3 + options.count("\n"))


@pytest.mark.parametrize("options", [":tags: [remove-cell", ":tags: 3", ":just words"])
def test_options_that_cannot_be_read_are_refused_and_not_ignored(tmp_path, options):
    with pytest.raises(WitlessError, match=r"^book/index.md, line 2: This cell's options"):
        baked(tmp_path, f"# T\n```{{code-cell}}\n{options}\nsecret = 1\n```\n")
