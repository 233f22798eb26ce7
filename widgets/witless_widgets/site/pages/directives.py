"""The directives that Sphinx lacks: a cell with its baked results, and the `div` that JupyterLab knows."""

import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.bake.plan import QUOTE
from witless_widgets.site.pages.edition import KERNEL_OUTPUT, Edition
from witless_widgets.site.source import choices
from witless_widgets.site.source.chapter import Snippet, inline, rewritten, without_front_matter


def _place(baked: Baked, number: int) -> str:
    """The attribute that tells the page what house rules do to a step's result."""
    if number in baked.plan.following:
        return f' data-text="{number}"'
    return " data-measured" if number in baked.plan.measured else ""


def with_results(baked: Baked) -> str:
    """A chapter's text for Sphinx. Every line stays at its number, for the warnings."""

    def replacement(number: int, snippet: Snippet) -> str:
        original = baked.text[snippet.start : snippet.end]
        if snippet.kind != "cell":
            quoted = baked.outputs[number].replace(QUOTE, QUOTE + _place(baked, number), 1)
            quoted = (
                choices.as_markdown(original, inline(quoted)) if snippet.kind == "choice" else inline(quoted)
            )
            return quoted + "<!--\n-->" * original.count("\n")
        indent = re.split("[`~]", original)[0]
        return f"{indent}```{{witless-cell}} {number}\n{indent}```" + "\n" * (original.count("\n") - 1)

    text = without_front_matter(rewritten(baked.text, baked.steps, replacement))
    return re.sub(r"(?m)^\+\+\+.*", "", text)


def _raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def _output(edition: Edition, baked: Baked, number: int) -> list[nodes.Node]:
    shown, place = baked.outputs[number], _place(baked, number)
    if edition.text_only and needs_kernel(baked, number):
        shown = KERNEL_OUTPUT.format(number)
    if shown:
        return [_raw(f'<div class="output" data-cell="{number}"{place}>{shown}</div>')]
    # House rules may give it something to show.
    return [_raw(f"<div{place} hidden></div>")] if place else []


def needs_kernel(baked: Baked, number: int) -> bool:
    """Whether a cell's results come from a kernel where there is one."""
    output, step = baked.outputs[number], baked.steps[number]
    if "raises-exception" in step.tags:
        # Voilà keeps a kernel's errors from its visitors.
        return False
    if number in baked.plan.following and "display_id" not in step.source:
        # It is the same each time, and the page must be free to write over it.
        return False
    return bool(output) and any(cell["number"] == number for cell in baked.cells)


def cell_directive(edition: Edition) -> type[SphinxDirective]:
    class Cell(SphinxDirective):
        """A cell's results, over its folded code."""

        required_arguments = 1

        def run(self) -> list[nodes.Node]:
            baked, number = edition.chapters[self.env.docname], int(self.arguments[0])
            source, tags = baked.steps[number].source, baked.steps[number].tags
            if "remove-cell" in tags or not source:
                return []
            output = [] if "remove-output" in tags else _output(edition, baked, number)
            code = nodes.literal_block(source, source, language="python", force=True)
            if "show-input" in tags:
                return [_raw(f'<div class="shown-code" data-code="{number}">'), code, _raw("</div>"), *output]
            if "remove-input" in tags:
                return output
            fold = _raw(f'<details class="code" data-cell="{number}"><summary>Show the code</summary>')
            return [*output, fold, code, _raw("</details>")]

    return Cell


class Div(SphinxDirective):
    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {"class": directives.class_option}

    def run(self) -> list[nodes.Node]:
        box = nodes.container(classes=self.options.get("class", []))
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]
