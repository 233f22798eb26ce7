"""The Sphinx extension: puts each chapter's baked results into its page, and tells the page what to run."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from witless_widgets.site import paper, shipping
from witless_widgets.site.baking import Baked
from witless_widgets.site.chapter import Step, inline, rewritten, without_front_matter
from witless_widgets.site.project import Project

RULINGS_PAGE = "reference/rulings"
HOUSE_RULES_PAGE = "workshop/house-rules"


@dataclass(frozen=True)
class Edition:
    project: Project
    chapters: Mapping[str, Baked]
    changed: frozenset[str]


# Sphinx pickles its configuration, which is no place for every chapter's results.
_edition: ContextVar[Edition] = ContextVar("edition")


@contextmanager
def building(edition: Edition) -> Iterator[None]:
    token = _edition.set(edition)
    try:
        yield
    finally:
        _edition.reset(token)


class Cell(SphinxDirective):
    """A cell's results, over its folded code."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        baked, number = _edition.get().chapters[self.env.docname], int(self.arguments[0])
        step = baked.steps[number]
        if "remove-cell" in step.tags:
            return []
        shown = "" if "remove-output" in step.tags else baked.outputs[number]
        output = [_raw(f'<div class="output">{shown}</div>')] if shown else []
        code = nodes.literal_block(step.source, step.source, language="python")
        if "show-input" in step.tags:
            return [code, *output]
        if "remove-input" in step.tags:
            return [*output]
        return [
            *output,
            _raw('<details class="code"><summary>Show the code</summary>'),
            code,
            _raw("</details>"),
        ]


def _raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def _read(app: Sphinx, name: str, source: list[str]) -> None:
    baked = _edition.get().chapters[name]

    def replacement(number: int, step: Step) -> str:
        # Every line stays at its number, for Sphinx's warnings.
        original = baked.text[step.start : step.end]
        if step.kind != "cell":
            return inline(baked.outputs[number]) + "<!--\n-->" * original.count("\n")
        indent = original.partition("`")[0]
        return f"{indent}```{{witless-cell}} {number}\n{indent}```" + "\n" * (original.count("\n") - 1)

    text = without_front_matter(rewritten(baked.text, baked.steps, replacement))
    source[0] = re.sub(r"(?m)^\+\+\+.*", "", text)


def _page(app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object) -> None:
    edition = _edition.get()
    project, baked = edition.project, edition.chapters.get(name)
    root = "../" * name.count("/")
    links = {
        key: f"{root}{page}.html"
        for key, page in (("rulings", RULINGS_PAGE), ("houseRules", HOUSE_RULES_PAGE))
        if page in edition.chapters
    }
    page: dict[str, Any] = {
        "base": root or "./",
        "build": project.fingerprint,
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
    if "rulings" in links and "body" in context:
        context["body"] = re.sub(r'data-rule="([\w-]+)"', rf'href="{links["rulings"]}#\1"', context["body"])
    context |= {
        "runtime": f"{root}_runtime/{project.fingerprint}",
        "is_live": "cells" in page,
        "page_json": json.dumps(page).replace("<", "\\u003c"),
        "own_styles": [f"{root}_static/{path.name}" for path in sorted(project.book.glob("_static/*.css"))],
    }


def _glossary(app: Sphinx, error: Exception | None) -> None:
    """Each term's definition by its anchor, for the page to show on hover or tap."""
    if error:
        return
    pages = {page for _, _, kind, page, _, _ in app.env.get_domain("std").get_objects() if kind == "term"}
    definitions = {
        anchor: " ".join(
            text.astext() for text in item[-1].findall(nodes.Text) if not isinstance(text.parent, nodes.raw)
        )
        for page in sorted(pages)
        for item in app.env.get_doctree(page).findall(nodes.definition_list_item)
        for term in item.findall(nodes.term)
        for anchor in term["ids"]
    }
    tidy = {anchor: re.sub(r" (?=[ .,;:)])", "", text) for anchor, text in definitions.items()}
    (Path(app.outdir) / "glossary.json").write_text(json.dumps(tidy), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_theme("witless", str(Path(__file__).parent / "theme"))
    app.add_directive("witless-cell", Cell)
    app.connect("env-get-outdated", lambda *_: sorted(_edition.get().changed))
    app.connect("source-read", _read)
    app.connect("html-collect-pages", lambda _: [(paper.PAGE, {}, "print.html")])
    app.connect("html-page-context", _page)
    app.connect("build-finished", _glossary)
    return {"parallel_read_safe": False}
