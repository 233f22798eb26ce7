"""The one error that bad input raises, and the wording that its messages share."""

import re
from collections.abc import Iterable
from difflib import get_close_matches


class WitlessError(ValueError):
    """Bad input. The message names the cause, and is fit to show to the person who gave it."""


class FileError(WitlessError):
    """A file that cannot be used. `faults` holds one sentence for each thing wrong with it."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(self.faults)


def shown(value: object) -> str:
    """Quote a value for a message: short, and with control characters spelt out."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number of more than 30 digits"
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(name: object, known: Iterable[str], otherwise: str | None = None) -> str:
    """Offer the known name nearest to `name`. If none is near, say `otherwise`, or else offer them all."""
    names = list(known)
    typed = str(name)[:100].lower()
    nearest = get_close_matches(typed, names, n=1, cutoff=0.6) or [n for n in names if typed and typed in n]
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    if otherwise is not None:
        return otherwise
    return f"Choose from {', '.join(names)}." if names else "There are none to choose from."


def unknown(kind: str, name: object, known: Iterable[str]) -> WitlessError:
    """Make the error for a name that is not among the `known` names of its `kind`."""
    return WitlessError(f"Unknown {kind} {shown(name)}. {suggestion(name, known)}")


def check_range(label: str, value: object, low: int, high: int) -> int:
    """Return `value` if it is a whole number from `low` to `high`, and refuse it otherwise."""
    if isinstance(value, bool) or not isinstance(value, int):
        raise WitlessError(f"{label} must be a whole number from {low:,} to {high:,}, not {shown(value)}.")
    if not low <= value <= high:
        raise WitlessError(f"{label} must be from {low:,} to {high:,}, not {shown(value)}.")
    return value


def printable(text: str) -> str:
    """Escape the control characters in `text` that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", text)
