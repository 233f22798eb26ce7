"""Gathers the built chapters into the page that prints the rulebook, which js/paper/ lays out."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from witless.rules.games import Game
from witless_widgets.kit import Html, join, tag
from witless_widgets.kit.styles import widget_css
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.pages.contents import grouped
from witless_widgets.site.ship.shipping import theme_css
from witless_widgets.site.source.project import Project

PAGE = "print"
# A chapter that holds this is about its widget, and is no use on paper.
SCREEN_ONLY = "<!-- screen only -->"

_ARTICLE = re.compile(r'(?<=<article class="prose">).*(?=</article>)', re.S)
_SHEET = re.compile(r'<link rel="stylesheet"[^>]*>')
_PRINT_RULES = re.compile(r"@media print\s*\{((?:[^{}]|\{[^{}]*\})*)\}")


@dataclass(frozen=True)
class _Chapter:
    """A chapter in `part` of the contents. It is printed if the reader ticks `choice`: a game or a part."""

    name: str
    part: str
    choice: str


def _chapters(project: Project, titles: Mapping[str, Game]) -> Iterator[_Chapter]:
    """Yield the chapters that can be printed. `titles` holds the book's games by the name of their box."""
    starts = {
        start: title for title, game in titles.items() for part in game.chapters.values() for start in part
    }
    parts = grouped(project.contents)
    for caption, names in project.contents.items():
        games = {name: starts.get(f"{posixpath.dirname(name)}/") for name in names}
        usual = next(filter(None, games.values()), caption or "Chapters")
        printed = (name for name in names if SCREEN_ONLY not in project.chapters[name])
        yield from (_Chapter(name, parts[caption][0], games[name] or usual) for name in printed)


def _tick_box(choice: str, game: Game | None, chapters: list[_Chapter]) -> Html:
    wanted = not all(each.name.startswith("workshop/") for each in chapters)
    box = tag("input", type="checkbox", value=choice, checked=wanted, data_rules=game and game.name)
    _, *further = dict.fromkeys(each.part for each in chapters)
    detail = tag("small", "With ", ", ".join(f"“{part}”" for part in further)) if further else None
    return tag("label", box, tag("span", choice, detail), class_="pick")


def _text(site: Path, name: str) -> Html:
    """Return a built chapter's markup, with its addresses made relative to the root of the site."""
    page = quote(f"{name}.html")

    def rooted(found: re.Match[str]) -> str:
        target = posixpath.join(posixpath.dirname(page), found[2]) if found[2] else page
        return f' {found[1]}="{posixpath.normpath(target)}'

    body = "".join(_ARTICLE.findall((site / f"{name}.html").read_text("utf-8")))
    return Html(re.sub(r' (href|src)="(?![a-z]+:)([^"#]*)', rooted, body))


def _print_styles(baked_book: BakedBook) -> Html:
    """Return the print styles for use on the screen, where the sheets are measured."""
    own = (sheet.read_text("utf-8", "replace") for sheet in baked_book.project.own_styles)
    widgets = widget_css(tuple(game.name for game in baked_book.games))
    rules = "\n".join(_PRINT_RULES.findall("\n".join([widgets, theme_css(), *own])))
    return tag("style", Html(f":where(.w-paper) {{{rules}}}"))


def write_paper(baked_book: BakedBook, plans: Mapping[str, str], site: Path) -> None:
    """Fill in the page. `plans` has the address of the plan of each chapter that house rules can change."""
    games = {next(iter(game.chapters), game.title): game for game in baked_book.games}
    chapters = list(_chapters(baked_book.project, games))
    choices = dict.fromkeys(each.choice for each in chapters)
    texts = {each.name: _text(site, each.name) for each in chapters}
    # A chapter's own style sheets must have loaded before its pages are measured.
    sheets = dict.fromkeys(link for text in texts.values() for link in _SHEET.findall(text))
    parts = {
        "styles": join(map(Html, sheets), _print_styles(baked_book)),
        "choices": join(
            _tick_box(key, games.get(key), [c for c in chapters if c.choice == key]) for key in choices
        ),
        "chapters": join(
            tag(
                "template",
                Html(_SHEET.sub("", texts[each.name])),
                data_name=each.name,
                data_part=each.part,
                data_choice=each.choice,
                data_plan=plans.get(each.name),
            )
            for each in chapters
        ),
    }
    page = site / f"{PAGE}.html"
    filled = re.sub(
        rf"(?s)<!-- ({'|'.join(parts)}) -->.*?<!-- /\1 -->",
        lambda found: f"<!-- {found[1]} -->{parts[found[1]]}<!-- /{found[1]} -->",
        page.read_text("utf-8"),
    )
    page.write_text(filled, encoding="utf-8")
