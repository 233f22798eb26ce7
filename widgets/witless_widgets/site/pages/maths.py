"""Typesets a page's maths with KaTeX at build time, and numbers the equations that have labels."""

import html
import json
import re
from collections.abc import Mapping
from typing import Any, cast

from docutils import nodes
from sphinx.config import Config
from sphinx.domains.math import MathDomain
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from witless_widgets.kit import tag
from witless_widgets.site.ship import assets

# As `write_placeholder` and runtime/markup.py write it. Only the chapter's own formulas have a line.
_PLACEHOLDER = re.compile(
    r'<span class="math" data-tex="(?P<kind>\w+)"(?: data-line="(?P<line>\d+)")?>(?P<tex>[^<]*)</span>'
)
_LABEL = re.compile(r"\\label\{([^}]*)\}")

_log = logging.getLogger(__name__)


class NumberLabels(SphinxTransform):
    """Numbers each `\\label` in an equation, so that `{eq}` and `\\eqref` can refer to it."""

    default_priority = 200

    def apply(self, **_: Any) -> None:
        domain, page = cast(MathDomain, self.env.get_domain("math")), self.env.docname
        blocks = list(self.document.findall(nodes.math_block))
        # The parser has numbered the blocks without looking inside them, so all are numbered again, in order.
        count = 0
        for block in blocks:
            tex = block.astext()
            inner = _LABEL.findall(tex)
            for label in inner or filter(None, [block.get("label")]):
                count += 1
                domain.equations[label] = page, count
                tex = tex.replace(
                    f"\\label{{{label}}}", "" if "\\tag" in _row_of(tex, label) else f"\\tag{{{count}}}"
                )
            if inner and block.get("label"):
                domain.equations[block["label"]] = domain.equations[inner[0]]
            block["ids"] += [nodes.make_id(f"equation-{label}") for label in inner]
            block["number"] = count if block.get("label") and "\\tag" not in tex else None
            block[:] = [nodes.Text(tex)]

        def number(found: re.Match[str]) -> str:
            if found[2] not in domain.equations:
                return found[0]
            return ("\\text{{({})}}" if found[1] else "{}").format(domain.equations[found[2]][1])

        for formula in [*blocks, *self.document.findall(nodes.math)]:
            formula[:] = [nodes.Text(re.sub(r"\\(eq)?ref\{([^}]*)\}", number, formula.astext()))]


def _row_of(tex: str, label: str) -> str:
    return next((row for row in tex.split("\\\\") if f"\\label{{{label}}}" in row), "")


def write_placeholder(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula as TeX, for `typeset` to find once the page is whole."""
    is_block, tex = isinstance(node, nodes.math_block), node.astext().strip()
    if is_block and "\\begin" not in tex:
        # In the math directive, a blank line parts two equations.
        tex = re.sub(r"\n\s*\n", r" \\\\ ", tex)
    line = node.line or node.parent.line or 1
    markup = str(tag("span", tex, class_="math", data_tex="block" if is_block else "inline", data_line=line))
    if is_block:
        number = tag("span", f"({node['number']})", class_="eqno") if node.get("number") else ""
        markup = f"{writer.starttag(node, 'div', CLASS='math', tabindex=0)}{markup}{number}</div>"
    writer.body.append(markup)
    raise nodes.SkipNode


def _macros(config: Config) -> dict[str, str]:
    """Return the macros that Jupyter Book's manual has authors define for MathJax."""
    settings: Mapping[str, Any] = getattr(config, "mathjax3_config", None) or {}
    tex = settings.get("tex") or settings.get("TeX") or {}
    macros = tex.get("macros") or tex.get("Macros") or {}
    return {f"\\{name}": body[0] if isinstance(body, list) else body for name, body in macros.items()}


def typeset(body: str, page: str, config: Config) -> str:
    """Replace each placeholder in a page's `body`. A formula of the chapter's that fails is a warning."""
    found = list(_PLACEHOLDER.finditer(body))
    if not found:
        return body
    formulas = [(html.unescape(each["tex"]), each["kind"] == "block") for each in found]
    request = json.dumps({"macros": _macros(config), "formulas": formulas})
    script = assets.bundled() / "tools" / "at-build.mjs"
    results = iter(json.loads(assets.node(script, folder=script.parent, job="typeset maths", stdin=request)))

    def replacement(placeholder: re.Match[str]) -> str:
        result = next(results)
        if "error" in result and placeholder["line"]:
            location = page, int(placeholder["line"])
            _log.warning(f"This maths cannot be read. {result['error'].rstrip('.')}.", location=location)
        return f'<span class="math">{result.get("markup") or placeholder["tex"]}</span>'

    return _PLACEHOLDER.sub(replacement, body)
