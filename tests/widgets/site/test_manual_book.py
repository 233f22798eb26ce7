"""The built HTML of the book that holds the directives, roles and cell options of Jupyter Book's manual."""

import shutil

import pytest
from bs4 import BeautifulSoup

from tests.books import ROOT, small_book
from witless import WitlessError
from witless_widgets.site.build import check, write_pages
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.project import Project


def pages_of(folder):
    site = write_pages(BakedBook.whole(Project.find(start=folder), text_only=True), folder / "out")
    return {path.stem: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in site.glob("*.html")}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/browser/manual_book", tmp_path_factory.mktemp("manual") / "book")
    shutil.copy(ROOT / "jupyter_book_config.yml", folder)
    return pages_of(folder)


def links(page):
    return {each.text: each["href"] for each in page.select("a[href]")}


def test_a_cell_takes_image_options(pages):
    picture = pages["results"].select_one("#upper img")
    assert (picture["alt"], picture["class"]) == ('The "upper" floor', ["framed", "faded"])
    assert [each["style"] for each in pages["results"].select("div[style]")] == [
        "--image-width: 120px; --image-align: center",
        "--image-height: 40px; --image-scale: 50%",
        "--image-width: 50%",
    ]


def test_evaluated_and_glued_figures_have_captions_numbers_and_options(pages):
    cellar, attic = (pages["results"].find("figure", id=name) for name in ("cellar", "fig-attic"))
    assert (cellar.img["alt"], attic.img["alt"], attic["style"]) == (
        "The cellar",
        "The attic",
        "width: 300px",
    )
    assert "A cellar of 9 rooms." in cellar.figcaption.text
    assert "An attic of 9 rooms." in attic.figcaption.text
    assert links(pages["results"])[cellar.select_one(".caption-number").text.strip()] == "#cellar"
    assert pages["results"].select("td .glued img")


def test_cell_tags_fold_move_and_remove_results(pages):
    page = pages["results"]
    for place, tag in ("section >", "hide-input"), (".fold", "hide-cell"), (".margin", "margin"):
        assert f"RESULT OF {tag.upper()}\n" in [each.text for each in page.select(f"{place} .output")]
    assert "OUTPUT_SCROLL" in page.select_one(".scroll-output").text
    assert "RESULT OF REMOVE" not in page.text
    assert "import Image" not in page.text
    assert page.select_one(".raised").text.startswith("SyntaxError")


def test_references_find_their_targets(pages):
    found = links(pages["references"])
    assert {
        "the index": "genindex.html",
        "candles": "#candles",
        "Map 9, The vault.": "#vault",
        "a picture": "#bare-map",
        "Tabs and cards": "design.html",
        "the rest": "more.html#the-rest",
        "(1)": "#equation-doubled",
    }.items() <= found.items()
    assert pages["references"].select_one(".citation .label").text == "[W1]"


def test_blocks_and_substitutions_are_shown(pages):
    page = pages["references"]
    assert "Here comes an orc." in page.select_one(".admonition.warning").text
    assert "Then an ogre follows." in page.text
    assert page.select_one("div.admonition.tip .admonition-title strong").text == "HTML"
    assert page.select_one("details.tip summary").text == "A folded tip"
    assert page.select(".margin .note") and page.select(".sd-col-4") and page.select("a.stretched-link")
    assert "under the mat" not in page.text


def test_the_index_lists_entries_and_glossary_terms(pages):
    found = links(pages["genindex"])
    assert (found["candles"], found["Soak"]) == ("references.html#candles", "more.html#term-Soak")
    assert "see also light" in pages["genindex"].text


def test_a_link_to_the_index_is_enough_to_get_one(tmp_path):
    pages = pages_of(small_book(tmp_path, {"index": "# Home\n\n{index}`rope` is in [](genindex).\n"}))
    assert links(pages["genindex"])["rope"] == "index.html#index-0"


def test_image_options_without_names_are_refused(tmp_path):
    text = "# T\n\n```{code-cell}\n:mystnb: {image: wide}\n1\n```\n"
    with pytest.raises(WitlessError, match="line 3: Give this cell's image options by name"):
        check(Project.find(start=small_book(tmp_path, {"index": text})))
