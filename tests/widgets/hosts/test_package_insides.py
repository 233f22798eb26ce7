"""Each reliance of the hosts on what a package does not promise. A failure names what an upgrade broke."""

import inspect
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def jupyterlab_myst():
    """The script of jupyterlab-myst that defines its Markdown cell."""
    folder = Path(sys.prefix, "share/jupyter/labextensions/jupyterlab-myst/static")
    scripts = (path.read_text("utf-8") for path in folder.glob("*.js"))
    return next(script for script in scripts if "jupyterlab-myst:executor" in script)


@pytest.mark.parametrize(
    "name",
    [
        "get fragmentMDAST()",
        "async render()",
        '"user_expressions"',
        '"inlineExpression"',
        '"myst-RenderedExpression"',
    ],
)
def test_jupyterlab_myst_has_what_our_extension_adapts(jupyterlab_myst, name):
    assert name in jupyterlab_myst


def test_jupyterlab_myst_reads_a_cells_source_before_it_awaits_anything(jupyterlab_myst):
    before_awaiting = jupyterlab_myst.partition("async updateFragmentMDAST(){")[2].partition("await")[0]
    assert "this.model.sharedModel.getSource()" in before_awaiting


@pytest.mark.parametrize("name", ["plotlywidget-after-render", "window.Plotly="])
def test_a_figure_widget_announces_itself_and_its_plotly(name):
    assert name in distribution("plotly").locate_file("plotly/package_data/widgetbundle.js").read_text(
        "utf-8"
    )


def test_voila_hands_out_a_preheated_kernel_by_the_method_that_we_wrap():
    from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
    from voila.voila_kernel_manager import voila_kernel_manager_factory

    manager = voila_kernel_manager_factory(AsyncMappingKernelManager, True, 1)
    assert "return render_task, renderer.rendered_cache, kernel_id" in inspect.getsource(
        manager.get_rendered_notebook
    )
    assert "last_activity" in inspect.getsource(AsyncMappingKernelManager.cull_kernel_if_idle)
    assert {"delay", "notebook_name"} <= inspect.signature(manager.fill_if_needed).parameters.keys()
