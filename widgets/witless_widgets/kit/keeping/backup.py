"""The panel that saves and restores everything that the browser stores. js/backup-file.js writes the file."""

import json
from typing import Any

from witless import WitlessError
from witless.files import check_format
from witless.rules.in_force import book_rules
from witless.words import count
from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Child, tag
from witless_widgets.kit.keeping.storage import EVERYTHING, RULES, TAB, UNREADABLE
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import button, hint, row, upload

KIND = "witless-backup"


def _title(key: str) -> str:
    """Put a storage key into words."""
    name = key.removesuffix(UNREADABLE).partition("#")[0]
    words = "House rules" if name == RULES else name.replace("-", " ").capitalize()
    return f"{words}, set aside as unreadable" if key.endswith(UNREADABLE) else words


def read_backup(name: str, data: bytes) -> dict[str, str]:
    """Return the texts in a backup file, by storage key."""
    try:
        backup = json.loads(data)
    except (ValueError, RecursionError):
        backup = None
    if not isinstance(backup, dict) or backup.get("kind") != KIND:
        raise WitlessError(f"{name} is not a backup that this book saved, or has been cut short.")
    check_format(backup, name)
    stored = backup.get("stored")
    if not isinstance(stored, dict) or not all(isinstance(text, str) for text in stored.values()):
        raise WitlessError(f"{name} is damaged.")
    return {key: text for key, text in stored.items() if key != TAB and not key.endswith(".earlier")}


class Backup(Panel):
    """Saves all of the reader's work as one file, and restores it. It also lists every earlier version."""

    title = "Back up your work"
    shared_keys = (EVERYTHING,)
    can_link = False

    def __init__(self, **options: Any) -> None:
        # House rules are only one more text to it.
        super().__init__(**{"rules": book_rules(), **options})

    def _stored(self) -> dict[str, str]:
        return {key: text for key, text in sorted(self.shared.items()) if text is not None}

    @action
    def save(self) -> None:
        self._effects.backup = True

    @action
    def load(self, name: str, data: bytes) -> None:
        news = {key: text for key, text in read_backup(name, data).items() if text != self.shared.get(key)}
        if not news:
            raise WitlessError(f"This browser already holds everything in {name}.")
        self.shared |= news
        self.undoable(
            f"Restored {', '.join(dict.fromkeys(_title(key).lower() for key in news))} from {name}."
        )

    def summary(self) -> str:
        kept = len(self._stored())
        return f"This browser keeps {count(kept, 'thing')} for you." if kept else "Nothing is kept here yet."

    def view(self) -> Child:
        stored = self._stored()
        return (
            tag("div", tag("p", self.summary()), tag("ul", (tag("li", _title(key)) for key in stored))),
            row(
                button("Save a backup", "save", primary=True, disabled=not stored),
                upload("Restore a backup", "load", ".json", raw=True),
            ),
            hint("Restoring replaces only the things that the file holds, and can be undone."),
        )
