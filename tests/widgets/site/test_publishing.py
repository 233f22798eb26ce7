"""What a site holds of its book's files and code, and what it keeps private."""

import html
import json

import pytest

from tests.books import cell, small_book
from witless import WitlessError
from witless_widgets.site.build import build, check
from witless_widgets.site.source.project import Project

PUBLIC = {
    "read.csv",
    "on-a-click.txt",
    "foes/orc.yaml",
    "tools/__init__.py",
    "tools/late.py",
    "picture.svg",
    "handout.html",
    "in-handout.png",
    "sheet.pdf",
    "_static/own.css",
    "_static/paper.png",
    "listed/deep/a.txt",
}
PRIVATE = {
    "gm-notes.docx",
    "index.md.bak",
    "draft.md",
    "foes/orc.yaml.bak",
    "tools/plot.py",
    "built-from.csv",
    "commented-out.png",
    "in-hidden-output.png",
    "_static/own.css.bak",
}
TEXTS = {
    "tools/__init__.py": "def late():\n    from . import late\n",
    "handout.html": "<img src=in-handout.png>",
    "_static/own.css": "body { background: url('paper.png') }",
}
WIDGET = """import os, pathlib, tools
from witless_widgets import explore
open("read" + ".csv").read()
foes = list(pathlib.Path("foes").glob("*.yaml"))
explore(lambda more=False: more and open("on-a-click.txt").read())"""
CHAPTERS = {
    "index": "# Home\n\n![A map](picture.svg) [Sheet](sheet.pdf) <a href='handout.html'>Handout</a>\n\n"
    + "<!-- <img src='commented-out.png'> -->\n"
    + cell("killer = 'HIDDEN-SLOW' + open('built-from.csv').read()", "remove-cell", "build-only")
    + cell("print('<img src=\"in-hidden' + '-output.png\">')", "remove-cell")
    + cell(WIDGET)
    + cell("len(killer)", "build-only"),
    "still": "# Still\n"
    + cell("twist = 'HIDDEN-UNUSED'", "remove-cell")
    + cell("import os\nprint('HIDDEN-INPUT'[:0])", "remove-input", "remove-output")
    + cell("sides = len('needed by the editor')", "remove-cell")
    + cell("import os\nsides + len(os.listdir('foes'))"),
}


def with_setting(folder, line):
    with (folder / "jupyter_book_config.yml").open("a") as config:
        config.write(f"    {line}\n")
    return Project.find(start=folder)


def everything_in(site):
    return b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())


def test_a_site_holds_and_lists_only_what_its_chapters_use(tmp_path, capsys):
    small_book(tmp_path, CHAPTERS)
    for name in PUBLIC | PRIVATE:
        (tmp_path / "book" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "book" / name).write_text(f"{TEXTS.get(name, '')}\n# holds {name}.\n")
    site = build(with_setting(tmp_path, "witless_publish: [listed]"))

    published, said = everything_in(site), capsys.readouterr().err
    assert {name for name in PUBLIC | PRIVATE if f"# holds {name}.\n".encode() in published} == PUBLIC
    assert {line.strip() for line in said.splitlines() if line.startswith("  ")} == PUBLIC
    assert "book/still.md lists the folder book/foes" in said
    assert b"HIDDEN-" not in published
    editable = json.loads((site / "_code" / "still.json").read_text())["cells"]
    assert [each["number"] for each in editable] == [2, 3]
    assert not (site / "objects.inv").exists()

    notices = html.unescape((site / "licence-notices.html").read_text("utf-8"))
    for name in (
        "pyodide",
        "CPython",
        "@codemirror/view",
        "minisearch",
        "plotly.js",
        "inter",
        "source-serif-4",
    ):
        assert name in notices
    for text in (
        "Mozilla Public License Version 2.0",
        "PSF LICENSE AGREEMENT",
        "Marijn Haverbeke",
        "SIL OPEN FONT LICENSE",
        "The Witless contributors",
    ):
        assert text in notices
    assert "no licence file" not in notices
    assert 'href="licence-notices.html"' in (site / "index.html").read_text("utf-8")


def test_a_file_leaves_the_site_with_its_last_link(tmp_path):
    links = "![Map](map.svg) [Notes](notes.txt) <img src='raw.png'>"
    small_book(tmp_path, {"index": f"# Home\n\n{links}\n"})
    for name in "map.svg", "notes.txt", "raw.png":
        (tmp_path / "book" / name).write_text("THE-TWIST")
    assert everything_in(build(Project.find(start=tmp_path))).count(b"THE-TWIST") == 3
    small_book(tmp_path, {"index": "# Home\n"})
    assert b"THE-TWIST" not in everything_in(build(Project.find(start=tmp_path)))


@pytest.mark.parametrize("entry", ["[fose/*.yaml]", "../jupyter_book_config.yml", "index.md", "{a: b}"])
def test_a_listed_name_that_matches_no_file_is_refused(tmp_path, entry):
    small_book(tmp_path, {"index": "# Home\n"})
    with pytest.raises(WitlessError, match=r"witless_publish lists .* matches no file"):
        check(with_setting(tmp_path, f"witless_publish: {entry}"))
