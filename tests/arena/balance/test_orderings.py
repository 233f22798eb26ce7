"""The orderings that a designer states, and that a tuning keeps."""

from random import Random

import pytest

from tests.arena.balance.test_tuning import LOPSIDED, all_but, made_up_duels  # noqa: F401
from witless import WitlessError
from witless.arena.balance import tune
from witless.arena.balance.parameters import parameters, with_numbers
from witless.arena.balance.proposals import clamp
from witless.arena.first_release import first_release_rules
from witless.arena.schema.tuning import broken_orderings
from witless.rules import parse_rules, rules_toml

BOOK = first_release_rules()


def stating(rules, *orderings, step=1):
    return rules.changed({"arena.tuning": {"orderings": list(orderings), "wounds_step": step}})


def test_any_numbers_within_the_bounds_keep_every_ordering():
    first, second = BOOK.arena.fighters["knight"].weapons
    rules = stating(
        BOOK,
        "knight.wounds > others",
        "knight.armor > others",
        f"{first}.damage > {second}.damage",
        "Knight.move<=5",
        step=5,
    )
    found, rng = parameters(rules, "knight"), Random(1)
    assert parse_rules(rules_toml(rules)) == rules
    for _ in range(10):
        tuned = with_numbers(
            rules, "knight", {each: clamp(each, rng.randint(-9, 130)) for each in found}
        ).rules.arena
        assert (broken_orderings(tuned), tuned.fighters["knight"].wounds % 5) == ([], 0)


@pytest.mark.usefixtures("made_up_duels")
def test_a_tuning_mends_a_broken_ordering_and_does_not_break_one_to_get_even():
    locked = all_but("will", "wounds")
    free = tune(stating(LOPSIDED, step=5), "knight", locked=locked, workers=1)
    rules = stating(LOPSIDED, "50 <= knight.wounds < 60", step=5)
    held = tune(rules, "knight", locked=locked, workers=1)
    assert [each.rules.arena.fighters["knight"].wounds for each in (free, held)] == [70, 55]
    assert (broken_orderings(rules.arena), broken_orderings(held.rules.arena)) == (
        ["50 <= knight.wounds < 60"],
        [],
    )


@pytest.mark.parametrize(
    ("ordering", "message"),
    [
        ("wizard.wounds", "is not an ordering"),
        ("wizard.wounds <", "is not an ordering"),
        ("wizzard.wounds < others.wounds", "Did you mean 'wizard'"),
        ("wizard.wound < 50", "Did you mean 'wounds'"),
        ("mace.damage < others", "compares others with no fighter"),
    ],
)
def test_a_bad_ordering_is_named_by_line(ordering, message):
    with pytest.raises(WitlessError, match=f"line 2.*{message}"):
        parse_rules(f'[arena.tuning]\norderings = ["{ordering}"]')


def test_orderings_that_leave_no_room_are_refused_and_those_of_a_removed_fighter_lapse():
    with pytest.raises(WitlessError, match=r"No value of knight.wounds.*knight.wounds < 40"):
        parameters(stating(BOOK, "knight.wounds > 60", "knight.wounds < 40"), "knight")
    rules = stating(BOOK, "cleric.wounds > 500").changed({"arena.fighters.cleric": "none"})
    assert broken_orderings(rules.arena) == []


def test_a_broken_ordering_is_skipped_only_while_the_user_has_not_stated_it(monkeypatch):
    broken, kept = built_in = ["knight.wounds > 500", "knight.move > 0"]
    files = [{"arena": {"tuning": {"orderings": built_in}}}]
    monkeypatch.setattr("witless.arena.schema.tuning.data_files", lambda game: files)
    lists = built_in, [*built_in, kept], [*built_in, broken], [broken]
    assert [broken_orderings(stating(BOOK, *each).arena) for each in lists] == [[], [], [broken], [broken]]
