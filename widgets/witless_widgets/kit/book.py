"""A book's id, and the files that its build steps wrote."""

import hashlib
import os
import sys
from pathlib import Path

from witless.errors import WitlessError
from witless.files import read_text, slug
from witless.rules.books import CONFIG_FILE

# A host names here the folder that the games' build steps wrote to. The site has it at a fixed place.
BUILT_VARIABLE, BUILT_IN_BROWSER = "WITLESS_BUILT", "/book/.built"


def built_file(name: str) -> Path | None:
    """Return the path of a file that a game's build step may have written, or None outside any build."""
    folder = BUILT_IN_BROWSER if sys.platform == "emscripten" else os.environ.get(BUILT_VARIABLE)
    return Path(folder, name) if folder else None


def _declared_id(root: Path) -> str:
    """Return the `book_id` in the configuration of the book at `root`, or "" if it has none."""
    # Only a build, a host or a command asks, so the browser never fetches the library.
    import yaml

    try:
        config = yaml.safe_load(read_text(root / CONFIG_FILE))
    except yaml.YAMLError:
        raise WitlessError(f"{root / CONFIG_FILE} is not valid YAML. `witless check` says where.") from None
    return slug(str(config.get("book_id") or "")) if isinstance(config, dict) else ""


def book_id(root: Path) -> str:
    """Return the name under which browsers keep readers' work for the book at `root`.

    A configuration without a `book_id` gets one made from its folder. js/book-keys.js knows that kind by
    its prefix, and carries readers' work over when a published book's folder changes.
    """
    return _declared_id(root) or f"folder-{hashlib.sha256(bytes(root.resolve())).hexdigest()[:16]}"


def new_book_id() -> str:
    """Return a random `book_id` for a new book."""
    return f"book-{os.urandom(8).hex()}"
