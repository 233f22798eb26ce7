"""The pieces that widgets and chapters are assembled from."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal

from witless_widgets.kit.html import Child, Html, classes, tag

Tone = Literal["info", "good", "bad", "warn"]


def does(action: str, *arguments: object) -> dict[str, object]:
    """Return the attribute that makes an element call one of its panel's actions."""
    return {"data_do": json.dumps([action, *arguments])}


def button(
    label: Child,
    action: str,
    *arguments: object,
    primary: bool = False,
    repeats: bool = False,
    **attributes: object,
) -> Html:
    """Draw a button that calls an action. Only one that `repeats` takes a quick second press."""
    style = classes("w-button", primary and "w-primary", str(attributes.pop("class_", "")))
    wiring = does(action, *arguments) | {"data_repeats": repeats}
    return tag("button", label, type="button", class_=style, **wiring, **attributes)


def close_button(action: str) -> Html:
    return tag("button", "×", type="button", class_="w-close", aria_label="Dismiss", **does(action))


def upload(label: str, action: str, accept: str, *, raw: bool = False, multiple: bool = False) -> Html:
    """Draw a file chooser that calls `action(name, text)` or, with `raw`, `action(name, bytes)`.

    With `multiple`, the reader may choose several files, and the action is called for each.
    """
    chooser = tag(
        "input",
        type="file",
        accept=accept,
        multiple=multiple,
        class_="w-hidden",
        data_raw=raw,
        **does(action),
    )
    return tag("label", label, chooser, class_="w-button")


def form(action: str, *children: Child, submit: str, key: object = None) -> Html:
    """Draw a form that calls `action({name: text})`. What was typed stays until `key` changes."""
    send = tag("button", submit, type="submit", class_="w-button w-primary")
    return tag("form", children, send, class_="w-form", novalidate=True, data_key=key, **does(action))


def row(*children: Child) -> Html:
    """Lay things out side by side, wrapping on a narrow screen."""
    return tag("div", children, class_="w-row")


def stack(*children: Child) -> Html:
    return tag("div", children, class_="w-stack")


def columns(*children: Child) -> Html:
    """Lay things out in equal columns, which fall one under another on a narrow screen."""
    return tag("div", children, class_="w-columns")


def screen(name: str) -> Html:
    """Name what a panel is showing. When a press changes it, the reader is taken to the panel's top."""
    return tag("span", data_screen=name, hidden=True)


def in_view(*key: object) -> dict[str, object]:
    """Return the attribute that scrolls an element into view when a press adds it, or changes its `key`."""
    return {"data_in_view": " ".join(map(str, key))}


def heading(text: Child) -> Html:
    return tag("p", text, class_="w-heading")


def hint(*children: Child) -> Html:
    return tag("p", children, class_="w-hint")


def notice(*children: Child, tone: Tone = "info") -> Html:
    return tag("div", children, class_=f"w-notice w-{tone}")


def stat(label: Child, value: Child, detail: Child = None) -> Html:
    """Draw a headline figure. Put several in `stats`."""
    small = tag("span", detail, class_="w-stat-detail") if detail else None
    return tag("div", tag("span", label, class_="w-stat-label"), tag("strong", value), small, class_="w-stat")


def stats(*children: Child) -> Html:
    return tag("div", children, class_="w-stats")


def fold(summary: Child, *children: Child, key: object = None, opened: bool = False) -> Html:
    """Draw a collapsible section. It stays as the reader leaves it, until `key` changes."""
    body = tag("div", children, class_="w-stack")
    return tag("details", tag("summary", summary), body, class_="w-fold", open=opened, data_key=key)


def table(
    headers: Sequence[Child], rows: Iterable[Sequence[Child]], caption: str, *, text: bool = False
) -> Html:
    """Draw a table whose first column names each row. Cells align as numbers unless it holds `text`."""
    head = tag("tr", (tag("th", header, scope="col") for header in headers))
    body = (tag("tr", tag("th", first, scope="row"), (tag("td", c) for c in rest)) for first, *rest in rows)
    grid = tag(
        "table",
        tag("caption", caption),
        tag("thead", head),
        tag("tbody", body),
        class_=classes("w-table", text and "w-text"),
    )
    return tag("div", grid, class_="w-scroll", tabindex=0, role="group", aria_label=caption)
