"""Writes the code of each chapter's cells to a file, which the editor fetches when a reader opens it."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.ship.shipping import ships_python
from witless_widgets.site.source.cache import write_json
from witless_widgets.site.source.tags import SKIPPING

EDITOR_SETTING = "witless_editor"


def is_offered(app: Sphinx, baked_book: BakedBook) -> bool:
    """Return whether the site has the editor."""
    return bool(app.config[EDITOR_SETTING]) and ships_python(baked_book.chapters) and not baked_book.text_only


def cells_of(baked: Baked) -> list[dict[str, Any]]:
    """Describe the editable cells for the page. One that `prepares` shows nothing itself.

    One that is `locked` runs only in part in a browser, for the sake of later cells, and cannot be edited.
    """
    return [
        {
            "number": number,
            "source": baked.in_browser[number].source,
            "locked": bool(baked.in_browser[number].obstacles),
            "prepares": not baked.outputs[number] and not SKIPPING & {*step.tags},
            "slow": "build-only" in step.tags,
            "mayRaise": "raises-exception" in step.tags,
        }
        for number, step in enumerate(baked.steps)
        if number in baked.editable
    ]


def connect(app: Sphinx, baked_book: BakedBook) -> None:
    def write(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        if name not in baked_book.chapters or not (cells := cells_of(baked_book.chapters[name])):
            return
        chapter = {
            "name": name,
            "title": app.env.titles[name].astext(),
            "cells": cells,
            "folder": f"/book/{name}".rpartition("/")[0],
        }
        write_json(Path(app.outdir) / "_code" / f"{name}.json", chapter)
        context["code_address"] = f"_code/{quote(name)}.json"

    def remove_stale(app: Sphinx, error: Exception | None) -> None:
        folder, offered = Path(app.outdir) / "_code", is_offered(app, baked_book)
        current = {
            f"{name}.json" for name, baked in baked_book.chapters.items() if offered and baked.editable
        }
        for file in list(folder.rglob("*.json")):
            if file.relative_to(folder).as_posix() not in current:
                file.unlink()

    app.connect("build-finished", remove_stale)
    if is_offered(app, baked_book):
        app.connect("html-page-context", write)
