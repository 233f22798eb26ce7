"""What prose quotes from the rules: a rule's value, and the badge that says where it comes from."""

from witless import Rules
from witless.files import slug
from witless.rules import Note
from witless.rules.changes import rule_text
from witless.rules.in_force import book_rules
from witless.rules.marking import noted_keys
from witless_widgets.kit.html import Html, tag

__all__ = ["mark", "rule", "rule_text"]


class Mark(Html):
    """A badge. It stands in a line of prose, so it needs no widget around it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": str(self)}


def anchor(key: str) -> str:
    """Return the id of a rule's row in the table of rulings."""
    return f"rule-{slug(key)}"


def _is_listed(note: Note, rules: Rules) -> bool:
    """Return whether the table of rulings has a row for this note."""
    section = note.key.partition(".")[0]
    return section in rules.sections() and note.key in noted_keys(rules, section)


def mark(key: str, rules: Rules | None = None) -> Mark:
    """Return a rule's badge. On the site it links to the reason, which also shows on hover."""
    rules = rules or book_rules()
    note = rules.note(key)
    if not rules.show_marks:
        return Mark()
    badge = tag(
        "a",
        note.mark,
        class_=f"w-mark w-{note.mark}",
        title=f"{note.title}. {note.reason}",
        data_rule=anchor(note.key) if _is_listed(note, rules) else None,
    )
    return Mark(badge)


def rule(key: str, rules: Rules | None = None) -> str:
    """Return a rule's value in words, from the book's own rules unless others are given."""
    return rule_text((rules or book_rules()).value(key))
