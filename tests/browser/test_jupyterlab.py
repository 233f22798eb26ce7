"""The chapters in JupyterLab."""

import os
import shutil
from contextlib import contextmanager

import jupytext
import pytest
from playwright.sync_api import expect

from tests.books import ROOT, cell, excerpt
from tests.browser import samples
from tests.browser.reader import PATIENCE
from tests.commands import eventually, serving
from witless_widgets.site.build import write_pages
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.project import Project

CHAPTERS = os.environ.get("WITLESS_CHAPTERS", "minion/cast").split(",")
HEADER = "---\nkernelspec:\n  display_name: Python 3\n  name: python3\n---\n\n"
HABITS = (
    cell("from fractions import Fraction\nfrom witless_widgets import mark, rule\n\nn = Fraction(1, 3)")
    + "\nFirst {eval}`n`, on {eval}`rule('minion.success_on')` {eval}`mark('minion.success_on')`.\n"
    + cell("n = 'Pru\\'s \"two\"'")
    + "\nIt costs $5 and $20.\n\nOr 3$ and 4$, or \\$1, and not `$6 or $7`.\n"
    + "\nThen {eval}`n`.\n"
)
UNSAVED = ".lm-TabBar-tab.jp-mod-dirty"
PROSE = ":is(p, dt, h1, h2, h3):not(.witless *, .output *, li > p), li:not(.witless *, .output *)"
# JupyterLab takes cells off the page as it draws and scrolls, and values may arrive just then.
QUOTE_AGAIN_OFF_THE_PAGE = """async () => {
  const { widgets } = jupyterapp.shell.currentWidget.content;
  const cell = widgets.find(({ model }) => model.sharedModel.getSource().includes("First {eval}"));
  const prose = cell.node.querySelector(".myst"), parent = prose.parentNode;
  prose.remove();
  cell.restoreExpressionsFromMetadata();
  await new Promise((resolve) => setTimeout(resolve, 500));
  parent.append(prose);
}"""
PASTE_A_PICTURE = """(editor, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "map.gif", { type: "image/gif" }));
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def words(text):
    """The text without its spacing, and with plain quotes."""
    return "".join(text.removesuffix("#").split()).translate(str.maketrans("‘’“”", "''\"\""))


def open_in_lab(reader, name):
    """Open a file in a workspace of its own, and press nothing."""
    workspace = f"/workspaces/{name.replace('/', '-')}/tree/book/{name}.md"
    page = reader.open(reader.url.replace("/tree/book/index.md", workspace))
    expect(page.get_by_text("Python 3 | Idle")).to_be_visible(timeout=PATIENCE)
    return page


def wait_until_run(page):
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    eventually(lambda: all(any(map(str.isdigit, prompt)) for prompt in prompts.all_text_contents()))


def assert_reads_as(page, written):
    """Every sentence of the site's page must come to be in the notebook."""
    parse = (
        "([html, prose]) => [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll(prose)]"
    )
    sentences = page.evaluate(f"{parse}.map(each => each.textContent)", [written.read_text("utf-8"), PROSE])
    assert len(sentences) > 3

    def shown():
        return "".join(page.locator(".jp-MarkdownCell .myst").all_text_contents())

    def missing():
        notebook = words(shown())
        return [sentence for sentence in sentences if words(sentence) not in notebook]

    # A value is blank for an instant whenever its cell is drawn again, so a second look could miss it.
    try:
        eventually(lambda: not missing())
    except AssertionError:
        pytest.fail(f"{missing()} not in: {shown()}")


def save(page):
    with page.expect_response(lambda answer: answer.request.method == "PUT" and "/contents/" in answer.url):
        page.keyboard.press("Control+s")


