"""Every rule with its mark, its reason and the switch that changes it."""

import zlib

from witless import Rules, WitlessError
from witless.rules import Note, Setting
from witless.rules.changes import rule_text
from witless.rules.declaring import as_heading
from witless.rules.games import installed_games
from witless.rules.house import toml_value
from witless.rules.reader import same_name
from witless.rules.renaming import former_keys
from witless.rules.schema import Record, Table, plain
from witless_widgets.kit import Child, Html, join, table, tag
from witless_widgets.kit.marks import anchor

# Crockford's base 32, which has no letter that looks like a digit.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def count_marked(rules: Rules, mark: str) -> int:
    """Count the games' rules that carry `mark`. The book's own sections are left out."""
    return sum(note.mark == mark and note.key.partition(".")[0] not in rules.own for note in rules.notes())


def rule_table(rules: Rules, key: str) -> Html:
    """Show a table that the book declares, such as `chase.mounts`. A column called `name` heads each row."""
    rows, title = rules.value(key), rules.note(key).title
    if not isinstance(rows, Table) or rules.note(key).key.partition(".")[0] not in rules.own:
        raise WitlessError(f"{key} is not a table that this book declares.")
    cells = {row: vars(each) if isinstance(each, Record) else {"value": each} for row, each in rows.items()}
    columns = [column for column in next(iter(cells.values())) if column != "name"]
    body = [[row.get("name", name), *(_cell(row[c]) for c in columns)] for name, row in cells.items()]
    return table(["Name", *map(as_heading, columns)], body, title, text=True)


def _cell(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else rule_text(value)


def _reference_to(key: str) -> str:
    number = zlib.crc32(".".join(map(same_name, key.split("."))).encode())
    return f"{key[0].upper()}-" + "".join(_DIGITS[number >> 5 * place & 31] for place in range(5))


def reference(key: str, rules: Rules) -> str:
    """Return the short name by which to cite a rule. It comes from the rule's first key, so never changes.

    >>> reference("minion.wounds", Rules())
    'M-6YRJ4'
    """
    return _reference_to([key, *former_keys(key, rules.renamed)][-1])


def _reference_link(key: str, rules: Rules) -> Html:
    """Draw a rule's reference as a link to its row, with an anchor for each address that the row has had."""
    cited, former = reference(key, rules), former_keys(key, rules.renamed)
    others = dict.fromkeys([*map(anchor, former), *map(_reference_to, [key, *former])])
    link = tag("a", cited, class_="r-reference", id=cited, href=f"#{cited}", title="Copy a link to this rule")
    return join((tag("span", id=each) for each in others if each != cited), link)


def _setting_html(setting: Setting) -> Html:
    line = f"{setting.key.partition('.')[2]} = {toml_value(plain(setting.value))}"
    return tag("p", tag("code", line), " ", tag("span", f"({setting.accepts})"), class_="r-switch")


def _game_title(rules: Rules, key: str) -> str:
    """Return the title of the game, the part of a game, or the book's own section that holds a rule."""
    section = key.partition(".")[0]
    if section in rules.own:
        return rules.own[section].title
    game = installed_games()[section]
    return next((title for part, title in game.parts.items() if f"{key}.".startswith(f"{part}.")), game.title)


def rulings_table(rules: Rules, game: str, mark: str | None = None) -> Html:
    """List the rules of one section, such as `minion`, that carry `mark`, or else all with their marks.

    A changed rule stays among the rules of its first mark, with the badge `changed`.
    """
    settings = {setting.key: setting for setting in rules.settings()}

    sentences = {rule.key: rule.sentence for rule in rules.invented_rules(game)}

    def row(note: Note) -> Html:
        badge = (
            None
            if mark == note.mark or not rules.show_marks
            else ("\N{NO-BREAK SPACE}", tag("span", note.mark, class_=f"w-mark w-{note.mark}"))
        )
        value: Child = None
        if note.key in settings:
            value = _setting_html(settings[note.key])
        elif note.key in sentences:
            value = tag("p", sentences[note.key])
        elif game in rules.own and rules.has_key(note.key):
            value = rule_table(rules, note.key)
        reason = tag("td", tag("p", note.reason), value)
        return tag(
            "tr",
            tag("th", note.title, badge, _reference_link(note.key, rules), scope="row"),
            reason,
            data_game=_game_title(rules, note.key),
            data_marks=" ".join(dict.fromkeys([note.origin, note.mark])),
            id=anchor(note.key),
        )

    notes = [
        note
        for note in rules.notes()
        if note.key.startswith(f"{game}.") and mark in (None, note.mark, note.origin)
    ]
    head = tag("tr", tag("th", "Rule", scope="col"), tag("th", "What we do, and why", scope="col"))
    return tag("table", tag("thead", head), tag("tbody", map(row, notes)), class_="w-table w-text r-rulings")


def own_rulings(rules: Rules, *, games: bool = False) -> Html | None:
    """Show a heading and a table for each of the book's own sections, and with `games` for its games."""
    sections = [
        (tag("h2", title, class_="r-section"), rulings_table(rules, name))
        for name, title in rules.sections().items()
        if games or name in rules.own
    ]
    return join(sections) if sections else None
