"""Each reliance of the site on what a package does not promise. A failure names what an upgrade broke."""

import inspect
from importlib.metadata import distribution

import pytest

from witless_widgets.site.ship.assets import node_modules


def script(path):
    return (node_modules() / path).read_text("utf-8")


def test_anywidget_gives_up_after_the_two_seconds_that_our_script_lengthens():
    bundle = distribution("anywidget").locate_file("anywidget/nbextension/index.js").read_text("utf-8")
    assert "AbortSignal.timeout(2e3)" in bundle or "AbortSignal.timeout(2000)" in bundle


@pytest.mark.parametrize("name", ["_makeSnapshot", "_loadSnapshot", "makeMemorySnapshot"])
def test_pyodide_has_the_private_names_that_snapshots_use(name):
    assert name in script("pyodide/pyodide.d.ts") + script("pyodide/pyodide.mjs") + script(
        "pyodide/pyodide.asm.mjs"
    )


def test_pyodide_marks_an_error_that_has_crashed_it():
    assert ".pyodide_fatal_error=" in script("pyodide/pyodide.asm.mjs")


@pytest.mark.parametrize("name", ['"growMemory"', ".usedBytes", ".contents"])
def test_emscripten_has_what_larger_snapshots_and_lazy_files_use(name):
    assert name in script("pyodide/pyodide.asm.mjs")


def test_ipywidgets_controls_look_for_a_typesetter_on_the_managers_rendermime():
    assert "_rendermime" in script("@jupyter-widgets/controls/lib/widget_description.js")


def test_an_output_widget_captures_only_while_the_shells_kernel_has_a_parent():
    from ipywidgets import Output

    assert "get_parent" in inspect.getsource(Output.__enter__)


def test_plotly_names_a_figure_widgets_traces_with_the_uuid_module_of_its_validators(monkeypatch):
    import plotly.graph_objects as go
    from _plotly_utils import basevalidators

    from witless_widgets.site.runtime.cells import number_traces

    monkeypatch.setattr(basevalidators, "uuid", basevalidators.uuid)
    number_traces(basevalidators)
    assert go.FigureWidget(go.Bar()).data[0].uid.startswith("trace-")


def test_myst_reads_its_settings_from_the_environment_and_leaves_slugs_on_the_document():
    from myst_parser.mdit_to_docutils import base
    from myst_parser.parsers.sphinx_ import MystParser

    assert "env.myst_config" in inspect.getsource(MystParser.parse)
    assert "document.myst_slugs" in inspect.getsource(base)


def test_sphinxs_own_search_is_switched_by_an_attribute_of_its_builder():
    from sphinx.builders.html import StandaloneHTMLBuilder

    assert StandaloneHTMLBuilder.search is True
