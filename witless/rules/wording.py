"""Puts a changed rule into words, for comparisons, editions, the house-rules panel and the printed book."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from witless.errors import WitlessError
from witless.rules.changes import rule_text
from witless.rules.declaring import as_heading
from witless.rules.house import differences
from witless.rules.invented import InventedRule
from witless.rules.model import Rules
from witless.rules.schema import parts_of, plain


class RuleChange(NamedTuple):
    """A rule as it was and as it is, in words. An empty side means that the rule is new, or gone."""

    key: str
    title: str
    before: str
    after: str

    @property
    def sentence(self) -> str:
        """The rule as it is now, under its title.

        >>> RuleChange("minion.wounds", "Wounds", "10", "14").sentence
        'Wounds: 14, not 10.'
        """
        if not self.after:
            return f"{self.title}: removed."
        if self.after.endswith("."):
            # An invented rule is a sentence already.
            return f"{self.title}: {self.after}"
        said = f"{self.after}, not {self.before}" if self.before else f"added, with {self.after}"
        return f"{self.title}: {said}."


def value_words(value: Any, *, named: bool = True) -> str:
    """Write any value of the rules. A table or an entry lists its parts, but for those that are 0 or empty.

    >>> value_words({"name": "Flamer", "dice": 9, "ranged": False})
    'Flamer: dice 9'
    """
    if (parts := parts_of(value)) is None:
        return rule_text(value) or "none"
    said = (
        f"{key.replace('_', ' ')} {f'({value_words(each)})' if parts_of(each) else value_words(each)}"
        for key, each in parts.items()
        if key != "name" and plain(each) not in ("", "none", [], {}, 0)
    )
    name = rule_text(parts.get("name", "")) if named else ""
    return ": ".join(filter(None, [name, ", ".join(said)])) or "none"


def _invented(rules: Rules) -> dict[str, InventedRule]:
    """Return the invented rules that are entries, by key. A switch or a removal reads as any other does."""
    present = (rule for rule in rules.invented_rules() if rules.has_key(rule.key))
    return {rule.key: rule for rule in present if rules.shape_at(rule.key).kind == "record"}


def enclosing_rule(rules: Rules, key: str) -> tuple[str, str]:
    """Return the key and the title of the invented rule, the named entry or the note that covers `key`."""
    invented, above = _invented(rules), key
    while "." in above:
        parts = parts_of(rules.value(above)) if rules.has_key(above) else None
        if name := invented[above].name if above in invented else (parts or {}).get("name"):
            return above, rule_text(name)
        above = above.rpartition(".")[0]
    try:
        note = rules.note(key)
    except WitlessError:
        return above, rules.sections().get(above) or as_heading(above)
    return note.key, note.title


def changed_titles(before: Rules, after: Rules, keys: Iterable[str]) -> list[str]:
    """List the titles of the rules that cover these changed keys, each once."""
    return list(
        dict.fromkeys(enclosing_rule(after if after.has_key(key) else before, key)[1] for key in keys)
    )


def rule_title(rules: Rules, key: str) -> str:
    """Name the rule at `key`.

    >>> rule_title(Rules(), "arena.fighters.knight.skill")
    'Knight, skill'
    """
    above, title = enclosing_rule(rules, key)
    below = key.removeprefix(above).strip(".").replace("_", " ").replace(".", ", ")
    return f"{title}, {below}" if below else title


def _value_text(rules: Rules, key: str, in_full: bool) -> str:
    """Write the value at `key`, with an invented rule as its sentence and names in place of ids."""
    if not rules.has_key(key):
        return ""
    if invented := _invented(rules).get(key):
        return invented.sentence
    value, shape = rules.value(key), rules.shape_at(key)
    if value and (ref := (shape.inner or shape).ref):
        entries = rules.value(ref.table)
        value = [entries.get(each, each) for each in (value if isinstance(value, tuple) else [value])]
    return value_words(value, named=False) if in_full or parts_of(value) is None else "present"


def change_at(before: Rules, after: Rules, key: str, *, in_full: bool = True) -> RuleChange:
    """Describe the rule at `key` on both sides. Unless `in_full`, a whole entry is only called "present"."""
    title = rule_title(after if after.has_key(key) else before, key)
    return RuleChange(key, title, _value_text(before, key, in_full), _value_text(after, key, in_full))


def rule_changes(before: Rules, after: Rules, *, in_full: bool = True) -> list[RuleChange]:
    """List the rules that differ. However many of an invented rule's keys differ, it is one change."""
    old, new = ({key: rule.sentence for key, rule in _invented(each).items()} for each in (before, after))
    reworded = [key for key in old | new if old.get(key) != new.get(key)]
    keys = (
        next((key for key in reworded if f"{each.key}.".startswith(f"{key}.")), each.key)
        for each in differences(before, after)
    )
    return [change_at(before, after, key, in_full=in_full) for key in dict.fromkeys(keys)]
