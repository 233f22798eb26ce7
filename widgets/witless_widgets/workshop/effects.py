"""Draws what a change of rules did to some figures."""

from witless.compare import words
from witless.compare.changes import Change, Section
from witless_widgets.kit import Child, Html, hint, stack, stat, table, tag


def in_brief(change: Change) -> str:
    """Give a figure before and after, or say that it has not moved."""
    remark = {"same": ", as before", "noise": ", within luck"}.get(change.verdict, "")
    return words.before_and_after(change).replace(" ", "\N{NO-BREAK SPACE}") + remark


def change_stat(label: str, change: Change) -> Html:
    """Draw a headline figure, before and after."""
    return stat(
        label, tag("span", words.before_and_after(change), class_="k-change"), words.judgement(change)
    )


def section_view(part: Section) -> Html:
    """Draw a section of a comparison as a table, with a gauge under each figure."""
    if not part.cases:
        return tag("p", tag("b", f"{part.title}. "), tag("span", part.note, class_="w-hint"))
    measures = part.figures
    reach = {
        m: max(max(abs(_moved(each[m])), each[m].noise) for each in part.cases.values()) for m in measures
    }
    rows: list[list[Child]] = [
        [case, *(_cell(change, reach[measure]) for measure, change in figures.items())]
        for case, figures in part.cases.items()
    ]
    grid = table([part.column, *measures.values()], rows, part.title, text=True)
    return stack(tag("div", grid, class_="k-effects"), hint(part.note))


def _moved(change: Change) -> float:
    return 0 if change.before is None or change.after is None else change.after - change.before


def _cell(change: Change, reach: float) -> Html:
    """Draw a figure over a bar that runs left or right from the middle, on the scale of its column."""

    def span(name: str, start: float, end: float) -> Html:
        left, width = 0.5 + start / reach / 2, (end - start) / reach / 2
        return tag("i", class_=name, style=f"left:{left:.1%};width:{width:.1%}")

    gauge = None
    if reach and change.verdict in ("changed", "noise"):
        band = span("k-band", -change.noise, change.noise)
        gauge = tag("span", band, span("k-move", *sorted((0, _moved(change)))), class_="k-gauge")
    return tag(
        "div",
        tag("span", words.before_and_after(change)),
        " ",
        tag("small", words.judgement(change)),
        gauge,
        class_=f"k-figure k-is-{change.verdict}",
    )
