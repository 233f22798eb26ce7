"""Every rule with its mark, its reason and the switch that changes it."""

from witless import Rules
from witless.rules import Note, Setting
from witless.rules.house import toml_value
from witless.rules.schema import plain
from witless_widgets.kit import Html, tag
from witless_widgets.kit.marks import anchor


def count_marked(rules: Rules, mark: str) -> int:
    return sum(note.mark == mark for note in rules.notes())


def _switch(setting: Setting) -> Html:
    line = f"{setting.key.partition('.')[2]} = {toml_value(plain(setting.value))}"
    return tag("p", tag("code", line), " ", tag("span", f"({setting.accepts})"), class_="r-switch")


def _row(note: Note, setting: Setting | None) -> Html:
    reason = tag("td", tag("p", note.reason), _switch(setting) if setting else None)
    return tag("tr", tag("th", note.title, scope="row"), reason, id=anchor(note.key))


def rulings_table(rules: Rules, game: str, mark: str) -> Html:
    """The rules of `game` (`minion` or `arena`) that carry `mark`."""
    settings = {setting.key: setting for setting in rules.settings()}
    notes = [note for note in rules.notes() if note.key.startswith(f"{game}.") and note.mark == mark]
    head = tag("tr", tag("th", "Rule", scope="col"), tag("th", "What we do, and why", scope="col"))
    body = (_row(note, settings.get(note.key)) for note in notes)
    return tag("table", tag("thead", head), tag("tbody", body), class_="w-table w-text r-rulings")
