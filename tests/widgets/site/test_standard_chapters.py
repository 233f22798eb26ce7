"""Chapters as Jupyter Book's manual teaches them. tests/browser/test_directives.py has their looks."""

import shutil
from importlib.resources import files

import pytest

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.build import check, write_pages
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.chapter import title_of
from witless_widgets.site.source.project import Project


def test_the_book_that_jupyter_book_creates_builds_unedited(tmp_path):
    pytest.importorskip("matplotlib")
    small_book(tmp_path, {"index": ""})
    shutil.copytree(files("jupyter_book") / "book_template", tmp_path / "book", dirs_exist_ok=True)
    site = write_pages(BakedBook.whole(Project.find(start=tmp_path), text_only=True), tmp_path / "out")
    intro, text, notebook = (
        (site / f"{name}.html").read_text("utf-8") for name in ("intro", "markdown", "notebooks")
    )
    assert 'href="markdown-notebooks.html"' in intro
    assert "Holdgraf" in text
    assert "data:image/png" in notebook
    assert 'class="katex"' in notebook


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fine $x$.\n\nMisspelt $\\fracc{1}{2}$.", r"line 5: This maths cannot be read.*\\fracc"),
        ("$$\n\\frac{1\n$$", "line 3: This maths cannot be read"),
        ("{glue:text}`gold`", "line 3: Nothing is glued as gold"),
        (
            cell("import ipywidgets, myst_nb\nmyst_nb.glue('w', ipywidgets.Button())"),
            "line 6: glue takes text and figures",
        ),
    ],
)
def test_a_mistake_is_named_by_its_line(tmp_path, text, message):
    with pytest.raises(WitlessError, match=f"^book/index.md, {message}"):
        check(Project.find(start=small_book(tmp_path, {"index": f"# T\n\n{text}\n"})))


def test_a_hidden_mark_leaves_no_gap(tmp_path):
    (tmp_path / "house-rules.toml").write_text("show_marks = false")
    mark = "{eval}`mark('minion.wounds')`"
    text = "# T\n" + cell("from witless_widgets import mark") + f"\nRoll {mark}. Then\n{mark}, stop.\n"
    baked_book = BakedBook.whole(Project.find(start=small_book(tmp_path, {"index": text})), text_only=True)
    page = (write_pages(baked_book, tmp_path / "out") / "index.html").read_text("utf-8")
    assert "Roll. Then, stop." in page


COMMENTED = """# Tides <!-- KRAKEN -->

<!-- KRAKEN

KRAKEN -->
% KRAKEN

Roll <!-- KRAKEN --> twice, and type `<!-- this -->`.

<div title="<!-- a title -->">Low<!-- KRAKEN --></div>

<script>const open = "<!--", close = "-->";</script>

```{glossary}
ebb
  Going out. <!-- KRAKEN -->
```

## Online <!-- KRAKEN -->

<!-- not on paper -->
"""


@pytest.mark.parametrize("text_only", [True, False])
def test_comments_are_not_published(tmp_path, text_only):
    (tmp_path / "house-rules.toml").write_text("games = []")
    project = Project.find(start=small_book(tmp_path, {"index": "# Home\n", "tides": COMMENTED}))
    site = write_pages(BakedBook.whole(project, text_only=text_only), tmp_path / "out")
    files = [path for path in site.rglob("*") if path.is_file() and "_runtime" not in path.parts]
    assert [path.name for path in files if b"kraken" in path.read_bytes().lower()] == []
    assert title_of(COMMENTED) == "Tides"
    page = (site / "tides.html").read_text("utf-8")
    for kept in "<!-- not on paper -->", "&lt;!--", '"<!-- a title -->"', '"<!--", close = "-->"':
        assert kept in page


def test_a_file_outside_the_contents_is_said_to_stay_private(tmp_path):
    small_book(tmp_path, {"index": "# Home\n"})
    (tmp_path / "book" / "notes.md").write_text("# Mine\n")
    remark = Project.find(start=tmp_path).left_out["notes"]
    assert "stays private" in remark and "To publish it, add `- file: notes`" in remark
