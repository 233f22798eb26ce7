"""A snapshot of the rules means the same after the defaults have gained more."""

import pytest

from witless.arena.first_release import first_release_rules
from witless.rules.snapshots import without_later_defaults

EARLIER = first_release_rules()
LATER = EARLIER.changed(
    {
        "arena.winded_after": 3,
        "arena.modifiers.edge": {"name": "Edge", "change": "attack", "by": 1},
        "arena.modifiers.fog": {"name": "Fog", "change": "defense", "by": 1},
        "arena.triggers.itch": {"name": "Itch", "on": "turn-start", "heal": 1},
        "arena.statuses.itchy": {"name": "Itchy", "turns": 1, "triggers": ["itch"]},
        "arena.constants.fury.modifiers": ["edge"],
        "arena.combos.flush": {"name": "Flush", "same_suit": 5},
        "arena.fighters.knight": {"flush": "meteor", "wounds": 105},
        "arena.fighters.squire": EARLIER.arena.fighters["knight"],
    }
)


def read_later(snapshot):
    return LATER.changed({"arena": without_later_defaults("arena", snapshot, LATER.arena)}).arena


@pytest.mark.parametrize("unknown", [(), ("winded_after", "modifiers", "triggers", "combos")])
def test_what_the_defaults_gained_has_no_effect(unknown):
    def older(data):
        return {k: older(v) for k, v in data.items() if k not in unknown} if isinstance(data, dict) else data

    arena = read_later(older(EARLIER.game_data("arena")))
    assert (arena.fighters, arena.constants) == (EARLIER.arena.fighters, EARLIER.arena.constants)
    assert (arena.winded_after, arena.modifiers) == (None, {})
    # A status cannot be removed, and keeps the trigger that it names. Nothing here inflicts it.
    assert list(arena.triggers) == ["itch"]


def test_a_part_that_is_left_out_keeps_its_default_and_the_rules_that_it_names():
    arena = read_later({"hand_size": 6})
    assert (arena.hand_size, arena.fighters) == (6, LATER.arena.fighters)
    assert list(arena.modifiers) == ["edge"]
