"""The glossary's definitions, for a page to show on hover or tap."""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment


def write_glossary(env: BuildEnvironment, site: Path) -> None:
    pages = {page for _, _, kind, page, _, _ in env.get_domain("std").get_objects() if kind == "term"}
    definitions = {
        anchor: " ".join(
            text.astext() for text in item[-1].findall(nodes.Text) if not isinstance(text.parent, nodes.raw)
        )
        for page in sorted(pages)
        for item in env.get_doctree(page).findall(nodes.definition_list_item)
        for term in item.findall(nodes.term)
        for anchor in term["ids"]
    }
    tidy = {anchor: re.sub(r" (?=[ .,;:)])", "", text) for anchor, text in definitions.items()}
    (site / "glossary.json").write_text(json.dumps(tidy), encoding="utf-8")
