"""Works out a chapter's quoted values and tables again, under a reader's house rules.

It needs a Python of its own, in which `book_rules()` can give the reader's rules. The chapter's code then
does just what it would do in a book built on them.
"""

import os
import re
import sys
import zlib
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from witless import WitlessError
from witless.rules import parse_valid_rules
from witless.rules.in_force import this_python
from witless.rules.wording import rule_changes
from witless_widgets.kit import Html, Panel, book_rules, join, tag
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.marks import Mark
from witless_widgets.site.runtime.bridge import Bridge
from witless_widgets.site.runtime.cells import Cells
from witless_widgets.site.runtime.markup import markup

# A cell or a quoted value, as `bake.plan` lists it.
Step = Mapping[str, Any]

# Sphinx would set these in the built text, but is not there for a reader's.
_TYPOGRAPHY = {
    r'(?<![^\s(\[])"': "“",
    '"': "”",
    r"(?<![^\s(\[“])'": "‘",
    "'": "’",
    "---": "—",
    "--": "–",
    r"\.\.\.": "…",
}


def use_house_rules(house_rules: str) -> list[str]:
    """Make `book_rules()` give the book's rules with the valid ones of these laid over them.

    Return a message for each rule that was left out.
    """
    this_python.stand_in = None
    this_python.stand_in, problems = parse_valid_rules(house_rules, book_rules(), "Your house rules")
    return problems


def checksum(shown: str) -> int:
    """Hash a step's markup, to tell whether house rules changed it."""
    return zlib.crc32(shown.encode(errors="replace"))


def first_view(key: str, panel: Panel, in_cell: bool) -> str:
    """Return a panel's opening markup. One that is a cell's own result first finishes its work."""
    if in_cell:
        panel.work()
    return Conversation(panel).opening()


def quote(cells: Cells, step: Step) -> Html:
    """Evaluate an `{eval}` role or a choice, and return the markup for its place in the sentence."""
    value: Any = cells.evaluate(step["source"], step["line"])
    if step["kind"] != "choice":
        return _value_markup(value)
    branch, *values = value
    slots = (tag("w-value", _value_markup(each)) for each in values)
    return tag("span", slots, class_="w-quote", data_branch=str(branch))


def _value_markup(value: object) -> Html:
    if isinstance(value, Mark):
        return value
    if not isinstance(value, Html):
        value = str(value)
        for typed, printed in _TYPOGRAPHY.items():
            value = re.sub(typed, printed, value)
    return tag("span", value, class_="w-quote")


def _forget_modules_in(folder: Path) -> None:
    """Unload the book's own modules, since one may read the rules as it is imported."""
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(f"{folder}{os.sep}"):
            del sys.modules[name]


async def run_steps(
    cells: Cells, folder: Path, steps: Iterable[Step], *, widgets: bool = False
) -> AsyncIterator[tuple[Step, Html | None]]:
    """Run a chapter afresh, and yield each step with its markup, or with None if it failed."""
    cells.forget_names()
    _forget_modules_in(folder)
    for step in steps:
        number, shown = step["number"], None
        try:
            if step["kind"] == "cell":
                shows = widgets or not step["widget"]
                await cells.run(number, step["source"], step["line"], may_raise=step["mayRaise"], shows=shows)
                shown = join(map(markup, cells.shown[number].outputs))
            else:
                shown = quote(cells, step)
        except (Exception, SystemExit):
            # The page says so, where the result belongs. The steps after it may not need it.
            pass
        yield step, shown


async def rewrite(request: Mapping[str, Any], send: Callable[[dict[str, Any]], None]) -> None:
    """Send news of each place in the text of `request["chapters"]`: new `markup`, `failed`, or no change.

    With `request["widgets"]`, each widget's first view counts as such a place.
    """
    cells, folder, widgets = Cells(first_view), Path(request["book"]), request["widgets"]
    before = book_rules()
    try:
        problems = use_house_rules(request["houseRules"])
    except WitlessError as error:
        send({"type": "unreadable", "cause": str(error)})
        return
    if request.get("describe"):
        send({"type": "rules", "lines": [each.sentence for each in rule_changes(before, book_rules())]})
    elif problems:
        send({"type": "left-out", "problems": problems})
    for chapter in request["chapters"]:
        home = (folder / chapter["name"]).parent
        home.mkdir(parents=True, exist_ok=True)
        os.chdir(home)
        steps = [step for step in chapter["steps"] if widgets or not step["widget"]]
        places = [step["number"] for step in steps if step["checksum"] is not None]
        needed = (step for step in chapter["steps"] if step["number"] <= max(places, default=-1))
        async for step, shown in run_steps(cells, folder, needed, widgets=widgets):
            if step["number"] not in places:
                continue
            news = {"type": "text", "chapter": chapter["name"], "number": step["number"]}
            if shown is None:
                news["failed"] = True
            elif checksum(shown) != step["checksum"]:
                news["markup"] = shown
            send(news)


class TextBridge(Bridge):
    """Runs chapters under a reader's house rules, in a worker that does nothing else."""

    async def start(self) -> None:
        await rewrite(self._page["text"], self._send)
