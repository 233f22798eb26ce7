"""What JupyterLab's saves do to a chapter's file."""

import asyncio
import base64
import re

import nbformat
import pytest

from tests.books import cell, small_book
from witless_widgets.hosts.contents_manager import Chapters

TEXT = "---\nkernelspec: {name: python3, display_name: Python 3}\n---\n# Title\n\n\n{eval}`n`\n" + cell(
    "n = 1"
)


def run_and_save(file, edit=lambda notebook: None):
    async def session():
        chapters = Chapters(root_dir=str(file.parent))
        notebook = (await chapters.get(file.name, type="notebook"))["content"]
        notebook.metadata["language_info"] = {"name": "python", "version": "3"}
        notebook.cells[0].metadata["user_expressions"] = [{"expression": "n", "result": {}}]
        edit(notebook)
        await chapters.save({"type": "notebook", "content": notebook}, file.name)

    asyncio.run(session())
    return file.read_bytes()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unedited_chapter_keeps_every_byte(tmp_path, line_end):
    (tmp_path / "one.md").write_bytes(before := TEXT.replace("\n", line_end).encode())
    assert run_and_save(tmp_path / "one.md") == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda notebook: notebook.cells[1].update(source="n = 'edited'"),
        lambda notebook: notebook.cells[1].metadata.update(tags=["edited"]),
        lambda notebook: notebook.metadata.kernelspec.update(name="edited"),
    ],
    ids=["source", "tag", "kernel"],
)
def test_an_edit_is_saved_without_the_quoted_values(tmp_path, edit):
    (tmp_path / "one.md").write_text(TEXT)
    saved = run_and_save(tmp_path / "one.md", edit)
    assert b"edited" in saved
    assert b"user_expressions" not in saved


def test_a_notebook_keeps_its_new_outputs(tmp_path):
    cells = [nbformat.v4.new_markdown_cell("# Title"), nbformat.v4.new_code_cell("print(6 * 7)")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "one.ipynb")
    output = nbformat.v4.new_output("stream", text="forty-two")
    assert b"forty-two" in run_and_save(
        tmp_path / "one.ipynb", lambda notebook: notebook.cells[1].outputs.append(output)
    )


@pytest.mark.parametrize("name", ["image.png", "old map.png"])
def test_a_pasted_picture_becomes_a_file_beside_the_chapter(tmp_path, name):
    def paste(notebook):
        notebook.cells[0].source += f"\n\n![The lair](attachment:{name.replace(' ', '%20')})"
        encoded = {"image/png": base64.b64encode(b"a picture").decode()}
        notebook.cells[0]["attachments"] = {name: encoded, "deleted.png": {"image/png": "AAAA"}}

    (tmp_path / "one.md").write_text(TEXT)
    [link] = re.findall(r"!\[The lair\]\((.*)\)", run_and_save(tmp_path / "one.md", paste).decode())
    assert [*(tmp_path / "pictures").iterdir()] == [tmp_path / link]
    assert (tmp_path / link).read_bytes() == b"a picture"


def test_only_what_the_contents_list_is_a_chapter(tmp_path):
    small_book(tmp_path, {"index": TEXT})
    for name in "book/draft.md", "index.md":
        (tmp_path / name).write_text(TEXT)
    manager = Chapters(root_dir=str(tmp_path))
    paths = "book/index.md", "book/draft.md", "index.md"
    found = [asyncio.run(manager.get(path, content=False))["witless_chapter"] for path in paths]
    assert found == [True, False, False]
