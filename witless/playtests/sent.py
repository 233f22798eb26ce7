"""Reads the file that "Send my playtest" saves. js/editions/playtest.js writes it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from witless.errors import WitlessError, shown
from witless.files import check_format
from witless.files.records import has_type, reading, typed, whole
from witless.limits import MAX_PLAYTEST_NOTE
from witless.playtests.results import Result, Side, kind_names, kind_of
from witless.rules import Rules, rules_from_data

KIND = "witless-playtest"
Record = TypeVar("Record")


class SentGame(NamedTuple):
    """A game with its rules. `house_rules` is the TOML by which those differed from its edition's."""

    result: Result
    rules: Rules
    edition: str
    house_rules: str


@dataclass(frozen=True, kw_only=True, slots=True)
class SentNote:
    """A note on a paragraph, or on the game with the id `game`. `revision` rises each time that it is edited.

    `paragraph` is a hash of the paragraph's words, `position` its number on the page, and `quote` its start.
    """

    id: str
    revision: int
    text: str
    chapter: str
    chapter_title: str
    paragraph: str = ""
    position: int = 0
    game: str = ""
    quote: str
    edition: str
    house_rules: str


@dataclass(frozen=True, kw_only=True, slots=True)
class Attempt:
    """A reader's first answer to one case of an exercise."""

    id: str
    name: str
    chapter: str
    right: bool
    edition: str
    house_rules: str


class Playtest(NamedTuple):
    """One reader's file. `reader` is a random id, by which a second file of theirs is known."""

    book: str
    title: str
    reader: str
    games: list[SentGame]
    notes: list[SentNote]
    exercises: list[Attempt]


def _record(kind: type[Record], data: object, **parts: object) -> Record:
    """Make a record from the keys of `data` that it has fields for, and check their types."""
    names = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    record = kind(**{key: value for key, value in typed(data, dict).items() if key in names} | parts)
    if not has_type(record, kind):
        raise WitlessError("A note, a game or an answer in it holds a value of the wrong kind.")
    return record


def _game(data: dict[str, Any], rules: Rules) -> SentGame:
    sides = tuple(
        _record(Side, side, **{key: tuple(typed(side[key], list)) for key in ("used", "unused")})
        for side in typed(data["sides"], list)
    )
    result = _record(Result, data, sides=sides, rounds=whole(data["rounds"]))
    whole(len(sides), 1)
    return SentGame(result, rules, typed(data["edition"], str), typed(data["house_rules"], str))


def read_playtest(data: Mapping[str, Any], name: str) -> Playtest:
    """Check the parsed JSON of a playtest, and return all of it, or else refuse all of it."""
    check_format(data, name)
    with reading(name, "playtest"):
        games = [typed(each, dict) for each in typed(data["games"], list)]
        foreign = {typed(each["kind"], str) for each in games} - {*kind_names()}
    if foreign:
        raise WitlessError(
            f"{name} holds a kind of game that this book does not have: {shown(min(foreign))}."
        )
    with reading(name, "playtest"):
        rules = {key: rules_from_data(data["rules"][key]) for key in {each["rules"] for each in games}}
        sent = [_game(each, rules[each["rules"]]) for each in games]
        for kind, key, line_up in dict.fromkeys((g["kind"], g["rules"], g["line_up"]) for g in games):
            # This raises if it is no line-up under these rules.
            kind_of(kind).bots(rules[key], json.loads(line_up))
        notes = [_record(SentNote, each) for each in typed(data["notes"], list)]
        if any(len(note.text) > MAX_PLAYTEST_NOTE for note in notes):
            raise WitlessError(f"A note is longer than the limit of {MAX_PLAYTEST_NOTE:,} characters.")
        exercises = [_record(Attempt, each) for each in typed(data["exercises"], list)]
        book, title, reader = (typed(data[key], str) for key in ("book", "title", "reader"))
        return Playtest(book, title, reader, sent, notes, exercises)
