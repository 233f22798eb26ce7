"""The book that a widget is in: where it lies, and its own rules."""

import hashlib
import os
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from witless import Rules, load_rules
from witless.rules import parse_rules, rules_of_book
from witless.rules.books import CONFIG_FILE, RULES_FILE, book_above, declared_id

__all__ = [
    "BOOK_VARIABLE",
    "BUILT_IN_BROWSER",
    "BUILT_VARIABLE",
    "CONFIG_FILE",
    "RULES_FILE",
    "RULES_VARIABLE",
    "book_above",
    "book_id",
    "book_rules",
    "built_file",
    "new_book_id",
    "rules_over",
]

# A host names the book's rules file here, for the kernels and builds that it starts.
RULES_VARIABLE = "WITLESS_RULES"
# It names the book's folder here, if they run outside it.
BOOK_VARIABLE = "WITLESS_BOOK"
# And here the folder that the games' build steps wrote to, which the site has at a fixed place.
BUILT_VARIABLE, BUILT_IN_BROWSER = "WITLESS_BUILT", "/book/.built"


@dataclass
class _ThisPython:
    """A reader's rules `stand_in` for the book's while the text is worked out for them."""

    stand_in: Rules | None = None
    # How often the rules have been asked for. It tells the build which parts of a chapter need them.
    readings: int = 0
    # In a browser, the `book_id` of the page.
    book_id: str = ""


this_python = _ThisPython()


@lru_cache(maxsize=8)
def rules_over(base: Rules, text: str, name: str) -> Rules:
    return parse_rules(text, base, name)


def book_rules() -> Rules:
    """The rules that this book is written on: the package's, under the book's own house-rules file.

    Where a chapter is run again for a reader with house rules, it gives theirs.
    """
    this_python.readings += 1
    if this_python.stand_in:
        return this_python.stand_in
    named = os.environ.get(RULES_VARIABLE)
    if sys.platform == "emscripten":
        # The build has written all of the book's rules into this one file, as UTF-8.
        return rules_over(load_rules(), Path(named).read_text("utf-8"), RULES_FILE) if named else load_rules()
    root = book_above(Path(os.environ.get(BOOK_VARIABLE) or Path.cwd()))
    own = root / RULES_FILE if root and (root / RULES_FILE).is_file() else None
    path = own if named is None else Path(named) if named else None
    if path is None:
        return load_rules()
    return _read(root, path, tuple(each.read_bytes() for each in (path, own) if each and each.is_file()))


@lru_cache(maxsize=8)
def _read(root: Path | None, path: Path, contents: tuple[bytes, ...]) -> Rules:
    """`contents` is only for the cache, so that a kernel sees an edited file."""
    return rules_of_book(root, path)


def built_file(name: str) -> Path | None:
    """Return the path of a file that a game's build step may have written, or None outside any build."""
    folder = BUILT_IN_BROWSER if sys.platform == "emscripten" else os.environ.get(BUILT_VARIABLE)
    return Path(folder, name) if folder else None


def book_id(root: Path) -> str:
    """Return the name under which browsers keep readers' work for the book at `root`.

    A configuration without a `book_id` gets one made from its folder. js/book-keys.js knows that kind by
    its prefix, and carries readers' work over when a published book's folder changes.
    """
    return declared_id(root) or f"folder-{hashlib.sha256(bytes(root.resolve())).hexdigest()[:16]}"


def new_book_id() -> str:
    """Return a random `book_id` for a new book."""
    return f"book-{os.urandom(8).hex()}"
