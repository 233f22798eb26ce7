"""Puts the results of a chapter's cells and quoted values into its text, for Sphinx to read."""

import html
import json
import re
from collections.abc import Mapping
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from witless_widgets.kit import Html, tag
from witless_widgets.site.bake.baking import Baked
from witless_widgets.site.bake.plan import INLINE_RESULT
from witless_widgets.site.pages.baked_book import KERNEL_OUTPUT, BakedBook
from witless_widgets.site.source import choices
from witless_widgets.site.source.chapter import (
    EVAL_FIGURE,
    Snippet,
    inline,
    rewritten,
    without_notebook_header,
)

# The options of the directives that make a figure of a result.
FIGURE_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(["name", "alt", "align", "width", "height", "scale", "figwidth"], directives.unchanged),
    **dict.fromkeys(["class", "figclass"], directives.class_option),
}


def _place(baked: Baked, number: int) -> str:
    """Return the attribute that tells the page what house rules do to a step's result."""
    if number in baked.plan.following:
        return f' data-text="{number}"'
    return " data-measured" if number in baked.plan.measured else ""


def with_results(baked: Baked) -> str:
    """Return a chapter's text for Sphinx. Every line stays at its number, for the warnings."""

    def replacement(number: int, snippet: Snippet) -> str:
        original = baked.text[snippet.start : snippet.end]
        if snippet.kind != "cell":
            quoted = INLINE_RESULT.sub(rf"\g<0>{_place(baked, number)}", baked.outputs[number], count=1)
            quoted = (
                choices.as_markdown(original, inline(quoted)) if snippet.kind == "choice" else inline(quoted)
            )
            return (quoted or "\0") + "<!--\n-->" * original.count("\n")
        opening, is_figure, _ = original.partition(EVAL_FIGURE)
        if is_figure and "\n" not in opening:
            return f"{opening}{{witless-cell}} {number} figure\n"
        indent = re.split("[`~]", original)[0]
        return f"{indent}```{{witless-cell}} {number}\n{indent}```" + "\n" * (original.count("\n") - 1)

    text = without_notebook_header(rewritten(baked.text, baked.steps, replacement))
    # A hidden mark is empty, and must leave no gap before the punctuation that follows it.
    text = re.sub(r"(?<=\S)[ \t]*(\n?)[ \t]*\0(?=[.,;:!?)])", lambda gap: "<!--\n-->" * len(gap[1]), text)
    text = text.replace("\0", "")
    # A break between Markdown cells may carry metadata, which MyST would publish as a comment.
    return re.sub(r"(?m)^\+\+\+.*", "+++", text)


def raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def fold(
    title: Any, contents: list[nodes.Node], classes: str = "", is_open: bool = False
) -> list[nodes.Node]:
    """Return `contents` inside a `<details>`. `title` is text, or a list of nodes."""
    summary = nodes.inline("", title) if isinstance(title, str) else nodes.inline("", "", *title)
    opening = raw(f'<details class="fold {classes}"{" open" * is_open}><summary>')
    return [opening, summary, raw("</summary>"), *contents, raw("</details>")]


def _length(value: object) -> str:
    """Return a length for CSS. A bare number is in pixels."""
    return re.sub(r"^[\d.]+$", r"\g<0>px", str(value).replace(" ", ""))


def with_image_options(markup: str, options: Mapping[str, Any]) -> str:
    """Apply the `{image}` directive's options to the pictures in a result.

    Size and alignment go on a wrapper, so that they also hold for a result that is drawn again.
    """
    classes = options.get("classes") or options.get("class") or []
    classes = classes if isinstance(classes, str) else " ".join(map(str, classes))

    def described(found: re.Match[str]) -> str:
        alt = options.get("alt", html.unescape(found["alt"]))
        return tag("img", src=html.unescape(found["src"]), alt=str(alt), class_=classes or None).removesuffix(
            ">"
        )

    markup = re.sub(r'<img src="(?P<src>data:[^"]*)" alt="(?P<alt>[^"]*)"', described, markup)
    styles = [f"--image-{side}: {_length(options[side])}" for side in ("width", "height") if side in options]
    if "scale" in options:
        styles.append(f"--image-scale: {str(options['scale']).strip('% ')}%")
    if options.get("align") in ("left", "center", "right"):
        styles.append(f"--image-align: {options['align']}")
    return tag("div", Html(markup), style="; ".join(styles)) if styles else markup


