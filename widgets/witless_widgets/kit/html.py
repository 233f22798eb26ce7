"""Markup in which text stays text: anything that is not already `Html` is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import Any, TypeAlias

_VOID = frozenset({"br", "col", "hr", "img", "input", "wbr"})


class Html(str):
    """Finished markup. As the last value of a chapter's cell, it is shown."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return f'<div class="witless w-exhibit">{self}</div>'

    def _repr_mimebundle_(self, **_: object) -> Any:
        # A kernel's page has neither our styles nor our charts until a widget brings them.
        from witless_widgets.kit.surface import Surface

        return Surface(self._repr_html_())._repr_mimebundle_()


Child: TypeAlias = "str | int | float | Iterable[Child] | None"


def join(*children: Child) -> Html:
    """The children in a row. `None` and `False` are left out, and nested lists are flattened."""
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child, quote=False))
        elif child is None or child is False:
            continue
        elif isinstance(child, Iterable):
            parts.append(join(*child))
        else:
            parts.append(escape(str(child)))
    return Html("".join(parts))


def tag(element: str, /, *children: Child, **attributes: object) -> Html:
    """An HTML or SVG element. `class_` is `class`, `aria_label` is `aria-label`, and `None` is left out."""
    opening = element
    for key, value in attributes.items():
        name = key.rstrip("_").replace("_", "-")
        if isinstance(value, bool) and name.startswith("aria-"):
            value = str(value).lower()
        if value is True:
            opening += f" {name}"
        elif value is not None and value is not False:
            opening += f' {name}="{escape(str(value))}"'
    if element in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{join(*children)}</{element}>")


def classes(*names: str | bool | None) -> str:
    """A class attribute: `classes("w-die", hit and "w-hit")`."""
    return " ".join(name for name in names if isinstance(name, str) and name)
