"""The frame around Voilà's pages: the styles, the top bar, the scripts, and the list of all apps."""

import base64
import html
import json
import mimetypes
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from witless_widgets.kit import Html, join, tag
from witless_widgets.kit.book import book_id
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.pages.baked_book import HOUSE_RULES_PAGE, RULINGS_PAGE, BakedBook
from witless_widgets.site.ship import assets
from witless_widgets.site.ship.shipping import theme_css

# The folder, among the served files, that holds the scripts of the kit, the site and the apps.
SCRIPTS = "_scripts"

_TEMPLATE = Path(__file__).parent / "voila"


class Frame:
    """Renders what all pages share. `titles` holds each chapter's title by its name."""

    def __init__(self, baked_book: BakedBook, titles: Mapping[str, str], base_url: str) -> None:
        self.baked_book, self.titles, self.base_url = baked_book, titles, base_url
        self.root = f"{base_url}voila/render/"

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
            "brand": tag(
                "a", logo, project.title, class_="brand", href=self._address(project.contents[""][0])
            ),
            "menu": tag("a", "All apps", href=self.base_url, class_="to-paper"),
            "index": self._all_apps(),
        }
        for name, markup in parts.items():
            # A chapter's title is text, even if it looks like Jinja.
            literal = re.sub(r"\{(?=[{%#])", '{{ "{" }}', markup)
            (folder / f"witless-{name}.html").write_text(literal, encoding="utf-8")

    def _address(self, name: str) -> str:
        return f"{self.root}{quote(name)}.ipynb"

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
