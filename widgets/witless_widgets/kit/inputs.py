"""A panel's controls, and the values that they hold."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from witless.errors import WitlessError, unknown
from witless_widgets.kit.controls import Control
from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.parts import fold


class Inputs:
    """A panel's controls. `values` always holds one accepted value for each control that is on offer."""

    first: ClassVar[Sequence[str] | None] = None
    more_label: ClassVar[str] = "More options"

    def __init__(self, scenario: dict[str, Any], show: Iterable[str] | None, more: bool) -> None:
        self.values: dict[str, Any] = {}
        # By name: each control as it was last drawn, with its value and its markup.
        self._markup: dict[str, tuple[Control, str, Html]] = {}
        self.assign(scenario)
        self.shown = self.first if show is None else [show] if isinstance(show, str) else list(show)
        self._more = more
        for name in () if show is None else self.shown or ():
            self._find_control(name, self.controls())

    def controls(self) -> Sequence[Control]:
        """Return the controls. They may depend on the rules, and on `self.values.get(name)`."""
        return ()

    def changed(self, name: str | None) -> None:
        """React to a control's change. `None` means that all may have: on opening, new rules or a link."""

    def set(self, **values: Any) -> None:
        """Change controls, as the reader would."""
        self.assign(values)
        for name in values:
            self.changed(name)

    def assign(self, values: dict[str, Any]) -> None:
        """Set all of `values` or none, without calling `changed`. A withdrawn value takes its default."""
        before = self.values
        self.values = dict(before)
        try:
            known = self._resolve(values)
            for name, value in values.items():
                self.values[name] = self._find_control(name, known).accept(value)
        except WitlessError:
            self.values = before
            raise

    def control(self, *names: str) -> Html:
        """Draw the named controls together."""
        known = {control.name: control for control in self.controls()}
        return tag("div", (self._draw(known[name]) for name in names), class_="w-controls")

    def _draw(self, control: Control) -> Html:
        """Draw a control, or reuse its markup: an event rarely changes more than one."""
        value, last = self.values[control.name], self._markup.get(control.name)
        if last is None or last[:2] != (control, repr(value)):
            last = self._markup[control.name] = control, repr(value), control.draw(value)
        return last[2]

    def first_controls(self) -> Html | None:
        names = [name for name in (self.values if self.shown is None else self.shown) if name in self.values]
        return self.control(*names) if names else None

    def more_controls(self) -> Html | None:
        rest = [name for name in self.values if self.shown is not None and name not in self.shown]
        return fold(self.more_label, self.control(*rest), key="more") if rest and self._more else None

    def _resolve(self, values: dict[str, Any]) -> Sequence[Control]:
        """Give each control a valid value, and return the controls."""
        wanted = self.values | values
        # One control may decide what the next offers, so they are read again until nothing changes.
        for _ in range(len(wanted) + 2):
            settled = {}
            for control in (controls := self.controls()):
                name = control.name
                try:
                    settled[name] = control.accept(wanted[name]) if name in wanted else control.default
                except WitlessError:
                    settled[name] = control.default
            settled, self.values = self.values, settled
            if settled == self.values:
                break
        return controls

    def _find_control(self, name: str, controls: Sequence[Control]) -> Control:
        known = {control.name: control for control in controls}
        if name not in known:
            raise unknown(f"{type(self).__name__} control", name, known)
        return known[name]
