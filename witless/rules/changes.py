"""Where two values of the rules differ, and how to say so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from witless.rules.schema import parts_of, plain
from witless.words import listed


@dataclass(frozen=True)
class Difference:
    """A value that two sets of rules disagree on, as plain data. `None` stands for an absent entry."""

    key: str
    before: Any
    after: Any


def changes_between(before: Any, after: Any, key: str) -> Iterator[Difference]:
    """Yield each difference between two values at `key`. A new or removed entry is one difference."""
    if before == after:
        return
    old, new = parts_of(before), parts_of(after)
    if old is None or new is None:
        yield Difference(key, plain(before), plain(after))
        return
    for name in {**old, **new}:
        if name in old and name in new:
            yield from changes_between(old[name], new[name], f"{key}.{name}")
        else:
            yield Difference(
                f"{key}.{name}", *(plain(side[name]) if name in side else None for side in (old, new))
            )


def rule_text(value: object) -> str:
    """Return a rule's value as prose gives it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ", ".join(map(rule_text, value))
    return "none" if value is None else str(getattr(value, "name", value))


def change_in_words(changes: Sequence[Difference], key: str) -> str:
    """Say in a sentence how the value or the table at `key` has changed.

    >>> change_in_words([Difference("minion.wounds", 10, 14)], "minion.wounds")
    'Changed from 10 to 14.'
    """
    first = changes[0]
    if first.key == key and not isinstance(first.before, tuple) and parts_of(first.before) is None:
        return f"Changed from {rule_text(first.before)} to {rule_text(first.after)}."
    parts = dict.fromkeys(each.key.removeprefix(key).lstrip(".").partition(".")[0] for each in changes)
    names = [name.replace("_", " ") for name in parts if name]
    return f"Changed: {listed(names, most=4)}." if names else "Changed."
