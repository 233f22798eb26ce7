"""Finds the sentences and figures of a chapter that come out differently under other rules."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from bs4 import BeautifulSoup

from witless.compare.tables import TextTable
from witless_widgets.site.bake.baking import Baked, bake, rewrite
from witless_widgets.site.source import choices
from witless_widgets.site.source.chapter import Snippet, rewritten, title_of, without_notebook_header
from witless_widgets.site.source.project import Project
from witless_widgets.site.source.tags import HIDING

# A passage as it was, and as it is. A side is empty if the passage is new, or gone.
Passage = tuple[str, str]

_MOST_RECORDED = 30
_BLOCKS = "p", "li", "tr", "pre", "div", "figure", "caption", "summary", "label"
_MARKDOWN = re.compile(r"\{\w+\}`([^`<]*?)\s*(?:<[^`]*>)?`|\[([^\[\]]*)\]\([^)]*\)|\*+|`|<!--.*?-->", re.S)
# A changed rule's reason begins so. It says that the rule differs from its declaration, not what it does.
_CHANGE_NOTE = re.compile(r"Changed\b[^|]*? Before the change: ")
_BREAK = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*|#]|\d+\.|:))|(?:(?<=[.!?])|(?<=[.!?][”\")]))\s+(?=[A-Z0-9“\"(])")


def _words(markup: str) -> str:
    page = BeautifulSoup(markup, "html.parser")
    for hidden in page.select("template, .w-mark"):
        hidden.decompose()
    return page.get_text()


def _lines(markup: str) -> list[str]:
    """List what a cell shows: a line for each paragraph and each row of a table, and for each chart.

    A row is read apart from its table, so each value follows its column's heading.
    """
    page = BeautifulSoup(markup, "html.parser")
    for hidden in page.select(
        "svg, style, script, select, button, .w-controls, .w-header, .w-mark, [data-edits-rules]"
    ):
        hidden.decompose()
    # What follows the zero is compared, and never shown.
    for plot in page.select("[data-figure]"):
        plot.string = f"{plot.get('aria-label', 'A chart')}\0{plot['data-figure']}"
    for table in page.select("table"):
        headings = [each.get_text(" ").strip() for each in table.select(":scope > thead > tr:last-child > *")]
        for row in table.select(":scope > tbody > tr"):
            if len(cells := row.select(":scope > *")) == len(headings):
                for heading, cell in zip(headings, cells, strict=True):
                    cell.insert(0, f"{heading}:" if heading and cell.get_text().strip() else "")
    for cell in page.select("th, td"):
        cell.append(" | ")
    for block in page.select(", ".join(_BLOCKS)):
        if block.name == "tr" or not block.find_parent("tr"):
            block.insert_before("\n")
            block.append("\n")
    lines = (" ".join(line.split()).strip(" |") for line in page.get_text(" ").split("\n"))
    return [_CHANGE_NOTE.sub("", line).replace(" | ", "; ") for line in lines if line]


def _passages(baked: Baked, outputs: Sequence[str], cells: Collection[int]) -> list[str]:
    """List a chapter's sentences with these `outputs` in them, and then what the numbered `cells` show."""

    def quoted(number: int, step: Snippet) -> str:
        if step.kind == "cell":
            return "\n\n"
        source, output = baked.text[step.start : step.end], outputs[number]
        return _words(choices.as_markdown(source, output) if step.kind == "choice" else output)

    text = without_notebook_header(rewritten(baked.text, baked.steps, quoted))
    sentences = _BREAK.split(_MARKDOWN.sub(lambda found: found[1] or found[2] or "", text))
    shown = (line for number in cells for line in _lines(outputs[number]))
    return [*filter(None, (" ".join(each.split()).strip("-#|: ") for each in sentences)), *shown]


def changed_passages(baked: Baked, earlier: Mapping[int, str]) -> list[Passage]:
    """Compare a chapter with itself as it reads when some numbered steps have `earlier` outputs."""
    before = [earlier.get(number, output) for number, output in enumerate(baked.outputs)]
    cells = [
        number
        for number, step in enumerate(baked.steps)
        if step.kind == "cell" and before[number] != baked.outputs[number] and not HIDING & {*step.tags}
    ]
    if before == baked.outputs:
        return []
    old, new = _passages(baked, before, cells), _passages(baked, baked.outputs, cells)
    passages = dict.fromkeys(
        (was.partition("\0")[0], now.partition("\0")[0])
        for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if kind != "equal"
        for was, now in zip_longest(old[a:b], new[c:d], fillvalue="")
    )
    # A chart's title is also its label, and the caption of its table.
    labels = {(f"Chart: {was}", f"Chart: {now}") for was, now in passages}
    return [each for each in passages if each not in labels]


def _keyed(baked: Baked) -> Iterator[tuple[str, int]]:
    """Yield a key for each step that outlasts edits elsewhere in the chapter."""
    seen = Counter[str]()
    for step in baked.steps:
        seen[source := f"{step.kind} {step.source}"] += 1
        yield source, seen[source]


def between_builds(before: Mapping[str, Baked], after: Mapping[str, Baked]) -> dict[str, list[Passage]]:
    """Return, by chapter, the passages whose code is the same in two builds, but whose results are not."""
    changed = {}
    for name in filter(before.__contains__, after):
        outputs = dict(zip(_keyed(before[name]), before[name].outputs, strict=True))
        earlier = {number: outputs[key] for number, key in enumerate(_keyed(after[name])) if key in outputs}
        changed[name] = changed_passages(after[name], earlier)
    return {name: passages for name, passages in changed.items() if passages}


def under_house_rules(project: Project, house_rules: str, sections: Collection[str]) -> list[TextTable]:
    """Tabulate what reads differently under `house_rules`, in the chapters whose code names `sections`."""
    naming = re.compile(rf"\b(?:{'|'.join(map(re.escape, sections))})\b")
    tables = []
    for name, steps in project.steps.items():
        if not any(naming.search(step.source) for step in steps):
            continue
        baked = bake(project, name)
        news = rewrite(project, {name: baked}, house_rules, widgets=True) if baked.plan.steps else []
        earlier = {each["number"]: each["markup"] for each in news if "markup" in each}
        if passages := [pair for pair in changed_passages(baked, earlier) if pair[0] != pair[1]]:
            more = len(passages) - _MOST_RECORDED
            tables.append(
                TextTable(
                    title=f"In “{title_of(baked.text) or name}”",
                    note=f"And {more} more." if more > 0 else "",
                    headings=("Before", "After"),
                    rows=tuple(passages[:_MOST_RECORDED]),
                )
            )
    return tables
