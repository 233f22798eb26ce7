"""Lets Sphinx read Markdown as Jupyter does, and shows its maths with no script or font from elsewhere."""

from typing import Any
from urllib.parse import unquote

from docutils import nodes
from latex2mathml.converter import convert
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

NOTEBOOK_SYNTAX = frozenset({"amsmath", "dollarmath", "linkify", "strikethrough", "tasklist"})
HEADING_LEVELS = 6
# Jupyter lets these pass: a skipped heading level, struck-out text, and code that it cannot colour.
HARMLESS_WARNINGS = ("myst.header", "myst.strikethrough", "misc.highlighting_failure")

_log = logging.getLogger(__name__)


class NeedHeading(SphinxTransform):
    """Blames a chapter that has no heading, and lends it one so that no other page complains of it."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        name = self.env.docname
        if name != self.config.root_doc and not self.document.next_node(nodes.section):
            _log.warning("This chapter has no heading. Begin it with one, such as `# Chases`.", location=name)
            self.document += nodes.section("", nodes.title(name, name), ids=["untitled"])


class FindHeadings(SphinxTransform):
    """Jupyter links to a heading as #Two-Words, and MyST as #two-words."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        headings = getattr(self.document, "myst_slugs", {})
        for link in self.document.findall(nodes.reference):
            if link.get("id_link") and (heading := default_slugify(unquote(link["refuri"][1:]))) in headings:
                link["refuri"] = f"#{heading}"


def write_maths(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    try:
        markup = convert(node.astext(), display="block" if block else "inline")
    except Exception as error:  # The library's errors have no common base.
        _log.warning(f"This maths cannot be read: {type(error).__name__}.", location=node)
    else:
        writer.body.append(f"{writer.starttag(node, 'div', CLASS='math')}{markup}</div>" if block else markup)
    raise nodes.SkipNode
