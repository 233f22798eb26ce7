"""Choosing and editing a roster, which the builder and the tracker's set-up both do."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from witless import Rules, WitlessError
from witless.files import FORMAT, parse_json
from witless.minion.fights import Fighter, Roster, from_cast, parse_roster, roster_csv, roster_toml, scenes
from witless.minion.fights.roster.model import RANGES, check_headcount, same_side
from witless_widgets.fights.answers import side_colour
from witless_widgets.fights.cards import cast_choices, stat_line
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Number,
    Panel,
    Text,
    action,
    button,
    fold,
    form,
    row,
    stack,
    tag,
    upload,
)

OWN = "own"
BUILDER_KEY = "encounter"
_NUMBERS = {
    "rank": "Rank",
    "combat": "Combat",
    "agility": "Agility",
    "physique": "Physique",
    "gambits": "Gambits against",
    "fast": "Fast abilities",
    "drama": "Drama points",
    "count": "How many",
}


def fighter_fields(fighter: Fighter, rules: Rules) -> dict[str, Control]:
    game = rules.minion
    weapons = {key: weapon.name for key, weapon in game.weapons.items()}
    armor = {key: each.name for key, each in game.armor.items()}
    fields: list[Control] = [
        Text("name", "Name", ""),
        Text("side", "Side", ""),
        Choice(
            "weapon", "Weapon", "", weapons | {fighter.weapon: weapons.get(fighter.weapon, fighter.weapon)}
        ),
        Choice("armor", "Armor", "", armor | {fighter.armor: armor.get(fighter.armor, fighter.armor)}),
        *(Number(name, label, 0, *RANGES[name]) for name, label in _NUMBERS.items()),
    ]
    return {field.name: field for field in fields}


def edited(fighter: Fighter, field: str, text: str, rules: Rules) -> Fighter:
    return replace(fighter, **{field: fighter_fields(fighter, rules)[field].accept(text)})


def bound_fields(fighter: Fighter, fields: Iterable[Control], *call: Any) -> Html:
    """Inputs that each call `call`, followed by their field's name and text."""
    inputs = (field.bound(getattr(fighter, field.name), *call, field.name) for field in fields)
    return tag("div", inputs, class_="w-controls")


def rows_from(data: object) -> list[Fighter]:
    """The rows that `RosterPanel.link_state` gave, from a link or the browser's storage."""
    try:
        rows = [Fighter(**entry) for entry in data]  # type: ignore[attr-defined]
    except TypeError:
        raise WitlessError("The roster is damaged.") from None
    check_headcount(sum(each.count for each in rows))
    return rows


