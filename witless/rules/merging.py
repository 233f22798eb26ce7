"""Adding house rules to one's own, and taking one away, without losing the others."""

from collections.abc import Iterable
from dataclasses import dataclass

from witless.errors import FileError, WitlessError
from witless.rules.changes import Difference
from witless.rules.house import changed_keys, differences
from witless.rules.model import Rules
from witless.rules.schema import plain
from witless.rules.wording import rule_title


@dataclass(frozen=True)
class Merge:
    """The result of `merge`. In `rules` the new set wins each conflict, whose `before` is the old value."""

    rules: Rules
    conflicts: tuple[Difference, ...]
    book: Rules
    mine: Rules

    @property
    def keeping_mine(self) -> Rules:
        """Return both sets, with the old one winning each conflict."""
        return with_values_of(self.book, self.rules, self.mine, (each.key for each in self.conflicts))


def merge(book: Rules, mine: Rules, new: Rules, base: Rules) -> Merge:
    """Add to `mine` what `new` changes in `base`. A conflict is one of my changes to `book` that it alters.

    A weapon or a fighter that I added is one change, so it is kept or replaced whole.
    """
    rules = mine.changed(changed_keys(new, base))
    changed = [change.key for change in differences(book, mine)]
    # If the new rules remove an entry that I changed, the conflict is over the whole entry.
    removed = [change.key for change in differences(mine, rules) if change.after is None]
    keys = dict.fromkeys(
        next((each for each in removed if key.startswith(f"{each}.")), key) for key in changed
    )

    def at(side: Rules, key: str) -> object:
        return plain(side.value(key) if side.has_key(key) else None)

    now = (Difference(key, at(mine, key), at(rules, key)) for key in keys)
    return Merge(rules, tuple(change for change in now if change.before != change.after), book, mine)


def with_values_of(book: Rules, rules: Rules, source: Rules, keys: Iterable[str]) -> Rules:
    """Return `rules` with `source`'s value or whole entry at each of `keys`. Both are changes to `book`."""
    taken = tuple(f"{key}." for key in keys)
    kept = {key: new for key, new in changed_keys(rules, book).items() if not f"{key}.".startswith(taken)}
    added = {key: new for key, new in changed_keys(source, book).items() if f"{key}.".startswith(taken)}
    return book.changed(kept | added)


def rebase(book: Rules, mine: Rules, original: Rules, edited: Rules) -> tuple[Rules, list[str]]:
    """Apply the edit from `original` to `edited` to `mine`, which may have changed since (a three-way merge).

    Returns the result, and the keys at which the edit has overwritten such a later change.
    """
    was, now, new = (changed_keys(rules, book) for rules in (original, mine, edited))
    touched = [key for key in was | new if was.get(key) != new.get(key)]
    overwritten = [key for key in touched if now.get(key) not in (was.get(key), new.get(key))]
    return with_values_of(book, mine, edited, touched), overwritten


def without(book: Rules, mine: Rules, *keys: str) -> Rules:
    """Undo one of `mine`'s changes to `book`. It may be a whole fighter, or a rule with several keys."""
    try:
        return with_values_of(book, mine, book, keys)
    except FileError as error:
        title = rule_title(mine, keys[0])
        raise WitlessError(f"Another house rule needs “{title}”, so remove that one first. {error}") from None
