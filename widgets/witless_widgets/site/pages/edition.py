"""What one run of Sphinx is to write, and how its caller tells the extension."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from witless.rules.games import Game, installed_games
from witless_widgets.site.bake.baking import Baked, bake_all, games_of
from witless_widgets.site.source.project import Project

RULINGS_PAGE = "reference/rulings"
HOUSE_RULES_PAGE = "workshop/house-rules"
# In a text-only page, this stands where a kernel's output for the numbered cell belongs.
KERNEL_OUTPUT = "<!-- kernel output {} -->"


@dataclass(frozen=True)
class Edition:
    """`changed` names the chapters to read again. `text_only` pages have no frame and no Python."""

    project: Project
    chapters: Mapping[str, Baked]
    changed: frozenset[str]
    text_only: bool = False

    @property
    def games(self) -> list[Game]:
        """The games that the book has."""
        return [installed_games()[name] for name in games_of(self.project, self.chapters)]

    @classmethod
    def whole(cls, project: Project, *, text_only: bool = False) -> "Edition":
        return cls(project, bake_all(project), frozenset(project.chapters), text_only)


# Sphinx pickles its configuration, which is no place for every chapter's results.
requested: ContextVar[Edition | None] = ContextVar("edition", default=None)


@contextmanager
def writing(edition: Edition) -> Iterator[None]:
    token = requested.set(edition)
    try:
        yield
    finally:
        requested.reset(token)
