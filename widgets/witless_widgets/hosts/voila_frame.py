"""The frame around Voilà's pages: the top bar, the contents, Previous and Next, and the list of all apps."""

import base64
import html
import json
import mimetypes
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup

from witless_widgets.kit import Html, join, tag
from witless_widgets.kit.book import book_id
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.pages.baked_book import HOUSE_RULES_PAGE, RULINGS_PAGE, BakedBook
from witless_widgets.site.pages.contents import folded, outline, turn_labels
from witless_widgets.site.ship import assets
from witless_widgets.site.ship.shipping import theme_css

# The folder, among the served files, that holds the scripts of the kit, the site and the apps.
SCRIPTS = "_scripts"

_TEMPLATE = Path(__file__).parent / "voila"


def _headings(page: str) -> list[tuple[str, str, str]]:
    """List a page's sections of the top two levels: each one's id, heading tag and title."""
    return [
        (str(section["id"]), heading.name, heading.get_text().removesuffix("#"))
        for section in BeautifulSoup(page, "html.parser").select("section[id]")
        if (heading := section.find(["h1", "h2"], recursive=False))
    ]


class Frame:
    """Renders the frame for the `pages` that Sphinx wrote, by chapter name."""

    def __init__(self, baked_book: BakedBook, pages: Mapping[str, str], base_url: str) -> None:
        self.baked_book, self.base_url = baked_book, base_url
        self.headings = {name: _headings(page) for name, page in pages.items()}
        self.root = f"{base_url}voila/render/"
        self.order = [name for names in baked_book.project.contents.values() for name in names]
        self.titles = {
            name: next((title for _, _, title in headings), baked_book.project.title)
            for name, headings in self.headings.items()
        }

    def around(self, name: str) -> dict[str, str]:
        """Return the parts of the frame that differ by chapter, for its notebook's metadata."""
        place = self.order.index(name)
        neighbours = {"prev": self.order[:place][-1:], "next": self.order[place + 1 :][:1]}
        labels = turn_labels(self.baked_book.project.contents, name)
        turns = (
            tag(
                "a",
                tag("small", labels[rel].removesuffix(f": {self.titles[other]}")),
                self.titles[other],
                href=self._address(other),
                rel=rel,
            )
            for rel, others in neighbours.items()
            for other in others
        )
        return {
            "title": self.titles[name],
            "contents": self._contents(name),
            "turn": tag("nav", turns, class_="turn", aria_label="Previous and next")
            if len(self.order) > 1
            else "",
        }

    def write_template(self, data: Path) -> None:
        """Install our Voilà template in Jupyter's data folder `data`, with the parts that all pages share."""
        project = self.baked_book.project
        folder = Path(shutil.copytree(_TEMPLATE, data / "voila" / "templates" / "witless"))
        look = self.baked_book.look
        icon = (project.book / look.logo).read_bytes() if look.logo else self.baked_book.icon.encode()
        kind = mimetypes.guess_type(look.logo or "icon.svg")[0] or "image/webp"
        picture = f"data:{kind};base64,{base64.b64encode(icon).decode()}"
        logo = tag("img", src=picture, alt="", height=30)
        css = widget_css() + theme_css() + look.css + (_TEMPLATE / "app.css").read_text("utf-8")
        own_sheets = (
            tag("link", rel="stylesheet", href=f"{self.root}_static/{quote(sheet.name)}")
            for sheet in project.own_styles
        )
        theme = tag("script", Html((assets.HERE / "theme" / "first.js").read_text("utf-8")))
        parts = {
            "head": join(theme, tag("link", rel="icon", href=picture), tag("style", Html(css)), own_sheets),
            "scripts": self._scripts(),
            "brand": tag("a", logo, project.title, class_="brand", href=self._address(self.order[0])),
            "menu": tag("a", "All apps", href=self.base_url, class_="to-paper"),
            "index": self._all_apps(),
        }
        for name, markup in parts.items():
            # A chapter's title is text, even if it looks like Jinja.
            literal = re.sub(r"\{(?=[{%#])", '{{ "{" }}', markup)
            (folder / f"witless-{name}.html").write_text(literal, encoding="utf-8")

    def _address(self, name: str) -> str:
        return f"{self.root}{quote(name)}.ipynb"

    def _contents(self, current: str) -> str:
        """Render the contents as the site does, from the markup that Sphinx would give it."""

        def entry(name: str) -> Html:
            link = tag(
                "a",
                self.titles[name],
                href=self._address(name),
                class_="current" if name == current else None,
            )
            return tag("li", link)

        parts = join(
            (caption and tag("p", caption, class_="caption"), tag("ul", map(entry, names)))
            for caption, names in self.baked_book.project.contents.items()
        )
        sections = (
            tag("li", tag("a", title, href=f"#{anchor}"))
            for anchor, level, title in self.headings[current]
            if level == "h2"
        )
        return folded(parts, outline(tag("li", tag("ul", sections))))

    def _all_apps(self) -> Html:
        """Render the list of every chapter, with the titles of its widgets."""

        def entry(name: str) -> Html:
            outputs = "".join(self.baked_book.chapters[name].outputs)
            widgets = dict.fromkeys(re.findall(r'class="w-title">([^<]+)<', outputs))
            link = tag("a", self.titles[name], href=self._address(name))
            return tag("li", link, html.unescape(" · ".join(widgets)))

        return join(
            tag("h1", f"{self.baked_book.project.title} apps"),
            (
                (caption and tag("h2", caption), tag("div", tag("ul", map(entry, names)), class_="doors"))
                for caption, names in self.baked_book.project.contents.items()
            ),
        )

    def _scripts(self) -> str:
        """Return the script elements that start a chapter's page."""
        pages = {"rulings": RULINGS_PAGE, "houseRules": HOUSE_RULES_PAGE}
        book = {key: self._address(page) for key, page in pages.items() if page in self.titles}
        book |= {"root": self.root, "id": book_id(self.baked_book.project.root)}
        timeout = (assets.HERE / "js" / "ipywidgets" / "anywidget-timeout.js").read_text("utf-8")
        start = f'import {{ startApp }} from "{self.root}{SCRIPTS}/hosts/voila/app.js";'
        start += f"startApp({json.dumps(book)});"
        return f'<script>{timeout}</script><script type="module">{start}</script>'
