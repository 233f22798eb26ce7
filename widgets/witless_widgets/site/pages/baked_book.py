"""Describes what one run of Sphinx is to write, and passes that from its caller to the extension."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property

from witless.rules.games import Game, installed_games
from witless_widgets.site.bake.baking import Baked, bake_all, games_of
from witless_widgets.site.source.look import Look
from witless_widgets.site.source.project import PACKAGES, Project

RULINGS_PAGE = "reference/rulings"
HOUSE_RULES_PAGE = "workshop/house-rules"
# In a text-only page, this stands where a kernel's output for the numbered cell belongs.
KERNEL_OUTPUT = "<!-- kernel output {} -->"


@dataclass(frozen=True)
class BakedBook:
    """A book with its results. `changed` chapters are read again. `text_only` pages are for Voilà."""

    project: Project
    chapters: Mapping[str, Baked]
    changed: frozenset[str]
    text_only: bool = False

    @property
    def games(self) -> list[Game]:
        """The games that the book has."""
        return [installed_games()[name] for name in games_of(self.project, self.chapters)]

    @cached_property
    def look(self) -> Look:
        return Look.of(self.project)

    @property
    def icon(self) -> str:
        """The SVG icon of a book with no logo: Witless's own if it has any of its games, or else a letter."""
        own = PACKAGES[1] / "site" / "theme" / "icons" / "icon.svg"
        return own.read_text("utf-8") if self.games else self.look.monogram

    @classmethod
    def whole(cls, project: Project, *, text_only: bool = False) -> "BakedBook":
        """Run the book, and return a result in which every chapter counts as changed."""
        return cls(project, bake_all(project), frozenset(project.chapters), text_only)


# Sphinx pickles its configuration, which is no place for every chapter's results.
requested: ContextVar[BakedBook | None] = ContextVar("baked_book", default=None)


@contextmanager
def writing(baked_book: BakedBook) -> Iterator[None]:
    """Make `baked_book` the one that the extension writes, inside this block."""
    token = requested.set(baked_book)
    try:
        yield
    finally:
        requested.reset(token)
