"""Adding house rules to one's own, and taking one away, without losing the others."""

import tomllib
from dataclasses import dataclass
from functools import reduce

from witless.errors import FileError, WitlessError
from witless.rules.changes import Difference
from witless.rules.house import differences, parse_rules, rules_toml
from witless.rules.model import Rules
from witless.rules.schema import plain


@dataclass(frozen=True)
class Merge:
    """`rules` holds both sets, and the new one wins each conflict. A conflict's `before` is the old value."""

    rules: Rules
    conflicts: tuple[Difference, ...]

    @property
    def keeping_mine(self) -> Rules:
        """Return both sets, with the old one winning each conflict."""
        return self.rules.changed({conflict.key: conflict.before for conflict in self.conflicts})


def merge(book: Rules, mine: Rules, text: str, name: str = "The rules file") -> Merge:
    """Add the house rules in `text` to `mine`. A conflict is one of my changes to `book` that they alter.

    A weapon or a fighter that I added is one change, so it is kept or replaced whole.
    """
    rules = parse_rules(text, mine, name)
    changed = [change.key for change in differences(book, mine)]
    # If the new rules remove an entry that I changed, the conflict is over the whole entry.
    removed = [change.key for change in differences(mine, rules) if change.after is None]
    keys = dict.fromkeys(
        next((each for each in removed if key.startswith(f"{each}.")), key) for key in changed
    )

    def at(side: Rules, key: str) -> object:
        return plain(side.value(key) if side.holds(key) else None)

    now = (Difference(key, at(mine, key), at(rules, key)) for key in keys)
    return Merge(rules, tuple(change for change in now if change.before != change.after))


def without(book: Rules, mine: Rules, key: str) -> Rules:
    """Undo `mine`'s change to `book` at `key`, which may be a whole weapon or fighter that it added."""
    data = tomllib.loads(rules_toml(mine, book))
    del data["format"]
    *tables, name = key.split(".")
    reduce(lambda table, part: table.get(part, {}), tables, data).pop(name, None)
    try:
        return book.changed(data)
    except FileError as error:
        raise WitlessError(f"Another house rule needs {key}, so remove that one first. {error}") from None
