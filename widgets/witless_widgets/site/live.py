"""What makes the written pages live: the runtime that goes with them, and what each page is told to run."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from witless_widgets.site import assets, offline, shipping
from witless_widgets.site.baking import Baked
from witless_widgets.site.project import Project


@dataclass(frozen=True)
class Shipped:
    """What every page is told of the runtime."""

    folders: dict[str, str]
    widget_packages: list[str]


def ship(project: Project, chapters: Mapping[str, Baked], html: Path) -> Shipped:
    """Lay out `_runtime/`, before any page is written. The result goes to `page_context`."""
    imported = {library for baked in chapters.values() for library in baked.libraries}
    return Shipped(shipping.ship(project, html, imported), shipping.widget_packages())


def page_context(
    project: Project, shipped: Shipped, name: str, baked: Baked | None, links: Mapping[str, str]
) -> dict[str, Any]:
    """What the theme needs to start a page's scripts. `links` leads to the rulings and the house rules."""
    root = "../" * name.count("/")
    page: dict[str, Any] = {
        "base": root or "./",
        "folders": shipped.folders,
        "imports": baked.libraries if baked else [],
        **links,
    }
    if baked and baked.cells:
        page |= {
            "cells": baked.cells,
            "state": baked.state,
            "folder": f"/book/{name}".rpartition("/")[0],
            "rules": shipping.RULES_IN_BROWSER if project.rules_file else "",
            "widgetPackages": shipped.widget_packages,
        }
    return {
        "runtime": root + shipped.folders["scripts"].removesuffix("/"),
        "is_live": "cells" in page,
        "page_json": json.dumps(page).replace("<", "\\u003c"),
    }


def finish(project: Project, html: Path) -> None:
    """Add what lets the finished site stand on a home screen and work offline."""
    offline.write_manifest(html, project.title)
    shutil.copytree(assets.HERE / "icons", html / "_static", dirs_exist_ok=True)
    # GitHub Pages would otherwise drop every folder whose name begins with an underscore.
    (html / ".nojekyll").touch()
    offline.write_worker(html)
