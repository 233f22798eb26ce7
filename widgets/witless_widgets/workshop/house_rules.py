"""The reader's house rules: one panel, made from the rule data, that every widget follows."""

from collections.abc import Mapping
from typing import Any

from witless import Rules
from witless.compare.words import rule_value
from witless.rules import Setting, differences, parse_rules, rules_toml
from witless.words import count
from witless_widgets.kit import (
    Child,
    Control,
    Html,
    Panel,
    Segments,
    Text,
    action,
    button,
    classes,
    fold,
    form,
    hint,
    mark,
    notice,
    row,
    tag,
    upload,
)
from witless_widgets.workshop.settings import GAMES, setting_control, settings_of, spoken, value_of

FILE_NAME = "house-rules.toml"


class HouseRules(Panel):
    """Every switch and number of a `game`, with the whole set as TOML to edit, export and import."""

    title = "House rules"

    def __init__(self, **arguments: Any) -> None:
        self._from_a_link = False
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        return [Segments("game", "Game", "minion", GAMES)]

    def link_state(self) -> Any:
        return True

    def restore_link(self, state: Any) -> None:
        self._from_a_link = True

    def use(self, rules: Rules) -> None:
        self._from_a_link = False
        super().use(rules)

    @action
    def switch(self, key: str, value: Any) -> None:
        setting = self.rules.setting(key)
        self.amend(self.rules.changed({key: self._control_for(setting).accept(value)}))

    @action
    def undo(self, key: str) -> None:
        self.amend(self.rules.changed({key: self.book_rules.value(key)}))

    @action
    def keep(self) -> None:
        self.adopt(self.rules)

    @action
    def reset(self) -> None:
        self.adopt(self.book_rules)

    @action
    def export(self) -> None:
        self.download(FILE_NAME, self._toml())

    @action
    def load(self, name: str, text: str) -> None:
        self.adopt(parse_rules(text, self.book_rules, name))

    @action
    def edit(self, fields: Mapping[str, str]) -> None:
        self.load("Your house rules", fields["toml"])

    def summary(self) -> str:
        changes = len(differences(self.book_rules, self.rules))
        if not changes:
            return "You are playing by the book's own rules."
        whose = "This link has" if self._from_a_link else "You have"
        return f"{whose} {count(changes, 'house rule')}."

    def body(self) -> Child:
        return self._status(), self.first_controls(), self.view(), self._changes(), self._editor()

    def view(self) -> Child:
        game = self.values["game"]
        settings = [each for key, each in settings_of(self.rules).items() if key.startswith(f"{game}.")]

        def marked(kind: str) -> list[Html]:
            return [self._row(setting) for setting in settings if setting.note.mark == kind]

        folded = {"written": "The author's own rules", "addition": "Our additions"}
        return tag("div", marked("ruling"), data_key=game), [
            fold(f"{label} ({len(rows)})", tag("div", rows), key=f"{game}-{kind}")
            for kind, label in folded.items()
            if (rows := marked(kind))
        ]

    def _toml(self) -> str:
        return rules_toml(self.rules, self.book_rules)

    def _control_for(self, setting: Setting) -> Control:
        return setting_control(setting, setting.key, setting.note.title, value_of(setting))

    def _status(self) -> Child:
        plain = self.rules == self.book_rules
        keep = button("Make them mine", "keep", primary=True) if self._from_a_link and not plain else None
        return notice(self.summary(), tone="info" if plain else "warn"), row(
            keep,
            button("Export", "export"),
            upload("Import", "load", ".toml,.txt"),
            button("Reset all", "reset", disabled=plain),
        )

    def _row(self, setting: Setting) -> Html:
        original, title = self.book_rules.value(setting.key), setting.note.title
        differs = setting.value != original
        back = f"Back to {spoken(original).lower()}"
        undo = button(back, "undo", setting.key, class_="w-quiet", aria_label=f"{back}: {title}")
        control = self._control_for(setting)
        return tag(
            "div",
            tag("div", tag("b", title), " ", mark(setting.key, self.rules), hint(setting.note.reason)),
            tag("div", control.bound(control.default, "switch", setting.key), undo if differs else None),
            class_=classes("k-setting", differs and "k-changed"),
            data_key=setting.key,
        )

    def _changes(self) -> Child:
        lines = [
            tag("li", tag("code", each.key), f": {rule_value(each.before)} → {rule_value(each.after)}")
            for each in differences(self.book_rules, self.rules)
        ]
        return (
            fold("Every change", tag("ul", lines, class_="k-list"), key="changes", opened=True)
            if lines
            else None
        )

    def _editor(self) -> Html:
        text = self._toml()
        box = Text("toml", "House rules as TOML", text, lines=10)
        return fold(
            "Edit as text",
            hint("Here you can also change or add weapons, armor and fighters."),
            form("edit", box.in_form(), submit="Apply", key=text),
            key="text",
        )
