"""Choosing a ready scene or the reader's own roster, which the builder and the tracker's set-up both do."""

from collections.abc import Iterable
from typing import Any

from witless.minion.fights import Fighter, scenes
from witless_widgets.fights.rows_editor import Import, RowsEditor
from witless_widgets.fights.stored import OWN, builders_rows, link_data, rows_from, stored_text
from witless_widgets.kit import Choice, Control, Html, action, button, row, stack


class RosterPanel(RowsEditor):
    """An edited scene becomes the reader's own roster, which stays on the menu while they look at others."""

    def __init__(self, *, roster: Iterable[Fighter] | None = None, **options: Any) -> None:
        self._own_rows = None if roster is None else list(roster)
        # A released save may hold a second roster, which an edited scene had taken the place of.
        self._displaced: list[Fighter] = []
        if roster is not None:
            options["scene"] = OWN
        super().__init__(**options)

    def scene_control(self) -> Control:
        titles = {key: scene.title for key, scene in scenes(self.rules).items()}
        own = {} if self._own_rows is None else {OWN: "Your own"}
        return Choice("scene", "Scene", next(iter(titles)), titles | own)

    def changed(self, name: str | None) -> None:
        scene = self.values["scene"]
        self.show_rows((self._own_rows or []) if scene == OWN else list(scenes(self.rules)[scene].roster))

    def keep_rows(self, told: str) -> None:
        if self._own_rows and self.values["scene"] != OWN:
            told = f"{told or 'You changed this scene.'} It has taken the place of your own roster."
        self.undoable(told)
        self._own_rows = self.rows
        self.set(scene=OWN)

    def link_state(self) -> Any:
        return link_data(self._own_rows)

    def restore_link(self, state: Any) -> None:
        self._own_rows = rows_from(state)

    def draft(self, **more: object) -> str:
        """Return the controls and the reader's own rows, as one line for the browser to keep."""
        return stored_text(values=self.values, rows=self._own_rows, displaced=self._displaced, **more)

    def restore_draft(self, data: dict[str, Any]) -> None:
        """Set the controls and the rows from a parsed `draft`, or refuse it and change nothing."""
        own = None if data.get("rows") is None else rows_from(data["rows"])
        self._displaced, self._own_rows = rows_from(data.get("displaced", [])), own
        self.values = self.values | data["values"]
        self.assign({})

    def adopt_draft(self, draft: str | None, what: str = "roster") -> None:
        """Take the roster out of the encounter builder's draft."""
        self.import_rows(Import(builders_rows(draft, self.rules), f"Took the builder's {what}."))

    @action
    def bring_back(self) -> None:
        if self._displaced:
            self.take_rows(self._displaced, "Brought back your earlier roster.")
            self._displaced = []

    def roster_view(self) -> Html:
        earlier = button("Bring back my earlier roster", "bring_back", class_="w-quiet")
        return stack(super().roster_view(), row(earlier)) if self._displaced else super().roster_view()
