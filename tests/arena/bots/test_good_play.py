"""Matrix games, the solved clash, and bots that mix their choices."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.arena.helpers import RULES, Bout, codes
from witless.arena import Duel, Match, make_bot
from witless.arena.bots.game_theory.card_rules import CARD_RULES
from witless.arena.bots.game_theory.clash_game import ATTACKER, DEFENDER, SIDES, ClashGame
from witless.arena.bots.game_theory.matrix_games import solve
from witless.arena.bots.valuation.payoffs import LIKE
from witless.arena.cards import DECK
from witless.arena.engine.board import BLOCKED, CLEAR, COVERED


def test_neither_player_of_a_solved_matrix_game_can_do_better():
    rng = Random(1)
    for _ in range(200):
        width = rng.randint(1, 6)
        table = [[rng.randint(-3, 3) for _ in range(width)] for _ in range(rng.randint(1, 6))]
        value, rows, columns = solve(table)
        assert (sum(rows), sum(columns)) == pytest.approx((1, 1))
        by_row = [sum(p * cell for p, cell in zip(columns, row, strict=True)) for row in table]
        by_column = [sum(p * row[j] for p, row in zip(rows, table, strict=True)) for j in range(width)]
        assert (max(by_row), min(by_column)) == pytest.approx((value, value))


def test_the_solved_clash_is_the_best_play_from_every_hand():
    pack = codes("AS AH KS KH QH 10S 10H 7S 3H")
    match = Match(RULES.changed({"arena.hand_size": 3}), ["rogue", "rogue"])
    game = ClashGame(match, [set(DECK) - set(pack)] * 2, edge=0)
    play, hands = game.solve(), list(combinations(pack, 3))
    played = [Counter(), Counter()]
    for side in SIDES:
        for hand in hands:
            for card, share in play.from_hand(side, hand).items():
                played[side][LIKE[card]] += share / len(hands)

    def attack(card):
        return sum(game.wounds[LIKE[card], other] * share for other, share in played[DEFENDER].items())

    def answer(card):
        return sum(game.wounds[other, LIKE[card]] * share for other, share in played[ATTACKER].items())

    assert sum(max(map(attack, hand)) for hand in hands) / len(hands) == pytest.approx(play.value)
    assert sum(min(map(answer, hand)) for hand in hands) / len(hands) == pytest.approx(play.value)
    assert len(play.mixes[DEFENDER]) > 1


def test_every_fixed_card_rule_can_be_punished():
    game = ClashGame(Match(RULES, ["knight", "rogue"]))
    value = game.solve().value
    assert min(game.giveaway(side, rule, value) for side in SIDES for rule in CARD_RULES.values()) > 0.1


def test_the_counter_tosses_up_some_choices_and_says_so():
    duel, counts = Duel(Match(RULES, ["knight", "rogue"]), 2, events=False), Counter()
    while not duel.over:
        view = duel.view(duel.waiting)
        decisions = [make_bot("counter", seed).decide(view) for seed in range(6)]
        tossed = "tossed up" in decisions[0].reason
        counts[tossed, len({move for move, _ in decisions})] += 1
        duel.play(decisions[0].move)
    assert counts[True, 2] and counts[False, 1] and not counts[False, 2]


def test_a_wall_or_cover_shelters_a_square_only_in_part():
    playbook = make_bot("heuristic").load_playbook(Bout().duel.view(0))
    judge = playbook.footwork[1, False]._value_square
    ground = "floor", "floor"
    behind = [judge((4, CLEAR, *ground), (4, sight, *ground), 40)[0] for sight in (CLEAR, COVERED, BLOCKED)]
    assert behind[0] < behind[1] < behind[2]


def test_a_shooter_does_not_give_up_a_shot_to_step_round_cover():
    rules = RULES.changed({"arena.maps.open.rows": [".......", ".......", "1....o2", ".......", "......."]})
    view = Duel(Match(rules, ["ranger", "wizard"]), 1).view(0)
    playbook = make_bot("heuristic").load_playbook(view)
    _, shot, _ = playbook.footwork[1, False].standing(view.me.square, view.foes[0].square)
    assert 0 < playbook.stance(view).walk_worth < shot.wounds
