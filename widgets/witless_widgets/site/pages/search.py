"""Writes the search index: every section of the built chapters, and synonyms for the book's words."""

import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from witless import WitlessError
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.source.cache import write_json

PAGE = "search"
INDEX = "searchindex.js"
WORDS_SETTING = "witless_search_words"

Section = dict[str, Any]

# A widget shows one example, unless it is made for paper, as the fighters' cards are.
_UNREAD = (
    ".w-panel:not([data-paper]), .w-header, .w-controls, .ipywidget, .headerlink, details.code, "
    "button, script, style, svg, math, .math, .toctree-wrapper, [hidden]"
)
# A heading that this many chapters share, such as "What the numbers show", is a regular feature.
_FEATURE_CHAPTERS = 4
_ENTRIES = (
    "section[id], dl.glossary > dt[id], tr[id]:has(> th), section[id] [data-paper] [role=group][aria-label]"
)
_BLOCKS = ["p", "li", "tr", "dt", "dd", "div", "pre", "caption", "figcaption", "br"]
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]


def _text(element: Tag) -> str:
    """Return an element's words, with a line for each paragraph, item and row."""
    for cell in element.find_all(["td", "th"]):
        if cell.find_next_sibling():
            cell.append(" · ")
    for block in element.find_all(_BLOCKS):
        block.append(" " if block.find_parent("tr") else "\0")
    # Styles set these apart from their neighbours, with no space between.
    for label in element.find_all(["b", "small"]):
        label.insert(0, " ")
        label.append(" ")
    lines = (
        re.sub(r" (?=[.,;:)](?!\w))", "", " ".join(line.split())) for line in element.get_text().split("\0")
    )
    return "\n".join(filter(None, lines))


def _heading(section: Tag) -> str:
    heading = section.find(_HEADINGS, recursive=False)
    return " ".join(heading.get_text().split()) if heading else ""


def _take(element: Tag) -> Section:
    """Read one entry of the index from `element`, and remove it from the page."""
    around = element.find_parents("section", id=True)
    links = {unquote(str(link["href"]).partition("#")[2]) for link in element.select("a[href]")}
    for mark in element.select(".w-mark"):
        mark.extract()
    stressed = [" ".join(each.get_text().split()) for each in element.select("strong, tbody th")]
    heading = element if element.name == "dt" else element.find([*_HEADINGS, "th"], recursive=False)
    body = element.find_next_sibling("dd") if element.name == "dt" else element
    return {
        "anchor": element.get("id") or around[0]["id"],
        "kind": {"dt": "term", "tr": "row", "section": "section"}.get(element.name, "card"),
        "above": [_heading(each) for each in reversed(around)],
        "title": _text(heading.extract()) if heading else element.get("aria-label", ""),
        "text": _text(body.extract()) if body else "",
        "stressed": stressed,
        "links": sorted(links),
    }


def sections_of(body: str) -> list[Section]:
    """Split a page into entries: sections, glossary terms, rows with an id, and printed cards."""
    page = BeautifulSoup(body, "html.parser")
    for unread in page.select(_UNREAD):
        unread.replace_with(" ")
    # From the end, so that what is inside a section has been taken out of it by the time it is read.
    found = [_take(element) for element in reversed(page.select(_ENTRIES))]
    # A heading over nothing but a widget, such as "Your turn", answers no question. A chapter's title may.
    return [each for each in reversed(found) if each["title"] and (each["text"] or not each["above"])]


def own_words(setting: object) -> dict[str, list[str]]:
    """Read a book's `witless_search_words`. Synonyms come as a list, or as one line with commas."""
    advice = "Write a line such as `chase: [pursuit, getaway]` for each word of the book."
    if not isinstance(setting, Mapping | None):
        raise WitlessError(f"jupyter_book_config.yml: {WORDS_SETTING} must hold words and lists. {advice}")
    words = {}
    for word, others in (setting or {}).items():
        listed = others.split(",") if isinstance(others, str) else others
        if not isinstance(listed, list) or any(type(each) not in (str, int) for each in (word, *listed)):
            raise WitlessError(
                f"jupyter_book_config.yml: {WORDS_SETTING} cannot read the line for {word}. {advice} "
                "Put yes, no, on and off between quotes."
            )
        words[str(word)] = [str(each).strip() for each in listed]
    return words


