"""The badge that says where a rule comes from."""

from witless import Rules
from witless.files import slug
from witless_widgets.kit.html import Html, tag

__all__ = ["rule_text"]


def anchor(key: str) -> str:
    """The id of a rule's row in the table of rulings."""
    return f"rule-{slug(key)}"


def mark(key: str, rules: Rules) -> Html:
    """Written, ruling or addition. On the site it links to the reason, which also shows on hover."""
    note = rules.note(key)
    return tag(
        "a",
        note.mark,
        class_=f"w-mark w-{note.mark}",
        title=f"{note.title}. {note.reason}",
        data_rule=anchor(note.key) if note in rules.notes() else None,
    )


def rule_text(value: object) -> str:
    """A rule's value as prose gives it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(rule_text, value))
    return "none" if value is None else str(getattr(value, "name", value))
