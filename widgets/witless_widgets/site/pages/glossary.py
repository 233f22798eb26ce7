"""Writes the glossary's definitions, for a page to show on hover or tap."""

from pathlib import Path

from bs4 import BeautifulSoup
from sphinx.environment import BuildEnvironment

from witless_widgets.site.source.cache import write_json


def write_glossary(env: BuildEnvironment, site: Path) -> None:
    """Write glossary.json, which maps each term's anchor to its definition as the written page has it."""
    pages = {page for _, _, kind, page, _, _ in env.get_domain("std").get_objects() if kind == "term"}
    written = filter(Path.is_file, (site / f"{page}.html" for page in sorted(pages)))
    definitions = {
        term["id"]: " ".join(meaning.get_text().split())
        for page in written
        for term in BeautifulSoup(page.read_text("utf-8"), "html.parser").select("dl.glossary > dt[id]")
        if (meaning := term.find_next_sibling("dd"))
    }
    write_json(site / "glossary.json", definitions)
