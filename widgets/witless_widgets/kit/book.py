"""The book that a widget is in: where it lies, and its own rules."""

import hashlib
import os
import sys
from pathlib import Path

from witless.rules.books import CONFIG_FILE, RULES_FILE, book_above, declared_id
from witless.rules.in_force import BOOK_VARIABLE, RULES_VARIABLE, book_rules, rules_over, this_python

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
    "this_python",
]

# A host names here the folder that the games' build steps wrote to. The site has it at a fixed place.
BUILT_VARIABLE, BUILT_IN_BROWSER = "WITLESS_BUILT", "/book/.built"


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
