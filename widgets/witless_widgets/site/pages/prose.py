"""Makes Sphinx read Markdown as Jupyter does, drops its comments, and keeps marks beside their words."""

import re
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from myst_parser.mdit_to_docutils.base import default_slugify
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from witless_widgets.site.pages.baked_book import KERNEL_OUTPUT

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
# Scripts and tags are matched whole, since what looks like a comment inside them is none.
_COMMENT = re.compile(
    r"""(?P<comment><!--.*?-->)|<(script|style|textarea)\b.*?</\2|<[a-z](?:[^<>"']|"[^"]*"|'[^']*')*>""",
    re.S | re.I,
)
# The comments that js/paper/ and the notebooks for Voilà look for.
_MARKER = re.compile(r"<!--\s*not on paper\s*-->|" + KERNEL_OUTPUT.format(r"\d+"))

_log = logging.getLogger(__name__)


def tie_marks(page: str) -> str:
    """Join each mark to the word before it with a no-break space, so that no line begins with a mark."""
    return _BEFORE_MARK.sub(lambda found: "".join(_TAG.findall(found[1])) + "\N{NO-BREAK SPACE}", page)


class DropComments(SphinxTransform):
    """Removes the author's comments, before any page, menu, glossary or search index can take them in."""

    default_priority = 190

    def apply(self, **_: Any) -> None:
        def kept(found: re.Match[str]) -> str:
            return "" if found["comment"] and not _MARKER.fullmatch(found[0]) else found[0]

        for raw in list(self.document.findall(nodes.raw)):
            if "<!--" in (markup := raw.astext()):
                raw[:] = [nodes.Text(_COMMENT.sub(kept, markup))]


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
