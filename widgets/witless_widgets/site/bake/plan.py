"""Finds which of a chapter's results can be worked out again under a reader's house rules."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from witless.rules.in_force import this_python
from witless_widgets.site.bake.reads import FileReads
from witless_widgets.site.runtime.cells import Cells
from witless_widgets.site.runtime.text import Step, checksum, run_steps
from witless_widgets.site.source.tags import HIDING

# How a quoted value or a rule's mark begins, up to the end of its class.
INLINE_RESULT = re.compile(r'<span class="w-quote"|<a class="w-mark [^"]*"')


@dataclass(frozen=True)
class Plan:
    """`steps` are run for a reader with house rules, and import `libraries`.

    Of the chapter's numbered steps, those in `following` then show a new result. Those in `measured` need
    something that the browser skips, so they keep the book's result, and say so.
    """

    steps: list[dict[str, Any]] = field(default_factory=list)
    following: list[int] = field(default_factory=list)
    measured: list[int] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)


async def plan(
    cells: Cells, reads: FileReads, steps: Sequence[Step], outputs: Sequence[str], widgets: Collection[int]
) -> Plan:
    """Run a chapter that gave `outputs` once more, as a reader's browser would but on the book's rules.

    A step can follow house rules if it comes out as it did before.
    """
    if not this_python.readings and not any("build-only" in step["tags"] for step in steps):
        return Plan()
    shown = {
        number
        for number, (step, output) in enumerate(zip(steps, outputs, strict=True))
        if (not HIDING & {*step["tags"]} if step["kind"] == "cell" else INLINE_RESULT.match(output))
    }
    again = [
        {key: step[key] for key in ("number", "kind", "line")}
        | {
            "source": step["in_browser"],
            "mayRaise": "raises-exception" in step["tags"],
            "widget": number in widgets,
        }
        for number, step in enumerate(steps)
        if "build-only" not in step["tags"] and (step["kind"] == "cell" or number in shown)
    ]
    readings, same, following = this_python.readings, set(), []
    async for step, output in run_steps(cells, reads.book, again):
        number = step["number"]
        reads.end_step(number)
        if number in shown and not step["widget"] and output == outputs[number]:
            same.add(number)
            # Until something has read the rules, nothing can depend on them.
            following += [number] * (this_python.readings > readings)
    places = {*following, *shown.intersection(widgets)}
    return Plan(
        [
            step | {"checksum": checksum(outputs[number]) if number in places else None}
            for step in again
            if (number := step["number"]) <= max(places, default=-1)
        ],
        following,
        sorted(number for number in shown.difference(same, widgets) if outputs[number]),
    )