def _linked(sections: list[Section], games: Iterable[str]) -> list[Section]:
    """Add to each section what the rest of the book says about it.

    A mark shows that a section states a rule, so the ruling's words find it too, as a term's definition finds
    the section of that name. A term belongs to the games whose chapters link to it.
    """
    rulings = {each["anchor"]: each for each in sections if each["kind"] == "row"}
    terms = {each["title"].lower(): each["text"] for each in sections if each["kind"] == "term"}
    headings = Counter(each["title"] for each in sections if each["kind"] == "section")
    users = defaultdict(set)
    for section in sections:
        for anchor in section["links"]:
            users[anchor].add(section["game"])

    def linked(section: Section) -> Section:
        kind, title = section["kind"], section["title"]
        stated = [rulings[anchor] for anchor in section["links"] if anchor in rulings]
        defined = (text for term, text in terms.items() if title.lower() in (term, f"{term}s"))
        own = users[section["anchor"]] if kind == "term" else {section["game"]}
        return {key: section[key] for key in ("address", "part", "above", "title", "text")} | {
            "kind": "feature" if headings[title] >= _FEATURE_CHAPTERS and not stated else kind,
            "games": [game for game in games if game in own],
            "stressed": section["stressed"] + [each["title"] for each in stated],
            "notes": [*(each["text"] for each in stated), *defined] if kind == "section" else [],
        }

    return list(map(linked, sections))


class _Index:
    """Reads each page as it is written, and caches its entries, since a later build may write only one."""

    def __init__(self, app: Sphinx, baked_book: BakedBook) -> None:
        self.project, self.kept = baked_book.project, Path(app.doctreedir) / "sections"
        self.games = {title: starts for game in baked_book.games for title, starts in game.chapters.items()}
        packages = __package__, *(f"witless.{game.name}" for game in baked_book.games)
        files = (file for each in packages if (file := resources.files(each) / "search.toml").is_file())
        self.words = [pair for file in files for pair in tomllib.loads(file.read_text("utf-8")).items()]
        self.words += own_words(app.config[WORDS_SETTING]).items()

    def read(self, app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        if name in self.project.chapters:
            write_json(self.kept / f"{name}.json", sections_of(context["body"]))

    def _sections(self) -> Iterator[Section]:
        games = self.games
        for part, names in self.project.contents.items():
            for name in names:
                game = next((game for game, starts in games.items() if name.startswith(starts)), None)
                for section in json.loads((self.kept / f"{name}.json").read_text("utf-8")):
                    headed = next(
                        (each for each in (*section["above"], section["title"]) if each in games), None
                    )
                    if not section["above"]:
                        section["stressed"].append(name.rpartition("/")[2])
                    address = f"{quote(name)}.html#{quote(section['anchor'])}"
                    yield section | {"address": address, "game": game or headed, "part": part}

    def write(self, app: Sphinx, error: Exception | None) -> None:
        if error:
            return
        index = {"sections": _linked(list(self._sections()), self.games), "words": self.words}
        # A script, since a page opened from a file can fetch nothing else.
        script = f"globalThis.witlessIndex = {json.dumps(index, ensure_ascii=False)}"
        (Path(app.outdir) / INDEX).write_text(script, encoding="utf-8")


def connect(app: Sphinx, baked_book: BakedBook) -> None:
    """Put this search in place of Sphinx's own."""
    index = _Index(app, baked_book)
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    if not baked_book.text_only:
        app.connect("html-collect-pages", lambda _: [(PAGE, {}, "search.html")])
        app.connect("html-page-context", index.read)
        app.connect("build-finished", index.write)
