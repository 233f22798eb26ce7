"""The whole rulebook on one page, for printing. It is gathered from the built chapters."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from witless_widgets.kit import Html, tag
from witless_widgets.site.project import Project

PAGE = "print"
# A chapter that holds this is about its widget, and is no use on paper.
SCREEN_ONLY = "<!-- screen only -->"

_ARTICLE = re.compile(r'(?<=<article class="prose">).*(?=</article>)', re.S)
_PARTS = re.compile(r"(?<=<!-- parts -->).*(?=<!-- /parts -->)", re.S)


def _chapter(site: Path, name: str) -> Html:
    page = quote(f"{name}.html")

    def rooted(found: re.Match[str]) -> str:
        target = posixpath.join(posixpath.dirname(page), found[2]) if found[2] else page
        return f' {found[1]}="{posixpath.normpath(target)}'

    body = "".join(_ARTICLE.findall((site / f"{name}.html").read_text("utf-8")))
    body = re.sub(r' (href|src)="(?![a-z]+:)([^"#]*)', rooted, body)
    # No Python runs here, so a widget is only a picture of its first example.
    body = re.sub(r'<div class="w-host" data-panel="[^"]*"', '<div class="w-host still" inert', body)
    return tag("div", Html(body), class_="chapter")


def write_paper(project: Project, site: Path) -> None:
    parts = []
    for caption, names in project.contents.items():
        names = [name for name in names if SCREEN_ONLY not in project.chapters[name]]
        if names:
            rules = not all(name.startswith("workshop/") for name in names)
            box = tag(
                "label", tag("input", type="checkbox", checked=rules), caption or "Chapters", class_="pick"
            )
            parts.append(tag("div", box, (_chapter(site, name) for name in names), class_="part"))
    page = site / f"{PAGE}.html"
    page.write_text(_PARTS.sub(lambda _: "".join(parts), page.read_text("utf-8")), encoding="utf-8")
