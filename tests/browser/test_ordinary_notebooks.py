"""What designers write in any notebook. The site and Voilà must show the same after the same clicks."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import ipywidgets
import pytest
from playwright.sync_api import expect

from tests.books import ROOT, plain_host
from tests.browser.reader import (
    Reader,
    Widget,
    at_rest,
    axe_findings,
    sideways_scroll,
    until,
    wait_for_snapshot,
)
from tests.commands import serving
from witless_widgets.site.bake.baking import bake
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

BOOK = Path(__file__).parent / "ordinary_book"

# Charts are compared by their data. The two hosts typeset maths differently, and only the site shows code.
WORDS = """() => {
    const left = "details.code, .w-chart, .js-plotly-plot, .math, mjx-container, .MathJax, .headerlink";
    const text = document.querySelector("article");
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    const words = [];
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (!parent.closest(left) && parent.checkVisibility()) words.push(walker.currentNode.data);
    }
    return words.join(" ").split(/\\s+/).filter(Boolean);
}"""
CHARTS = """() => [...document.querySelectorAll(".js-plotly-plot")].map(
    (plot) => (plot.data ?? []).map(({type, x, y, z}) => [type, x, y, z].filter(Boolean)))"""
MATHS = ".katex, mjx-container"


def see(page, *texts):
    for text in texts:
        shown = page.locator(":not(details.code *)").and_(page.get_by_text(text)).filter(visible=True)
        shown.first.wait_for()


def charts_come_to(page, expected):
    page.wait_for_function(
        f"(expected) => JSON.stringify(({CHARTS})()) === JSON.stringify(expected)", arg=expected
    )


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def use_index(page):
    see(page, "True 4", "bold")
    heat = [["heatmap", [[1, 2], [3, 4]]]]
    charts_come_to(page, [[["bar", ["a", "b"], [1, 1]]], heat])
    page.locator(".updatemenu-button").click()
    charts_come_to(page, [[["bar", ["a", "b"], [3, 8]]], heat])
    for drawn in ".hm image", "svg[width='40'] circle":
        expect(page.locator(drawn)).to_have_count(1)
    assert page.locator(".js-plotly-plot").nth(1).bounding_box()["height"] == 640


def use_widgets(page):
    def field(kind):
        return page.locator(f".{kind} :is(input, textarea, select)").first

    for kind, value in {
        "IntSlider": "3",
        "FloatSlider": "0.75",
        "FloatLogSlider": "100.0",
        "IntRangeSlider": "(2, 7)",
        "FloatRangeSlider": "(2.0, 6.5)",
        "SelectionSlider": "medium",
    }.items():
        page.locator(f".{kind} [role=slider]").last.press("ArrowRight")
        see(page, f"{kind} is {value}")
    page.locator(".SelectionRangeSlider [role=slider]").last.press("ArrowLeft")
    see(page, "SelectionRangeSlider is ('small', 'medium')")
    for kind, (typed, value) in {
        "IntText": ("12", "12"),
        "FloatText": ("1.5", "1.5"),
        "BoundedIntText": ("12", "9"),
        "BoundedFloatText": ("2.5", "2.5"),
        "Text": ("Zoë <b>", "Zoë <b>"),
        "Textarea": ("notes", "notes"),
        "Password": ("word", "word"),
        "Combobox": ("large", "large"),
        "ColorPicker": ("red", "red"),
        "DatePicker": ("2026-03-04", "2026-03-04"),
        "TimePicker": ("19:30", "19:30:00"),
        "DatetimePicker": ("2026-03-04T19:30", "2026-03-04 19:30:00"),
        "NaiveDatetimePicker": ("2026-03-05T19:30", "2026-03-05 19:30:00"),
        "TagsInput": ("orc", "['orc']"),
        "ColorsInput": ("blue", "['blue']"),
        "IntsInput": ("4", "[4]"),
        "FloatsInput": ("0.5", "[0.5]"),
    }.items():
        box = page.locator(f".{kind} :is(input, textarea):not([type=color])").first
        box.fill(typed)
        box.press("Enter") if kind.endswith("Input") else box.blur()
        see(page, f"{kind} is {value}")
    for kind, value in {"Dropdown": "large", "Select": "large", "SelectMultiple": "('large',)"}.items():
        field(kind).select_option(label="large")
        see(page, f"{kind} is {value}")
    for kind, part, value in [
        ("Checkbox", " input", "True"),
        ("ToggleButton", "", "True"),
        ("RadioButtons", " input", "large"),
        ("ToggleButtons", " button", "large"),
        ("Play", " button:first-child", "2"),
    ]:
        page.locator(f".{kind}{part}").last.click()
        see(page, f"{kind} is {value}")
    with page.expect_file_chooser() as chooser:
        page.locator(".FileUpload").click()
    chooser.value.set_files({"name": "orc.txt", "mimeType": "text/plain", "buffer": "Zoë".encode()})
    see(page, "FileUpload is orc.txt: Zoë")

    page.get_by_role("button", name="Press").dblclick()
    see(page, "Presses: 2", "Row 2", "Pressed")
    page.locator(".widget-htmlmath").locator(MATHS).first.wait_for()
    for nth in 0, 1:
        expect(page.locator(".progress-bar").nth(nth)).to_have_attribute("style", re.compile("width: 50%"))
    page.get_by_text("Second tab", exact=True).click()
    page.get_by_text("A fold", exact=True).click()
    page.get_by_label("Stack").select_option(label="Over")
    see(page, "Tab B", "Fold A", "Stack B", "Grid B", "In an app layout", "In two by two", "Connect gamepad")
    page.wait_for_function("document.querySelector('img.widget-image')?.naturalWidth")
    expect(page.locator("audio, video")).to_have_count(2)
    assert page.get_by_role("button", name="Closed").count() == 0


def use_outputs(page):
    see(page, "Square: 4", "In the open 1.0", "Captured at the start", "'Updated'", "ValueError")
    page.get_by_role("slider").first.press("ArrowRight")
    page.get_by_label("name").fill("troll")
    press(page, "Run Interact")
    page.get_by_label("odd").select_option(label="3")
    see(page, "Square: 9", "'TROLL'", "Scaled: 21")
    page.get_by_label("cover").check()
    see(page, "division by zero")
    page.get_by_label("cover").uncheck()
    see(page, "In the open")
    press(page, "Show")
    see(page, "Printed first", "From a script")
    press(page, "Clear")
    page.get_by_text("From a script", exact=True).wait_for(state="detached")
    press(page, "Show")
    see(
        page,
        "Some HTML",
        "From a bundle",
        "'Shown by itself'",
        "{'b': {2}, 'a': 1}",
        "A widget inside",
        "Orc",
    )
    roller = Widget(page, "AttackRoller")
    roller.set("dice", 0)
    see(page, "hits 0.0%", "From a script")
    page.locator(MATHS).first.wait_for()
    expect(page.locator(".widget-output img[src^='data:image/png']")).to_have_count(1)
    assert not {"Gone", "Captured", "Too"} & set(page.evaluate(WORDS))


def use_figures(page):
    base = [["bar", ["a", "b"], [2, 5]]]
    charts_come_to(page, [base, [["bar", ["c", "d"], [2, 5]]], [["histogram", [0, 1]]]])
    press(page, "Grow")
    page.get_by_role("slider").last.press("ArrowRight")
    charts_come_to(page, [base, [["bar", ["c", "d", "e"], [2, 5, 3]]], [["histogram", [0, 1, 2]]]])
    # A click picks the bar that plotly has seen the mouse over. Its own layer lies above the bars.
    figure = page.locator(".js-plotly-plot").nth(1)
    bar, label = figure.locator(".point").nth(2), figure.locator(".hovertext", has_text="(e, 3)")
    at_rest(page)
    until(page, lambda: bar.hover(force=True) or label.count())
    bar.click(force=True)
    see(page, "Picked ['e']")
    Widget(page, "AttackRoller").set("dice", 0)
    see(page, "hits 0.0%")


def use_files(page):
    see(page, "'Ace'", "Top: King Europe/Oslo 2", "dice: 4")
    Widget(page, "Explorer").set("cards", 2)
    see(page, "Top: King, Queen Europe/Oslo 4", "Mean: 7", "Zoë’s rumour")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = shutil.copytree(BOOK, tmp_path_factory.mktemp("ordinary") / "book")
    shutil.copy(ROOT / "jupyter_book_config.yml", folder)
    return folder


@pytest.fixture(scope="module")
def on_site(browser, book):
    with plain_host(build(Project.find(start=book))) as url:
        reader = Reader(browser, url)
        yield reader
        reader.close()
    assert reader.problems == []


@pytest.fixture(scope="module")
def in_voila(browser, book):
    with serving("apps", "--preheat", 0, cwd=book) as (url, _):
        reader = Reader(browser, url)
        yield reader
        reader.close()


@pytest.mark.parametrize("use", [use_index, use_widgets, use_outputs, use_figures, use_files])
def test_the_site_and_voila_show_the_same_after_the_same_clicks(on_site, in_voila, use):
    def shown(page):
        return page.evaluate(WORDS), page.evaluate(CHARTS)

    name = use.__name__.removeprefix("use_")
    with on_site.open(name) as site:
        use(site)
        with in_voila.open(f"{in_voila.url}voila/render/{name}.ipynb") as app:
            use(app)
            # A kernel's last outputs may still be on their way.
            with suppress(AssertionError):
                until(app, lambda: shown(site) == shown(app))
            assert shown(site) == shown(app)


def test_the_book_holds_every_widget_that_ipywidgets_has(book):
    kinds = {
        name
        for name, kind in vars(ipywidgets).items()
        if isinstance(kind, type) and issubclass(kind, ipywidgets.DOMWidget)
    }
    models = {getattr(ipywidgets, name)._model_name.default_value for name in kinds} - {"DOMWidgetModel"}
    state = bake(Project.find(start=book), "widgets").state["state"]
    assert models - {widget["model_name"] for widget in state.values()} == set()


def test_a_page_fetches_only_the_libraries_that_it_uses(on_site):
    def archives(name):
        with on_site.open(name, wait=False) as page:
            wait_for_snapshot(page)
        return {
            found
            for url in requests
            for found in re.findall(r"_runtime/(?!python-|stdlib-)[\w-]+/(\w+)\.zip", url)
        }

    requests = []
    on_site.context.on("request", lambda request: requests.append(request.url))
    assert archives("index") == archives("failing") == set()
    assert archives("files") == {"icepool", "tzdata"}


def test_a_change_made_before_python_is_up_is_kept_and_the_page_suits_a_phone(on_site):
    held = []
    on_site.context.route("**/worker.js", lambda route: held.append(route), times=1)
    with on_site.open("outputs", 360, dark=True, wait=False) as page:
        see(page, "Square: 4")
        page.get_by_role("slider", name="side").press("ArrowRight")
        until(page, lambda: held).pop().continue_()
        see(page, "Square: 9")
        assert (sideways_scroll(page), axe_findings(page)) == (0, [])


def test_a_cell_that_fails_in_the_browser_says_so_and_harms_only_itself(on_site):
    with on_site.open("failing") as page:
        assert page.locator(".cell-failure").all_inner_texts() == [
            "A cell could not run in this browser: AssertionError: not here. "
            "What it shows here is from when the book was built.",
            "A cell could not run in this browser: AssertionError: hidden.",
        ]
        assert page.locator(".output").first.inner_text() == "'In the browser'"
        Widget(page, "Explorer", 1).set("side", 3)
        see(page, "Area: 9", "because its cell did not run")
