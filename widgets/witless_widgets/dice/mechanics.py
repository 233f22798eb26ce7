"""`Mechanic`: one definition, from which a chapter takes its roller, tables, charts and quoted values."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from witless import Rules, WitlessError
from witless.dice import Odds
from witless.dice.mechanic import Definition, SourceSpec
from witless.dice.tables import decimal_text
from witless.errors import unknown
from witless.jobs import Job, finish
from witless_widgets.dice import charts
from witless_widgets.dice.charts import Reading, outcome_text
from witless_widgets.dice.pictures import Looks, drawn_html
from witless_widgets.dice.roller import MechanicRoller
from witless_widgets.kit import (
    Choice,
    Control,
    Html,
    Number,
    Panel,
    Toggle,
    book_rules,
    chart,
    join,
    line,
    percent,
    table,
    tray,
)
from witless_widgets.kit.explore import control_for, function_title

_CACHE_SIZE = 256
# A table lists at most this many values of a setting unasked, and has at most this many columns of outcomes.
_MOST_ROWS, _MOST_COLUMNS = 20, 6


class Quoted(float):
    """A number that prints as it should read in a sentence."""

    text: str

    def __new__(cls, number: float, text: str = "") -> "Quoted":
        quoted = super().__new__(cls, number)
        quoted.text = text
        return quoted

    def __repr__(self) -> str:
        return self.text


def _quoted(number: Any, write: Callable[[Any], str], odds: Odds) -> Quoted:
    if odds.exact:
        return Quoted(number, write(number))
    # A sample cannot show that something never happens, or always does.
    extremes = {"0.0%": "under 0.1%", "<0.1%": "under 0.1%", "100.0%": "over 99.9%", ">99.9%": "over 99.9%"}
    return Quoted(number, extremes.get(write(number), f"about {write(number)}"))


class Rolled(NamedTuple):
    """One roll of a mechanic. `given` is the faces, total or hand that its function got, or several.

    The dice in `picture` are unmarked, so that they do not give away an exercise's answer.
    """

    outcome: Any
    why: str
    given: Any
    picture: Html


class Mechanic:
    """What is rolled or drawn, and the `function` that reads it. Without one, the outcome is the total.

    Each other keyword is a setting, given as to `explore`. The methods take its value by the same name.
    `outcomes` lists the outcomes from worst to best, and `looks` gives some faces a look, such as "critical".
    """

    def __init__(
        self,
        *sources: SourceSpec,
        function: Callable[..., Any] | None = None,
        outcomes: Sequence[Hashable] = (),
        looks: Looks | None = None,
        title: str = "",
        **settings: Any,
    ) -> None:
        self.definition = Definition(sources, function, outcomes, settings)
        self.looks = looks or {}
        plain = sources[0] if isinstance(sources[0], str) and "{" not in sources[0] else "The roll"
        self.title = title or (function and function_title(function)) or plain
        parameters = inspect.signature(function).parameters if function else {}
        self._inputs = {
            name: control_for(
                name, given, parameters[name].default if name in parameters else inspect.Parameter.empty
            )
            for name, given in settings.items()
        }
        self._cache: dict[tuple[Rules, str], Odds] = {}

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """Call the mechanic's own function."""
        if self.definition.function is None:
            raise WitlessError("This mechanic has no function to call. Use its `roll` or its `odds`.")
        return self.definition.function(*arguments, **keywords)

    @property
    def controls(self) -> list[Control]:
        return [control for control, _ in self._inputs.values()]

    def settings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Return every setting: its default, unless `values` gives its value or its label in a menu."""
        for name in values:
            if name not in self._inputs:
                raise unknown("setting", name, self._inputs)
        settings = {}
        for name, (control, menu) in self._inputs.items():
            value = values.get(name, control.default)
            is_label = menu and (value not in menu.values() or (isinstance(value, str) and value in menu))
            settings[name] = menu[control.accept(value)] if menu and is_label else value
        return settings

    def calculate(self, rules: Rules, values: Mapping[str, Any]) -> Job[Odds]:
        """Work out the odds a step at a time, unless they are cached."""
        settings = self.settings(values)
        key = rules, repr(settings)
        if key not in self._cache:
            odds = yield from self.definition.odds(rules, settings)
            self._cache = dict([*self._cache.items()][1 - _CACHE_SIZE :]) | {key: odds}
        return self._cache[key]

    def odds(self, rules: Rules | None = None, **values: Any) -> Odds:
        """Return the odds of every outcome, under the book's rules unless others are given."""
        return finish(self.calculate(rules or book_rules(), values))

    def chance(self, *outcomes: Hashable, **values: Any) -> Quoted:
        """Return the chance of any of these outcomes. It prints as a percentage."""
        odds = self.odds(**values)
        return _quoted(odds.chance(*outcomes), percent, odds)

    def at_least(self, outcome: Hashable, **values: Any) -> Quoted:
        """Return the chance of this outcome or a better one."""
        odds = self.odds(**values)
        return _quoted(odds.at_least(outcome), percent, odds)

    def average(self, **values: Any) -> Quoted:
        odds = self.odds(**values)
        return _quoted(float(odds.mean), decimal_text, odds)

    def roll(self, rng: Random, rules: Rules | None = None, **values: Any) -> Rolled:
        """Roll once, for an exercise or a widget of one's own."""
        result = self.definition.roll(rng, rules or book_rules(), self.settings(values))
        picture = tray(drawn_html(each, None) for each in result.drawn)
        given = result.arguments
        return Rolled(result.outcome, result.why, given[0] if len(given) == 1 else given, picture)

    def roller(self, **arguments: Any) -> Panel:
        """Return a widget that rolls the mechanic, explains the outcome, and charts the odds."""
        return MechanicRoller(self, **arguments)

    def _cases(self, values: Mapping[str, Any]) -> tuple[str, dict[str, Odds]]:
        """Return the label of the setting that varies, or "" if none does, and the odds for each value."""
        listed = {name: value for name, value in values.items() if isinstance(value, list | range)}
        if len(listed) > 1:
            raise WitlessError(f"Only one setting can take a list of values, not {' and '.join(listed)}.")
        free = {name: _values_of(each) for name, (each, _) in self._inputs.items() if name not in values}
        for name, options in (listed | free).items():
            if options:
                cases = {outcome_text(option): self.odds(**{**values, name: option}) for option in options}
                return self._inputs[name][0].label, cases
        return "", {"Chance": self.odds(**values)}

    def table(self, reading: Reading = "exactly", **values: Any) -> Html:
        """Tabulate the odds, across the first setting that is not given, or the one given as a list."""
        label, cases = self._cases(values)
        rows, columns = charts.shares(cases, _checked(reading))
        caption = (
            f"{self.title}: the chance of {'each outcome' if reading == 'exactly' else 'each or better'}"
        )
        if label and len(rows) <= _MOST_COLUMNS:
            cells = ([case, *map(percent, column)] for case, column in columns.items())
            drawn = table([label, *rows], cells, caption)
        else:
            named = {f"{label} {case}".strip(): column for case, column in columns.items()}
            drawn = charts.shares_table("Outcome", rows, named, caption)
        return join(drawn, charts.sampling_note(cases.values()))

    def chart(self, title: str = "", reading: Reading = "exactly", **values: Any) -> Html:
        """Chart the odds that `table` lists. Give it a `title` that states its point."""
        label, cases = self._cases(values)
        rows, columns = charts.shares(cases, _checked(reading))
        title, numeric = title or self.title, all(odds.numeric for odds in cases.values())
        by_outcome = dict(zip(rows, zip(*columns.values(), strict=True), strict=True))
        if not label or (numeric and len(cases) <= _MOST_COLUMNS):
            named = {f"{label} {case}".strip(): odds for case, odds in cases.items()}
            drawn = charts.odds_chart(title, named, reading, "Outcome")
        elif numeric and len(rows) > _MOST_COLUMNS:
            means = line("Average", cases, [odds.mean for odds in cases.values()])
            drawn = chart(title, means, x=label, y="Average")
        elif reading == "exactly":
            drawn = charts.stacked_chart(title, list(cases), by_outcome, label)
        else:
            # The worst outcome or better is certain.
            lines = [line(f"{name} or better", cases, column) for name, column in by_outcome.items()][1:]
            drawn = chart(title, *lines, x=label, as_percent=True)
        return join(drawn, charts.sampling_note(cases.values()))

    def comparison(self, **arguments: Any) -> Panel:
        """Return the before-and-after widget, measuring this mechanic. Other arguments go to it."""
        from witless_widgets.workshop.comparison import RulesComparison

        values = {name: arguments.pop(name) for name in self._inputs if name in arguments}
        book = self.odds(**values)
        shown = ", ".join(f"{each.label} {values.get(each.name, each.default)}" for each in self.controls)

        def measure(rules: Rules) -> dict[str, str]:
            odds = self.odds(rules, **values)
            if not (odds.numeric and book.numeric):
                return {
                    outcome_text(each): str(_quoted(odds.chance(each), percent, odds))
                    for each in odds.weights
                }
            marks = sorted({book.quantile(tenth / 10) for tenth in range(1, 10)} | {max(book.weights)})
            return {"Average": str(_quoted(float(odds.mean), decimal_text, odds))} | {
                f"At least {outcome_text(each)}": str(_quoted(odds.at_least(each), percent, odds))
                for each in marks
            }

        arguments.setdefault("title", f"{self.title}{shown and f' ({shown})'}, before and after")
        return RulesComparison(measure=measure, **arguments)


def _checked(reading: Reading) -> Reading:
    if reading not in ("exactly", "at least"):
        raise unknown("reading", reading, ("exactly", "at least"))
    return reading


def _values_of(control: Control) -> list[Any]:
    """List what a control offers, or nothing if that is too much for a table."""
    values: list[Any] = []
    if isinstance(control, Choice):
        values = list(control.options)
    elif isinstance(control, Toggle):
        values = [False, True]
    elif isinstance(control, Number):
        steps = min(round((control.high - control.low) / control.step), _MOST_ROWS)
        values = [control.low + step * control.step for step in range(steps + 1)]
    return values if len(values) <= _MOST_ROWS else []


def mechanic(*sources: SourceSpec, **arguments: Any) -> Callable[[Callable[..., Any]], Mechanic]:
    """Decorate a function from faces rolled or cards drawn to an outcome. The arguments are `Mechanic`'s."""
    # Written without brackets, the decorator gets the function itself in place of a source.
    first = sources[0] if len(sources) == 1 and not arguments else None
    if callable(first) and set(inspect.signature(first).parameters) - {"rules"}:
        raise WitlessError('Say what the mechanic rolls or draws, as in @mechanic("2d6").')
    return lambda function: Mechanic(*sources, function=function, **arguments)
