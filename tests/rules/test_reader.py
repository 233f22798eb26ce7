"""The reader on a schema of no game: removable entries, and keys that another table supplies."""

from dataclasses import dataclass, field
from typing import Annotated

import pytest

from witless.rules.reader import Reader
from witless.rules.schema import KeysFrom, Ref, Removable, Table, plain


@dataclass(frozen=True)
class Rider:
    speed: int
    tricks: Annotated[Table[str], KeysFrom("hands")] = field(default_factory=Table)


@dataclass(frozen=True)
class Race:
    favorite: Annotated[str, Ref("riders")]
    riders: Annotated[Table[Rider], Removable()]
    hands: Table[int]


DATA = {
    "favorite": "ann",
    "riders": {"ann": {"speed": 2, "two_pair": "jump"}, "bo": {"speed": 3}},
    "hands": {"two-pair": 4},
}
RACE = Reader().read(Race, DATA)


def test_further_keys_are_read_into_their_table_and_written_back():
    assert dict(RACE.riders["ann"].tricks) == {"two-pair": "jump"}
    assert plain(RACE) == DATA
    race = Reader().read(
        Race, {"hands": {"flush": 5}, "riders": {"ann": {"Two Pair": "none", "flush": "duck"}}}, RACE
    )
    assert dict(race.riders["ann"].tricks) == {"flush": "duck"}


@pytest.mark.parametrize("removal", ["none", {"removed": True}])
def test_an_entry_can_be_removed(removal):
    assert list(Reader().read(Race, {"riders": {"bo": removal}}, RACE).riders) == ["ann"]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ({"riders": {"ann": {"sped": 3}}}, "is not a known key. Did you mean 'speed'?"),
        ({"riders": {"ann": {"too_pair": "x"}}}, "is not a known key. Did you mean 'two_pair'?"),
        ({"riders": {"ann": "none"}}, "cannot be removed while favorite names it."),
        ({"riders": {"bob": "none"}}, "no such entry. Did you mean 'bo'?"),
        ({"hands": {"two-pair": "none"}}, "must be a whole number"),
    ],
)
def test_each_slip_gets_one_message(data, told):
    reader = Reader()
    reader.read(Race, data, RACE)
    (fault,) = reader.faults
    assert told in fault.message
