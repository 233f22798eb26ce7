"""Controls: each knows the values it accepts, and draws itself as a native, labelled input."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from witless.errors import WitlessError, check_range, shown, unknown
from witless.files import slug
from witless_widgets.kit.html import Child, Html, classes, tag
from witless_widgets.kit.parts import does


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    default: Any
    _: KW_ONLY
    help: Child = None

    def accept(self, value: object) -> Any:
        """Convert `value`, which may be an input's text, to this control's type, or raise `WitlessError`."""
        raise NotImplementedError

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        raise NotImplementedError

    def draw(self, value: Any) -> Html:
        """Draw this as one of a panel's own controls, which sets `values[name]`."""
        return self._input(value, {"name": self.name, "data_set": True})

    def bound(self, value: Any, action: str, *arguments: object) -> Html:
        """Draw this so that a change calls `action(*arguments, text)`. Pass the text to `accept`."""
        return self._input(value, {"name": self.name, **does(action, *arguments)})

    def in_form(self, value: Any = None) -> Html:
        """Draw this as a field of a `form`, which sends nothing until the form is submitted."""
        return self._input(self.default if value is None else value, {"name": self.name})

    def _field(self, kind: str, *children: Child, **attributes: object) -> Html:
        helping = tag("span", self.help, class_="w-help") if self.help else None
        return tag("div", children, helping, class_=f"w-field {kind}", data_key=self.name, **attributes)

    def _caption(self, *beside: Child) -> Html:
        return tag("span", self.label, beside, class_="w-label")


@dataclass(frozen=True)
class Number(Control):
    """A typed number, between a minus and a plus button."""

    low: float
    high: float
    step: float = 1

    def accept(self, value: object) -> Any:
        number: Any = value
        if isinstance(value, str):
            try:
                number = float(value.replace("−", "-"))
            except ValueError:
                number = value
        if all(isinstance(each, int) for each in (self.low, self.high, self.step)):
            number = int(number) if isinstance(number, float) and number.is_integer() else number
            return check_range(self.label, number, int(self.low), int(self.high))
        if type(number) not in (int, float) or not self.low <= number <= self.high:
            raise WitlessError(f"{self.label} must be from {self.low} to {self.high}, not {shown(value)}.")
        return number

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        def nudge(sign: str, word: str, by: int) -> Html:
            label = f"{word} {self.label}"
            return tag("button", sign, type="button", data_nudge=by, aria_label=label, tabindex=-1)

        limits = {"min": self.low, "max": self.high, "step": self.step}
        box = tag("input", type="number", value=value, aria_label=self.label, **limits, **wiring)
        stepper = tag("span", nudge("−", "Lower", -1), box, nudge("+", "Raise", 1), class_="w-stepper")
        return self._field("w-number", self._caption(), stepper)


@dataclass(frozen=True)
class Slider(Number):
    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        limits = {"min": self.low, "max": self.high, "step": self.step}
        track = tag("input", type="range", value=value, aria_label=self.label, **limits, **wiring)
        reading = tag("b", value, class_="w-reading", aria_hidden=True)
        return self._field("w-slider", self._caption(reading), track)


@dataclass(frozen=True)
class Choice(Control):
    """One of `options`, which maps each value to its label. `groups` may give each value a heading."""

    options: Mapping[Any, str]
    groups: Mapping[Any, str] = field(default_factory=dict, kw_only=True)

    def accept(self, value: object) -> Any:
        for same in str, lambda each: slug(str(each)):
            for option in self.options:
                if same(option) == same(value):
                    return option
        raise unknown(self.label.lower(), value, map(str, self.options))

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        grouped: dict[str, list[Html]] = {}
        for option, label in self.options.items():
            drawn = tag("option", label, value=str(option), selected=option == value)
            grouped.setdefault(self.groups.get(option, ""), []).append(drawn)
        options = (tag("optgroup", each, label=title) if title else each for title, each in grouped.items())
        menu = tag("select", options, aria_label=self.label, **wiring)
        return self._field("w-choice", self._caption(), menu)


@dataclass(frozen=True)
class Segments(Choice):
    """A few short options, all in sight."""

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        options = (
            tag("button", label, type="button", value=str(option), aria_pressed=option == value, **wiring)
            for option, label in self.options.items()
        )
        group = tag("span", options, class_="w-segments")
        return self._field("w-segmented", self._caption(), group, role="group", aria_label=self.label)

    def in_form(self, value: Any = None) -> Html:
        return Choice(self.name, self.label, self.default, self.options, help=self.help).in_form(value)


@dataclass(frozen=True)
class Toggle(Control):
    def accept(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise WitlessError(f"{self.label} must be true or false, not {shown(value)}.")
        return value

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        box = tag("input", type="checkbox", checked=bool(value), **wiring)
        return self._field("w-toggle", tag("label", box, self._caption()))


@dataclass(frozen=True)
class Text(Control):
    """Typed text: one line, or a box of several `lines`. `keyboard` picks a phone's keys."""

    _: KW_ONLY
    placeholder: str | None = None
    lines: int = 1
    keyboard: str | None = None

    def accept(self, value: object) -> str:
        if not isinstance(value, str):
            raise WitlessError(f"{self.label} must be text, not {shown(value)}.")
        return value

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        shared = {"placeholder": self.placeholder, "aria_label": self.label, "spellcheck": "false", **wiring}
        if self.lines > 1:
            # A parser drops the first line break in a textarea.
            box = tag("textarea", "\n", value, rows=self.lines, **shared)
        else:
            box = tag(
                "input", type="text", value=value, inputmode=self.keyboard, autocomplete="off", **shared
            )
        return self._field(classes("w-typed", self.lines > 1 and "w-wide"), self._caption(), box)
