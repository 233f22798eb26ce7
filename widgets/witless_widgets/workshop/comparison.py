"""The widget that compares two sets of rules: which rules differ, and what that does to the games."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from witless import Rules, WitlessError
from witless.compare import words
from witless.compare.report import Comparison, comparing
from witless.rules import Setting, parse_rules, rules_toml
from witless.rules.games import Game, installed_games
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    Segments,
    action,
    button,
    hint,
    notice,
    row,
    table,
    tag,
    upload,
)
from witless_widgets.workshop.effects import section_view
from witless_widgets.workshop.settings import setting_control, settings_of, step_of, value_of

SOURCES = {"rule": "One rule", "house": "My house rules", "files": "Files"}
SIDES = "before", "after"
SAMPLE_SIZES = 100, 400, 1_600, 6_400
# Few enough that the page answers between batches.
BATCH_SIZE = 10


def _other_value(setting: Setting) -> Any:
    """Return a value to try in place of the value in force."""
    if setting.kind == "switch":
        return not setting.value
    if setting.kind == "choice":
        return next((each for each in setting.choices if each != setting.value), value_of(setting))
    if setting.low is None or setting.high is None:
        return value_of(setting)
    if setting.value is None:
        return setting.low
    up, down = (round(setting.value + way * step_of(setting), 9) for way in (1, -1))
    return up if up <= setting.high else max(down, setting.low)


class RulesComparison(Panel):
    """Compare the rules in force with one `rule` set to a new `value`, or whole sets of rules.

    A book's own rules are measured by `measure(rules)`, which returns a dict of figures by their names.
    """

    title = "Before and after"

    def __init__(
        self, *, measure: Callable[[Rules], Mapping[str, Any]] | None = None, **arguments: Any
    ) -> None:
        self._own_measure = measure
        self._own_figures: list[Mapping[str, Any]] = []
        self.report: Comparison | None = None
        self._files: dict[str, tuple[str, str]] = {}
        self._fault = ""
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        settings = settings_of(self.rules)
        if not settings:
            raise WitlessError("This book has no rules to compare. Declare one in house-rules.toml.")
        sections = self.rules.sections()
        names = {
            key: setting.note.title + (f" ({sections[key.partition('.')[0]]})" if len(sections) > 1 else "")
            for key, setting in settings.items()
        }
        own = [key for key in settings if self._own_measure and key.partition(".")[0] in self.rules.own]
        opening = next(
            key
            for key in (*own, *(game.rule_to_compare for game in self._games()), *settings)
            if key in settings
        )
        rule = Choice("rule", "Rule to change", opening, names)
        setting = settings.get(self.values.get("rule", ""), settings[rule.default])
        return [
            Segments("source", "What to compare", "rule", SOURCES),
            rule,
            setting_control(setting, "value", "New value", _other_value(setting)),
            Choice(
                "duels",
                next((game.samples for game in self._games() if game.samples), "Games"),
                SAMPLE_SIZES[1],
                {n: f"{n:,}" for n in SAMPLE_SIZES},
            ),
        ]

    def _games(self) -> list[Game]:
        return [installed_games()[name] for name in self.rules.games]

    def set(self, **values: Any) -> None:
        if "rule" in values and "value" not in values:
            self.assign({"rule": values["rule"]})
            values["value"] = _other_value(self.rules.setting(self.values["rule"]))
        self.assign(values)
        self.changed(None)

    def use(self, rules: Rules) -> None:
        # A reader who arrives with house rules has come to see what they do.
        if self.rules == self.book_rules != rules and self.values["source"] == "rule":
            self.assign({"source": "house"})
        super().use(rules)

    def changed(self, name: str | None) -> None:
        self.report, self.job, self._fault = None, None, ""
        try:
            self._sides = self._rules_to_compare()
        except WitlessError as error:
            self._fault = str(error)
        else:
            self._own_figures = (
                [self._own_measure(rules) for rules in self._sides] if self._own_measure else []
            )
            self.start(self._measure(), "Measuring")

    def link_state(self) -> Any:
        return self._files or None

    def restore_link(self, state: Any) -> None:
        try:
            files = {side: (str(state[side][0]), str(state[side][1])) for side in SIDES if side in state}
        except (TypeError, LookupError):
            raise WitlessError("The link's rules files are damaged.") from None
        self._files = files

    @action
    def load_before(self, name: str, text: str) -> None:
        self._load("before", name, text)

    @action
    def load_after(self, name: str, text: str) -> None:
        self._load("after", name, text)

    def _load(self, side: str, name: str, text: str) -> None:
        rules = parse_rules(text, self.book_rules, name)
        self._files = self._files | {side: (name, rules_toml(rules, self.book_rules))}
        self.changed(None)

    @action
    def unload(self, side: str) -> None:
        self._files = {other: file for other, file in self._files.items() if other != side}
        self.changed(None)

    @action
    def again(self) -> None:
        self.undoable("Ran it again with new luck.")
        self.reseed()
        self.changed(None)

    @action
    def keep(self) -> None:
        """Add the one rule on trial to the reader's own, and none of a link's others."""
        before, after = self._sides
        self.undoable(f"Kept “{self.rules.setting(self.values['rule']).note.title}” as a house rule.")
        self.amend(after)
        if self.rules != before:
            self.set(source="house")

    def summary(self) -> str:
        return words.headline(self.report) if self.report else self._fault

    def body(self) -> Child:
        source = self.values["source"]
        names = ["source", "rule", "value"] if source == "rule" else ["source"]
        sampled = tuple(f"{game.name}." for game in self._games() if game.samples)
        if self.report and any(each.key.startswith(sampled) for each in self.report.differences):
            names.append("duels")
        offered = [name for name in names if self.shown is None or name in self.shown]
        files = [self._file_row(side) for side in SIDES] if source == "files" else None
        return tag("div", self.control(*offered), class_="k-choices"), files, self.view()

    def view(self) -> Child:
        report = self.report
        if report is None:
            return notice(self._fault, tone="bad") if self._fault else self.progress()
        if not report.differences:
            advice = {
                "rule": "That value is in force already, so choose another.",
                "house": "You have no house rules yet.",
                "files": "Open a rules file on either side.",
            }
            return notice(words.headline(report), " ", advice[self.values["source"]])
        changes: list[list[Child]] = [
            [(tag("div", title), tag("code", key)), *sides] for key, title, *sides in words.rule_rows(report)
        ]
        sampled = any(change.noise for case in report.changes for change in case)
        return (
            tag("p", words.headline(report), class_="w-result"),
            self.progress(),
            tag("div", table(["Rule", "Before", "After"], changes, "Rules that differ"), class_="k-list"),
            _figures(*self._own_figures) if self._own_figures else None,
            [section_view(part) for part in words.moved_sections(report)],
            hint("The pale band, and ±, is how far luck alone could move a figure.") if sampled else None,
            row(
                button("Run again with new luck", "again")
                if (sampled or report.done < 1) and not self.job
                else None,
                button("Keep as a house rule", "keep") if self.values["source"] == "rule" else None,
            ),
        )

    def _rules_to_compare(self) -> tuple[Rules, Rules]:
        if self.values["source"] == "rule":
            return self.rules, self.rules.changed({self.values["rule"]: self.values["value"]})
        if self.values["source"] == "house":
            return self.book_rules, self.rules
        files = (self._files.get(side, ("", "")) for side in SIDES)
        before, after = (parse_rules(text, self.book_rules, name) for name, text in files)
        return before, after

    def _measure(self) -> Iterator[float | None]:
        duels = self.values["duels"]
        for report in comparing(*self._sides, duels=duels, seed=self.seed, workers=1, batch_size=BATCH_SIZE):
            self.report = report
            yield report.done or None

    def _file_row(self, side: str) -> Html:
        chosen = self._files.get(side)
        clear = button("Use the book's", "unload", side, class_="w-quiet") if chosen else None
        return row(
            upload(f"Open a file for {side}", f"load_{side}", ".toml,.txt"),
            tag("span", chosen[0] if chosen else "The book's own rules"),
            clear,
        )


def _figures(before: Mapping[str, Any], after: Mapping[str, Any]) -> Html:
    def text(value: Any) -> str:
        return f"{float(value):.4g}" if isinstance(value, float | Fraction) else str(value)

    def line(name: str) -> list[Child]:
        old, new = before.get(name, "none"), after.get(name, "none")
        return [
            name,
            text(old),
            tag("span", "same", class_="k-is-same") if old == new else tag("b", text(new)),
        ]

    return table(["Figure", "Before", "After"], map(line, {**before, **after}), "What it does")
