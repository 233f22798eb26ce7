import pytest

from tests.arena.helpers import RULES
from witless import WitlessError, load_rules
from witless.arena import Card, clash
from witless.arena.cards import DECK
from witless.arena.combos import ladder_of


def reveal(attack, defense, **options):
    return clash(Card.parse(attack), Card.parse(defense), **options)


@pytest.mark.parametrize("text", ["10h", "Th", "T♥", " 10 H ", "t♡", "10♥\ufe0f"])
def test_a_card_reads_the_same_however_it_is_typed(text):
    assert Card.parse(text) == Card(10, "H")


@pytest.mark.parametrize(
    "text", ["", "10", "H", "10hh", "11H", "0H", "AH KS", "A♥!", "HA", "Aſ", "\u212aH", None]
)
def test_leftovers_and_non_cards_are_refused(text):
    with pytest.raises(WitlessError, match="not a card"):
        Card.parse(text)


def test_every_card_round_trips_through_text_and_code():
    cards = [Card.of(code) for code in DECK]
    assert len(set(cards)) == 52
    assert [Card.parse(str(card)).code for card in cards] == list(DECK)
    assert sum(card.red for card in cards) == 26


def test_margin_is_attack_total_less_defense_total():
    result = reveal("AH", "Q♠", attack_bonus=2, defense_bonus=1)
    assert (result.hit, result.margin, result.attack_total, result.defense_total) == (True, 3, 15, 12)


@pytest.mark.parametrize(
    ("attack", "defense", "margin"),
    [
        ("AS", "KS", 2),
        ("JS", "AS", -2),
        ("AS", "AH", 0),
        ("AS", "10S", -9),
        ("KS", "JS", 0),
        ("QS", "10S", 1),
    ],
)
def test_an_ace_rises_only_against_a_face_card(attack, defense, margin):
    assert reveal(attack, defense).margin == margin


def test_a_risen_ace_is_a_value_and_not_a_sure_win():
    assert not reveal("AH", "KS", defense_bonus=3).hit


@pytest.mark.parametrize(
    ("attack", "defense", "hit"),
    [("7H", "7S", True), ("7S", "7H", False), ("7H", "7D", True), ("7S", "7C", False)],
)
def test_red_trumps_in_a_tie(attack, defense, hit):
    assert reveal(attack, defense).hit is hit


def test_a_clash_follows_house_rules():
    assert reveal("AS", "KS", rules=RULES.changed({"arena.ace_against_face": 20})).margin == 9


@pytest.mark.parametrize(
    ("hand", "length", "ace_high", "held"),
    [
        ("JS QS KS 2H 4H", 4, False, ()),
        ("AS 2S 3H 4H 9H", 4, False, ("small-straight",)),
        ("AS 2S 3H 4H 9H", 5, False, ()),
        ("JS QS KS AH 7H", 4, False, ()),
        ("JS QS KS AH 7H", 4, True, ("small-straight",)),
        ("QS KS AH 2H 7H", 4, True, ()),
        ("5S 5H 5D 9S 9H", 4, False, ("pair", "three-of-a-kind", "full-house")),
        ("5S 5H 5D 5C 9H", 4, False, ("pair", "three-of-a-kind", "four-of-a-kind")),
    ],
)
def test_combos_go_by_printed_rank_and_the_larger_contains_the_smaller(hand, length, ace_high, held):
    rules = load_rules().changed({"arena.straight_length": length, "arena.ace_high_straights": ace_high})
    assert ladder_of(rules.arena).held(Card.parse(card).code for card in hand.split()) == held
