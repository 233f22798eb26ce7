"""Reads the playtests and replays that readers have sent, and shows what they add up to."""

from collections.abc import Iterator
from typing import Any

from witless.playtests import words
from witless.playtests.inbox import Inbox
from witless.playtests.summary import Summary, summarize
from witless.rules.in_force import this_python
from witless_widgets.kit import (
    Child,
    Html,
    Panel,
    action,
    book_rules,
    button,
    fold,
    heading,
    hint,
    notice,
    row,
    tag,
    upload,
)
from witless_widgets.playtests.tables import table_view


class Playtests(Panel):
    """Opens any number of files. It stores nothing, so the files stay the only copy."""

    title = "Sum up playtests"
    can_link = False

    def __init__(self, **options: Any) -> None:
        # The house rules of whoever sums up have nothing to do with the games.
        super().__init__(**{"rules": book_rules(), **options})
        self.clear()

    @action
    def clear(self) -> None:
        self.inbox, self.job = Inbox(self.rules, this_python.book_id), None
        self.found: Summary | None = None

    @action
    def load(self, name: str, data: bytes) -> None:
        self.inbox.add(name, data)
        self.sum_up()

    @action
    def sum_up(self) -> None:
        self.found = None
        self.start(self._summarize(), "Bots are playing the same line-ups")

    @action
    def save_notes(self) -> None:
        if self.found:
            self.download("playtest-notes.csv", words.notes_csv(self.found))

    def _summarize(self) -> Iterator[float]:
        self.found = yield from summarize(self.inbox)

    def summary(self) -> str:
        return words.headline(self.found) if self.found else ""

    def view(self) -> Child:
        found, has_files = self.found, bool(self.inbox.files or self.inbox.skipped)
        buttons = row(
            upload(
                "Add more files" if has_files else "Open files", "load", ".json,.txt", raw=True, multiple=True
            ),
            button("Save the notes as CSV", "save_notes") if found and found.notes else None,
            button("Close the files", "clear") if has_files else None,
        )
        if not has_files:
            return buttons, hint(
                "Choose any number of playtests, replays and saved fights. They stay on this device."
            )
        skipped = [tag("p", f"Skipped: {message}") for message in self.inbox.skipped]
        return (
            buttons,
            skipped and notice(skipped, tone="warn"),
            self._results(found) if found else self.progress() or row(button("Sum them up", "sum_up")),
        )

    def _results(self, found: Summary) -> Child:
        return (
            tag("p", words.headline(found), class_="w-result"),
            map(table_view, words.figure_tables(found)),
            hint(words.HOW_TO_READ) if found.groups else None,
            heading("Notes") if found.notes else None,
            (
                fold(chapter, (_notes_on(*place) for place in places), key=chapter, opened=True)
                for chapter, places in words.notes_by_place(found)
            ),
        )


def _notes_on(quote: str, notes: list[dict[str, Any]]) -> Html:
    lines = (
        tag("li", note["text"], " ", tag("span", words.note_author(note), class_="w-hint")) for note in notes
    )
    return tag(
        "div",
        tag("p", tag("em", quote)),
        tag("ul", lines),
        style="white-space: pre-line; overflow-wrap: anywhere",
    )
