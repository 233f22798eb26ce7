"""What makes the written pages live: the runtime that goes with them, and what each page is told to run."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from witless_widgets.site import icon, offline, shipping
from witless_widgets.site.baking import Baked
from witless_widgets.site.project import Project


def ship(project: Project, chapters: Mapping[str, Baked], html: Path) -> str:
    """Lay out `_runtime/`, before any page is written. The result goes to `page_context`."""
    libraries = sorted({library for baked in chapters.values() for library in baked.libraries})
    contents = repr([project.fingerprint, libraries, [name for name, _ in shipping.book_files(project)]])
    record = html / ".shipped"
    if not record.exists() or record.read_text("utf-8") != contents:
        shutil.rmtree(html / "_runtime", ignore_errors=True)
        shipping.ship(project, html, libraries)
        record.write_text(contents, encoding="utf-8")
    return project.fingerprint


def page_context(
    project: Project, shipped: str, name: str, baked: Baked | None, links: Mapping[str, str]
) -> dict[str, Any]:
    """What the theme needs to start a page's scripts. `links` leads to the rulings and the house rules."""
    root = "../" * name.count("/")
    page: dict[str, Any] = {
        "base": root or "./",
        "build": shipped,
        "pyodide": shipping.PYODIDE,
        "libraries": baked.libraries if baked else [],
        **links,
    }
    if baked and baked.cells:
        page |= {
            "cells": baked.cells,
            "state": baked.state,
            "folder": f"/book/{name}".rpartition("/")[0],
            "rules": shipping.RULES_IN_BROWSER if project.rules_file else "",
            "warm": shipping.widget_packages(),
        }
    return {
        "runtime": f"{root}_runtime/{shipped}",
        "is_live": "cells" in page,
        "page_json": json.dumps(page).replace("<", "\\u003c"),
    }


def finish(project: Project, html: Path) -> None:
    """Add what lets the finished site stand on a home screen and work offline."""
    offline.write_manifest(html, project.title)
    (html / "_static" / "icon.svg").write_text(icon.svg(), encoding="utf-8")
    for size in 192, 512:
        (html / "_static" / f"icon-{size}.png").write_bytes(icon.png(size))
    # GitHub Pages would otherwise drop every folder whose name begins with an underscore.
    (html / ".nojekyll").touch()
    offline.write_worker(html)
