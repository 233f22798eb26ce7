"""Someone with real cards, who follows the chapters, gets what the engine gets."""

from itertools import product
from math import atan2, cos, pi, sin

import pytest

from tests.arena.helpers import RULES, Bout
from witless.arena import IllegalMoveError, Match, play_duel
from witless.arena.commentary import tell
from witless.arena.engine import moves

SHOVE = {"name": "Shove", "when": "action", "push": 2, "reach": 9}


@pytest.mark.parametrize(
    ("pusher", "end"),
    [((8, 4), (1, 3)), ((8, 5), (1, 3)), ((7, 5), (1, 1)), ((4, 7), (3, 1)), ((2, 4), (5, 1))],
)
def test_a_push_takes_the_nearest_of_the_eight_directions(pusher, end):
    bout = Bout({"pair": "shove"}, at=(pusher, (3, 3)), abilities__shove=SHOVE)
    bout.deal(0, "7H 7D")
    bout.play(moves.ABILITY, combo="pair", cards="7H 7D", target=1)
    assert bout.xy(1) == end


def test_the_direction_of_every_line_is_its_angle_rounded_to_an_eighth_of_a_turn():
    board = Bout().board
    for start, end in product(range(board.size), repeat=2):
        (x, y), (end_x, end_y) = board.xy[start], board.xy[end]
        angle = round(atan2(end_y - y, end_x - x) / (pi / 4)) * pi / 4
        assert start == end or board.direction(start, end) == (round(cos(angle)), round(sin(angle)))


def test_every_enemy_pulls_against_a_withdrawal_even_after_it_is_lost():
    bout = Bout(at=((2, 2), (3, 2), (1, 2)))
    for seat, top in enumerate(["5H", "9H", "3H"]):
        bout.deal(seat, "", top)
    bout.play(moves.WITHDRAW)
    assert [len(figure.discards) for figure in bout.figures] == [1, 1, 1]
    assert bout.duel.waiting == 1


def test_an_attack_ability_that_is_turned_aside_is_spent_and_does_nothing():
    bout = Bout({"pair": "smite"}, {"pair": "vanish"})
    bout.figures[0].wounds = 50
    bout.deal(0, "7H 7D")
    bout.deal(1, "9H 9D")
    bout.play(moves.ATTACK, "7H", target=1, combo="pair", cards="7H 7D")
    bout.play(moves.ANSWER, "9H", combo="pair", cards="9H 9D")
    assert [(figure.wounds, len(figure.discards)) for figure in bout.figures] == [(50, 2), (100, 2)]


def test_the_commentary_names_every_part_of_a_total():
    rows = ["1.....", ".....2", "...o..", "......"]
    bout = Bout(
        {"skill": 3},
        {"agility": 1, "constant": "tower-shield"},
        at=((0, 2), (4, 2)),
        rows=rows,
        weapons__bow__short_range=3,
    )
    bout.attack("QH", "4D", weapon=1)
    assert tell(bout.last("clash"), bout.duel.match) == (
        "Dummy 1's Q♥ makes 12 (11 card + 3 Skill − 2 long range), "
        "Dummy 2's 4♦ makes 8 (4 card + 1 Agility + 2 cover + 1 Tower Shield): a hit by 4."
    )


def test_every_logged_total_is_the_sum_of_its_parts():
    fighters = list(RULES.arena.fighters)
    for seed, pair in enumerate(product(fighters, fighters[::2])):
        for event in play_duel(Match(RULES, pair, map_id="ruins"), seed).events:
            if event.kind == "clash":
                assert sum(n for _, n in event.parts) - sum(n for _, n in event.against_parts) == event.amount
            elif event.kind == "damage" and event.parts:
                assert max(0, sum(n for _, n in event.parts)) == event.amount


def test_a_runner_is_winded_until_it_attacks():
    bout = Bout(at=((2, 2), (0, 2)), winded_after=2)

    def go(x):
        bout.deal(0, "2H")
        bout.play(moves.MOVE, "2H", to=(x, 2))
        bout.wait()

    for x in 4, 3, 5:
        go(x)
    assert (
        tell(bout.last("winded"), bout.duel.match)
        == "Dummy 1 is winded, and has Move 1 until attacking again."
    )
    with pytest.raises(IllegalMoveError, match="cannot reach"):
        go(7)
    bout.attack("2H", "9D", weapon=1)
    bout.wait()
    go(8)
    assert bout.xy(0) == (8, 2)
