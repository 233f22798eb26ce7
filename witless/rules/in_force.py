"""The rules of the book that this process runs in. A function that is given no rules uses them."""

import os
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from witless.rules.books import RULES_FILE, book_above, own_rules_file, rules_of_book
from witless.rules.house import load_rules, parse_rules
from witless.rules.model import Rules

# A host names the book's rules file here, for the kernels and builds that it starts.
RULES_VARIABLE = "WITLESS_RULES"
# It names the book's folder here, if they run outside it.
BOOK_VARIABLE = "WITLESS_BOOK"


@dataclass
class _ThisPython:
    """The process's state. `stand_in` holds a reader's rules while a chapter is run again for them."""

    stand_in: Rules | None = None
    # How often the rules have been asked for. It tells the build which parts of a chapter need them.
    readings: int = 0
    # In a browser, the `book_id` of the page.
    book_id: str = ""


this_python = _ThisPython()


@lru_cache(maxsize=8)
def rules_over(base: Rules, text: str, name: str) -> Rules:
    """Call `parse_rules` through a cache, since every widget on a page reads the same text."""
    return parse_rules(text, base, name)


def book_rules() -> Rules:
    """Return the default rules with the book's house-rules file laid over them, or alone outside a book.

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
    own = own_rules_file(root)
    # A host that sets the variable to "" asks for the default rules.
    path = own if named is None else Path(named) if named else None
    if path is None:
        return load_rules()
    return _read(root, path, tuple(each.read_bytes() for each in (path, own) if each and each.is_file()))


@lru_cache(maxsize=8)
def _read(root: Path | None, path: Path, contents: tuple[bytes, ...]) -> Rules:
    """Load a book's rules. `contents` is only for the cache, so that a kernel sees an edited file."""
    return rules_of_book(root, path)