class RosterPanel(Panel):
    """A panel with rows of fighters. They may be too few for a fight while they are being edited."""

    def __init__(self, *, roster: Iterable[Fighter] | None = None, **options: Any) -> None:
        self.rows = list(roster or ())
        self._own_rows = self.rows
        self._displaced: list[Fighter] = []
        self._has_own = roster is not None
        if self._has_own:
            options["scene"] = OWN
        super().__init__(**options)

    def scene_control(self) -> Control:
        titles = {key: scene.title for key, scene in scenes().items()}
        return Choice(
            "scene", "Scene", next(iter(titles)), titles | ({OWN: "Your own"} if self._has_own else {})
        )

    def changed(self, name: str | None) -> None:
        scene = self.values["scene"]
        self.rows = self._own_rows if scene == OWN else list(scenes()[scene].roster)

    def take_rows(self, rows: list[Fighter]) -> None:
        """An edited scene becomes the reader's own, which stays on the menu while they look at others."""
        check_headcount(sum(each.count for each in rows))
        if self._has_own and self.values["scene"] != OWN:
            self._displaced = self._own_rows
        self._own_rows, self._has_own = rows, True
        self.set(scene=OWN)

    @action
    def bring_back(self) -> None:
        """Swap the reader's own roster with the one that an edited scene took the place of."""
        if self._displaced:
            self._own_rows, self._displaced = self._displaced, self._own_rows
            self.set(scene=OWN)

    def link_state(self) -> Any:
        return [asdict(each) for each in self._own_rows] if self._has_own else None

    def restore_link(self, state: Any) -> None:
        self._own_rows, self._has_own = rows_from(state), True

    def draft(self, **more: object) -> str:
        """The controls and the reader's own rows, as one line for the browser to keep."""
        rows = {"rows": self.link_state(), "displaced": [asdict(each) for each in self._displaced]}
        return json.dumps({"format": FORMAT, "values": self.values, **rows, **more})

    def restore_draft(self, text: str) -> dict[str, Any]:
        data = parse_json(text, "The roster kept in this browser")
        if not isinstance(data.get("values"), dict):
            raise WitlessError("The roster kept in this browser is damaged.")
        self._displaced = rows_from(data.get("displaced", []))
        if data.get("rows") is not None:
            self.restore_link(data["rows"])
        self.values = self.values | data["values"]
        self.assign({})
        self.changed(None)
        return data

    @action
    def edit(self, index: int, field: str, text: str) -> None:
        self.take_rows(
            [edited(f, field, text, self.rules) if n == index else f for n, f in enumerate(self.rows)]
        )

    @action
    def add(self, fields: dict[str, str]) -> None:
        side = {"side": fields["side"]} if fields.get("side") else {}
        self.take_rows([*self.rows, from_cast(fields["character"], **side)])

    @action
    def remove(self, index: int) -> None:
        self.take_rows([each for n, each in enumerate(self.rows) if n != index])

    @action
    def move_up(self, index: int) -> None:
        rows = list(self.rows)
        if 0 < index < len(rows):
            rows.insert(index - 1, rows.pop(index))
        self.take_rows(rows)

    @action
    def load_roster(self, name: str, text: str) -> None:
        self.take_rows(list(parse_roster(text, self.rules, name)))

    @action
    def save_roster(self, kind: str) -> None:
        roster = Roster(self.rows)
        # Without the byte-order mark, Excel takes UTF-8 for the local code page.
        text = "\ufeff" + roster_csv(roster) if kind == "csv" else roster_toml(roster)
        self.download(f"roster.{kind}", text)

    def roster_view(self) -> Html:
        sides: list[str] = []
        for each in self.rows:
            if (side := same_side(each.side, sides)) not in sides:
                sides.append(side)
        rows = (
            self._row(n, each, sides.index(same_side(each.side, sides))) for n, each in enumerate(self.rows)
        )
        adding = form(
            "add",
            Choice("character", "From the cast", "", cast_choices()).in_form(),
            Choice("side", "Joins", "", {"": "Their usual side"} | {side: side for side in sides}).in_form(),
            submit="Add",
        )
        earlier = button("Bring back my earlier roster", "bring_back", class_="w-quiet")
        files = row(
            upload("Load a roster", "load_roster", ".csv,.tsv,.txt,.toml"),
            button("Save as CSV", "save_roster", "csv"),
            button("Save as TOML", "save_roster", "toml"),
        )
        return stack(
            tag("div", rows, class_="f-rows"),
            row(earlier) if self._displaced else None,
            fold("Add a fighter, load or save", adding, files, key="add"),
        )

    def _row(self, index: int, fighter: Fighter, side: int) -> Child:
        fields = fighter_fields(fighter, self.rules)
        count = replace(fields.pop("count"), label=f"Number of {fighter.name}")
        moves = row(
            button("Move up", "move_up", index, disabled=not index),
            button("Remove", "remove", index),
        )
        return tag(
            "div",
            tag("p", tag("strong", fighter.name), tag("span", fighter.side, class_="f-aside")),
            count.bound(fighter.count, "edit", index, "count"),
            tag("p", stat_line(fighter, self.rules), class_="w-hint"),
            fold(
                ["Edit", tag("span", f" {fighter.name}", class_="w-hidden")],
                bound_fields(fighter, fields.values(), "edit", index),
                moves,
                key=len(self.rows),
            ),
            class_="f-row",
            style=side_colour(side),
        )
