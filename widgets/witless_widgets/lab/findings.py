"""What the lab has found, in words: who stands out, why a pairing goes as it does, and a tuning."""

from collections.abc import Mapping

from witless import Rules
from witless.arena.balance.explanations import Explanation, Line
from witless.arena.balance.tally import Tally, margin_of_error, verdict
from witless.arena.balance.tuning import Tuning
from witless.arena.balance.tuning_words import change_text, copy_text, outcome_text
from witless.arena.names import fighter_names
from witless_widgets.kit import Child, Html, button, heading, join, notice, percent, row, table, tag
from witless_widgets.lab.heatmap import EVEN, plus_or_minus

# A lead that is surely less than this would go unnoticed at a table.
_SLIGHT = 0.05


def standing_text(rules: Rules, totals: Mapping[str, Tally], among: int) -> str:
    """Say who is ahead or behind overall, of `among` figures on show. Otherwise, what is still unknown."""
    key = max(totals, key=lambda each: (abs(verdict(totals[each], among)), abs(totals[each].rate - EVEN)))
    name, tally = fighter_names(rules)[key], totals[key]
    if lean := verdict(tally, among):
        record = f"winning {percent(tally.rate, 0)} {plus_or_minus(tally)} overall"
        slightly = "slightly " * (abs(tally.rate - EVEN) + margin_of_error(tally) < _SLIGHT)
        return f"The {name} is {slightly}{'ahead' if lean > 0 else 'behind'}, {record}."
    hidden = abs(tally.rate - EVEN) + margin_of_error(tally)
    return f"No fighter stands out. Luck could still hide a lead of about {100 * hidden:.0f} points."


def explanation_html(explanation: Explanation) -> Child:
    def cell(lines: list[Line]) -> Html:
        return join([tag("div", tag("span", name), " ", tag("b", figure)) for name, figure in lines])

    rows = ([label, *map(cell, cells)] for label, cells in explanation.rows().items())
    figures = table(["Figure", *explanation.names], rows, f"From {explanation.watched} duels", text=True)
    return (
        heading("What matters most"),
        tag("ol", (tag("li", reason) for reason in explanation.reasons), class_="l-reasons"),
        tag("div", figures, class_="l-figures"),
        row(button("Watch a typical duel", "watch")),
    )


def tuning_html(tuning: Tuning) -> Html:
    changes = (tag("li", change_text(change)) for change in tuning.changes)
    return notice(
        tag("p", outcome_text(tuning)),
        tag("ul", changes) if tuning.changes else None,
        (tag("p", copy_text(copy)) for copy in tuning.copies),
        tone="warn" if tuning.uneven else "good",
    )
