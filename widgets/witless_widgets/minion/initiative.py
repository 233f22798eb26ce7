"""Rolling the order of a scene."""

from collections.abc import Mapping
from typing import Any

from witless import WitlessError
from witless.errors import check_range, shown
from witless.limits import MAX_FIGHTERS
from witless.minion import roll_initiative
from witless.minion.initiative import Initiative
from witless.minion.schema import MAX_FAST
from witless_widgets.kit import Child, Html, Number, Panel, Text, action, button, fold, form, hint, row, tag
from witless_widgets.minion.dice import d10_html

_OPENING = {"The vigilante": 1, "The riflemen": 0, "The foreman": 0, "The driver": 2}
_NAME = Text("name", "Fighter or group", "", placeholder="The guards")
_FAST = Number("fast", "Fast abilities", 0, 0, MAX_FAST)


def _checked(entrants: object) -> dict[str, int]:
    if not isinstance(entrants, Mapping) or not all(isinstance(name, str) for name in entrants):
        raise WitlessError("The entrants must be names, each with a number of fast abilities.")
    check_range("The number of entrants", len(entrants), 0, MAX_FIGHTERS)
    return {name: _FAST.accept(fast) for name, fast in entrants.items()}


class InitiativeRoller(Panel):
    """`entrants` maps each fighter or group to its number of fast abilities."""

    title = "Roll initiative"

    def __init__(self, entrants: Mapping[str, int] = _OPENING, **arguments: Any) -> None:
        self.entrants = _checked(entrants)
        super().__init__(**arguments)

    def link_state(self) -> Any:
        return list(self.entrants.items())

    def restore_link(self, state: Any) -> None:
        try:
            entrants = dict(state)
        except (TypeError, ValueError):
            entrants = None
        self.entrants = _checked(entrants)

    @action
    def roll(self) -> None:
        self.reseed()

    @action
    def add(self, fields: Mapping[str, str]) -> None:
        name = " ".join(fields["name"].split())
        if not name:
            raise WitlessError("Give the fighter or group a name.")
        if name in self.entrants:
            raise WitlessError(f"{shown(name)} is already in the scene.")
        self.entrants = _checked({**self.entrants, name: fields["fast"]})

    @action
    def retune(self, name: str, fast: str) -> None:
        self.entrants = _checked({**self.entrants, name: fast})

    @action
    def remove(self, name: str) -> None:
        self.entrants = {other: fast for other, fast in self.entrants.items() if other != name}
        self.undoable(f"Removed {name}.")

    def order(self) -> tuple[Initiative, ...]:
        return roll_initiative(self.entrants, self.rules, self.rng())

    def summary(self) -> str:
        return f"The order is: {', '.join(place.name for place in self.order()) or 'nobody'}."

    def view(self) -> Child:
        places = [self._place(number, place) for number, place in enumerate(self.order(), 1)]
        editors = (
            tag(
                "div",
                tag("b", name),
                _FAST.bound(fast, "retune", name),
                button("Remove", "remove", name, aria_label=f"Remove {name}", class_="w-quiet"),
                class_="m-entrant",
                role="group",
                aria_label=name,
                data_key=name,
            )
            for name, fast in self.entrants.items()
        )
        adding = form("add", _NAME.in_form(), _FAST.in_form(), submit="Add", key=len(self.entrants))
        return (
            row(button("Roll", "roll", primary=True, repeats=True, class_="m-roll")),
            tag("ol", places, class_="m-order") if places else hint("Nobody is in the scene yet."),
            fold("Change who is in the scene", editors, adding, key="entrants"),
        )

    def _place(self, number: int, place: Initiative) -> Html:
        def throw(face: int, total: int) -> Html:
            die = tag("span", d10_html(face), class_="w-dice", role="img", aria_label=f"rolled {face}")
            return tag("span", die, f"+ {place.bonus} = {total}" if place.bonus else None, class_="m-throw")

        first, *roll_offs = map(throw, place.faces, place.totals)
        ties = (tag("span", tag("small", "tied, then"), again, class_="m-throw") for again in roll_offs)
        return tag(
            "li",
            tag("span", number, class_="m-rank"),
            tag("b", place.name),
            tag("div", first, ties, class_="m-throws", data_key=self.seed),
        )
