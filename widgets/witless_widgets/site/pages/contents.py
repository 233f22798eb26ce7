"""Builds the contents beside every page: parts that fold, and an outline of the open chapter."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

from witless_widgets.kit import Html, tag
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.cache import write_json

# A book with no more chapters than this shows them all, since they fit on a laptop's screen.
MOST_UNFOLDED = 16
FEWEST_IN_OUTLINE = 3
# Beside a text-only page, a file with this ending holds its title, contents and links to its neighbours.
FRAME = ".frame.json"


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


def grouped(captions: Collection[str]) -> dict[str, tuple[str, str]]:
    """Split each caption into its group and its name there. Captions that begin alike form a group.

    >>> list(grouped(["Chase: Rules", "Chase: Play", "Part 2: Heists"]).values())
    [('Chase', 'Rules'), ('Chase', 'Play'), ('Part 2: Heists', '')]
    """
    halves = {caption: caption.partition(": ")[::2] for caption in captions}
    sizes = Counter(group for group, name in halves.values() if name)
    return {
        caption: (group, name) if name and sizes[group] > 1 else (caption, "")
        for caption, (group, name) in halves.items()
    }


def turn_labels(contents: Mapping[str, list[str]], name: str) -> dict[str, str]:
    """Label the `prev` and `next` links of a chapter. One that leads into another part names that part."""
    parts = grouped(contents)
    places = {each: parts[caption] for caption, names in contents.items() for each in names}
    labels = {"prev": "Previous", "next": "Next"}
    for before, after in pairwise(places):
        for rel, here, there in ("next", before, after), ("prev", after, before):
            if here == name and places[there] != places[here] and places[there][0]:
                group, part = places[there]
                labels[rel] += f": {part}" if group == places[here][0] else f" part: {group}"
    return labels


def folded(toctree: str, sections: Html | None) -> str:
    """Put each part of Sphinx's contents in a fold, and the open chapter's `sections` under its name."""
    contents = BeautifulSoup(toctree, "html.parser")
    is_short = len(contents.select("a")) <= MOST_UNFOLDED
    current = contents.select_one("a.current")
    captions = contents.select("p.caption")
    parts = grouped([caption.get_text() for caption in captions])

    def fold(before: Tag, title: str) -> Tag:
        details = contents.new_tag("details")
        details.append(contents.new_tag("summary", string=title))
        before.insert_before(details)
        return details

    groups: dict[str, Tag] = {}
    for caption in captions:
        chapters = caption.find_next_sibling("ul")
        assert chapters
        group, name = parts[caption.get_text()]
        part = fold(caption, name or group)
        part.append(chapters)
        if name:
            groups[group] = groups.get(group) or fold(part, group)
            groups[group].append(part)
        caption.decompose()
    for number, part in enumerate(contents.select("details")):
        if is_short or (part.select_one("a.current") if current else number == 0):
            part["open"] = ""
    if current:
        current["aria-current"] = "page"
        current.insert_after(BeautifulSoup(sections or "", "html.parser"))
    return str(contents)


def connect(app: Sphinx, baked_book: BakedBook) -> None:
    def title(name: str) -> str:
        heading = app.env.get_doctree(name).next_node(nodes.title)
        return str(heading.astext()) if heading else baked_book.project.title

    def add(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        sections = None if name == app.config.root_doc else outline(context.get("toc", ""))
        toctree = context["toctree"](maxdepth=2, collapse=False, includehidden=True, titles_only=True)
        if baked_book.text_only:
            # Voilà lists the front page too.
            root = app.config.root_doc
            here = "current" if name == root else None
            front = tag("a", title(root), href=context["pathto"](root), class_=here)
            toctree = f"<ul><li>{front}</li></ul>{toctree}"
        labels = turn_labels(baked_book.project.contents, name)
        turn = app.builder.templates.render("turn.html", context | {"turn_labels": labels})
        parts = {"contents": folded(toctree, sections), "turn": turn}
        context |= parts | {"outline": sections}
        if baked_book.text_only and name in baked_book.chapters:
            parts["title"] = title(name)
            write_json(Path(app.outdir) / f"{name}{FRAME}", parts)

    app.connect("html-page-context", add)
