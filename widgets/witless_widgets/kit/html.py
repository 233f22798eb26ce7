"""Markup in which text stays text: anything that is not already `Html` is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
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
    """Concatenate markup. `None` and `False` are left out, and nested lists are flattened."""
    return Html(_flattened(children))


def _flattened(children: Iterable[Child]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child, quote=False))
        elif child is None or child is False:
            continue
        elif hasattr(child, "__iter__"):
            parts.append(_flattened(child))
        else:
            parts.append(escape(str(child)))
    return "".join(parts)


def tag(element: str, /, *children: Child, **attributes: object) -> Html:
    """Make an element. `class_` is `class`, `aria_label` is `aria-label`, and `None` is left out."""
    opening = element
    for key, value in attributes.items():
        if value is True or value is False:
            opening += _boolean_attribute(key, value)
        elif value is not None:
            opening += _attribute(key, str(value))
    if element in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{_flattened(children)}</{element}>")


def _name(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


# A board is drawn again at every tap, with hundreds of the same attributes.
@lru_cache(maxsize=1024)
def _attribute(key: str, text: str) -> str:
    return f' {_name(key)}="{escape(text)}"'


@cache
def _boolean_attribute(key: str, on: bool) -> str:
    name = _name(key)
    return _attribute(key, str(on).lower()) if name.startswith("aria-") else f" {name}" * on


def classes(*names: str | bool | None) -> str:
    """Join class names, skipping false ones: `classes("w-die", hit and "w-hit")`."""
    return " ".join(name for name in names if isinstance(name, str) and name)
