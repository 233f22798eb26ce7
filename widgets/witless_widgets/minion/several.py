"""A control for choosing any number of things, such as abilities."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from witless.errors import WitlessError, shown
from witless_widgets.kit import Choice, Html, tag


@dataclass(frozen=True)
class Several(Choice):
    """Some of `options`, as a tuple. Each chosen one is a button that drops it, and a menu adds another."""

    def accept(self, value: object) -> tuple[Any, ...]:
        names = value.split(";") if isinstance(value, str) else value
        if not isinstance(names, list | tuple):
            raise WitlessError(f"{self.label} must be a list of names, not {shown(value)}.")
        return tuple(dict.fromkeys(Choice.accept(self, name) for name in names if name))

    def _input(self, value: Any, wiring: Mapping[str, object]) -> Html:
        def choosing(names: Iterable[str]) -> str:
            return ";".join(names)

        chips = (
            tag(
                "button",
                self.options[name],
                type="button",
                value=choosing(other for other in value if other != name),
                aria_label=f"Drop {self.options[name]}",
                data_key=name,
                **wiring,
            )
            for name in value
        )
        others = (
            tag("option", label, value=choosing([*value, name]))
            for name, label in self.options.items()
            if name not in value
        )
        first = tag("option", "Add…" if value else "None: add…", value=choosing(value), selected=True)
        menu = tag("select", first, others, aria_label=self.label, **wiring)
        chosen = tag("span", chips, class_="w-segments", data_key="chosen") if value else None
        return self._field("m-several", self._caption(), menu, chosen)
