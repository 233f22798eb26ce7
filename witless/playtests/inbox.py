"""Gathers playtests and saved games, one file at a time, and counts whatever was sent twice once."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from witless.errors import WitlessError, shown
from witless.files import check_size, decode, parse_json
from witless.limits import MAX_PLAYTEST_BYTES, MAX_REPLAY_BYTES
from witless.playtests.results import Result, house_rules_of, kind_names, kind_of, short_hash
from witless.playtests.sent import KIND, Attempt, Playtest, SentGame, SentNote, read_playtest
from witless.rules import Rules
from witless.rules.changes import rule_text
from witless.rules.house import rule_data

# The book's id says nothing of which book it is, if it begins so.
_FROM_A_FOLDER = "folder-"


class Game(NamedTuple):
    """A distinct game. `rules` is a key of `Inbox.rules`. A plain replay has no `reader` and no `edition`."""

    result: Result
    rules: str
    edition: str
    house_rules: tuple[str, ...]
    reader: str


class Inbox:
    """Holds what has been read so far. With a `book_id`, the playtests of other books are skipped."""

    def __init__(self, book: Rules, book_id: str = "") -> None:
        self.book, self._book_id = book, book_id
        self.files = 0
        # A sentence for each file that could not be used.
        self.skipped: list[str] = []
        self.games: dict[tuple[str, str, str], Game] = {}
        self.rules: dict[str, Rules] = {}
        # By the reader's id, the edition and the note's id. A note replaces none from another edition.
        self.notes: dict[tuple[str, str, str], SentNote] = {}
        # By the reader's id and the answer's.
        self.exercises: dict[tuple[str, str], Attempt] = {}
        self.readers: set[str] = set()
        # The readers who had each house rule.
        self.house_rules: dict[str, set[str]] = defaultdict(set)
        self._lines: dict[str, tuple[str, ...]] = {}

    def add(self, name: str, data: bytes) -> None:
        """Read one file. If it is damaged or foreign, none of it is used, and `skipped` says why."""
        try:
            self._add(name, data)
        except WitlessError as error:
            self.skipped.append(str(error))
        else:
            self.files += 1

    def _add(self, name: str, data: bytes) -> None:
        if not data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise WitlessError(f"{name} is not a playtest or a saved game.")
        text = decode(data, name, MAX_REPLAY_BYTES)
        # Each kind of file has its own format numbers, and its reader checks them.
        parsed = parse_json(text, name, newest=sys.maxsize, limit=MAX_REPLAY_BYTES)
        if parsed.get("kind") == KIND:
            check_size(len(data), name, MAX_PLAYTEST_BYTES)
            self._check_book(parsed, name)
            self._add_playtest(read_playtest(parsed, name))
            return
        kind = next(
            (each for each in map(kind_of, kind_names()) if each.file_kind == parsed.get("kind")), None
        )
        if kind is None:
            raise WitlessError(f"{name} is not a playtest or a saved game.")
        result, rules = kind.read(text, name)
        played = kind.rules_data(rules)
        house_rules = house_rules_of(played, kind.rules_data(self.book))
        self._add_game(SentGame(result, rules, "", house_rules), short_hash(played), "")

    def _check_book(self, data: Mapping[str, Any], name: str) -> None:
        ids = {self._book_id, str(data.get("book") or "")}
        if len(ids) > 1 and all(each and not each.startswith(_FROM_A_FOLDER) for each in ids):
            raise WitlessError(f"{name} is a playtest of another book, {shown(data.get('title'))}.")

    def _add_playtest(self, playtest: Playtest) -> None:
        reader, hashes = playtest.reader, dict[tuple[str, int], str]()
        self.readers.add(reader)
        for game in playtest.games:
            # The hash is made again, since another release may have written the same rules differently.
            if (key := (game.result.kind, id(game.rules))) not in hashes:
                hashes[key] = short_hash(kind_of(game.result.kind).rules_data(game.rules))
            self._add_game(game, hashes[key], reader)
        for note in playtest.notes:
            place = reader, note.edition, note.id
            if note.revision >= self.notes.get(place, note).revision:
                self.notes[place] = note
        self.exercises |= {(reader, each.id): each for each in playtest.exercises}
        entries: list[SentGame | SentNote | Attempt] = [*playtest.games, *playtest.notes, *playtest.exercises]
        for text in {each.house_rules for each in entries}:
            for line in self.list_house_rules(text):
                self.house_rules[line].add(reader)

    def _add_game(self, game: SentGame, rules: str, reader: str) -> None:
        self.rules.setdefault(rules, game.rules)
        key = game.result.kind, game.result.id, rules
        # A playtest says more than a plain replay of the same game.
        if reader or key not in self.games:
            house_rules = self.list_house_rules(game.house_rules)
            self.games[key] = Game(game.result, rules, game.edition, house_rules, reader)

    def list_house_rules(self, house_rules: str) -> tuple[str, ...]:
        """List the house rules in some TOML, under their present keys. An added entry is one rule."""
        if house_rules not in self._lines:
            self._lines[house_rules] = ()
            with suppress(WitlessError, RecursionError):
                data = rule_data(house_rules, "House rules")
                self._lines[house_rules] = tuple(sorted(self._each_rule("", data)))
        return self._lines[house_rules]

    def _each_rule(self, table: str, data: Mapping[str, Any]) -> Iterator[str]:
        for name, value in data.items():
            key = self.book.new_key(f"{table}{name}")
            if not isinstance(value, Mapping):
                yield f"{key} = {rule_text(value)}"
            elif not table or self.book.has_key(key):
                yield from self._each_rule(f"{table}{name}.", value)
            else:
                yield f"{key} (added)"
