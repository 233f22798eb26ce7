"""The directives and roles of Jupyter Book's manual, on the site, in Voilà and on paper."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.books import ROOT, plain_host
from tests.browser.reader import Reader, Widget, axe_findings, sideways_scroll
from tests.commands import serving
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = shutil.copytree(
        Path(__file__).parent / "manual_book", tmp_path_factory.mktemp("manual") / "book"
    )
    shutil.copy(ROOT / "jupyter_book_config.yml", folder)
    return folder


@pytest.fixture(scope="module")
def on_site(browser, book):
    with plain_host(build(Project.find(start=book))) as url:
        reader = Reader(browser, url)
        yield reader
        reader.close()
    assert reader.problems == []


@pytest.fixture(scope="module", params=["site", "voila"])
def open_chapter(request, browser, book):
    if request.param == "site":
        yield request.getfixturevalue("on_site").open
        return
    with serving("apps", "--preheat", 0, cwd=book) as (url, _):
        reader = Reader(browser, url)
        yield lambda name: reader.open(f"{url}voila/render/{name}.ipynb")
        reader.close()


def style(locator, name):
    return locator.first.evaluate("(each, name) => getComputedStyle(each)[name]", name)


def test_a_figures_picture_is_centred_over_its_caption(open_chapter):
    middle = "each => (box => box.left + box.width / 2)(each.getBoundingClientRect())"
    with open_chapter("results") as page:
        for figure in page.locator("#cellar"), page.locator("#fig-attic"):
            assert figure.locator("img").evaluate(middle) == pytest.approx(figure.evaluate(middle), abs=1)


def test_core_directives_look_like_what_they_are(open_chapter):
    with open_chapter("core") as page:
        answer = page.get_by_text("The answer is a candle.")
        expect(answer).to_be_hidden()
        page.get_by_text("Answer to the riddle").click()
        expect(answer).to_be_visible()
        kinds = "note", "warning", "danger", "tip", "seealso"
        assert len({style(page.locator(f".admonition.{kind}"), "backgroundColor") for kind in kinds}) == 5
        assert [
            style(page.get_by_role("cell", name=name, exact=True).last, "textAlign") for name in "ab1"
        ] == [
            "left",
            "center",
            "right",
        ]
        body = style(page.locator("section > p"), "fontFamily")
        assert body not in [
            style(page.locator(each), "fontFamily") for each in ("figcaption", "aside.sidebar")
        ]
        assert style(page.locator(".footnote-reference"), "verticalAlign") == "super"
        assert style(page.locator(".linenos"), "marginRight") != "0px"


def test_widgets_work_in_a_tab_and_a_dropdown_beside_a_cell_that_no_browser_can_run(open_chapter):
    with open_chapter("cells") as page:
        expect(page.locator(".output", has_text="From a thread")).to_be_visible()
        expect(page.locator("article")).to_contain_text(
            "gives 3.5, or 3.456, beside 42 gold, in glued words."
        )
        page.locator(".sd-tab-label", has_text="Odds").click()
        odds = Widget(page, "Explorer")
        odds.set("dice", 3)
        expect(odds.host).to_contain_text("At most 18")
        page.get_by_text("A slider").click()
        page.locator(".noUi-handle").press("ArrowRight")
        expect(page.locator(".widget-readout")).to_have_text("3")
        expect(page.locator(".widget-output :is(.katex, mjx-container)")).to_be_visible()
        assert page.locator(".cell-failure").count() == 0


def test_aligned_equations_have_rows_and_labelled_ones_have_numbers(open_chapter):
    with open_chapter("maths") as page:
        shown = " ".join(page.locator(".katex-html, .eqno").all_inner_texts())
        assert not re.search(r"[&\\]", shown)
        assert re.findall(r"\(\d\)", shown) == ["(1)", "(2)", "(7)", "(1)", "(3)"]
        assert page.locator("#equation-two mtr").count() == 2
        expect(page.get_by_role("link", name="(2)")).to_be_visible()
        page.wait_for_function(
            "[...document.fonts].some(f => f.family.includes('KaTeX') && f.status == 'loaded')"
        )


def test_a_glued_figure_is_drawn_in_its_place(open_chapter):
    with open_chapter("glued") as page:
        expect(page.locator("figure .point")).to_have_count(2)
        expect(page.locator("figcaption")).to_contain_text("Damage by weapon.")


def test_a_label_keeps_the_spaces_around_its_maths(on_site):
    with on_site.open("label-maths") as page:
        expect(page.locator(".widget-label .katex")).to_have_count(2)
        assert page.locator(".widget-label").inner_text().startswith("Roll ")


@pytest.mark.parametrize("name", ["core", "design", "more", "maths"])
def test_a_page_suits_a_phone_in_the_dark(on_site, name):
    with on_site.open(name, 360, dark=True) as page:
        assert (sideways_scroll(page), axe_findings(page, ["color-contrast"])) == (0, [])


def test_a_page_that_uses_none_of_it_fetches_none_of_it(on_site):
    with on_site.open("wide") as page:
        fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert [url for url in fetched if re.search("design|_optional", url)] == []


def test_paper_has_every_column_tab_and_fold(on_site):
    with on_site.open("wide") as page:
        page.set_viewport_size({"width": 680, "height": 800})
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        last = page.get_by_text("END5").bounding_box()
        assert last["x"] + last["width"] <= 680
    with on_site.open("print") as page:
        page.wait_for_selector("#paper-orders[data-pages]")
        page.emulate_media(media="print")
        for words in "Swing the axe.", "Loose the arrow.", "The butler did it.", "The answer is a candle.":
            expect(page.get_by_text(words)).to_be_visible()
        last, sheet = page.get_by_text("END5").bounding_box(), page.locator(".sheet").first.bounding_box()
        assert last["x"] + last["width"] <= sheet["x"] + sheet["width"]


def test_a5_sheets_are_the_pages_that_are_printed_and_hold_no_dead_controls(on_site):
    with on_site.open("print") as page:
        page.get_by_label("Paper").select_option("A5")
        sheets = int(page.wait_for_selector("#paper-orders[data-pages]").get_attribute("data-pages"))
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/MediaBox \[0 0 4(?:19|20)[\d.]* 59[45]", pdf)) == sheets
        page.emulate_media(media="print")
        expect(page.locator(".sheet .w-slider .w-reading")).to_be_visible()
        expect(page.locator(".sheet .w-slider input")).to_be_hidden()
