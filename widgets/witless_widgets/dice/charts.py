"""Charts and tables of one or several named sets of odds."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any, Literal

from witless.dice import Odds
from witless.dice.distribution import sampling_text
from witless.dice.tables import bands, chances, contest, decimal_text
from witless_widgets.kit import Html, bar, chart, hint, line, percent, table

Reading = Literal["exactly", "at least"]

# The chart's axis leaves out this share of the rolls at each end of a long range.
_UNSEEN = 0.0001
_FEW, _MOST_MARKERS = 12, 40


def outcome_text(outcome: Any) -> str:
    if isinstance(outcome, bool):
        return "Yes" if outcome else "No"
    return decimal_text(outcome) if isinstance(outcome, int | float) else str(outcome)


def sampling_note(all_odds: Iterable[Odds]) -> Html | None:
    trials = [each.total for each in all_odds if not each.exact]
    return hint(sampling_text(min(trials))) if trials else None


def _whole_numbers(all_odds: Iterable[Odds]) -> bool:
    return all(each.numeric and all(type(total) is int for total in each.weights) for each in all_odds)


def shares(named: Mapping[str, Odds], reading: Reading) -> tuple[dict[str, Any], dict[str, list[float]]]:
    """Return the rows that these odds share, each label with its outcome, and each name's chance in each."""
    all_odds = list(named.values())
    if _whole_numbers(all_odds):
        rows = bands(all_odds)
        columns = {
            name: chances(odds, list(rows.values()))[reading != "exactly"] for name, odds in named.items()
        }
        firsts = {label: row.start for label, row in rows.items()}
        return (firsts if reading == "exactly" else {outcome_text(n): n for n in firsts.values()}), columns
    outcomes = list(dict.fromkeys(outcome for odds in all_odds for outcome in odds.weights))
    if all(odds.numeric for odds in all_odds):
        outcomes.sort()

    def share(odds: Odds, outcome: Any) -> float:
        return (
            odds.weights.get(outcome, 0) / odds.total
            if reading == "exactly"
            else float(odds.at_least(outcome))
        )

    columns = {name: [share(odds, outcome) for outcome in outcomes] for name, odds in named.items()}
    labels = [*map(outcome_text, outcomes)]
    return dict(
        zip(labels if len({*labels}) == len(labels) else map(repr, outcomes), outcomes, strict=True)
    ), columns


def shares_table(
    heading: str, rows: Iterable[str], columns: Mapping[str, list[float]], caption: str, places: int = 1
) -> Html:
    cells = (
        [label, *(percent(share, places) for share in row)]
        for label, *row in zip(rows, *columns.values(), strict=True)
    )
    return table([heading, *columns], cells, caption)


def odds_chart(
    title: str, named: Mapping[str, Odds], reading: Reading, axis: str, rolled: Any = None
) -> Html:
    """Chart the chance of each outcome, or of at least each. `axis` says what the outcomes are.

    In a chart of one set of odds, the bar of the outcome that was `rolled` is picked out.
    """
    rows, columns = shares(named, reading)
    numeric = all(odds.numeric for odds in named.values())
    view = shares_table(axis, rows, columns, title, places=2 if numeric else 1)
    here = [len(named) == 1 and outcome == rolled for outcome in rows.values()]
    picked: dict[str, Any] = {}
    if any(here):
        picked["marker"] = {"color": [f"var(--w-series-{1 + each})" for each in here]}
    if not numeric:
        # The pointer marks the row where colour cannot.
        labels = ["▸ " * each + label for label, each in zip(rows, here, strict=True)]
        bars = [
            bar(
                name,
                column,
                labels,
                orientation="h",
                text=[*map(percent, column)],
                textposition="outside",
                **picked,
            )
            for name, column in columns.items()
        ]
        height = 50 + 30 * (len(bars) > 1) + len(rows) * (14 + 22 * len(bars))
        # plotly's own margin for the labels is lost when a page is laid out again for printing.
        layout = {
            "margin": {"l": min(28 + 7 * max(map(len, rows)), 150), "r": 48},
            "yaxis": {"type": "category"},
        }
        return chart(title, *bars, as_percent=True, layout=layout, table_view=view, height=height)
    totals = list(rows.values())
    low, high = totals[0], totals[-1]
    if len(rows) > _FEW:
        low = min(odds.quantile(_UNSEEN) for odds in named.values())
        high = max(odds.quantile(1 - _UNSEEN) for odds in named.values())
    few = sum(low <= total <= high for total in totals) <= _MOST_MARKERS
    if len(named) == 1 or (len(rows) <= 8 and reading == "exactly"):
        if picked and few:
            picked |= {
                "text": ["this time" * each for each in here],
                "textposition": "outside",
                "constraintext": "none",
            }
        traces = [bar(name, totals, column, **picked) for name, column in columns.items()]
    else:
        mode = "lines+markers" if few else "lines"
        traces = [line(name, totals, column, mode=mode) for name, column in columns.items()]
    across: dict[str, Any] = {"zeroline": False}
    if _whole_numbers(named.values()) and high - low < _FEW:
        across["dtick"] = 1
    if (low, high) != (totals[0], totals[-1]):
        across["range"] = [float(low) - 0.5, float(high) + 0.5]
    frame = {"xaxis": across, "yaxis": {"rangemode": "tozero"}, "hovermode": "x unified"}
    return chart(title, *traces, x=axis, as_percent=True, layout=frame, table_view=view)


def stacked_chart(title: str, rows: list[str], parts: Mapping[str, Iterable[float]], axis: str) -> Html:
    """Chart each row as one bar, divided among `parts` whose chances add up to 1."""
    columns = {name: list(column) for name, column in parts.items()}
    bars = [bar(name, column, rows, orientation="h") for name, column in columns.items()]
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal"},
        "xaxis": {"range": [0, 1]},
        "yaxis": {"type": "category"},
    }
    view = shares_table(axis, rows, columns, title)
    return chart(
        title, *bars, y=axis, as_percent=True, layout=layout, table_view=view, height=130 + 32 * len(rows)
    )


def contests_table(named: Mapping[str, Odds]) -> Html:
    """Tabulate, for each pair, the chance that the first rolls higher than the second, the same, or lower."""
    rows = (
        [f"{a} against {b}", *map(percent, contest(named[a], named[b]))] for a, b in combinations(named, 2)
    )
    return table(["Pair", "Wins", "Ties", "Loses"], rows, "Who rolls higher")
