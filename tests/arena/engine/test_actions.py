import pytest

from tests.arena.helpers import RULES, Bout, code, codes
from witless import WitlessError
from witless.arena import Duel, IllegalMoveError, Match, Move
from witless.arena.engine import moves
from witless.arena.engine.figures import Kit
from witless.arena.engine.pulls import initiative

APART = ((0, 2), (9, 2))


def refused(message):
    return pytest.raises(IllegalMoveError, match=message)


@pytest.mark.parametrize(
    ("first", "second", "agility", "order"),
    [
        ("5H", "6H", 0, [1, 0]),
        ("5H", "6H", 2, [0, 1]),
        ("KH", "JS", 0, [1, 0]),
        ("5H 9H", "5D 2S", 0, [0, 1]),
    ],
)
def test_initiative_is_card_plus_agility_then_black_then_a_new_pull(first, second, agility, order):
    bout = Bout({"agility": agility})
    bout.deal(0, "", first)
    bout.deal(1, "", second)
    assert initiative(bout.state, [0, 1]) == order
    assert tuple(bout.figures[0].discards) == codes(first)


def test_initiative_cards_are_discarded_before_hands_are_drawn():
    deal = Duel(Match(RULES, ["knight", "ranger"]), 1).events[-1]
    assert deal.kind == "deal"
    assert all(seat.hand == 5 and seat.discards >= 1 for seat in deal.scene)


def test_armor_costs_move_and_agility():
    bout = Bout(
        {"agility": 2, "armor": "iron"},
        armor__iron={"name": "Iron", "value": 3, "move_penalty": 9, "agility_penalty": 1},
    )
    kit = Kit(bout.rules.arena, "a")
    assert (kit.move, kit.agility) == (1, 1)


def test_move_discards_a_card_refills_and_counts_a_diagonal_as_one():
    bout = Bout(at=APART)
    bout.deal(0, "2S", "KH")
    with refused("cannot reach"):
        bout.play("move", "2S", (4, 2))
    bout.play("move", "2S", (3, 5))
    assert bout.xy(0) == (3, 5)
    assert bout.figures[0].discards == [code("2S")]
    assert code("KH") in bout.duel.view(0).hand
    assert bout.duel.waiting == 1


def test_stepping_next_to_an_enemy_ends_a_move():
    bout = Bout({"move": 9}, at=((0, 0), (3, 0)), rows=["1..2..", "......"])
    with refused("cannot reach"):
        bout.play("move", "2S", (3, 1))
    bout.play("move", "2S", (2, 1))


def test_nobody_passes_through_a_friend():
    bout = Bout(at=((0, 0), (7, 0), (1, 0)), rows=["1abc...2"], teams=[0, 1, 0])
    with refused("cannot reach"):
        bout.play("move", "2S", (2, 0))


def test_an_engaged_fighter_may_only_stay_put():
    bout = Bout()
    with refused("must withdraw"):
        bout.play("move", "2S", (1, 2))
    bout.play("move", "2S", (2, 2))


@pytest.mark.parametrize(
    ("mine", "theirs", "bonus", "free"),
    [
        ("9H", "8S", 0, True),
        ("8C", "8H", 0, True),
        ("8H", "8C", 0, False),
        ("8C", "8C", 0, False),
        ("7H", "8H", 2, True),
    ],
)
def test_withdrawal_is_a_blind_contest_in_which_black_trumps(mine, theirs, bonus, free):
    bout = Bout(
        constants__plain={"name": "Plain"},
        a={"constant": "slip"},
        constants__slip={"name": "Slip", "withdraw": bonus},
    )
    bout.deal(0, "", mine)
    bout.deal(1, "", theirs)
    bout.play("withdraw")
    assert bout.duel.waiting == (0 if free else 1)
    if free:
        bout.play("move", "2S", (0, 0))
        assert bout.xy(0) == (0, 0)


def test_withdrawal_must_beat_every_adjacent_enemy():
    bout = Bout(at=((2, 2), (3, 2), (1, 2)))
    for seat, card in enumerate(["9H", "2H", "KH"]):
        bout.deal(seat, "", card)
    bout.play("withdraw")
    assert bout.duel.waiting == 1


def test_move_and_attack_needs_a_face_card_a_step_and_a_target_and_refills_in_between():
    bout = Bout(at=APART)
    bout.deal(0, "KH", "9D")
    with refused("too low"):
        bout.play("move-and-attack", "2S", (3, 2))
    with refused("at least one square"):
        bout.play("move-and-attack", "KH", (0, 2))
    with refused("No enemy"):
        bout.play("move-and-attack", "KH", (1, 2))
    bout.play("move-and-attack", "KH", (3, 2))
    with refused("must now attack"):
        bout.play("assess")
    bout.play("attack", "9D", target=1, weapon=1)
    assert bout.duel.waiting == 1


def test_a_skirmisher_may_pay_with_a_lower_card():
    bout = Bout({"constant": "run"}, at=APART, constants__run={"name": "Run", "skirmish": 8})
    with refused("too low"):
        bout.play("move-and-attack", "6S", (3, 2))
    bout.play("move-and-attack", "8S", (3, 2))


