"""Runs one chapter for the build, in a process of its own: steps come in as JSON, results go to a file."""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

from witless import WitlessError
from witless_widgets.kit import Html, Panel, book_rules, join, mark, tag
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.marks import Mark, rule_text
from witless_widgets.site.runtime.cells import Cells, checksum, describe, line_of
from witless_widgets.site.runtime.markup import PANEL, WIDGET, markup
from witless_widgets.site.runtime.outputs import to_json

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
    """A rehearsal draws no panels, and goes on past a cell that fails."""

    def __init__(self, rehearsing: bool) -> None:
        self.rehearsing = rehearsing
        self.cells = Cells(self._open_panel)

    def _open_panel(self, key: str, panel: Panel, in_cell: bool) -> str:
        if self.rehearsing:
            return ""
        if in_cell:
            panel.work()
        return Conversation(panel).opening()

    async def chapter(self, steps: list[dict[str, Any]]) -> dict[str, Any]:
        """Each step's markup or fault, and what the browser needs if any cell is `live`: shows a widget."""
        imported_before = set(sys.modules)
        quotes: dict[int, Html] = {}
        faults = []
        for step in steps:
            try:
                if step["kind"] == "cell":
                    await self._cell(step)
                else:
                    quotes[step["number"]] = self._quote(step)
            except (Exception, SystemExit) as error:
                faults.append(_fault(step, error))
                if not self.rehearsing:
                    break
        if faults:
            return {"faults": faults}
        # A later cell may change what an earlier one shows, so all are drawn at the end.
        shown = self.cells.shown
        drawn = quotes | {number: join(map(markup, cell.outputs)) for number, cell in shown.items()}
        imported = {name.partition(".")[0] for name in sys.modules.keys() - imported_before}
        return {
            "faults": [],
            "outputs": [drawn[step["number"]] for step in steps],
            "checksums": {number: checksum(cell) for number, cell in shown.items()},
            "live": list(filter(self._is_live, shown)),
            "state": self.cells.comms.states(),
            "imported": sorted(imported - sys.stdlib_module_names),
        }

    def _is_live(self, number: int) -> bool:
        return any({PANEL, WIDGET} & set(each.get("data", ())) for each in self.cells.shown[number].outputs)

    async def _cell(self, step: dict[str, Any]) -> None:
        may_raise = "raises-exception" in step["tags"]
        await self.cells.run(step["number"], step["source"], step["line"], may_raise=may_raise)
        # Whatever cannot be drawn is this cell's fault.
        checksum(self.cells.shown[step["number"]])
        if "build-only" in step["tags"] and self._is_live(step["number"]):
            raise WitlessError("This cell shows a widget, which the browser must run. Remove build-only.")
        if foreign := sorted(self.cells.comms.libraries.difference(_DRAWN)):
            raise WitlessError(
                f"The site has no script for the widgets of {foreign[0]}. "
                "Use those of ipywidgets, or any that are built on anywidget."
            )

    def _quote(self, step: dict[str, Any]) -> Html:
        if step["kind"] == "mark":
            return mark(step["source"], book_rules())
        if step["kind"] == "rule":
            value = rule_text(book_rules().value(step["source"]))
        else:
            value = self.cells.evaluate(step["source"], step["line"])
        if isinstance(value, Mark):
            return value
        return tag("span", value if isinstance(value, str) else str(value), class_="w-quote")


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    answer = Path(sys.argv[1])
    sys.path.insert(0, "")
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    # Under a kernel too, cells run inside an event loop, and may await.
    result = asyncio.run(Run(request["rehearsing"]).chapter(request["steps"]))
    answer.write_text(to_json(result), encoding="utf-8")


if __name__ == "__main__":
    main()
