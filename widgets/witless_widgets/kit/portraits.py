"""Portraits: pictures in the book's folder that its rules file gives to fighters and characters."""

import base64
import os
import sys
from functools import lru_cache
from pathlib import Path

from witless import WitlessError
from witless.rules import rules_toml
from witless.rules.books import book_above
from witless.rules.house import toml_value
from witless.rules.in_force import BOOK_VARIABLE, book_rules
from witless_widgets.kit.html import Html, tag

# The picture travels inside the widget's markup, so that it shows on every host.
MAX_PORTRAIT_BYTES = 300_000
_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp", ".gif": "gif", ".svg": "svg+xml"}

_as_toml = lru_cache(maxsize=2)(rules_toml)


def portrait(path: str, name: str) -> Html | None:
    """Draw the picture at `path` under the book's `book` folder, as the portrait of `name`.

    Only a path in the book's own rules is read, so a reader's house rule cannot open another file.
    """
    if not path or not _is_named(path):
        return None
    try:
        return tag("img", src=_data_url(path), alt=f"Portrait of {name}", class_="w-portrait")
    except WitlessError as error:
        return tag("span", str(error), class_="w-hint")


def _is_named(path: str) -> bool:
    return f"portrait = {toml_value(path)}" in _as_toml(book_rules())


def _data_url(path: str) -> str:
    root = (
        Path("/")
        if sys.platform == "emscripten"
        else book_above(Path(os.environ.get(BOOK_VARIABLE) or ".").resolve())
    )
    file = (root or Path()) / "book" / path
    if file.suffix.lower() not in _TYPES:
        raise WitlessError(f"The portrait {path} must be a PNG, JPEG, WebP, GIF or SVG file.")
    if not file.is_file():
        raise WitlessError(f"The book has no portrait at book/{path}.")
    if file.stat().st_size > MAX_PORTRAIT_BYTES:
        raise WitlessError(f"The portrait {path} is over {MAX_PORTRAIT_BYTES // 1000} kB. Save it smaller.")
    return f"data:image/{_TYPES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
