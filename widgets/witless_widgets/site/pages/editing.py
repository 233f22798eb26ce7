"""What a page's editor fetches once a reader opens it: the code of the chapter's cells."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from witless_widgets.site.bake.baking import Baked, without_installs
from witless_widgets.site.pages.edition import Edition
from witless_widgets.site.ship.shipping import ships_python
from witless_widgets.site.source.tags import SKIPPING

EDITOR_SETTING = "witless_editor"

_UNSEEN = {"remove-cell", "remove-input"}


def cells_of(baked: Baked) -> list[dict[str, Any]]:
    """The cells as far as the last one whose code is shown. One that `prepares` shows nothing itself."""
    cells = [(number, step) for number, step in enumerate(baked.steps) if step.kind == "cell" and step.source]
    last = max((number for number, step in cells if not _UNSEEN & {*step.tags}), default=-1)
    return [
        {
            "number": number,
            "source": without_installs(step).source,
            "prepares": not baked.outputs[number] and not SKIPPING & {*step.tags},
            "slow": "build-only" in step.tags,
            "mayRaise": "raises-exception" in step.tags,
        }
        for number, step in cells
        if number <= last
    ]


def connect(app: Sphinx, edition: Edition) -> None:
    def write(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        if name not in edition.chapters or not (cells := cells_of(edition.chapters[name])):
            return
        chapter = {
            "name": name,
            "title": app.env.titles[name].astext(),
            "cells": cells,
            "folder": f"/book/{name}".rpartition("/")[0],
        }
        file = Path(app.outdir) / "_code" / f"{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(chapter), encoding="utf-8")
        context["code_address"] = f"_code/{quote(name)}.json"

    if app.config[EDITOR_SETTING] and ships_python(edition.chapters) and not edition.text_only:
        app.connect("html-page-context", write)
