"""The rules of a book on disk. Any rules file that is used with a book may change the book's own sections."""

from pathlib import Path

from witless.files import read_text
from witless.rules.house import read_file
from witless.rules.model import GAMES, Rules, default_rules

CONFIG_FILE = "jupyter_book_config.yml"
RULES_FILE = "house-rules.toml"


def book_above(folder: Path) -> Path | None:
    """The nearest folder, from `folder` upwards, that holds a book."""
    return next((each for each in (folder, *folder.parents) if (each / CONFIG_FILE).is_file()), None)


def book_for(*files: Path | None) -> Path | None:
    """The book that the first of `files` lies in, or the next does, or else the working folder."""
    folders = [*(file.resolve().parent for file in files if file), Path.cwd()]
    return next(filter(None, map(book_above, folders)), None)


def rules_of_book(root: Path | None, path: Path | None) -> Rules:
    """The rules in the file at `path`, which stands in for the rules file of the book at `root`.

    The book's changes to our games are left out, but the sections that it declares are kept.
    """
    rules = default_rules()
    if root and (own := root / RULES_FILE).is_file() and not (path and path.resolve() == own.resolve()):
        rules = read_file(read_text(own), rules, str(own), skip=GAMES)
    return read_file(read_text(path), rules, str(path), redeclare=True) if path else rules
