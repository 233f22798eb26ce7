"""The files in a book's `editions` folder. Each holds all of the rules, so later defaults cannot alter it."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from witless.compare.tables import TextTable
from witless.errors import FileError, WitlessError
from witless.files import FORMAT, check_size, read_text, slug
from witless.limits import MAX_EDITIONS
from witless.rules import Rules
from witless.rules.house import faults_by_line, rule_data, toml_key, toml_lines, toml_value
from witless.rules.model import default_rules, laid_over
from witless.rules.reader import Fault, Faults, raise_faults, read_value
from witless.rules.renaming import Renames, dotted
from witless.rules.schema import Table, shape_of

FOLDER = "editions"
KIND = "witless-edition"
MAX_NAME = 60
_LINE = 110


@dataclass(frozen=True, kw_only=True)
class Edition:
    """One record. `number` orders the editions, from 1.

    `note` is the author's, and so is `why`, by the key of a rule that changed. `effects` holds what the
    changes did to the odds, as measured when the edition was recorded. `rules` is the data of a rules file.
    """

    number: int
    name: str
    date: str = ""
    note: str = ""
    why: Any = field(default_factory=dict)
    effects: tuple[TextTable, ...] = ()
    rules: Any

    @property
    def title(self) -> str:
        return edition_title(self.name)

    @property
    def file_name(self) -> str:
        return f"{self.number:03}-{slug(self.name)}".removesuffix("-") + ".toml"

    def load(self, renames: Renames) -> Rules:
        """Return this edition's rules, under the keys that they have after `renames`."""
        try:
            return _rules_of(self, renames)
        except Faults as error:
            raise FileError(f"{FOLDER}/{self.file_name}: {fault}" for fault in error.found) from None


def edition_title(name: str) -> str:
    """Return an edition's name as a heading.

    >>> edition_title("2"), edition_title("Second edition"), edition_title("Spring draft")
    ('Edition 2', 'Second edition', 'Edition “Spring draft”')
    """
    if "edition" in name.lower():
        return name
    return f"Edition “{name}”" if " " in name else f"Edition {name}"


def rules_data(rules: Rules) -> dict[str, Any]:
    """Return what a record holds of a book's rules: all of its own, and none of a game that it lacks."""
    absent = set(default_rules().games) - {*rules.games, *rules.edited}
    data = {"games": list(rules.games)} | rules.to_data()
    return {
        key: value for key, value in data.items() if key not in {*absent, "playtests", "send_playtests_to"}
    }


def _rules_of(edition: Edition, renames: Renames) -> Rules:
    try:
        return laid_over(replace(default_rules(), renamed=Table(renames)), edition.rules, snapshot=True)
    except Faults as error:
        raise Faults(*(Fault(("rules", *each.key), each.message) for each in error.found)) from None


def read_edition(path: Path) -> Edition:
    """Read and check one record. The error lists every fault, with its line."""
    text = read_text(path)
    data = rule_data(text, str(path))
    if data.pop("kind", None) != KIND:
        raise WitlessError(f"{path} is not the record of an edition. Move it out of {FOLDER}/.")
    data["date"], data["name"] = str(data.get("date", "")), str(data.get("name", "")).strip()
    with faults_by_line(text, str(path)):
        edition: Edition = read_value(shape_of(Edition), data, ())
        tables = {"why": edition.why, "rules": edition.rules}
        faults = [Fault((key,), "must be a table.") for key in tables if not isinstance(tables[key], dict)]
        faults += [] if edition.name else [Fault(("name",), "is missing.")]
        raise_faults(faults)
        _rules_of(edition, {})
    return replace(edition, why={key: str(why).strip() for key, why in dotted(edition.why)})


def edition_files(root: Path) -> list[Path]:
    """List the records of the book at `root`."""
    return sorted(path for path in (root / FOLDER).glob("*.toml") if not path.name.startswith("."))


def read_editions(root: Path) -> list[Edition]:
    """Read the editions of the book at `root`, oldest first."""
    paths = edition_files(root)
    if len(paths) > MAX_EDITIONS:
        raise WitlessError(f"{root / FOLDER} holds {len(paths):,} editions, and the limit is {MAX_EDITIONS}.")
    found: dict[int, tuple[Path, Edition]] = {}
    for path in paths:
        edition = read_edition(path)
        if (first := found.setdefault(edition.number, (path, edition))[0]) != path:
            raise WitlessError(
                f"{first} and {path} both have number = {edition.number}. Renumber one, or remove it."
            )
    return [found[number][1] for number in sorted(found)]


def next_edition(earlier: list[Edition], name: str, note: str, rules: Rules) -> Edition:
    """Make the edition that follows the `earlier` ones, or refuse its name."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise WitlessError(
            f"An edition's name needs 1 to {MAX_NAME} characters, such as 2 or “Spring draft”."
        )
    if taken := next((each for each in earlier if each.name.casefold() == name.casefold()), None):
        raise WitlessError(
            f"{taken.title} is recorded already. Choose another name or, if it was never published, "
            f"delete {FOLDER}/{taken.file_name} first."
        )
    if len(earlier) >= MAX_EDITIONS:
        raise WitlessError(f"This book has reached the limit of {MAX_EDITIONS} editions.")
    number = earlier[-1].number + 1 if earlier else 1
    today = datetime.date.today().isoformat()
    return Edition(number=number, name=name, date=today, note=note.strip(), rules=rules_data(rules))


def _tables(path: tuple[str, ...], table: Mapping[str, Any]) -> Iterator[str]:
    """Write a table as TOML. Its inner tables keep their order: all go on single lines, or none does."""
    inner = {key: value for key, value in table.items() if isinstance(value, Mapping)}
    if len(path) > 1 and all(len(toml_value(each)) < _LINE for each in inner.values()):
        inner = {}
    own = {key: value for key, value in table.items() if key not in inner}
    if own or not inner:
        yield f"[{'.'.join(map(toml_key, path))}]\n{toml_lines(own)}"
    for key, value in inner.items():
        yield from _tables((*path, key), value)


def edition_toml(edition: Edition) -> str:
    """Write a record."""
    head = {"format": FORMAT, "kind": KIND} | {
        key: getattr(edition, key) for key in ("number", "name", "date", "note")
    }
    blocks = [f"# Written by `witless edition`. You may edit `note` and [why].\n{toml_lines(head)}"]
    if edition.why:
        blocks.append(
            f"# Why each rule changed, for the page “What changed”.\n[why]\n{toml_lines(edition.why)}"
        )
    for table in edition.effects:
        about = {key: value for key, value in asdict(table).items() if key != "rows"}
        rows = "".join(f"  {toml_value(row)},\n" for row in table.rows)
        blocks.append(f"[[effects]]\n{toml_lines(about)}rows = [\n{rows}]\n")
    text = "\n".join([*blocks, *_tables(("rules",), edition.rules)])
    check_size(len(text.encode()), "The record of this edition")
    return text
