"""Writes the book's index, which Jupyter Book calls genindex, from `{index}` entries and glossary terms."""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment.adapters.indexentries import IndexEntries
from sphinx.util.nodes import make_refnode

from witless_widgets.kit import Html, join, tag

PAGE = "genindex"


def _entry(name: str, links: Iterable[Any], below: Iterable[Any] = ()) -> Html:
    """Return an entry whose name links to its first place. Numbers link to the others."""
    places = [tag("a", f"[{n}]" if n > 1 else name, href=url) for n, (_, url) in enumerate(links, 1)]
    lower = [_entry(*each) for each in below]
    return tag("li", Html(" ".join(places)) or name, tag("ul", lower) if lower else "")


def resolve_link(app: Sphinx, _: object, link: nodes.Element, words: nodes.Element) -> nodes.reference | None:
    """Resolve a `{ref}` to the index. Sphinx forgets that label when it reads a chapter of the same name."""
    if link["reftarget"] != PAGE:
        return None
    return make_refnode(
        app.builder, link["refdoc"], PAGE, None, words if link["refexplicit"] else nodes.Text("Index")
    )


def body(app: Sphinx) -> str:
    """Return the index page's markup, with a list for each initial letter."""
    letters = (
        join(tag("h2", letter), tag("ul", [_entry(name, *entry[:2]) for name, entry in entries]))
        for letter, entries in IndexEntries(app.env).create_index(app.builder)
    )
    return tag("section", tag("h1", "Index"), letters, id="index")
