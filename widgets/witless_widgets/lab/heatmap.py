"""Win rates as coloured cells. A rate is coloured only when luck cannot explain it."""

from collections.abc import Mapping
from math import comb

from witless import Rules
from witless.arena.balance.tally import Pairing, Tally, margin_of_error, records, verdict
from witless.arena.engine.figures import Kit
from witless.arena.names import fighter_names
from witless.files import csv_text
from witless_widgets.arena.table.emblems import badge
from witless_widgets.kit import Child, Html, classes, does, percent, tag

__all__ = ["plus_or_minus"]

EVEN = 0.5
# The distance from even at which a cell's colour is at its deepest.
_LOPSIDED = 0.25
# Few enough duels that the page answers between batches.
BATCH_DUELS = 10
NEW_LUCK = "Replaced the results with those of new duels."


def plus_or_minus(tally: Tally) -> str:
    points = margin_of_error(tally) * 100
    return f"±{points:.{0 if round(points, 1) >= 10 else 1}f}"


def rate_text(tally: Tally) -> str:
    low, high = tally.interval
    return f"{percent(tally.rate)} (95% interval: {percent(low)} to {percent(high)})"


def figures_shown(fighters: int) -> int:
    """Count the figures on the heatmap: its pairings, and a total for each fighter."""
    return comb(fighters, 2) + fighters


def rate_cell(element: str, tally: Tally | None, *more: Child, among: int, **attributes: object) -> Html:
    """Draw a win rate with its margin of error, and an arrow that says what the colour says."""
    if not tally or not tally.duels:
        return tag(element, tag("b", "…"), tag("small", "\xa0"), more, class_="l-heat", **attributes)
    lean = verdict(tally, among)
    return tag(
        element,
        tag("b", percent(tally.rate, 0)),
        tag("small", plus_or_minus(tally)),
        more,
        class_=classes("l-heat", lean > 0 and "l-ahead", lean < 0 and "l-behind"),
        style=f"--l-depth:{min(1, abs(tally.rate - EVEN) / _LOPSIDED):.2f}",
        **attributes,
    )


def token(rules: Rules, fighter: str) -> Html:
    """Draw a fighter's badge and name, in the colour of its card."""
    kit = Kit(rules.arena, fighter)
    name = fighter_names(rules)[fighter]
    seat = list(rules.arena.fighters).index(fighter) % 6
    return tag("span", badge(kit), tag("span", name), class_=f"l-token a-seat-{seat}", title=name)


def heatmap(
    rules: Rules, tallies: Mapping[Pairing, Tally], totals: Mapping[str, Tally], picked: Pairing | None
) -> Html:
    """Draw each row's fighter against each column's. A cell is a button that calls `pick(row, column)`."""
    fighters, seen = fighter_names(rules), records(tallies)
    among = figures_shown(len(fighters))

    def cell(a: str, b: str) -> Html:
        if a == b:
            return tag("td", class_="l-self")
        tally = seen[a][b]
        pairing = f"{fighters[a]} against {fighters[b]}"
        about = f"{pairing}: {rate_text(tally)} in {tally.duels:,} duels" if tally.duels else pairing
        wiring = {"type": "button", "aria_pressed": picked == (a, b), "title": about, **does("pick", a, b)}
        return tag(
            "td",
            rate_cell("button", tally, tag("span", f" {pairing}", class_="w-hidden"), among=among, **wiring),
        )

    head = tag(
        "tr",
        tag("td"),
        (tag("th", token(rules, key), scope="col") for key in fighters),
        tag("th", "All", scope="col"),
    )
    body = (
        tag(
            "tr",
            tag("th", token(rules, a), scope="row"),
            (cell(a, b) for b in fighters),
            tag("td", rate_cell("span", totals.get(a), among=among), class_="l-total"),
        )
        for a in fighters
    )
    caption = "How often the fighter in each row wins"
    grid = tag("table", tag("caption", caption), tag("thead", head), tag("tbody", body), class_="l-heatmap")
    return tag("div", grid, class_="w-scroll", role="group", aria_label=caption, data_arrows=True)


def tally_csv(headers: list[str], rows: list[tuple[list[object], Tally]], names: Mapping[str, str]) -> str:
    """Write a CSV. Each row has its own cells, then its tally, then the names of fighters a and b."""
    figures = "duels", "a_wins", "b_wins", "draws", "a_win_rate", "low_95", "high_95", "median_rounds"
    lines: list[list[object]] = [[*headers, *figures, "a_name", "b_name"]]
    for cells, tally in rows:
        counts = tally.duels, tally.a_wins, tally.b_wins, tally.draws
        rates = (round(rate, 4) for rate in (tally.rate, *tally.interval))
        sides = (str(cells[headers.index(side)]) for side in "ab")
        lines.append([*cells, *counts, *rates, tally.median_rounds, *(names.get(s, s) for s in sides)])
    return csv_text(lines)