def figure(
    directive: SphinxDirective, contents: list[nodes.Node], caption: str, options: Mapping[str, Any]
) -> nodes.figure:
    """Return `contents` as a figure with a Markdown `caption`. `{numref}` finds it by its `name` option."""
    made = nodes.figure("", *contents, classes=options.get("figclass", []))
    if width := options.get("figwidth"):
        made["width"] = _length(width)
    if caption.strip():
        made += nodes.caption("", "", *directive.state.inline_text(caption.strip(), directive.lineno)[0])
    if name := options.get("name"):
        made["names"].append(nodes.fully_normalize_name(name))
        directive.state.document.note_explicit_target(made, made)
    return made


def _output(baked_book: BakedBook, baked: Baked, number: int, image: Mapping[str, Any]) -> list[nodes.Node]:
    shown, place = baked.outputs[number], _place(baked, number)
    if baked_book.text_only and needs_kernel(baked, number):
        shown = KERNEL_OUTPUT.format(number)
    if shown:
        return [
            raw(with_image_options(f'<div class="output" data-cell="{number}"{place}>{shown}</div>', image))
        ]
    # House rules may give it something to show.
    return [raw(f"<div{place} hidden></div>")] if place else []


def needs_kernel(baked: Baked, number: int) -> bool:
    """Return whether a cell's results come from a kernel, where there is one."""
    output, step = baked.outputs[number], baked.steps[number]
    if "raises-exception" in step.tags:
        # Voilà keeps a kernel's errors from its visitors.
        return False
    if number in baked.plan.following and "display_id" not in step.source:
        # It is the same each time, and the page must be free to write over it.
        return False
    if baked.in_browser[number].obstacles and "data-panel" not in output and "data-model" not in output:
        return False
    return bool(output) and any(cell["number"] == number for cell in baked.cells)


def cell_directive(baked_book: BakedBook) -> type[SphinxDirective]:
    class Cell(SphinxDirective):
        """Shows a cell's results, over its folded code. With a second argument, it is an `{eval:figure}`."""

        required_arguments = optional_arguments = 1
        has_content = True
        option_spec = FIGURE_OPTIONS

        def run(self) -> list[nodes.Node]:
            baked, number = baked_book.chapters[self.env.docname], int(self.arguments[0])
            source, tags = baked.steps[number].source, baked.steps[number].tags
            if "remove-cell" in tags or not source:
                return []
            code = nodes.literal_block(source, source, language="python", force=True)
            options = json.loads(baked.steps[number].options)
            settings = options.get("mystnb") or options.get("render") or {}
            if self.arguments[1:]:
                settings = {
                    "image": self.options,
                    "figure": self.options | {"caption": "\n".join(self.content)},
                }
            image = settings.get("image") or {}
            if not isinstance(image, dict):
                raise self.error("Give this cell's image options by name, as in `image: {width: 200px}`.")
            output = [] if "remove-output" in tags else _output(baked_book, baked, number, image)
            if output and (about := settings.get("figure")):
                output = [figure(self, output, about.get("caption", ""), about)]
            if classes := sorted(
                {"scroll-output", "margin"}
                & {each.replace("output-scroll", "scroll-output") for each in tags}
            ):
                output = [nodes.container("", *output, classes=classes)]
            if output and {"hide-output", "hide-cell"} & {*tags}:
                output = fold("Show the result", output)
            if "show-input" in tags:
                editable = " data-editable" * (
                    number in baked.editable and not baked.in_browser[number].obstacles
                )
                return [
                    raw(f'<div class="shown-code" data-code="{number}"{editable}>'),
                    code,
                    raw("</div>"),
                    *output,
                ]
            if "remove-input" in tags:
                return output
            opening = raw(f'<details class="code" data-cell="{number}"><summary>Show the code</summary>')
            return [*output, opening, code, raw("</details>")]

    return Cell
