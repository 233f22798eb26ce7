"""The reader's house rules: one panel, made from the rule data, that every widget follows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from witless import Rules, WitlessError
from witless.rules import Difference, Setting, differences, parse_rules, parse_valid_rules, rules_toml
from witless.rules.games import installed_games
from witless.rules.invented import InventedRule
from witless.rules.merging import rebase, without
from witless.rules.wording import change_at, rule_title
from witless.words import count, listed
from witless_widgets.kit import (
    Child,
    Control,
    Html,
    Panel,
    Text,
    action,
    button,
    classes,
    fold,
    form,
    heading,
    hint,
    mark,
    notice,
    row,
    tag,
    upload,
)
from witless_widgets.kit.keeping.questions import removal_sentence
from witless_widgets.workshop.settings import setting_control, settings_of, spoken, tabs, value_of

FILE_NAME = "house-rules.toml"


class HouseRules(Panel):
    """Shows every switch and number of a `game`, with the whole set as TOML to edit, export and import.

    On a friend's link, every change is to the link's rules alone, until the reader makes them their own.
    """

    title = "House rules"
    edits_rules = True

    def controls(self) -> list[Control]:
        sections = self._sections()
        return [tabs("game", "Rules for", sections)] if sections else []

    @action
    def switch(self, key: str, value: Any) -> None:
        setting = self.rules.setting(key)
        rules = self.rules.changed({key: _control_for(setting).accept(value)})
        if self.from_link:
            self.use(rules)
        else:
            self.amend(rules)

    @action
    def undo(self, key: str) -> None:
        """Take back one house rule: a changed value, or an added entry."""
        title = rule_title(self.rules if self.rules.has_key(key) else self.book_rules, key)
        self._replace(without(self.book_rules, self.rules, key), f"Removed your house rule for “{title}”.")

    @action
    def keep(self) -> None:
        self.undoable("Added the link's rules to yours.")
        self.amend(self.rules, over=self.book_rules)

    @action
    def reset(self) -> None:
        self._replace(self.book_rules, removal_sentence(self.book_rules, self.rules))

    @action
    def export(self) -> None:
        self.download(FILE_NAME, self._toml())

    @action
    def load(self, name: str, text: str) -> None:
        """Add a file's rules to the reader's own. It may use entries that they have added."""
        rules = _read(text, self.reader_rules, name)
        if rules == self.reader_rules:
            raise WitlessError(f"{name} holds no house rule that you do not have, so nothing has changed.")
        self.undoable(f"Added {count(len(differences(self.reader_rules, rules)), 'house rule')} from {name}.")
        self.amend(rules, over=self.reader_rules)

    @action
    def edit(self, fields: Mapping[str, str]) -> None:
        """Apply what was edited in the text. A rule that was changed elsewhere meanwhile stays changed."""
        book = self.book_rules
        edited = _read(fields["toml"], book, "Your house rules")
        original = (
            parse_valid_rules(fields["toml:before"], book)[0] if "toml:before" in fields else self.rules
        )
        rules, overwritten = rebase(book, self.rules, original, edited)
        if original == self.rules:
            said = "Replaced your house rules with the text."
        elif overwritten:
            titles = [f"“{rule_title(self.rules, key)}”" for key in overwritten]
            said = f"Applied the text, in place of your later change to {listed(titles)}."
        else:
            said = "Applied the text, and kept what you changed while writing it."
        self._replace(rules, said)

    def _replace(self, rules: Rules, what_it_did: str) -> None:
        if self.from_link:
            self.use(rules)
        elif rules != self.rules:
            self.undoable(what_it_did)
            self.adopt(rules)

    def summary(self) -> str:
        if self.from_link:
            return f"This link has {self._how_many()}."
        return f"You have {self._how_many()}." if self._changes() else "These are the book's own rules."

    def body(self) -> Child:
        chooser = self.first_controls() if len(self._sections()) > 1 else None
        return (
            self._status(),
            self._invented_list(),
            chooser,
            self.view(),
            self._change_list(),
            self._editor(),
        )

    def view(self) -> Child:
        game = self.values.get("game")
        parts = tuple(f"{key}." for key in self._sections() if key.startswith(f"{game}."))
        settings = [
            setting
            for key, setting in settings_of(self.rules).items()
            if key.startswith(f"{game}.") and not key.startswith(parts)
        ]
        if not settings:
            return hint("There are no rules to change here yet.")
        if game not in self.rules.sections():
            return tag("div", map(self._row, settings), data_key=game)
        if game in self.rules.own:
            by_rule = groupby(settings, key=lambda setting: self.rules.note(setting.key).key)
            return tag("div", (self._own_rule(key, list(its)) for key, its in by_rule), data_key=game)

        def marked(kind: str) -> list[Html]:
            return [self._row(setting) for setting in settings if setting.note.origin == kind]

        folded = {"written": "The author's own rules", "addition": "Our additions"}
        return tag("div", marked("ruling"), data_key=game), [
            fold(f"{label} ({len(rows)})", tag("div", rows), key=f"{game}-{kind}")
            for kind, label in folded.items()
            if (rows := marked(kind))
        ]

    def _sections(self) -> dict[str, str]:
        """Return the title of each tab: a game, a part of a game, or a section of the book's own."""
        sections: dict[str, str] = {}
        for key, title in self.rules.sections().items():
            sections |= {key: title} | dict(installed_games()[key].parts if key in self.rules.games else {})
        return sections

    def _toml(self) -> str:
        return rules_toml(self.rules, self.book_rules)

    def _changes(self) -> list[Difference]:
        return differences(self.book_rules, self.rules)

    def _how_many(self) -> str:
        return count(len(self._changes()), "house rule")

    def _invented(self) -> list[InventedRule]:
        """List the invented rules that the reader has added or changed."""
        changed = [f"{change.key}." for change in self._changes()]
        return [
            rule
            for rule in self.rules.invented_rules()
            if any(key.startswith(f"{rule.key}.") for key in changed)
        ]

    def _invented_list(self) -> Child:
        def line(rule: InventedRule) -> Html:
            remove = button("Remove", "undo", rule.key, class_="w-quiet", aria_label=f"Remove {rule.name}")
            return tag(
                "li", tag("span", tag("b", f"{rule.name}."), " ", rule.sentence), remove, data_key=rule.key
            )

        lines = [line(rule) for rule in self._invented()]
        return lines and tag(
            "div", heading("Invented rules"), tag("ul", lines, class_="k-changes k-invented")
        )

    def _status(self) -> Child:
        plain = self.rules == self.book_rules
        if self.from_link:
            add = button("Make them mine", "keep", primary=True, disabled=plain)
        else:
            add = upload("Import", "load", ".toml,.txt")
        return (
            notice(self.summary(), tone="info" if plain else "warn"),
            row(add, button("Export", "export"), button("Reset all", "reset", disabled=plain)),
            hint("What you change here is only tried out. Your own rules stay as they are.")
            if self.from_link
            else None,
        )

    def _about(self, key: str) -> Html:
        note = self.rules.note(key)
        return tag("div", tag("b", note.title), " ", mark(key, self.rules), hint(note.reason))

    def _row(self, setting: Setting, about: Child = None) -> Html:
        original = settings_of(self.book_rules).get(setting.key, setting).value
        back = f"Back to {spoken(original).lower()}"
        label = f"{back}: {setting.note.title}"
        undo = button(back, "undo", setting.key, class_="w-quiet", aria_label=label)
        control, differs = _control_for(setting), setting.value != original
        return tag(
            "div",
            about or self._about(setting.key),
            tag("div", control.bound(control.default, "switch", setting.key), undo if differs else None),
            class_=classes("k-setting", differs and "k-changed"),
            data_key=setting.key,
        )

    def _own_rule(self, key: str, settings: Sequence[Setting]) -> Html:
        """Draw a book's own rule as a row, or its own table as cells that fold away under its title."""
        if settings[0].key == key:
            return self._row(settings[0])
        prefix = f"{self.rules.note(key).title}: "
        cells = [self._row(each, tag("div", each.note.title.removeprefix(prefix))) for each in settings]
        folded = fold(f"Change the table ({len(cells)})", tag("div", cells), key=key)
        return tag("div", self._about(key), folded, class_="k-table", data_key=key)

    def _change_list(self) -> Child:
        def line(change: Difference) -> Html:
            *_, before, after = change_at(self.book_rules, self.rules, change.key)
            values = f"{before}\xa0→\xa0{after}" if before and after else "added" if after else "removed"
            label = f"Remove {change.key}"
            return tag(
                "li",
                tag("span", tag("code", change.key), ": ", values),
                button("Remove", "undo", change.key, class_="w-quiet", aria_label=label),
                data_key=change.key,
            )

        lines = tag("ul", map(line, changes := self._changes()), class_="k-list k-changes")
        return fold("Every change", lines, key="changes", opened=True) if changes else None

    def _editor(self) -> Html:
        box = Text("toml", "House rules as TOML", self._toml(), lines=10)
        return fold(
            "Edit as text",
            hint("Here you can also change what has no switch, and add entries to a table."),
            tag("div", form("edit", box.in_form(), submit="Apply"), data_merges=True),
            key="text",
        )


def _read(text: str, base: Rules, name: str) -> Rules:
    """Parse house rules, but keep the book's list of games: the text may be another book's rules file."""
    rules = replace(parse_rules(text, base, name), games=base.games)
    if rules.overrides != base.overrides or rules.renamed != base.renamed:
        raise WitlessError(
            f"{name}: [[note]] and [renamed] belong in a book's own rules file. Take them out."
        )
    return rules


def _control_for(setting: Setting) -> Control:
    return setting_control(setting, setting.key, setting.note.title, value_of(setting))
