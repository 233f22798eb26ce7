"""What a game brings to "Invent a rule": forms for its kinds of rule, a gallery, and a preview."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, ClassVar, NamedTuple

from witless import Rules, WitlessError
from witless.files import slug
from witless.rules import differences
from witless.rules.conditions import Facts
from witless.rules.merging import without
from witless.rules.schema import plain
from witless_widgets.kit import Child, Control, Panel, Text

# A rule as its form holds it: a value for each control, and the list `when`.
Entry = Mapping[str, Any]


class Draft(NamedTuple):
    """A rule that is being written: the name of its form, and its values."""

    form: str
    entry: Entry


class Preview(NamedTuple):
    """What a rule does: in one line, and in full. `done` is the share of the measuring that is finished."""

    headline: str
    details: Child
    done: float = 1.0


class Trial(NamedTuple):
    """A drafted rule, by its `key`, with the rules `before` and `after` it is added."""

    key: str
    draft: Draft
    before: Rules
    after: Rules


class RuleForm:
    """The menus for one kind of rule. By default they fill in one entry of `table`, named after the rule."""

    # What the menu of rules calls this kind, and the values that a new one starts with. A kind without
    # any is offered only in the gallery.
    label: str
    blank: ClassVar[Entry]
    table: str

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        """Return the controls that are always shown. `entry` holds valid values for the earlier ones."""
        raise NotImplementedError

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        """Return the optional effects, which a reader adds from a menu. Each starts at its default."""
        return ()

    def parts(self, rules: Rules, entry: Entry) -> list[Control]:
        return [*self.controls(rules, entry), *self.extras(rules, entry)]

    def facts(self, rules: Rules, entry: Entry) -> Facts | None:
        """Return the facts that the rule's conditions can read, or `None` if it takes no conditions."""
        return None

    def key(self, entry: Entry) -> str:
        return f"{self.table}.{slug(entry['name']) or 'rule'}"

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        """Return the values, by dotted key, that put the rule in force."""
        return {self.key(entry): dict(entry)}

    def read(self, rules: Rules, key: str) -> Entry | None:
        """Return the entry for a rule in force, or `None` if this form cannot rebuild it."""
        if key.rpartition(".")[0] != self.table:
            return None
        entry = {name: value for name, value in plain(rules.value(key)).items() if value and value != "none"}
        valid = self.validated(rules, entry)
        # A rules file can say more than the menus can, and editing must not drop the rest.
        complete = entry.keys() <= valid.keys() and self.in_force(rules, entry)
        return valid if complete and self.key(valid) == key else None

    def in_force(self, rules: Rules, entry: Entry) -> bool:
        """Return whether `rules` hold this very rule."""
        with suppress(WitlessError):
            return rules.changed(self.changes(rules, self.validated(rules, entry))) == rules
        return False

    def needs(self, book: Rules, rules: Rules, entry: Entry) -> Rules:
        """Return `book` with only those of the changes in `rules` that the rule cannot do without."""

        def suffices(fewer: Rules) -> bool:
            with suppress(WitlessError):
                fewer.changed(self.changes(fewer, entry))
                return self.validated(fewer, entry) == entry
            return False

        if suffices(book):
            return book
        # One change may need another, which can go only after it.
        before = None
        while rules != before:
            before = rules
            for change in differences(book, before):
                with suppress(WitlessError):
                    rules = fewer if suffices(fewer := without(book, rules, change.key)) else rules
        return rules

    def fresh(self, rules: Rules) -> Entry:
        """Return the values that a new rule starts with, under a name that no other rule has."""
        taken = {slug(rule.name) for rule in rules.invented_rules()}
        first = self.blank.get("name", NAME.default)
        names = chain([first], (f"{first} {number}" for number in count(2)))
        entries = ({**self.blank, "name": name} for name in names)
        return next(each for each in entries if slug(each["name"]) not in taken or self.in_force(rules, each))

    def validated(self, rules: Rules, entry: Entry) -> Entry:
        """Return `entry` with only what the menus offer. A value that they refuse takes its default."""
        valid: dict[str, Any] = {}

        def take(control: Control) -> None:
            valid[control.name] = control.default
            with suppress(WitlessError):
                valid[control.name] = control.accept(entry.get(control.name, control.default))

        # A control may appear because of an earlier one's value.
        while new := [each for each in self.controls(rules, valid) if each.name not in valid]:
            take(new[0])
        for control in self.extras(rules, valid):
            if control.name in entry:
                take(control)
        return valid | ({} if self.facts(rules, valid) is None else {"when": list(entry.get("when", ()))})


NAME = Text("name", "Name", "My rule")
WORDING = Text("wording", "Wording of your own", "", placeholder="It replaces the sentence")


@dataclass(frozen=True, kw_only=True)
class Inventing:
    """A game's part of the page. Its `Game.inventing` names one."""

    forms: Mapping[str, RuleForm]
    gallery: Mapping[str, Draft]
    # Measures a rule in small steps. It yields the result so far, or `None` if there is nothing new.
    preview: Callable[[Trial], Iterator[Preview | None]]
    # Returns the label of the button that tries a rule out, and a function that makes the panel for that.
    try_out: Callable[[Trial], tuple[str, Callable[[], Panel]]]
