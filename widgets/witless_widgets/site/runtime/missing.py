"""Tells the reader of a site why one of the book's files is missing, and which setting would publish it."""

import builtins
import io
import os
import sys
from typing import Any

from witless_widgets.site.runtime.cells import describe

PUBLISH_SETTING = "witless_publish"
PUBLISH_ADVICE = f"list it under {PUBLISH_SETTING} in jupyter_book_config.yml"


def explain_missing_files() -> None:
    """Wrap `open`, so that the error for a missing file has the advice wherever it is shown."""
    plain_open = io.open

    def explaining_open(file: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return plain_open(file, *arguments, **options)
        except FileNotFoundError as error:
            if os.path.abspath(os.fsdecode(file)).startswith("/book/"):  # noqa: PTH100
                error.strerror = f"The site lacks this file. If the book has it, {PUBLISH_ADVICE}"
            raise

    builtins.open = io.open = explaining_open


def describe_in_browser(error: BaseException) -> str:
    """Describe an error for a reader, with the advice if a module of the book may be missing."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if not name or name.partition(".")[0] in ("witless", "witless_widgets", *sys.stdlib_module_names):
        return describe(error)
    return f"This site has no module named {name}. If the book has its file, {PUBLISH_ADVICE}."
