"""A distribution as bars, with the result just rolled picked out."""

from witless.minion.distribution import Distribution
from witless_widgets.kit import Html, bar, chart, percent, table

# The tail of a large pool is long, and too flat to see.
_VISIBLE = 0.001


def chance_chart(title: str, counted: str, odds: Distribution, rolled: int, height: int = 220) -> Html:
    last = max([rolled, *(count for count, chance in enumerate(odds.floats()) if chance >= _VISIBLE)])
    counts = range(last + 1)
    chances = [odds.get(count, 0) for count in counts]
    colours = ["var(--w-series-2)" if count == rolled else "var(--w-series-1)" for count in counts]
    pointer = {
        "x": rolled,
        "y": float(chances[rolled]),
        "text": "this roll",
        "ax": 0 if rolled else 26,
        "ay": -22,
        "arrowcolor": "var(--w-muted)",
    }
    rows = [[str(count), percent(chances[count]), percent(odds.at_least(count))] for count in counts]
    return chart(
        title,
        bar("Chance", counts, chances, marker={"color": colours}),
        x=counted,
        as_percent=True,
        layout={"annotations": [pointer], "xaxis": {"dtick": 1 + last // 10, "tickangle": 0}},
        table_view=table([counted, "Exactly", "At least"], rows, title),
        height=height,
    )
