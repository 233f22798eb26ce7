"""What makes the written pages live: the runtime that goes with them, and what each page is told to run."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from witless_widgets.kit.book import book_id
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.ship import assets, offline, shipping
from witless_widgets.site.ship.shipping import Shipped, ship
from witless_widgets.site.source.project import Project

__all__ = ["finish", "page_context", "ship"]


def page_context(
    project: Project, shipped: Shipped, name: str, baked: Baked | None, links: Mapping[str, str]
) -> dict[str, Any]:
    """What the theme needs to start a page's scripts. `links` leads to the rulings and the house rules."""
    root = "../" * name.count("/")
    page: dict[str, Any] = {
        "base": root or "./",
        "book": book_id(project.root),
        "folders": shipped.folders,
        "rules": shipping.RULES_IN_BROWSER if project.rules_file else "",
        **links,
    }
    if baked and baked.plan.following:
        page["plan"] = shipped.plans[name]
    if baked and baked.cells:
        page |= {
            "cells": baked.cells,
            "imports": baked.libraries,
            "state": shipped.states.get(name),
            "folder": f"/book/{name}".rpartition("/")[0],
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
    shutil.copytree(assets.HERE / "theme" / "icons", html / "_static", dirs_exist_ok=True)
    for name, text in offline.FOR_GIT.items():
        (html / name).write_text(text, encoding="utf-8")
    offline.write_worker(html)
