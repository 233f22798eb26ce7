"""The book that a widget is in: where it lies, and its own rules."""

import os
from functools import lru_cache
from pathlib import Path

from witless import Rules, load_rules
from witless.files import read_text
from witless.rules import parse_rules

CONFIG_FILE = "jupyter_book_config.yml"
RULES_FILE = "house-rules.toml"
# A host names the book's rules file here, for the kernels and builds that it starts.
RULES_VARIABLE = "WITLESS_RULES"


def book_above(folder: Path) -> Path | None:
    """The nearest folder, from `folder` upwards, that holds a book."""
    return next((each for each in (folder, *folder.parents) if (each / CONFIG_FILE).is_file()), None)


@lru_cache(maxsize=8)
def rules_over(base: Rules, text: str, name: str) -> Rules:
    return parse_rules(text, base, name)


def book_rules() -> Rules:
    """The rules that this book is written on: the package's, under the book's own house-rules file."""
    path: str | Path | None = os.environ.get(RULES_VARIABLE)
    if path is None and (book := book_above(Path.cwd())) and (book / RULES_FILE).is_file():
        path = book / RULES_FILE
    return rules_over(load_rules(), read_text(path), Path(path).name) if path else load_rules()
