"""A site holds only the games of its book, and a page fetches only the packages that it runs."""

import json
import re
import zipfile

from tests.books import plain_host
from tests.browser.reader import wait_for_snapshot
from tests.commands import witless

OF_A_GAME = re.compile(r"witless\w*[./](minion|fights|arena|dungeon|lab)\b")


def test_a_blank_books_site_holds_no_code_of_either_game_and_goes_live(visit, tmp_path):
    witless("new", tmp_path / "chase", "--blank")
    built = witless("build", "--out", tmp_path / "site", cwd=tmp_path / "chase")
    assert built.returncode == 0, built.stderr
    files = [name for path in (tmp_path / "site").rglob("*.zip") for name in zipfile.ZipFile(path).namelist()]
    assert "witless_widgets/kit/panel.pyc" in files
    assert list(filter(OF_A_GAME.match, files)) == []
    (styles,) = (tmp_path / "site").rglob("book.css")
    assert not re.search(r"(?m)^\.[mad]-\w", styles.read_text("utf-8"))
    assert "drama point" not in (tmp_path / "site" / "searchindex.js").read_text("utf-8")
    with plain_host(tmp_path / "site") as url:
        reader, requests = visit(url), []
        reader.context.on("request", lambda request: requests.append(request.url))
        # The front page has a dice mechanic, whose odds need icepool.
        for name, libraries in ("workshop/house-rules", set()), ("index", {"icepool.zip"}):
            wait_for_snapshot(page := reader.open(name))
            assert page.locator(".cell-failure").count() == 0
            archives = [each for each in requests if each.endswith(".zip") and "/python-" not in each]
            assert {each.rpartition("/")[2] for each in archives} == libraries
        visit.close_pages()


def test_the_front_page_fetches_only_its_own_game_and_all_of_that_ahead(reader):
    requests = []
    reader.context.on("request", lambda request: requests.append(request.url))
    page = reader.open("index")
    wait_for_snapshot(page)
    fetched = {name for url in requests for name in re.findall(r"([\w.]+)\.zip$", url)}
    named = json.loads(page.text_content("#witless-page"))["code"]
    assert fetched == {"stdlib", "start", *named}
    assert {found[1] for found in map(OF_A_GAME.match, fetched) if found} == {"minion"}
