"""Runs one chapter in a process of its own, for the build or for a Voilà visitor's house rules.

The request comes in as JSON, and the results go to a file.
"""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

from witless import WitlessError
from witless_widgets.kit import Html, Panel, join
from witless_widgets.site.bake.plan import plan
from witless_widgets.site.bake.reads import FileReads
from witless_widgets.site.runtime.bridge import own_modules
from witless_widgets.site.runtime.cells import Cells, checksum, describe, line_of
from witless_widgets.site.runtime.markup import PANEL, WIDGET, markup
from witless_widgets.site.runtime.outputs import Area, CellOutputs, to_json
from witless_widgets.site.runtime.text import first_view, quote, rewrite
from witless_widgets.site.source.tags import SKIPPING

# The widget libraries whose scripts the site has.
_DRAWN = ("@jupyter-widgets/base", "@jupyter-widgets/controls", "@jupyter-widgets/output", "anywidget")


def _fault(step: dict[str, Any], error: BaseException) -> dict[str, Any]:
    return {
        "number": step["number"],
        "line": line_of(error) or step["line"],
        "cause": describe(error),
        "kind": type(error).__name__,
        "name": str(getattr(error, "name", "")),
    }


class Run:
    """One run of a chapter. A rehearsal of the browser's run draws no panels, and goes on after a fault."""

    def __init__(self, book: Path, rehearsing: bool) -> None:
        self.rehearsing = rehearsing
        self.reads = FileReads(book)
        self.cells = Cells(self._open_panel)
        self.cells.on_glue = self._glue
        self.glued: dict[str, dict[str, str]] = {}

    def _glue(self, name: str, value: Any) -> None:
        """Store the forms of `value` that the glue roles and directives paste."""
        area = Area(shown := CellOutputs())
        self.cells.router.flush()
        self.cells.router.captures.append(area)
        try:
            self.cells.display(value)
        finally:
            self.cells.router.captures.remove(area)
        data = {kind: form for each in shown.outputs for kind, form in each.get("data", {}).items()}
        if {PANEL, WIDGET} & data.keys():
            raise WitlessError(
                "glue takes text and figures. Put a widget's own cell where it is to be shown."
            )
        forms = {kind: data[kind] for kind in ("text/latex", "text/markdown") if kind in data}
        self.glued[name] = forms | {"text": str(value), "markup": join(map(markup, shown.outputs))}

    def _open_panel(self, key: str, panel: Panel, in_cell: bool) -> str:
        return "" if self.rehearsing else first_view(key, panel, in_cell)

    async def chapter(self, steps: list[dict[str, Any]]) -> dict[str, Any]:
        """Run the steps, and return their markup or faults. A cell is `live` if it shows a widget."""
        imported_before = set(sys.modules)
        quotes: dict[int, Html] = {}
        faults = []
        for step in steps:
            try:
                if step["kind"] == "cell":
                    await self._cell(step)
                else:
                    quotes[step["number"]] = quote(self.cells, step)
            except (Exception, SystemExit) as error:
                faults.append(_fault(step, error))
                if not self.rehearsing:
                    break
            # A statement that the browser does not run may have been the one to read a file.
            self.reads.end_step(step["number"] if step.get("in_browser") in (None, step["source"]) else -1)
        if faults:
            return {"faults": faults}
        # A later cell may change what an earlier one shows, so all are drawn at the end.
        shown = self.cells.shown
        drawn = quotes | {number: join(map(markup, cell.outputs)) for number, cell in shown.items()}
        imported = {name.partition(".")[0] for name in sys.modules.keys() - imported_before}
        return {
            "faults": [],
            "glued": dict(self.glued),
            "outputs": [drawn[step["number"]] for step in steps],
            "checksums": {number: checksum(cell) for number, cell in shown.items()},
            "live": list(filter(self._is_live, shown)),
            "state": self.cells.comms.states(),
            # The build decodes the book's rules file with chardet. The browser gets that file as UTF-8.
            "imported": sorted(imported - sys.stdlib_module_names - {"chardet"}),
            "modules": json.loads(own_modules()),
        }

    def _is_live(self, number: int) -> bool:
        return any({PANEL, WIDGET} & set(each.get("data", ())) for each in self.cells.shown[number].outputs)

    async def _cell(self, step: dict[str, Any]) -> None:
        may_raise = "raises-exception" in step["tags"]
        await self.cells.run(step["number"], step["source"], step["line"], may_raise=may_raise)
        if "remove-stdout" in step["tags"]:
            shown = self.cells.shown[step["number"]]
            shown.outputs = tuple(each for each in shown.outputs if each["output_type"] != "stream")
        # Whatever cannot be drawn is this cell's fault.
        checksum(self.cells.shown[step["number"]])
        if (skipping := SKIPPING.intersection(step["tags"])) and self._is_live(step["number"]):
            raise WitlessError(
                f"This cell shows a widget, which the browser must run. Remove {min(skipping)}."
            )
        if foreign := sorted(self.cells.comms.libraries.difference(_DRAWN)):
            raise WitlessError(
                f"The site has no script for the widgets of {foreign[0]}. "
                "Use those of ipywidgets, or any that are built on anywidget."
            )


async def _bake(request: dict[str, Any]) -> dict[str, Any]:
    run, steps = Run(Path(request["book"]), request["rehearsing"]), request["steps"]
    result = await run.chapter(steps)
    if not (result["faults"] or run.rehearsing):
        made = await plan(run.cells, run.reads, steps, result["outputs"], result["live"])
        result["plan"] = vars(made)
    return result | {"reads": run.reads.by_step}


async def _rewrite(request: dict[str, Any]) -> dict[str, Any]:
    news: list[dict[str, Any]] = []
    await rewrite(request, news.append)
    return {"news": news}


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    answer = Path(sys.argv[1])
    sys.path.insert(0, "")
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    work = _rewrite(request) if "houseRules" in request else _bake(request)
    # Under a kernel too, cells run inside an event loop, and may await.
    answer.write_text(to_json(asyncio.run(work)), encoding="utf-8")


if __name__ == "__main__":
    main()
