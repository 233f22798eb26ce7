"""Describes a reader's house rules in sentences, for the title page of the printed rulebook."""

from collections.abc import Mapping
from typing import Any

from witless import Rules, WitlessError
from witless.rules import differences
from witless.rules.changes import rule_text


def _words(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").replace(".", ", ")


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(
            f"{_words(key)} {_value(each)}" for key, each in value.items() if each and key != "name"
        )
    return ", ".join(map(_value, value)) if isinstance(value, list | tuple) else rule_text(value)


def rules_in_words(book: Rules, mine: Rules) -> list[str]:
    """Return a sentence for each rule of `mine` that is not the book's."""
    lines = []
    for change in differences(book, mine):
        try:
            note = (book if change.after is None else mine).note(change.key)
            detail = _words(change.key.removeprefix(note.key).lstrip("."))
            name = f"{note.title} ({detail})" if detail else note.title
        except WitlessError:
            name = _words(change.key).capitalize()
        if change.after is None:
            lines.append(f"{name}: removed.")
        elif change.before is None:
            lines.append(f"{name}: added, with {_value(change.after)}.")
        else:
            lines.append(f"{name}: {_value(change.after) or 'none'}, not {_value(change.before) or 'none'}.")
    return lines
