"""Converts an .ipynb chapter to MyST text. Its stored outputs are ignored, since the build runs it."""

import base64
import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt

from witless import WitlessError


@dataclass(frozen=True)
class Notebook:
    """A notebook as MyST `text`. `starts` holds the line at which each cell's source begins."""

    text: str
    starts: tuple[int, ...]

    def place(self, line: int) -> str:
        number = max(1, bisect_right(self.starts, line))
        return f"cell {number}, line {max(1, line - self.starts[number - 1] + 1)}"


def _markdown(source: str, attachments: dict[str, dict[str, Any]]) -> str:
    """Return a Markdown cell with its attachments as data addresses, and any open fence closed."""
    for name, bundle in attachments.items():
        kind, data = next(iter(bundle.items()))
        data = "".join(data)
        data = base64.b64encode(data.encode()).decode() if "<svg" in data else "".join(data.split())
        for written in name, quote(name):
            source = source.replace(f"attachment:{written}", f"data:{kind};base64,{data}")
    # A code block that is left open ends with its cell.
    last = MarkdownIt().parse(f"{source}\n\nend")[-1]
    return f"{source}\n{last.markup}" if last.type == "fence" else source


def _parts(cell: dict[str, Any]) -> tuple[str, str, str]:
    """Return the text that goes above a cell's source, the source, and the text that goes below it."""
    source, metadata = "\n".join("".join(cell["source"]).split("\r\n")), cell.get("metadata", {})
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    tags = metadata.get("tags", [])
    if cell["cell_type"] == "code":
        return f"{fence}{{code-cell}} ipython3\n:tags: {json.dumps(tags)}\n\n", source, f"\n{fence}"
    if "remove-cell" in tags:
        return "", "", ""
    if cell["cell_type"] == "markdown":
        return "", _markdown(source, cell.get("attachments", {})), ""
    if "text/html" in (metadata.get("raw_mimetype"), metadata.get("format")):
        return f"{fence}{{raw}} html\n", source, f"\n{fence}"
    return "", "", ""


def read_notebook(path: Path, name: str) -> Notebook:
    try:
        cells = [_parts(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
        raise WitlessError(f"{name} is not a notebook that can be read. Save it from JupyterLab.") from None
    # The blank first line keeps a rule (---) that opens the notebook from being taken for front matter.
    text, starts = "\n", []
    for above, source, below in cells:
        starts.append(1 + (text + above).count("\n"))
        text += f"{above}{source}{below}\n\n"
    return Notebook(text, tuple(starts) or (1,))
