"""MyST-NB's glue roles and directives, which here paste what the build's own run of a chapter stored."""

import posixpath
from types import SimpleNamespace
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.directives.patches import MathDirective
from sphinx.util.docutils import SphinxDirective, SphinxRole

from witless_widgets.kit import tag
from witless_widgets.site.pages.baked_book import BakedBook
from witless_widgets.site.pages.directives import FIGURE_OPTIONS, figure, raw, with_image_options


def _find(baked_book: BakedBook, page: str, key: str, document: str = "") -> dict[str, str]:
    """Return what was glued as `key` in `document`, or else on this page, or else anywhere in the book."""
    if "::" in key:
        document, key = key.split("::", 1)
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), document))
    for name in [posixpath.splitext(path)[0][1:]] if document else [page, *baked_book.chapters]:
        if name in baked_book.chapters and key in (baked := baked_book.chapters[name]).glued:
            # It is worked out once, so a reader with house rules is told that it does not follow them.
            return baked.glued[key] | {
                "measured": "measured" * bool(baked.plan.following or baked.plan.measured)
            }
    raise LookupError(f'Nothing is glued as {key}. Call glue("{key}", value) in a cell.')


def connect(app: Sphinx, baked_book: BakedBook) -> None:
    """Register the roles and directives in place of MyST-NB's."""

    class Role(SphinxRole):
        def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
            document, joint, rest = self.text.rpartition("::")
            key, _, format_ = rest.partition(":")
            try:
                glued = _find(baked_book, self.env.docname, document + joint + key)
                text = glued["text"]
                if format_ and self.name.endswith("text"):
                    text = format(int(text) if format_.endswith("d") else float(text), format_)
            except (LookupError, ValueError) as error:
                return [], [self.inliner.reporter.error(str(error), line=self.lineno)]
            if self.name.endswith("md") and "text/markdown" in glued:
                return self.inliner.parse(
                    glued["text/markdown"], self.lineno, SimpleNamespace(), self.inliner.parent
                )
            if not self.name.endswith("text") and not glued["markup"].startswith("<pre"):
                # A paragraph can hold no division.
                inline = glued["markup"].replace("<div", "<span").replace("</div", "</span")
                return [raw(f'<span class="output glued">{inline}</span>')], []
            return [raw(tag("span", text, class_="w-quote", data_measured=bool(glued["measured"])))], []

    class Paste(SphinxDirective):
        required_arguments = 1
        has_content = True
        option_spec: ClassVar[dict[str, Any]] = {
            **FIGURE_OPTIONS,
            **dict.fromkeys(["doc", "label", "format"], directives.unchanged),
            "nowrap": directives.flag,
        }

        def run(self) -> list[nodes.Node]:
            try:
                glued = _find(baked_book, self.env.docname, self.arguments[0], self.options.get("doc", ""))
            except LookupError as error:
                raise self.error(str(error)) from None
            if self.name.endswith("math"):
                self.arguments = [glued.get("text/latex", glued["text"]).strip("$")]
                return MathDirective.run(self)  # type: ignore[arg-type]
            if self.name.endswith("md") and "text/markdown" in glued:
                return self.parse_text_to_nodes(glued["text/markdown"])
            markup = (
                f'<div class="output"{" data-measured" * bool(glued["measured"])}>{glued["markup"]}</div>'
            )
            shown = raw(with_image_options(markup, self.options))
            if self.name.endswith("figure"):
                return [figure(self, [shown], "\n".join(self.content), self.options)]
            return [shown]

        add_target = MathDirective.add_target

    for name in "", "any", "text", "md":
        app.add_role_to_domain("glue", name, Role(), override=True)
    for name in "", "any", "figure", "math", "md":
        app.add_directive_to_domain("glue", name, Paste, override=True)
    app.add_role("glue", Role(), override=True)
    app.add_directive("glue", Paste, override=True)
