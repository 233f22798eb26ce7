"""Renders a notebook's output as HTML, from the richest form that it offers, in JupyterLab's order."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from witless_widgets.kit import Html, join, tag
from witless_widgets.kit.charts import figure_markup
from witless_widgets.site.runtime.outputs import Output, find_widget

PANEL = "application/vnd.witless.panel+json"
EXHIBIT = "application/vnd.witless.html"
WIDGET = "application/vnd.jupyter.widget-view+json"
PLOTLY = "application/vnd.plotly.v1+json"

_MATHS = re.compile(
    r"\$\$(?P<block>.+?)\$\$|\\\[(?P<bracket>.+?)\\\]|(?P<environment>\\begin\{(\w+\*?)\}.+?\\end\{\4\})"
    r"|(?<!\\)\$(?P<inline>[^$]+)\$|\\\((?P<parenthesis>.+?)\\\)",
    re.S,
)


def formula(tex: str, block: bool) -> Html:
    """Return a placeholder that shows `tex` until the build or the page has typeset it."""
    return tag("span", tex, class_="math", data_tex="block" if block else "inline")


def _with_maths(text: str) -> Html:
    """Return plain text as markup, with a placeholder for each formula in it."""
    parts: list[str] = []
    start = 0
    for found in _MATHS.finditer(text):
        kind = found.lastgroup or ""
        parts += text[start : found.start()], formula(found[kind], kind not in ("inline", "parenthesis"))
        start = found.end()
    return join(parts, text[start:])


def _markdown(text: str, _: object) -> Html:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt().enable(["table", "strikethrough"])
    parser.use(amsmath_plugin, renderer=lambda tex: formula(tex, True))
    parser.use(
        dollarmath_plugin,
        allow_digits=False,
        double_inline=True,
        renderer=lambda tex, options: formula(tex, options["display_mode"]),
    )
    return tag("div", Html(parser.render(text)), class_="shown")


def _printed(text: str, kind: str = "") -> Html:
    # A terminal's colours are dropped, and a carriage return starts its line again, as in a progress bar.
    plain = re.sub(r"[^\n]*\r(?=[^\r\n])", "", re.sub(r"\x1b\[[\d;]*[a-zA-Z]", "", text))
    return tag("pre", plain, class_=f"printed {kind}".strip(), tabindex=0)


def _address(kind: str, data: str | bytes) -> str:
    return f"data:{kind};base64,{data.strip() if isinstance(data, str) else base64.b64encode(data).decode()}"


def _picture(kind: str) -> Callable[[Any, Mapping[str, Any]], Html]:
    def draw(data: str | bytes, details: Mapping[str, Any]) -> Html:
        size = {side: details.get(side) for side in ("width", "height")}
        picture = tag("img", src=_address(kind, data), alt=details.get("alt", "A picture"), **size)
        return tag("div", picture, class_="shown")

    return draw


def _script(code: str, _: object) -> Html:
    """Render a JavaScript output, which finds its place on the page as `element`."""
    literal = json.dumps(code).replace("<", "\\u003c")
    call = f'new Function("element", {literal})(document.currentScript.parentElement)'
    return tag("div", tag("script", Html(call)), class_="shown")


def _panel(panel: Mapping[str, str], _: object) -> Html:
    return tag("div", Html(panel["opening"]), class_="w-host", data_panel=panel["key"])


def _widget(view: Mapping[str, str], _: object) -> Html:
    model = view["model_id"]
    return tag("div", class_="ipywidget", data_model=model) if find_widget(model) else Html()


def _pdf(data: str | bytes, _: object) -> Html:
    link = tag("a", "Download the PDF", href=_address("application/pdf", data), download="output.pdf")
    return tag("div", link, class_="shown")


_FORMS: dict[str, Callable[[Any, Mapping[str, Any]], Html]] = {
    PANEL: _panel,
    EXHIBIT: lambda markup, _: Html(markup),
    WIDGET: _widget,
    PLOTLY: lambda figure, _: Html(figure_markup(figure)._repr_html_()),
    "application/json": lambda value, _: _printed(json.dumps(value, indent=2, ensure_ascii=False)),
    "text/html": lambda markup, _: tag("div", Html(markup), class_="shown"),
    "text/markdown": _markdown,
    "text/latex": lambda text, _: tag("div", _with_maths(text), class_="shown"),
    "image/svg+xml": lambda svg, _: tag("div", Html(svg[max(svg.find("<svg"), 0) :]), class_="shown"),
    **{f"image/{kind}": _picture(f"image/{kind}") for kind in ("png", "jpeg", "gif", "webp")},
    "application/pdf": _pdf,
    "application/javascript": _script,
    "text/plain": lambda text, _: _printed(text),
}


def markup(output: Output) -> Html:
    """Render one output in the notebook format."""
    if output["output_type"] == "stream":
        return _printed(output["text"], "" if output["name"] == "stdout" else "warned")
    if output["output_type"] == "error":
        return _printed(f"{output['ename']}: {output['evalue']}", "raised")
    for kind, draw in _FORMS.items():
        if kind in output["data"]:
            details = output.get("metadata") or {}
            return draw(output["data"][kind], details.get(kind) or details)
    return Html()
