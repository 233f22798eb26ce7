"""Charts as plain plotly figure dicts, so that no page has to import plotly.py. Each has a table view."""

import json
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape, unescape
from typing import Any

from witless.rules.model import deep_merge
from witless.stats import percent
from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.parts import fold, table

Trace = dict[str, Any]

# Each series has a colour and a second signal: a dash and symbol, or a hatching.
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")
_HATCHES = ("", "/", ".", "\\", "x", "-")
# The plot's background in plotly.py's default template.
_DEFAULT_GROUND = "#E5ECF6"


def _trace(kind: str, name: str, x: Iterable[Any], y: Iterable[Any], extra: Mapping[str, Any]) -> Trace:
    def numbers(values: Iterable[Any]) -> list[Any]:
        return [float(value) if isinstance(value, Fraction) else value for value in values]

    return {"type": kind, "name": name, "x": numbers(x), "y": numbers(y), **extra}


def bar(name: str, x: Iterable[Any], y: Iterable[Any], **extra: Any) -> Trace:
    """Make a series of bars. `extra` is plotly's; with `orientation="h"` the categories are `y`."""
    return _trace("bar", name, x, y, extra)


def line(name: str, x: Iterable[Any], y: Iterable[Any], **extra: Any) -> Trace:
    return _trace("scatter", name, x, y, {"mode": "lines+markers", **extra})


def _escaped(value: Any) -> Any:
    """Escape labels, since plotly reads tags in them and a user may have typed them."""
    if isinstance(value, list):
        return [_escaped(item) for item in value]
    return escape(value, quote=False) if isinstance(value, str) else value


def _styled(trace: Trace, number: int) -> Trace:
    turn = number % len(_DASHES)
    colour = f"var(--w-series-{turn + 1})"
    if trace["type"] == "bar":
        hatch = {"shape": _HATCHES[turn], "fillmode": "overlay", "fgcolor": "var(--w-surface)", "size": 7}
        style = {"marker": {"color": colour, "pattern": hatch}, "cliponaxis": False}
    else:
        style = {
            "line": {"color": colour, "dash": _DASHES[turn], "width": 2.5},
            "marker": {"color": colour, "symbol": _SYMBOLS[turn], "size": 7},
        }
    labels = {key: _escaped(trace[key]) for key in ("name", "x", "y", "text") if key in trace}
    return deep_merge(style, trace | labels)


def _table_of(title: str, traces: tuple[Trace, ...], axis: str, across: bool, as_percent: bool) -> Html:
    def cell(value: Any) -> str:
        if value is None:
            return "–"
        return percent(value) if as_percent else f"{value:.2f}" if isinstance(value, float) else str(value)

    keys, values = ("y", "x") if across else ("x", "y")
    series = [dict(zip(trace[keys], trace[values], strict=True)) for trace in traces]
    names = dict.fromkeys(name for each in series for name in each)
    rows = [[name, *(cell(each.get(name)) for each in series)] for name in names]
    return table([axis or "Case", *(trace["name"] for trace in traces)], rows, title)


def _plot(title: str, figure: Mapping[str, Any], table_view: Html | None, height: int) -> Html:
    canvas = tag(
        "div",
        class_="w-plot",
        style=f"height:{height}px",
        # A designer's figure has buttons inside it.
        role="group" if "config" in figure else "img",
        aria_label=f"Chart: {title}",
        data_figure=json.dumps(figure, separators=(",", ":")),
    )
    caption = tag("figcaption", title) if title else None
    return tag(
        "figure", caption, canvas, table_view and fold("Show as a table", table_view), class_="w-chart"
    )


def _title_of(part: Mapping[str, Any]) -> str:
    """Return a title and its subtitle, without the tags that plotly reads in them."""
    title = part.get("title", "")
    lines = (
        (title.get("text"), title.get("subtitle", {}).get("text")) if isinstance(title, Mapping) else [title]
    )
    text = " · ".join(map(str, filter(None, lines)))
    return unescape(re.sub(r"</?[a-z][^<>]*>", "", re.sub(r"<br ?/?>", " ", text)))


def _is_series(trace: Trace) -> bool:
    x, y = trace.get("x"), trace.get("y")
    pairs = isinstance(x, list) and isinstance(y, list) and len(x) == len(y) and "z" not in trace
    return pairs and not any(isinstance(value, list) for value in trace["x"])


def figure_markup(figure: Mapping[str, Any]) -> Html:
    """Draw any plotly figure, given as a dict, in the book's look unless it has chosen another.

    Series of x and y get a table view.
    """
    layout = dict(figure.get("layout", {}))
    template = layout.get("template") or {}
    own_look = bool(template) and template.get("layout", {}).get("plot_bgcolor") != _DEFAULT_GROUND
    # Frames, buttons and sliders may change the title and the values, so both are left to plotly.
    moves = bool(figure.get("frames") or layout.get("updatemenus") or layout.get("sliders"))
    title = "" if moves else _title_of({"title": layout.pop("title", "")})
    series = tuple(
        {"name": f"Series {number}", **trace}
        for number, trace in enumerate(figure["data"], 1)
        if _is_series(trace)
    )
    axis = _title_of(layout.get("xaxis", {}))
    view = (
        _table_of(title or "The chart's values", series, axis, False, False) if series and not moves else None
    )
    whole = {"config": {}, **figure, "layout": layout, "ownLook": own_look}
    return _plot(title, whole, view, layout.get("height", 450 if moves or own_look else 360))


def chart(
    title: str,
    *traces: Trace,
    x: str = "",
    y: str = "",
    as_percent: bool = False,
    layout: Mapping[str, Any] | None = None,
    table_view: Html | None = None,
    height: int = 300,
) -> Html:
    """Draw a chart whose `title` states its point. `x` and `y` name the axes; `layout` is plotly's."""
    across = any(trace.get("orientation") == "h" for trace in traces)
    names, values = ("yaxis", "xaxis") if across else ("xaxis", "yaxis")
    frame: dict[str, Any] = {
        "xaxis": {"title": {"text": _escaped(x)}},
        "yaxis": {"title": {"text": _escaped(y)}},
        "showlegend": len(traces) > 1,
    }
    frame[values] |= {"tickformat": ".2~%", "hoverformat": ".1%"} if as_percent else {"hoverformat": ".2~f"}
    frame[names] |= {"showgrid": False} | ({"autorange": "reversed"} if across else {})
    numeric = all(isinstance(each, int | float) for trace in traces for each in trace["x"])
    if as_percent and numeric and not across and "ticktext" not in (layout or {}).get("xaxis", {}):
        # The labels' size is known, so plotly need not measure them and draw again at each move of a slider.
        for axis in "xaxis", "yaxis":
            frame[axis] |= {"automargin": False, "ticklabeloverflow": "allow", "tickangle": 0}
        frame["margin"] = {"l": 74 if y else 52, "b": 50 if x else 26}
    figure = {
        "data": [_styled(trace, number) for number, trace in enumerate(traces)],
        "layout": deep_merge(frame, layout or {}),
    }
    view = table_view or _table_of(title, traces, y if across else x, across, as_percent)
    return _plot(title, figure, view, height)
