"""`explore`: a function with controls for its arguments, as `interact` gives, on all three hosts."""

import inspect
import io
import json
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from fractions import Fraction
from typing import Any

from witless.errors import WitlessError, shown, unknown
from witless_widgets.kit.actions import action
from witless_widgets.kit.charts import figure_markup
from witless_widgets.kit.controls import Choice, Control, Slider, Text, Toggle
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import button, table

_NO_DEFAULT = inspect.Parameter.empty


def _slider(name: str, label: str, bounds: Sequence[float], default: Any) -> Slider:
    low, high = bounds[:2]
    whole = all(isinstance(bound, int) for bound in bounds)
    step = bounds[2] if len(bounds) > 2 else 1 if whole else (high - low) / 100
    if not low < high or step <= 0:
        raise WitlessError(f"The range for {name} must run upwards, as in (1, 10), not {shown(bounds)}.")
    middle = round(low + int(round((high - low) / 2 / step, 6)) * step, 10)
    start = default if default is not _NO_DEFAULT else int(middle) if whole else middle
    return Slider(name, label, start, low, high, step)


def control_for(name: str, given: Any, default: Any) -> tuple[Control, Mapping[str, Any] | None]:
    """Return the control that `given` stands for and, for a menu, the value behind each label."""
    label = name.replace("_", " ").capitalize()
    if isinstance(given, Control):
        return replace(given, name=name), None
    if isinstance(given, bool):
        return Toggle(name, label, given), None
    if isinstance(given, str):
        return Text(name, label, given), None
    if isinstance(given, int | float):
        return _slider(name, label, sorted((-given, 3 * given)) if given else (0, 1), given), None
    if isinstance(given, tuple) and len(given) in (2, 3) and all(type(n) in (int, float) for n in given):
        return _slider(name, label, given, default), None
    if isinstance(given, Mapping):
        values = {str(key): value for key, value in given.items()}
    else:
        values = {str(item): item for item in given} if isinstance(given, Iterable) else {}
    if not values:
        raise WitlessError(f"Give {name} a range such as (1, 10), a list of choices, True or False, or text.")
    start = next((key for key, value in values.items() if value == default), next(iter(values)))
    return Choice(name, label, start, {key: key for key in values}), values


def function_title(function: Callable[..., Any]) -> str:
    """Return the first line of a function's docstring, or else its name in words. A lambda gives ""."""
    name = getattr(function, "__name__", "").replace("_", " ").capitalize()
    doc = (inspect.getdoc(function) or "").partition("\n")[0].rstrip(".")
    return doc or (name if name[:1].isalpha() else "")


def _render(result: Any) -> Child:
    """Turn whatever the function returned into markup."""
    if result is None or isinstance(result, Html):
        return result
    if hasattr(result, "to_plotly_json"):
        return figure_markup(json.loads(result.to_json()))
    if isinstance(result, Mapping):
        if isinstance(result.get("data"), list):
            return figure_markup(result)
        return table(["Name", "Value"], [[str(key), _text(value)] for key, value in result.items()], "Result")
    if isinstance(result, tuple):
        return [_render(part) for part in result]
    return tag("p", _text(result), class_="w-result")


def _text(value: Any) -> str:
    return f"{float(value):.6g}" if isinstance(value, float | Fraction) else str(value)


class Explorer(Panel):
    def __init__(self, function: Callable[..., Any], controls: Mapping[str, Any]) -> None:
        parameters = inspect.signature(function).parameters
        named = {n: p for n, p in parameters.items() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)}
        takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        for name in controls:
            if name not in named and not takes_any:
                raise unknown("argument", name, named)
        self._wants_rules = "rules" in named and "rules" not in controls
        # An `rng` with a default of its own may be a range.
        self._wants_rng = (
            "rng" in named and "rng" not in controls and named["rng"].default in (_NO_DEFAULT, None)
        )
        self._rolls = self._wants_rng
        for name, parameter in named.items():
            if name not in (*controls, "rules", "rng") and parameter.default is _NO_DEFAULT:
                raise WitlessError(f"Give explore a control for {name}, as in {name}=(1, 10).")
        self._function = function
        self._inputs = [
            control_for(name, given, named[name].default if name in named else _NO_DEFAULT)
            for name, given in controls.items()
        ]
        self._spoken = ""
        super().__init__(title=function_title(function) or "Try it")

    def controls(self) -> list[Control]:
        return [control for control, _ in self._inputs]

    def changed(self, name: str | None) -> None:
        self._result: Child = None
        arguments = {
            control.name: values[self.values[control.name]] if values else self.values[control.name]
            for control, values in self._inputs
        }
        if self._wants_rules:
            arguments["rules"] = self.rules
        if self._wants_rng:
            arguments["rng"] = self.rng()
        with redirect_stdout(io.StringIO()) as printed:
            result = self._call(arguments)
        text = printed.getvalue()
        plain = isinstance(result, str | int | float | Fraction) and not isinstance(result, Html)
        self._spoken = _text(result) if plain else text
        self._result = tag("pre", text) if text else None, _render(result)

    def _call(self, arguments: Mapping[str, Any]) -> Any:
        """Call the function with `random` on this panel's seed, so that a link shows the same roll."""
        outside = random.getstate()
        random.seed(self.seed)
        seeded = random.getstate()
        try:
            return self._function(**arguments)
        finally:
            self._rolls |= random.getstate() != seeded
            random.setstate(outside)

    @action
    def roll(self) -> None:
        self.reseed()
        self.changed(None)

    def view(self) -> Child:
        # The button comes first, so that a longer result does not move it from under a finger.
        return button("Roll again", "roll", primary=True) if self._rolls else None, self._result

    def summary(self) -> str:
        return self._spoken


def explore(function: Callable[..., Any], /, **controls: Any) -> Panel:
    """Show what `function` returns or prints, with a control for each keyword.

    `(low, high)` or `(low, high, step)` makes a slider, a list or a dict a menu, `True` or `False` a
    switch, and text a box. The function's defaults are the opening values. An argument named `rules`
    receives the rules in force. It may return text, a number, a dict, a chart or a plotly figure.

    A function that uses the `random` module, or takes a generator as `rng`, gets a "Roll again" button.
    """
    return Explorer(function, controls)
