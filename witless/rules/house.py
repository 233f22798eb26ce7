"""House-rules files: TOML that lists only what it changes."""

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from witless.errors import FileError
from witless.files import FORMAT, parse_toml, read_text, slug
from witless.rules.model import Rules, default_rules, laid_over
from witless.rules.reader import Fault
from witless.rules.schema import parts_of, plain
from witless.rules.source import key_lines, line_of


@dataclass(frozen=True)
class Difference:
    """A value that two sets of rules disagree on, as plain data. `None` stands for an absent entry."""

    key: str
    before: Any
    after: Any


def load_rules(path: str | os.PathLike[str] | None = None) -> Rules:
    """The book's rules, with the house rules in the file at `path` laid over them."""
    return default_rules() if path is None else parse_rules(read_text(path), name=str(path))


def parse_rules(text: str, base: Rules | None = None, name: str = "The rules file") -> Rules:
    """The house rules in `text`, laid over `base`. The error lists every fault, with its line."""
    return read_file(text, base or default_rules(), name)


def read_file(
    text: str, base: Rules, name: str, *, skip: Collection[str] = (), redeclare: bool = False
) -> Rules:
    """`parse_rules` without the sections in `skip`. With `redeclare`, a declaration replaces `base`'s."""
    data = parse_toml(text, name)
    data = {key: value for key, value in data.items() if slug(key) not in ("format", *skip)}
    result = laid_over(base, data, redeclare=redeclare)
    if isinstance(result, Rules):
        return result
    raise refusal_by_line(result, text, name)


def refusal_by_line(faults: Iterable[Fault], text: str, name: str) -> FileError:
    """The error that lists the faults of a TOML file, each with its line and key."""
    lines = key_lines(text)
    located = sorted(((line_of(f.key, lines) or 0, f) for f in faults), key=lambda pair: pair[0])
    return FileError(
        f"{name}{f', line {line}' if line else ''}: {'.'.join(map(_key, fault.key))}: {fault.message}"
        for line, fault in located
    )


def differences(before: Rules, after: Rules) -> list[Difference]:
    def walk(old: Mapping[str, Any], new: Mapping[str, Any], path: str) -> Iterator[Difference]:
        for name in {**old, **new}:
            if name not in old or name not in new:
                yield Difference(
                    path + name, *(plain(side[name]) if name in side else None for side in (old, new))
                )
            elif old[name] != new[name]:
                old_parts, new_parts = parts_of(old[name]), parts_of(new[name])
                if old_parts is None or new_parts is None:
                    yield Difference(path + name, plain(old[name]), plain(new[name]))
                else:
                    yield from walk(old_parts, new_parts, f"{path}{name}.")

    return list(walk(before.parts(), after.parts(), ""))


def rules_toml(rules: Rules, base: Rules | None = None) -> str:
    """The house-rules file that turns `base` into `rules`."""
    base = base or default_rules()
    tables = _declarations(rules, base)
    declared = set(tables)
    for difference in differences(base, rules):
        if difference.key in declared:
            continue
        if isinstance(difference.after, dict):
            tables[difference.key] = difference.after
        elif difference.after is not None:
            table, _, name = difference.key.rpartition(".")
            tables.setdefault(table, {})[name] = difference.after
    blocks = [_lines({"format": FORMAT} | tables.pop("", {}))]
    for table in sorted(tables, key=lambda key: key.count(".") > 0):
        blocks.append(f"[{'.'.join(map(_key, table.split('.')))}]\n{_lines(tables[table])}")
    return "\n".join(blocks)


def _declarations(rules: Rules, base: Rules) -> dict[str, dict[str, Any]]:
    """The tables that declare each section and rule that `base` lacks."""
    tables: dict[str, dict[str, Any]] = {}
    for name, section in rules.own.items():
        if name not in base.own:
            tables[name] = {"title": section.title}
        for rule in section.notes:
            if name not in base.own or rule not in base.own[name].notes:
                tables[f"{name}.{rule}"] = section.declaration(rule)
    return tables


def _lines(values: Mapping[str, Any]) -> str:
    return "".join(f"{_key(name)} = {toml_value(value)}\n" for name, value in values.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml_value(name)


def toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {toml_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    # JSON's scalars are TOML's too, but for one control character that JSON leaves bare.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
