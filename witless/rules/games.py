"""How a game plugs into Witless: it is a package `witless.NAME` whose module `game` defines `GAME`."""

import pkgutil
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

import witless


@dataclass(frozen=True, kw_only=True)
class Lessons:
    """A game's guided lessons. The ready ones are the TOML files in the game's `lessons` folder."""

    # The subclass of `witless.lessons.model.Lesson` that reads a lesson's file.
    script: str
    # A key that only this game's lessons have, at the top of the file or in a step.
    key: str
    # The subclass of `witless_widgets.lessons.guided.Guided` that plays a lesson.
    widget: str
    # The names of the ready lessons. The widget shows the first unless it is given another.
    ready: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Game:
    """What a game brings to Witless.

    The record names code as text, "module:name", so reading it imports none of the game. `load` imports a
    part when a book or a command needs it. The default rules are the TOML files in the game's `data` folder.
    """

    name: str
    title: str
    # Books list their games from the lowest order to the highest.
    order: int = 100
    # The frozen dataclass of everything under `[NAME]` in a rules file.
    schema: str
    # The packages of the game's widgets. A book ships them, and uses the style sheets in them.
    widgets: tuple[str, ...] = ()
    # A function of `Rules` that returns each invented rule in force, as an `InventedRule`.
    invented: str | None = None
    # A generator of `(before, after, Sampling)` that yields `Section`s by name, with the share done; and
    # the names of those sections. See `witless.compare.changes`.
    compare: str | None = None
    compared: tuple[str, ...] = ()
    # The rule on which the comparison widget opens; and, if the game is compared by playing it, the label of
    # the control that says how many times.
    rule_to_compare: str = ""
    samples: str = ""
    # The titles of tables in the game's rules that have a tab of their own among the house rules, by key.
    parts: Mapping[str, str] = field(default_factory=dict)
    # The `witless_widgets.workshop.rule_forms.Inventing` with the game's menus, gallery and preview.
    inventing: str | None = None
    # Functions with Typer's annotations, each a command of `witless` under its own name. They belong in the
    # game's `cli` package, which a site leaves out.
    commands: tuple[str, ...] = ()
    # For `witless check`: a function of `(rules, path)` that refuses rules which load but cannot be played,
    # and one of `(InspectedFile, rules path)` that checks and describes a file of this game, or returns None.
    check_rules: str | None = None
    check_file: str | None = None
    # The exercises of `YourTurn("GROUP.KIND")`: for each group, a mapping from each kind to its `Dealer`.
    exercises: Mapping[str, str] = field(default_factory=dict)
    lessons: Lessons | None = None
    # How the names of the game's chapters begin, under the titles by which search groups them. The printed
    # rulebook offers them all under the first. The game's search.toml, if it has one, adds words to search.
    chapters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # A function of `(rules, folder)` that a build calls before it runs chapters that import the function's
    # package. Widgets find what it writes with `witless_widgets.kit.book.built_file`.
    build_step: str | None = None
    # The `witless.playtests.results.Playtested` for each kind of game that readers can play and send.
    playtests: Mapping[str, str] = field(default_factory=dict)

    @property
    def packages(self) -> tuple[str, ...]:
        """The packages that hold all of the game's code."""
        return f"witless.{self.name}", *self.widgets


def load(reference: str) -> Any:
    """Import and return the object that a `Game` names as "module:name"."""
    return pkgutil.resolve_name(reference)


@cache
def installed_games() -> Mapping[str, Game]:
    """Return every game that can be imported, by name. A site holds only the games of its book."""
    names = {
        package.name
        for folder in witless.__path__
        for package in pkgutil.iter_modules([folder])
        if package.ispkg
        and any(each.name == "game" for each in pkgutil.iter_modules([f"{folder}/{package.name}"]))
    }
    games: list[Game] = [import_module(f"witless.{name}.game").GAME for name in names]
    return {game.name: game for game in sorted(games, key=lambda game: (game.order, game.name))}


@cache
def data_files(game: str) -> tuple[dict[str, Any], ...]:
    """Parse a game's default rules: values as in a house-rules file, and `[[note]]` tables."""
    folder = files(f"witless.{game}") / "data"
    paths = sorted((path for path in folder.iterdir() if path.name.endswith(".toml")), key=lambda p: p.name)
    return tuple(tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
