"""House-rules files: TOML that lists only what it changes."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from witless.errors import FileError, shown, suggestion
from witless.files import FORMAT, parse_toml, read_text, slug
from witless.rules.changes import Difference, changes_between
from witless.rules.games import installed_games
from witless.rules.model import Rules, default_rules, laid_over
from witless.rules.reader import Fault, Faults, Key, raise_faults, same_name
from witless.rules.schema import fields_of, plain
from witless.rules.source import key_lines, line_of


def load_rules(path: str | os.PathLike[str] | None = None) -> Rules:
    """Load the default rules, with the house rules in the file at `path` laid over them."""
    return default_rules() if path is None else parse_rules(read_text(path), name=str(path))


def parse_rules(
    text: str, base: Rules | None = None, name: str = "The rules file", *, redeclare: bool = False
) -> Rules:
    """Lay the house rules in `text` over `base`. The error lists every fault, with its line.

    With `redeclare`, as for a book's own file, a declaration in `text` replaces `base`'s.
    """
    base = base or default_rules()
    with faults_by_line(text, name):
        rules = laid_over(base, rule_data(text, name), redeclare=redeclare)
        if redeclare:
            raise_faults(_rename_faults(rules, base))
    return rules


def _rename_faults(rules: Rules, base: Rules) -> Iterator[Fault]:
    """Yield a fault for each new rename that does not lead from a key that is gone to one that exists."""
    declared = [old for old in rules.renamed if old not in base.renamed]
    known = [note.key for note in rules.notes()] if declared else []
    for old in declared:
        new = rules.new_key(old)
        if rules.has_key(old) or old in known:
            yield Fault(("renamed", old), "is still a rule. Remove it, or remove this line.")
        elif not (rules.has_key(new) or new in known):
            advice = suggestion(new, known, "Give the whole new key, or remove this line.")
            yield Fault(("renamed", old), f"leads to {shown(new)}, which is not a rule. {advice}")


def parse_valid_rules(
    text: str, base: Rules | None = None, name: str = "The rules file"
) -> tuple[Rules, list[str]]:
    """Lay the valid house rules in `text` over `base`, and return a message for each rule left out too.

    This is for rules that were stored earlier, where one renamed key must not switch off the others. Text
    that is not TOML still raises a `FileError`.

    >>> rules, problems = parse_valid_rules("minion.wounds = 14\\nminion.luck = 2")
    >>> rules.minion.wounds, len(problems)
    (14, 1)
    """
    base = base or default_rules()
    data = rule_data(text, name)
    if base.renamed:
        from witless.rules.renaming import with_new_keys

        # Faults name the new keys.
        data = with_new_keys(data, base.renamed)
    left_out: list[Fault] = []
    while True:
        try:
            rules = laid_over(base, data)
        except Faults as error:
            # Leaving out a rule can strand another that names it, so the rest is read again.
            left_out += error.found
            if not [fault for fault in error.found if _remove(data, fault.key, base)]:
                data.clear()
        else:
            # A reader is not typing these rules, so a list of every known key would only fill the screen.
            return rules, [each.partition(" Choose from ")[0] for each in _located(left_out, text, name)]


def rule_data(text: str, name: str) -> dict[str, Any]:
    """Parse a TOML file, and return its data without the `format` number."""
    return {key: value for key, value in parse_toml(text, name).items() if slug(key) != "format"}


def _remove(data: dict[str, Any], key: Key, base: Rules) -> bool:
    """Remove the rule at `key` from a file's data, and return whether the data held it.

    A new entry goes whole, since it would mean something else without one of its keys.
    """
    for depth, part in enumerate(key, 1):
        typed = next((each for each in data if same_name(each) == same_name(part)), None)
        if typed is None:
            # The fault is in a value that the file leaves alone, so its neighbours in this table caused it.
            caused = depth > 2 and bool(data)
            if caused:
                data.clear()
            return caused
        if depth == len(key) or not isinstance(data[typed], dict) or not base.has_key(".".join(key[:depth])):
            del data[typed]
            return True
        data = data[typed]
    return False


@contextmanager
def faults_by_line(text: str, name: str) -> Iterator[None]:
    """Report any `Faults` of this block as those of the TOML file `name`, each with its line and key."""
    try:
        yield
    except Faults as error:
        raise FileError(_located(error.found, text, name)) from None


def _located(faults: Iterable[Fault], text: str, name: str) -> list[str]:
    lines = key_lines(text)
    located = sorted(((line_of(f.key, lines) or 0, f) for f in faults), key=lambda pair: pair[0])
    return [
        f"{name}{f', line {line}' if line else ''}: {'.'.join(map(toml_key, fault.key))}: {fault.message}"
        for line, fault in located
    ]


def differences(before: Rules, after: Rules) -> list[Difference]:
    """List every value that differs between two sets of rules."""
    games = [name for name in installed_games() if name in before.edited or name in after.edited]
    old, new = (
        {name: getattr(each, name) for name in (*fields_of(Rules), *games, *each.own)}
        for each in (before, after)
    )
    return [replace(change, key=change.key.removeprefix(".")) for change in changes_between(old, new, "")]


def changed_keys(rules: Rules, base: Rules, over: Rules | None = None) -> dict[str, Any]:
    """Return what `base.changed` needs to give `rules`. It turns `over` into `rules` too."""
    declared = _declarations(rules, base)
    changes: dict[str, Any] = dict(declared)
    for start in filter(None, (base, over)):
        for each in differences(start, rules):
            if any(f"{each.key}.".startswith(f"{key}.") for key in declared if "." in key or key == each.key):
                continue
            if each.after is not None or (start.can_remove(each.key) and base.has_key(each.key)):
                changes[each.key] = plain(each.after)
    return changes


def rules_toml(rules: Rules, base: Rules | None = None, over: Rules | None = None) -> str:
    """Write the house-rules file that turns `base` into `rules`. Laid on `over`, it gives `rules` too."""
    base = base or default_rules()
    tables: dict[str, dict[str, Any]] = {}
    for key, value in changed_keys(rules, base, over).items():
        table, _, name = key.rpartition(".")
        if isinstance(value, dict):
            tables[key] = dict(value)
        else:
            tables.setdefault(table, {})[name] = value
    blocks = [toml_lines({"format": FORMAT} | tables.pop("", {}))]
    for table in sorted(tables, key=lambda key: key.count(".") > 0):
        blocks.append(f"[{'.'.join(map(toml_key, table.split('.')))}]\n{toml_lines(tables[table])}")
    book = rules.book_data(base)
    blocks += [f"[renamed]\n{toml_lines(book['renamed'])}"] if "renamed" in book else []
    blocks += [f"[[note]]\n{toml_lines(note)}" for note in book.get("note", ())]
    return "\n".join(blocks)


def _declarations(rules: Rules, base: Rules) -> dict[str, dict[str, Any]]:
    """Return the tables that declare each section and rule that `base` lacks."""
    tables: dict[str, dict[str, Any]] = {}
    for name, section in rules.own.items():
        if name not in base.own:
            tables[name] = {"title": section.title}
        for rule in section.notes:
            if name not in base.own or rule not in base.own[name].notes:
                tables[f"{name}.{rule}"] = section.declaration(rule)
    return tables


def toml_lines(values: Mapping[str, Any]) -> str:
    return "".join(f"{toml_key(name)} = {toml_value(value)}\n" for name, value in values.items())


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_value(name)


def toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{toml_key(k)} = {toml_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    # JSON's scalars are TOML's too, but for one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
