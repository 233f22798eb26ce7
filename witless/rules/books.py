"""Finds the book that a folder is in, and loads its rules."""

from pathlib import Path

from witless.errors import WitlessError
from witless.files import parse_toml, read_text
from witless.rules.house import load_rules, parse_rules
from witless.rules.model import Rules

CONFIG_FILE = "jupyter_book_config.yml"
RULES_FILE = "house-rules.toml"


def book_above(folder: Path) -> Path | None:
    """Return the nearest folder, from `folder` upwards, that holds a book."""
    return next((each for each in (folder, *folder.parents) if (each / CONFIG_FILE).is_file()), None)


def book_for(*files: Path | None) -> Path | None:
    """Return the book that holds the first of `files` that lies in one, or else the working folder's."""
    folders = [*(file.resolve().parent for file in files if file), Path.cwd()]
    return next(filter(None, map(book_above, folders)), None)


def own_rules_file(root: Path | None) -> Path | None:
    """Return the rules file of the book at `root`, if there is a book and it has one."""
    return root / RULES_FILE if root and (root / RULES_FILE).is_file() else None


def rules_files(root: Path | None, variant: Path | None) -> list[Path]:
    """List the files that make up the rules, lowest first: that of the book at `root`, then `variant`.

    A variant that is another version of the book's file replaces it, so that a rule it lacks is absent.
    """
    own = own_rules_file(root)
    if own and variant and (own.resolve() == variant.resolve() or _is_another_version(variant, own)):
        own = None
    return [file for file in (own, variant) if file]


def rules_of_book(root: Path | None, variant: Path | None = None) -> Rules:
    """Load the rules of the book at `root`, with the rules file `variant` on top."""
    rules = load_rules()
    for file in rules_files(root, variant):
        rules = parse_rules(read_text(file), rules, str(file), redeclare=True)
    return rules


def _is_another_version(variant: Path, own: Path) -> bool:
    """Tell whether `variant` declares a section of the book afresh: with its title, or most of its rules."""
    try:
        theirs, ours = load_rules(variant).own, load_rules(own).own
    except WitlessError:
        # It needs the book's declarations, or it has a fault that loading it will report.
        return False
    tables = parse_toml(read_text(variant), str(variant))
    for name in theirs.keys() & ours.keys():
        repeated = len(theirs[name].notes.keys() & ours[name].notes.keys())
        if repeated and ("title" in tables.get(name, ()) or 2 * repeated > len(ours[name].notes)):
            return True
    return False
