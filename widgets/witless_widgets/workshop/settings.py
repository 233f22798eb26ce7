"""A rule's setting as a control."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from witless.rules import Rules, Setting
from witless.words import capitalized, number_text
from witless_widgets.kit import Choice, Control, Number, Segments, Text

# Rules files spell an absent value this way, and so do the controls.
NONE = "none"
_MOST_SEGMENTS = 3


@lru_cache(maxsize=4)
def settings_of(rules: Rules) -> dict[str, Setting]:
    """Return the settings by key. They are cached, since controls are listed many times for each event."""
    return {setting.key: setting for setting in rules.settings()}


def spoken(value: object) -> str:
    """Return a setting's value as its control shows it."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    if name := getattr(value, "name", None):
        return str(name)
    if isinstance(value, int | float):
        return number_text(value).removesuffix(".0")
    return capitalized(re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", str(NONE if value is None else value)))


def value_of(setting: Setting) -> Any:
    return NONE if setting.value is None else setting.value


def step_of(setting: Setting) -> float:
    """Return the step of + and −: one in the last decimal place that the number or its bounds use."""
    if setting.kind == "number":
        return 1
    numbers = setting.value, setting.low, setting.high
    return float(Decimal(1).scaleb(min(-1, *(int(Decimal(str(n)).as_tuple().exponent) for n in numbers))))


def tabs(name: str, label: str, options: Mapping[str, str]) -> Choice:
    """Return a choice that opens on its first option: side by side if they fit on a phone, or else a menu."""
    return (Segments if len(options) <= _MOST_SEGMENTS else Choice)(name, label, next(iter(options)), options)


def setting_control(setting: Setting, name: str, label: str, default: Any) -> Control:
    """Return a control that offers just what the rules accept for this setting."""
    absent = [NONE] if setting.optional else []
    if setting.kind == "switch":
        return Segments(name, label, default, {on: spoken(on) for on in (False, True)})
    if setting.kind == "choice":
        return Choice(name, label, default, {each: spoken(each) for each in (*absent, *setting.choices)})
    if setting.low is None or setting.high is None:
        return Text(name, label, str(default))
    if absent:
        numbers = range(setting.low, setting.high + 1)
        return Choice(name, label, default, {each: spoken(each) for each in (*absent, *numbers)})
    return Number(name, label, default, setting.low, setting.high, step_of(setting))
