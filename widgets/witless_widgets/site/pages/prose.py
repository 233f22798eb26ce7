"""Makes Sphinx read Markdown as Jupyter does, and keeps marks beside their words."""

import re
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

USUAL_SYNTAX = frozenset(
    {"amsmath", "colon_fence", "deflist", "dollarmath", "linkify", "strikethrough", "tasklist"}
)
HEADING_LEVELS = 6
# Jupyter lets these pass: a skipped heading level, struck-out text, and code that it cannot colour.
# Jupyter Book's manual teaches the older way of writing a card's header.
HARMLESS_WARNINGS = ("myst.header", "myst.strikethrough", "misc.highlighting_failure", "design.card_legacy")

_TAG = re.compile(r"<[^<>]*>")
# The spaces before a mark, with any empty conditional text among them.
_BEFORE_MARK = re.compile(r'(\s(?:\s|<span[^<>]*></span>)*)(?=(?:<span[^<>]*>)*<a class="w-mark )')

_log = logging.getLogger(__name__)


def tie_marks(page: str) -> str:
    """Join each mark to the word before it with a no-break space, so that no line begins with a mark."""
    return _BEFORE_MARK.sub(lambda found: "".join(_TAG.findall(found[1])) + "\N{NO-BREAK SPACE}", page)


class NeedHeading(SphinxTransform):
    """Warns of a chapter that has no heading, and adds one, so that no other page warns of it too."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        name = self.env.docname
        if name != self.config.root_doc and not self.document.next_node(nodes.section):
            _log.warning("This chapter has no heading. Begin it with one, such as `# Chases`.", location=name)
            self.document += nodes.section("", nodes.title(name, name), ids=["untitled"])


class FindHeadings(SphinxTransform):
    """Rewrites Jupyter's links to headings, #Two-Words, as MyST's, #two-words."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        headings = getattr(self.document, "myst_slugs", {})
        for link in self.document.findall(nodes.reference):
            if link.get("id_link") and (heading := default_slugify(unquote(link["refuri"][1:]))) in headings:
                link["refuri"] = f"#{heading}"
