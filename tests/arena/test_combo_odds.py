from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from tests.arena.helpers import turns_to_collect
from witless import WitlessError, load_rules
from witless.arena.combo_odds import combo_chances, combo_counts, out_of_order
from witless.arena.combos import COMBOS, ladder_of
from witless.stats import wilson

RULES = load_rules()


def straights(length, ace_high=False):
    return RULES.changed({"arena.straight_length": length, "arena.ace_high_straights": ace_high})


def test_five_cards_agree_with_the_published_poker_table():
    four, full_house, three, two_pair, pair = 624, 3_744, 54_912, 123_552, 1_098_240
    straight, straight_flush = 10_200, 40
    assert combo_counts(5, straights(5, ace_high=True)) == {
        "pair": pair + two_pair + three + full_house + four,
        "three-of-a-kind": three + full_house + four,
        "small-straight": straight + straight_flush,
        "full-house": full_house,
        "four-of-a-kind": four,
    }


def test_seven_cards_agree_with_the_published_poker_table():
    counts = combo_counts(7, RULES)
    assert counts["four-of-a-kind"] == 224_848
    # Poker counts four of a kind with a pair, or with three of a kind, as four of a kind alone.
    assert counts["full-house"] == 3_473_184 + 41_184 + 624


@pytest.mark.parametrize(
    ("cards", "length", "ace_high"),
    [(1, 3, True), (3, 3, False), (4, 3, True), (5, 4, False), (5, 4, True), (5, 5, False), (6, 5, True)],
)
def test_counts_agree_with_asking_the_engine_about_every_hand(cards, length, ace_high):
    counted, ladder = dict.fromkeys(COMBOS, 0), ladder_of(straights(length, ace_high).arena)
    for ranks in combinations_with_replacement(range(1, 14), cards):
        suits = prod(comb(4, copies) for copies in Counter(ranks).values())
        for combo in ladder.held(rank * 4 for rank in ranks):
            counted[combo] += suits
    assert combo_counts(cards, straights(length, ace_high)) == counted


def test_a_larger_hand_never_holds_less_and_the_whole_deck_holds_everything():
    chances = [combo_chances(cards, RULES) for cards in range(1, 53)]
    for combo in COMBOS:
        rising = [chance[combo] for chance in chances]
        assert rising == sorted(rising)
        assert (rising[0], rising[-1]) == (0, 1)
    assert chances[12]["pair"] < chances[13]["pair"] == 1


def test_the_ladder_is_out_of_order_until_straights_are_five_long():
    assert out_of_order(combo_chances(5, straights(4))) == [("three-of-a-kind", "small-straight")]
    assert out_of_order(combo_chances(5, straights(5))) == []
    assert combo_chances(5, straights(4))["small-straight"] == Fraction(2048, 54145)


@pytest.mark.parametrize("plan", ["focus", "swap", "assess"])
def test_simulated_opening_hands_agree_with_the_exact_chances(plan):
    short = RULES.changed({"arena.round_limit": 1})
    for combo, result in turns_to_collect(7, short, plan=plan, trials=800).items():
        low, high = wilson(result.held_by[0], result.trials)
        slack = (high - low) / 2
        assert low - slack <= combo_chances(7, short)[combo] <= high + slack


def test_one_turn_of_focus_is_as_good_as_a_hand_one_card_larger():
    short = RULES.changed({"arena.round_limit": 1})
    result = turns_to_collect(5, short, plan="focus", trials=2000)["pair"]
    assert result.within(1) == pytest.approx(float(combo_chances(6, short)["pair"]), abs=0.04)


def test_collecting_finds_a_rare_combo_that_assessing_does_not():
    assert turns_to_collect(5, RULES, plan="swap", trials=40)["full-house"].median < 30
    assert turns_to_collect(5, RULES, plan="assess", trials=40)["full-house"].median is None


def test_a_seed_repeats_a_simulation():
    first, again, other = (turns_to_collect(5, RULES, trials=20, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("cards", [1, 39, 52])
def test_focus_without_a_limit_never_empties_the_deck(cards):
    hoarding = RULES.changed({"arena.focus_limit": "none"})
    assert all(result.within(60) == 1 for result in turns_to_collect(cards, hoarding, trials=3).values())


@pytest.mark.parametrize("cards", [0, -1, 53, 10**7, 5.0, True])
def test_an_impossible_hand_is_refused(cards):
    with pytest.raises(WitlessError, match="1 to 52"):
        combo_chances(cards, RULES)
