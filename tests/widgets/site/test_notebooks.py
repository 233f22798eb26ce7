"""Chapters that are .ipynb files, and what else an author brings from Jupyter."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.build import check, write_pages
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.project import Project


def with_notebook(folder, *cells, entry="chase"):
    small_book(folder, {"index": "# Home\n\n[On](chase.ipynb)\n" + cell("")})
    (folder / "book" / "_toc.yml").write_text(f"format: jb-book\nroot: index\nchapters:\n- file: {entry}\n")
    nbformat.write(new_notebook(cells=list(cells)), folder / "book" / "chase.ipynb")
    return Project.find(start=folder)


def test_a_notebook_is_run_afresh_and_read_as_jupyter_reads_it(tmp_path):
    project = with_notebook(
        tmp_path,
        new_markdown_cell("## The chase\n\n[Down](#Two-Dice), for $5 or $10. ~~No.~~"),
        new_code_cell("print('```', 6 * 7)", outputs=[new_output("stream", text="stale")]),
        new_code_cell("n = 'secret'[:3]", metadata={"tags": ["remove-cell"]}),
        new_code_cell(""),
        new_markdown_cell("#### Two Dice\n\n$\\frac{1}{36}$ and {eval}`n`\n\n```text\nleft open"),
        new_markdown_cell("![A map](attachment:map.png)", attachments={"map.png": {"image/png": "AAAA"}}),
        new_raw_cell("for LaTeX only"),
    )
    site = write_pages(BakedBook.whole(project, text_only=True), tmp_path / "out")
    home, page = ((site / name).read_text("utf-8") for name in ("index.html", "chase.html"))
    assert 'href="chase.html"' in home
    for shown in "``` 42", "$5 or $10", "<s>No.</s>", 'href="#two-dice"', "<mfrac>", ">sec<", "base64,AAAA":
        assert shown in page
    assert [hidden for hidden in ("stale", "secret", "LaTeX") if hidden in page] == []
    assert (home.count("Show the code"), page.count("Show the code")) == (0, 1), (
        "an empty cell leaves nothing"
    )


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (new_code_cell("n = 1\n1 / 0"), "cell 2, line 2: ZeroDivisionError"),
        (new_markdown_cell("One.\n\n[Lost](nowhere.md)"), "cell 2, line 3: .*nowhere"),
    ],
)
def test_a_fault_in_a_notebook_is_found_by_its_cell(tmp_path, faulty, message):
    with pytest.raises(WitlessError, match=f"^book/chase.ipynb, {message}"):
        check(with_notebook(tmp_path, new_markdown_cell("# Chase\n\nText."), faulty))


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [3]}', '{"worksheets": []}'])
def test_a_broken_notebook_gets_one_message(tmp_path, text):
    project = with_notebook(tmp_path)
    (project.book / "chase.ipynb").write_text(text)
    with pytest.raises(WitlessError, match=r"^book/chase.ipynb is not a notebook"):
        check(project)


@pytest.mark.parametrize(("entry", "title"), [("chase", "Text"), ("chase.ipynb", "Notebook")])
def test_of_a_paired_text_and_notebook_one_is_the_chapter(tmp_path, entry, title):
    project = with_notebook(tmp_path, new_markdown_cell("# Notebook"), entry=entry)
    (project.book / "chase.md").write_text("# Text\n")
    site = write_pages(BakedBook.whole(project, text_only=True), tmp_path / "out")
    assert f"<h1>{title}" in (site / "chase.html").read_text("utf-8")


def test_a_chapter_with_no_heading_is_blamed_once_and_by_name(tmp_path):
    small_book(tmp_path, {"index": "# Home\n", "one": "# One\n", "bare": "Only words.\n", "two": "# Two\n"})
    with pytest.raises(WitlessError) as refusal:
        check(Project.find(start=tmp_path))
    assert (
        str(refusal.value)
        == "book/bare.md: This chapter has no heading. Begin it with one, such as `# Chases`."
    )
