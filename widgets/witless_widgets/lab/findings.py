"""What the lab has found, in words: who stands out, why a pairing goes as it does, and a tuning."""

from collections.abc import Mapping

from witless import Rules
from witless.arena.balance.explanations import Explanation
from witless.arena.balance.tally import Tally, margin_of_error, verdict
from witless.arena.balance.tuning import Tuning
from witless.arena.balance.tuning_words import copy_text, outcome_text
from witless.arena.names import fighter_names
from witless_widgets.kit import Child, Html, button, join, notice, percent, row, table, tag
from witless_widgets.lab.heatmap import EVEN, plus_or_minus

# A lead that is surely less than this would go unnoticed at a table.
_SLIGHT = 0.05


def standing_text(rules: Rules, totals: Mapping[str, Tally], among: int) -> str:
    """Who is ahead or behind overall, of `among` figures on show. Otherwise, what is still unknown."""
    key = max(totals, key=lambda each: (abs(verdict(totals[each], among)), abs(totals[each].rate - EVEN)))
    name, tally = fighter_names(rules)[key], totals[key]
    if lean := verdict(tally, among):
        record = f"winning {percent(tally.rate, 0)} {plus_or_minus(tally)} overall"
        slightly = "slightly " * (abs(tally.rate - EVEN) + margin_of_error(tally) < _SLIGHT)
        return f"The {name} is {slightly}{'ahead' if lean > 0 else 'behind'}, {record}."
    hidden = abs(tally.rate - EVEN) + margin_of_error(tally)
    return f"No fighter stands out. Luck could still hide a lead of about {100 * hidden:.0f} points."


def explanation_html(explanation: Explanation) -> Child:
    rows = (
        [label, *(join([tag("div", line) for line in lines]) for lines in cells)]
        for label, cells in explanation.rows().items()
    )
    return (
        tag("ol", (tag("li", reason) for reason in explanation.reasons), class_="l-reasons"),
        table(["Figure", *explanation.names], rows, f"From {explanation.watched} duels", text=True),
        row(button("Watch a typical duel", "watch")),
    )


def tuning_html(tuning: Tuning) -> Html:
    rates = [tally.rate for tally in tuning.after.values()]
    span = f"On fresh seeds it won {percent(min(rates), 0)} to {percent(max(rates), 0)}."
    words = " ".join([outcome_text(tuning), span, *map(copy_text, tuning.copies)])
    return notice(words, tone="warn" if tuning.uneven else "good")
