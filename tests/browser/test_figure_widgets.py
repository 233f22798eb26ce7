"""Plotly's own figures and widgets, on the site and in Voilà."""

import pytest

from tests.books import cell, plain_host, small_book
from tests.commands import serving
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

TABS = """import ipywidgets as w, plotly.graph_objects as go
w.Tab([go.FigureWidget(go.Bar(y=[1, 2, 3])), go.FigureWidget(go.Bar(y=[3, 2, 1]))], titles=["Axe", "Bow"])"""
BOTH_FIT_THE_BOOK = """() => {
    const style = getComputedStyle(document.querySelector("article"));
    const colour = style.getPropertyValue("--w-series-1").trim();
    const shown = [...document.querySelectorAll(".js-plotly-plot")].filter((figure) => figure.clientWidth);
    return shown.length === 2 && shown.every((figure) => figure._fullData?.[0].marker.color === colour
        && Math.round(figure._fullLayout.width) === figure.clientWidth && figure.clientWidth < 360);
}"""


@pytest.mark.parametrize("host", ["site", "voila"])
def test_figures_take_the_books_colours_and_fit_a_phone_even_in_a_second_tab(visit, tmp_path, host):
    def look(url, address):
        with visit(url).open(address, 360) as page:
            page.get_by_role("tab", name="Bow").click()
            for _ in "light", "dark":
                page.wait_for_function(BOTH_FIT_THE_BOOK)
                page.get_by_role("button", name="Switch between light and dark").click()

    small_book(tmp_path, {"index": "# Figures\n" + cell(TABS) + cell("go.Figure(go.Bar(y=[2, 1]))")})
    if host == "site":
        with plain_host(build(Project.find(start=tmp_path))) as url:
            look(url, "index")
    else:
        with serving("apps", "--preheat", 0, cwd=tmp_path) as (url, _):
            look(url, f"{url}voila/render/index.ipynb")