def test_chapters_read_as_on_the_site_on_opening_and_are_saved_without_litter(visit, tmp_path):
    names = dict.fromkeys(["minion/attack", "reference/glossary", "reference/rulings", *CHAPTERS])
    book = excerpt(tmp_path, [name for name in names if name != "index"]) / "book"
    samples.add_house_rule_and_explorer(tmp_path)
    shutil.copy(ROOT / "book" / "index.md", book)
    (book / "habits.md").write_text(samples.add_pictures(book) + samples.CHOICES + HABITS, "utf-8")
    with (book / "_toc.yml").open("a") as contents:
        contents.write("- file: habits\n")
    (book / "draft.md").write_text(HEADER + "# Draft\n" + cell("open('ran', 'w').close()"), "utf-8")
    site = write_pages(BakedBook.whole(Project.find(start=book), text_only=True), tmp_path / "site")
    (tmp_path / "config").mkdir()
    (tmp_path / "config/jupyter_server_config.json").write_text('{"LabApp": {"expose_app_in_browser": true}}')
    with serving("lab", cwd=book, environment={"JUPYTER_CONFIG_DIR": str(tmp_path / "config")}) as (url, _):
        reader = visit(url)

        @contextmanager
        def chapter(name):
            file = book / f"{name}.md"
            before = file.read_bytes()
            with open_in_lab(reader, name) as page:
                assert_reads_as(page, site / f"{name}.html")
                wait_until_run(page)
                expect(page.locator(UNSAVED)).to_have_count(0)
                save(page)
                assert file.read_bytes() == before
                yield page

        for name in CHAPTERS:
            with chapter(name) as page:
                if name == "minion/cast":
                    label = page.locator(".witless dt", has_text="Weapon").first.bounding_box()
                    assert label["height"] < label["width"]

        with chapter("reference/glossary") as page:
            meaning = page.locator(".myst dt", has_text="Dodge").locator("+ dd")
            expect(meaning).to_contain_text("A defense rolled with Agility.")

        with open_in_lab(reader, "draft") as unlisted, chapter("index") as page:
            assert unlisted.locator(".jp-CodeCell .jp-InputPrompt").all_text_contents() == ["[ ]:"]
            assert not (book / "ran").exists()
            assert page.locator(".three ul").evaluate("list => getComputedStyle(list).display") == "grid"
            fold = page.locator(".w-fold > summary").first
            assert fold.evaluate("fold => getComputedStyle(fold).listStyleType") == "disclosure-closed"

        with chapter("minion/attack") as page:
            page.set_viewport_size({"width": 1280, "height": 4000})
            samples.use_attack_chapter(page, 9)
            page.get_by_role("link", name="Dodge", exact=True).click()
            expect(page.get_by_role("tab", name="glossary.md")).to_be_visible(timeout=PATIENCE)

        before = [each.source for each in jupytext.read(book / "habits.md").cells]
        with chapter("habits") as page:
            page.evaluate(QUOTE_AGAIN_OFF_THE_PAGE)
            assert_reads_as(page, site / "habits.html")
            samples.assert_pictures_show(page, ".myst")
            samples.assert_downloads_arrive(page)
            last = page.locator(".jp-MarkdownCell").last
            last.locator(".myst").dblclick()
            last.locator(".cm-content").click()
            page.keyboard.press("Control+End")
            page.keyboard.insert_text(" Now {eval}`6 * 7`.")
            last.locator(".cm-content").evaluate(PASTE_A_PICTURE, list(samples.PIXEL))
            expect(last.locator(".cm-content")).to_contain_text("attachment:")
            page.keyboard.press("Shift+Enter")
            expect(page.locator(".myst", has_text="Now 42.")).to_be_visible(timeout=PATIENCE)
            expect(page.locator(UNSAVED)).to_have_count(1)
            save(page)
            expect(page.locator(UNSAVED)).to_have_count(0)
        # Shift-Enter on the last cell has added an empty one.
        after = [each.source for each in jupytext.read(book / "habits.md").cells if each.source]
        [picture] = (book / "pictures").iterdir()
        assert picture.read_bytes() == samples.PIXEL
        added = f" Now {{eval}}`6 * 7`.![map.gif](pictures/{picture.name})"
        assert after == [*before[:-1], before[-1] + added]
        assert "user_expressions" not in (book / "habits.md").read_text("utf-8")
        # jupyterlab-myst logs this when it draws a value again.
        reader.problems[:] = [each for each in reader.problems if "layout is already disposed" not in each]
