"""File hosts that change, hide or mislabel the site's files, and a neighbour that clears the caches."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.books import cell, plain_host, small_book
from tests.browser.reader import Widget, follow_link
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

READY = "Ready to use offline"
PEEK = """from witless_widgets import explore

def peek(n=1):
    return repr(open("notes.txt" if n == 1 else f"secret{n}.txt", newline="").read())

explore(peek, n=(1, 2))"""


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    chapters = {"index": "# Home\n\n[Sheet](sheet.pdf)\n", "Peek": "# Peek\n" + cell(PEEK)}
    folder = small_book(tmp_path_factory.mktemp("hosted"), chapters)
    for name in "notes.txt", "secret2.txt", "sheet.pdf":
        (folder / "book" / name).write_bytes(b"one\ntwo\nend")
    return build(Project.find(start=folder))


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site")


def test_offline_use_outlasts_a_host_that_rewrites_files_and_a_neighbour_that_clears_caches(visit, copy):
    for path in filter(
        lambda path: path.is_file() and b"\0" not in path.read_bytes()[:8000], copy.rglob("*")
    ):
        data = path.read_bytes().replace(b"\n", b"\r\n")
        if path.suffix == ".html":
            data = re.sub(rb'href="([\w-]+)\.html', lambda link: b'href="' + link[1].lower(), data)
        path.write_bytes(data)
    shutil.rmtree(copy / "_downloads")
    with plain_host(copy) as url:
        reader = visit(url, service_workers="allow")
        page = reader.open("index")
        expect(page.locator("#book-offline")).to_have_text(READY)
        page.evaluate(
            """async () => {
                const line = document.getElementById("book-offline");
                window.states = [];
                const note = () => states.push(line.dataset.state);
                new MutationObserver(note).observe(line, { childList: true });
                await Promise.all((await caches.keys()).map(name => caches.delete(name)));
                dispatchEvent(new Event("focus"));
            }"""
        )
        page.wait_for_function("states.includes('saving')")
        expect(page.locator("#book-offline")).to_have_text(READY)
    follow_link(page.get_by_role("link", name="Peek").first)
    peek = Widget(page, "Explorer")
    peek.set("n", 2)
    expect(peek.host).to_contain_text(re.compile("witless_publish.*secret2.txt"))
    peek.set("n", 1)
    expect(peek.host).to_contain_text(r"one\ntwo\nend")
    visit.close_pages()
    reader.problems[:] = [
        each for each in reader.problems if not re.search("404|ERR_|fetching the script", each)
    ]


@pytest.mark.parametrize(("damage", "cause"), [(None, "answers 404 for"), (b"junk", "is not the one")])
def test_a_copy_that_cannot_be_made_names_the_file(visit, copy, damage, cause):
    (file,) = copy.rglob("editor.js")
    file.write_bytes(damage) if damage else file.unlink()
    with plain_host(copy) as url:
        reader = visit(url, service_workers="allow")
        line = reader.open("index").locator("#book-offline")
        for words in "No offline copy", cause, "editor.js":
            expect(line).to_contain_text(words)
        visit.close_pages()
    reader.problems.clear()


@pytest.mark.parametrize("headers", [{}, {"X-Content-Type-Options": "nosniff"}])
def test_scripts_that_are_served_as_text_are_named_as_that(visit, built, headers):
    with plain_host(built) as url:
        reader = visit(url)
        as_text = headers | {"Content-Type": "text/plain"}
        reader.context.route("**/*.js", lambda route: route.fulfill(response=route.fetch(), headers=as_text))
        failure = reader.open("Peek", wait=False).locator("#book-failure")
        expect(failure).to_contain_text(re.compile(r"serves \w+\.js as text/plain.*text/javascript"))
        # A handler that is still fetching would raise once its page had closed.
        reader.context.unroute_all(behavior="ignoreErrors")
        visit.close_pages()
    reader.problems.clear()
