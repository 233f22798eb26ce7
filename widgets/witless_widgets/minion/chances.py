"""A distribution as bars, with the result just rolled picked out."""

import math

from witless.minion.distribution import Distribution
from witless_widgets.kit import Html, bar, chart, percent, table

# The tail of a large pool is long, and too flat to see.
_VISIBLE = 0.001
# The top of the axis of chances. The last leaves room for a label over a certainty.
_TOPS = 0.1, 0.2, 0.3, 0.6, 1.15


def chance_chart(title: str, counted: str, odds: Distribution, rolled: int) -> Html:
    last = max([rolled, *(count for count, chance in enumerate(odds.floats()) if chance >= _VISIBLE)])
    counts = range(last + 1)
    chances = [odds.get(count, 0) for count in counts]
    colours = ["var(--w-series-2)" if count == rolled else "var(--w-series-1)" for count in counts]
    # A bar's own label is drawn in half the time of an annotation with an arrow.
    label = {
        "text": ["this roll" if count == rolled else "" for count in counts],
        "textposition": "outside",
        "textangle": 0,
        "constraintext": "none",
        "hoverinfo": "x+y",
    }
    rows = [[str(count), percent(chances[count]), percent(odds.at_least(count))] for count in counts]
    # The axes grow in steps, so that the bars move against a steady scale while a slider is dragged.
    right = 5 * max(1, math.ceil(last / 5))
    tallest = float(max(chances))
    top = next(each for each in _TOPS if tallest <= 0.9 * each)
    axes = {
        "xaxis": {
            "range": [-0.6, right + 0.6],
            "zeroline": False,
            "dtick": 1 if right == 5 else 2 if right == 10 else 5 * (1 + right // 50),
        },
        "yaxis": {"range": [0, top]},
    }
    return chart(
        title,
        bar("Chance", counts, chances, marker={"color": colours}, **label),
        x=counted,
        as_percent=True,
        layout=axes,
        table_view=table([counted, "Exactly", "At least"], rows, title),
        height=220,
    )
