"""The site as Jupyter Book's own command builds it."""

import subprocess
import sys

import nbformat

from tests.books import cell, plain_host, small_book
from tests.browser import samples
from tests.browser.reader import Widget
from tests.browser.test_offline import wait_until_cached


def jupyter_book(folder):
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    arguments = ["build", "book", "--config", "jupyter_book_config.yml"]
    return subprocess.run([*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


def test_jupyter_book_builds_the_live_site_whose_pictures_work_offline(visit, tmp_path):
    book = tmp_path / "book"
    small_book(
        tmp_path, {"index": "# Home\n" + cell("1 / 0"), "in/the maps": samples.add_pictures(book / "in")}
    )
    failed = jupyter_book(tmp_path)
    assert failed.returncode == 2
    assert failed.stderr.startswith("book/index.md, line 4: ZeroDivisionError")

    (book / "index.md").unlink()
    cells = [nbformat.v4.new_markdown_cell("# Home"), nbformat.v4.new_code_cell(samples.EXPLORE)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), book / "index.ipynb")
    built = jupyter_book(tmp_path)
    assert (built.returncode, built.stderr) == (0, "")

    def use(reader):
        explorer = Widget(reader.open("index"), "Explorer")
        explorer.set("n", 5)
        assert "Cube: 125" in explorer.text
        page = reader.open("in/the maps")
        samples.assert_pictures_show(page, "article")
        samples.assert_downloads_arrive(page)
        return page

    with plain_host(book / "_build" / "html") as url:
        reader = visit(url, service_workers="allow")
        wait_until_cached(use(reader), book / "_build" / "html")
    reader.context.new_cdp_session(reader.context.pages[0]).send("Network.clearBrowserCache")
    use(reader)
