"""Records which files each step of a chapter reads, so that the site publishes those and no others."""

import glob
import importlib.util
import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any


class FileReads:
    """Watches Python's audit events for files under `book`. A process cannot remove the hook again.

    `by_step` holds the paths that each step read, relative to the book. A path that ends in a slash is a
    folder that the step listed.
    """

    def __init__(self, book: Path) -> None:
        self.by_step: dict[int, set[str]] = defaultdict(set)
        self.book = book
        self._opened: set[str] = set()
        self._listed: set[str] = set()
        self._patterns: set[str] = set()
        sys.addaudithook(self._record)

    def _record(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            if event != "open" or not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
                self._opened.add(_absolute(arguments[0]))
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            # The import system lists every folder that it searches.
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self._listed.add(_absolute(arguments[0] or "."))
        elif event == "glob.glob/2":
            self._patterns.add(_pattern(arguments[2] or ".", arguments[0]))
        elif event in ("pathlib.Path.glob", "pathlib.Path.rglob"):
            self._patterns.add(_pattern(arguments[0], "**/" * event.endswith("rglob") + str(arguments[1])))

    def end_step(self, number: int) -> None:
        """Credit step `number` with everything that was read since the last call."""
        # A pattern such as *.yaml asks for one kind of file. A bare * would take in notes and backups too.
        patterns = [each for each in self._patterns if not each.endswith("*")]
        listed = set() if patterns else set(self._listed)
        files = [*map(_source_of, self._opened)]
        files += [match for each in patterns for match in glob.glob(each, recursive=True)]  # noqa: PTH207
        for paths, ending in (files, ""), (listed, "/"):
            inside = (path for path in map(Path, paths) if path.is_relative_to(self.book))
            self.by_step[number].update(path.relative_to(self.book).as_posix() + ending for path in inside)
        self._opened, self._listed, self._patterns = set(), set(), set()


def _absolute(path: Any) -> str:
    return os.path.abspath(os.fsdecode(path))  # noqa: PTH100


def _pattern(folder: Any, pattern: Any) -> str:
    return os.path.normpath(Path(glob.escape(_absolute(folder)), os.fsdecode(pattern)))


def _source_of(path: str) -> str:
    """Return the source file of cached bytecode, and any other path as it is."""
    try:
        return importlib.util.source_from_cache(path)
    except ValueError:
        return path