def test_assess_replaces_the_hand_but_not_the_focus():
    bout = Bout()
    bout.deal(0, "AH", "KH 2D 3D 4D 5D 6D")
    bout.play("focus", "AH")
    bout.wait()
    with refused("at most 0"):
        bout.play("assess", cards="KH")
    bout.play("assess")
    assert bout.duel.view(0).cards == list(codes("2D 3D 4D 5D 6D AH"))


@pytest.mark.parametrize("rules", [{"assess_keeps": 1}, {"constants__plain": {"name": "Keep", "keeps": 1}}])
def test_a_switch_or_a_constant_keeps_a_card_on_assess(rules):
    bout = Bout(**rules)
    bout.deal(0, "KH", "2D 3D 4D 5D")
    bout.play("assess", cards="KH")
    assert tuple(bout.duel.view(0).hand) == codes("KH 2D 3D 4D 5D")


def test_constants_may_heal_on_assess_or_enlarge_the_hand():
    bout = Bout(constants__plain={"name": "Rest", "assess_heal": 5, "extra_cards": 1})
    bout.figures[0].wounds = 97
    bout.play("assess")
    assert (bout.figures[0].wounds, len(bout.duel.view(0).hand)) == (100, 6)


def test_a_focus_card_serves_as_a_hand_card_and_draws_nothing():
    bout = Bout()
    bout.play("focus", "2S")
    bout.wait()
    hand = list(bout.duel.view(0).hand)
    assert (len(hand), bout.duel.view(1).foes[0].focus_count) == (5, 1)
    bout.play("move", "2S", (2, 2))
    assert bout.duel.view(0).cards == hand


@pytest.mark.parametrize(
    ("limit", "most", "message"), [(2, 2, "full"), (0, 0, "full"), ("none", 47, "no card left")]
)
def test_focus_stops_at_the_limit_or_when_nothing_is_left_to_draw(limit, most, message):
    bout = Bout(focus_limit=limit)
    hand = bout.duel.view(0).hand
    for _ in range(most):
        bout.duel.play(Move(moves.FOCUS, hand[0]))
        bout.wait()
    with refused(message):
        bout.duel.play(Move(moves.FOCUS, hand[0]))
    bout.duel.play(Move(moves.ATTACK, max(hand), target=1))
    bout.duel.play(Move(moves.ANSWER, min(bout.duel.view(1).hand)))
    assert len(hand) == 5


def test_a_draw_may_span_a_reshuffle():
    bout = Bout()
    deck = bout.state.decks[0]
    bout.figures[0].discards += deck[:-2]
    del deck[:-2]
    last_two = deck[::-1]
    bout.play("assess")
    assert bout.duel.view(0).hand[:2] == last_two
    assert (len(bout.duel.view(0).hand), len(deck), bout.figures[0].discards) == (5, 47, [])


def test_an_early_reshuffle_costs_an_ace_which_starts_the_new_discards():
    bout = Bout()
    bout.deal(0, "AH")
    bout.figures[0].discards.append(bout.state.decks[0].pop())
    with refused("costs an Ace"):
        bout.play("reshuffle", "2S")
    bout.play("reshuffle", "AH")
    assert (bout.figures[0].discards, len(bout.state.decks[0]), bout.duel.waiting) == ([code("AH")], 46, 1)


def test_defend_is_a_switch_lasts_until_the_next_turn_and_moves_only_for_a_face_card():
    with refused("no Defend"):
        Bout().play("defend", "2S", (2, 2))
    bout = Bout(at=APART, defend_action=True)
    bout.deal(0, "KH")
    with refused("Face card"):
        bout.play("defend", "2S", (1, 2))
    bout.play("defend", "KH", (1, 2))
    assert (bout.xy(0), bout.figures[0].defense) == ((1, 2), RULES.arena.statuses["defending"].defense)
    bout.wait()
    assert bout.figures[0].defense == 0


def test_the_round_limit_ends_a_duel_in_a_draw():
    bout = Bout(round_limit=2)
    for _ in range(4):
        bout.wait()
    assert (bout.duel.over, bout.duel.winners, bout.duel.round) == (True, (), 2)
    with refused("over"):
        bout.play("assess")


def test_a_team_wins_together_and_friends_cannot_be_attacked():
    bout = Bout(b={"wounds": 1}, at=((2, 2), (3, 2), (2, 3)), teams=[0, 1, 0])
    with refused("must be an enemy"):
        bout.play("attack", "2S", target=2)
    bout.attack("KH", "2S")
    assert bout.duel.winners == (0, 2)


def test_in_a_free_for_all_the_fallen_lose_their_turns():
    bout = Bout(b={"wounds": 1}, at=((2, 2), (3, 2), (9, 3)))
    bout.attack("KH", "2S")
    assert (bout.duel.over, bout.duel.waiting) == (False, 2)


@pytest.mark.parametrize(
    ("fighters", "options", "message"),
    [
        (["knight"], {}, "two, three or four"),
        (["knight"] * 5, {}, "two, three or four"),
        (["knight", "rouge"], {}, "Did you mean 'rogue'"),
        (["knight", "rogue"], {"map_id": "pilars"}, "Did you mean 'pillars'"),
        (["knight", "rogue"], {"teams": [1, 1]}, "two teams"),
    ],
)
def test_a_bad_match_is_refused(fighters, options, message):
    with pytest.raises(WitlessError, match=message):
        Match(RULES, fighters, **options)
