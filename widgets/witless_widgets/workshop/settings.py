"""A rule's setting as a control."""

from typing import Any

from witless.rules import Setting
from witless_widgets.kit import Choice, Control, Number, Segments, Text

GAMES = {"minion": "Witless Minion", "arena": "Arena duel"}
# Rules files spell an absent value this way, and so do the controls.
NONE = "none"


def spoken(value: object) -> str:
    """A setting's value as its control shows it."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    return str(NONE if value is None else value).replace("-", " ").capitalize()


def value_of(setting: Setting) -> Any:
    return NONE if setting.value is None else setting.value


def setting_control(setting: Setting, name: str, label: str, default: Any) -> Control:
    """A control that offers just what the rules accept for this setting."""
    absent = [NONE] if setting.optional else []
    if setting.kind == "switch":
        return Segments(name, label, default, {on: spoken(on) for on in (False, True)})
    if setting.kind == "choice":
        return Choice(name, label, default, {each: spoken(each) for each in (*absent, *setting.choices)})
    if setting.kind != "number" or setting.low is None or setting.high is None:
        return Text(name, label, str(default))
    if absent:
        numbers = range(setting.low, setting.high + 1)
        return Choice(name, label, default, {each: spoken(each) for each in (*absent, *numbers)})
    return Number(name, label, default, setting.low, setting.high)
