"""The dice lab: type up to four expressions, roll them, and compare their odds."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from random import Random
from statistics import fmean
from typing import Any

from witless import WitlessError
from witless.dice import NotationError, Odds, parse, roll
from witless.dice.calculation import total_odds
from witless.dice.distribution import SAMPLES, sampling_text
from witless.dice.expression import MAX_EXPLOSIONS, Expression
from witless.dice.rolling import Roll
from witless.dice.tables import LETTERS, average_text, contest, decimal_text
from witless.words import number_text
from witless_widgets.dice.charts import contests_table, odds_chart, sampling_note
from witless_widgets.dice.pictures import roll_html
from witless_widgets.kit import (
    Child,
    Control,
    Html,
    Panel,
    Segments,
    Text,
    action,
    book_rules,
    button,
    fold,
    hint,
    notice,
    percent,
    row,
    stat,
    stats,
    table,
    tag,
    tray,
)
from witless_widgets.kit.state import key_for

READINGS = {"exactly": "Exactly", "at least": "At least", "beats": "A beats B"}
NOTATION = {
    "3d6+2": "Add up three six-sided dice and 2. Any dice and numbers can be added or subtracted.",
    "4d6kh3": "Keep the highest three. kl keeps the lowest.",
    "4d6dl1": "Drop the lowest one. dh drops the highest.",
    "2d6ro1": "Roll ones again, once. ro<=2 takes ones and twos.",
    "3d6!": f"Explode: each top face adds another die, up to {MAX_EXPLOSIONS} for each die.",
    "5d10!!kh3": "Explode, but add each extra die to the one that exploded.",
    "6d10>=7": "Count the dice that show 7 or more. >, <, <= and = work too.",
    "4dF": "Fudge dice, which show −1, 0 or +1.",
    "d%": "A d100.",
    "2d{0,1,1,2}": "Dice with the faces that you list.",
}
_DEFAULT_EXPRESSIONS = "4d6kh3", "3d6+2"
_LONGEST_NAME = 24


def _mistake_html(error: NotationError) -> Html:
    """Show the expression with its mistake marked, and the reason under it."""
    text, start, end = error.text, error.start, error.end
    marked = tag("code", text[:start], tag("mark", text[start:end] or "\N{NO-BREAK SPACE}"), text[end:])
    return tag("div", marked, tag("p", error.reason), class_="n-mistake w-notice w-bad")


class DiceLab(Panel):
    """Opens on up to four `expressions`. `reading` is "exactly", "at least" or "beats"."""

    title = "Dice lab"

    def __init__(self, *expressions: str, **arguments: Any) -> None:
        if len(expressions) > len(LETTERS):
            raise WitlessError(f"The dice lab compares at most {len(LETTERS)} expressions.")
        if not expressions and not set(arguments) & set(LETTERS.lower()):
            expressions = _DEFAULT_EXPRESSIONS
        arguments = dict(zip(LETTERS.lower(), expressions, strict=False)) | arguments
        self.storage_key = key_for("dice-lab", arguments)
        self._odds: dict[Expression, Odds] = {}
        # No house rule changes a die, so its links carry none.
        arguments.setdefault("rules", book_rules())
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        boxes = [Text(letter.lower(), letter, "", placeholder="Dice, such as 2d20kh1") for letter in LETTERS]
        return [*boxes, Segments("reading", "Show the odds as", "exactly", READINGS)]

    def changed(self, name: str | None) -> None:
        self.expressions: dict[str, Expression] = {}
        self.mistakes: dict[str, NotationError] = {}
        for letter in LETTERS:
            if (text := self.values[letter.lower()]).strip():
                try:
                    self.expressions[letter] = parse(text)
                except NotationError as error:
                    self.mistakes[letter] = error
        wanted = list(self.expressions.values())
        self._odds = {each: odds for each, odds in self._odds.items() if each in wanted}
        if name != "reading":
            self.again()

    @action
    def again(self) -> None:
        """Work out whichever odds are still unknown."""
        self.start(self._calculate(), "Working out the odds")

    def _calculate(self) -> Iterator[float]:
        """Work on the expressions in turn, so that a slow one holds up no other."""

        def find(expression: Expression) -> Iterator[float]:
            self._odds[expression] = yield from total_odds(expression, partial(self._show_early, expression))

        for shares in zip_longest(*map(find, self._unfinished()), fillvalue=1.0):
            yield fmean(shares)

    def _show_early(self, expression: Expression, odds: Odds) -> None:
        if expression not in self._odds or self._odds[expression].total < odds.total:
            self._odds[expression] = odds

    def _unfinished(self) -> set[Expression]:
        finished = {each for each, odds in self._odds.items() if odds.exact or odds.total >= SAMPLES}
        return set(self.expressions.values()) - finished

    @action
    def roll(self) -> None:
        self.reseed()

    @property
    def odds(self) -> dict[str, Odds]:
        """Return the odds that are known so far, by their expression's letter."""
        return {letter: self._odds[each] for letter, each in self.expressions.items() if each in self._odds}

    @property
    def rolls(self) -> dict[str, Roll]:
        # Each has its own generator, so that editing one expression leaves the others' dice alone.
        return {
            letter: roll(each, Random(f"{self.seed}{letter}")) for letter, each in self.expressions.items()
        }

    def summary(self) -> str:
        odds = self.odds
        mistakes = (
            f"{letter}, at character {error.start + 1}: {error.reason}"
            for letter, error in self.mistakes.items()
        )
        rolls = (
            f"{letter} rolled {each.total}. {average_text(odds[letter]) if letter in odds else ''}"
            for letter, each in self.rolls.items()
        )
        return " ".join([*mistakes, *rolls, self._headline()])

    def body(self) -> Child:
        filled = [number for number, letter in enumerate(LETTERS, 1) if self.values[letter.lower()].strip()]
        entries = [self._entry(letter) for letter in LETTERS[: max(filled, default=0) + 1]]
        return tag("div", entries, class_="n-entries"), self.view()

    def _entry(self, letter: str) -> Html:
        below: Child = None
        if letter in self.mistakes:
            below = _mistake_html(self.mistakes[letter])
        elif expression := self.expressions.get(letter):
            odds = self._odds.get(expression)
            warning = notice(expression.warning, tone="warn") if expression.warning else None
            below = hint(expression.words, " ", average_text(odds) if odds else None), warning
        return tag("div", self.control(letter.lower()), below, class_="n-entry", data_key=letter)

    def view(self) -> Child:
        examples = ([tag("code", text), words] for text, words in NOTATION.items())
        notation = fold(
            "The notation", table(["Type", "To get"], examples, "Examples", text=True), key="notation"
        )
        if not self.expressions:
            return notation
        unfinished = not self.job and self._unfinished()
        return (
            self.control("reading"),
            self.progress(),
            row(button("Work out the odds", "again")) if unfinished else None,
            sampling_note(self.odds.values()),
            self._comparison() if self.odds else None,
            # The button comes first, so that a longer result does not move it from under a finger.
            row(button("Roll", "roll", primary=True, repeats=True, class_="n-roll")),
            tag("div", [self._rolled(*each) for each in self.rolls.items()], class_="n-rolls"),
            notation,
        )

    def _name(self, letter: str) -> str:
        text = "".join(self.values[letter.lower()].split())
        return f"{letter}: {text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + '…'}"

    def _headline(self) -> str:
        odds = self.odds
        if len(odds) < 2:
            return ""
        a, b = list(odds)[:2]
        wins, ties, _ = contest(odds[a], odds[b])
        said = f"{a} beats {b} in {percent(wins)} of rolls, and ties in {percent(ties)}."
        trials = [odds[each].total for each in (a, b) if not odds[each].exact]
        return f"{said} {sampling_text(min(trials))}" if trials else said

    def _comparison(self) -> Child:
        odds, reading = self.odds, self.values["reading"]
        if reading == "beats":
            if len(odds) < 2:
                return notice("Type a second expression, to see which rolls higher.")
            a, b = list(odds)[:2]
            names = (f"{a} beats {b}", self._name(a)), ("They tie", None), (f"{b} beats {a}", self._name(b))
            shares = zip(names, contest(odds[a], odds[b]), strict=True)
            first_pair = stats(*(stat(label, percent(share), detail) for (label, detail), share in shares))
            return first_pair, contests_table(odds) if len(odds) > 2 else None
        counting = all(self.expressions[letter].counts_successes for letter in odds)
        averages = ", ".join(f"{letter} {decimal_text(float(each.mean))}" for letter, each in odds.items())
        outcome = ("count" if counting else "total") + ("" if reading == "exactly" else " or more")
        title = f"The chance of each {outcome}. Averages: {averages}"
        named = {self._name(letter): each for letter, each in odds.items()}
        return odds_chart(title, named, reading, "Successes" if counting else "Total")

    def _rolled(self, letter: str, rolled: Roll) -> Html:
        total = tag("p", tag("small", self._name(letter)), number_text(rolled.total), class_="n-total")
        return tray(total, roll_html(rolled, {}, self.seed), hint(rolled.why))
