"""What a designer writes in a chapter, on the static site and while watching."""

from playwright.sync_api import expect

from tests.books import cell, plain_host, small_book
from tests.browser.reader import PATIENCE, Widget, axe_findings, live
from tests.commands import serving
from witless_widgets.site.build import build
from witless_widgets.site.project import Project

ORDINARY = """import ipywidgets as widgets
from witless_widgets.minion import AttackRoller

slider, label = widgets.IntSlider(2, description="Number"), widgets.Label("Square: 4")
slider.observe(lambda change: setattr(label, "value", f"Square: {change.new ** 2}"), "value")
add, box = widgets.Button(description="Add", icon="plus"), widgets.VBox()
add.on_click(lambda _: setattr(box, "children", [*box.children, widgets.HTML(f"Row {len(box.children)}")]))
widgets.VBox([slider, label, add, box, AttackRoller(show=["dice"], more=False).widget])"""

LINKED_FIGURE = """import ipywidgets as widgets
import plotly.graph_objects as go

go.Figure(go.Heatmap(z=[[1, 2], [3, 4]])).show()
figure = go.FigureWidget(go.Bar(y=[1, 2]))
grow = widgets.Button(description="Grow")
grow.on_click(lambda _: figure.data[0].update(y=[1, 2, 3]))
widgets.VBox([grow, figure])"""


def test_ordinary_widgets_and_plotly_figures_work_and_plotly_loads_only_where_imported(visit, tmp_path):
    small_book(
        tmp_path, {"index": "# Widgets\n" + cell(ORDINARY), "figure": "# Figure\n" + cell(LINKED_FIGURE)}
    )
    with plain_host(build(Project.find(start=tmp_path))) as url:
        reader = visit(url)
        requests = []
        reader.context.on("request", lambda request: requests.append(request.url))
        page = reader.open("index", dark=True, wait=False)
        slider = page.get_by_role("slider", name="Number")
        slider.press("ArrowRight")
        live(page)
        expect(page.get_by_text("Square: 9", exact=True)).to_be_visible(timeout=PATIENCE)
        for square in 16, 25, 36:
            slider.press("ArrowRight")
            expect(page.get_by_text(f"Square: {square}", exact=True)).to_be_visible(timeout=PATIENCE)
        page.get_by_role("button", name="Add").dblclick()
        expect(page.get_by_text("Row 1", exact=True)).to_be_visible(timeout=PATIENCE)
        roller = Widget(page, "AttackRoller")
        roller.set("dice", 0)
        assert "hits 0.0%" in roller.text
        assert axe_findings(page) == []
        assert any("ipywidgets.zip" in address for address in requests)
        assert not any("plotly" in address for address in requests)

        page = reader.open("figure")
        expect(page.locator(".w-plot .hm image")).to_have_count(1, timeout=PATIENCE)
        page.get_by_role("button", name="Grow").click()
        expect(page.locator(".ipywidget .bars .point")).to_have_count(3, timeout=PATIENCE)
        page.close()


def test_watching_reloads_on_a_save_and_shows_an_error_over_the_last_good_page(visit, tmp_path):
    small_book(tmp_path, {"index": "# Home\n\nSucceed on {rule}`minion.success_on`.\n"})
    chapter = tmp_path / "book" / "index.md"
    with serving("read", "--watch", cwd=tmp_path) as (url, _):
        page = visit(url).open(url)
        article, error = page.locator("article"), page.locator("#build-error")
        expect(article).to_contain_text("Succeed on 6.")
        (tmp_path / "house-rules.toml").write_text("[minion]\nsuccess_on = 8\n")
        expect(article).to_contain_text("Succeed on 8.", timeout=PATIENCE)
        chapter.write_text("# Home\n\nNow {eval}`1 / 0`.\n")
        expect(error).to_contain_text("book/index.md, line 3: ZeroDivisionError", timeout=PATIENCE)
        page.reload()
        expect(article).to_contain_text("Succeed on 8.")
        chapter.write_text("# Home\n\nNow {eval}`1 + 1`.\n")
        expect(article).to_contain_text("Now 2.", timeout=PATIENCE)
        expect(error).to_be_hidden()
        page.close()
