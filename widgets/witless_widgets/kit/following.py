"""The reader's house rules as an ordinary ipywidget, for `interact` and `observe`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from witless import Rules
from witless_widgets.kit.html import Child
from witless_widgets.kit.panel import Panel


class RulesInForce(Panel):
    """Calls `listener` with the reader's rules, which reach Python only through a panel on the page."""

    title = "This follows house rules."
    can_link = False

    def __init__(self, listener: Callable[[Rules], None]) -> None:
        self._listener = listener
        super().__init__()

    def changed(self, name: str | None) -> None:
        self._listener(self.rules)

    def view(self) -> Child:
        return None


@cache
def _widget_class() -> Any:
    # Most pages never load ipywidgets.
    from ipywidgets import ValueWidget, VBox

    class ReaderRules(VBox, ValueWidget):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.panel = RulesInForce(lambda rules: setattr(self, "value", rules))
            self.children = [self.panel.widget]

        def __repr__(self) -> str:
            return "reader_rules()"

    return ReaderRules


def reader_rules() -> Any:
    """Return an ipywidget whose `value` is the rules in force: the book's, under the reader's house rules.

    Pass it to `interact`, or `observe` its value. It follows the reader only while it is shown on the page.
    """
    return _widget_class()()
