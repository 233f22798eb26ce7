"""A baked chapter as a notebook for Voilà: its prose already HTML, and only its widgets left to run."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin

from witless_widgets.kit import Html, tag
from witless_widgets.site.baking import Baked
from witless_widgets.site.chapter import Snippet, inline, rewritten, without_front_matter
from witless_widgets.site.edition import RULINGS_PAGE

_CELL = "\n\n<!-- cell {} -->\n\n"


def _markdown() -> MarkdownIt:
    def fence(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        directive = re.match(r"\s*\{([\w-]+)\}\s*(.*)", token.info)
        if not directive:
            return f'<div class="highlight"><pre>{escape(token.content)}</pre></div>'
        kind, argument = directive.groups()
        if kind.startswith("code"):
            return f'<div class="highlight"><pre>{escape(token.content)}</pre></div>'
        text = re.sub(r"\A(:[\w-]+:.*\n)+", "", token.content)
        if kind == "glossary":
            entries = re.findall(r"(?m)^(\S.*)\n((?:[ \t]+.*\n?)+)", text)
            items = (
                f"<dt>{escape(term)}</dt><dd>{parser.renderInline(body.strip())}</dd>"
                for term, body in entries
            )
            return f'<dl class="glossary">{"".join(items)}</dl>'
        if kind in ("image", "figure"):
            alt = "".join(re.findall(r"(?m)^:alt: *(.*)", token.content))
            return tag(
                "figure", tag("img", src=argument, alt=alt), tag("figcaption", Html(parser.render(text)))
            )
        if kind == "container":
            return f'<div class="{escape(argument)}">{parser.render(text)}</div>'
        title = f'<p class="admonition-title">{parser.renderInline(argument or kind)}</p>'
        return f'<div class="admonition {kind}">{title}{parser.render(text)}</div>'

    parser = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    parser.use(colon_fence_plugin).use(deflist_plugin).use(attrs_block_plugin).use(
        anchors_plugin, max_level=3
    )
    parser.add_render_rule("fence", fence)
    parser.add_render_rule("colon_fence", fence)
    return parser


def definitions(chapters: Mapping[str, Baked]) -> dict[str, str]:
    """Each glossary term's definition, as plain text."""
    pages = "".join(_page(baked, {}) for baked in chapters.values() if "{glossary}" in baked.text)
    entries = re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", pages, re.S)
    return {term.lower(): " ".join(re.sub("<[^>]*>", "", text).split()) for term, text in entries}


def _page(baked: Baked, terms: Mapping[str, str]) -> str:
    def replacement(number: int, step: Snippet) -> str:
        return _CELL.format(number) if step.kind == "cell" else inline(baked.outputs[number])

    text = without_front_matter(rewritten(baked.text, baked.steps, replacement))
    for found in reversed(list(re.finditer(r"\{term\}`(?P<text>[^`]+)`", text))):
        label, _, term = " ".join(found["text"].split()).removesuffix(">").partition(" <")
        meaning = terms.get((term or label).lower())
        shown = inline(f'<abbr title="{meaning}">{escape(label)}</abbr>') if meaning else label
        text = text[: found.start()] + shown + text[found.end() :]
    html: str = _markdown().render(re.sub(r"(?m)^\+\+\+.*", "", text))
    return html.replace("<table>", '<table class="docutils">')


def _cells(name: str, baked: Baked, terms: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    def prose(html: str) -> dict[str, Any]:
        rulings = posixpath.relpath(f"{RULINGS_PAGE}.ipynb", posixpath.dirname(name) or ".")
        html = re.sub(r'(href="(?![a-z]+:)[^"#]*)\.md', r"\1.ipynb", html)
        html = re.sub(r'data-rule="([\w-]+)"', rf'href="{rulings}#\1"', html)
        source = f'<div class="prose">{html}</div>'
        return {"cell_type": "raw", "metadata": {"raw_mimetype": "text/html"}, "source": source}

    def code(source: str) -> dict[str, Any]:
        return {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": [], "source": source}

    live = {cell["number"] for cell in baked.cells}
    first, *rest = re.split(_CELL.strip().format(r"(\d+)"), _page(baked, terms))
    yield prose(first)
    for number, following in zip(map(int, rest[::2]), rest[1::2], strict=True):
        step, output = baked.steps[number], baked.outputs[number]
        hidden = {"remove-cell", "remove-output"} & set(step.tags)
        if number in live:
            yield code(f"%%capture\n{step.source}" if hidden else step.source)
        elif "data-figure" in output and not hidden:
            # A chart needs a widget to bring plotly.js.
            yield code(f"from witless_widgets.kit.surface import Surface\nSurface({output!r})")
        elif output and not hidden:
            yield prose(f'<div class="output">{output}</div>')
        if following.strip():
            yield prose(following)


def title_of(baked: Baked) -> str:
    return next(iter(re.findall(r"(?m)^# +(.*)", without_front_matter(baked.text))), "Untitled")


def notebook(name: str, baked: Baked, terms: Mapping[str, str]) -> dict[str, Any]:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "title": title_of(baked)}
    return {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": metadata,
        "cells": list(_cells(name, baked, terms)),
    }
