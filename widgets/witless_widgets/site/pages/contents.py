"""Builds the contents beside every page: parts that fold, and an outline of the open chapter."""

from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from witless_widgets.kit import Html, tag
from witless_widgets.site.pages.edition import Edition

# A book with no more chapters than this shows them all, since they fit on a laptop's screen.
MOST_UNFOLDED = 16
FEWEST_IN_OUTLINE = 3


def outline(toc: str) -> Html | None:
    """Return links to a chapter's sections, from Sphinx's list of its headings, unless it has too few."""
    links = BeautifulSoup(toc, "html.parser").select('li li > a[href^="#"]')
    depths = [len(link.find_parents("li")) for link in links]
    items = [
        tag("li", tag("a", link.get_text(), href=link["href"]), class_="minor" if depth == 3 else None)
        for link, depth in zip(links, depths, strict=True)
        if depth <= 3
    ]
    return tag("ul", items, class_="outline") if len(items) >= FEWEST_IN_OUTLINE else None


def folded(toctree: str, sections: Html | None) -> str:
    """Put each part of Sphinx's contents in a fold, and the open chapter's `sections` under its name."""
    contents = BeautifulSoup(toctree, "html.parser")
    is_short = len(contents.select("a")) <= MOST_UNFOLDED
    current = contents.select_one("a.current")
    for number, caption in enumerate(contents.select("p.caption")):
        chapters = caption.find_next_sibling("ul")
        assert chapters
        part = caption.wrap(contents.new_tag("details"))
        caption.name, caption.attrs = "summary", {}
        part.append(chapters)
        if is_short or (chapters.select_one("a.current") if current else number == 0):
            part["open"] = ""
    if current:
        current["aria-current"] = "page"
        current.insert_after(BeautifulSoup(sections or "", "html.parser"))
    return str(contents)


def connect(app: Sphinx, edition: Edition) -> None:
    def add(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        sections = None if name == app.config.root_doc else outline(context.get("toc", ""))
        toctree = context["toctree"](maxdepth=2, collapse=False, includehidden=True, titles_only=True)
        context |= {"outline": sections, "contents": folded(toctree, sections)}

    if not edition.text_only:
        app.connect("html-page-context", add)
