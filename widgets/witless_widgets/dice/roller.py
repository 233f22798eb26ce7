"""A mechanic as a widget: its settings, a roll with the reason for its outcome, and its odds."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from witless.dice import Cards, Odds
from witless.dice.mechanic import Result
from witless.dice.tables import decimal_text
from witless.words import count
from witless_widgets.dice.charts import odds_chart, outcome_text, sampling_note
from witless_widgets.dice.pictures import drawn_html
from witless_widgets.kit import Child, Control, Panel, action, button, percent, row, tag, tray

if TYPE_CHECKING:
    from witless_widgets.dice.mechanics import Mechanic

_BOOKS, _IN_FORCE = "The book's rules", "House rules"


class MechanicRoller(Panel):
    """Where house rules change the odds, the chart sets them beside the book's."""

    def __init__(self, mechanic: "Mechanic", **arguments: Any) -> None:
        self._mechanic, self.title = mechanic, mechanic.title
        self.odds: dict[str, Odds] = {}
        super().__init__(**arguments)

    def controls(self) -> Sequence[Control]:
        return self._mechanic.controls

    def changed(self, name: str | None) -> None:
        self.odds = {}
        self.start(self._calculate(), "Working out the odds", can_cancel=False)

    def _calculate(self) -> Iterator[float]:
        now = yield from self._mechanic.calculate(self.rules, self.values)
        book = yield from self._mechanic.calculate(self.book_rules, self.values)
        self.odds = {"Chance": now} if now == book else {_IN_FORCE: now, _BOOKS: book}

    @action
    def roll(self) -> None:
        self.reseed()

    @property
    def result(self) -> Result:
        return self._mechanic.definition.roll(self.rng(), self.rules, self._mechanic.settings(self.values))

    def _verdict(self, result: Result) -> str:
        rolled, text = result.drawn[0].roll, outcome_text(result.outcome)
        if self._mechanic.definition.function or rolled is None:
            return text
        return (
            count(result.outcome, "success", "successes")
            if rolled.expression.counts_successes
            else f"Total {text}"
        )

    def summary(self) -> str:
        result = self.result
        return f"{self._verdict(result)}. {result.why}".strip()

    def view(self) -> Child:
        result = self.result
        verb = "Draw" if all(isinstance(each.source, Cards) for each in result.drawn) else "Roll"
        pieces = [drawn_html(each, self._mechanic.looks, self.seed) for each in result.drawn]
        return (
            row(
                button(verb, "roll", primary=True, repeats=True, class_="n-roll"),
                tag("p", self._verdict(result), class_="n-outcome"),
            ),
            tray(pieces, tag("p", result.why, class_="n-why") if result.why else None),
            self.progress(),
            odds_chart(self._headline(), self.odds, "exactly", "Outcome", result.outcome)
            if self.odds
            else None,
            sampling_note(self.odds.values()),
        )

    def _headline(self) -> str:
        odds = next(iter(self.odds.values()))
        about = "" if odds.exact else "about "
        if odds.numeric:
            return f"The average is {about}{decimal_text(float(odds.mean))}"
        likeliest = max(odds.weights, key=odds.weights.__getitem__)
        return f"“{outcome_text(likeliest)}” comes up {about}{percent(odds.chance(likeliest))} of the time"
